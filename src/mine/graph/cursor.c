#include "mine/graph/cursor.h"

#include "mine/graph/batch.h"
#include "mine/graph/embeddings.h"

#include <string.h>

/* The empty pattern has one embedding in every record. */
static lode_status start_word(Cursor *cursor, uint32_t first, Embedding *empty, HolderWord *word) {
    const GraphIndex *index = cursor->index;
    Frame *frame = current_frame(cursor);
    uint32_t end = MIN(first + 64, frame->support);
    Batch *batch = arena_take(&frame->arena, sizeof *batch + (end - first) * row_size(0));
    if (!batch) {
        return LODE_OUT_OF_MEMORY;
    }
    char *rows = (char *)(batch + 1);
    *batch = (Batch){.first = first, .end = end};
    *word = (HolderWord){end < frame->support ? word + 1 : NULL, UINT64_MAX >> (64 - (end - first)),
                         first / 64};
    for (uint32_t r = first; r < end; r++) {
        const Record *record = &index->records[r];
        frame->holders[r] = (Holder){.first = empty,
                                     .last = empty,
                                     .rows = rows,
                                     .record = r,
                                     .complete = true,
                                     .small = record->vertex_count <= 64};
        if (index->masks->places[r] > 0) {
            uint32_t width = mask_width(record->vertex_count);
            *(Row *)rows =
                (Row){.place = index->masks->places[r],
                      .width = (uint8_t)width,
                      .entry_size = (uint8_t)mask_entry_size(index->masks->relation_count, width),
                      .holder = r % 64};
            frame->holders[r].row_count = 1;
            rows += row_size(0);
        } else {
            batch->unlisted |= UINT64_C(1) << r % 64;
        }
    }
    batch->rows_end = rows;
    frame_add_batch(frame, batch);
    return LODE_OK;
}

static lode_status start_at_empty_pattern(Cursor *cursor) {
    uint32_t count = cursor->index->spec.record_count;
    if (!VECTOR_PUSH(cursor->job, &cursor->frames, (Frame){.arena = {.job = cursor->job}})) {
        return LODE_OUT_OF_MEMORY;
    }
    Frame *frame = current_frame(cursor);
    Embedding *empty = ARENA_NEW(&frame->arena, Embedding, 1);
    HolderWord *all = ARENA_NEW(&frame->arena, HolderWord, count / 64 + 1);
    frame->holders = ARENA_NEW(&frame->arena, Holder, count);
    if (!empty || !all || !frame->holders) {
        return LODE_OUT_OF_MEMORY;
    }
    *empty = (Embedding){0};
    frame->origin = all;
    frame->cover = (Growth){LODE_NONE, LODE_NONE, 0};
    frame->support = frame->holders_ready = count;
    for (uint32_t first = 0; first < count; first += 64) {
        TRY(start_word(cursor, first, empty, &all[first / 64]));
    }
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
    VECTOR_FREE(job, &cursor->batch_scratch);
    VECTOR_FREE(job, &cursor->tallies);
    VECTOR_FREE(job, &cursor->unfinished);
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
    frame->embedding_size =
        sizeof(Embedding) + (frame->vertex_count * sizeof(uint32_t) + IMAGE_BLOCK_BYTES - 1) /
                                IMAGE_BLOCK_BYTES * IMAGE_BLOCK_BYTES;
    frame->support = extension->support;
    frame->origin = frame->next_origin = extension->holders;
    frame->origin_left = extension->holders->bits;
    frame->batches = NULL;

    frame->rivals = extension->rivals;
    frame->cover = frame[-1].cover;
    frame->holders_ready = frame->extension_count = 0;
    arena_rewind(&frame->arena, (ArenaMark){0});
    return minimal_scratch_reserve(&cursor->minimal, &cursor->code) ? LODE_OK : LODE_OUT_OF_MEMORY;
}

void cursor_pop(Cursor *cursor) {
    code_pop(&cursor->code, current_frame(cursor)->probe.growth);
    cursor->depth--;
}

static void set_up_holders(Frame *frame, uint32_t end) {
    const HolderWord *word = frame->next_origin;
    uint64_t bits = frame->origin_left;
    for (uint32_t h = frame->holders_ready; h < end; h++, bits &= bits - 1) {
        if (!bits) {
            word = word->next;
            bits = word->bits;
        }
        Holder *parent = frame[-1].holders + (size_t)word->word * 64 + __builtin_ctzll(bits);
        __builtin_prefetch(parent->rows);
        frame->holders[h] = (Holder){.parent = parent,
                                     .rows = parent->rows,
                                     .record = parent->record,
                                     .row_count = parent->row_count,
                                     .small = parent->small};
    }
    frame->next_origin = word;
    frame->origin_left = bits;
    frame->holders_ready = end;
}

lode_status cursor_reach_holders(Cursor *cursor, uint32_t count) {
    Frame *frame = current_frame(cursor);
    if (frame->holders_ready == 0) {
        frame->holders = ARENA_NEW(&frame->arena, Holder, frame->support);
        if (!frame->holders) {
            return LODE_OUT_OF_MEMORY;
        }
    }
    while (frame->holders_ready < count) {
        uint32_t first = frame->holders_ready, end = MIN(count, first / 64 * 64 + 64);
        set_up_holders(frame, end);
        TRY(batch_list(cursor, first, end));
    }
    return LODE_OK;
}
