/* What a pattern may still grow into, as a sparse table.
 *
 * A column is a frequent extension. A row stands for the embeddings in one tree that leave the same
 * nodes free, and has an item for each free node, in the column that it would extend. An embedding
 * itself is not kept. A child's rows come from those of its parent that have an item in its column,
 * so an extension that was once infrequent is never seen again.
 *
 * A tree with too many rows is deferred: it gets a single row of items that have no node, and from
 * then on it is surveyed afresh for each pattern. */
#ifndef LODE_MINE_TREE_PROJECTION_H
#define LODE_MINE_TREE_PROJECTION_H

#include "mine/tree/forest.h"
#include "model/arena.h"

typedef struct {
    uint32_t first_item; /* it ends where the next row starts */
    uint32_t tree;
    uint32_t weight; /* the records that the tree stands for */
} Row;

typedef struct {
    uint32_t item, row;
} Occurrence;

typedef struct Projection Projection;

/* Columns ascend by climb, then by label. */
typedef struct {
    uint32_t climb; /* how far the new node's parent is above the pattern's last node */
    uint32_t label;
    uint32_t support;
    Range occurrences; /* by row */
    Range level;       /* the columns that have the same climb */
    Projection *child; /* the memo's link to the projection after this extension, or NULL */
} Column;

/* That of the empty pattern has no items or rows: an occurrence there is a node and a tree. */
struct Projection {
    Column *columns;
    Occurrence *occurrences;
    Row *rows;
    /* By item. In a row the climbs ascend, and within one climb the nodes. */
    uint32_t *item_nodes; /* LODE_NONE in a deferred tree */
    uint32_t *item_columns;
    uint32_t column_count, row_count, item_count;
    bool remembered; /* it belongs to a memo */
};

/* The size of one with the counts in `shape`. */
size_t projection_bytes(const Projection *shape);

/* One block, with the counts of `shape` and a copy of its columns. NULL if the job refuses. */
Projection *projection_new(Arena *arena, const Projection *shape);

/* Without the links. */
Projection *projection_copy(Arena *arena, const Projection *original);

uint64_t projection_hash(const Projection *projection);
bool projection_equal(const Projection *a, const Projection *b);

bool projection_of_forest(Projection *projection, const Forest *forest, Arena *arena);

static inline uint32_t projection_tree(const Projection *projection, const Occurrence *occurrence) {
    return projection->rows ? projection->rows[occurrence->row].tree : occurrence->row;
}

/* The column's number, or LODE_NONE. */
uint32_t projection_find(const Projection *projection, uint32_t climb, uint32_t label);

/* The trees that hold the column's pattern. `trees` has room for all trees and one more. */
TreeList projection_holders(const Projection *projection, const Column *column, uint32_t *trees);

#endif
