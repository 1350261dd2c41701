#include "match/neighbour_set.h"

static lode_status gather(NeighbourSet *set, const lode_graph *pattern) {
    const lode_space *space = &set->plan->space;
    if (pattern->edge_count == 1) {
        for (uint32_t v = 0; v < pattern->vertex_count; v++) {
            set->candidate.labels[0] = pattern->labels[v];
            set->candidate.graph.vertex_count = 1;
            TRY(neighbour_set_add(set, 0));
        }
    } else if (pattern->edge_count > 1) {
        for (uint32_t way = 0; way < ways_to_shrink(space, pattern); way++) {
            if (candidate_shrink(&set->candidate, space, pattern, way)) {
                TRY(neighbour_set_add(set, 0));
            }
        }
    }
    return LODE_OK;
}

lode_status neighbours_smaller(const lode_plan *plan, const lode_graph *pattern, lode_job *job,
                               Neighbours *out) {
    NeighbourSet set = neighbour_set_begin(plan, pattern, job, out);
    return neighbour_set_end(&set, gather(&set, pattern), NULL, SIZE_MAX);
}
