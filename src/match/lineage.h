/* Which patterns of a list are others of it less one edge. A record that lacks such a part lacks
 * the whole, and it is the searches that fail which take the time. */
#ifndef LODE_MATCH_LINEAGE_H
#define LODE_MATCH_LINEAGE_H

#include "match/batch.h"
#include "model/vector.h"

enum {
    MOST_PARTS = 7
};

typedef struct {
    uint32_t pattern; /* like the parts, a place in the list */
    uint32_t part_count, parts[MOST_PARTS];
} Descendant;

/* One for each pattern, each after its parts. NULL if the job stops; free it with job_free. */
Descendant *lineage_of(const MatchBatch *batch, lode_job *job);

#endif
