/* Tiny random graphs and trees, and matching them straight from the definitions. */
#ifndef LODE_TESTS_SMALL_GRAPHS_H
#define LODE_TESTS_SMALL_GRAPHS_H

#include "lode/query.h"

#include <glib.h>

enum {
    SMALL_SIZE = 32
};

typedef struct {
    uint32_t vertex_count, edge_count;
    lode_label labels[SMALL_SIZE];
    lode_edge edges[SMALL_SIZE];
} SmallGraph;

static inline lode_graph view_of(const SmallGraph *graph) {
    return (lode_graph){graph->vertex_count, graph->edge_count, graph->labels, graph->edges};
}

/* From `low` to `high`, both included. */
uint32_t pick(GRand *random, uint32_t low, uint32_t high);

typedef struct {
    uint32_t vertices, edges;
    lode_label lowest_label, highest_label; /* of vertices and of a graph's edges */
    bool connected, simple;
} Recipe;

SmallGraph random_graph(GRand *random, Recipe recipe);
SmallGraph random_tree(GRand *random, Recipe recipe);

/* The same pattern of the space, numbered at random. */
SmallGraph shuffled(GRand *random, const lode_space *space, const lode_graph *graph);

/* The distinct sets of vertices and edges that the pattern can cover, by trying every map. */
uint32_t matches_by_definition(const lode_space *space, const lode_graph *pattern,
                               const lode_graph *record);

/* A data set with no records, and these labels; each list starts with "" and ends with NULL. */
lode_dataset dataset_of_labels(const char *const *vertex_labels, const char *const *edge_labels);

#endif
