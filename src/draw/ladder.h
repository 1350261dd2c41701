/* The plots of one figure that zooming steps through. */
#ifndef LODE_DRAW_LADDER_H
#define LODE_DRAW_LADDER_H

#include "draw/plot.h"

enum {
    MOST_PLOTS = 20
};

typedef struct {
    int count;
    Plot plots[MOST_PLOTS]; /* from cramped to roomy */
    /* A plot is shown unasked only if it takes at most this share of the width and the height. */
    double shares[MOST_PLOTS];
} Ladder;

/* `ladder` starts as zeros. `points` receives a layout that is free of the grid. False if Graphviz
 * fails or the job stops. */
bool ladder_build(Ladder *ladder, const Topology *topology, bool ascii, Point *points,
                  lode_job *job);
void ladder_free(Ladder *ladder);

#endif
