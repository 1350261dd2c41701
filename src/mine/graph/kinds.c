#include "mine/graph/kinds.h"

#include <stdlib.h>
#include <string.h>

/* A required label that is on fewer than one in this many vertices is ranked first. */
enum {
    RARE_LABEL_SHARE = 8
};

typedef struct {
    uint64_t weight;
    lode_label label;
    uint32_t uses;
} WeighedLabel;

static int compare_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

static int compare_labels(const void *a, const void *b) {
    const WeighedLabel *first = a, *second = b;
    int by_weight = compare_numbers(first->weight, second->weight);
    return by_weight ? by_weight : compare_numbers(first->label, second->label);
}

/* A few records may use few of very many labels, and the rest are in order already. */
static void sort_labels(WeighedLabel *labels, uint32_t count) {
    uint32_t weightless = 0;
    for (uint32_t i = 0; i < count; i++) {
        WeighedLabel label = labels[i];
        if (label.weight == 0) {
            labels[i] = labels[weightless];
            labels[weightless++] = label;
        }
    }
    qsort(labels + weightless, count - weightless, sizeof *labels, compare_labels);
}

static void weigh_by_occurrences(const EngineSpec *spec, WeighedLabel *labels) {
    uint64_t vertices = 0;
    for (uint32_t i = 0; i < spec->record_count; i++) {
        lode_graph record = lode_record(spec->space->data, spec->records[i]);
        for (uint32_t v = 0; v < record.vertex_count; v++) {
            labels[record.labels[v]].weight = ++labels[record.labels[v]].uses;
        }
        vertices += record.vertex_count;
    }
    lode_label required = spec->required_label;
    if (required != LODE_NONE && labels[required].weight * RARE_LABEL_SHARE < vertices) {
        labels[required].weight = 0;
    }
}

static lode_status rebuild(KindTable *table, size_t size, lode_job *job) {
    job_free(job, table->table);
    table->table = job_alloc(job, size, sizeof *table->table);
    if (!table->table) {
        return LODE_OUT_OF_MEMORY;
    }
    memset(table->table, 0xFF, size * sizeof *table->table);
    table->mask = size - 1;
    for (uint32_t kind = 0; kind < table->kinds.count; kind++) {
        *kind_table_slot(table, table->kinds.items[kind].key) = kind;
    }
    return LODE_OK;
}

lode_status kind_table_init(KindTable *table, const EngineSpec *spec) {
    uint32_t count = table->label_count = spec->space->data->vertex_labels.count;
    table->rank_of_label = job_alloc(spec->job, count, sizeof *table->rank_of_label);
    table->label_of_rank = job_alloc(spec->job, count, sizeof *table->label_of_rank);
    table->most_uses = job_alloc(spec->job, count, sizeof *table->most_uses);
    WeighedLabel *labels = job_alloc(spec->job, count, sizeof *labels);
    if (!table->rank_of_label || !table->label_of_rank || !table->most_uses || !labels) {
        job_free(spec->job, labels);
        return LODE_OUT_OF_MEMORY;
    }
    const uint32_t *given = spec->textbook ? spec->textbook->vertex_ranks : NULL;
    for (lode_label label = 0; label < count; label++) {
        labels[label] = (WeighedLabel){given ? given[label] : 0, label, 0};
    }
    if (!spec->textbook) {
        weigh_by_occurrences(spec, labels);
    }
    sort_labels(labels, count);
    for (uint32_t rank = 0; rank < count; rank++) {
        table->label_of_rank[rank] = labels[rank].label;
        table->rank_of_label[labels[rank].label] = rank;
        table->most_uses[rank] =
            spec->textbook || spec->space->wild_vertices ? UINT32_MAX : labels[rank].uses;
    }
    job_free(spec->job, labels);
    return rebuild(table, 1024, spec->job);
}

lode_status kind_add(KindTable *table, KindKey key, lode_job *job) {
    if (table->kinds.count == MOST_KINDS) {
        return job_fail(job, LODE_BAD_INPUT,
                        "the data has over %d pairs of an edge label and a vertex label",
                        MOST_KINDS);
    }
    if (!VECTOR_PUSH(
            job, &table->kinds,
            (Kind){.key = key, .to_rank = table->rank_of_label[key.to_label], .occurrences = 1})) {
        return LODE_OUT_OF_MEMORY;
    }
    *kind_table_slot(table, key) = (uint32_t)table->kinds.count - 1;
    return table->kinds.count * 4 > table->mask ? rebuild(table, (table->mask + 1) * 2, job)
                                                : LODE_OK;
}

static int compare_kinds(const void *a, const void *b) {
    const Kind *first = a, *second = b;
    int order = compare_numbers(first->order, second->order);
    order = order ? order : compare_numbers(first->to_rank, second->to_rank);
    order = order ? order : compare_numbers(first->key.edge_label, second->key.edge_label);
    return order ? order : compare_numbers(first->key.reversed, second->key.reversed);
}

lode_status kind_table_sort(KindTable *table, const EngineSpec *spec) {
    const Textbook *textbook = spec->textbook;
    for (size_t i = 0; i < table->kinds.count; i++) {
        Kind *kind = &table->kinds.items[i];
        lode_label edge = kind->key.edge_label;
        kind->order = !textbook              ? kind->occurrences
                      : textbook->edge_ranks ? textbook->edge_ranks[edge]
                                             : edge;
    }
    if (table->kinds.count > 0) {
        qsort(table->kinds.items, table->kinds.count, sizeof(Kind), compare_kinds);
    }
    return rebuild(table, table->mask + 1, spec->job);
}

void kind_table_free(KindTable *table, lode_job *job) {
    VECTOR_FREE(job, &table->kinds);
    job_free(job, table->table);
    job_free(job, table->rank_of_label);
    job_free(job, table->label_of_rank);
    job_free(job, table->most_uses);
}
