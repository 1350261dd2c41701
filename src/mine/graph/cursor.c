#include "mine/graph/cursor.h"

#include "mine/graph/embeddings.h"

#include <string.h>

/* The empty pattern has one embedding in every record. */
static lode_status start_at_empty_pattern(Cursor *cursor) {
    const GraphIndex *index = cursor->index;
    uint32_t count = index->spec.record_count, words = (count + 63) / 64;
    if (!VECTOR_PUSH(cursor->job, &cursor->frames, (Frame){.arena = {.job = cursor->job}})) {
        return LODE_OUT_OF_MEMORY;
    }
    Frame *frame = current_frame(cursor);
    Embedding *empty =
        ARENA_NEW(&frame->arena, Embedding, 1 + IMAGE_BLOCK_BYTES / sizeof(Embedding));
    HolderWord *all = ARENA_NEW(&frame->arena, HolderWord, words);
    frame->holders = ARENA_NEW(&frame->arena, Holder, count);
    if (!empty || !all || !frame->holders) {
        return LODE_OUT_OF_MEMORY;
    }
    *empty = (Embedding){0};
    for (uint32_t word = 0; word < words; word++) {
        bool last = word + 1 == words;
        all[word] = (HolderWord){last ? NULL : &all[word + 1],
                                 UINT64_MAX >> (last ? words * 64 - count : 0), word};
    }
    for (uint32_t r = 0; r < count; r++) {
        frame->holders[r] = (Holder){.first = empty,
                                     .last = empty,
                                     .record = r,
                                     .complete = true,
                                     .small = index->records[r].vertex_count <= 64};
    }
    frame->origin = all;
    frame->support = frame->holders_ready = count;
    return minimal_scratch_reserve(&cursor->minimal, &cursor->code) ? LODE_OK : LODE_OUT_OF_MEMORY;
}

lode_status cursor_new(const GraphIndex *index, Cursor **out) {
    lode_job *job = index->spec.job;
    Cursor *cursor = job_alloc(job, 1, sizeof *cursor);
    if (!cursor) {
        return LODE_OUT_OF_MEMORY;
    }
    *cursor = (Cursor){.index = index, .job = job, .code = {.index = index}};
    size_t buckets = 1024;
    while (buckets < MAX(index->table.kinds.count, index->table.label_count)) {
        buckets *= 2;
    }
    if (!VECTOR_RESERVE(job, &cursor->buckets, buckets) ||
        start_at_empty_pattern(cursor) != LODE_OK) {
        cursor_free(cursor);
        return LODE_OUT_OF_MEMORY;
    }
    memset(cursor->buckets.items, 0xFF, buckets * sizeof(uint32_t));
    cursor->buckets.count = buckets;
    *out = cursor;
    return LODE_OK;
}

void cursor_free(Cursor *cursor) {
    lode_job *job = cursor->job;
    for (size_t depth = 0; depth < cursor->frames.count; depth++) {
        arena_free(&cursor->frames.items[depth].arena);
    }
    code_free(&cursor->code);
    VECTOR_FREE(job, &cursor->minimal.numbers);
    VECTOR_FREE(job, &cursor->frames);
    VECTOR_FREE(job, &cursor->chain);
    VECTOR_FREE(job, &cursor->tallies);
    VECTOR_FREE(job, &cursor->buckets);
    VECTOR_FREE(job, &cursor->candidates);
    VECTOR_FREE(job, &cursor->flood);
    VECTOR_FREE(job, &cursor->flood_marks);
    job_free(job, cursor);
}

lode_status cursor_push(Cursor *cursor, const Extension *extension) {
    lode_job *job = cursor->job;
    if (cursor->depth + 1 == cursor->frames.count &&
        !(VECTOR_PUSH(job, &cursor->frames, (Frame){.arena = {.job = job}}) &&
          VECTOR_RESERVE(job, &cursor->chain, cursor->frames.count))) {
        return LODE_OUT_OF_MEMORY;
    }
    Frame *frame = &cursor->frames.items[++cursor->depth];
    frame->probe = probe_for(&cursor->code, extension->growth);
    code_push(&cursor->code, extension->growth);
    frame->vertex_count = cursor->code.vertex_count;
    frame->edge_count = cursor->code.edge_count;
    frame->support = extension->support;
    frame->origin = frame->next_origin = extension->holders;
    frame->holders_ready = frame->extension_count = 0;
    arena_rewind(&frame->arena, (ArenaMark){0});
    return minimal_scratch_reserve(&cursor->minimal, &cursor->code) ? LODE_OK : LODE_OUT_OF_MEMORY;
}

void cursor_pop(Cursor *cursor) {
    code_pop(&cursor->code, current_frame(cursor)->probe.growth);
    cursor->depth--;
}

lode_status cursor_reach_holders(Cursor *cursor, uint32_t count) {
    Frame *frame = current_frame(cursor);
    if (frame->holders_ready == 0) {
        frame->holders = ARENA_NEW(&frame->arena, Holder, frame->support);
        if (!frame->holders) {
            return LODE_OUT_OF_MEMORY;
        }
    }
    Holder *next = frame->holders + frame->holders_ready;
    for (; next < frame->holders + count; frame->next_origin = frame->next_origin->next) {
        Holder *parents = frame[-1].holders + (size_t)frame->next_origin->word * 64;
        for (uint64_t bits = frame->next_origin->bits; bits; bits &= bits - 1) {
            Holder *parent = parents + __builtin_ctzll(bits);
            *next++ = (Holder){.parent = parent, .record = parent->record, .small = parent->small};
        }
    }
    frame->holders_ready = (uint32_t)(next - frame->holders);
    return LODE_OK;
}
