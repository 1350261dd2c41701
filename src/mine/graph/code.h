/* The current pattern as a DFS code, with its adjacency lists. A disconnected pattern is one code
 * after another. */
#ifndef LODE_MINE_GRAPH_CODE_H
#define LODE_MINE_GRAPH_CODE_H

#include "mine/graph/index.h"

/* One way to grow a pattern: a backward edge or a loop; a forward edge, where `to` is LODE_NONE; or
 * the first vertex of a component, where `from` is LODE_NONE too and `kind` is the label's rank. */
typedef struct {
    uint32_t from, to;
    uint32_t kind;
} Growth;

static inline bool growth_is_vertex(Growth growth) {
    return growth.from == LODE_NONE;
}

static inline bool growth_is_backward(Growth growth) {
    return growth.to != LODE_NONE;
}

typedef struct {
    uint32_t from, to; /* forward if from < to */
    uint32_t kind;
} CodeEdge;

/* Edge e has the links 2e, at its `from`, and 2e + 1, at its `to`. A loop uses only the first. */
typedef struct {
    uint32_t to, kind;
    uint32_t next; /* at the same vertex, or LODE_NONE */
} Link;

typedef struct {
    uint32_t rank;
    uint32_t parent;     /* in the DFS tree; LODE_NONE for a root */
    uint32_t root;       /* of its component */
    uint32_t first_edge; /* the number of edges before it was added, and so the one that adds it */
    uint32_t first_link;
    uint32_t degree;
} CodeVertex;

typedef struct {
    const GraphIndex *index;
    uint32_t vertex_count, edge_count, component_count;
    VECTOR(CodeVertex) vertices;
    VECTOR(CodeEdge) edges;
    VECTOR(Link) links;
} DfsCode;

/* Makes room for one more code_push. */
bool code_reserve(DfsCode *code);
void code_push(DfsCode *code, Growth growth);
void code_pop(DfsCode *code, Growth growth);
void code_free(DfsCode *code);

/* The edge's kind as it is seen from its far end. */
uint32_t code_reverse_kind(const DfsCode *code, Growth growth);

static inline const CodeVertex *code_vertex(const DfsCode *code, uint32_t vertex) {
    return &code->vertices.items[vertex];
}

static inline uint32_t rightmost_vertex(const DfsCode *code) {
    return code->vertex_count - 1;
}

static inline const CodeVertex *code_root(const DfsCode *code) {
    return code_vertex(code, code_vertex(code, rightmost_vertex(code))->root);
}

/* Whether the last component has no edge yet. */
static inline bool code_ends_in_lone_vertex(const DfsCode *code) {
    return code->vertex_count > 0 && code_root(code)->first_edge == code->edge_count;
}

static inline bool on_rightmost_path(const DfsCode *code, uint32_t vertex) {
    uint32_t on_path = rightmost_vertex(code);
    while (on_path != LODE_NONE && on_path > vertex) {
        on_path = code_vertex(code, on_path)->parent;
    }
    return on_path == vertex;
}

/* How many edges join `from` to `to`, counting only those of `kind` unless that is LODE_NONE. */
uint32_t code_edges_between(const DfsCode *code, uint32_t from, uint32_t to, uint32_t kind);

/* Whether the pattern would still be within the limits. Once false, it is for all larger ones. */
bool code_within_limits(const DfsCode *code, Growth growth);

/* Orders two extensions of one pattern as the DFS lexicographic order does. */
int growth_compare(Growth a, Growth b);

Step growth_as_step(const DfsCode *code, Growth growth);

#endif
