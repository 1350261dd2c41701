/* A worker indexes a block of records once, and takes each pattern through it. The block's walk
 * counts lie bucket by bucket, so screening a pattern is a few vector comparisons. */
#include "match/batch.h"

#include "match/lineage.h"
#include "match/matcher.h"
#include "match/screen.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum {
    LARGEST_BLOCK = 256,
    SET_WORDS = LARGEST_BLOCK / 64,
    FEWEST_SCREENED = 8, /* for fewer patterns, counting walks costs more than it saves */
};

/* A pattern has at least this many walks in a bucket. */
typedef struct {
    uint16_t bucket;
    uint8_t count;
} Need;

typedef struct {
    const MatchBatch *batch;
    lode_job *job;
    uint32_t block_size;
    Descendant *lineage;
    VECTOR(Need) needs;
    VECTOR(size_t) need_ends; /* by pattern; empty without screening */
    atomic_size_t next_block;

    pthread_mutex_t lock;
    pthread_cond_t turn_passed;
    size_t turn; /* the block that is to be delivered next */
    lode_status status;
} Shared;

typedef struct {
    Host host;
    VECTOR(Hit) hits;
} Entry;

/* Of a block's records. */
typedef struct {
    uint64_t words[SET_WORDS];
} RecordSet;

typedef struct {
    RecordSet holders;
    size_t first_count; /* where their numbers of matches start, in the block's `counts` */
} Finding;

typedef struct {
    Shared *shared;
    lode_matcher *matcher;
    uint32_t first, count;
    Entry entries[LARGEST_BLOCK];
    Finding *findings; /* by pattern */
    Numbers counts;
    uint8_t (*walks)[LARGEST_BLOCK]; /* by bucket; NULL without screening */
} Block;

static bool add_needs(Shared *shared, Host *host, const lode_graph *pattern) {
    uint8_t counts[SCREEN_BUCKETS];
    bool fits = host_set(host, shared->batch->space, pattern);
    if (fits) {
        /* Even some of its walks are a fair demand. */
        screen_count_walks(host, shared->batch->space, counts);
    }
    for (unsigned bucket = 0; fits && bucket < SCREEN_BUCKETS; bucket++) {
        fits = counts[bucket] == 0 ||
               VECTOR_PUSH(shared->job, &shared->needs, (Need){(uint16_t)bucket, counts[bucket]});
    }
    return fits && VECTOR_PUSH(shared->job, &shared->need_ends, shared->needs.count);
}

static lode_status list_needs(Shared *shared) {
    Host host = {.job = shared->job};
    for (uint32_t p = 0; p < shared->batch->pattern_count && job_poll(shared->job) == LODE_OK;
         p++) {
        add_needs(shared, &host, shared->batch->patterns[p]);
    }
    host_free(&host);
    return job_poll(shared->job);
}

static lode_status index_block(Block *block) {
    const lode_space *space = block->shared->batch->space;
    for (uint32_t i = 0; i < block->count; i++) {
        Entry *entry = &block->entries[i];
        lode_graph record = lode_record(space->data, block->first + i);
        entry->host.job = block->shared->job;
        entry->hits.count = 0;
        if (!host_set(&entry->host, space, &record)) {
            return LODE_OUT_OF_MEMORY;
        }
        if (block->walks) {
            uint8_t counts[SCREEN_BUCKETS];
            bool complete = screen_count_walks(&entry->host, space, counts);
            for (size_t bucket = 0; bucket < SCREEN_BUCKETS; bucket++) {
                block->walks[bucket][i] = complete ? counts[bucket] : UINT8_MAX;
            }
        }
    }
    return LODE_OK;
}

static RecordSet holders_of_parts(const Block *block, const Descendant *descendant) {
    RecordSet set = {0};
    for (uint32_t first = 0; first < block->count; first += 64) {
        set.words[first / 64] = UINT64_MAX >> (64 - MIN(64, block->count - first));
    }
    for (uint32_t part = 0; part < descendant->part_count; part++) {
        for (size_t w = 0; w < SET_WORDS; w++) {
            set.words[w] &= block->findings[descendant->parts[part]].holders.words[w];
        }
    }
    return set;
}

/* Takes the first record out of the set. LODE_NONE if it is empty. */
static uint32_t take_first(RecordSet *set) {
    for (uint32_t w = 0; w < SET_WORDS; w++) {
        uint64_t word = set->words[w];
        if (word) {
            set->words[w] &= word - 1;
            return 64 * w + (uint32_t)__builtin_ctzll(word);
        }
    }
    return LODE_NONE;
}

static void screen_block(const Block *block, uint32_t pattern, uint8_t *restrict passes) {
    const Shared *shared = block->shared;
    memset(passes, 1, block->count);
    if (!block->walks) {
        return;
    }
    size_t first = pattern > 0 ? shared->need_ends.items[pattern - 1] : 0, count = block->count;
    for (size_t n = first; n < shared->need_ends.items[pattern]; n++) {
        Need need = shared->needs.items[n];
        const uint8_t *walks = block->walks[need.bucket];
        for (size_t i = 0; i < count; i++) {
            passes[i] &= walks[i] >= need.count;
        }
    }
}

