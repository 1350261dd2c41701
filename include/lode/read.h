/* Loading data sets. */
#ifndef LODE_READ_H
#define LODE_READ_H

#include "lode/dataset.h"

/* All zeros gives the defaults. Each field is a command-line option; see lode-formats(5). */
typedef struct {
    char *from; /* NULL: by content */
    char *encoding;
    char *label, *edge_label;
    char *label_names, *edge_label_names; /* files that name numeric labels */
    char *class_column, *class_cutoff, *class_file;
    char *smiles_column, *name_column;
    char *graph_column, *source_column, *target_column;
    char *source_label_column, *target_label_column;
    bool keep_reverse_edges;
    bool split_components;
    bool skip_bad;
    bool hydrogens, aromatic_atoms, charges;
    bool words, function_tags;
} lode_read_options;

/* The names that `from` takes, for an index from 0; NULL after the last. */
const char *lode_input_format(size_t index);

/* Reads files, folders, archives or "-" as one data set. `paths` ends with NULL, and `options`
 * may be NULL. */
lode_status lode_load(const char *const *paths, const lode_read_options *options, lode_job *job,
                      lode_dataset **out);

#endif
