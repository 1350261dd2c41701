/* The patterns that are one edge smaller or larger than a given one, frequent or not. The space's
 * variants apply and its excluded labels stay out; its other limits do not apply. */
#ifndef LODE_MATCH_NEIGHBOURS_H
#define LODE_MATCH_NEIGHBOURS_H

#include "match/census.h"

typedef struct {
    lode_graph *pattern;
    char *text;
    uint32_t support;
    uint32_t *class_supports; /* NULL without classes */
} Neighbour;

/* No two are isomorphic. The highest support comes first, and ties go by text. All zeros is empty;
 * free it however the call that filled it ended. */
typedef struct {
    VECTOR(Neighbour) list;
    bool partial; /* there may be more, but the supports of these are exact */
} Neighbours;

/* Every label of `pattern` is in the data. */
lode_status neighbours_smaller(const lode_plan *plan, const lode_graph *pattern, lode_job *job,
                               Neighbours *out);

/* The `most` commonest of those that occur. `holders` are the records that hold `pattern`. */
lode_status neighbours_larger(const lode_plan *plan, const lode_graph *pattern,
                              const Numbers *holders, size_t most, lode_job *job, Neighbours *out);

void neighbours_free(Neighbours *neighbours);

#endif
