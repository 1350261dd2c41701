/* Makes a data set, one record after another. The functions that add to it act on the newest
 * record. After any failure, only builder_free may be called. */
#ifndef LODE_MODEL_BUILDER_H
#define LODE_MODEL_BUILDER_H

#include "model/captions.h"
#include "model/interner.h"

typedef struct {
    lode_job *job;
    bool trees, directed, mirrored, prefers_induced, prefers_unordered;
    /* Labels and classes index these until builder_finish sorts them. */
    Interner vertex_labels, edge_labels, class_names;
    Numbers vertex_starts, edge_starts; /* by record */
    Numbers labels;
    VECTOR(lode_edge) edges;
    Numbers classes; /* may be shorter than the records */
    Captions captions;
} Builder;

lode_status builder_init(Builder *builder, lode_job *job);
void builder_free(Builder *builder);

/* Moves what was built into `out`, with labels and classes in textbook order. The builder must
 * still be freed. */
lode_status builder_finish(Builder *builder, lode_dataset **out);

lode_status builder_begin_record(Builder *builder);

static inline uint32_t builder_record_count(const Builder *builder) {
    return (uint32_t)builder->vertex_starts.count;
}

/* Of the newest record. */
static inline uint32_t builder_vertex_count(const Builder *builder) {
    return (uint32_t)builder->labels.count -
           builder->vertex_starts.items[builder->vertex_starts.count - 1];
}

/* Any record so far; it lasts until the next addition. */
lode_graph builder_record(const Builder *builder, uint32_t record);

static inline lode_status builder_push_vertex(Builder *builder, lode_label label) {
    return VECTOR_PUSH(builder->job, &builder->labels, label) ? LODE_OK : LODE_OUT_OF_MEMORY;
}

/* An empty label is the blank. */
static inline lode_status builder_add_vertex(Builder *builder, Slice label) {
    lode_label index;
    TRY(interner_add(&builder->vertex_labels, label, &index));
    return builder_push_vertex(builder, index);
}

static inline lode_status builder_push_edge(Builder *builder, lode_edge edge) {
    return VECTOR_PUSH(builder->job, &builder->edges, edge) ? LODE_OK : LODE_OUT_OF_MEMORY;
}

static inline lode_status builder_add_edge(Builder *builder, uint32_t from, uint32_t to,
                                           Slice label) {
    lode_label index;
    TRY(interner_add(&builder->edge_labels, label, &index));
    return builder_push_edge(builder, (lode_edge){from, to, index});
}

/* Trees grow in preorder. `*current` is the node being filled, LODE_NONE before the root;
 * builder_descend gives it a last child and moves there, and builder_ascend moves back. */
static inline lode_status builder_descend_to(Builder *builder, uint32_t *current,
                                             lode_label label) {
    uint32_t parent = *current;
    *current = builder_vertex_count(builder);
    if (parent != LODE_NONE) {
        TRY(builder_push_edge(builder, (lode_edge){parent, *current, LODE_BLANK}));
    }
    return builder_push_vertex(builder, label);
}

static inline lode_status builder_descend(Builder *builder, uint32_t *current, Slice label) {
    lode_label index;
    TRY(interner_add(&builder->vertex_labels, label, &index));
    return builder_descend_to(builder, current, index);
}

static inline void builder_ascend(const Builder *builder, uint32_t *current) {
    uint32_t first_edge = builder->edge_starts.items[builder->edge_starts.count - 1];
    *current = *current == 0 ? LODE_NONE : builder->edges.items[first_edge + *current - 1].from;
}

lode_status builder_set_label(Builder *builder, uint32_t vertex, Slice label);
/* An empty name is no class. */
lode_status builder_set_class(Builder *builder, uint32_t record, Slice name);

/* A record without a name is known by its position. */
lode_status builder_name_record(Builder *builder, Slice name);
/* A vertex without a name is known by its position. Vertices are named in their order. */
lode_status builder_number_vertex(Builder *builder, uint32_t vertex, uint32_t number);
lode_status builder_name_vertex(Builder *builder, uint32_t vertex, Slice name);
lode_status builder_set_word(Builder *builder, uint32_t vertex, Slice word, uint32_t position);

#endif
