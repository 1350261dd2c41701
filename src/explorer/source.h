/* A loaded data set and a query that is bound to it. Neither changes, and threads share both. */
#ifndef LODE_EXPLORER_SOURCE_H
#define LODE_EXPLORER_SOURCE_H

#include "explorer/references.h"
#include "lode/query.h"
#include "lode/read.h"

typedef struct {
    References references;
    char **paths;
    lode_read_options read;
    char *title; /* the files, in short */
    /* Set by source_load, before it is shared. */
    lode_dataset *data;
    size_t bytes;
} Source;

Source *source_new(const char *const *paths, const lode_read_options *read);
lode_status source_load(Source *source, lode_job *job);
Source *source_hold(Source *source);
void source_release(Source *source);

static inline bool source_can_have_classes(const Source *source) {
    return source->data->classes || source->data->class_choices;
}

/* What the records are called: "molecule", "tree" or "graph". */
const char *source_noun(const Source *source);

typedef struct {
    References references;
    Source *source;
    lode_query query;
    lode_plan *plan; /* its threshold is 1 if the query states none */
} Binding;

/* Copies `query`, which may leave both its support and its top open. */
lode_status binding_new(Source *source, const lode_query *query, lode_job *job, Binding **out);
Binding *binding_hold(Binding *binding);
void binding_release(Binding *binding);

/* Whether both have the same data, variants, limits and focus, and so the same patterns with the
 * same supports. */
bool binding_same_space(const Binding *a, const Binding *b);

/* Whether the explorer is to find a threshold that gives a screenful. */
static inline bool query_leaves_threshold_open(const lode_query *query) {
    return !query->support && query->top == LODE_NONE;
}

#endif
