/* What the graph and the tree matcher share. */
#ifndef LODE_MATCH_MATCHING_H
#define LODE_MATCH_MATCHING_H

#include "match/assignment.h"
#include "match/matcher.h"
#include "model/arena.h"

enum {
    RARITY_BUCKETS = 128
};

struct lode_matcher {
    lode_space space;
    lode_job *job;
    unsigned patience; /* for each vertex; see patience_for */
    /* By label, modulo the buckets: how often it came up in a sample of the data. */
    uint16_t frequencies[RARITY_BUCKETS];

    Arena pattern_memory;
    Host pattern;
    uint64_t needed_labels;   /* a bit for each vertex label, modulo 64 */
    struct Route *route;      /* for a graph; NULL without a pattern */
    struct TreePattern *tree; /* for a tree; likewise */

    Arena scratch; /* rewound for each record */
    Assignment assignment;
    Host record;
};

/* Where matches go. */
typedef struct {
    lode_match_visitor visit; /* may be NULL */
    void *context;
    uint64_t count, most;
    uint64_t repeats; /* how many of the next matches it has had already */
    bool satisfied;
} MatchSink;

/* Returns false when no more are wanted. */
static inline bool sink_take(MatchSink *sink, const lode_match *match) {
    if (sink->repeats > 0) {
        sink->repeats--;
        return true;
    }
    sink->count++;
    sink->satisfied =
        (sink->visit && !sink->visit(sink->context, match)) || sink->count >= sink->most;
    return !sink->satisfied;
}

/* Both matchers try plain backtracking, which is quickest on nearly all input, and turn to methods
 * that look ahead once it has found nothing for this many steps. */
static inline uint64_t patience_for(const lode_matcher *matcher, const Host *host) {
    return matcher->patience *
           ((uint64_t)matcher->pattern.graph.vertex_count + host->graph.vertex_count);
}

struct Route *route_new(lode_matcher *matcher);
void graph_find_matches(lode_matcher *matcher, const Host *host, MatchSink *sink);

struct TreePattern *tree_pattern_new(lode_matcher *matcher);
void tree_find_matches(lode_matcher *matcher, const Host *host, MatchSink *sink);

#endif
