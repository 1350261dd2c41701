/* What happens at one node of the search tree: the filter, early termination, expansion, the test
 * for closed or maximal, and the report. */
#ifndef LODE_MINE_VISIT_H
#define LODE_MINE_VISIT_H

#include "mine/holders.h"

/* One walk over the search tree. */
typedef struct {
    const Setup *setup;
    const Sink *sink;
    const SearchGuide *guide; /* may be NULL */
    uint32_t threshold;
    uint32_t floor; /* at most the threshold */
} Pass;

/* One thread's place in the search tree. */
typedef struct {
    const Pass *pass;
    unsigned number;
    const Engine *engine;
    void *cursor;
    StepPath path;
    FilterRun *filter;
    Holders holders;
    Bytes output;
    uint32_t reported; /* since the job was last told */
} Visitor;

/* Deals with the pattern that the visitor has just moved to by `arrival`, or with the empty
 * pattern if that is NULL. `children` receives the engine's list; those whose `node` is not
 * LODE_NONE are to be visited. `memo` goes from the parent's to this pattern's. */
lode_status visit_pattern(Visitor *visitor, const Candidate *arrival, FilterMemo *memo,
                          CandidateList *children);

/* Lists the same children as visit_pattern did on another thread, and does nothing else. */
lode_status visit_children_again(Visitor *visitor, CandidateList *children);

#endif
