/* The last resort, for a holder with too many embeddings to list: each extension that the record's
 * labels allow is put to the matcher, which looks ahead and does not enumerate. */
#ifndef LODE_MINE_GRAPH_DIRECT_H
#define LODE_MINE_GRAPH_DIRECT_H

#include "mine/graph/cursor.h"

/* Whether the record holds the current pattern with this growth. */
bool directly_can_grow(Cursor *cursor, const Holder *holder, Growth growth);

/* Calls tally_note for every extension at pattern vertex `from`, or for every new component's
 * vertex if that is LODE_NONE. */
void directly_survey(Cursor *cursor, uint32_t holder, uint32_t from);

#endif
