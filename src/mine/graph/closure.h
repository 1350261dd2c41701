/* What CloseGraph adds to gSpan.  The first two functions are as mine/engine.h describes them. */
#ifndef LODE_MINE_GRAPH_CLOSURE_H
#define LODE_MINE_GRAPH_CLOSURE_H

#include "mine/graph/cursor.h"

lode_status find_best_extension(Cursor *cursor, uint32_t enough, uint32_t *best);

lode_status terminates_early(Cursor *cursor, bool *barren, Step *cause);

/* Whether the current pattern has left the one path to a closed pattern that its parent had. */
bool leaves_the_only_way(Cursor *cursor);

#endif
