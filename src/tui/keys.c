#include "tui/keys.h"

#include <stddef.h>

#define ON(action, ...)                                                                            \
    {                                                                                              \
        ACTION_##action, {                                                                         \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

// clang-format off
const KeyRow key_rows[] = {
    {KEYS_PATTERNS, "+/-", "support", "raise or lower the least support by about 5%",
     {ON(LOWER, '-', '_'), ON(RAISE, '+', '=')}},
    {KEYS_PATTERNS, "s", NULL, "type a support: 21, 5% or 0.05", {ON(TYPE_SUPPORT, 's')}},
    {KEYS_PATTERNS, "a", NULL, "find a support that gives a screenful", {ON(PICK_SUPPORT, 'a')}},
    {KEYS_PATTERNS, "Enter", "records", "see the pattern in the records that hold it",
     {ON(ENTER, PRESS_ENTER)}},
    {KEYS_PATTERNS, "/", "where", "filter the patterns, as in: cycles >= 1", {ON(FILTER, '/')}},
    {KEYS_PATTERNS, "c", "closed", "show all, closed or maximal patterns", {ON(NEXT_KEEP, 'c')}},
    {KEYS_PATTERNS, "l", "limits", "limits, variants, and how the data is read", {ON(FORM, 'l')}},
    {KEYS_PATTERNS, "D", NULL, "graphs: directed or not; trees: embedded or induced",
     {ON(SWITCH_VARIANT, 'D')}},
    {KEYS_PATTERNS, "f", "focus", "mine one class, and set it against the others",
     {ON(FOCUS, 'f')}},
    {KEYS_PATTERNS, "o", "order", "choose the order of the rows", {ON(SORT, 'o')}},
    {KEYS_PATTERNS, "< > r", NULL, "sort by the previous or next column; reverse the order",
     {ON(SORT_LEFT, '<', ','), ON(SORT_RIGHT, '>', '.'), ON(REVERSE, 'r')}},
    {KEYS_PATTERNS, "u", "undo", "undo the last change of query", {ON(UNDO, 'u')}},
    {KEYS_PATTERNS, "t", "steps", "step through the search, as it is taught", {ON(STEPS, 't')}},
    {KEYS_PATTERNS, "Space", "pause", "pause or resume the search", {ON(PAUSE, ' ')}},
    {KEYS_PATTERNS, "L A", NULL, "turn the filter into limits; show all patterns",
     {ON(FILTER_TO_LIMITS, 'L'), ON(KEEP_ALL, 'A')}},
    {KEYS_PATTERNS, "y", NULL, "show the lode mine command for these rows", {ON(COMMAND, 'y')}},
    {KEYS_PATTERNS, "i", NULL, "how the data was read, and its labels", {ON(INFO, 'i')}},
    {KEYS_PATTERNS, "O", "open", "open another file", {ON(OPEN, 'O', CONTROL('o'))}},

    {KEYS_RECORDS, "← →", "match", "the previous or next match in this record",
     {ON(RIGHT, PRESS_RIGHT, ']'), ON(LEFT, PRESS_LEFT, '[')}},
    {KEYS_RECORDS, "c", "class", "list the records of one class, or of all", {ON(NEXT_CLASS, 'c')}},

    {KEYS_NEIGHBOURS, "Enter", "go there", "go to a neighbour; on the middle row, see its records",
     {ON(ENTER, PRESS_ENTER)}},

    {KEYS_STEPS, "← →", "step", "a step back or forward; so do ↑, ↓ and Space",
     {ON(LEFT, PRESS_LEFT), ON(RIGHT, PRESS_RIGHT, ' ')}},
    {KEYS_STEPS, "o", "over", "step over this branch", {ON(STEP_OVER, 'o')}},
    {KEYS_STEPS, "n", "next result", "on to the next pattern of the result", {ON(NEXT_RESULT, 'n')}},
    {KEYS_STEPS, "Enter", "to chosen", "go to the pattern that is chosen in the list",
     {ON(ENTER, PRESS_ENTER)}},
    {KEYS_STEPS, "u", "up", "back to where this branch began", {ON(STEP_OUT, 'u')}},
    {KEYS_STEPS, "a", NULL, "switch between TreeMiner and PatternMatcher", {ON(SWITCH_METHOD, 'a')}},
    {KEYS_STEPS, "l", NULL, "put the labels in another order", {ON(LABEL_ORDER, 'l')}},

    {KEYS_WHY, "t", "steps", "see the step at which the search comes to it", {ON(STEPS, 't')}},

    {KEYS_LESSON, "p", "type a pattern", "type a pattern, or a DFS code", {ON(TYPE_PATTERN, 'p')}},
    {KEYS_LESSON, "] [", "read on", "scroll the explanation", {ON(READ_ON, ']'), ON(READ_BACK, '[')}},

    {KEYS_FILES, "Enter", "open", "open a file, or go into a folder", {ON(ENTER, PRESS_ENTER)}},
    {KEYS_FILES, "←", "parent folder", "go to the parent folder",
     {ON(LEFT, PRESS_LEFT, PRESS_BACKSPACE)}},
    {KEYS_FILES, "/", "type a path", "type the path of a file, folder or archive",
     {ON(TYPE_PATH, '/')}},
    {KEYS_FILES, "l", NULL, "try a file that failed again, with other options", {ON(FORM, 'l')}},

    {KEYS_SUBJECT, "e", "export", "export to a file: SVG, PNG, DOT, CSV, SMARTS and more",
     {ON(EXPORT, 'e')}},
    {KEYS_SUBJECT, "E", NULL, "export every row", {ON(EXPORT_SHOWN, 'E')}},
    {KEYS_SUBJECT, "n", "neighbours", "the patterns that are one edge smaller or larger",
     {ON(NEIGHBOURS, 'n')}},
    {KEYS_SUBJECT, "m", "mark", "mark or unmark it, for export", {ON(MARK, 'm')}},
    {KEYS_SUBJECT, "M", NULL, "unmark all", {ON(UNMARK_ALL, 'M')}},
    {KEYS_SUBJECT, "p", "any pattern", "type any pattern, and see its support and matches",
     {ON(TYPE_PATTERN, 'p')}},
    {KEYS_SUBJECT, "w/W", "why", "why it is in the result or is not; the same for a typed one",
     {ON(WHY, 'w'), ON(WHY_NOT, 'W')}},
    {KEYS_SUBJECT, "v", NULL, "open its picture in the desktop's viewer", {ON(VIEW_PICTURE, 'v')}},

    {KEYS_DRAWING, "d", "large", "give the drawing the whole screen, or take it back",
     {ON(ENLARGE, 'd')}},
    {KEYS_DRAWING, "z/Z", "zoom", "zoom in or out; so does the wheel",
     {ON(ZOOM_IN, 'z'), ON(ZOOM_OUT, 'Z')}},
    {KEYS_DRAWING, "Shift-arrows", NULL, "pan; so does dragging",
     {ON(PAN_UP, PRESS_SHIFT_UP), ON(PAN_DOWN, PRESS_SHIFT_DOWN), ON(PAN_LEFT, PRESS_SHIFT_LEFT),
      ON(PAN_RIGHT, PRESS_SHIFT_RIGHT)}},
    {KEYS_DRAWING, "Tab", "pane", "give the arrows to the next pane",
     {ON(NEXT_PANE, PRESS_TAB, PRESS_SHIFT_TAB)}},

    {KEYS_MOVING, "↑ ↓ j k", NULL, "up or down a row",
     {ON(UP, PRESS_UP, 'k', CONTROL('p')), ON(DOWN, PRESS_DOWN, 'j', CONTROL('n'))}},
    {KEYS_MOVING, "PgUp PgDn", NULL, "up or down a page",
     {ON(PAGE_UP, PRESS_PAGE_UP, CONTROL('b')), ON(PAGE_DOWN, PRESS_PAGE_DOWN, CONTROL('f'))}},
    {KEYS_MOVING, "Home End", NULL, "the first or last row; so do g and G",
     {ON(FIRST, PRESS_HOME, 'g'), ON(LAST, PRESS_END, 'G')}},
    {KEYS_MOVING, "← →", NULL, "scroll long rows sideways",
     {ON(LEFT, PRESS_LEFT), ON(RIGHT, PRESS_RIGHT)}},

    {KEYS_ANYWHERE, "?", NULL, "this help", {ON(HELP, '?', PRESS_F1)}},
    {KEYS_ANYWHERE, "q", "back or quit", "go back; from the list of patterns, quit", {ON(BACK, 'q')}},
    {KEYS_ANYWHERE, "Esc", NULL, "go back, or stop an export, a load or the search",
     {ON(CANCEL, PRESS_ESCAPE)}},
    {KEYS_ANYWHERE, "Q", NULL, "quit; so does Ctrl-C", {ON(QUIT, 'Q')}},
    {KEYS_ANYWHERE, "Ctrl-L", NULL, "draw the screen again", {ON(REDRAW, CONTROL('l'))}},
    {0},
};
// clang-format on

const char *key_group_title(KeyGroup group) {
    switch (group) {
    case KEYS_PATTERNS:
        return "The list of patterns";
    case KEYS_RECORDS:
        return "A pattern's records";
    case KEYS_NEIGHBOURS:
        return "A pattern's neighbours";
    case KEYS_STEPS:
        return "The step-through";
    case KEYS_WHY:
        return "Why, or why not";
    case KEYS_LESSON:
        return "Explanations";
    case KEYS_FILES:
        return "Opening a file";
    case KEYS_SUBJECT:
        return "The current pattern";
    case KEYS_DRAWING:
        return "Drawings";
    case KEYS_MOVING:
        return "Moving";
    case KEYS_ANYWHERE:
        break;
    }
    return "Anywhere";
}

Action key_action(unsigned groups, Key key) {
    for (const KeyRow *row = key_rows; row->label && key != 0; row++) {
        for (size_t i = 0; (row->group & groups) && i < (size_t)MOST_ACTIONS * MOST_KEYS; i++) {
            const KeyBinding *binding = &row->bindings[i / MOST_KEYS];
            if (binding->keys[i % MOST_KEYS] == key) {
                return binding->action;
            }
        }
    }
    return ACTION_NONE;
}
