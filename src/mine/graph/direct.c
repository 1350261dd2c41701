#include "mine/graph/direct.h"

#include "lode/match.h"
#include "mine/graph/counting.h"
#include "mine/graph/embeddings.h"

/* The graph lasts until the arena is rewound. */
static bool code_as_graph(const DfsCode *code, Arena *arena, lode_graph *graph) {
    lode_label *labels = ARENA_NEW(arena, lode_label, code->vertex_count);
    lode_edge *edges = ARENA_NEW(arena, lode_edge, code->edge_count);
    if (!labels || !edges) {
        return false;
    }
    for (uint32_t v = 0; v < code->vertex_count; v++) {
        labels[v] = code->index->table.label_of_rank[code_vertex(code, v)->rank];
    }
    for (uint32_t e = 0; e < code->edge_count; e++) {
        CodeEdge edge = code->edges.items[e];
        KindKey key = index_kind(code->index, edge.kind)->key;
        edges[e] = key.reversed ? (lode_edge){edge.to, edge.from, key.edge_label}
                                : (lode_edge){edge.from, edge.to, key.edge_label};
    }
    *graph = (lode_graph){code->vertex_count, code->edge_count, labels, edges};
    return true;
}

bool directly_can_grow(Cursor *cursor, const Holder *holder, Growth growth) {
    const GraphIndex *index = cursor->index;
    Arena *arena = &current_frame(cursor)->arena;
    /* A code can only take an edge that the records have from both ends. */
    if (cursor->status != LODE_OK || (!growth_is_vertex(growth) && growth.from != growth.to &&
                                      code_reverse_kind(&cursor->code, growth) == LODE_NONE)) {
        return false;
    }
    ArenaMark mark = arena->top;
    lode_graph pattern,
        record = lode_record(index->spec.space->data, index->records[holder->record].position);
    code_push(&cursor->code, growth);
    lode_matcher *matcher = code_as_graph(&cursor->code, arena, &pattern)
                                ? lode_matcher_new(index->spec.space, &pattern, cursor->job)
                                : NULL;
    code_pop(&cursor->code, growth);
    arena_rewind(arena, mark);
    bool holds = matcher && lode_matcher_holds(matcher, &record);
    lode_matcher_free(matcher);
    cursor->status = job_poll(cursor->job);
    return holds;
}

static void try_growth(Cursor *cursor, uint32_t holder, Growth growth) {
    if (!tally_has(cursor, growth, holder) &&
        directly_can_grow(cursor, &current_frame(cursor)->holders[holder], growth)) {
        tally_note(cursor, growth, holder / 64, UINT64_C(1) << holder % 64);
    }
}

static void try_kind(Cursor *cursor, uint32_t holder, uint32_t from, uint32_t kind,
                     bool may_return) {
    const DfsCode *code = &cursor->code;
    try_growth(cursor, holder, (Growth){from, LODE_NONE, kind});
    for (uint32_t to = 0; may_return && to <= from; to++) {
        if (code_vertex(code, to)->rank == index_kind(cursor->index, kind)->to_rank) {
            try_growth(cursor, holder, (Growth){from, to, kind});
        }
    }
}

enum {
    KIND_OCCURS = 1,
    KIND_MAY_RETURN = 2
};

void directly_survey(Cursor *cursor, uint32_t holder, uint32_t from) {
    const GraphIndex *index = cursor->index;
    const lode_space *space = index->spec.space;
    if (from == LODE_NONE) {
        for (lode_label label = space->wild_vertices; label < index->table.label_count; label++) {
            if (!space->excluded_vertices[label]) {
                try_growth(cursor, holder,
                           (Growth){LODE_NONE, LODE_NONE, index->table.rank_of_label[label]});
            }
        }
        return;
    }
    uint8_t *kinds = job_alloc(cursor->job, index->table.kinds.count, sizeof *kinds);
    if (!kinds) {
        cursor->status = LODE_OUT_OF_MEMORY;
        return;
    }
    const Record *record = &index->records[current_frame(cursor)->holders[holder].record];
    bool bridges_count = !index->simple || cursor->code.component_count > 1;
    for (uint32_t v = record->first_vertex; v < record[1].first_vertex; v++) {
        const Arc *arc = arcs_begin(index, v), *end = arcs_end(index, v);
        for (; vertex_has_rank(&index->vertices[v], code_vertex(&cursor->code, from)->rank) &&
               arc < end;
             arc++) {
            kinds[arc_kind(*arc)] |=
                KIND_OCCURS |
                (bridges_count || (arc->kind_and_flags & ARC_IN_RING) ? KIND_MAY_RETURN : 0);
        }
    }
    for (uint32_t kind = 0; kind < index->table.kinds.count; kind++) {
        if (kinds[kind]) {
            try_kind(cursor, holder, from, kind, kinds[kind] & KIND_MAY_RETURN);
        }
    }
    job_free(cursor->job, kinds);
}
