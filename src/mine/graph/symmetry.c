#include "mine/graph/structure.h"

#include <string.h>

enum {
    REFINEMENT_ROUNDS = 4,
    MIRROR_TRIES = 3,
    WORK_PER_ARC = 64,
    SHORT_LIST = 12
};

/* Colours only propose that two vertices are alike. A swap is then built and checked arc by arc. */
typedef struct {
    LocalGraph *graph;
    const uint32_t *colours;
    uint32_t *image; /* LODE_NONE where the swap has not been decided */
    uint32_t *decided;
    uint32_t decided_count;
    bool *claimed; /* by arc */
    int64_t work_left;
} Swap;

static uint32_t mix(uint32_t value) {
    value *= 0x9E3779B1U;
    value ^= value >> 15;
    return value * 0x85EBCA77U;
}

static const uint32_t *refine_colours(const LocalGraph *graph, Arena *scratch) {
    uint32_t *colours = ARENA_NEW(scratch, uint32_t, graph->vertex_count);
    uint32_t *next = ARENA_NEW(scratch, uint32_t, graph->vertex_count);
    if (!colours || !next) {
        return NULL;
    }
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        colours[v] = mix(graph->vertices[v].rank + 1U);
    }
    for (int round = 0; round < REFINEMENT_ROUNDS; round++) {
        memcpy(next, colours, graph->vertex_count * sizeof *next);
        for (uint32_t a = 0, count = graph->starts[graph->vertex_count]; a < count; a++) {
            next[graph->sources[a]] +=
                mix(colours[graph->arcs[a].target] + graph->arcs[a].kind_and_flags);
        }
        uint32_t *spare = colours;
        colours = next;
        next = spare;
    }
    return colours;
}

static int compare_arcs(const void *a, const void *b, void *context) {
    const Arc *first = a, *second = b;
    const uint32_t *colours = context;
    uint64_t x = (uint64_t)arc_kind(*first) << 32 | colours[first->target];
    uint64_t y = (uint64_t)arc_kind(*second) << 32 | colours[second->target];
    if (x == y) {
        x = (uint64_t)first->target << 32 | first->kind_and_flags;
        y = (uint64_t)second->target << 32 | second->kind_and_flags;
    }
    return (x > y) - (x < y);
}

static void sort_arcs(Arc *arcs, uint32_t count, const uint32_t *colours) {
    if (count > SHORT_LIST) {
        qsort_r(arcs, count, sizeof *arcs, compare_arcs, (void *)colours);
        return;
    }
    for (uint32_t i = 1; i < count; i++) {
        Arc arc = arcs[i];
        uint32_t place = i;
        for (; place > 0 && compare_arcs(&arc, &arcs[place - 1], (void *)colours) < 0; place--) {
            arcs[place] = arcs[place - 1];
        }
        arcs[place] = arc;
    }
}

static bool look_alike(const Swap *swap, Arc a, Arc b) {
    const Vertex *vertices = swap->graph->vertices;
    return ((a.kind_and_flags ^ b.kind_and_flags) & ~(uint32_t)ARC_TWIN) == 0 &&
           swap->colours[a.target] == swap->colours[b.target] &&
           vertices[a.target].rank == vertices[b.target].rank;
}

static void decide(Swap *swap, uint32_t a, uint32_t b) {
    swap->image[a] = b;
    swap->image[b] = a;
    swap->decided[swap->decided_count++] = a;
}

/* The arc of `y` that `arc` can map to, by preference one that leaves its target in place. */
static uint32_t find_partner(Swap *swap, Arc arc, uint32_t y) {
    const LocalGraph *graph = swap->graph;
    uint32_t image = swap->image[arc.target];
    uint32_t wanted = image == LODE_NONE ? arc.target : image;
    uint32_t partner = LODE_NONE;
    swap->work_left -= graph->starts[y + 1] - graph->starts[y];
    for (uint32_t a = graph->starts[y]; a < graph->starts[y + 1]; a++) {
        Arc other = graph->arcs[a];
        if (swap->claimed[a] || !look_alike(swap, arc, other)) {
            continue;
        }
        if (other.target == wanted) {
            return a;
        }
        if (partner == LODE_NONE && image == LODE_NONE && swap->image[other.target] == LODE_NONE) {
            partner = a;
        }
    }
    return partner;
}

/* Maps the arcs of `x` one-to-one onto those of its image. */
static bool map_arcs(Swap *swap, uint32_t x) {
    const LocalGraph *graph = swap->graph;
    uint32_t y = swap->image[x], degree = graph->starts[x + 1] - graph->starts[x];
    if (degree != graph->starts[y + 1] - graph->starts[y]) {
        return false;
    }
    memset(swap->claimed + graph->starts[y], 0, degree);
    for (uint32_t a = graph->starts[x]; a < graph->starts[x + 1]; a++) {
        Arc arc = graph->arcs[a];
        uint32_t partner = swap->work_left > 0 ? find_partner(swap, arc, y) : LODE_NONE;
        if (partner == LODE_NONE) {
            return false;
        }
        swap->claimed[partner] = true;
        if (swap->image[arc.target] == LODE_NONE) {
            decide(swap, arc.target, graph->arcs[partner].target);
        }
    }
    return true;
}

