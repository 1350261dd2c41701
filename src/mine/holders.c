#include "mine/holders.h"

#include <stdlib.h>
#include <string.h>

/* Brings the follower to the end of `path`, unless no record is left on the way. */
static lode_status follow(Holders *holders, const StepPath *path, uint32_t *support) {
    const Counter *others = &holders->setup->others;
    lode_job *job = holders->setup->job;
    Numbers *followed = &holders->followed;
    if (!holders->follower) {
        TRY(others->engine->cursor_new(others->index, &holders->follower));
    }
    if (!VECTOR_RESERVE(job, followed, path->steps.count)) {
        return LODE_OUT_OF_MEMORY;
    }
    *support = followed->count > 0 ? followed->items[followed->count - 1] : 1;
    while (*support > 0 && followed->count < path->steps.count) {
        const Step *step = &path->steps.items[followed->count];
        TRY(others->engine->follow(holders->follower, step, support));
        followed->items[followed->count++] = *support;
    }
    return LODE_OK;
}

void holders_retreat(Holders *holders, size_t step_count) {
    for (; holders->followed.count > step_count; holders->followed.count--) {
        holders->setup->others.engine->pop(holders->follower);
    }
}

static bool sort_records(Holders *holders) {
    Numbers *records = &holders->records;
    size_t words = holders->setup->space.data->record_count / 64 + 1;
    if (words > records->count * 32) {
        qsort(records->items, records->count, sizeof *records->items, numbers_compare);
        return true;
    }
    if (!holders->marks.items) {
        holders->marks.items = job_alloc(holders->setup->job, words, sizeof(uint64_t));
        if (!holders->marks.items) {
            return false;
        }
    }
    uint64_t *marks = holders->marks.items;
    for (size_t i = 0; i < records->count; i++) {
        marks[records->items[i] / 64] |= UINT64_C(1) << records->items[i] % 64;
    }
    uint32_t *next = records->items;
    for (size_t word = 0; word < words; word++) {
        for (; marks[word]; marks[word] &= marks[word] - 1) {
            *next++ = (uint32_t)(word * 64) + (uint32_t)__builtin_ctzll(marks[word]);
        }
    }
    return true;
}

static bool tally_classes(Holders *holders) {
    const lode_dataset *data = holders->setup->space.data;
    Numbers *supports = &holders->class_supports;
    if (!VECTOR_RESERVE(holders->setup->job, supports, (size_t)data->class_names.count + 1)) {
        return false;
    }
    memset(supports->items, 0, data->class_names.count * sizeof *supports->items);
    for (size_t i = 0; i < holders->records.count; i++) {
        uint32_t class = data->classes[holders->records.items[i]];
        if (class != LODE_NONE) {
            supports->items[class]++;
        }
    }
    return true;
}

lode_status holders_find(Holders *holders, void *cursor, const StepPath *path, bool with_records,
                         lode_found *found) {
    const Setup *setup = holders->setup;
    uint32_t elsewhere = 0;
    if (setup->others.index) {
        TRY(follow(holders, path, &elsewhere));
    }
    Numbers *records = &holders->records;
    if (!VECTOR_RESERVE(setup->job, records, (size_t)found->support + elsewhere)) {
        return LODE_OUT_OF_MEMORY;
    }
    records->count = (size_t)found->support + elsewhere;
    setup->mined.engine->holders(cursor, records->items);
    if (elsewhere > 0) {
        setup->others.engine->holders(holders->follower, records->items + found->support);
    }
    if (setup->space.data->classes) {
        if (!tally_classes(holders)) {
            return LODE_OUT_OF_MEMORY;
        }
        found->class_supports = holders->class_supports.items;
    }
    if (with_records) {
        if (!sort_records(holders)) {
            return LODE_OUT_OF_MEMORY;
        }
        found->records = records->items;
        found->record_count = (uint32_t)records->count;
    }
    return LODE_OK;
}

void holders_free(Holders *holders) {
    lode_job *job = holders->setup->job;
    if (holders->follower) {
        holders->setup->others.engine->cursor_free(holders->follower);
    }
    VECTOR_FREE(job, &holders->followed);
    VECTOR_FREE(job, &holders->records);
    VECTOR_FREE(job, &holders->class_supports);
    VECTOR_FREE(job, &holders->marks);
}
