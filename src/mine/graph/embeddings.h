/* Lists the current pattern's embeddings in a record, and tests whether one can grow.
 * Of embeddings that differ by a known symmetry of the record, only one is listed. */
#ifndef LODE_MINE_GRAPH_EMBEDDINGS_H
#define LODE_MINE_GRAPH_EMBEDDINGS_H

#include "mine/graph/cursor.h"

/* Images are copied, and padded, in blocks of this size. */
enum {
    IMAGE_BLOCK_BYTES = 32
};

Probe probe_for(const DfsCode *code, Growth growth);

/* Lists at least one more embedding and returns the first of them. NULL if there is none, or if the
 * cursor has failed. */
const Embedding *embeddings_list_more(Cursor *cursor, Holder *holder);

/* The embedding after `last`, or the first if that is NULL. */
static inline const Embedding *embedding_after(Cursor *cursor, Holder *holder,
                                               const Embedding *last) {
    const Embedding *next = last ? last->next : holder->first;
    return next || holder->complete ? next : embeddings_list_more(cursor, holder);
}

/* The pattern vertex that lies on data vertex `vertex`, or LODE_NONE. */
static inline uint32_t embedding_find(const Embedding *embedding, uint32_t vertex_count,
                                      uint32_t vertex) {
    uint32_t position = vertex_count - 1;
    while (position != LODE_NONE && embedding->image[position] != vertex) {
        position--;
    }
    return position;
}

static inline bool embedding_uses(const Embedding *embedding, uint32_t vertex_count, bool small,
                                  uint32_t vertex) {
    return (embedding->used >> vertex % 64 & 1) &&
           (small || embedding_find(embedding, vertex_count, vertex) != LODE_NONE);
}

/* Whether the data has an edge left for a backward `growth`, beside those of the pattern's first
 * `edge_count` edges that join the same two vertices. */
bool embedding_has_spare_edge(const Cursor *cursor, const Embedding *embedding, Growth growth,
                              uint32_t edge_count);

bool embedding_can_grow(const Cursor *cursor, const Holder *holder, const Embedding *embedding,
                        const Probe *probe);

/* Whether any embedding in the record can grow. */
bool holder_can_grow(Cursor *cursor, Holder *holder, const Probe *probe);

#endif
