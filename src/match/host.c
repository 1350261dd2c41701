#include "match/host.h"

#include <stdlib.h>
#include <string.h>

static int compare_arcs(const void *left, const void *right) {
    const HostArc *a = left, *b = right;
    if (a->to != b->to) {
        return a->to < b->to ? -1 : 1;
    }
    if (a->kind != b->kind) {
        return a->kind < b->kind ? -1 : 1;
    }
    return (a->edge > b->edge) - (a->edge < b->edge);
}

/* Returns whether each neighbour has only one arc. */
static bool bundle_arcs(HostArc *arcs, uint32_t count) {
    if (count > 16) {
        qsort(arcs, count, sizeof *arcs, compare_arcs);
    }
    for (uint32_t i = 1; i < count; i++) {
        for (uint32_t j = i; j > 0 && compare_arcs(&arcs[j - 1], &arcs[j]) > 0; j--) {
            HostArc moved = arcs[j];
            arcs[j] = arcs[j - 1];
            arcs[j - 1] = moved;
        }
    }
    bool simple = true;
    for (uint32_t i = count; i-- > 1;) {
        if (arcs[i - 1].to == arcs[i].to) {
            arcs[i - 1].bundle = arcs[i].bundle + 1;
            simple = false;
        }
    }
    return simple;
}

static bool index_graph(Host *host, bool directed) {
    const lode_graph *graph = &host->graph;
    size_t places = (size_t)graph->vertex_count + 2;
    if (!VECTOR_RESERVE(host->job, &host->starts, places) ||
        !VECTOR_RESERVE(host->job, &host->arcs, 2 * (size_t)graph->edge_count + 1)) {
        return false;
    }
    /* Each start is kept one place up while it serves as a cursor. */
    uint32_t *starts = memset(host->starts.items, 0, places * sizeof *starts);
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        starts[graph->edges[e].from + 2]++;
        starts[graph->edges[e].to + 2] += graph->edges[e].from != graph->edges[e].to;
    }
    for (size_t v = 2; v < places; v++) {
        starts[v] += starts[v - 1];
    }
    HostArc *arcs = host->arcs.items;
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        lode_edge edge = graph->edges[e];
        arcs[starts[edge.from + 1]++] = (HostArc){edge.to, 2 * edge.label, e, 1};
        if (edge.from != edge.to) {
            arcs[starts[edge.to + 1]++] = (HostArc){edge.from, 2 * edge.label + directed, e, 1};
        }
    }
    host->simple = true;
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        host->simple &= bundle_arcs(arcs + starts[v], starts[v + 1] - starts[v]);
    }
    return true;
}

static bool index_tree(Host *host) {
    uint32_t count = host->graph.vertex_count;
    if (!VECTOR_RESERVE(host->job, &host->ends, count)) {
        return false;
    }
    uint32_t *ends = host->ends.items;
    for (uint32_t v = 0; v < count; v++) {
        ends[v] = v + 1;
    }
    for (uint32_t v = count; v-- > 1;) {
        uint32_t parent = host->graph.edges[v - 1].from;
        ends[parent] = MAX(ends[parent], ends[v]);
    }
    return true;
}

bool host_set(Host *host, const lode_space *space, const lode_graph *graph) {
    host->graph = *graph;
    return space->data->trees ? index_tree(host) : index_graph(host, space->directed);
}

void host_free(Host *host) {
    VECTOR_FREE(host->job, &host->starts);
    VECTOR_FREE(host->job, &host->arcs);
    VECTOR_FREE(host->job, &host->ends);
}
