/* The records as adjacency lists, in the form that the search reads. Nothing here depends on a
 * threshold, so what was cut at one threshold is rightly cut at every other. */
#ifndef LODE_MINE_GRAPH_INDEX_H
#define LODE_MINE_GRAPH_INDEX_H

#include "mine/graph/kinds.h"

enum {
    /* Same ends and kind as the arc before: a parallel edge. */
    ARC_REPEAT = 1,
    /* The edge is blank, and stands in for this kind; it has an arc for every kind that it can be.
     */
    ARC_WILD = 2,
    /* Its ends lie on a cycle. */
    ARC_IN_RING = 4,
    /* While neither this arc's target nor that of the arc before is in an embedding, a symmetry of
     * the record swaps them and leaves the embedding alone. Only the first need be tried. */
    ARC_TWIN = 8,
    ARC_FLAG_BITS = 4,
};

/* An edge from one of its ends. A loop has one arc. */
typedef struct {
    uint32_t target;
    uint32_t kind_and_flags;
} Arc;

static inline uint32_t arc_kind(Arc arc) {
    return arc.kind_and_flags >> ARC_FLAG_BITS;
}

enum {
    RANK_WILD = (1 << 30) - 1, /* a blank that matches any label */
    RANK_EXCLUDED = RANK_WILD - 1,
};

typedef struct {
    uint64_t signature; /* see signature_bit */
    uint32_t first_arc; /* the next vertex's ends the list, which is sorted by kind */
    uint32_t rank : 30;
    uint32_t mirrors_earlier : 1; /* a symmetry of the record maps it to an earlier vertex */
    uint32_t has_unique_label : 1;
} Vertex;

typedef struct {
    uint32_t first_vertex, vertex_count;
    uint32_t first_arc;
    uint32_t position; /* in the data set */
    bool connected;    /* but for lone vertices */
} Record;

typedef struct {
    EngineSpec spec;
    KindTable table;
    /* Smallest first: small records are the quickest to search, and the likeliest to rule out an
     * extension. */
    Record *records;
    Vertex *vertices;
    Arc *arcs;
    struct Masks *masks;
    uint32_t *by_rank; /* in the place of each large record, its vertices in that order */

    uint32_t most_vertices, most_edges; /* in one record */
    bool simple;                        /* no two arcs have the same two ends */
} GraphIndex;

/* The bit that a vertex's signature has if it has `count` or more neighbours by this kind. Bits are
 * shared, so only a missing one proves anything. */
static inline uint64_t signature_bit(const GraphIndex *index, uint32_t kind, uint32_t count) {
    uint32_t commonness = (uint32_t)index->table.kinds.count - 1 - kind;
    return UINT64_C(1) << (commonness < 16 ? 3 * commonness + MIN(count, 3) - 1
                                           : 48 + commonness % 16);
}

static inline const Arc *arcs_begin(const GraphIndex *index, uint32_t vertex) {
    return index->arcs + index->vertices[vertex].first_arc;
}

static inline const Arc *arcs_end(const GraphIndex *index, uint32_t vertex) {
    return index->arcs + index->vertices[vertex + 1].first_arc;
}

static inline const Kind *index_kind(const GraphIndex *index, uint32_t kind) {
    return &index->table.kinds.items[kind];
}

static inline bool vertex_has_rank(const Vertex *vertex, uint32_t rank) {
    return vertex->rank == rank || vertex->rank == RANK_WILD;
}

/* The vertices of one record that can take one label. */
typedef struct {
    uint32_t next, end, rank;
    bool sorted; /* positions in `by_rank`, and not vertices */
} VertexRange;

VertexRange index_vertices_of_rank(const GraphIndex *index, uint32_t record, uint32_t rank);

/* LODE_NONE at the end. */
static inline uint32_t vertex_range_next(const GraphIndex *index, VertexRange *range) {
    while (range->next < range->end) {
        uint32_t vertex = range->sorted ? index->by_rank[range->next++] : range->next++;
        if (vertex_has_rank(&index->vertices[vertex], range->rank)) {
            return vertex;
        }
        range->end = range->sorted ? range->next : range->end;
    }
    return LODE_NONE;
}

lode_status graph_index_new(const EngineSpec *spec, GraphIndex **out);
void graph_index_free(GraphIndex *index);

#endif
