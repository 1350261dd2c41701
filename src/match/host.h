/* A graph or tree indexed for matching. Indexing a record once serves any number of patterns. */
#ifndef LODE_MATCH_HOST_H
#define LODE_MATCH_HOST_H

#include "lode/query.h"
#include "model/vector.h"

/* One end of an edge; a loop has only one. The arcs from a vertex to one neighbour are a bundle. */
typedef struct {
    uint32_t to;
    uint32_t kind; /* twice the label, plus one if the edge points this way from `to` */
    uint32_t edge;
    uint32_t bundle; /* on a bundle's first arc, its size */
} HostArc;

/* Start from (Host){.job = job}. It keeps its memory from one graph to the next. */
typedef struct {
    lode_job *job;
    lode_graph graph;
    /* Graphs: vertex v has arcs [starts[v], starts[v + 1]), sorted by neighbour and kind. */
    Numbers starts;
    VECTOR(HostArc) arcs;
    bool simple; /* every bundle is one arc */
    /* Trees: node v's subtree is [v, ends[v]). */
    Numbers ends;
} Host;

/* The graph's arrays must last while the host is used. False if the job refuses the memory. */
bool host_set(Host *host, const lode_space *space, const lode_graph *graph);
void host_free(Host *host);

static inline const HostArc *host_arcs(const Host *host, uint32_t vertex) {
    return host->arcs.items + host->starts.items[vertex];
}

static inline uint32_t host_degree(const Host *host, uint32_t vertex) {
    return host->starts.items[vertex + 1] - host->starts.items[vertex];
}

/* The bundle from one vertex to another, or NULL. */
static inline const HostArc *host_bundle(const Host *host, uint32_t from, uint32_t to) {
    const HostArc *low = host_arcs(host, from), *end = host_arcs(host, from + 1);
    for (const HostArc *high = end; high - low > 8;) {
        const HostArc *middle = low + (high - low) / 2;
        *(middle->to < to ? &low : &high) = middle;
    }
    while (low < end && low->to < to) {
        low++;
    }
    return low < end && low->to == to ? low : NULL;
}

#endif
