#include "mine/tree/skips.h"

#include <string.h>

enum {
    BITS = 64,
    /* The skips that have no bit of their own share this one. It is never certain. */
    SHARED_BIT = BITS - 1,
    WORK_PER_NODE = 64, /* past this, a tree is vague */
    LONGEST_ROW_TO_PROVE = 256,
    MOST_SIDES = 512 /* further columns share these */
};

typedef enum {
    SIDE_UNKNOWN,
    SIDE_OUTSIDE,
    SIDE_INSIDE
} Side;

/* The state of one skips_push. */
typedef struct {
    Skips *skips;
    const Projection *parent;
    const Column *column;
    SkipLevel level;
    uint32_t vague_weight;
    uint32_t bounds[BITS];
    uint32_t depth; /* of the newest node */
    /* The tree in hand. */
    uint32_t tree, weight, first_sighting_in_tree;
    size_t work;
    /* The region in hand. */
    uint32_t region, first_sighting;
    uint32_t doubts; /* its occurrences, from the one in hand on */
    uint32_t occurrence_count;
} Scan;

static uint64_t bit_of(uint32_t number) {
    return UINT64_C(1) << number;
}

void skips_init(Skips *skips, const Forest *forest, lode_job *job) {
    *skips = (Skips){.forest = forest, .pace.job = job, .arena.job = job, .scratch.job = job};
}

void skips_free(Skips *skips) {
    lode_job *job = skips->pace.job;
    VECTOR_FREE(job, &skips->by_region);
    VECTOR_FREE(job, &skips->levels);
    arena_free(&skips->arena);
    arena_free(&skips->scratch);
    VECTOR_FREE(job, &skips->keys);
    VECTOR_FREE(job, &skips->sightings);
    VECTOR_FREE(job, &skips->trees);
}

/* A column has two keys, as a node above the newest is another insertion than one beside it. */
static uint32_t key_of(uint32_t column, bool is_above) {
    return 2 * column + is_above;
}

static inline Sighting *sight(Scan *scan, uint32_t number) {
    Skips *skips = scan->skips;
    SkipKey *key = &skips->keys.items[number];
    if (key->sighting <= scan->first_sighting) {
        skips->sightings.items[skips->sightings.count++] =
            (Sighting){number, scan->region, scan->occurrence_count};
        key->weight += key->sighting <= scan->first_sighting_in_tree ? scan->weight : 0;
        key->sighting = (uint32_t)skips->sightings.count;
    }
    return &skips->sightings.items[key->sighting - 1];
}

static inline void sight_for_certain(Scan *scan, uint32_t key) {
    Sighting *sighting = sight(scan, key);
    sighting->doubts -= sighting->doubts == scan->doubts;
}

/* Embedded: a skipped node adopts the later siblings that lie inside it. That is one insertion in
 * all trees if their labels alone say which those are. */
static bool adopts_alike(const Scan *scan, SkipKey *key, Range items, uint32_t taken,
                         uint32_t skipped) {
    const Node *forest = scan->skips->forest->nodes;
    const uint32_t *nodes = scan->parent->item_nodes, *columns = scan->parent->item_columns;
    bool ordered = scan->skips->forest->space->ordered;
    Range level = scan->column->level;
    if (!key->sides) {
        size_t count = MIN(level.end - level.first, MOST_SIDES);
        key->sides = arena_take(&scan->skips->scratch, count);
        if (!key->sides) {
            return false;
        }
        memset(key->sides, SIDE_UNKNOWN, count);
    }
    uint32_t least = ordered ? 0 : columns[taken];
    Range newest = {nodes[taken], forest[nodes[taken]].after};
    uint32_t skipped_end = forest[skipped].after;
    for (uint32_t i = ordered ? taken : items.first; i < items.end && columns[i] < level.end; i++) {
        Range extent = {nodes[i], forest[nodes[i]].after};
        if (columns[i] < least || (extent.first < newest.end && extent.end > newest.first)) {
            continue;
        }
        if (extent.first < skipped && extent.end > skipped) {
            return false; /* it can still be taken, under this one */
        }
        Side side =
            extent.first > skipped && extent.first < skipped_end ? SIDE_INSIDE : SIDE_OUTSIDE;
        uint8_t *known = &key->sides[(columns[i] - level.first) % MOST_SIDES];
        if (*known != SIDE_UNKNOWN && *known != side) {
            return false;
        }
        *known = (uint8_t)side;
    }
    return true;
}

