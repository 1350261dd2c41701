/* One line of text that the user edits, with the keys of a shell. */
#ifndef LODE_TUI_EDITOR_H
#define LODE_TUI_EDITOR_H

#include "tui/input.h"
#include "tui/paint.h"

typedef struct {
    GString *text; /* valid UTF-8 */
    size_t cursor; /* in bytes */
} Editor;

/* All zeros may be given. The cursor goes to the end. */
void editor_set(Editor *editor, const char *text);
void editor_clear(Editor *editor);

/* Replaces the bytes from `start` up to the cursor. */
void editor_replace(Editor *editor, size_t start, const char *text);

/* False if the key is not for editing. */
bool editor_type(Editor *editor, Key key);

/* Scrolls sideways to keep the cursor in view. */
void editor_paint(const Editor *editor, Pen *pen);

#endif