static bool prepare_matcher(Block *block, uint32_t pattern) {
    if (!matcher_set_pattern(block->matcher, block->shared->batch->patterns[pattern])) {
        return false;
    }
    if (block->walks) {
        matcher_learn_walks(block->matcher);
    }
    return true;
}

static lode_status match_in_block(Block *block, const Descendant *descendant) {
    lode_job *job = block->shared->job;
    Finding *finding = &block->findings[descendant->pattern];
    *finding = (Finding){.first_count = block->counts.count};
    RecordSet left = holders_of_parts(block, descendant);
    uint32_t i = take_first(&left);
    uint8_t passes[LARGEST_BLOCK];
    if (i != LODE_NONE) {
        screen_block(block, descendant->pattern, passes);
    }
    for (bool prepared = false; i != LODE_NONE; i = take_first(&left)) {
        if (!passes[i]) {
            continue;
        }
        prepared = prepared || prepare_matcher(block, descendant->pattern);
        if (!prepared) {
            return LODE_OUT_OF_MEMORY;
        }
        uint32_t matches = (uint32_t)matcher_count(block->matcher, &block->entries[i].host,
                                                   block->shared->batch->most_matches);
        if (matches > 0 && !VECTOR_PUSH(job, &block->counts, matches)) {
            return LODE_OUT_OF_MEMORY;
        }
        finding->holders.words[i / 64] |= (uint64_t)(matches > 0) << i % 64;
    }
    return job_poll(job);
}

static lode_status deal_hits(Block *block) {
    if (!block->counts.items) {
        return LODE_OK;
    }
    for (uint32_t pattern = 0; pattern < block->shared->batch->pattern_count; pattern++) {
        Finding finding = block->findings[pattern];
        for (uint32_t i; (i = take_first(&finding.holders)) != LODE_NONE;) {
            Hit hit = {pattern, block->counts.items[finding.first_count++]};
            if (!VECTOR_PUSH(block->shared->job, &block->entries[i].hits, hit)) {
                return LODE_OUT_OF_MEMORY;
            }
        }
    }
    return LODE_OK;
}

/* Waits for the block's turn. Returns whether the work goes on. */
static bool deliver(const Block *block, size_t number, lode_status status) {
    Shared *shared = block->shared;
    pthread_mutex_lock(&shared->lock);
    while (shared->turn != number) {
        pthread_cond_wait(&shared->turn_passed, &shared->lock);
    }
    status = shared->status != LODE_OK ? shared->status : status;
    for (uint32_t i = 0; i < block->count && status == LODE_OK; i++) {
        const Entry *entry = &block->entries[i];
        status = shared->batch->visit(shared->batch->context, block->first + i, entry->hits.items,
                                      entry->hits.count);
    }
    shared->status = status;
    shared->turn++;
    pthread_cond_broadcast(&shared->turn_passed);
    pthread_mutex_unlock(&shared->lock);
    return status == LODE_OK;
}

static bool match_next_block(Block *block) {
    Shared *shared = block->shared;
    const MatchBatch *batch = shared->batch;
    size_t number = shared->next_block++, records = batch->space->data->record_count;
    if (number * shared->block_size >= records) {
        return false;
    }
    block->first = (uint32_t)number * shared->block_size;
    block->count = (uint32_t)MIN(shared->block_size, records - block->first);
    block->counts.count = 0;
    lode_status status = block->findings ? index_block(block) : LODE_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < batch->pattern_count && status == LODE_OK; i++) {
        status = match_in_block(block, &shared->lineage[i]);
    }
    return deliver(block, number, status == LODE_OK ? deal_hits(block) : status);
}

static void work(void *context, G_GNUC_UNUSED unsigned worker) {
    Shared *shared = context;
    lode_job *job = shared->job;
    Block block = {.shared = shared,
                   .findings = job_alloc(job, shared->batch->pattern_count, sizeof(Finding))};
    if (shared->need_ends.count > 0) {
        block.walks = job_alloc(job, SCREEN_BUCKETS, sizeof *block.walks);
    }
    block.matcher = lode_matcher_new(shared->batch->space, &(lode_graph){0}, job);
    while (match_next_block(&block)) {
    }
    for (Entry *entry = block.entries; entry < block.entries + LARGEST_BLOCK && entry->host.job;
         entry++) {
        host_free(&entry->host);
        VECTOR_FREE(job, &entry->hits);
    }
    lode_matcher_free(block.matcher);
    job_free(job, block.walks);
    job_free(job, block.findings);
    VECTOR_FREE(job, &block.counts);
}

lode_status match_batch_run(const MatchBatch *batch, lode_job *job) {
    uint32_t records = batch->space->data->record_count;
    unsigned threads = MAX(1, MIN(job_threads(job), records));
    Shared shared = {.batch = batch,
                     .job = job,
                     .block_size = MIN(LARGEST_BLOCK, records / (2 * threads) + 1),
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .turn_passed = PTHREAD_COND_INITIALIZER};
    shared.lineage = lineage_of(batch, job);
    shared.status = batch->pattern_count >= FEWEST_SCREENED ? list_needs(&shared) : job_poll(job);
    if (shared.lineage && shared.status == LODE_OK) {
        job_run_parallel(threads, work, &shared);
    }
    job_free(job, shared.lineage);
    VECTOR_FREE(job, &shared.needs);
    VECTOR_FREE(job, &shared.need_ends);
    return shared.status;
}
