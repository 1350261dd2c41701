#include "match/matching.h"

#include <string.h>

enum {
    SAMPLED_VERTICES = 512
};

static void sample_frequencies(lode_matcher *matcher) {
    const lode_dataset *data = matcher->space.data;
    size_t count = data->record_count > 0 ? data->vertex_starts[data->record_count] : 0;
    for (size_t v = 0; v < count; v += count / SAMPLED_VERTICES + 1) {
        matcher->frequencies[data->labels[v] % RARITY_BUCKETS]++;
    }
}

lode_matcher *lode_matcher_new(const lode_space *space, const lode_graph *pattern, lode_job *job) {
    lode_matcher *matcher = g_new0(lode_matcher, 1);
    matcher->space = *space;
    matcher->patience = space->data->trees ? 8 : 32;
    matcher->job = matcher->pattern_memory.job = matcher->scratch.job = job;
    matcher->pattern.job = matcher->record.job = matcher->assignment.job = job;
    if (!space->data->trees) {
        sample_frequencies(matcher);
    }
    matcher_set_pattern(matcher, pattern);
    return matcher;
}

void lode_matcher_free(lode_matcher *matcher) {
    if (matcher) {
        arena_free(&matcher->pattern_memory);
        arena_free(&matcher->scratch);
        host_free(&matcher->pattern);
        host_free(&matcher->record);
        assignment_free(&matcher->assignment);
        g_free(matcher);
    }
}

static uint64_t label_bits(const lode_graph *graph) {
    uint64_t bits = 0;
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        bits |= (uint64_t)1 << graph->labels[v] % 64;
    }
    return bits;
}

bool matcher_set_pattern(lode_matcher *matcher, const lode_graph *pattern) {
    Arena *memory = &matcher->pattern_memory;
    arena_rewind(memory, (ArenaMark){0});
    matcher->route = NULL;
    matcher->tree = NULL;
    if (pattern->vertex_count == 0) {
        return true;
    }
    lode_label *labels = ARENA_NEW(memory, lode_label, pattern->vertex_count);
    lode_edge *edges = ARENA_NEW(memory, lode_edge, pattern->edge_count);
    if (!labels || !edges) {
        return false;
    }
    memcpy(labels, pattern->labels, pattern->vertex_count * sizeof *labels);
    if (pattern->edge_count > 0) {
        memcpy(edges, pattern->edges, pattern->edge_count * sizeof *edges);
    }
    lode_graph copy = {pattern->vertex_count, pattern->edge_count, labels, edges};
    if (!host_set(&matcher->pattern, &matcher->space, &copy)) {
        return false;
    }
    matcher->needed_labels = matcher->space.wild_vertices ? 0 : label_bits(pattern);
    if (matcher->space.data->trees) {
        matcher->tree = tree_pattern_new(matcher);
    } else {
        matcher->route = route_new(matcher);
    }
    return matcher->tree || matcher->route;
}

static bool is_large_enough(const lode_matcher *matcher, const lode_graph *record) {
    return record->vertex_count >= matcher->pattern.graph.vertex_count &&
           record->edge_count >= matcher->pattern.graph.edge_count;
}

static uint64_t find_matches(lode_matcher *matcher, const Host *host, MatchSink sink) {
    arena_rewind(&matcher->scratch, (ArenaMark){0});
    if (matcher->route && is_large_enough(matcher, &host->graph)) {
        graph_find_matches(matcher, host, &sink);
    } else if (matcher->tree && is_large_enough(matcher, &host->graph)) {
        tree_find_matches(matcher, host, &sink);
    }
    return sink.count;
}

uint64_t matcher_count(lode_matcher *matcher, const Host *host, uint64_t most) {
    return find_matches(matcher, host, (MatchSink){.most = most});
}

bool matcher_holds(lode_matcher *matcher, const Host *host) {
    return matcher_count(matcher, host, 1) > 0;
}

/* False if the record plainly lacks the pattern. */
static bool index_record(lode_matcher *matcher, const lode_graph *record) {
    return is_large_enough(matcher, record) && !(matcher->needed_labels & ~label_bits(record)) &&
           host_set(&matcher->record, &matcher->space, record);
}

bool lode_matcher_holds(lode_matcher *matcher, const lode_graph *record) {
    return index_record(matcher, record) && matcher_holds(matcher, &matcher->record);
}

uint64_t lode_matcher_each(lode_matcher *matcher, const lode_graph *record,
                           lode_match_visitor visit, void *context) {
    MatchSink sink = {.visit = visit, .context = context, .most = UINT64_MAX};
    return index_record(matcher, record) ? find_matches(matcher, &matcher->record, sink) : 0;
}
