/* A figure in characters, at one size. */
#ifndef LODE_DRAW_PLOT_H
#define LODE_DRAW_PLOT_H

#include "draw/glyphs.h"
#include "draw/topology.h"

typedef struct {
    Canvas canvas;
    Spot focus;        /* what to keep in view: the match, or else the root or the middle */
    unsigned missing;  /* edges and edge labels that found no room */
    unsigned doubtful; /* edge labels that stand beside more than one line */
    unsigned tangles;  /* crossings, and bends that are not corners */
    size_t effort;     /* see Router */
    bool keyed;        /* strokes stand in for edge labels */
} Plot;

typedef struct {
    Spot step;   /* cells to a step of the lattice */
    int longest; /* label */
    bool ascii;
    bool keyed;       /* let strokes stand in for edge labels, if the figure allows */
    bool square;      /* prefer corners to diagonals */
    unsigned shuffle; /* picks an order for the edges; 0 is usually best */
} PlotStyle;

/* `spots` is a lattice layout. */
Plot plot_graph(const Topology *topology, const Spot *spots, PlotStyle style, lode_job *job);

/* `step.x` is the gap between neighbours, and `step.y` the rows from one level to the next.
 * `points` receives where each node went. */
Plot plot_tree(const Figure *figure, PlotStyle style, Point *points);

/* The middle of the highlighted vertices. False if there are none. */
bool plot_focus(const Figure *figure, const Point *points, Point *focus);

#endif
