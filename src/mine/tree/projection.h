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

#include "mine/tree/survey.h"

/* In a row, deeper columns come first, and within one depth the nodes ascend. */
typedef struct {
    uint32_t node; /* LODE_NONE in a deferred tree */
    uint32_t column;
} Item;

typedef struct {
    uint32_t first_item; /* it ends where the next row starts */
    uint32_t tree;
} Row;

typedef struct {
    uint32_t item, row;
} Occurrence;

typedef struct {
    uint32_t parent, label; /* the new node; columns descend by parent, then ascend by label */
    uint32_t support;
    Range occurrences; /* by row */
    Range level;       /* the columns that have the same parent */
} Column;

/* That of the empty pattern has no items or rows: an occurrence there is a node and a tree. */
typedef struct {
    Column *columns;
    Occurrence *occurrences;
    Item *items;
    Row *rows;
    uint32_t column_count;
} Projection;

static inline uint32_t occurrence_tree(const Projection *projection, Occurrence occurrence) {
    return projection->rows ? projection->rows[occurrence.row].tree : occurrence.row;
}

/* LODE_NONE if there is none. */
uint32_t projection_find(const Projection *projection, uint32_t parent, uint32_t label);

bool projection_of_forest(Projection *projection, const Forest *forest, Arena *arena);

/* Appends the trees that hold the column's pattern. */
bool projection_holders(const Projection *projection, const Column *column, lode_job *job,
                        Numbers *trees);

#endif
