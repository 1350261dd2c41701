/* One thread's recent projections. A projection says nothing of how its pattern began, so patterns
 * that share a large subtree of the data keep arriving at equal ones. These are then kept once,
 * with a link from each column to what it leads to, and the search walks the links in place of
 * counting again. */
#ifndef LODE_MINE_TREE_MEMO_H
#define LODE_MINE_TREE_MEMO_H

#include "mine/tree/projection.h"

typedef struct {
    uint64_t hash;
    Projection *projection;
} MemoSlot;

typedef struct {
    Arena arena;
    VECTOR(MemoSlot) slots; /* by hash; a newer projection takes the place of an older */
    size_t bytes, capacity;
    uint32_t floor; /* that the links were made for */
    size_t stored, hits;
    size_t resting; /* bytes to pass over, after a time in which it found too little */
} Memo;

void memo_init(Memo *memo, lode_job *job);
void memo_free(Memo *memo);

/* Whether a projection of this size should be made in the memo's arena. */
bool memo_wants(Memo *memo, size_t bytes);

/* Takes the newest block of the arena, and returns it or an earlier equal of it. */
Projection *memo_keep(Memo *memo, Projection *newest);

static inline bool memo_is_stale(const Memo *memo, uint32_t floor) {
    return memo->bytes > memo->capacity || memo->floor != floor;
}

/* Forgets all but the projections that are in use, which move. */
bool memo_renew(Memo *memo, uint32_t floor, Projection **in_use, size_t count);

#endif