/* Looks for a symmetry that swaps `a` and `b`, and leaves `pivot` in place if there is one. It
 * moves only vertices in `decided` and their images. */
static bool find_swap(Swap *swap, uint32_t a, uint32_t b, uint32_t pivot) {
    for (uint32_t i = 0; i < swap->decided_count; i++) {
        uint32_t x = swap->decided[i], y = swap->image[x];
        swap->image[x] = swap->image[y] = LODE_NONE;
    }
    swap->decided_count = 0;
    decide(swap, a, b);
    if (pivot != LODE_NONE) {
        decide(swap, pivot, pivot);
    }
    for (uint32_t i = 0; i < swap->decided_count; i++) {
        uint32_t x = swap->decided[i];
        if (swap->image[x] != x && !map_arcs(swap, x)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < swap->decided_count; i++) {
        uint32_t x = swap->decided[i], y = swap->image[x];
        swap->graph->vertices[MAX(x, y)].mirrors_earlier |= x != y;
    }
    return true;
}

static bool has_other_ring_arcs(const LocalGraph *graph, uint32_t pivot, uint32_t a, uint32_t b) {
    for (uint32_t i = graph->starts[pivot]; i < graph->starts[pivot + 1]; i++) {
        Arc arc = graph->arcs[i];
        if ((arc.kind_and_flags & ARC_IN_RING) && arc.target != a && arc.target != b) {
            return true;
        }
    }
    return false;
}

/* Whether a pattern that holds the pivot but neither of the first two vertices of the swap must be
 * clear of all that it moves. */
static bool is_guarded(const Swap *swap, Arc arc, uint32_t pivot, bool connected) {
    bool moves_others = false;
    for (uint32_t i = 1; i < swap->decided_count; i++) {
        moves_others |= swap->image[swap->decided[i]] != swap->decided[i];
    }
    return !moves_others || (connected && (!(arc.kind_and_flags & ARC_IN_RING) ||
                                           !has_other_ring_arcs(swap->graph, pivot, arc.target,
                                                                swap->image[arc.target])));
}

static void mark_twins(Swap *swap, bool connected) {
    LocalGraph *graph = swap->graph;
    for (uint32_t a = 1; a < graph->starts[graph->vertex_count]; a++) {
        Arc arc = graph->arcs[a], before = graph->arcs[a - 1];
        uint32_t pivot = graph->sources[a];
        if (((swap->colours[arc.target] == swap->colours[before.target]) &
             (graph->sources[a - 1] == pivot)) &&
            look_alike(swap, arc, before) && before.target < arc.target && arc.target != pivot &&
            before.target != pivot && find_swap(swap, arc.target, before.target, pivot) &&
            is_guarded(swap, arc, pivot, connected)) {
            graph->arcs[a].kind_and_flags |= ARC_TWIN;
        }
    }
}

/* A symmetry of the whole record, such as a dimer's, may have no pivot. It would move nearly every
 * vertex, so it is enough to try for one of them. */
static void mark_mirror_image(Swap *swap) {
    const LocalGraph *graph = swap->graph;
    uint32_t tries = MIRROR_TRIES;
    for (uint32_t a = 0; a < graph->vertex_count && tries > 0; a++) {
        if (graph->vertices[a].mirrors_earlier) {
            continue;
        }
        tries--;
        for (uint32_t b = a + 1; b < graph->vertex_count && swap->work_left > 0; b++) {
            if (swap->colours[a] == swap->colours[b] && !graph->vertices[b].mirrors_earlier &&
                graph->vertices[a].rank == graph->vertices[b].rank) {
                find_swap(swap, a, b, LODE_NONE);
            }
        }
    }
}

bool mark_symmetries(LocalGraph *graph, const EngineSpec *spec, Arena *scratch) {
    uint32_t count = graph->vertex_count, arc_count = graph->starts[count];
    Swap swap = {.graph = graph,
                 .colours = refine_colours(graph, scratch),
                 .image = ARENA_NEW(scratch, uint32_t, count),
                 .decided = ARENA_NEW(scratch, uint32_t, count),
                 .claimed = ARENA_NEW(scratch, bool, arc_count),
                 .work_left = (int64_t)WORK_PER_ARC * arc_count + 1000000};
    if (!swap.colours || !swap.image || !swap.decided || !swap.claimed) {
        return false;
    }
    memset(swap.image, 0xFF, count * sizeof *swap.image);
    for (uint32_t v = 0; v < count; v++) {
        sort_arcs(graph->arcs + graph->starts[v], graph->starts[v + 1] - graph->starts[v],
                  swap.colours);
    }
    if (!spec->counts_embeddings) {
        mark_twins(&swap, spec->space->components == 1);
        mark_mirror_image(&swap);
    }
    return true;
}
