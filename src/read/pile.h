/* The vertices and edges of many graphs in any order, for formats that do not list one graph
 * after another. */
#ifndef LODE_READ_PILE_H
#define LODE_READ_PILE_H

#include "read/loader.h"

typedef struct {
    uint32_t graph_count;
    Numbers graphs, labels;  /* by vertex; labels are the builder's */
    VECTOR(lode_edge) edges; /* both ends are in one graph */
} Pile;

typedef struct {
    /* Names the newest record, and gives it its class. */
    lode_status (*describe_graph)(void *context, uint32_t graph);
    /* Names the pile's `vertex`, which has `place` in the newest record. */
    lode_status (*describe_vertex)(void *context, uint32_t vertex, uint32_t place);
    void *context;
} PileNames;

/* Adds each graph as a record, keeping the order of its vertices and of its edges. */
lode_status pile_deal(const Pile *pile, Loader *loader, PileNames names);
void pile_free(Pile *pile, lode_job *job);

#endif
