/* Graphviz keeps global state and is not thread-safe, even with separate contexts. Every call into
 * libcgraph or libgvc is made between these two. The lock is not recursive. */
#ifndef LODE_DRAW_GRAPHVIZ_LOCK_H
#define LODE_DRAW_GRAPHVIZ_LOCK_H

void graphviz_lock(void);
void graphviz_unlock(void);

#endif
