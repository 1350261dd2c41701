/* How many patterns each threshold gives, and how far down that is known. Both axes are
 * logarithmic, and the threshold falls from left to right. */
#ifndef LODE_TUI_HISTOGRAM_H
#define LODE_TUI_HISTOGRAM_H

#include "explorer/explorer.h"
#include "tui/paint.h"

typedef struct {
    Rect area;
    uint32_t highest, lowest; /* the thresholds at its two ends */
    bool held;                /* by the mouse, so the axis stays still */
} Histogram;

/* Inside `frame`, which gets a title. */
void histogram_paint(Histogram *histogram, const Explorer *explorer, Rect frame, bool focused);

/* The threshold at a column of the screen. */
uint32_t histogram_threshold_at(const Histogram *histogram, int x);

#endif
