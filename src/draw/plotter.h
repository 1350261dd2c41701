/* What the three stages of plot_graph share: vertices, then edges, then edge labels. */
#ifndef LODE_DRAW_PLOTTER_H
#define LODE_DRAW_PLOTTER_H

#include "draw/plot.h"
#include "draw/router.h"

typedef struct {
    const Topology *topology;
    const Figure *figure;
    const Spot *spots;
    PlotStyle style;
    Lettering lettering;
    Tag tags[FIGURE_MAX_VERTICES];
    Box boxes[FIGURE_MAX_VERTICES];
    int reaches[FIGURE_MAX_VERTICES]; /* cells to keep free on each side, for brackets */
    char *edge_labels[FIGURE_MAX_EDGES];
    Box label_boxes[FIGURE_MAX_EDGES]; /* zeros where there is none */
    GArray *paths[FIGURE_MAX_EDGES];
    bool circled[FIGURE_MAX_EDGES];
    Router router;
    Plot plot;
} Plotter;

/* `centres` are those of the vertices. */
void plot_edges(Plotter *plotter, const Point *centres, lode_job *job);

/* For an edge that has its path. */
void plot_edge_label(Plotter *plotter, uint32_t edge);
/* Whether the label could be taken for that of another edge. */
bool plot_label_is_doubtful(const Plotter *plotter, uint32_t edge);

#endif
