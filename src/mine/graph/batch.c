#include "mine/graph/batch.h"

#include "model/processor.h"

enum {
    MOST_ROWS_PER_HOLDER = 1024,
    CACHE_LINE = 64,
    FETCHED_ROWS = 24,
    /* With fewer holders, their masks are still in cache from the parent. */
    FETCH_SUPPORT = 256,
    CACHED_BYTES = 1 << 20, /* and so are all the masks, if they take less than this */
    ROWS_AT_ONCE = 8
};

Reach reach_of(const GraphIndex *index, const Probe *probe) {
    const Masks *masks = index->masks;
    Growth growth = probe->growth;
    MaskedKind kind = growth_is_vertex(growth) ? (MaskedKind){0, masks->label_of_rank[growth.kind]}
                                               : masks->of_kind[growth.kind];
    size_t label_word =
        kind.label == NOT_MASKED || probe->repeated ? 0 : (size_t)WORD_OF_LABELS + kind.label;
    return (Reach){masks->bytes, masks->relation_count, growth.from,
                   growth.to,    kind.relation,         label_word};
}

/* The parent's rows that a new batch grows from, and what has come of them. A sprout is the number
 * of a source, times 64, plus the vertex to add to it. */
typedef struct {
    const char **rows;
    uint8_t *holders;
    uint32_t *sprouts_before; /* by source, and one more */
    uint32_t *sprouts;
    uint32_t count;
    uint32_t starts[65]; /* by holder, from the batch's first, and one more */
} Sources;

static inline bool make_room(Cursor *cursor, Sources *sources) {
    size_t room = (size_t)sources->count + ROWS_AT_ONCE;
    if (!VECTOR_RESERVE(cursor->job, &cursor->batch_scratch, room * (MASKED_VERTICES + 5) / 2)) {
        return false;
    }
    sources->rows = (const char **)cursor->batch_scratch.items;
    sources->sprouts_before = (uint32_t *)(cursor->batch_scratch.items + room);
    sources->holders = (uint8_t *)(sources->sprouts_before + room);
    sources->sprouts = sources->sprouts_before + 2 * room;
    return true;
}

/* A fixed number of sources is written for every holder, and as many kept as are real. */
PER_PROCESSOR static bool gather_sources(Cursor *cursor, uint32_t first, uint32_t end,
                                         Sources *sources) {
    const Frame *frame = current_frame(cursor);
    const Holder *holder = frame->holders + first;
    uint32_t count = 0;
    for (uint32_t h = 0; h < end - first; h++) {
        sources->starts[h] = count;
        count += holder[h].row_count;
    }
    sources->count = sources->starts[end - first] = count;
    if (!make_room(cursor, sources)) {
        return false;
    }
    size_t size = row_size(frame[-1].vertex_count), offsets[ROWS_AT_ONCE], at = 0;
    for (size_t i = 0; i < ROWS_AT_ONCE; i++) {
        offsets[i] = i * size;
    }
    const char **rows = sources->rows;
    uint8_t *holders = sources->holders;
    for (uint32_t h = first; h < end; h++, holder++) {
        const char *row = holder->rows;
        size_t stop = at + holder->row_count;
        for (; at < stop; at += ROWS_AT_ONCE, row += ROWS_AT_ONCE * size) {
#pragma GCC unroll 1
            for (size_t i = 0; i < ROWS_AT_ONCE; i++) {
                rows[at + i] = row + offsets[i];
            }
            memset(holders + at, (int)(h % 64), ROWS_AT_ONCE);
        }
        at = stop;
    }
    return true;
}

static inline uint32_t lowest_vertex(uint64_t vertices) {
    return (uint32_t)__builtin_ctzll(vertices | UINT64_C(1) << 63);
}

/* Likewise two sprouts are written for every source, since it rarely has more. */
static inline void sprout_by(const Reach reach, ReachWay way, bool first_vertex, Sources *sources) {
    const char *const *rows = sources->rows;
    uint32_t *sprouts = sources->sprouts, *before = sources->sprouts_before;
    size_t next = 0;
    for (size_t s = 0, count = sources->count; s < count; s++) {
        const Row *row = row_at(rows[s]);
        uint64_t first = reach_from(&reach, way, row);
        uint32_t source = (uint32_t)s * 64;
        if (way == REACH_FORWARD) {
            uint64_t alike = first & row_set(&reach, row, reach.relation_count);
            first ^= alike & (alike - 1);
        } else if (way == REACH_ANYWHERE && first_vertex) {
            first &= mask_word(reach.bytes + row->place, WORD_OF_ORBITS);
        }
        uint64_t second = way == REACH_BACKWARD ? 0 : first & (first - 1);
        before[s] = (uint32_t)next;
        sprouts[next] = source + lowest_vertex(first);
        next += first != 0;
        sprouts[next] = source + lowest_vertex(second);
        next += second != 0;
        for (uint64_t more = second & (second - 1); __builtin_expect(more != 0, 0);
             more &= more - 1) {
            sprouts[next++] = source + lowest_vertex(more);
        }
    }
    before[sources->count] = (uint32_t)next;
}

