/* Chooses what to draw of a graph that may be too large to draw whole. */
#ifndef LODE_DRAW_EXCERPT_H
#define LODE_DRAW_EXCERPT_H

#include "draw/figure.h"

/* Both lists ascend. A tree's excerpt has no edge list, and its first node is above all the rest.
 */
typedef struct {
    uint32_t vertex_count, edge_count;
    uint32_t vertices[FIGURE_MAX_VERTICES];
    uint32_t edges[FIGURE_MAX_EDGES];
} Excerpt;

/* The first vertices, and the edges between them. */
void excerpt_start(Excerpt *excerpt, const lode_graph *graph);

/* The whole graph if it is small enough. Otherwise the match, which may be NULL, and the vertices
 * nearest to it. False if the job stops. */
bool excerpt_around(Excerpt *excerpt, const lode_graph *graph, const lode_graph *pattern,
                    const lode_match *match, lode_job *job);

/* Where `number` stands in one of the lists, or LODE_NONE. */
uint32_t excerpt_find(const uint32_t *list, uint32_t count, uint32_t number);

#endif
