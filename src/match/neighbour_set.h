/* Gathers candidates for neighbours: many arrive, and few are distinct. */
#ifndef LODE_MATCH_NEIGHBOUR_SET_H
#define LODE_MATCH_NEIGHBOUR_SET_H

#include "match/candidate.h"
#include "match/neighbours.h"

typedef struct {
    const lode_plan *plan;
    lode_job *job;
    Neighbours *out;
    GHashTable *by_layout, *by_text; /* to a place in the list */
    Numbers last_record;             /* by place */
    Candidate candidate;
} NeighbourSet;

NeighbourSet neighbour_set_begin(const lode_plan *plan, const lode_graph *pattern, lode_job *job,
                                 Neighbours *out);

/* Adds the candidate, as seen in this record. Records come in order. */
lode_status neighbour_set_add(NeighbourSet *set, uint32_t record);

/* Keeps the `most` that were seen in most records, counts them exactly in `among` (NULL for all
 * records), and sorts them. It frees the set, and does no more if `status` is a failure. */
lode_status neighbour_set_end(NeighbourSet *set, lode_status status, const Numbers *among,
                              size_t most);

#endif
