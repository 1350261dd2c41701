#include "mine/tree/memo.h"

#include <string.h>

enum {
    BYTES_PER_SLOT = 256,
    /* A memo starts small enough for the cache, and grows for as long as it pays. */
    FIRST_BYTES = 512 << 10,
    MOST_BYTES = 8 << 20,
    SHARE_OF_BUDGET = 16, /* all the threads' memos take at most one part in this many */
    LARGEST_SHARE = 16,   /* and one projection at most one part in this many of a memo */
    STORED_PER_HIT = 8,   /* with more, the memo costs more than it saves, and takes a rest */
    RESTING_TIMES = 8
};

static size_t most_bytes(const lode_job *job) {
    return MIN(job_memory_limit(job) / SHARE_OF_BUDGET / job_threads(job), MOST_BYTES);
}

void memo_init(Memo *memo, lode_job *job) {
    *memo = (Memo){.arena.job = job, .capacity = MIN(most_bytes(job), FIRST_BYTES)};
}

void memo_free(Memo *memo) {
    VECTOR_FREE(memo->arena.job, &memo->slots);
    arena_free(&memo->arena);
}

bool memo_wants(Memo *memo, size_t bytes) {
    memo->resting -= MIN(memo->resting, bytes);
    return memo->resting == 0 && bytes <= memo->capacity / LARGEST_SHARE;
}

Projection *memo_keep(Memo *memo, Projection *newest) {
    uint64_t hash = projection_hash(newest);
    MemoSlot *slot = &memo->slots.items[(hash >> 32) * memo->slots.count >> 32];
    if (slot->hash == hash && slot->projection && projection_equal(slot->projection, newest)) {
        arena_trim(&memo->arena, newest, 0);
        memo->hits++;
        return slot->projection;
    }
    *slot = (MemoSlot){hash, newest};
    newest->remembered = true;
    memo->bytes += projection_bytes(newest);
    memo->stored++;
    return newest;
}

static bool move_remembered(Projection **projections, size_t count, Arena *arena) {
    for (size_t i = 0; i < count; i++) {
        if (projections[i] && projections[i]->remembered) {
            projections[i] = projection_copy(arena, projections[i]);
            if (!projections[i]) {
                return false;
            }
        }
    }
    return true;
}

bool memo_renew(Memo *memo, uint32_t floor, Projection **in_use, size_t count) {
    if (memo->stored > memo->hits * STORED_PER_HIT) {
        memo->resting = memo->bytes * RESTING_TIMES;
    } else if (memo->bytes > memo->capacity) {
        memo->capacity = MIN(2 * memo->capacity, most_bytes(memo->arena.job));
    }
    memo->bytes = memo->stored = memo->hits = 0;
    memo->floor = floor;
    memo->slots.count = memo->capacity / BYTES_PER_SLOT + 1;
    if (!VECTOR_RESERVE(memo->arena.job, &memo->slots, memo->slots.count)) {
        return false;
    }
    memset(memo->slots.items, 0, memo->slots.count * sizeof(MemoSlot));
    Arena aside = {.job = memo->arena.job};
    bool moved = move_remembered(in_use, count, &aside);
    arena_rewind(&memo->arena, (ArenaMark){0});
    moved = moved && move_remembered(in_use, count, &memo->arena);
    arena_free(&aside);
    return moved;
}
