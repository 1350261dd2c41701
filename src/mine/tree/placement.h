/* Can the children of one pattern node lie side by side in a range of the forest? */
#ifndef LODE_MINE_TREE_PLACEMENT_H
#define LODE_MINE_TREE_PLACEMENT_H

#include "mine/tree/forest.h"
#include "mine/tree/pace.h"
#include "mine/tree/sequences.h"

typedef struct {
    const uint32_t *items; /* ascending */
    uint32_t count;
} NodeList;

/* How many of the list's nodes come before `position`. */
static inline uint32_t node_list_rank(NodeList list, uint32_t position) {
    uint32_t low = 0;
    for (uint32_t size = list.count; size > 0;) {
        uint32_t half = size / 2;
        low += list.items[low + half] < position ? size - half : 0;
        size = half;
    }
    return low;
}

/* Equal sibling subtrees of the pattern. In an ordered pattern each child is a group by itself. */
typedef struct {
    uint32_t node; /* the last of them */
    uint32_t label;
    uint32_t needed; /* how many are to be placed */
    NodeList spots;  /* where one can go; their extents are disjoint */
    /* While placing: the spots in the range end at `usable`, less those `blocked` by the hole. */
    uint32_t usable;
    Range blocked;
} SiblingGroup;

/* Start from the first two fields, with the job in `pace` and in `dead_ends`. */
typedef struct {
    const Node *nodes;
    bool embedded;
    Pace pace;
    bool stopped; /* by the job; the answers since then mean nothing */
    SequenceTable dead_ends;
    Numbers key;
} Placer;

/* Where the first spot at or after `position` ends. LODE_NONE if there is none. */
uint32_t place_leftmost(const Placer *placer, const SiblingGroup *group, uint32_t position);

/* Where the last spot that ends by `position` starts. There must be one. */
uint32_t place_rightmost(const Placer *placer, const SiblingGroup *group, uint32_t position);

bool place_in_order(const Placer *placer, const SiblingGroup *groups, uint32_t count, Range range);

/* The problem is NP-complete: the time is exponential, but only in the number of groups that
 * compete for the same nodes. The groups ascend by label. */
bool place_in_any_order(Placer *placer, SiblingGroup *groups, uint32_t count, Range range);

/* Whether groups that fit in `range` also fit clear of `hole`, the extent of a node with this
 * label. */
bool place_around(Placer *placer, SiblingGroup *groups, uint32_t count, Range range, Range hole,
                  uint32_t label);

void placer_free(Placer *placer);

#endif
