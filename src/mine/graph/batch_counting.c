#include "mine/graph/batch.h"

#include "mine/graph/counting.h"
#include "model/processor.h"

/* From this many rows a holder, stopping at each one's first success saves more than it costs. */
enum {
    MANY_ROWS = 10
};

static inline uint64_t count_rows(const Reach reach, ReachWay way, const Frame *frame,
                                  const Batch *batch, uint32_t first) {
    size_t size = row_size(frame->vertex_count);
    const char *rows = frame->holders[first].rows, *end = batch->rows_end;
    uint64_t found = 0;
    if ((size_t)(end - rows) < (size_t)(batch->end - first) * MANY_ROWS * size) {
        for (; rows < end; rows += size) {
            found |= (uint64_t)(reach_from(&reach, way, row_at(rows)) != 0) << row_at(rows)->holder;
        }
        return found;
    }
    for (uint32_t h = first; h < batch->end; h++) {
        rows = frame->holders[h].rows;
        for (end = rows + frame->holders[h].row_count * size; rows < end; rows += 2 * size) {
            const char *second = rows + size < end ? rows + size : rows;
            if (reach_from(&reach, way, row_at(rows)) | reach_from(&reach, way, row_at(second))) {
                found |= UINT64_C(1) << h % 64;
                break;
            }
        }
    }
    return found;
}

PER_PROCESSOR static uint64_t count(const Reach *reach, const Frame *frame, const Batch *batch,
                                    uint32_t first) {
    switch (reach_way(reach)) {
    case REACH_FORWARD:
        return count_rows(*reach, REACH_FORWARD, frame, batch, first);
    case REACH_BACKWARD:
        return count_rows(*reach, REACH_BACKWARD, frame, batch, first);
    default:
        return count_rows(*reach, REACH_ANYWHERE, frame, batch, first);
    }
}

uint64_t batch_count(Cursor *cursor, const Batch *batch, uint32_t first, const Probe *probe) {
    Reach reach = reach_of(cursor->index, probe);
    return reach.label_word == 0 ? 0 : count(&reach, current_frame(cursor), batch, first);
}

/* A look round one pattern vertex, in some rows. */
typedef struct {
    Cursor *cursor;
    Reach reach;
    const char *rows, *rows_end;
    uint32_t first, end;     /* the holders */
    const char **chord_rows; /* have an edge there, to a used vertex, that the pattern lacks */
    size_t chord_count;
} Look;

/* Adds each row's unused neighbours to its holder's `open_sets`, and finds the chords. */
static inline void gather_neighbours(Look *look, uint32_t relation_count, uint32_t link_count,
                                     const uint8_t *linked) {
    const Reach reach = look->reach;
    uint64_t *open = look->cursor->open_sets;
    const char **chord = look->chord_rows;
    size_t size = row_size(look->cursor->code.vertex_count);
    for (const char *rows = look->rows, *end = look->rows_end; rows < end; rows += size) {
        const Row *row = row_at(rows);
        const unsigned char *set = row_entry(&reach, row, row->image[reach.from]);
        uint64_t *holder_open = open + (size_t)row->holder * MASKED_RELATIONS;
        uint64_t used = row->used, unexplained = 0;
        size_t width = row->width;
        for (uint32_t l = 0; l < link_count; l++) {
            unexplained -= UINT64_C(1) << row->image[linked[l]];
        }
        for (uint32_t relation = 0; relation < relation_count; relation++, set += width) {
            holder_open[relation] |= mask_at(set) & ~used;
            unexplained += mask_at(set) & used;
        }
        *chord = rows;
        chord += unexplained != 0;
    }
    look->chord_count = (size_t)(chord - look->chord_rows);
}

static inline void gather(Look *look) {
    const DfsCode *code = &look->cursor->code;
    uint8_t linked[MASKED_VERTICES * MASKED_RELATIONS];
    uint32_t link_count = 0, relation_count = look->reach.relation_count;
    for (uint32_t l = code_vertex(code, look->reach.from)->first_link; l != LODE_NONE;
         l = code->links.items[l].next) {
        linked[link_count++] = (uint8_t)code->links.items[l].to;
    }
    /* Constants let the compiler unroll the usual cases. */
    if (link_count == 1 && relation_count == 1) {
        gather_neighbours(look, 1, 1, linked);
    } else if (link_count == 1 && relation_count == 4) {
        gather_neighbours(look, 4, 1, linked);
    } else {
        gather_neighbours(look, relation_count, link_count, linked);
    }
}

/* Holders that can grow, by relation and then by label or by pattern vertex. */
typedef struct {
    uint64_t *holders;
    uint16_t *filled; /* the cells that are not empty */
    uint32_t filled_count;
} Findings;

