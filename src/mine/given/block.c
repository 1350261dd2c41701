#include "mine/given/block.h"

#include "match/matcher.h"

#include <string.h>

enum {
    SET_WORDS = LARGEST_BLOCK / 64
};

typedef struct {
    Host host;
    bool indexed;
    uint32_t matches; /* of the pattern in hand */
    VECTOR(Hit) hits;
} Entry;

typedef struct {
    uint64_t holders[SET_WORDS];
    size_t first_count; /* where their numbers of matches start, in the block's `counts` */
} Finding;

struct Block {
    const MatchBatch *batch;
    const PrefixTree *tree;
    const Engine *engine;
    lode_job *job;
    uint32_t first, count;
    uint32_t records[LARGEST_BLOCK];
    Entry entries[LARGEST_BLOCK];

    Finding *findings; /* by pattern */
    Numbers counts;
    uint32_t *automorphisms; /* by pattern; 0 until it is known */
    lode_matcher *matcher;
    uint32_t in_matcher; /* the pattern that it has */
};

Block *block_new(const MatchBatch *batch, const PrefixTree *tree, lode_job *job) {
    Block *block = job_alloc(job, 1, sizeof *block);
    if (!block) {
        return NULL;
    }
    block->batch = batch;
    block->tree = tree;
    block->engine =
        batch->space->data->trees ? tree_engine(&tree->space, LODE_AUTO) : &graph_engine;
    block->job = job;
    block->findings = job_alloc(job, batch->pattern_count, sizeof *block->findings);
    block->automorphisms = job_alloc(job, batch->pattern_count, sizeof *block->automorphisms);
    block->matcher = lode_matcher_new(batch->space, &(lode_graph){0}, job);
    block->in_matcher = LODE_NONE;
    for (Entry *entry = block->entries; entry < block->entries + LARGEST_BLOCK; entry++) {
        entry->host.job = job;
    }
    if (!block->findings || !block->automorphisms) {
        block_free(block);
        return NULL;
    }
    return block;
}

void block_free(Block *block) {
    if (!block) {
        return;
    }
    lode_job *job = block->job;
    for (Entry *entry = block->entries; entry < block->entries + LARGEST_BLOCK; entry++) {
        host_free(&entry->host);
        VECTOR_FREE(job, &entry->hits);
    }
    lode_matcher_free(block->matcher);
    job_free(job, block->findings);
    job_free(job, block->automorphisms);
    VECTOR_FREE(job, &block->counts);
    job_free(job, block);
}

/* 0 if the job stops. */
static uint32_t ask_matcher(Block *block, uint32_t pattern, uint32_t record, uint32_t most) {
    Entry *entry = &block->entries[record - block->first];
    if (!entry->indexed) {
        lode_graph graph = lode_record(block->batch->space->data, record);
        entry->indexed = host_set(&entry->host, block->batch->space, &graph);
    }
    if (block->in_matcher != pattern) {
        block->in_matcher = pattern;
        matcher_set_pattern(block->matcher, block->batch->patterns[pattern]);
    }
    return entry->indexed ? (uint32_t)matcher_count(block->matcher, &entry->host, most) : 0;
}

/* Each match is one embedding for each automorphism of the pattern, so one holder whose matches are
 * counted gives their number for all the rest. */
static uint32_t matches_in(Block *block, uint32_t pattern, uint32_t record, uint32_t embeddings) {
    uint32_t *automorphisms = &block->automorphisms[pattern], most = block->batch->most_matches;
    if (embeddings == 0) {
        return ask_matcher(block, pattern, record, most);
    }
    if (*automorphisms == 0) {
        *automorphisms = embeddings / MAX(1, ask_matcher(block, pattern, record, embeddings));
    }
    return MIN(embeddings / *automorphisms, most);
}

/* Takes the first record out of the set. LODE_NONE if it is empty. */
static uint32_t take_first(uint64_t *set) {
    for (uint32_t w = 0; w < SET_WORDS; w++) {
        uint64_t word = set[w];
        if (word) {
            set[w] &= word - 1;
            return 64 * w + (uint32_t)__builtin_ctzll(word);
        }
    }
    return LODE_NONE;
}

/* Keeps the `matches` of these records, which come in any order. */
static lode_status keep_finding(Block *block, uint32_t pattern, const uint32_t *records,
                                uint32_t count) {
    Finding finding = {.first_count = block->counts.count};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = records[i] - block->first;
        finding.holders[place / 64] |= (uint64_t)(block->entries[place].matches > 0) << place % 64;
    }
    block->findings[pattern] = finding;
    if (!VECTOR_RESERVE(block->job, &block->counts, block->counts.count + count)) {
        return LODE_OUT_OF_MEMORY;
    }
    for (uint32_t place; (place = take_first(finding.holders)) != LODE_NONE;) {
        block->counts.items[block->counts.count++] = block->entries[place].matches;
    }
    return job_poll(block->job);
}