static void sight_adopter(Scan *scan, Range items, uint32_t taken, uint32_t item, bool is_above) {
    uint32_t key = key_of(scan->parent->item_columns[item], is_above);
    Sighting *sighting = sight(scan, key);
    sighting->doubts -= sighting->doubts == scan->doubts &&
                        items.end - items.first <= LONGEST_ROW_TO_PROVE &&
                        adopts_alike(scan, &scan->skips->keys.items[key], items, taken,
                                     scan->parent->item_nodes[item]);
}

/* Left behind are the deeper levels, what is above the taken item, and the siblings that would have
 * to come before it: by position if ordered, and otherwise by label. Returns the work. */
static uint32_t scan_row(Scan *scan, Occurrence taken) {
    const Forest *forest = scan->skips->forest;
    const uint32_t *nodes = scan->parent->item_nodes, *columns = scan->parent->item_columns;
    const Row *row = &scan->parent->rows[taken.row];
    Range items = {row->first_item, row[1].first_item}, level = scan->column->level;
    bool ordered = forest->space->ordered, embedded = forest->space->embedded;
    uint32_t newest = nodes[taken.item], item = items.first;
    for (; item < taken.item; item++) {
        bool is_beside = ordered || columns[item] < columns[taken.item];
        if (embedded && columns[item] >= level.first) {
            bool is_above = forest->nodes[nodes[item]].after > newest;
            if (is_above || (is_beside && !ordered)) {
                sight_adopter(scan, items, taken.item, item, is_above);
                continue;
            }
        }
        if (is_beside) {
            sight_for_certain(scan, key_of(columns[item], false));
        }
    }
    for (; embedded && !ordered && item < items.end && columns[item] < level.end; item++) {
        if (columns[item] < columns[taken.item] && nodes[item] >= forest->nodes[newest].after) {
            sight_adopter(scan, items, taken.item, item, false);
        }
    }
    return item - items.first;
}

static uint32_t scan_ancestors(Scan *scan, uint32_t node) {
    const Forest *forest = scan->skips->forest;
    uint32_t work = 0, most = forest->space->embedded ? LODE_NONE : 1;
    for (; !forest->space->rooted && work < most && forest->parents[node] != LODE_NONE; work++) {
        node = forest->parents[node];
        sight_for_certain(scan, key_of(forest->labels[node], true));
    }
    return work;
}

static uint32_t region_of(const Scan *scan, const Occurrence *occurrence) {
    const Forest *forest = scan->skips->forest;
    if (forest->space->embedded) {
        return scan->tree;
    }
    uint32_t node =
        scan->parent->rows ? scan->parent->item_nodes[occurrence->item] : occurrence->item;
    for (uint32_t depth = scan->depth; depth > 0; depth--) {
        node = forest->parents[node];
    }
    return forest->ranks[node];
}

/* False if it cannot look at all the occurrences. */
static bool scan_region(Scan *scan, const Occurrence *next, const Occurrence *end) {
    Skips *skips = scan->skips;
    Range nodes = skips->forest->trees[scan->tree].nodes;
    size_t budget = (size_t)(nodes.end - nodes.first) * WORK_PER_NODE;
    scan->first_sighting = (uint32_t)skips->sightings.count;
    scan->doubts = scan->occurrence_count = (uint32_t)(end - next);
    for (; next < end && scan->work < budget; next++, scan->doubts--) {
        scan->work += scan->parent->rows ? scan_row(scan, *next) : scan_ancestors(scan, next->item);
    }
    return next == end;
}

