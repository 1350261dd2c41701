/* Canonical labelling by individualisation and refinement. Colours are hashes, which only decide
 * how much is searched: every leaf of the search is a numbering of the vertices, and leaves whose
 * hashes agree are compared exactly. */
#include "notation/ring_core.h"

#include "model/components.h"

#include <stdlib.h>
#include <string.h>

/* A node of the search: the stable colouring after singling out its ancestors' choices. */
typedef struct {
    uint64_t *colours;
    uint32_t distinct;
    uint64_t trace;   /* a hash of the colouring */
    uint64_t cell;    /* the shared colour whose vertices are singled out in turn */
    uint32_t choice;  /* the one being tried */
    uint32_t *orbits; /* a union-find of the automorphisms that fix the earlier choices */
} Level;

typedef struct {
    uint64_t key;
    uint32_t item;
} Keyed;

/* The core under a numbering. */
typedef struct {
    Keyed *vertices, *edges;
} Numbering;

typedef struct {
    const RingCore *core;
    Arena *arena;
    uint64_t *spare;
    uint32_t *slots, slot_bits; /* a hash set of vertices plus one, by colour */
    uint64_t least_shared;      /* the least colour of two vertices, at the last count */
    Level *levels, *best_levels;
    uint32_t levels_made;
    uint32_t best_depth; /* 0 while there is no best leaf */
    Numbering leaf, best;
    uint32_t *ranks;
} Search;

static uint32_t count_colours(Search *search, const uint64_t *colours) {
    uint32_t mask = (1U << search->slot_bits) - 1, distinct = 0, *slots = search->slots;
    uint64_t least_shared = UINT64_MAX;
    memset(slots, 0, sizeof *slots << search->slot_bits);
    for (uint32_t v = 0, count = search->core->count; v < count; v++) {
        uint32_t slot = (uint32_t)(colours[v] >> (64 - search->slot_bits));
        while (slots[slot] && colours[slots[slot] - 1] != colours[v]) {
            slot = (slot + 1) & mask;
        }
        bool shared = slots[slot] != 0;
        least_shared = shared && colours[v] < least_shared ? colours[v] : least_shared;
        distinct += !shared;
        slots[slot] = v + 1;
    }
    search->least_shared = least_shared;
    return distinct;
}

static inline void spread(const RingCore *core, const uint64_t *colours, uint64_t *next) {
    for (uint32_t v = 0; v < core->count; v++) {
        next[v] = colours[v] * 5;
    }
    for (const CoreEdge *edge = core->edges, *end = edge + core->edge_count; edge < end; edge++) {
        uint64_t hash = edge->hash + (edge->from == edge->to ? 2 : 0);
        next[edge->to] += scramble(colours[edge->from] + hash + core->directed);
        next[edge->from] += scramble(colours[edge->to] + hash);
    }
}

/* Mixes the neighbours into each colour until no more vertices are told apart. Counting costs more
 * than mixing, so it goes two edges at a time. */
static bool refine(Search *search, Level *level) {
    const RingCore *core = search->core;
    for (uint32_t before = 0; level->distinct > before && level->distinct < core->count;) {
        uint64_t *next = search->spare, *between = search->spare + core->count;
        spread(core, level->colours, between);
        spread(core, between, next);
        before = level->distinct;
        uint32_t distinct = count_colours(search, next);
        if (distinct >= before) { /* or else hashes collided, and the old colours are better */
            memcpy(level->colours, next, core->count * sizeof *next);
            level->distinct = distinct;
            level->cell = search->least_shared;
        }
        if (core->edge_count > 64 && job_poll(search->arena->job) != LODE_OK) {
            return false;
        }
    }
    return true;
}

static int compare_keyed(const void *left, const void *right) {
    const Keyed *a = left, *b = right;
    if (a->key != b->key) {
        return a->key < b->key ? -1 : 1;
    }
    return (a->item > b->item) - (a->item < b->item);
}

