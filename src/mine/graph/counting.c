#include "mine/graph/counting.h"

#include "mine/graph/embeddings.h"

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
    Tally tally = {.probe = probe_for(&cursor->code, growth),
                   .misses_allowed = possible - floor,
                   .among = among,
                   .bounded = among != NULL};
    return VECTOR_PUSH(cursor->job, &cursor->tallies, tally) ? LODE_OK : LODE_OUT_OF_MEMORY;
}

static inline void add_holder(Cursor *cursor, Tally *tally, uint32_t holder) {
    if (!tally->last || tally->last->word != holder / 64) {
        HolderWord *word = ARENA_NEW(&current_frame(cursor)->arena, HolderWord, 1);
        if (!word) {
            cursor->status = LODE_OUT_OF_MEMORY;
            return;
        }
        *word = (HolderWord){.word = holder / 64};
        *(tally->last ? &tally->last->next : &tally->first) = word;
        tally->last = word;
    }
    tally->last->bits |= UINT64_C(1) << holder % 64;
    tally->support++;
}

static uint32_t *bucket_of(Cursor *cursor, Growth growth) {
    uint32_t hash = growth.kind + growth.from * 83 + growth.to * 419;
    return &cursor->buckets.items[hash & (cursor->buckets.count - 1)];
}

static inline void note(Cursor *cursor, Growth growth, uint32_t holder) {
    uint32_t *bucket = bucket_of(cursor, growth);
    Tally *tally = NULL;
    for (uint32_t t = *bucket; t != LODE_NONE && !tally;
         t = cursor->tallies.items[t].next_in_bucket) {
        Growth known = cursor->tallies.items[t].probe.growth;
        if (known.kind == growth.kind && known.from == growth.from && known.to == growth.to) {
            tally = &cursor->tallies.items[t];
        }
    }
    if (!tally) {
        if (!VECTOR_PUSH(cursor->job, &cursor->tallies,
                         (Tally){.probe.growth = growth, .next_in_bucket = *bucket})) {
            cursor->status = LODE_OUT_OF_MEMORY;
            return;
        }
        *bucket = (uint32_t)cursor->tallies.count - 1;
        tally = &cursor->tallies.items[*bucket];
    }
    if (tally->counted_to != holder + 1) {
        tally->counted_to = holder + 1;
        add_holder(cursor, tally, holder);
    }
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

static void survey_holder(Cursor *cursor, Survey survey, uint32_t holder) {
    Holder *in = &current_frame(cursor)->holders[holder];
    const DfsCode *code = &cursor->code;
    for (const Embedding *embedding = NULL;
         cursor_keep_going(cursor) && (embedding = embedding_after(cursor, in, embedding));) {
        for (uint32_t v = rightmost_vertex(code); v != LODE_NONE && v >= survey.first_vertex;
             v = survey.path_only ? code_vertex(code, v)->parent : v - 1) {
            survey_vertex(cursor, embedding, v, holder, in->small);
        }
        if (survey.new_component) {
            survey_free_vertices(cursor, embedding, holder);
        }
    }
}

lode_status tally_survey(Cursor *cursor, Survey survey, uint32_t floor) {
    uint32_t support = current_frame(cursor)->support;
    if (support < floor) {
        return LODE_OK;
    }
    uint32_t surveyed = support - floor + 1;
    size_t first = cursor->tallies.count;
    TRY(cursor_reach_holders(cursor, surveyed));
    for (uint32_t holder = 0; holder < surveyed; holder++) {
        survey_holder(cursor, survey, holder);
    }
    for (size_t t = first; t < cursor->tallies.count; t++) {
        Tally *tally = &cursor->tallies.items[t];
        *bucket_of(cursor, tally->probe.growth) = LODE_NONE;
        tally->probe = probe_for(&cursor->code, tally->probe.growth);
        tally->counted_to = surveyed;
        tally->misses_allowed = tally->support - 1;
    }
    return cursor->status;
}

/* Counts in the holders of one word of the frame's origin, the first of which is `first`. Returns
 * false if the tally is given up. */
static bool count_in_word(Cursor *cursor, Tally *tally, const HolderWord *word, uint32_t first) {
    uint64_t possible = tally->bounded ? seek_word(&tally->among, word->word) : UINT64_MAX;
    Holder *holders = current_frame(cursor)->holders;
    uint32_t holder = first;
    for (uint64_t bits = word->bits; bits & possible; bits &= bits - 1, holder++) {
        if (!(bits & -bits & possible) || holder < tally->counted_to) {
            continue;
        }
        if (holder_can_grow(cursor, &holders[holder], &tally->probe)) {
            add_holder(cursor, tally, holder);
        } else if (tally->misses_allowed-- == 0) {
            tally->support = 0;
            tally->counted_to = LODE_NONE;
            return false;
        }
    }
    return true;
}

/* A word's holders are taken through every tally before the next word's, while they are in cache.
 */
lode_status tally_finish(Cursor *cursor, size_t first) {
    uint32_t start = 0;
    size_t live = cursor->tallies.count - first;
    for (const HolderWord *word = current_frame(cursor)->origin; word && live > 0;
         word = word->next) {
        uint32_t end = start + count_bits(word->bits);
        TRY(cursor_reach_holders(cursor, end));
        for (size_t t = first; t < cursor->tallies.count && cursor_keep_going(cursor); t++) {
            Tally *tally = &cursor->tallies.items[t];
            if (tally->counted_to < end && !count_in_word(cursor, tally, word, start)) {
                live--;
            }
        }
        start = end;
    }
    return cursor->status;
}
