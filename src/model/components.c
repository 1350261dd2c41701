#include "model/components.h"

static uint32_t leader_of(uint32_t *leaders, uint32_t v) {
    while (leaders[v] != v) {
        v = leaders[v] = leaders[leaders[v]];
    }
    return v;
}

uint32_t graph_components(const lode_graph *graph, uint32_t *component) {
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        component[v] = v;
    }
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        uint32_t a = leader_of(component, graph->edges[e].from);
        uint32_t b = leader_of(component, graph->edges[e].to);
        component[a > b ? a : b] = a > b ? b : a;
    }
    /* Each link leads to an earlier vertex, which has its final number by then. */
    uint32_t count = 0;
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        component[v] = component[v] == v ? count++ : component[component[v]];
    }
    return count;
}
