#include "match/neighbour_set.h"
#include "model/components.h"

static uint32_t renumber(NeighbourSet *set, const lode_graph *pattern, uint32_t *numbers,
                         uint32_t vertex) {
    if (numbers[vertex] == LODE_NONE) {
        numbers[vertex] = set->candidate.vertex_count++;
        set->labels[numbers[vertex]] = pattern->labels[vertex];
    }
    return numbers[vertex];
}

/* A vertex goes with its last edge. False if what is left is in too many parts. */
static bool leave_out_edge(NeighbourSet *set, const lode_graph *pattern, uint32_t left_out,
                           uint32_t *scratch) {
    for (uint32_t v = 0; v < pattern->vertex_count; v++) {
        scratch[v] = LODE_NONE;
    }
    set->candidate.vertex_count = set->candidate.edge_count = 0;
    for (uint32_t e = 0; e < pattern->edge_count; e++) {
        if (e != left_out) {
            lode_edge edge = pattern->edges[e];
            edge.from = renumber(set, pattern, scratch, edge.from);
            edge.to = renumber(set, pattern, scratch, edge.to);
            set->edges[set->candidate.edge_count++] = edge;
        }
    }
    return graph_components(&set->candidate, scratch) <= set->plan->space.components;
}

static bool leave_out_node(NeighbourSet *set, const lode_graph *pattern, uint32_t left_out,
                           uint32_t *scratch) {
    for (uint32_t v = 0; v + 1 < pattern->vertex_count; v++) {
        scratch[v] = v + (v >= left_out);
    }
    return neighbour_set_take_nodes(set, pattern, scratch, pattern->vertex_count - 1);
}

static lode_status gather(NeighbourSet *set, const lode_graph *pattern, uint32_t *scratch) {
    if (pattern->edge_count == 1) {
        for (uint32_t v = 0; v < pattern->vertex_count; v++) {
            set->labels[0] = pattern->labels[v];
            set->candidate.vertex_count = 1;
            TRY(neighbour_set_add(set, 0));
        }
    } else if (pattern->edge_count > 1) {
        bool tree = set->plan->space.data->trees;
        for (uint32_t i = 0; i < (tree ? pattern->vertex_count : pattern->edge_count); i++) {
            if ((tree ? leave_out_node : leave_out_edge)(set, pattern, i, scratch)) {
                TRY(neighbour_set_add(set, 0));
            }
        }
    }
    return LODE_OK;
}

lode_status neighbours_smaller(const lode_plan *plan, const lode_graph *pattern, lode_job *job,
                               Neighbours *out) {
    NeighbourSet set = neighbour_set_begin(plan, pattern, job, out);
    uint32_t *scratch = g_new(uint32_t, pattern->vertex_count);
    lode_status status = gather(&set, pattern, scratch);
    g_free(scratch);
    return neighbour_set_end(&set, status, NULL, SIZE_MAX);
}
