/* The second half of making a projection: keep what is frequent in a draft, and index it. */
#ifndef LODE_MINE_TREE_TABLE_H
#define LODE_MINE_TREE_TABLE_H

#include "mine/tree/draft.h"
#include "mine/tree/redundancy.h"

/* One thread's scratch space. */
typedef struct {
    Projection shape; /* the columns and the counts of the projection to come */
    VECTOR(Column) columns;
    Numbers places;  /* by column plus one: its occurrences, and then where the next one goes */
    Numbers numbers; /* by the draft's row: where it ends, and then its number in the projection */
    Merger merger;
} Table;

void table_init(Table *table, lode_job *job);
void table_free(Table *table, lode_job *job);

/* The three steps, in order. The first is enough to list the pattern's children. */
bool table_choose_columns(Table *table, Draft *draft, const Descent *descent);
bool table_choose_rows(Table *table, Draft *draft, const Descent *descent, bool merges);
/* NULL if the job refuses. */
Projection *table_finish(Table *table, const Draft *draft, Arena *arena);

/* Lists each column's occurrences. */
void table_index(Table *table, const Draft *draft, Projection *made);

#endif
