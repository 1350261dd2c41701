/* A cursor in a list of rows, and the part of the list that is on screen. */
#ifndef LODE_TUI_SCROLLER_H
#define LODE_TUI_SCROLLER_H

#include "tui/keys.h"
#include "tui/paint.h"

typedef struct {
    size_t cursor, top;
    Rect area; /* where the rows were last painted */
} Scroller;

/* False if the action is not one of moving up or down. */
bool scroller_act(Scroller *scroller, size_t count, Action action);

/* Brings the cursor into view in `area`, and returns the row after the last that shows. Where there
 * are more rows than room, it marks the place on the frame to the right of `area`. */
size_t scroller_place(Scroller *scroller, size_t count, Rect area);

/* A pen for a row that shows, after the sign of the cursor. The cursor's row is a bar. */
Pen scroller_pen(const Scroller *scroller, size_t row);

typedef enum {
    CLICKED_NOTHING,
    CLICKED_ROW,    /* the cursor has moved there */
    CLICKED_CURSOR, /* which is as good as Enter */
} Clicked;

Clicked scroller_click(Scroller *scroller, size_t count, Input mouse);

#endif
