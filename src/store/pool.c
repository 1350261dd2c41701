#include "store/pool.h"

#include <stdlib.h>

void pool_init(Pool *pool, size_t item_size, size_t item_cost, size_t budget) {
    size_t affordable = budget / item_cost / POOL_CHUNK_ITEMS + 1;
    pool->item_size = item_size;
    pool->item_cost = item_cost;
    pool->most_chunks = (uint32_t)MIN(affordable, LODE_NONE >> POOL_CHUNK_BITS);
    pool->chunks = g_new0(char *, pool->most_chunks);
    atomic_init(&pool->chunk_count, 0);
}

void pool_free(Pool *pool) {
    for (size_t i = 0; i < pool_capacity(pool) / POOL_CHUNK_ITEMS; i++) {
        free(pool->chunks[i]);
    }
    g_free(pool->chunks);
}

bool pool_refill(Pool *pool, PoolSupply *supply, lode_job *job) {
    if (!job_charge(job, (pool->item_cost - pool->item_size) * POOL_CHUNK_ITEMS)) {
        return false;
    }
    char *chunk = job_alloc(job, POOL_CHUNK_ITEMS, pool->item_size);
    uint32_t number = chunk ? pool->chunk_count++ : LODE_NONE;
    if (number >= pool->most_chunks) {
        job_free(job, chunk);
        job_stop(job, LODE_OUT_OF_MEMORY);
        return false;
    }
    pool->chunks[number] = chunk;
    *supply = (PoolSupply){number * POOL_CHUNK_ITEMS, (number + 1) * POOL_CHUNK_ITEMS};
    return true;
}
