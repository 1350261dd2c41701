/* The lines above and below every view. */
#ifndef LODE_TUI_CHROME_H
#define LODE_TUI_CHROME_H

#include "tui/app.h"

enum {
    HEADING_ROWS = 2
};

/* The data and the query. With `live`, clicking on a part of the query changes it. */
void paint_heading(App *app, Rect rect, bool live);

/* The count, the state of the search and the message. A long message rises over `body`. */
void paint_status(App *app, Rect line, Rect body);

/* Clears this many rows at the bottom of `body`, under a rule, and returns them. */
Rect paint_drawer(Rect body, int rows, const char *title);

void paint_hints(App *app, Rect line, unsigned groups, bool quits);
void pen_hint(Pen *pen, const char *keys, const char *word);

#endif
