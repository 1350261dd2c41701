#include "tui/input.h"

#include <curses.h>
#include <glib.h>

static const struct {
    wint_t code;
    Key key;
} named_keys[] = {
    {KEY_UP, PRESS_UP},
    {KEY_DOWN, PRESS_DOWN},
    {KEY_LEFT, PRESS_LEFT},
    {KEY_RIGHT, PRESS_RIGHT},
    {KEY_SR, PRESS_SHIFT_UP},
    {KEY_SF, PRESS_SHIFT_DOWN},
    {KEY_SLEFT, PRESS_SHIFT_LEFT},
    {KEY_SRIGHT, PRESS_SHIFT_RIGHT},
    {KEY_PPAGE, PRESS_PAGE_UP},
    {KEY_NPAGE, PRESS_PAGE_DOWN},
    {KEY_HOME, PRESS_HOME},
    {KEY_END, PRESS_END},
    {KEY_DC, PRESS_DELETE},
    {KEY_BTAB, PRESS_SHIFT_TAB},
    {KEY_BACKSPACE, PRESS_BACKSPACE},
    {KEY_ENTER, PRESS_ENTER},
    {KEY_F(1), PRESS_F1},
};

static Input read_mouse(void) {
    MEVENT event;
    if (getmouse(&event) != OK) {
        return (Input){.kind = INPUT_NONE};
    }
    Input input = {.kind = INPUT_NONE, .x = event.x, .y = event.y};
    if (event.bstate & BUTTON4_PRESSED) {
        input.kind = INPUT_WHEEL_UP;
    } else if (event.bstate & BUTTON5_PRESSED) {
        input.kind = INPUT_WHEEL_DOWN;
    } else if (event.bstate & BUTTON1_PRESSED) {
        input.kind = INPUT_CLICK;
    } else if (event.bstate & REPORT_MOUSE_POSITION) {
        input.kind = INPUT_DRAG;
    }
    return input;
}

static Input translate(int found, wint_t code) {
    if (found == OK) {
        Key key = code == '\n' ? PRESS_ENTER : code;
        return (Input){INPUT_KEY, .key = key == '\b' ? PRESS_BACKSPACE : key};
    }
    for (size_t i = 0; i < G_N_ELEMENTS(named_keys); i++) {
        if (named_keys[i].code == code) {
            return (Input){INPUT_KEY, .key = named_keys[i].key};
        }
    }
    return code == KEY_MOUSE ? read_mouse() : (Input){.kind = INPUT_NONE};
}

Input input_read(void) {
    wint_t code;
    for (int found; (found = get_wch(&code)) != ERR;) {
        Input input = translate(found, code);
        if (input.kind != INPUT_NONE) {
            return input;
        }
    }
    return (Input){.kind = INPUT_NONE};
}
