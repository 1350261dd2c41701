#include "mine/graph/counting.h"

#include "mine/graph/batch.h"
#include "mine/graph/direct.h"
#include "mine/graph/embeddings.h"

enum {
    FEW_HOLDERS = 4, /* fewer are surveyed at all their vertices more quickly one by one */
    WORK_PER_BATCH = 256,
    /* Most of what a survey finds is ruled out by the next holder or two. */
    HOLDERS_BEYOND_SURVEY = 2,
};

static uint32_t count_bits(uint64_t bits) {
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    return (uint32_t)(((bits + (bits >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F)) *
                          UINT64_C(0x0101010101010101) >>
                      56);
}

/* The bits of `word` in the set, which moves on past the words before it. */
static uint64_t seek_word(const HolderWord **set, uint32_t word) {
    while (*set && (*set)->word < word) {
        *set = (*set)->next;
    }
    return *set && (*set)->word == word ? (*set)->bits : 0;
}

lode_status tally_known(Cursor *cursor, Growth growth, const HolderWord *among, uint32_t floor) {
    const Frame *frame = current_frame(cursor);
    uint32_t possible = among ? 0 : frame->support;
    const HolderWord *other = among;
    for (const HolderWord *own = frame->origin; own && other; own = own->next) {
        possible += count_bits(own->bits & seek_word(&other, own->word));
    }
    if (possible < floor) {
        return LODE_OK;
    }
    Tally tally = {.probe.growth = growth,
                   .misses_allowed = frame->support - floor,
                   .among = among,
                   .bounded = among != NULL};
    return VECTOR_PUSH(cursor->job, &cursor->tallies, tally) ? LODE_OK : LODE_OUT_OF_MEMORY;
}

/* Words are added in order. */
static inline void add_holders(Cursor *cursor, Tally *tally, uint32_t word, uint64_t bits) {
    if (tally->last && tally->last->word == word) {
        tally->last->bits |= bits;
        return;
    }
    HolderWord *added = ARENA_NEW(&current_frame(cursor)->arena, HolderWord, 1);
    if (!added) {
        cursor->status = LODE_OUT_OF_MEMORY;
        return;
    }
    *added = (HolderWord){NULL, bits, word};
    *(tally->last ? &tally->last->next : &tally->first) = added;
    tally->last = added;
}

static uint32_t *bucket_of(Cursor *cursor, Growth growth) {
    uint32_t hash = growth.kind + growth.from * 83 + growth.to * 419;
    return &cursor->buckets.items[hash & (cursor->buckets.count - 1)];
}

static inline Tally *find_tally(Cursor *cursor, Growth growth) {
    for (uint32_t t = *bucket_of(cursor, growth); t != LODE_NONE;
         t = cursor->tallies.items[t].next_in_bucket) {
        Growth known = cursor->tallies.items[t].probe.growth;
        if (known.kind == growth.kind && known.from == growth.from && known.to == growth.to) {
            return &cursor->tallies.items[t];
        }
    }
    return NULL;
}

bool tally_has(Cursor *cursor, Growth growth, uint32_t holder) {
    const Tally *tally = find_tally(cursor, growth);
    return tally && tally->last && tally->last->word == holder / 64 &&
           (tally->last->bits >> holder % 64 & 1);
}

static Tally *add_tally(Cursor *cursor, Growth growth) {
    uint32_t *bucket = bucket_of(cursor, growth);
    if (!VECTOR_PUSH(cursor->job, &cursor->tallies,
                     (Tally){.probe.growth = growth, .next_in_bucket = *bucket})) {
        cursor->status = LODE_OUT_OF_MEMORY;
        return NULL;
    }
    *bucket = (uint32_t)cursor->tallies.count - 1;
    return &cursor->tallies.items[*bucket];
}

static inline void note_holders(Cursor *cursor, Growth growth, uint32_t word, uint64_t holders) {
    if (!growth_is_vertex(growth)) {
        const Kind *kind = index_kind(cursor->index, growth.kind);
        if ((kind->to_rank < cursor->least_rank) | (kind->occurrences < cursor->survey_floor)) {
            return;
        }
    } else if (cursor->index->table.most_uses[growth.kind] < cursor->survey_floor) {
        return;
    }
    Tally *tally = find_tally(cursor, growth);
    if (tally || (tally = add_tally(cursor, growth))) {
        add_holders(cursor, tally, word, holders);
    }
}

void tally_note(Cursor *cursor, Growth growth, uint32_t word, uint64_t holders) {
    note_holders(cursor, growth, word, holders);
}

static inline void note(Cursor *cursor, Growth growth, uint32_t holder) {
    note_holders(cursor, growth, holder / 64, UINT64_C(1) << holder % 64);
}

/* For an arc between two vertices of the embedding. */
static void note_backward(Cursor *cursor, const Embedding *embedding, Growth growth,
                          uint32_t holder) {
    const DfsCode *code = &cursor->code;
    if (growth.to > growth.from ||
        index_kind(cursor->index, growth.kind)->to_rank != code_vertex(code, growth.to)->rank) {
        return;
    }
    if (code_edges_between(code, growth.from, growth.to, LODE_NONE) == 0 ||
        (!cursor->index->simple &&
         embedding_has_spare_edge(cursor, embedding, growth, code->edge_count))) {
        note(cursor, growth, holder);
    }
}

static inline void survey_vertex(Cursor *cursor, const Embedding *embedding, uint32_t from,
                                 uint32_t holder, bool small) {
    const GraphIndex *index = cursor->index;
    uint32_t count = cursor->code.vertex_count, parent = code_vertex(&cursor->code, from)->parent;
    uint32_t behind = parent != LODE_NONE && index->simple ? embedding->image[parent] : LODE_NONE;
    uint32_t vertex = embedding->image[from];

    for (const Arc *arc = arcs_begin(index, vertex), *end = arcs_end(index, vertex); arc < end;
         arc++) {
        if (arc->target == behind) {
            continue;
        }
        Growth growth = {from, LODE_NONE, arc_kind(*arc)};
        if (embedding_uses(embedding, count, small, arc->target)) {
            growth.to = embedding_find(embedding, count, arc->target);
            note_backward(cursor, embedding, growth, holder);
        } else {
            note(cursor, growth, holder);
        }
    }
}

static void survey_free_vertices(Cursor *cursor, const Embedding *embedding, uint32_t holder) {
    const GraphIndex *index = cursor->index;
    const Holder *in = &current_frame(cursor)->holders[holder];
    const Record *record = &index->records[in->record];
    for (uint32_t v = record->first_vertex; v < record[1].first_vertex; v++) {
        uint32_t rank = index->vertices[v].rank;
        if (rank == RANK_EXCLUDED ||
            embedding_uses(embedding, cursor->code.vertex_count, in->small, v)) {
            continue;
        }
        if (rank != RANK_WILD) {
            note(cursor, (Growth){LODE_NONE, LODE_NONE, rank}, holder);
            continue;
        }
        for (lode_label label = 1; label < index->table.label_count; label++) {
            if (!index->spec.space->excluded_vertices[label]) {
                note(cursor, (Growth){LODE_NONE, LODE_NONE, index->table.rank_of_label[label]},
                     holder);
            }
        }
    }
}

static uint32_t next_surveyed(const DfsCode *code, Survey survey, uint32_t vertex) {
    uint32_t next = survey.path_only ? code_vertex(code, vertex)->parent : vertex - 1;
    return next >= survey.first_vertex ? next : LODE_NONE;
}

static void survey_holder(Cursor *cursor, Survey survey, uint32_t holder) {
    Holder *in = &current_frame(cursor)->holders[holder];
    const DfsCode *code = &cursor->code;
    for (const Embedding *embedding = NULL;
         cursor_keep_going(cursor) && (embedding = embedding_after(cursor, in, embedding));) {
        for (uint32_t v = rightmost_vertex(code); v != LODE_NONE;
             v = next_surveyed(code, survey, v)) {
            survey_vertex(cursor, embedding, v, holder, in->small);
        }
        if (survey.new_component) {
            survey_free_vertices(cursor, embedding, holder);
        }
    }
    for (uint32_t v = rightmost_vertex(code); in->cut_short && v != LODE_NONE;
         v = next_surveyed(code, survey, v)) {
        directly_survey(cursor, holder, v);
    }
    if (in->cut_short && survey.new_component) {
        directly_survey(cursor, holder, LODE_NONE);
    }
}

static uint64_t holders_between(uint32_t first, uint32_t end) {
    return UINT64_MAX >> (64 - (end - first)) << first % 64;
}

static void survey_batch(Cursor *cursor, Survey survey, const Batch *batch, uint32_t end) {
    const DfsCode *code = &cursor->code;
    uint64_t one_by_one = holders_between(batch->first, end);
    bool one_vertex = survey.first_vertex == rightmost_vertex(code);
    if (!survey.new_component && (one_vertex || end - batch->first >= FEW_HOLDERS)) {
        one_by_one &= batch->unlisted;
        for (uint32_t v = rightmost_vertex(code); v != LODE_NONE;
             v = next_surveyed(code, survey, v)) {
            batch_survey(cursor, batch, end, v);
        }
    }
    for (; one_by_one; one_by_one &= one_by_one - 1) {
        survey_holder(cursor, survey,
                      batch->first / 64 * 64 + (uint32_t)__builtin_ctzll(one_by_one));
    }
}

/* The batch after `batch`, or the first. A new one ends at `end`, or with its word. */
static lode_status next_batch(Cursor *cursor, const Batch **batch, uint32_t end) {
    const Frame *frame = current_frame(cursor);
    uint32_t first = *batch ? (*batch)->end : 0;
    TRY(cursor_reach_holders(cursor,
                             first < frame->holders_ready ? 0 : MIN(end, first / 64 * 64 + 64)));
    *batch = *batch ? (*batch)->next : frame->batches;
    cursor->work += WORK_PER_BATCH;
    return cursor_keep_going(cursor) ? LODE_OK : cursor->status;
}

static bool may_hold(Cursor *cursor, Tally *tally, const Holder *holder) {
    size_t parent = (size_t)(holder->parent - current_frame(cursor)[-1].holders);
    return seek_word(&tally->among, (uint32_t)(parent / 64)) >> parent % 64 & 1;
}

/* Returns false if the tally is given up. */
static bool count_in_batch(Cursor *cursor, Tally *tally, const Batch *batch) {
    uint32_t word = batch->first / 64;
    uint32_t first = MAX(batch->first, tally->counted_to);
    uint64_t uncounted = holders_between(first, batch->end);
    uint64_t found = batch_count(cursor, batch, first, &tally->probe);
    int64_t allowed =
        (int64_t)tally->misses_allowed - count_bits(uncounted & ~batch->unlisted & ~found);
    for (uint64_t left = uncounted & batch->unlisted; left && allowed >= 0; left &= left - 1) {
        Holder *holder =
            &current_frame(cursor)->holders[word * 64 + (uint32_t)__builtin_ctzll(left)];
        if ((!tally->bounded || may_hold(cursor, tally, holder)) &&
            holder_can_grow(cursor, holder, &tally->probe)) {
            found |= left & -left;
        } else {
            allowed--;
        }
    }
    if (allowed < 0) {
        tally->support = 0;
        tally->counted_to = LODE_NONE;
        return false;
    }
    tally->misses_allowed = (uint32_t)allowed;
    tally->counted_to = batch->end;
    tally->support += count_bits(found);
    if (found) {
        add_holders(cursor, tally, word, found);
    }
    return true;
}

/* Takes the unfinished tallies through the batch, while it is in cache. */
static void count_unfinished(Cursor *cursor, const Batch *batch) {
    Numbers *unfinished = &cursor->unfinished;
    size_t kept = 0;
    for (size_t i = 0; i < unfinished->count && cursor_keep_going(cursor); i++) {
        Tally *tally = &cursor->tallies.items[unfinished->items[i]];
        unfinished->items[kept] = unfinished->items[i];
        kept += tally->counted_to >= batch->end || count_in_batch(cursor, tally, batch);
    }
    unfinished->count = kept;
}

/* Lists the tallies from `first` on that have holders left to count, and readies their probes.
 * `counted_to` becomes the first holder that one of them has not seen. */
static lode_status list_unfinished(Cursor *cursor, size_t first, uint32_t *counted_to) {
    uint32_t support = *counted_to = current_frame(cursor)->support;
    Numbers *unfinished = &cursor->unfinished;
    unfinished->count = 0;
    if (!VECTOR_RESERVE(cursor->job, unfinished, cursor->tallies.count - first)) {
        return LODE_OUT_OF_MEMORY;
    }
    for (size_t t = first; t < cursor->tallies.count; t++) {
        Tally *tally = &cursor->tallies.items[t];
        if (tally->counted_to < support) {
            unfinished->items[unfinished->count++] = (uint32_t)t;
            *counted_to = MIN(*counted_to, tally->counted_to);
            if (tally->probe.signature == 0) {
                tally->probe = probe_for(&cursor->code, tally->probe.growth);
            }
        }
    }
    return LODE_OK;
}

lode_status tally_survey(Cursor *cursor, Survey survey, uint32_t floor) {
    uint32_t support = current_frame(cursor)->support;
    if (support < floor) {
        return LODE_OK;
    }
    cursor->least_rank = survey.least_rank;
    cursor->survey_floor = floor;
    uint32_t surveyed = support - floor + 1;
    size_t first = cursor->tallies.count;
    TRY(list_unfinished(cursor, first - survey.tallies_along, &(uint32_t){0}));
    for (const Batch *batch = NULL; !batch || batch->end < surveyed;) {
        TRY(next_batch(cursor, &batch, MIN(support, surveyed + HOLDERS_BEYOND_SURVEY)));
        survey_batch(cursor, survey, batch, MIN(batch->end, surveyed));
        count_unfinished(cursor, batch);
    }
    for (size_t t = first; t < cursor->tallies.count; t++) {
        Tally *tally = &cursor->tallies.items[t];
        *bucket_of(cursor, tally->probe.growth) = LODE_NONE;
        for (const HolderWord *word = tally->first; word; word = word->next) {
            tally->support += count_bits(word->bits);
        }
        tally->counted_to = surveyed;
        tally->misses_allowed = tally->support - 1;
    }
    return cursor->status;
}

lode_status tally_finish(Cursor *cursor, size_t first) {
    uint32_t support = current_frame(cursor)->support, counted_to = 0;
    TRY(list_unfinished(cursor, first, &counted_to));
    for (const Batch *batch = NULL;
         cursor->unfinished.count > 0 && (!batch || batch->end < support);) {
        TRY(next_batch(cursor, &batch, support));
        if (batch->end > counted_to) {
            count_unfinished(cursor, batch);
        }
    }
    return cursor->status;
}
