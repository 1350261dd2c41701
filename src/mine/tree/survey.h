/* Where a pattern lies in one tree, and where it could take one more node, without listing
 * embeddings. A pass from the leaves finds the nodes that each pattern subtree matches at, and a
 * pass from the root keeps those that are part of a whole embedding. Both are about linear in the
 * tree for each pattern node, however many embeddings there are. */
#ifndef LODE_MINE_TREE_SURVEY_H
#define LODE_MINE_TREE_SURVEY_H

#include "mine/tree/pattern.h"
#include "mine/tree/placement.h"
#include "model/arena.h"

/* One more node. Equal insertions are equal words. */
typedef struct {
    uint32_t label;
    uint32_t parent; /* a pattern node, or LODE_NONE for a new root */
    uint32_t place;  /* ordered: how many of the parent's children stay on its left */
    /* For the parent's groups from `place` on, how many of each it adopts. None for a leaf. */
    uint32_t adopted[];
} Insertion;

enum {
    INSERTION_WORDS = 3
};

typedef struct {
    SiblingGroup *groups; /* its children */
    uint32_t group_count;
    uint32_t size, height; /* of its subtree */
    bool on_path;          /* the rightmost one */
    bool repeats;          /* it is in a subtree that a later sibling equals, which stands for it */
    NodeList matches;      /* the nodes at which its subtree embeds */
    NodeList images;       /* those that it maps to in some embedding of the pattern */
} SurveyedNode;

typedef struct {
    uint32_t first, count;
} LabelChain;

typedef struct {
    const Forest *forest;
    const TreePattern *pattern;
    SurveyedNode *nodes; /* by pattern node */
    /* Receives each insertion, perhaps repeatedly. It sets `placer.stopped` to give up. */
    void (*report)(void *context, const Insertion *insertion, uint32_t adopted_count);
    void *context;

    Placer placer;
    Arena arena;
    ArenaMark prepared;
    LabelChain *chains; /* by label; links the tree's nodes that have it */
    uint32_t *left, *right;
    SiblingGroup *adopted;
    Insertion *insertion;
} Survey;

typedef enum {
    SURVEY_RIGHTMOST, /* only what makes a new last node in preorder */
    SURVEY_ANYWHERE,
} SurveyReach;

void survey_init(Survey *survey, const Forest *forest, lode_job *job);
void survey_free(Survey *survey);

/* `pattern` must be canonical and not empty, and stay as it is while trees are surveyed. */
bool survey_prepare(Survey *survey, const TreePattern *pattern);

/* Fills in the matches. The tree holds the pattern if the root has one. */
bool survey_matches(Survey *survey, uint32_t tree);

/* Fills in the matches, and the images within reach. */
bool survey_tree(Survey *survey, uint32_t tree, SurveyReach reach);

/* Moves `at` to the next image that is not inside the one before. An outer image has room for all
 * that an inner one has, so these are enough, and their rooms are disjoint. */
uint32_t survey_next_outermost(const Survey *survey, NodeList images, uint32_t at);

/* Reports every insertion within reach in the tree that was last surveyed. */
bool survey_insertions(Survey *survey, SurveyReach reach);

/* Reports the insertions among the first `group_count` groups of `parent` when those lie in
 * `range`, where they must fit. */
void survey_insertions_in(Survey *survey, uint32_t parent, uint32_t group_count, Range range,
                          SurveyReach reach);

/* Reports a leaf, or a new root. */
void survey_report(Survey *survey, uint32_t parent, uint32_t place, uint32_t label);

#endif
