/* One shape serves records and patterns, graphs and trees. */
#ifndef LODE_GRAPH_H
#define LODE_GRAPH_H

#include <stdint.h>

/* No such vertex, class or label; as a limit, no limit. */
#define LODE_NONE UINT32_MAX

/* An index into a data set's vertex labels or edge labels. In a typed pattern, a label that the
 * data lacks is LODE_NONE. */
typedef uint32_t lode_label;
#define LODE_BLANK 0U

typedef struct {
    uint32_t from, to;
    lode_label label;
} lode_edge;

/* A view: it owns nothing. A tree lists its nodes in preorder, and edge i runs from the parent of
 * node i + 1 to that node, with a blank label. */
typedef struct {
    uint32_t vertex_count, edge_count;
    const lode_label *labels;
    const lode_edge *edges;
} lode_graph;

/* A copy in one block, which lode_graph_free releases. */
lode_graph *lode_graph_copy(const lode_graph *graph);
void lode_graph_free(lode_graph *graph);

#endif
