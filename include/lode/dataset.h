/* A data set: records that are all graphs or all rooted trees. It never changes once loaded, so
 * any number of threads may read it. */
#ifndef LODE_DATASET_H
#define LODE_DATASET_H

#include "lode/graph.h"
#include "lode/job.h"

/* Distinct UTF-8 texts in textbook order: numbers by value, then the rest by their bytes.
 * Comparing two indices therefore compares their texts. */
typedef struct {
    uint32_t count;
    char **texts;
} lode_names;

/* The index of `text`, or LODE_NONE. O(log count). */
uint32_t lode_names_find(const lode_names *names, const char *text);

typedef struct {
    bool trees;
    bool molecules;                           /* the labels are elements and bond types */
    bool marks_aromatic_atoms, marks_charges; /* it was read so, whether or not any atom shows it */
    bool directed;                            /* the format says so */
    /* Every edge but the loops was also listed in reverse, and each pair is stored once. */
    bool mirrored;
    bool prefers_induced, prefers_unordered;

    uint32_t record_count;
    /* Record r owns [vertex_starts[r], vertex_starts[r + 1]) of `labels`; edges likewise. An
     * edge's ends count from its record's first vertex. */
    uint32_t *vertex_starts, *edge_starts;
    lode_label *labels;
    lode_edge *edges;
    lode_names vertex_labels, edge_labels; /* index 0 is always the blank, "" */

    lode_names class_names;
    uint32_t *classes;     /* by record, LODE_NONE for no class; NULL without classes */
    uint32_t *class_sizes; /* by class */
    char **class_choices;  /* what --class could name, ending with NULL; NULL if nothing */

    char *format;       /* as --from names it */
    char **assumptions; /* sentences on how the input was read; ends with NULL */
    struct lode_captions *captions;
} lode_dataset;

static inline lode_graph lode_record(const lode_dataset *data, uint32_t record) {
    uint32_t vertex = data->vertex_starts[record], edge = data->edge_starts[record];
    lode_graph graph = {data->vertex_starts[record + 1] - vertex,
                        data->edge_starts[record + 1] - edge, data->labels + vertex,
                        data->edges + edge};
    return graph;
}

/* Room for a name that is only a number, and so is not stored. */
typedef struct {
    char text[24];
} lode_name_buffer;

/* The input's own names. The result lives as long as both `data` and `buffer`. */
const char *lode_record_name(const lode_dataset *data, uint32_t record, lode_name_buffer *buffer);
const char *lode_vertex_name(const lode_dataset *data, uint32_t record, uint32_t vertex,
                             lode_name_buffer *buffer);

/* A treebank's word at this node, or NULL. `position` receives its place in the sentence,
 * from 0. */
const char *lode_vertex_word(const lode_dataset *data, uint32_t record, uint32_t vertex,
                             uint32_t *position);

void lode_dataset_free(lode_dataset *data);

#endif
