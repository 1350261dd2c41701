/* Numbered items that never move, so that one thread may read them while others add more. */
#ifndef LODE_STORE_POOL_H
#define LODE_STORE_POOL_H

#include "lode/graph.h"
#include "model/job.h"

#include <stdatomic.h>

enum {
    POOL_CHUNK_BITS = 11,
    POOL_CHUNK_ITEMS = 1 << POOL_CHUNK_BITS
};

typedef struct {
    char **chunks;
    size_t item_size;
    size_t item_cost; /* what an item counts against the budget */
    uint32_t most_chunks;
    _Atomic uint32_t chunk_count;
} Pool;

/* The numbers that one thread may give out without asking the pool. All zeros is none. */
typedef struct {
    uint32_t next, end;
} PoolSupply;

/* The pool never grows past `budget` bytes. */
void pool_init(Pool *pool, size_t item_size, size_t item_cost, size_t budget);
void pool_free(Pool *pool);

bool pool_refill(Pool *pool, PoolSupply *supply, lode_job *job);

/* The number of a zeroed item, or LODE_NONE if the job refuses. The first ever is 0. */
static inline uint32_t pool_take(Pool *pool, PoolSupply *supply, lode_job *job) {
    return supply->next < supply->end || pool_refill(pool, supply, job) ? supply->next++
                                                                        : LODE_NONE;
}

static inline void *pool_at(const Pool *pool, uint32_t number) {
    return pool->chunks[number >> POOL_CHUNK_BITS] +
           (number & (POOL_CHUNK_ITEMS - 1)) * pool->item_size;
}

/* Every number that has been given out is below this. */
static inline size_t pool_capacity(const Pool *pool) {
    return (size_t)MIN(pool->chunk_count, pool->most_chunks) * POOL_CHUNK_ITEMS;
}

#endif
