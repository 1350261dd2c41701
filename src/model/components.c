#include "model/components.h"

uint32_t graph_components(const lode_graph *graph, uint32_t *component) {
    sets_init(component, graph->vertex_count);
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        sets_join(component, graph->edges[e].from, graph->edges[e].to);
    }
    /* Each link leads to an earlier vertex, which has its final number by then. */
    uint32_t count = 0;
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        component[v] = component[v] == v ? count++ : component[component[v]];
    }
    return count;
}