static void sort_keyed(Keyed *items, uint32_t count) {
    if (count > 32) {
        qsort(items, count, sizeof *items, compare_keyed);
        return;
    }
    for (uint32_t i = 1; i < count; i++) {
        Keyed item = items[i];
        uint32_t j = i;
        for (; j > 0 && compare_keyed(&items[j - 1], &item) > 0; j--) {
            items[j] = items[j - 1];
        }
        items[j] = item;
    }
}

static void number_leaf(Search *search, const uint64_t *colours) {
    const RingCore *core = search->core;
    for (uint32_t v = 0; v < core->count; v++) {
        search->leaf.vertices[v] = (Keyed){colours[v], v};
    }
    sort_keyed(search->leaf.vertices, core->count);
    for (uint32_t rank = 0; rank < core->count; rank++) {
        search->ranks[search->leaf.vertices[rank].item] = rank;
    }
    for (uint32_t e = 0; e < core->edge_count; e++) {
        uint64_t from = search->ranks[core->edges[e].from], to = search->ranks[core->edges[e].to];
        uint64_t ends = core->directed || from < to ? from << 32 | to : to << 32 | from;
        search->leaf.edges[e] = (Keyed){ends, core->edges[e].label};
    }
    sort_keyed(search->leaf.edges, core->edge_count);
}

static int compare_with_best(const Search *search) {
    const RingCore *core = search->core;
    int order = 0;
    for (uint32_t e = 0; order == 0 && e < core->edge_count; e++) {
        order = compare_keyed(&search->leaf.edges[e], &search->best.edges[e]);
    }
    for (uint32_t rank = 0; order == 0 && rank < core->count; rank++) {
        uint32_t v = search->leaf.vertices[rank].item, u = search->best.vertices[rank].item;
        order = u == v ? 0 : outline_compare(core->nodes[v], core->nodes[u]);
    }
    return order;
}

/* The leaf equals the best one, so the map from that to this is an automorphism. Records it, and
 * returns the level at which it shows the rest of the current branch to be a repeat. */
static uint32_t use_automorphism(Search *search, uint32_t depth) {
    const Keyed *from = search->best.vertices, *to = search->leaf.vertices;
    for (uint32_t d = 0; d < depth; d++) {
        Level *level = &search->levels[d];
        for (uint32_t rank = 0; rank < search->core->count; rank++) {
            sets_join(level->orbits, from[rank].item, to[rank].item);
        }
        if (level->orbits[level->choice] != level->choice) {
            return d;
        }
        if (from[search->ranks[level->choice]].item != level->choice) {
            break; /* it moves this choice, and so says nothing of the levels below */
        }
    }
    return depth - 1;
}

/* Returns the level to go on from. */
static uint32_t visit_leaf(Search *search, uint32_t depth) {
    number_leaf(search, search->levels[depth].colours);
    int order = search->best_depth > 0 ? compare_with_best(search) : -1;
    if (order == 0) {
        return use_automorphism(search, depth);
    }
    if (order < 0) {
        Numbering beaten = search->best;
        search->best = search->leaf;
        search->leaf = beaten;
        search->best_depth = depth;
        memcpy(search->best_levels, search->levels, (depth + 1) * sizeof(Level));
    }
    return depth - 1;
}

/* Moves to the cell's next vertex that is the least of its orbit. */
static bool choose_next(const Search *search, Level *level) {
    while (++level->choice < search->core->count) {
        if (level->colours[level->choice] == level->cell &&
            level->orbits[level->choice] == level->choice) {
            return true;
        }
    }
    return false;
}

static bool open_level(Search *search, uint32_t depth) {
    Level *level = &search->levels[depth];
    uint32_t count = search->core->count;
    if (depth == search->levels_made) {
        level->colours = ARENA_NEW(search->arena, uint64_t, count);
        level->orbits = ARENA_NEW(search->arena, uint32_t, count);
        search->levels_made++;
    }
    level->choice = LODE_NONE;
    if (level->orbits) {
        sets_init(level->orbits, count);
    }
    return level->colours && level->orbits;
}

