/* What the list of patterns says when it is empty or cut short: why, and the keys that help. */
#ifndef LODE_TUI_NOTICE_H
#define LODE_TUI_NOTICE_H

#include "tui/app.h"

/* The rows that it needs at this width; 0 if there is nothing to say. */
int notice_height(const Explorer *explorer, int width);
void notice_paint(App *app, Rect rect);

#endif
