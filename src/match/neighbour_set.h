/* Gathers candidates for neighbours: many arrive, and few are distinct. */
#ifndef LODE_MATCH_NEIGHBOUR_SET_H
#define LODE_MATCH_NEIGHBOUR_SET_H

#include "match/neighbours.h"

typedef struct {
    const lode_plan *plan;
    lode_job *job;
    Neighbours *out;
    GHashTable *by_layout, *by_text; /* to a place in the list */
    Numbers last_record;             /* by place */
    /* Room to build a candidate of one edge and two vertices more than the pattern. */
    lode_graph candidate;
    lode_label *labels;
    lode_edge *edges;
} NeighbourSet;

NeighbourSet neighbour_set_begin(const lode_plan *plan, const lode_graph *pattern, lode_job *job,
                                 Neighbours *out);

/* Adds the candidate, as seen in this record. Records come in order. */
lode_status neighbour_set_add(NeighbourSet *set, uint32_t record);

/* Keeps the `most` that were seen in most records, counts them exactly in `among` (NULL for all
 * records), and sorts them. It frees the set, and does no more if `status` is a failure. */
lode_status neighbour_set_end(NeighbourSet *set, lode_status status, const Numbers *among,
                              size_t most);

/* Makes the candidate the tree that these nodes of `tree` form, each under its nearest ancestor
 * among them. They are ascending. False if they do not form one tree, or not one that the space's
 * kind of subtree would find there. */
bool neighbour_set_take_nodes(NeighbourSet *set, const lode_graph *tree, const uint32_t *nodes,
                              uint32_t count);

#endif