static bool scan_regions(Scan *scan, SkipHolder *holder, const Occurrence *next,
                         const Occurrence *end) {
    Skips *skips = scan->skips;
    for (uint32_t region = region_of(scan, next); next < end;) {
        const Occurrence *first = next++;
        scan->region = region;
        while (next < end && (region = region_of(scan, next)) == scan->region) {
            next++;
        }
        if (!VECTOR_RESERVE(skips->pace.job, &skips->sightings,
                            skips->sightings.count + 2 * (size_t)scan->parent->column_count)) {
            return false;
        }
        SkipSet before = skips->by_region.items[scan->region];
        scan->level.regions[scan->level.region_count++] = (SkipRegion){before, scan->region};
        holder->set.possible |= before.possible;
        holder->is_vague |= !scan_region(scan, first, next);
    }
    return true;
}

static bool scan_tree(Scan *scan, const Occurrence *next, const Occurrence *end) {
    Skips *skips = scan->skips;
    SkipHolder holder = {.tree = scan->tree};
    scan->weight = skips->forest->trees[scan->tree].weight;
    scan->first_sighting_in_tree = (uint32_t)skips->sightings.count;
    scan->work = 0;
    if (scan->parent->rows && scan->parent->item_nodes[next->item] == LODE_NONE) {
        /* A deferred tree has no regions. */
        holder.is_vague = true;
        holder.set.possible = UINT64_MAX;
    } else if (!scan_regions(scan, &holder, next, end)) {
        return false;
    }
    holder.regions_end = scan->level.region_count;
    scan->level.holders[scan->level.holder_count++] = holder;
    scan->vague_weight += holder.is_vague ? scan->weight : 0;
    for (uint64_t bits = holder.set.possible; bits; bits &= bits - 1) {
        scan->bounds[__builtin_ctzll(bits)] += scan->weight;
    }
    return pace_on(&skips->pace, scan->work + (size_t)(end - next) * (scan->depth + 1));
}

static bool scan_trees(Scan *scan) {
    const Projection *parent = scan->parent;
    const Occurrence *next = parent->occurrences + scan->column->occurrences.first;
    const Occurrence *end = parent->occurrences + scan->column->occurrences.end;
    while (next < end) {
        const Occurrence *first = next++;
        scan->tree = projection_tree(parent, first);
        while (next < end && projection_tree(parent, next) == scan->tree) {
            next++;
        }
        if (!scan_tree(scan, first, next)) {
            return false;
        }
    }
    return true;
}

/* Lists the parent's skips that may still be frequent, and returns their bits. */
static uint64_t inherit_skips(Scan *scan, uint32_t floor) {
    uint64_t kept = 0;
    const SkipLevel *above = scan->skips->levels.count > 0 ? skips_top(scan->skips) : NULL;
    for (uint32_t i = 0; above && i < above->skip_count; i++) {
        Skip skip = above->skips[i];
        skip.bound = scan->bounds[skip.bit];
        bool is_kept = skip.bound >= floor && skip.bit != SHARED_BIT;
        scan->level.skips[scan->level.skip_count] = skip;
        scan->level.skip_count += is_kept;
        kept |= (uint64_t)is_kept << skip.bit;
    }
    return kept;
}

static InsertionSite site_of(const Scan *scan, const TreePattern *pattern, uint32_t key) {
    const Column *column = &scan->parent->columns[key / 2];
    uint32_t parent = (uint32_t)scan->skips->levels.count - 1;
    for (uint32_t climb = 0; climb < column->climb; climb++) {
        parent = pattern->items[parent].parent;
    }
    return (InsertionSite){parent, column->label};
}

/* Gives a bit to each key that may be frequent, and sets it in the regions that sighted the key.
 * Returns the bits that are then in use. */
