#include "match/screen.h"

#include <string.h>

enum {
    LONGEST_WALK = 4,
    WALKS_PER_VERTEX = 256
};

typedef struct {
    const Host *host;
    /* All ones, or nothing where blanks are wild and so labels prove nothing. */
    uint32_t vertex_mask, edge_mask;
    uint8_t *counts;
    int64_t allowance;
    uint64_t bits; /* of the walks from the current start */
} Walker;

static inline uint32_t count_step(Walker *walker, uint32_t hash, uint32_t kind, uint32_t vertex) {
    lode_label label = walker->host->graph.labels[vertex] & walker->vertex_mask;
    hash =
        ((hash ^ hash >> 15) + (kind & walker->edge_mask) * 0x85EBCA6BU + label + 1) * 0x9E3779B1U;
    uint8_t *count = &walker->counts[hash / (UINT32_MAX / SCREEN_BUCKETS + 1)];
    *count = (uint8_t)MIN(*count + 1, UINT8_MAX);
    walker->bits |= (uint64_t)1 << (hash >> 26);
    walker->allowance--;
    return hash;
}

/* A walk never turns straight back, which a match preserves. */
static void walk_graph(Walker *walker, uint32_t hash, uint32_t before, uint32_t vertex, int steps) {
    const HostArc *end = host_arcs(walker->host, vertex + 1);
    for (const HostArc *arc = host_arcs(walker->host, vertex); arc < end && walker->allowance > 0;
         arc++) {
        if (arc->to != before) {
            uint32_t longer = count_step(walker, hash, arc->kind, arc->to);
            if (steps > 1) {
                walk_graph(walker, longer, vertex, arc->to, steps - 1);
            }
        }
    }
}

/* An embedded pattern keeps only which nodes are ancestors, so there a walk is one jump. */
static void walk_up_tree(Walker *walker, uint32_t hash, uint32_t node, bool embedded) {
    for (int steps = 0; node > 0 && walker->allowance > 0 && (embedded || steps < LONGEST_WALK);
         steps++) {
        node = walker->host->graph.edges[node - 1].from;
        uint32_t longer = count_step(walker, hash, 0, node);
        hash = embedded ? hash : longer;
    }
}

bool screen_count_walks(Host *host, const lode_space *space, uint8_t counts[SCREEN_BUCKETS]) {
    Walker walker = {host,
                     space->wild_vertices ? 0 : UINT32_MAX,
                     space->wild_edges ? 0 : UINT32_MAX,
                     counts,
                     (int64_t)host->graph.vertex_count * WALKS_PER_VERTEX + 1,
                     0};
    memset(counts, 0, SCREEN_BUCKETS);
    if (!VECTOR_RESERVE(host->job, &host->walks, host->graph.vertex_count)) {
        return false;
    }
    for (uint32_t v = 0; v < host->graph.vertex_count; v++) {
        walker.bits = 0;
        uint32_t hash = count_step(&walker, 0, 0, v);
        if (space->data->trees) {
            walk_up_tree(&walker, hash, v, space->embedded);
        } else {
            walk_graph(&walker, hash, LODE_NONE, v, LONGEST_WALK);
        }
        host->walks.items[v] = walker.bits;
    }
    host->walks.count = walker.allowance > 0 ? host->graph.vertex_count : 0;
    return walker.allowance > 0;
}
