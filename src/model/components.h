/* The connected components of a graph, whatever the direction of its edges. */
#ifndef LODE_MODEL_COMPONENTS_H
#define LODE_MODEL_COMPONENTS_H

#include "lode/graph.h"

#include <stdbool.h>

/* Disjoint sets of the numbers below `count`. The least of a set stands for it. */
static inline void sets_init(uint32_t *sets, uint32_t count) {
    for (uint32_t member = 0; member < count; member++) {
        sets[member] = member;
    }
}

static inline uint32_t sets_find(uint32_t *sets, uint32_t member) {
    while (sets[member] != member) {
        sets[member] = sets[sets[member]];
        member = sets[member];
    }
    return member;
}

static inline void sets_join(uint32_t *sets, uint32_t one, uint32_t other) {
    uint32_t a = sets_find(sets, one), b = sets_find(sets, other);
    sets[a > b ? a : b] = a > b ? b : a;
}

/* A quick test that most connected mined patterns pass: the edges reach the vertices in order. */
static inline bool graph_is_plainly_connected(const lode_graph *graph) {
    uint32_t reached = 1;
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        uint32_t from = graph->edges[e].from, to = graph->edges[e].to;
        reached += (from < to ? to : from) == reached && from != to;
    }
    return reached == graph->vertex_count;
}

/* Numbers the components by their first vertices, fills `component` by vertex, and returns their
 * count. */
uint32_t graph_components(const lode_graph *graph, uint32_t *component);

#endif