static uint64_t add_skips(Scan *scan, const TreePattern *pattern, uint64_t used, uint32_t floor) {
    Skips *skips = scan->skips;
    for (size_t i = 0; i < skips->sightings.count; i++) {
        Sighting sighting = skips->sightings.items[i];
        SkipKey *key = &skips->keys.items[sighting.key];
        uint32_t bound = key->weight + scan->vague_weight;
        if (bound >= floor && !key->bit.possible) {
            uint32_t bit = (uint32_t)__builtin_ctzll(~used | bit_of(SHARED_BIT));
            key->bit = (SkipSet){bit_of(bit), bit == SHARED_BIT ? 0 : bit_of(bit)};
            used |= bit_of(bit);
            scan->level.skips[scan->level.skip_count] =
                (Skip){site_of(scan, pattern, sighting.key), bit, bound};
            scan->level.skip_count += bit != SHARED_BIT;
        }
        skips->by_region.items[sighting.region].possible |= key->bit.possible;
        skips->by_region.items[sighting.region].certain |=
            sighting.doubts == 0 ? key->bit.certain : 0;
    }
    for (size_t i = 0; i < skips->sightings.count; i++) {
        skips->keys.items[skips->sightings.items[i].key] = (SkipKey){0};
    }
    skips->sightings.count = 0;
    arena_rewind(&skips->scratch, (ArenaMark){0});
    return used;
}

/* Gathers the bits of a holder's regions, which start at `first`. A vague one gets all of `fresh`.
 */
static void settle_holder(Scan *scan, SkipHolder *holder, uint32_t first, uint64_t fresh) {
    SkipSet set = {first == holder->regions_end ? UINT64_MAX : 0,
                   first == holder->regions_end ? 0 : UINT64_MAX};
    for (uint32_t i = first; i < holder->regions_end; i++) {
        SkipSet *region = &scan->skips->by_region.items[scan->level.regions[i].number];
        region->possible |= holder->is_vague ? fresh : 0;
        set = (SkipSet){set.possible | region->possible, set.certain & region->certain};
    }
    holder->set = set;
}

static void settle_bits(Scan *scan, const TreePattern *pattern, uint32_t floor) {
    SkipLevel *level = &scan->level;
    uint64_t inherited = inherit_skips(scan, floor);
    for (uint32_t i = 0; i < level->region_count; i++) {
        SkipSet *region = &scan->skips->by_region.items[level->regions[i].number];
        region->possible &= inherited | bit_of(SHARED_BIT);
        region->certain &= inherited;
    }
    uint64_t fresh = (add_skips(scan, pattern, inherited, floor) ^ inherited) | bit_of(SHARED_BIT);
    Skip shared = {ANY_SITE, SHARED_BIT, 0};
    level->in_all = (SkipSet){UINT64_MAX, UINT64_MAX};
    for (uint32_t i = 0; i < level->holder_count; i++) {
        SkipHolder *holder = &level->holders[i];
        settle_holder(scan, holder, i > 0 ? holder[-1].regions_end : 0, fresh);
        level->in_all.possible &= holder->set.possible;
        level->in_all.certain &= holder->set.certain;
        if (holder->set.possible & bit_of(SHARED_BIT)) {
            shared.bound += scan->skips->forest->trees[holder->tree].weight;
        }
    }
    level->skips[level->skip_count++] = shared;
}

/* Between uses, both the keys and the regions are all zeros. */
static bool make_room(Skips *skips, size_t keys, size_t regions, size_t holders) {
    lode_job *job = skips->pace.job;
    size_t had_keys = skips->keys.capacity, had_regions = skips->by_region.capacity;
    if (!VECTOR_RESERVE(job, &skips->keys, keys) ||
        !VECTOR_RESERVE(job, &skips->by_region, regions)) {
        return false;
    }
    if (skips->keys.capacity > had_keys) {
        memset(skips->keys.items, 0, skips->keys.capacity * sizeof(SkipKey));
    }
    if (skips->by_region.capacity > had_regions) {
        memset(skips->by_region.items, 0, skips->by_region.capacity * sizeof(SkipSet));
    }
    return VECTOR_RESERVE(job, &skips->trees, holders + 1);
}

