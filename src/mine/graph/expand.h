/* Rightmost extension. */
#ifndef LODE_MINE_GRAPH_EXPAND_H
#define LODE_MINE_GRAPH_EXPAND_H

#include "mine/graph/cursor.h"

/* Fills the current frame's `extensions`. A pattern inherits its parent's, as far as they still
 * start on the rightmost path, so only those at a new vertex have to be looked for. */
lode_status find_extensions(Cursor *cursor, uint32_t floor);

/* Among the extensions that were found; NULL if it is not one of them. */
const Extension *find_extension(const Frame *frame, Growth growth);

#endif
