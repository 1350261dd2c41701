#include "notation/ring_core.h"

/* One end of a core edge. Arcs 2e and 2e + 1 are the two ends of edge e. */
typedef struct Arc {
    struct Arc *next;
    uint32_t to;
    bool taken;
} Arc;

typedef struct {
    Arc *arcs;
    OutlineNode **tail; /* where its next child goes; NULL until it is reached */
    uint32_t degree, depth;
    uint32_t low; /* the least depth that a closure from its subtree reaches */
} Vertex;

typedef struct {
    const RingCore *core;
    Vertex *vertices;
    Arc *arcs;
} Walk;

/* Going with the arrows, and round a ring system rather than across it, reads best. */
static inline bool precedes(const Walk *walk, const Arc *a, const Arc *b) {
    const RingCore *core = walk->core;
    size_t first = (size_t)(a - walk->arcs), second = (size_t)(b - walk->arcs);
    if (core->directed && first % 2 != second % 2) {
        return first % 2 == 0;
    }
    if (a->to == b->to) {
        return core->edges[first / 2].label < core->edges[second / 2].label;
    }
    if (walk->vertices[a->to].degree != walk->vertices[b->to].degree) {
        return walk->vertices[a->to].degree < walk->vertices[b->to].degree;
    }
    return core->colours[a->to] < core->colours[b->to];
}

static inline Arc *best_arc(const Walk *walk, const Vertex *vertex) {
    Arc *best = NULL;
    for (Arc *arc = vertex->arcs; arc; arc = arc->next) {
        if (!arc->taken && (!best || precedes(walk, arc, best))) {
            best = arc;
        }
    }
    return best;
}

static inline void reach(Vertex *vertex, OutlineNode *node, uint32_t depth) {
    vertex->depth = vertex->low = depth;
    vertex->tail = &node->child;
    while (*vertex->tail) {
        vertex->tail = &(*vertex->tail)->sibling;
    }
}

static void link_arcs(const Walk *walk) {
    const RingCore *core = walk->core;
    for (uint32_t v = 0; v < core->count; v++) {
        walk->vertices[v] = (Vertex){0};
    }
    for (size_t e = 0; e < core->edge_count; e++) {
        const CoreEdge *edge = &core->edges[e];
        Vertex *from = &walk->vertices[edge->from], *to = &walk->vertices[edge->to];
        walk->arcs[2 * e] = (Arc){.next = from->arcs, .to = edge->to};
        from->arcs = &walk->arcs[2 * e];
        walk->arcs[2 * e + 1] = (Arc){.next = to->arcs, .to = edge->from};
        to->arcs = &walk->arcs[2 * e + 1];
        from->degree++;
        to->degree++;
    }
}

/* Returns the parent of `node`, whose subtree is complete. */
static OutlineNode *retreat(const Walk *walk, OutlineNode *node) {
    OutlineNode *parent = node->parent;
    if (parent) {
        const Vertex *vertex = &walk->vertices[node->number];
        Vertex *above = &walk->vertices[parent->number];
        node->below_bridge = vertex->low == vertex->depth;
        node->on_ring |= !node->below_bridge;
        above->low = MIN(above->low, vertex->low);
    }
    return parent;
}

bool ring_core_span(const RingCore *core, uint32_t entry, Arena *arena) {
    Walk walk = {core, ARENA_NEW(arena, Vertex, core->count),
                 ARENA_NEW(arena, Arc, 2 * (size_t)core->edge_count)};
    Closure *closure = ARENA_NEW(arena, Closure, core->edge_count + 1 - core->count);
    if (!walk.vertices || !walk.arcs || !closure) {
        return false;
    }
    link_arcs(&walk);
    reach(&walk.vertices[entry], core->nodes[entry], 0);
    for (OutlineNode *node = core->nodes[entry]; node;) {
        Vertex *vertex = &walk.vertices[node->number];
        const Arc *arc = best_arc(&walk, vertex);
        if (!arc) {
            node = retreat(&walk, node);
            continue;
        }
        size_t index = (size_t)(arc - walk.arcs);
        walk.arcs[index].taken = walk.arcs[index ^ 1].taken = true;
        lode_label label = core->edges[index / 2].label;
        Vertex *far = &walk.vertices[arc->to];
        OutlineNode *other = core->nodes[arc->to];
        if (far->tail) {
            *closure = (Closure){other->opened, node->closed, other, label, index % 2 == 0, 0};
            other->opened = node->closed = closure++;
            other->on_ring = true;
            vertex->low = MIN(vertex->low, far->depth);
            continue;
        }
        *vertex->tail = other;
        vertex->tail = &other->sibling;
        other->parent = node;
        other->edge_label = label;
        other->points_down = index % 2 == 0;
        reach(far, other, vertex->depth + 1);
        node = other;
    }
    return true;
}
