/* The --where language: parsed and classed once, then evaluated and pushed during the search. */
#ifndef LODE_FILTER_FILTER_H
#define LODE_FILTER_FILTER_H

#include "lode/mine.h"

typedef struct lode_filter Filter;

/* `plan` is complete but for its filter, and outlives it. A mistake is LODE_BAD_QUERY, with a
 * caret under it and a suggestion. */
lode_status filter_parse(const lode_plan *plan, const char *text, lode_job *job, Filter **out);
void filter_free(Filter *filter);

typedef enum {
    FILTER_ACCEPT,
    FILTER_REJECT,
    FILTER_CUT,           /* it fails, and so does every larger pattern */
    FILTER_NEEDS_CLASSES, /* only when `class_supports` is NULL: ask again with them */
} FilterVerdict;

/* What is settled for good about a pattern and all larger ones, so that it is not tested again.
 * A child starts from its parent's; 0 knows nothing. */
typedef uint64_t FilterMemo;

/* One thread's scratch and tallies. Freeing it adds the tallies to the filter's report. */
typedef struct FilterRun FilterRun;
FilterRun *filter_run_new(Filter *filter, lode_job *job);
void filter_run_free(FilterRun *run);

FilterVerdict filter_judge(FilterRun *run, const lode_found *found, FilterMemo *memo);

/* False only if no pattern that this record holds can pass. Leaving such records out changes the
 * support of no pattern that passes, nor of any larger one. */
bool filter_keeps_record(FilterRun *run, const lode_graph *record);

/* What every pattern that passes must satisfy. */
typedef struct {
    uint32_t min_support;             /* 0 if nothing is known */
    uint32_t max_edges, max_vertices; /* or LODE_NONE */
    lode_label required_label;        /* the rarest vertex label that it must have, or LODE_NONE */
    const bool *forbidden_vertices, *forbidden_edges; /* by label; NULL if there are none */
} FilterBounds;

FilterBounds filter_bounds(const Filter *filter);

#endif
