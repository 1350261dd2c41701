#include "read/reshape.h"

#include <stdlib.h>

typedef VECTOR(lode_edge) Edges;

static int compare_edges(const void *first, const void *second) {
    return memcmp(first, second, sizeof(lode_edge));
}

/* `scratch` has room for the record's edges. */
static bool edges_pair_off(lode_graph record, lode_edge *scratch, size_t *pairs) {
    lode_edge *rising = scratch, *end = scratch + record.edge_count, *falling = end;
    for (uint32_t i = 0; i < record.edge_count; i++) {
        lode_edge edge = record.edges[i];
        if (edge.from < edge.to) {
            *rising++ = edge;
        } else if (edge.from > edge.to) {
            *--falling = (lode_edge){edge.to, edge.from, edge.label};
        }
    }
    size_t count = (size_t)(rising - scratch);
    if (count != (size_t)(end - falling)) {
        return false;
    }
    qsort(scratch, count, sizeof *scratch, compare_edges);
    qsort(falling, count, sizeof *scratch, compare_edges);
    *pairs += count;
    return memcmp(scratch, falling, count * sizeof *scratch) == 0;
}

static lode_status find_whether_mirrored(Builder *builder, Edges *scratch) {
    size_t pairs = 0;
    for (uint32_t i = 0; i < builder_record_count(builder); i++) {
        lode_graph record = builder_record(builder, i);
        TRY(job_poll(builder->job));
        if (!VECTOR_RESERVE(builder->job, scratch, (size_t)record.edge_count + 1)) {
            return LODE_OUT_OF_MEMORY;
        }
        if (!edges_pair_off(record, scratch->items, &pairs)) {
            return LODE_OK;
        }
    }
    builder->mirrored = pairs > 0;
    return LODE_OK;
}

lode_status merge_reverse_edges(Builder *builder) {
    Edges scratch = {0};
    lode_status status = find_whether_mirrored(builder, &scratch);
    VECTOR_FREE(builder->job, &scratch);
    if (builder->mirrored) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < builder_record_count(builder); i++) {
            lode_graph record = builder_record(builder, i);
            builder->edge_starts.items[i] = kept;
            for (uint32_t edge = 0; edge < record.edge_count; edge++) {
                if (record.edges[edge].from <= record.edges[edge].to) {
                    builder->edges.items[kept++] = record.edges[edge];
                }
            }
        }
        builder->edges.count = kept;
    }
    return status;
}

lode_status rename_labels(Builder *builder, bool of_edges, Renamer rename, void *context) {
    Interner *old = of_edges ? &builder->edge_labels : &builder->vertex_labels;
    Interner renamed = {.job = builder->job};
    lode_label *indices = job_alloc(builder->job, interner_count(old), sizeof *indices);
    lode_status status = indices ? interner_add(&renamed, NO_TEXT, indices) : LODE_OUT_OF_MEMORY;
    for (uint32_t i = 1; status == LODE_OK && i < interner_count(old); i++) {
        status = interner_add(&renamed, rename(context, interner_text(old, i)), &indices[i]);
    }
    size_t count = of_edges ? builder->edges.count : builder->labels.count;
    for (size_t i = 0; status == LODE_OK && i < count; i++) {
        lode_label *label = of_edges ? &builder->edges.items[i].label : &builder->labels.items[i];
        *label = indices[*label];
    }
    job_free(builder->job, indices);
    interner_free(old);
    *old = renamed;
    return status;
}
