#include "model/builder.h"

#include "model/chemistry.h"
#include "model/names.h"

/* Leaves room for a record's worth of growth below LODE_NONE. */
static const size_t most_items = 4000000000U;

lode_status builder_init(Builder *builder, lode_job *job) {
    *builder = (Builder){
        .job = job, .vertex_labels.job = job, .edge_labels.job = job, .class_names.job = job};
    lode_label blank;
    TRY(interner_add(&builder->vertex_labels, NO_TEXT, &blank));
    TRY(interner_add(&builder->edge_labels, NO_TEXT, &blank));
    /* So that a record's arrays are never NULL. */
    return VECTOR_RESERVE(job, &builder->labels, 1) && VECTOR_RESERVE(job, &builder->edges, 1)
               ? LODE_OK
               : LODE_OUT_OF_MEMORY;
}

void builder_free(Builder *builder) {
    lode_job *job = builder->job;
    interner_free(&builder->vertex_labels);
    interner_free(&builder->edge_labels);
    interner_free(&builder->class_names);
    VECTOR_FREE(job, &builder->vertex_starts);
    VECTOR_FREE(job, &builder->edge_starts);
    VECTOR_FREE(job, &builder->labels);
    VECTOR_FREE(job, &builder->edges);
    VECTOR_FREE(job, &builder->classes);
    captions_free(&builder->captions);
}

lode_status builder_begin_record(Builder *builder) {
    lode_job *job = builder->job;
    if (MAX(builder->labels.count, builder->edges.count) > most_items ||
        builder->vertex_starts.count > most_items) {
        return job_fail(job, LODE_BAD_INPUT,
                        "the data has over 4 billion records, vertices or edges; split it");
    }
    return VECTOR_PUSH(job, &builder->vertex_starts, (uint32_t)builder->labels.count) &&
                   VECTOR_PUSH(job, &builder->edge_starts, (uint32_t)builder->edges.count)
               ? LODE_OK
               : LODE_OUT_OF_MEMORY;
}

lode_graph builder_record(const Builder *builder, uint32_t record) {
    bool newest = record + 1 == builder_record_count(builder);
    const uint32_t *vertex = &builder->vertex_starts.items[record];
    const uint32_t *edge = &builder->edge_starts.items[record];
    return (lode_graph){(newest ? (uint32_t)builder->labels.count : vertex[1]) - vertex[0],
                        (newest ? (uint32_t)builder->edges.count : edge[1]) - edge[0],
                        builder->labels.items + vertex[0], builder->edges.items + edge[0]};
}

static size_t index_of_vertex(const Builder *builder, uint32_t vertex) {
    return builder->labels.count - builder_vertex_count(builder) + vertex;
}

lode_status builder_set_label(Builder *builder, uint32_t vertex, Slice label) {
    return interner_add(&builder->vertex_labels, label,
                        &builder->labels.items[index_of_vertex(builder, vertex)]);
}

lode_status builder_set_class(Builder *builder, uint32_t record, Slice name) {
    uint32_t index = LODE_NONE;
    if (name.length == 0 && record >= builder->classes.count) {
        return LODE_OK;
    }
    if (name.length > 0) {
        TRY(interner_add(&builder->class_names, name, &index));
    }
    return numbers_set(builder->job, &builder->classes, record, index, LODE_NONE);
}

lode_status builder_name_record(Builder *builder, Slice name) {
    Captions *captions = &builder->captions;
    uint32_t record = builder_record_count(builder) - 1, number = 0;
    if (slice_number(name, &number)) {
        if (record == 0) {
            captions->first_record_number = number;
        }
        if (number == captions->first_record_number + record &&
            record >= captions->record_names.starts.count) {
            return LODE_OK;
        }
    }
    return text_column_set(builder->job, &captions->record_names, record, name);
}

static lode_status store_vertex_name(Builder *builder, uint32_t vertex, Slice name) {
    return text_column_set(builder->job, &builder->captions.vertex_names,
                           index_of_vertex(builder, vertex), name);
}

lode_status builder_number_vertex(Builder *builder, uint32_t vertex, uint32_t number) {
    Numbers *firsts = &builder->captions.first_vertex_numbers;
    uint32_t record = builder_record_count(builder) - 1;
    if (number == (record < firsts->count ? firsts->items[record] : 0) + vertex) {
        return LODE_OK;
    }
    lode_name_buffer digits;
    return vertex == 0
               ? numbers_set(builder->job, firsts, record, number, 0)
               : store_vertex_name(builder, vertex, slice_of(spell_number(number, &digits)));
}

lode_status builder_name_vertex(Builder *builder, uint32_t vertex, Slice name) {
    uint32_t number;
    return slice_number(name, &number) ? builder_number_vertex(builder, vertex, number)
                                       : store_vertex_name(builder, vertex, name);
}

