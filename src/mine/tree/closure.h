/* What closed and maximal ask of a tree pattern. All three algorithms use it. */
#ifndef LODE_MINE_TREE_CLOSURE_H
#define LODE_MINE_TREE_CLOSURE_H

#include "mine/tree/survey.h"

/* In early termination, the `place` of an insertion that goes just above the node `parent`. */
#define PLACE_ABOVE LODE_NONE

/* The insertions of one label under one pattern node, or above the root if that is LODE_NONE. */
typedef struct {
    uint32_t parent, label;
} InsertionSite;

#define ANY_SITE ((InsertionSite){LODE_NONE, LODE_NONE})

typedef struct {
    uint32_t count;
    uint32_t visit; /* the last one that counted */
    bool allowed;   /* by the limits */
} InsertionTally;

/* Scratch space for one thread. */
typedef struct {
    Survey survey;
    SequenceTable insertions;
    VECTOR(InsertionTally) tallies; /* by insertion */
    uint32_t visit, weight;         /* what is being counted now, and how much it counts */
    bool admits;                    /* an insertion that is new could still matter */
    uint32_t leader;                /* the highest count */
    Numbers visits;                 /* in early termination, by site */
    Numbers images;                 /* and by pattern node */
} Closure;

void closure_init(Closure *closure, const Forest *forest, lode_job *job);
void closure_free(Closure *closure);

/* Engine.best_extension, for a pattern that `holders` hold, in any order. It may pass over the
 * insertions that are not at `site`. */
bool closure_best_extension(Closure *closure, const TreePattern *pattern, InsertionSite site,
                            TreeList holders, uint32_t enough, uint32_t *best);

/* Engine.terminates_early, in a reduced forest, with the holders in any order. The cause is a step
 * down from a pattern node or, if it is reversed, up from one. */
bool closure_is_barren(Closure *closure, const TreePattern *pattern, TreeList holders,
                       const EngineSpec *spec, bool *barren, Step *cause);

/* Whether every pattern in this tree is within the limits on shape, and on size. In a reduced
 * forest that then holds for all earlier trees too. */
static inline bool closure_fits_shape(const Forest *forest, uint32_t tree) {
    Range nodes = forest->trees[tree].nodes;
    return nodes.end - nodes.first - 1 <= MIN(forest->space->max_depth, forest->space->max_degree);
}

static inline bool closure_fits_size(const Forest *forest, uint32_t tree) {
    Range nodes = forest->trees[tree].nodes;
    return nodes.end - nodes.first - 1 <= forest->space->max_edges &&
           nodes.end - nodes.first <= forest->space->max_vertices;
}

static inline const Insertion *closure_insertion(const Closure *closure, uint32_t number) {
    return (const Insertion *)sequences_words(&closure->insertions, number);
}

/* Prepares the survey, and has it report to the tallies. */
bool closure_begin_tally(Closure *closure, const TreePattern *pattern);

#endif
