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

/* `drawing` is NULL while it is being made, and that starts the panning afresh. */
void picture_paint(Picture *picture, App *app, Rect area, const Drawing *drawing);
/* The subject's own drawing, or why there is none. */
void picture_paint_subject(Picture *picture, App *app, Rect area, const Subject *subject);

/* These are false for what is not the picture's business. */
bool picture_act(Picture *picture, Action action);
bool picture_point(Picture *picture, Input mouse);

#endif
