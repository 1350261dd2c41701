/* Keys and the mouse, as the rest of the interface sees them. */
#ifndef LODE_TUI_INPUT_H
#define LODE_TUI_INPUT_H

#include <stdint.h>

/* A Unicode character, a control character, or one of the names below. */
typedef uint32_t Key;

#define CONTROL(letter) ((letter)&0x1f)

enum {
    PRESS_TAB = '\t',
    PRESS_ENTER = '\r',
    PRESS_ESCAPE = 0x1b,
    PRESS_BACKSPACE = 0x7f,
    PRESS_UP = 0x110000,
    PRESS_DOWN,
    PRESS_LEFT,
    PRESS_RIGHT,
    PRESS_SHIFT_UP,
    PRESS_SHIFT_DOWN,
    PRESS_SHIFT_LEFT,
    PRESS_SHIFT_RIGHT,
    PRESS_PAGE_UP,
    PRESS_PAGE_DOWN,
    PRESS_HOME,
    PRESS_END,
    PRESS_DELETE,
    PRESS_SHIFT_TAB,
    PRESS_F1,
};

typedef enum {
    INPUT_NONE,
    INPUT_KEY,
    INPUT_CLICK,
    INPUT_DRAG,
    INPUT_WHEEL_UP,
    INPUT_WHEEL_DOWN,
} InputKind;

typedef struct {
    InputKind kind;
    Key key;
    int x, y;
} Input;

/* The next thing that the user has done, without waiting. */
Input input_read(void);

#endif