static lode_status find_whole(Block *block, void *cursor, uint32_t pattern, const uint32_t *holders,
                              uint32_t support) {
    uint32_t embeddings[LARGEST_BLOCK];
    bool counting = block->batch->most_matches > 1;
    memset(embeddings, 0, support * sizeof *embeddings);
    if (counting && block->engine->count_embeddings) {
        TRY(block->engine->count_embeddings(cursor, embeddings));
    }
    for (uint32_t i = 0; i < support; i++) {
        block->entries[holders[i] - block->first].matches =
            counting ? matches_in(block, pattern, holders[i], embeddings[i]) : 1;
    }
    for (; pattern != LODE_NONE; pattern = block->tree->next_pattern[pattern]) {
        TRY(keep_finding(block, pattern, holders, support));
    }
    return LODE_OK;
}

static lode_status find_larger(Block *block, uint32_t pattern, const uint32_t *candidates,
                               uint32_t count) {
    for (; pattern != LODE_NONE; pattern = block->tree->next_pattern[pattern]) {
        for (uint32_t i = 0; i < count; i++) {
            block->entries[candidates[i] - block->first].matches =
                matches_in(block, pattern, candidates[i], 0);
        }
        TRY(keep_finding(block, pattern, candidates, count));
    }
    return LODE_OK;
}

static lode_status visit_prefix(Block *block, void *cursor, const PrefixNode *node,
                                uint32_t support) {
    uint32_t holders[LARGEST_BLOCK];
    if (support == 0 || (node->first_whole == LODE_NONE && node->first_larger == LODE_NONE)) {
        return LODE_OK;
    }
    block->engine->holders(cursor, holders);
    if (node->first_whole != LODE_NONE) {
        TRY(find_whole(block, cursor, node->first_whole, holders, support));
    }
    return find_larger(block, node->first_larger, holders, support);
}

/* Depth first, and not below a prefix that no record holds. */
static lode_status walk_prefixes(Block *block, void *cursor) {
    const PrefixNode *nodes = block->tree->nodes.items;
    for (uint32_t at = nodes[0].first_child; at != LODE_NONE;) {
        uint32_t support = 0;
        TRY(block->engine->follow(cursor, &nodes[at].step, &support));
        TRY(visit_prefix(block, cursor, &nodes[at], support));
        if (support > 0 && nodes[at].first_child != LODE_NONE) {
            at = nodes[at].first_child;
            continue;
        }
        block->engine->pop(cursor);
        while (nodes[at].next_sibling == LODE_NONE && nodes[at].parent != 0) {
            at = nodes[at].parent;
            block->engine->pop(cursor);
        }
        at = nodes[at].next_sibling;
    }
    return LODE_OK;
}

static lode_status follow_prefixes(Block *block) {
    EngineSpec spec = {.space = &block->tree->space,
                       .records = block->records,
                       .record_count = block->count,
                       .floor = 1,
                       .required_label = LODE_NONE,
                       .only_follows = true,
                       .counts_embeddings = block->batch->most_matches > 1,
                       .job = block->job};
    void *index = NULL, *cursor = NULL;
    TRY(block->engine->index_new(&spec, &index));
    lode_status status = block->engine->cursor_new(index, &cursor);
    if (status == LODE_OK) {
        status = walk_prefixes(block, cursor);
        block->engine->cursor_free(cursor);
    }
    block->engine->index_free(index);
    return status;
}

static lode_status deal_hits(Block *block) {
    for (uint32_t pattern = 0; block->counts.items && pattern < block->batch->pattern_count;
         pattern++) {
        Finding *finding = &block->findings[pattern];
        for (uint32_t i; (i = take_first(finding->holders)) != LODE_NONE;) {
            Hit hit = {pattern, block->counts.items[finding->first_count++]};
            if (!VECTOR_PUSH(block->job, &block->entries[i].hits, hit)) {
                return LODE_OUT_OF_MEMORY;
            }
        }
    }
    return LODE_OK;
}

lode_status block_match(Block *block, uint32_t first, uint32_t count) {
    block->first = first;
    block->count = count;
    block->counts.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        block->records[i] = first + i;
        block->entries[i].indexed = false;
        block->entries[i].hits.count = 0;
    }
    if (block->tree->nodes.count > 1) {
        TRY(follow_prefixes(block));
    }
    TRY(find_larger(block, block->tree->nodes.items[0].first_larger, block->records, count));
    return deal_hits(block);
}

lode_status block_deliver(const Block *block) {
    for (uint32_t i = 0; i < block->count; i++) {
        const Entry *entry = &block->entries[i];
        TRY(block->batch->visit(block->batch->context, block->first + i, entry->hits.items,
                                entry->hits.count));
    }
    return LODE_OK;
}
