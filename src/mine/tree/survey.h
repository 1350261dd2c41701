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
    bool is_sought;        /* insertions under it are to be reported */
    bool is_needed;        /* it is sought, or above one that is */
    NodeList matches;      /* the nodes at which its subtree embeds */
    NodeList images;       /* those that it maps to in some embedding of the pattern */
} SurveyedNode;

typedef struct {
    uint32_t first, count;           /* of the tree's nodes that have it */
    uint64_t sought_in, reported_in; /* the last such narrowing, and place */
} SurveyedLabel;

typedef enum {
    SURVEY_RIGHTMOST, /* only what makes a new last node in preorder */
    SURVEY_ANYWHERE,
} SurveyReach;

typedef struct {
    const Forest *forest;
    const TreePattern *pattern;
    SurveyedNode *nodes; /* by pattern node */
    /* Receives each insertion, perhaps repeatedly. It sets `placer.stopped` to give up. */
    void (*report)(void *context, const Insertion *insertion, uint32_t adopted_count);
    void *context;

    SurveyReach reach;
    bool is_narrowed, seeks_roots;
    uint64_t narrowing, places; /* how many there have been */
    Placer placer;
    Arena arena;
    ArenaMark prepared;
    SurveyedLabel *labels;
    uint32_t *left, *right; /* see survey_frontiers */
    SiblingGroup *adopted;
    Insertion *insertion;
} Survey;

void survey_init(Survey *survey, const Forest *forest, lode_job *job);
void survey_free(Survey *survey);

/* `pattern` must be canonical and not empty, and stay as it is while trees are surveyed. */
bool survey_prepare(Survey *survey, const TreePattern *pattern, SurveyReach reach);

/* Narrows the survey: it may leave out any insertion but those that are then sought. */
void survey_seek_nothing(Survey *survey);
void survey_seek(Survey *survey, const Insertion *insertion);

/* Fills in the matches. The tree holds the pattern if the root has one. */
bool survey_matches(Survey *survey, uint32_t tree);

/* Fills in the matches, and the images that are needed. */
bool survey_tree(Survey *survey, uint32_t tree);

/* Reports the insertions in the tree that was last surveyed. */
bool survey_insertions(Survey *survey);

/* Reports the insertions among the first `group_count` groups of `parent` when those lie in
 * `range`, where they must fit. */
void survey_insertions_in(Survey *survey, uint32_t parent, uint32_t group_count, Range range);

/* Reports an insertion that adopts nothing. */
void survey_report(Survey *survey, uint32_t parent, uint32_t place, uint32_t label);

/* Moves `at` to the next image that is not inside the one before. An outer image has room for all
 * that an inner one has, so these are enough, and their rooms are disjoint. */
uint32_t survey_next_outermost(const Survey *survey, NodeList images, uint32_t at);

/* Ordered: makes left[i] the earliest that the first i groups can end, and right[i] the latest that
 * the others can start. */
void survey_frontiers(Survey *survey, const SiblingGroup *groups, uint32_t count, Range range);

static inline bool survey_goes_on(Survey *survey, size_t work) {
    survey->placer.stopped |= !pace_on(&survey->placer.pace, work);
    return !survey->placer.stopped;
}

#endif
