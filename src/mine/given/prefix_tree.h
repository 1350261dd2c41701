/* Given patterns, arranged as the part of the search tree that leads to them. An engine that walks
 * it counts each prefix once, and only in the records that hold the one before. */
#ifndef LODE_MINE_GIVEN_PREFIX_TREE_H
#define LODE_MINE_GIVEN_PREFIX_TREE_H

#include "mine/engine.h"
#include "mine/given/batch.h"

/* Links are LODE_NONE where there is nothing. */
typedef struct {
    Step step;
    uint32_t parent, first_child, next_sibling;
    /* Lists of patterns, by place in the batch: those that end here, and those that go on but are
     * left to the matcher from here. */
    uint32_t first_whole, first_larger;
} PrefixNode;

typedef struct {
    lode_space space;         /* the batch's, with no limits */
    VECTOR(PrefixNode) nodes; /* the first is the empty pattern */
    uint32_t *next_pattern;   /* by pattern, in its list */
    bool *none_excluded;
} PrefixTree;

/* The tree is to be freed however this ends. */
lode_status prefix_tree_build(PrefixTree *tree, const MatchBatch *batch, lode_job *job);
void prefix_tree_free(PrefixTree *tree, lode_job *job);

#endif