PER_PROCESSOR static void sprout(const Reach *reach, bool first_vertex, Sources *sources) {
    switch (reach_way(reach)) {
    case REACH_FORWARD:
        sprout_by(*reach, REACH_FORWARD, false, sources);
        break;
    case REACH_BACKWARD:
        sprout_by(*reach, REACH_BACKWARD, false, sources);
        break;
    default:
        sprout_by(*reach, REACH_ANYWHERE, first_vertex, sources);
    }
}

static inline uint32_t sprouts_before_holder(const Sources *sources, uint32_t holder) {
    return sources->sprouts_before[sources->starts[holder]];
}

/* Takes the holders with too many embeddings out of the batches. Returns whether there were any. */
static bool evict_crowded(Frame *frame, uint32_t first, uint32_t end, const Sources *sources) {
    bool evicted = false;
    for (uint32_t h = 0; h < end - first; h++) {
        if (sprouts_before_holder(sources, h + 1) - sprouts_before_holder(sources, h) >
            MOST_ROWS_PER_HOLDER) {
            frame->holders[first + h].row_count = 0;
            evicted = true;
        }
    }
    return evicted;
}

static inline void copy_rows(const Sources *sources, char *rows, size_t inherited, size_t size,
                             uint32_t position) {
    const char *const *parents = sources->rows;
    const uint8_t *holders = sources->holders;
    const uint32_t *sprout = sources->sprouts,
                   *end = sprout + sources->sprouts_before[sources->count];
    for (; sprout < end; sprout++, rows += size) {
        uint32_t source = *sprout / 64, vertex = *sprout % 64;
        const char *parent = parents[source];
        uint64_t used = row_at(parent)->used | UINT64_C(1) << vertex;
        memcpy(rows, parent, inherited);
        Row *row = (Row *)rows;
        row->used = used;
        row->holder = holders[source];
        row->image[position] = (uint8_t)vertex;
    }
}

PER_PROCESSOR static void grow_rows(const Frame *frame, const Sources *sources, char *rows) {
    Growth growth = frame->probe.growth;
    uint32_t position = growth_is_backward(growth) ? growth.to : frame->vertex_count - 1;
    size_t inherited = row_size(frame[-1].vertex_count), size = row_size(frame->vertex_count);
    /* Constant sizes let the compiler unroll the copy. */
    if (inherited == (size_t)2 * ROW_BLOCK_BYTES) {
        copy_rows(sources, rows, (size_t)2 * ROW_BLOCK_BYTES, size, position);
    } else if (inherited == (size_t)3 * ROW_BLOCK_BYTES) {
        copy_rows(sources, rows, (size_t)3 * ROW_BLOCK_BYTES, size, position);
    } else {
        copy_rows(sources, rows, inherited, size, position);
    }
}

/* Real reads, because a processor drops prefetches that come in such numbers. */
static inline void bring_into_cache(const void *start, size_t size) {
    for (size_t at = 0; at < size; at += CACHE_LINE) {
        (void)((const volatile char *)start)[at];
    }
}

/* This loop waits for many cache lines at once; the later ones would wait for each in turn. */
static void fetch_sources(const Masks *masks, const Holder *holder, const Holder *end,
                          size_t size) {
    for (; holder < end; holder++) {
        if (holder->row_count > 0) {
            const Row *row = row_at(holder->rows);
            bring_into_cache(masks->bytes + row->place - MASK_MARGIN_BEFORE,
                             MASK_MARGIN_BEFORE + (size_t)row->width * 8 * row->entry_size);
            bring_into_cache(row, MIN(holder->row_count, FETCHED_ROWS) * size);
        }
    }
}

lode_status batch_list(Cursor *cursor, uint32_t first, uint32_t end) {
    Frame *frame = current_frame(cursor);
    Reach reach = reach_of(cursor->index, &frame->probe);
    if (frame->support >= FETCH_SUPPORT && cursor->index->masks->size > CACHED_BYTES) {
        fetch_sources(cursor->index->masks, frame->holders + first, frame->holders + end,
                      row_size(frame[-1].vertex_count));
    }
    Sources sources;
    uint32_t count = 0;
    do {
        if (!gather_sources(cursor, first, end, &sources)) {
            return LODE_OUT_OF_MEMORY;
        }
        sprout(&reach, cursor->depth == 1, &sources);
        count = sources.sprouts_before[sources.count];
    } while (count > MOST_ROWS_PER_HOLDER && evict_crowded(frame, first, end, &sources));

    size_t size = row_size(frame->vertex_count);
    Batch *batch = arena_take(&frame->arena, sizeof *batch + count * size);
    if (!batch) {
        return LODE_OUT_OF_MEMORY;
    }
    char *rows = (char *)(batch + 1);
    grow_rows(frame, &sources, rows);
    uint64_t unlisted = 0;
    for (uint32_t h = first, start = 0; h < end; h++) {
        uint32_t stop = sprouts_before_holder(&sources, h - first + 1);
        frame->holders[h].rows = rows + start * size;
        frame->holders[h].row_count = (uint16_t)(stop - start);
        unlisted |= (uint64_t)(stop == start) << h % 64;
        start = stop;
    }
    *batch = (Batch){NULL, first, end, rows + count * size, unlisted};
    frame_add_batch(frame, batch);
    return LODE_OK;
}
