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

static Input of_mouse(const MEVENT *event) {
    Input input = {.kind = INPUT_NONE, .x = event->x, .y = event->y};
    if (event->bstate & BUTTON4_PRESSED) {
        input.kind = INPUT_WHEEL_UP;
    } else if (event->bstate & BUTTON5_PRESSED) {
        input.kind = INPUT_WHEEL_DOWN;
    } else if (event->bstate & BUTTON1_PRESSED) {
        input.kind = INPUT_CLICK;
    } else if (event->bstate & REPORT_MOUSE_POSITION) {
        input.kind = INPUT_DRAG;
    }
    return input;
}

static Input of_key(bool named, wint_t code) {
    if (!named) {
        Key key = code == '\n' ? PRESS_ENTER : code;
        return (Input){INPUT_KEY, .key = key == '\b' ? PRESS_BACKSPACE : key};
    }
    for (size_t i = 0; i < G_N_ELEMENTS(named_keys); i++) {
        if (named_keys[i].code == code) {
            return (Input){INPUT_KEY, .key = named_keys[i].key};
        }
    }
    return (Input){.kind = INPUT_NONE};
}

static Input read_event(void) {
    /* Mouse events that arrive together are one KEY_MOUSE, and curses gives them last first. */
    static MEVENT events[8];
    static size_t waiting;
    Input input = {.kind = INPUT_NONE};
    while (input.kind == INPUT_NONE) {
        if (waiting > 0) {
            input = of_mouse(&events[--waiting]);
            continue;
        }
        wint_t code;
        int found = get_wch(&code);
        if (found == ERR) {
            break;
        }
        while (found == KEY_CODE_YES && code == KEY_MOUSE && waiting < G_N_ELEMENTS(events) &&
               getmouse(&events[waiting]) == OK) {
            waiting++;
        }
        input = of_key(found == KEY_CODE_YES, code);
    }
    return input;
}

static bool is_key_between(Input input, Key low, Key high) {
    return input.kind == INPUT_KEY && input.key >= low && input.key <= high;
}

/* Curses hands over a control sequence that it does not know as Esc [ and the rest, one at a time.
 * Taken for keys, they would stop the search and change the query. */
Input input_read(void) {
    static Input ahead;
    for (;;) {
        Input input = ahead.kind != INPUT_NONE ? ahead : read_event();
        bool escape = is_key_between(input, PRESS_ESCAPE, PRESS_ESCAPE);
        ahead = escape ? read_event() : (Input){.kind = INPUT_NONE};
        if (!is_key_between(ahead, '[', '[')) {
            return input;
        }
        /* Its parameters, and the letter that ends it. */
        while (is_key_between(read_event(), ' ', '?')) {
        }
        ahead.kind = INPUT_NONE;
    }
}
