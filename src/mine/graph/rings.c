#include "mine/graph/structure.h"

#include <string.h>

/* Tarjan's bridge search, with the stack kept in `parent` and `next_arc`. */
typedef struct {
    uint32_t found; /* when, from 1 */
    uint32_t low;   /* the earliest vertex that its subtree has an edge to, its parent aside */
    uint32_t parent;
    uint32_t next_arc;
} Explored;

static void explore_from(const LocalGraph *graph, uint32_t root, Explored *explored,
                         uint32_t *clock) {
    ++*clock;
    explored[root] = (Explored){*clock, *clock, LODE_NONE, graph->starts[root]};
    for (uint32_t v = root; v != LODE_NONE;) {
        Explored *here = &explored[v];
        if (here->next_arc == graph->starts[v + 1]) {
            v = here->parent;
            if (v != LODE_NONE) {
                explored[v].low = MIN(explored[v].low, here->low);
            }
            continue;
        }
        uint32_t target = graph->arcs[here->next_arc++].target;
        if (explored[target].found == 0) {
            ++*clock;
            explored[target] = (Explored){*clock, *clock, v, graph->starts[target]};
            v = target;
        } else if (target != here->parent) {
            here->low = MIN(here->low, explored[target].found);
        }
    }
}

static bool is_bridge_down_to(const Explored *child, uint32_t parent) {
    return (child->parent == parent) & (child->low == child->found);
}

bool mark_rings(LocalGraph *graph, Arena *scratch) {
    Explored *explored = ARENA_NEW(scratch, Explored, graph->vertex_count);
    if (!explored) {
        return false;
    }
    memset(explored, 0, graph->vertex_count * sizeof *explored);
    uint32_t clock = 0, components = 0;
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        if (explored[v].found == 0) {
            explore_from(graph, v, explored, &clock);
            components += graph->starts[v] < graph->starts[v + 1];
        }
    }
    graph->connected = components == 1;
    for (uint32_t a = 0; a < graph->starts[graph->vertex_count]; a++) {
        Arc *arc = &graph->arcs[a];
        bool down = is_bridge_down_to(&explored[arc->target], graph->sources[a]);
        bool up = is_bridge_down_to(&explored[graph->sources[a]], arc->target);
        arc->kind_and_flags |= (down | up) ? 0 : ARC_IN_RING;
    }
    return true;
}
