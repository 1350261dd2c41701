/* gSpan's minimality test, which lets each pattern be reached along one path only. */
#ifndef LODE_MINE_GRAPH_MINIMAL_H
#define LODE_MINE_GRAPH_MINIMAL_H

#include "mine/graph/code.h"

typedef enum {
    MINIMAL,
    /* A smaller code differs only at the new edge, so deeper edges may yet make room for it. */
    NOT_MINIMAL_HERE,
    /* A smaller code differs sooner. No code that starts with this one can ever add the edge. */
    NEVER_MINIMAL,
} Minimality;

/* One thread's scratch. All zeros to begin with. */
typedef struct {
    Numbers numbers;
} MinimalScratch;

/* Makes room to test any extension of `code`. */
bool minimal_scratch_reserve(MinimalScratch *scratch, DfsCode *code);

/* The tests that need no search: true means NEVER_MINIMAL. */
bool dfs_code_is_plainly_not_minimal(const DfsCode *code, Growth growth);

/* For a minimal code and a rightmost extension of it. Linear in the code's length, times the number
 * of its traversals that start alike. */
Minimality dfs_code_is_minimal(DfsCode *code, Growth growth, MinimalScratch *scratch);

#endif
