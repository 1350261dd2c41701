/* Tree inclusion, of all four kinds. A node's children are placed from left to right in the record,
 * so each match is met once however many of them are alike. */
#ifndef LODE_MATCH_TREE_SEARCH_H
#define LODE_MATCH_TREE_SEARCH_H

#include "match/matching.h"

/* Siblings that may trade places: isomorphic ones if order is free, else each on its own. */
typedef struct {
    const uint32_t *members;
    uint32_t count, placed;
} SiblingGroup;

typedef struct {
    SiblingGroup *groups; /* of its children */
    uint32_t group_count, child_count, placed;
    uint32_t like; /* the first member of its own group */
} PatternNode;

typedef struct TreePattern {
    PatternNode *nodes;
} TreePattern;

/* What a pattern node's subtree can do in the record. */
typedef struct {
    bool *fits; /* by record node: it can be rooted there */
    uint32_t
        *earliest; /* embedded, by position: the least end of a fit that starts there or later */
} Prospects;

typedef struct {
    lode_matcher *matcher;
    const Host *host;
    PatternNode *nodes;
    Prospects *prospects; /* by pattern node; NULL during plain backtracking */
    uint32_t *orders;     /* scratch for unordered embedded children */
} TreeSearch;

/* Fills `prospects` from the leaves up, in O(pattern × record) for ordered trees. False if that
 * shows there is no match, or the job stops. */
bool tree_survey(TreeSearch *search);

/* Whether the children of `node` that are not placed fit into positions [from, end), where `from`
 * is a child of its image if they must be too. Exact, but for an unordered embedded node with very
 * many different children: that problem is NP-complete, and true then means perhaps. */
bool tree_rest_fits(TreeSearch *search, uint32_t node, uint32_t from, uint32_t end);

#endif
