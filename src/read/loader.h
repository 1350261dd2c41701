/* What the readers share while a data set is loaded, and what each must provide. */
#ifndef LODE_READ_LOADER_H
#define LODE_READ_LOADER_H

#include "lode/read.h"
#include "model/builder.h"
#include "read/attribute.h"
#include "read/input.h"

typedef struct {
    lode_job *job;
    const lode_read_options *options;
    Builder builder;
    GPtrArray *assumptions;

    Input *input;          /* the file being read */
    uint32_t file_records; /* begun or skipped in it */

    bool stated_undirected, charged_for_rdkit;
    Attribute vertex_label, edge_label, record_class;
    Numbers skipped; /* for each record that was left out, how many were kept before it */
    uint32_t unreported_records;
    struct NumberCache *number_caches; /* for vertex labels, and for edge labels */
    struct TuDataset *tudataset;
} Loader;

/* Which options a format heeds, and how it behaves. */
enum {
    TAKES_LABEL = 1 << 0,
    TAKES_EDGE_LABEL = 1 << 1,
    TAKES_CLASS = 1 << 2,
    TAKES_MOLECULE_OPTIONS = 1 << 3,
    TAKES_EDGE_COLUMNS = 1 << 4,
    TAKES_WORDS = 1 << 5,
    HOLDS_TREES = 1 << 6,
    MAY_LIST_REVERSE_EDGES = 1 << 7,
    SPANS_FILES = 1 << 8
};

typedef struct {
    const char *name;
    unsigned traits;
    /* `head` is the file's first lines. */
    bool (*recognise)(const Loader *loader, Slice head);
    lode_status (*read)(Loader *loader, Input *input);
    lode_status (*finish)(Loader *loader); /* after the last file; may be NULL */
} InputFormat;

/* As lode_load, of a file that is open already. */
lode_status load_input(Input *input, const lode_read_options *options, lode_dataset **out);

/* Starts a record, which must then be named. */
lode_status loader_begin_record(Loader *loader);
/* Without a name, the record is known by its place in the file, from 1. */
lode_status loader_name_record(Loader *loader, Slice name);
/* Fails with `problem`, or under --skip-bad notes it and counts the record as left out. */
lode_status loader_skip_record(Loader *loader, size_t line, const char *problem);
/* These apply --class-cutoff, the first to the newest record. `line` is for its message. */
lode_status loader_set_class(Loader *loader, Slice value, size_t line);
lode_status loader_set_class_of(Loader *loader, uint32_t record, Slice value, size_t line);
/* The input says that an edge is directed, or that it is not. */
lode_status loader_state_direction(Loader *loader, bool directed);
/* Records a sentence on how the input was read, once. */
void loader_assume(Loader *loader, const char *format, ...) G_GNUC_PRINTF(2, 3);
void loader_assume_treebank(Loader *loader);

#endif
