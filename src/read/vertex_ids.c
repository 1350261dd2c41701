#include "read/vertex_ids.h"

VertexIds vertex_ids_new(Loader *loader) {
    return (VertexIds){.loader = loader,
                       .consecutive = true,
                       .names.job = loader->job,
                       .awaited.job = loader->job};
}

void vertex_ids_free(VertexIds *ids) {
    interner_free(&ids->names);
    interner_free(&ids->awaited);
    VECTOR_FREE(ids->loader->job, &ids->waiting);
}

/* LODE_NONE if there is no such vertex yet. */
static uint32_t find_vertex(const VertexIds *ids, Slice id) {
    if (!ids->consecutive) {
        return interner_find(&ids->names, id);
    }
    uint32_t number, count = builder_vertex_count(&ids->loader->builder);
    return slice_number(id, &number) && number - ids->first < count ? number - ids->first
                                                                    : LODE_NONE;
}

static lode_status switch_to_names(VertexIds *ids, uint32_t count) {
    ids->consecutive = false;
    for (uint32_t vertex = 0, index; vertex < count; vertex++) {
        lode_name_buffer digits;
        TRY(interner_add(&ids->names, slice_of(spell_number(ids->first + vertex, &digits)),
                         &index));
    }
    return LODE_OK;
}

lode_status vertex_ids_add_vertex(VertexIds *ids, Slice id, Slice label) {
    Builder *builder = &ids->loader->builder;
    uint32_t vertex = builder_vertex_count(builder), number = 0, index = vertex;
    if (ids->consecutive) {
        bool numeric = slice_number(id, &number);
        if (vertex == 0) {
            ids->first = number;
        }
        if (!numeric || number != ids->first + vertex) {
            TRY(switch_to_names(ids, vertex));
        }
    }
    if (!ids->consecutive) {
        TRY(interner_add(&ids->names, id, &index));
    }
    if (index != vertex) {
        return input_fail(ids->loader->input,
                          "vertex '%.*s' is listed twice in one graph; give each its own id, or "
                          "start a new graph before it",
                          SHOWN(id));
    }
    TRY(builder_add_vertex(builder, label));
    return builder_name_vertex(builder, vertex, id);
}

lode_status vertex_ids_add_edge(VertexIds *ids, Slice from, Slice to, Slice label) {
    Loader *loader = ids->loader;
    uint32_t tail = find_vertex(ids, from), head = find_vertex(ids, to);
    if (tail == LODE_NONE || head == LODE_NONE) {
        WaitingEdge waiting = {.edge = loader->builder.edges.count, .line = loader->input->line};
        TRY(interner_add(&ids->awaited, from, &waiting.from));
        TRY(interner_add(&ids->awaited, to, &waiting.to));
        if (!VECTOR_PUSH(loader->job, &ids->waiting, waiting)) {
            return LODE_OUT_OF_MEMORY;
        }
    }
    return builder_add_edge(&loader->builder, tail, head, label);
}

static lode_status find_awaited(const VertexIds *ids, uint32_t awaited, size_t line,
                                uint32_t *vertex) {
    Slice id = interner_text(&ids->awaited, awaited);
    *vertex = find_vertex(ids, id);
    if (*vertex == LODE_NONE) {
        return input_fail_at(ids->loader->input, line,
                             "an edge ends at '%.*s', which is not a vertex of this graph; list "
                             "that vertex, or correct the edge",
                             SHOWN(id));
    }
    return LODE_OK;
}

lode_status vertex_ids_end_record(VertexIds *ids) {
    for (size_t i = 0; i < ids->waiting.count; i++) {
        const WaitingEdge *waiting = &ids->waiting.items[i];
        lode_edge *edge = &ids->loader->builder.edges.items[waiting->edge];
        TRY(find_awaited(ids, waiting->from, waiting->line, &edge->from));
        TRY(find_awaited(ids, waiting->to, waiting->line, &edge->to));
    }
    ids->waiting.count = 0;
    ids->consecutive = true;
    ids->first = 0;
    interner_clear(&ids->names);
    interner_clear(&ids->awaited);
    return LODE_OK;
}
