/* The search driver: walks an engine's search tree on all threads, and reports to a sink. */
#ifndef LODE_MINE_SEARCH_H
#define LODE_MINE_SEARCH_H

#include "lode/mine.h"
#include "mine/engine.h"

/* Receives the result in two stages, so that formatting runs in parallel and yet the output is in
 * search order. */
typedef struct {
    void *context;
    bool wants_records, wants_class_supports;
    /* On any worker, for each pattern: may append bytes to `out`, with the search's job. `worker`
     * is below job_threads(). NULL if the guide needs no sink. */
    lode_status (*encode)(void *context, unsigned worker, const lode_found *found, Bytes *out);
    /* One call at a time, in search order: what some encode calls appended, none of them split.
     * NULL if encode appends nothing. */
    lode_status (*deliver)(void *context, const char *bytes, size_t size);
} Sink;

typedef enum {
    VISIT_REPORTED,
    VISIT_FILTERED, /* fails --min-edges or --where */
    VISIT_COVERED,  /* not closed, or not maximal */
    VISIT_CUT,      /* neither it nor any larger pattern can pass the filter */
    VISIT_BARREN,   /* early termination */
} VisitOutcome;

/* One node of the search tree, once the driver has dealt with it. */
typedef struct {
    uint32_t node; /* what the guide put in its candidate; 0 for the empty pattern */
    const StepPath *path;
    const lode_found *found; /* its class supports are there if it is reported */
    VisitOutcome outcome;
    Step barren_cause;
    /* With `wants_best_extension`, for a reported pattern: the best support of a larger pattern
     * in the space, or known_to - 1 if that is more. */
    uint32_t best_extension;
    /* The children that reach the threshold; in a textbook search, every candidate. */
    CandidateList children;
    /* No other child has this support or more; if it is barren, no closed pattern below it has. At
     * most the threshold. */
    uint32_t known_to;
} Visit;

/* Sees the search tree itself, and steers. The store uses it to search only where something new
 * can be, and the step-through to record each step. */
typedef struct {
    void *context;
    /* Children are counted down to this support, below the threshold, to make `known_to` lower.
     * 0: the threshold. */
    uint32_t floor;
    bool wants_best_extension;
    /* On any worker, once for each node, parents first; on one thread, in search order. It gives
     * each child a `node`, or LODE_NONE to skip that child's branch. Any status but LODE_OK stops
     * the search. */
    lode_status (*visit)(void *context, unsigned worker, Visit *visit);
    const Textbook *textbook; /* may be NULL */
} SearchGuide;

/* Runs the plan, top-K included. `guide` may be NULL; with one, the plan's `top` is not applied. */
lode_status search_run(const lode_plan *plan, const Sink *sink, const SearchGuide *guide,
                       lode_job *job);

#endif
