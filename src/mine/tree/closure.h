/* What closed and maximal ask of a tree pattern. All three algorithms use it. */
#ifndef LODE_MINE_TREE_CLOSURE_H
#define LODE_MINE_TREE_CLOSURE_H

#include "mine/tree/survey.h"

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
} Closure;

void closure_init(Closure *closure, const Forest *forest, lode_job *job);
void closure_free(Closure *closure);

/* Engine.best_extension, for a pattern that `holders` hold. */
bool closure_best_extension(Closure *closure, const TreePattern *pattern, TreeList holders,
                            uint32_t enough, uint32_t *best);

#endif
