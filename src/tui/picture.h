/* A pane that shows a drawing, and lets the user zoom and pan. */
#ifndef LODE_TUI_PICTURE_H
#define LODE_TUI_PICTURE_H

#include "tui/app.h"

/* All zeros is ready for use. */
typedef struct {
    Viewport viewport;
    bool focused; /* the plain arrows pan */
    bool large;   /* its view gives it the whole body */
    Rect area;
    bool held; /* by the mouse, which was last at (held_x, held_y) */
    int held_x, held_y;
} Picture;

/* `drawing` is NULL while it is being made, and that starts the panning afresh. `problem` says why
 * it never will be, or is NULL. */
void picture_paint(Picture *picture, App *app, Rect area, const Drawing *drawing,
                   const char *problem);

/* These are false for what is not the picture's business. */
bool picture_act(Picture *picture, Action action);
bool picture_point(Picture *picture, Input mouse);

#endif
