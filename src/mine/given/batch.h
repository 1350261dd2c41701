/* Many patterns against all the records, on all threads. */
#ifndef LODE_MINE_GIVEN_BATCH_H
#define LODE_MINE_GIVEN_BATCH_H

#include "lode/query.h"

typedef struct {
    uint32_t pattern, matches;
} Hit;

typedef struct {
    const lode_space *space;
    lode_graph *const *patterns;
    uint32_t pattern_count;
    uint32_t most_matches; /* of one pattern in one record: counting stops there */
    /* One call at a time, for each record in order, with the patterns that it holds in order. */
    lode_status (*visit)(void *context, uint32_t record, const Hit *hits, size_t count);
    void *context;
} MatchBatch;

/* If the job stops early, the records that were visited are the first ones, each of them whole. */
lode_status match_batch_run(const MatchBatch *batch, lode_job *job);

#endif
