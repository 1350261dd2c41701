/* Larger neighbours are read off the data, from what lies next to each match. */
#include "lode/match.h"
#include "match/neighbour_set.h"
#include "model/components.h"

#include <string.h>

/* Further matches in one record seldom show anything new, and a hub has millions. */
enum {
    MATCHES_PER_RECORD = 256
};

typedef struct {
    NeighbourSet set;
    const lode_graph *pattern;
    bool may_add_component;
    uint32_t record_number, matches;
    lode_graph record;
    Numbers pattern_vertex; /* by vertex of the record, or LODE_NONE */
    Bytes edge_used;
    uint32_t *nodes;
    lode_status status;
} Grower;

/* The candidate's vertex for one of the record's, which is added if it is outside the match.
 * LODE_NONE if no pattern has its label. */
static uint32_t vertex_for(Grower *grower, uint32_t vertex) {
    if (grower->pattern_vertex.items[vertex] != LODE_NONE) {
        return grower->pattern_vertex.items[vertex];
    }
    const lode_space *space = &grower->set.plan->space;
    lode_label label = grower->record.labels[vertex];
    if (space->wild_vertices && label == LODE_BLANK) {
        grower->set.out->partial = true;
        return LODE_NONE;
    }
    grower->set.candidate.labels[grower->set.candidate.graph.vertex_count] = label;
    return space->excluded_vertices[label] ? LODE_NONE : grower->set.candidate.graph.vertex_count++;
}

static lode_status add_edge(Grower *grower, lode_edge edge) {
    NeighbourSet *set = &grower->set;
    const lode_space *space = &set->plan->space;
    const uint32_t *inside = grower->pattern_vertex.items;
    bool apart = inside[edge.from] == LODE_NONE && inside[edge.to] == LODE_NONE;
    if ((apart && !grower->may_add_component) || space->excluded_edges[edge.label]) {
        return LODE_OK;
    }
    if (space->wild_edges && edge.label == LODE_BLANK) {
        set->out->partial = true;
        return LODE_OK;
    }
    set->candidate.graph.vertex_count = grower->pattern->vertex_count;
    uint32_t from = vertex_for(grower, edge.from);
    uint32_t to = edge.to == edge.from ? from : vertex_for(grower, edge.to);
    if (from == LODE_NONE || to == LODE_NONE) {
        return LODE_OK;
    }
    set->candidate.edges[grower->pattern->edge_count] = (lode_edge){from, to, edge.label};
    return neighbour_set_add(set, grower->record_number);
}

static void mark_match(Grower *grower, const lode_match *match, bool marked) {
    for (uint32_t v = 0; v < grower->pattern->vertex_count; v++) {
        grower->pattern_vertex.items[match->vertices[v]] = marked ? v : LODE_NONE;
    }
    for (uint32_t e = 0; match->edges && e < grower->pattern->edge_count; e++) {
        grower->edge_used.items[match->edges[e]] = (char)marked;
    }
}

static lode_status grow_graph(Grower *grower) {
    const lode_graph *pattern = grower->pattern;
    memcpy(grower->set.candidate.labels, pattern->labels,
           pattern->vertex_count * sizeof(lode_label));
    for (uint32_t e = 0; e < pattern->edge_count; e++) {
        grower->set.candidate.edges[e] = pattern->edges[e];
    }
    grower->set.candidate.graph.edge_count = pattern->edge_count + 1;
    for (uint32_t e = 0; e < grower->record.edge_count; e++) {
        if (!grower->edge_used.items[e]) {
            TRY(add_edge(grower, grower->record.edges[e]));
        }
    }
    return LODE_OK;
}

static lode_status grow_tree(Grower *grower) {
    const lode_graph *tree = &grower->record;
    const uint32_t *inside = grower->pattern_vertex.items;
    /* `nodes` is the match in preorder, with a gap at `place` that moves along with `node`. */
    uint32_t count = 1, place = 0;
    for (uint32_t node = 0; node < tree->vertex_count; node++) {
        if (inside[node] != LODE_NONE) {
            grower->nodes[count++] = node;
        }
    }
    for (uint32_t node = 0; node < tree->vertex_count; node++) {
        grower->nodes[place] = node;
        if (inside[node] != LODE_NONE) {
            place++;
        } else if (!grower->set.plan->space.excluded_vertices[tree->labels[node]] &&
                   candidate_take_nodes(&grower->set.candidate, &grower->set.plan->space, tree,
                                        grower->nodes, count)) {
            TRY(neighbour_set_add(&grower->set, grower->record_number));
        }
        TRY(job_poll(grower->set.job));
    }
    return LODE_OK;
}

static bool grow_match(void *context, const lode_match *match) {
    Grower *grower = context;
    if (grower->matches++ == MATCHES_PER_RECORD) {
        grower->set.out->partial = true;
        return false;
    }
    mark_match(grower, match, true);
    grower->status = grower->set.plan->space.data->trees ? grow_tree(grower) : grow_graph(grower);
    mark_match(grower, match, false);
    return grower->status == LODE_OK;
}

static lode_status grow_in_record(Grower *grower, lode_matcher *matcher, uint32_t number) {
    const lode_plan *plan = grower->set.plan;
    if (plan->focus != LODE_NONE && plan->space.data->classes[number] != plan->focus) {
        return LODE_OK;
    }
    lode_graph record = grower->record = lode_record(plan->space.data, number);
    /* Each match is unmarked again, so only new room needs clearing. */
    while (grower->pattern_vertex.count < record.vertex_count) {
        if (!VECTOR_PUSH(grower->set.job, &grower->pattern_vertex, LODE_NONE)) {
            return LODE_OUT_OF_MEMORY;
        }
    }
    while (grower->edge_used.count < record.edge_count) {
        if (!VECTOR_PUSH(grower->set.job, &grower->edge_used, 0)) {
            return LODE_OUT_OF_MEMORY;
        }
    }
    grower->record_number = number;
    grower->matches = 0;
    lode_matcher_each(matcher, &record, grow_match, grower);
    return grower->status;
}

lode_status neighbours_larger(const lode_plan *plan, const lode_graph *pattern,
                              const Numbers *holders, size_t most, lode_job *job, Neighbours *out) {
    Grower grower = {neighbour_set_begin(plan, pattern, job, out), pattern,
                     .nodes = g_new(uint32_t, (size_t)pattern->vertex_count + 1)};
    grower.may_add_component =
        pattern->edge_count > 0 && graph_components(pattern, grower.nodes) < plan->space.components;
    lode_matcher *matcher = lode_matcher_new(&plan->space, pattern, job);
    lode_status status = matcher ? LODE_OK : LODE_OUT_OF_MEMORY;
    for (size_t i = 0; i < holders->count && status == LODE_OK; i++) {
        status = grow_in_record(&grower, matcher, holders->items[i]);
    }
    lode_matcher_free(matcher);
    VECTOR_FREE(job, &grower.pattern_vertex);
    VECTOR_FREE(job, &grower.edge_used);
    g_free(grower.nodes);
    return neighbour_set_end(&grower.set, status == LODE_OK ? job_poll(job) : status, holders,
                             most);
}
