/* Finds the rows of a draft that can lead to nothing that the others do not. It gives them a weight
 * of zero. The draft has only its frequent items left, and each row its first item. */
#ifndef LODE_MINE_TREE_REDUNDANCY_H
#define LODE_MINE_TREE_REDUNDANCY_H

#include "mine/tree/rows.h"
#include "mine/tree/sequences.h"

/* Drops the rows that have no item but those of another row of their tree. */
void drop_covered_rows(DraftRows *draft);

enum {
    MERGE_LIMIT = 1 << 15 /* a draft must have fewer columns, and a tree fewer items */
};

typedef struct {
    SequenceTable forms;
    Numbers first_rows; /* by form */
    Numbers words, open;
} Merger;

/* Embedded subtrees grow only into the items, so trees whose rows have the same columns, nested in
 * the same way, have the same future. The first takes the weight of the others. */
bool merge_equal_trees(Merger *merger, DraftRows *draft, const Forest *forest);

void merger_free(Merger *merger);

#endif
