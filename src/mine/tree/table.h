/* The second half of making a projection: keep what is frequent in a draft, and index it. */
#ifndef LODE_MINE_TREE_TABLE_H
#define LODE_MINE_TREE_TABLE_H

#include "mine/tree/draft.h"
#include "mine/tree/redundancy.h"

/* One thread's scratch space. */
typedef struct {
    Projection shape; /* the columns and the counts of the projection to come */
    VECTOR(Column) columns;
    Numbers places;  /* by column: where its next occurrence goes */
    Numbers numbers; /* by the draft's row: its number in the projection, or LODE_NONE */
    Merger merger;
} Table;

void table_init(Table *table, lode_job *job);
void table_free(Table *table, lode_job *job);

/* The four steps, in order. The first is enough to list the pattern's children. */
bool table_choose_columns(Table *table, Draft *draft, const Descent *descent);
/* With `merges`, a row may come to stand for several trees, of which it names one. */
bool table_choose_rows(Table *table, Draft *draft, const Descent *descent, bool merges);
/* All but the occurrences, which is enough to compare it with another. NULL if the job refuses. */
Projection *table_finish(Table *table, const Draft *draft, Arena *arena);
void table_index(Table *table, const Draft *draft, Projection *made);

#endif
