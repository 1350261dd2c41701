/* Workers take blocks of records in turn, and deliver them in order. */
#include "mine/given/batch.h"

#include "mine/given/block.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    const MatchBatch *batch;
    PrefixTree tree;
    lode_job *job;
    uint32_t block_size;
    atomic_size_t next_block;

    pthread_mutex_t lock;
    pthread_cond_t turn_passed;
    size_t turn; /* the block that is to be delivered next */
    lode_status status;
} Shared;

/* Waits for the block's turn. Returns whether the work goes on. */
static bool deliver(Shared *shared, const Block *block, size_t number, lode_status status) {
    pthread_mutex_lock(&shared->lock);
    while (shared->turn != number) {
        pthread_cond_wait(&shared->turn_passed, &shared->lock);
    }
    status = shared->status != LODE_OK ? shared->status : status;
    status = shared->status = status == LODE_OK ? block_deliver(block) : status;
    shared->turn++;
    pthread_cond_broadcast(&shared->turn_passed);
    pthread_mutex_unlock(&shared->lock);
    return status == LODE_OK;
}

static bool match_next_block(Shared *shared, Block *block) {
    size_t number = shared->next_block++, first = number * shared->block_size;
    size_t records = shared->batch->space->data->record_count;
    if (first >= records) {
        return false;
    }
    uint32_t count = (uint32_t)MIN(shared->block_size, records - first);
    return deliver(shared, block, number,
                   block ? block_match(block, (uint32_t)first, count) : LODE_OUT_OF_MEMORY);
}

static void work(void *context, G_GNUC_UNUSED unsigned worker) {
    Shared *shared = context;
    Block *block = block_new(shared->batch, &shared->tree, shared->job);
    while (match_next_block(shared, block)) {
    }
    block_free(block);
}

lode_status match_batch_run(const MatchBatch *batch, lode_job *job) {
    uint32_t records = batch->space->data->record_count;
    unsigned threads = MAX(1, MIN(job_threads(job), records));
    Shared shared = {.batch = batch,
                     .job = job,
                     .block_size = MIN(LARGEST_BLOCK, records / (2 * threads) + 1),
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .turn_passed = PTHREAD_COND_INITIALIZER};
    shared.status = prefix_tree_build(&shared.tree, batch, job);
    if (shared.status == LODE_OK) {
        job_run_parallel(threads, work, &shared);
    }
    prefix_tree_free(&shared.tree, job);
    return shared.status;
}
