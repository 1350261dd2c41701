/* What keeps a pattern out of the result. Each function appends a clause without a full stop. */
#ifndef LODE_EXPLAIN_REASONS_H
#define LODE_EXPLAIN_REASONS_H

#include "explain/teacher.h"
#include "lode/mine.h"

/* The first limit that the pattern breaks. False, and nothing is appended, if it breaks none. `out`
 * may be NULL. */
bool say_broken_limit(GString *out, const lode_space *space, const lode_graph *pattern,
                      lode_job *job);

/* --min-edges, or the condition of --where that fails, with its class. Appends nothing if the
 * pattern passes. */
lode_status say_failed_condition(GString *out, const lode_plan *plan, const lode_graph *pattern,
                                 uint32_t support, lode_job *job);

/* A pattern of the space, one edge larger, whose support is at least `least`. Appends nothing if
 * there is none. */
lode_status say_larger_pattern(GString *out, const lode_plan *plan, const lode_graph *pattern,
                               uint32_t least, lode_job *job);

/* Of an infrequent pattern: its smallest infrequent part, as a whole sentence. */
lode_status say_infrequent_part(GString *out, const lode_plan *plan, const lode_graph *pattern,
                                lode_job *job);

#endif