static inline void find(Findings *findings, uint32_t relation, uint32_t target, uint32_t holder) {
    uint32_t cell = relation * 64 + target;
    findings->filled[findings->filled_count] = (uint16_t)cell;
    findings->filled_count += findings->holders[cell] == 0;
    findings->holders[cell] |= UINT64_C(1) << holder;
}

static void note_findings(const Look *look, Findings *findings, bool backward) {
    Cursor *cursor = look->cursor;
    const Masks *masks = cursor->index->masks;
    for (uint32_t i = 0; i < findings->filled_count; i++) {
        uint32_t cell = findings->filled[i], target = cell % 64;
        uint32_t label =
            backward ? masks->label_of_rank[code_vertex(&cursor->code, target)->rank] : target;
        Growth growth = {look->reach.from, backward ? target : LODE_NONE,
                         masks->kinds[cell / 64][label]};
        if (!backward || (target <= growth.from && code_edges_between(&cursor->code, growth.from,
                                                                      target, growth.kind) == 0)) {
            tally_note(cursor, growth, look->first / 64, findings->holders[cell]);
        }
        findings->holders[cell] = 0;
    }
    findings->filled_count = 0;
}

/* Each round takes one label out of every open set that is not empty yet. */
static inline void find_forward(const Look *look, Findings *findings) {
    const Reach reach = look->reach;
    const Holder *holders = current_frame(look->cursor)->holders;
    uint64_t *open = look->cursor->open_sets;
    const Row *any_row[64];
    uint16_t waiting[64 * MASKED_RELATIONS + 1];
    uint32_t count = 0;
    for (uint32_t h = look->first; h < look->end; h++) {
        if (holders[h].row_count == 0) {
            continue;
        }
        const Row *row = any_row[h % 64] = row_at(holders[h].rows);
        uint64_t real = mask_word(reach.bytes + row->place, WORD_OF_ALL);
        for (uint32_t set = h % 64 * MASKED_RELATIONS, end = set + reach.relation_count; set < end;
             set++) {
            open[set] &= real;
            waiting[count] = (uint16_t)set;
            count += open[set] != 0;
        }
    }
    while (count > 0) {
        uint32_t left = 0;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t set = waiting[i];
            const Row *row = any_row[set / MASKED_RELATIONS];
            uint8_t label = row_entry(&reach, row, (uint32_t)__builtin_ctzll(open[set]) + 1)[-1];
            uint64_t rest = open[set] &=
                ~mask_word(reach.bytes + row->place, (size_t)WORD_OF_LABELS + label);
            find(findings, set % MASKED_RELATIONS, label, set / MASKED_RELATIONS);
            waiting[left] = (uint16_t)set;
            left += rest != 0;
        }
        count = left;
    }
}

static inline void find_backward(const Look *look, Findings *findings) {
    const DfsCode *code = &look->cursor->code;
    uint32_t parent = code_vertex(code, look->reach.from)->parent;
    bool skip_parent = parent != LODE_NONE && code->index->simple;
    for (size_t c = 0; c < look->chord_count; c++) {
        const Row *row = row_at(look->chord_rows[c]);
        uint64_t used = row->used ^ (skip_parent ? UINT64_C(1) << row->image[parent] : 0);
        for (uint32_t relation = 0; relation < look->reach.relation_count; relation++) {
            for (uint64_t ends = row_set(&look->reach, row, relation) & used; ends;
                 ends &= ends - 1) {
                const uint8_t *end = memchr(row->image, __builtin_ctzll(ends), code->vertex_count);
                find(findings, relation, (uint32_t)(end - row->image), row->holder);
            }
        }
    }
}

PER_PROCESSOR static void survey(Look *look) {
    Findings findings = {look->cursor->holder_sets, look->cursor->filled_sets, 0};
    gather(look);
    find_forward(look, &findings);
    note_findings(look, &findings, false);
    find_backward(look, &findings);
    note_findings(look, &findings, true);
}

void batch_survey(Cursor *cursor, const Batch *batch, uint32_t end, uint32_t from) {
    const Holder *holders = current_frame(cursor)->holders;
    const Masks *masks = cursor->index->masks;
    Look look = {
        .cursor = cursor,
        .reach = {.bytes = masks->bytes, .relation_count = masks->relation_count, .from = from},
        .rows = holders[batch->first].rows,
        .rows_end = end < batch->end ? holders[end].rows : batch->rows_end,
        .first = batch->first,
        .end = end};
    if (look.rows == look.rows_end) {
        return;
    }
    if (!VECTOR_RESERVE(cursor->job, &cursor->batch_scratch,
                        (size_t)(look.rows_end - look.rows) / ROW_BLOCK_BYTES)) {
        cursor->status = LODE_OUT_OF_MEMORY;
        return;
    }
    look.chord_rows = (const char **)cursor->batch_scratch.items;
    survey(&look);
}
