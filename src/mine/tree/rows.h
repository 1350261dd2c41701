/* How a pattern's rows follow from its parent's. This is where the four kinds of subtree differ. */
#ifndef LODE_MINE_TREE_ROWS_H
#define LODE_MINE_TREE_ROWS_H

#include "mine/tree/pattern.h"
#include "mine/tree/projection.h"

/* One step down: `pattern` is that of `parent`, with `column` added. */
typedef struct {
    const Forest *forest;
    const Projection *parent;
    const Column *column;
    const TreePattern *pattern;
    uint32_t floor;
    /* In place of columns a draft has slots, which are in the order of the columns that they
     * become. First come the nested ones, for extensions under the new node, and then one for each
     * of the parent's columns. The nested ones go by label or, if embedded, by column too. */
    uint32_t nested_slots;
    bool nests_by_column;
    /* Unordered: the first of the parent's columns that a later sibling may take. */
    uint32_t least_column;
} Descent;

/* The last occurrence that was taken: its row, and where its extent ends. */
typedef struct {
    uint32_t row, after;
} Previous;

typedef struct {
    uint32_t *nodes, *slots, *rows; /* by item */
    size_t count, capacity;
    VECTOR(Row) about; /* by row; none is empty, and their first items are not set */
    Previous previous;
} DraftRows;

/* Writes the row of each occurrence from `next` on, and returns the first that it leaves. It stops
 * at a deferred tree, on having `enough` items, or sooner. There must be room for `enough` items,
 * a tree's nodes and OVERREAD. */
const Occurrence *rows_write(DraftRows *out, const Descent *descent, const Occurrence *next,
                             const Occurrence *end, size_t enough);

#endif
