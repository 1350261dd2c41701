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
    FILTER_CUT,           /* it fails, and so does all that the search grows from it */
    FILTER_NEEDS_CLASSES, /* only when `class_supports` is NULL: ask again with them */
} FilterVerdict;

/* What is settled for good about a pattern and all larger ones, so that it is not tested again.
 * A child starts from its parent's; 0 knows nothing. */
typedef uint64_t FilterMemo;

/* One thread's scratch and tallies. Freeing it adds the tallies to the filter's report. */
typedef struct FilterRun FilterRun;
FilterRun *filter_run_new(Filter *filter, lode_job *job);
void filter_run_free(FilterRun *run);

/* With a NULL memo it only tests this pattern, which is quicker, and never answers FILTER_CUT. */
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

/* Off, the filter only tests finished patterns: no cut, no memo, no bound, no record left out.
 * Set it before any run starts. */
void filter_set_pushing(Filter *filter, bool pushing);

/* Whether it mentions support("c"), and so may answer FILTER_NEEDS_CLASSES. */
bool filter_uses_classes(const Filter *filter);

/* Whether judging reads the pattern's labels or edges. If not, its two counts are enough. */
bool filter_reads_structure(const Filter *filter);

/* A comparison, or an and, or or not of conditions. Its strings last as long as the filter. */
typedef struct {
    const char *text;
    uint32_t depth;         /* 0 for the whole expression */
    const char *class_name; /* such as "anti-monotone, succinct" */
    const char *action;     /* how it is pushed, such as "cuts branches" */
    /* Summed over the runs that have been freed. */
    uint64_t rejected, cut, records_dropped;
} FilterCondition;

/* Conditions are numbered in preorder, so 0 is the whole expression. */
uint32_t filter_condition_count(const Filter *filter);
FilterCondition filter_condition(const Filter *filter, uint32_t index);

/* A line for each condition: its class, its action and what it pruned. The caller frees it. */
char *filter_report(const Filter *filter);

/* The smallest condition that accounts for the run's last FILTER_REJECT or FILTER_CUT. */
uint32_t filter_culprit(const FilterRun *run);

/* True only if every pattern that passes `narrow` passes `wide`. NULL passes everything. Both are
 * for the same data, variants and focus. */
bool filter_implies(const Filter *narrow, const Filter *wide);

/* Moves the conjuncts that a limit can express into the limits of `query`, and leaves the others in
 * its `where`. The query's strings and lists must be GLib's to free. With a NULL query it only
 * answers. Returns how many conjuncts move. */
uint32_t filter_move_to_limits(const Filter *filter, lode_query *query);

/* What may replace the bytes of `text` from `*start` up to `cursor`: terms, connectives, labels or
 * classes. Free the list with g_strfreev. */
char **filter_complete(const lode_plan *plan, const char *text, size_t cursor, size_t *start);

#endif