bool skips_push(Skips *skips, const TreePattern *pattern, const Projection *parent,
                const Column *column, uint32_t floor) {
    Scan scan = {.skips = skips,
                 .parent = parent,
                 .column = column,
                 .depth = pattern->items[skips->levels.count].depth};
    uint32_t occurrences = column->occurrences.end - column->occurrences.first;
    uint32_t holders = MIN(column->support, occurrences);
    bool embedded = skips->forest->space->embedded;
    uint32_t regions = embedded ? skips->forest->tree_count : occurrences;
    scan.level.mark = skips->arena.top;
    scan.level.holders = ARENA_NEW(&skips->arena, SkipHolder, holders);
    scan.level.regions = ARENA_NEW(&skips->arena, SkipRegion, embedded ? holders : occurrences);
    scan.level.skips = ARENA_NEW(&skips->arena, Skip, BITS);
    /* Only a root has new regions. */
    if (!scan.level.holders || !scan.level.regions || !scan.level.skips ||
        !make_room(skips, 2 * (size_t)parent->column_count, parent->rows ? 0 : regions, holders) ||
        !scan_trees(&scan)) {
        return false;
    }
    settle_bits(&scan, pattern, floor);
    arena_trim(&skips->arena, scan.level.skips, scan.level.skip_count * sizeof(Skip));
    return VECTOR_PUSH(skips->pace.job, &skips->levels, scan.level);
}

void skips_pop(Skips *skips) {
    const SkipLevel *level = &skips->levels.items[--skips->levels.count];
    for (uint32_t i = 0; i < level->region_count; i++) {
        skips->by_region.items[level->regions[i].number] = level->regions[i].before;
    }
    arena_rewind(&skips->arena, level->mark);
}

TreeList skips_list_holders(Skips *skips, uint64_t bits) {
    const SkipLevel *level = skips_top(skips);
    uint32_t count = 0;
    for (int certain = 0; certain < 2; certain++) {
        for (uint32_t i = 0; i < level->holder_count; i++) {
            SkipSet set = level->holders[i].set;
            skips->trees.items[count] = level->holders[i].tree;
            count += ((set.possible & bits) != 0) & (((set.certain & bits) != 0) == certain);
        }
    }
    return (TreeList){skips->trees.items, count};
}

static uint32_t certain_weight(const Skips *skips, uint32_t bit) {
    const SkipLevel *level = skips_top(skips);
    uint32_t weight = 0;
    for (uint32_t i = 0; i < level->holder_count; i++) {
        const SkipHolder *holder = &level->holders[i];
        weight +=
            skips->forest->trees[holder->tree].weight * (uint32_t)(holder->set.certain >> bit & 1);
    }
    return weight;
}

bool skips_best_insertion(Skips *skips, Closure *closure, const TreePattern *pattern,
                          uint32_t enough, uint32_t *best) {
    const SkipLevel *level = skips_top(skips);
    bool allowed = closure_fits_shape(skips->forest, level->holders[level->holder_count - 1].tree);
    for (uint32_t i = 0; allowed && i < level->skip_count && *best < enough; i++) {
        if (level->skips[i].bound > *best) {
            uint32_t certain = certain_weight(skips, level->skips[i].bit);
            *best = MAX(*best, certain);
        }
    }
    for (uint32_t i = 0; i < level->skip_count && *best < enough; i++) {
        const Skip *skip = &level->skips[i];
        if (skip->bound > *best &&
            !closure_best_extension(closure, pattern, skip->site,
                                    skips_list_holders(skips, bit_of(skip->bit)), enough, best)) {
            return false;
        }
    }
    return true;
}
