/* The definitions for graphs, carried out by trying everything. It shares no code with the miner.
 */
#ifndef LODE_TESTS_BRUTE_GRAPHS_H
#define LODE_TESTS_BRUTE_GRAPHS_H

#include "lode/query.h"

#include <glib.h>

enum {
    TINY_VERTICES = 12,
    TINY_EDGES = 12
};

typedef struct {
    uint32_t vertex_count, edge_count;
    lode_label labels[TINY_VERTICES];
    lode_edge edges[TINY_EDGES];
    uint64_t holders; /* a bit for each record */
    uint32_t support; /* in the focus */
} TinyGraph;

TinyGraph tiny_graph_of(const lode_graph *graph);

bool tiny_graph_contains(const TinyGraph *large, const TinyGraph *small, bool directed);
bool tiny_graphs_isomorphic(const TinyGraph *a, const TinyGraph *b, bool directed);

/* The plan's whole result, as TinyGraphs, with `keep` in place of its own and no top-K or --where.
 * Vertices without edges may be any in number. */
GArray *brute_force_graphs(const lode_plan *plan, lode_keep keep);

#endif
