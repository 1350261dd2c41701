/* gSpan's minimality test, which lets each pattern be reached along one path only.
 *
 * A code is minimal if no other depth-first traversal of its graph gives a smaller one. Those that
 * could are its rivals: they start at another vertex with the root's label, or follow the code up
 * to a tie and take the other edge. A rival that lost without ever looking at the ends of the new
 * edge loses again, so each pattern hands its rivals down, and only a few are run for each test. */
#ifndef LODE_MINE_GRAPH_MINIMAL_H
#define LODE_MINE_GRAPH_MINIMAL_H

#include "mine/graph/code.h"
#include "model/arena.h"

typedef enum {
    MINIMAL,
    /* A smaller code differs only at the new edge, so deeper edges may yet make room for it. */
    NOT_MINIMAL_HERE,
    /* A smaller code differs sooner. No code that starts with this one can ever add the edge. */
    NEVER_MINIMAL,
} Minimality;

typedef struct {
    uint32_t start;   /* the vertex that it starts from, or LODE_NONE... */
    uint32_t tie;     /* ...if it leaves the code at this position */
    uint64_t watched; /* bit v % 64 for each vertex that it has looked at */
} Rival;

typedef struct {
    const Rival *items;
    uint32_t count;
} Rivals;

/* One thread's scratch. All zeros to begin with. */
typedef struct {
    Numbers numbers;
} MinimalScratch;

/* Makes room to test any extension of `code`. */
bool minimal_scratch_reserve(MinimalScratch *scratch, DfsCode *code);

/* The tests that need no search: true means NEVER_MINIMAL. */
bool dfs_code_is_plainly_not_minimal(const DfsCode *code, Growth growth);

/* For a minimal code and a rightmost extension of it that has passed those. If that is minimal too,
 * `rivals` goes from the code's to the extension's, in memory from `arena`. If the job stops, the
 * answer means nothing. */
Minimality dfs_code_is_minimal(DfsCode *code, Growth growth, Rivals *rivals,
                               MinimalScratch *scratch, Arena *arena);

#endif