lode_status builder_set_word(Builder *builder, uint32_t vertex, Slice word, uint32_t position) {
    size_t index = index_of_vertex(builder, vertex);
    TRY(text_column_set(builder->job, &builder->captions.words, index, word));
    return numbers_set(builder->job, &builder->captions.word_positions, index, position, 0);
}

/* Sorts `interner` into `names`, and renumbers the `count` indices that lie `stride` bytes apart
 * from `first` on. */
static lode_status sort_and_renumber(const Interner *interner, lode_names *names, void *first,
                                     size_t count, size_t stride) {
    uint32_t *ranks = NULL;
    lode_status status = names_sort(interner, names, &ranks);
    for (size_t i = 0; status == LODE_OK && i < count; i++) {
        uint32_t *index = (void *)((char *)first + i * stride);
        *index = *index == LODE_NONE ? LODE_NONE : ranks[*index];
    }
    job_free(interner->job, ranks);
    return status;
}

static lode_status finish_classes(Builder *builder, lode_dataset *data) {
    Numbers *classes = &builder->classes;
    if (interner_count(&builder->class_names) == 0) {
        VECTOR_FREE(builder->job, classes);
        return LODE_OK;
    }
    TRY(numbers_set(builder->job, classes, data->record_count, LODE_NONE, LODE_NONE));
    TRY(sort_and_renumber(&builder->class_names, &data->class_names, classes->items,
                          data->record_count, sizeof *classes->items));
    data->class_sizes = job_alloc(builder->job, data->class_names.count, sizeof(uint32_t));
    if (!data->class_sizes) {
        return LODE_OUT_OF_MEMORY;
    }
    for (uint32_t record = 0; record < data->record_count; record++) {
        if (classes->items[record] != LODE_NONE) {
            data->class_sizes[classes->items[record]]++;
        }
    }
    return LODE_OK;
}

static bool labels_are_chemical(const Builder *builder, const lode_dataset *data) {
    Atom atom;
    bool chemical = !data->trees && data->vertex_labels.count > 1;
    for (uint32_t i = 1; chemical && i < data->vertex_labels.count; i++) {
        chemical = atom_of_label(data->vertex_labels.texts[i], &atom);
    }
    for (uint32_t i = 1; chemical && i < data->edge_labels.count; i++) {
        chemical = bond_of_label(data->edge_labels.texts[i]) != BOND_KINDS;
    }
    for (size_t i = 0; chemical && i < builder->labels.count; i++) {
        chemical = builder->labels.items[i] != LODE_BLANK;
    }
    for (size_t i = 0; chemical && i < builder->edges.count; i++) {
        chemical = builder->edges.items[i].label != LODE_BLANK;
    }
    return chemical;
}

/* Gives back a vector's spare room. */
static void *fitted(lode_job *job, void *items, size_t count, size_t size) {
    void *smaller = items ? job_realloc(job, items, count, size) : NULL;
    return smaller ? smaller : items;
}

#define TAKE_ITEMS(job, vector)                                                                    \
    fitted(job, g_steal_pointer(&(vector)->items), (vector)->count, sizeof *(vector)->items)

static lode_status fill(Builder *builder, lode_dataset *data) {
    lode_job *job = builder->job;
    TRY(builder_begin_record(builder)); /* where the last record ends */
    TRY(sort_and_renumber(&builder->vertex_labels, &data->vertex_labels, builder->labels.items,
                          builder->labels.count, sizeof(lode_label)));
    size_t labelled_edges = interner_count(&builder->edge_labels) > 1 ? builder->edges.count : 0;
    TRY(sort_and_renumber(&builder->edge_labels, &data->edge_labels, &builder->edges.items->label,
                          labelled_edges, sizeof(lode_edge)));
    TRY(finish_classes(builder, data));
    data->molecules = labels_are_chemical(builder, data);
    data->vertex_starts = TAKE_ITEMS(job, &builder->vertex_starts);
    data->edge_starts = TAKE_ITEMS(job, &builder->edge_starts);
    data->labels = TAKE_ITEMS(job, &builder->labels);
    data->edges = TAKE_ITEMS(job, &builder->edges);
    data->classes = TAKE_ITEMS(job, &builder->classes);
    *data->captions = builder->captions;
    builder->captions = (Captions){0};
    return LODE_OK;
}

lode_status builder_finish(Builder *builder, lode_dataset **out) {
    lode_dataset *data = g_new(lode_dataset, 1);
    *data = (lode_dataset){.trees = builder->trees,
                           .directed = builder->directed,
                           .mirrored = builder->mirrored,
                           .prefers_induced = builder->prefers_induced,
                           .prefers_unordered = builder->prefers_unordered,
                           .record_count = builder_record_count(builder),
                           .format = g_strdup(builder->trees ? "zaki" : "gspan"),
                           .assumptions = g_new0(char *, 1),
                           .captions = g_new0(Captions, 1)};
    lode_status status = fill(builder, data);
    if (status != LODE_OK) {
        lode_dataset_free(data);
        data = NULL;
    }
    *out = data;
    return status;
}
