#include "model/graph.h"

#include <glib.h>
#include <string.h>

lode_graph *lode_graph_copy(const lode_graph *graph) {
    size_t label_bytes = graph->vertex_count * sizeof *graph->labels;
    size_t edge_bytes = graph->edge_count * sizeof *graph->edges;
    lode_graph *copy = g_malloc(sizeof *copy + label_bytes + edge_bytes);
    lode_label *labels = (lode_label *)(copy + 1);
    lode_edge *edges = (lode_edge *)(labels + graph->vertex_count);
    if (label_bytes > 0) {
        memcpy(labels, graph->labels, label_bytes);
    }
    if (edge_bytes > 0) {
        memcpy(edges, graph->edges, edge_bytes);
    }
    *copy = (lode_graph){graph->vertex_count, graph->edge_count, labels, edges};
    return copy;
}

void lode_graph_free(lode_graph *graph) {
    g_free(graph);
}

bool graph_has_unknown_label(const lode_graph *pattern) {
    bool unknown = false;
    for (uint32_t v = 0; v < pattern->vertex_count; v++) {
        unknown |= pattern->labels[v] == LODE_NONE;
    }
    for (uint32_t e = 0; e < pattern->edge_count; e++) {
        unknown |= pattern->edges[e].label == LODE_NONE;
    }
    return unknown;
}
