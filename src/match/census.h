/* The records that hold one pattern, found by matching. */
#ifndef LODE_MATCH_CENSUS_H
#define LODE_MATCH_CENSUS_H

#include "lode/mine.h"
#include "model/vector.h"

/* All zeros is empty, and one may be filled again and again. */
typedef struct {
    lode_found found; /* its pattern is the caller's, and its arrays are these */
    Numbers records, class_supports;
} Census;

/* Looks in every record, or only in those of `among`, which are ascending. */
lode_status census_take(const lode_plan *plan, const lode_graph *pattern, const Numbers *among,
                        lode_job *job, Census *census);
void census_free(Census *census);

#endif
