/* Whether each of some claimants can have one of its choices to itself: bipartite matching. */
#ifndef LODE_MATCH_ASSIGNMENT_H
#define LODE_MATCH_ASSIGNMENT_H

#include "lode/graph.h"
#include "model/vector.h"

/* Start from (Assignment){.job = job}. It keeps its memory from one problem to the next. */
typedef struct {
    lode_job *job;
    Numbers choices, starts;
    VECTOR(struct Claimant) claimants;
    Numbers owners; /* by choice: the claimant plus one; all 0 between problems */
    size_t enough;
    bool failed;
} Assignment;

/* Starts a problem with at most this many claimants, and choices below `range`. */
void assignment_begin(Assignment *assignment, size_t claimants, uint32_t range);

/* Gives the current claimant a choice. Returns false once more would make no difference. */
bool assignment_offer(Assignment *assignment, uint32_t choice);

/* Moves on to the next claimant. Returns false if the problem is already lost. */
bool assignment_next(Assignment *assignment);

/* Also false if the job refused memory. */
bool assignment_exists(Assignment *assignment);

void assignment_free(Assignment *assignment);

#endif
