/* Writing patterns and data sets; see lode-formats(5). */
#ifndef LODE_WRITE_H
#define LODE_WRITE_H

#include "lode/mine.h"

/* All zeros gives a table on standard output. */
typedef struct {
    const char *format; /* NULL: by the path's ending, else "text" */
    /* NULL or "-": standard output. A file is replaced in one step, once it is whole. For
     * pictures, a folder (one that exists, or a path that ends in /) gets a file a pattern. */
    const char *path;
    bool records;              /* list each pattern's holders */
    bool embeddings;           /* and its matches in them */
    const char *sort;          /* a key of --sort, or NULL */
    const char *command;       /* the query in words, for the formats that show it; may be NULL */
    const char *const *inputs; /* paths that must not be overwritten; NULL, or ends with NULL */
    bool number_labels;        /* for data sets: integers in place of labels, and a legend */
    /* Called just before the first byte goes to standard output, from any thread; may be NULL. */
    void (*on_start)(void *context);
    void *context;
} lode_write_options;

/* Patterns in the order that they are to be written. */
typedef struct {
    size_t count;
    /* May be asked for any index, any number of times, on the writing thread. What it puts in
     * `found` lasts until the next call. It may leave the class supports and the records NULL:
     * they are then found by matching, if they are needed. */
    lode_status (*get)(void *context, size_t index, lode_found *found);
    void *context;
    bool partial; /* the search behind it did not finish */
} lode_pattern_list;

/* Writes the list as it is: `sort` does not apply. If it fails or is cancelled, an earlier file at
 * that path stays. */
lode_status lode_write(const lode_plan *plan, const lode_pattern_list *list,
                       const lode_write_options *options, lode_job *job);

/* Mines and writes. If the job stops early, what was found is written whole and the status says
 * why; such a partial result never replaces an earlier file, but goes beside it, with a note.
 * `count` receives the number of patterns written, and may be NULL. */
lode_status lode_mine_and_write(const lode_plan *plan, const lode_write_options *options,
                                lode_job *job, uint64_t *count);

/* Writes the records themselves, as "gspan" or "zaki". */
lode_status lode_write_dataset(const lode_dataset *data, const lode_write_options *options,
                               lode_job *job);

#endif
