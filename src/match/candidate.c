#include "match/candidate.h"

#include "model/components.h"

#include <glib.h>

Candidate candidate_new(const lode_graph *pattern) {
    lode_label *labels = g_new(lode_label, (size_t)pattern->vertex_count + 2);
    lode_edge *edges = g_new(lode_edge, (size_t)pattern->edge_count + 1);
    return (Candidate){
        {0, 0, labels, edges}, labels, edges, g_new(uint32_t, pattern->vertex_count)};
}

void candidate_free(Candidate *candidate) {
    g_free(candidate->labels);
    g_free(candidate->edges);
    g_free(candidate->scratch);
}

bool candidate_take_nodes(Candidate *candidate, const lode_space *space, const lode_graph *tree,
                          const uint32_t *nodes, uint32_t count) {
    candidate->labels[0] = tree->labels[nodes[0]];
    for (uint32_t i = 1; i < count; i++) {
        /* Ancestors fall in preorder as they rise in the tree, and so does `parent`. */
        uint32_t ancestor = tree->edges[nodes[i] - 1].from, parent = i - 1;
        while (ancestor != nodes[parent]) {
            if (ancestor < nodes[parent] && parent > 0) {
                parent--;
            } else if (ancestor > nodes[parent] && space->embedded) {
                ancestor = tree->edges[ancestor - 1].from;
            } else {
                return false;
            }
        }
        candidate->labels[i] = tree->labels[nodes[i]];
        candidate->edges[i - 1] = (lode_edge){parent, i, LODE_BLANK};
    }
    candidate->graph.vertex_count = count;
    candidate->graph.edge_count = count - 1;
    return true;
}

static uint32_t renumber(Candidate *candidate, const lode_graph *pattern, uint32_t vertex) {
    uint32_t *number = &candidate->scratch[vertex];
    if (*number == LODE_NONE) {
        *number = candidate->graph.vertex_count++;
        candidate->labels[*number] = pattern->labels[vertex];
    }
    return *number;
}

/* A vertex goes with its last edge. */
static void leave_out_edge(Candidate *candidate, const lode_graph *pattern, uint32_t left_out) {
    for (uint32_t v = 0; v < pattern->vertex_count; v++) {
        candidate->scratch[v] = LODE_NONE;
    }
    candidate->graph.vertex_count = candidate->graph.edge_count = 0;
    for (uint32_t e = 0; e < pattern->edge_count; e++) {
        if (e != left_out) {
            lode_edge edge = pattern->edges[e];
            edge.from = renumber(candidate, pattern, edge.from);
            edge.to = renumber(candidate, pattern, edge.to);
            candidate->edges[candidate->graph.edge_count++] = edge;
        }
    }
}

uint32_t ways_to_shrink(const lode_space *space, const lode_graph *pattern) {
    return space->data->trees ? pattern->vertex_count : pattern->edge_count;
}

bool candidate_shrink(Candidate *candidate, const lode_space *space, const lode_graph *pattern,
                      uint32_t way) {
    if (!space->data->trees) {
        leave_out_edge(candidate, pattern, way);
        return graph_components(&candidate->graph, candidate->scratch) <= space->components;
    }
    uint32_t count = pattern->vertex_count - 1;
    for (uint32_t v = 0; v < count; v++) {
        candidate->scratch[v] = v + (v >= way);
    }
    return candidate_take_nodes(candidate, space, pattern, candidate->scratch, count);
}
