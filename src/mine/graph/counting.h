/* Counts extensions of the current pattern, as `cursor->tallies`. */
#ifndef LODE_MINE_GRAPH_COUNTING_H
#define LODE_MINE_GRAPH_COUNTING_H

#include "mine/graph/cursor.h"

/* Where to look for extensions that are not known yet. */
typedef struct {
    uint32_t first_vertex; /* at this pattern vertex and all later ones */
    bool path_only;        /* of those, only the ones on the rightmost path */
    bool new_component;    /* and for vertices away from the pattern */
    uint32_t least_rank;   /* of a label that an edge may lead to */
    /* So many of the latest tallies are counted on the way, while the holders are in cache. */
    size_t tallies_along;
} Survey;

/* Adds a tally for `growth`, unless it cannot reach `floor`. `among`, if not NULL, is the holders
 * of the parent that can have it. */
lode_status tally_known(Cursor *cursor, Growth growth, const HolderWord *among, uint32_t floor);

/* Adds a tally for every extension that can reach `floor`. Such an extension misses at most
 * support - floor holders, so it shows in the embeddings of one more than that. */
lode_status tally_survey(Cursor *cursor, Survey survey, uint32_t floor);

/* During a survey: `holders`, which are bits of `word`, can grow in this way. */
void tally_note(Cursor *cursor, Growth growth, uint32_t word, uint64_t holders);

bool tally_has(Cursor *cursor, Growth growth, uint32_t holder);

/* Finishes the count of the tallies from `first` on. One that cannot reach the floor is given up,
 * and ends with a support of 0. */
lode_status tally_finish(Cursor *cursor, size_t first);

#endif
