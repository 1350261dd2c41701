/* Mining. */
#ifndef LODE_MINE_H
#define LODE_MINE_H

#include "lode/query.h"

/* A pattern of the result. Its arrays last only for the call that receives it. */
typedef struct {
    lode_graph pattern;
    uint32_t support;               /* in the focus class, if there is one */
    const uint32_t *class_supports; /* by class; NULL without classes */
    const uint32_t *records;        /* the holders in every class, ascending; NULL unless asked */
    uint32_t record_count;
} lode_found;

/* Any status but LODE_OK stops the search, and is what lode_mine returns. */
typedef lode_status (*lode_visitor)(void *context, const lode_found *found);

/* Calls `visit` for each pattern: one call at a time, from any of the job's threads, in an order
 * that does not depend on their number. A top-K result comes best first. If the job stops early,
 * each pattern that was visited is still right. */
lode_status lode_mine(const lode_plan *plan, bool with_records, lode_visitor visit, void *context,
                      lode_job *job);

#endif
