/* The one table of keys. Dispatch, the help and the hints in the bottom line all read it. */
#ifndef LODE_TUI_KEYS_H
#define LODE_TUI_KEYS_H

#include "tui/input.h"

/* Views test for ranges of these, so each group stays together and in order. */
typedef enum {
    ACTION_NONE,
    /* Anywhere. */
    ACTION_HELP,
    ACTION_BACK,
    ACTION_CANCEL,
    ACTION_QUIT,
    ACTION_REDRAW,
    /* Moving. */
    ACTION_UP,
    ACTION_DOWN,
    ACTION_LEFT,
    ACTION_RIGHT,
    ACTION_PAGE_UP,
    ACTION_PAGE_DOWN,
    ACTION_FIRST,
    ACTION_LAST,
    ACTION_ENTER,
    /* Drawings. */
    ACTION_NEXT_PANE,
    ACTION_ENLARGE,
    ACTION_ZOOM_IN,
    ACTION_ZOOM_OUT,
    ACTION_PAN_UP,
    ACTION_PAN_DOWN,
    ACTION_PAN_LEFT,
    ACTION_PAN_RIGHT,
    /* The query. */
    ACTION_RAISE,
    ACTION_LOWER,
    ACTION_TYPE_SUPPORT,
    ACTION_PICK_SUPPORT,
    ACTION_NEXT_KEEP,
    ACTION_KEEP_ALL,
    ACTION_KEEP_CLOSED,
    ACTION_KEEP_MAXIMAL,
    ACTION_FILTER,
    ACTION_FILTER_TO_LIMITS,
    ACTION_FORM,
    ACTION_SWITCH_VARIANT,
    ACTION_FOCUS,
    ACTION_UNDO,
    ACTION_PAUSE,
    ACTION_SORT,
    ACTION_SORT_LEFT,
    ACTION_SORT_RIGHT,
    ACTION_REVERSE,
    ACTION_COMMAND,
    ACTION_INFO,
    ACTION_OPEN,
    /* The current pattern. */
    ACTION_NEIGHBOURS,
    ACTION_TYPE_PATTERN,
    ACTION_MARK,
    ACTION_UNMARK_ALL,
    ACTION_EXPORT,
    ACTION_EXPORT_SHOWN,
    ACTION_VIEW_PICTURE,
    /* Records. */
    ACTION_NEXT_CLASS,
    /* The step-through, and why. */
    ACTION_STEPS,
    ACTION_WHY,
    ACTION_WHY_NOT,
    ACTION_STEP_OVER,
    ACTION_STEP_OUT,
    ACTION_NEXT_RESULT,
    ACTION_SWITCH_METHOD,
    ACTION_LABEL_ORDER,
    ACTION_READ_ON,
    ACTION_READ_BACK,
    /* The file picker. */
    ACTION_TYPE_PATH,
} Action;

/* A view names the groups whose keys work in it. Each is a section of the help. */
typedef enum {
    KEYS_PATTERNS = 1 << 0,
    KEYS_RECORDS = 1 << 1,
    KEYS_NEIGHBOURS = 1 << 2,
    KEYS_FILES = 1 << 3,
    KEYS_SUBJECT = 1 << 4, /* on the view's current pattern */
    KEYS_DRAWING = 1 << 5,
    KEYS_MOVING = 1 << 6,
    KEYS_ANYWHERE = 1 << 7,
    KEYS_STEPS = 1 << 8,
    KEYS_WHY = 1 << 9,
    KEYS_LESSON = 1 << 10,
} KeyGroup;

enum {
    MOST_KEYS = 3,
    MOST_ACTIONS = 4
};

typedef struct {
    Action action;
    Key keys[MOST_KEYS];
} KeyBinding;

/* One line of the help. Where two rows of a view have the same key, the first wins. */
typedef struct {
    KeyGroup group;
    const char *label; /* the keys, as people know them */
    const char *hint;  /* a word for the bottom line, which has those that fit; may be NULL */
    const char *help;
    KeyBinding bindings[MOST_ACTIONS];
} KeyRow;

/* Ends with a row that has no label. The rows of a group are adjacent. */
extern const KeyRow key_rows[];

const char *key_group_title(KeyGroup group);

Action key_action(unsigned groups, Key key);

#endif
