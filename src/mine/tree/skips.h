/* What closed and maximal can learn from the projections, without a survey.
 *
 * One more node in a pattern is either an extension, or a node that the pattern skipped as it grew:
 * an ancestor of its root, or an item that it left behind when it took another from the same row.
 * So each holder has two bits for each skip that may still be frequent.
 *
 *   possible   Some occurrence made it. If not, the tree has no such insertion.
 *   certain    Every occurrence made it, so that nothing can disturb it. Then the trees share an
 *              insertion, in this pattern and in all its frequent descendants.
 */
#ifndef LODE_MINE_TREE_SKIPS_H
#define LODE_MINE_TREE_SKIPS_H

#include "mine/tree/closure.h"
#include "mine/tree/projection.h"

typedef struct {
    uint64_t possible, certain;
} SkipSet;

typedef struct {
    InsertionSite site;
    uint32_t bit;
    uint32_t bound; /* the weight of the holders in which it is possible, or more */
} Skip;

typedef struct {
    SkipSet set; /* possible in some of its regions, and certain in all */
    uint32_t tree;
    uint32_t regions_end;
    bool is_vague; /* it is deferred, or has too many occurrences to look through */
} SkipHolder;

/* The occurrences that share their bits: those of a tree or, if induced, of one image of the root.
 */
typedef struct {
    SkipSet before; /* its bits in the pattern's parent */
    uint32_t number;
} SkipRegion;

/* A pattern on the cursor's path. */
typedef struct {
    SkipHolder *holders;
    SkipRegion *regions;
    Skip *skips;
    uint32_t holder_count, region_count, skip_count;
    SkipSet in_all; /* of its holders */
    ArenaMark mark;
} SkipLevel;

/* A column of the parent, as skipped by the newest node. */
typedef struct {
    uint32_t weight;
    uint32_t sighting; /* its latest, plus one */
    SkipSet bit;
    uint8_t *sides; /* by column of its level: whether it adopts such a sibling; NULL at first */
} SkipKey;

/* A key in one region. */
typedef struct {
    uint32_t key, region;
    uint32_t doubts; /* the region's occurrences in which it is not known to be certain */
} Sighting;

/* One thread's. */
typedef struct {
    const Forest *forest;
    Pace pace;
    VECTOR(SkipSet) by_region; /* right for those of the last level */
    VECTOR(SkipLevel) levels;
    Arena arena, scratch;
    VECTOR(SkipKey) keys;
    VECTOR(Sighting) sightings;
    Numbers trees;
} Skips;

void skips_init(Skips *skips, const Forest *forest, lode_job *job);
void skips_free(Skips *skips);

/* Adds the level of the next node of `pattern`, which is `column` of `parent`. */
bool skips_push(Skips *skips, const TreePattern *pattern, const Projection *parent,
                const Column *column, uint32_t floor);
void skips_pop(Skips *skips);

static inline const SkipLevel *skips_top(const Skips *skips) {
    return &skips->levels.items[skips->levels.count - 1];
}

/* The last level's holders in which one of `bits` is possible. Those in which none is certain come
 * first, as they are the likeliest to rule an insertion out. */
TreeList skips_list_holders(Skips *skips, uint64_t bits);

/* closure_best_extension, for the insertions that are not extensions. */
bool skips_best_insertion(Skips *skips, Closure *closure, const TreePattern *pattern,
                          uint32_t enough, uint32_t *best);

#endif