/* Fills the level below `depth`, where the chosen vertex has a colour of its own. */
static bool single_out(Search *search, uint32_t depth) {
    if (!open_level(search, depth + 1)) {
        return false;
    }
    const Level *above = &search->levels[depth];
    Level *level = &search->levels[depth + 1];
    memcpy(level->colours, above->colours, search->core->count * sizeof(uint64_t));
    level->colours[above->choice] = scramble(above->cell + depth);
    for (;; level->colours[above->choice]++) {
        level->distinct = count_colours(search, level->colours);
        if (level->distinct > above->distinct) {
            break;
        }
    }
    level->cell = search->least_shared;
    if (!refine(search, level)) {
        return false;
    }
    level->trace = 0;
    for (uint32_t v = 0; v < search->core->count; v++) {
        level->trace += scramble(level->colours[v]);
    }
    return true;
}

/* Leaves are ordered by their paths' hashes first, so a path that falls behind is given up. */
static bool keeps_up(Search *search, uint32_t depth) {
    if (search->best_depth == 0) {
        return true;
    }
    const Level *level = &search->levels[depth], *best = &search->best_levels[depth];
    int order = compare_keyed(&(Keyed){level->trace, level->distinct},
                              &(Keyed){best->trace, best->distinct});
    if (order < 0) {
        search->best_depth = 0;
    }
    return order <= 0;
}

static bool search_ties(Search *search) {
    for (uint32_t depth = 0; depth != LODE_NONE;) {
        if (!choose_next(search, &search->levels[depth])) {
            depth--;
        } else if (job_poll(search->arena->job) != LODE_OK || !single_out(search, depth)) {
            return false;
        } else if (keeps_up(search, depth + 1)) {
            bool leaf = search->levels[depth + 1].distinct == search->core->count;
            depth = leaf ? visit_leaf(search, depth + 1) : depth + 1;
        }
    }
    return true;
}

static bool start_search(Search *search, const Level *root) {
    Arena *arena = search->arena;
    size_t count = search->core->count, edges = search->core->edge_count;
    search->levels = ARENA_NEW(arena, Level, 2 * count);
    search->ranks = ARENA_NEW(arena, uint32_t, count);
    Keyed *keyed = ARENA_NEW(arena, Keyed, 2 * (count + edges));
    if (!search->levels || !search->ranks || !keyed || !open_level(search, 0)) {
        return false;
    }
    search->best_levels = search->levels + count;
    search->leaf = (Numbering){keyed, keyed + count};
    search->best = (Numbering){keyed + count + edges, keyed + 2 * count + edges};
    search->levels[0].colours = root->colours;
    search->levels[0].distinct = root->distinct;
    search->levels[0].cell = root->cell;
    return true;
}

bool ring_core_colour(RingCore *core, Arena *arena) {
    Search search = {.core = core, .arena = arena, .slot_bits = g_bit_storage(core->count) + 2};
    search.spare = ARENA_NEW(arena, uint64_t, 2 * (size_t)core->count);
    search.slots = ARENA_NEW(arena, uint32_t, (size_t)1 << search.slot_bits);
    if (!search.spare || !search.slots) {
        return false;
    }
    /* The first refinement always replaces this count, which only has to be low enough. */
    Level root = {.colours = core->colours, .distinct = 1};
    if (!refine(&search, &root)) {
        return false;
    }
    if (root.distinct == core->count) {
        return true;
    }
    if (!start_search(&search, &root) || !search_ties(&search)) {
        return false;
    }
    for (uint32_t rank = 0; rank < core->count; rank++) {
        core->colours[search.best.vertices[rank].item] = rank;
    }
    return true;
}
