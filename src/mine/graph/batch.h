/* Embeddings in masked records, listed and tested for many holders in one straight loop. Most
 * records have only a few embeddings, so taken one at a time they cost more in mispredicted
 * branches than in work. A holder with very many leaves the batches, and lists them on demand. */
#ifndef LODE_MINE_GRAPH_BATCH_H
#define LODE_MINE_GRAPH_BATCH_H

#include "mine/graph/cursor.h"
#include "mine/graph/masks.h"

enum {
    ROW_BLOCK_BYTES = 16
};

/* An embedding. Rows stand in the order of their holders. */
typedef struct Row {
    uint64_t used;
    uint32_t place;            /* of the record's masks */
    uint8_t width, entry_size; /* of its sets and entries */
    uint8_t holder;            /* modulo 64 */
    uint8_t image[];
} Row;

static inline size_t row_size(uint32_t vertex_count) {
    return (offsetof(Row, image) + vertex_count + ROW_BLOCK_BYTES - 1) / ROW_BLOCK_BYTES *
           ROW_BLOCK_BYTES;
}

static inline const Row *row_at(const char *bytes) {
    return (const Row *)bytes;
}

/* Where to read the data vertices that one growth can take a row to. */
typedef struct {
    const unsigned char *bytes;
    uint32_t relation_count;
    uint32_t from, to;
    uint32_t relation;
    size_t label_word; /* 0 if no masked record can grow in this way */
} Reach;

Reach reach_of(const GraphIndex *index, const Probe *probe);

static inline const unsigned char *row_entry(const Reach *reach, const Row *row, size_t vertex) {
    return reach->bytes + row->place + vertex * row->entry_size;
}

/* Set number `set` of the vertex that the growth starts from. */
static inline uint64_t row_set(const Reach *reach, const Row *row, size_t set) {
    return mask_at(row_entry(reach, row, row->image[reach->from]) + set * row->width);
}

/* The loops over rows take this as a constant, so that each is compiled once for each. */
typedef enum {
    REACH_FORWARD,
    REACH_BACKWARD,
    REACH_ANYWHERE
} ReachWay;

static inline ReachWay reach_way(const Reach *reach) {
    return reach->to != LODE_NONE     ? REACH_BACKWARD
           : reach->from != LODE_NONE ? REACH_FORWARD
                                      : REACH_ANYWHERE;
}

static inline uint64_t reach_from(const Reach *reach, ReachWay way, const Row *row) {
    if (way == REACH_BACKWARD) {
        return row_set(reach, row, reach->relation) & UINT64_C(1) << row->image[reach->to];
    }
    uint64_t open = mask_word(reach->bytes + row->place, reach->label_word) & ~row->used;
    return way == REACH_ANYWHERE ? open : open & row_set(reach, row, reach->relation);
}

/* Lists the embeddings of the current frame's holders from `first` to before `end`, which lie in
 * one word, as its next batch. */
lode_status batch_list(Cursor *cursor, uint32_t first, uint32_t end);

/* The batch's holders from `first` on that can grow by `probe`, as bits of their word. */
uint64_t batch_count(Cursor *cursor, const Batch *batch, uint32_t first, const Probe *probe);

/* Calls tally_note for every extension at pattern vertex `from` in the batch's holders before
 * `end`. */
void batch_survey(Cursor *cursor, const Batch *batch, uint32_t end, uint32_t from);

#endif
