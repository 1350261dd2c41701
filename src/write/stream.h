/* Drives an encoder: patterns become entries on any worker, and the entries are numbered and
 * written in order. */
#ifndef LODE_WRITE_STREAM_H
#define LODE_WRITE_STREAM_H

#include "write/encoder.h"

typedef struct {
    const Report *report;
    const Encoder *encoder;
    LabelTexts vertex_labels, edge_labels;
    Pen *pens; /* by worker */
    Bytes header, entry;
    uint64_t count; /* of the entries written */
} Stream;

/* Free it even after a failure. */
lode_status stream_init(Stream *stream, const Report *report);
void stream_free(Stream *stream);

/* Appends the entry's size and then the entry, or on a failure nothing. `line` is the pattern's
 * one-line form if the caller has it, or NULL. */
lode_status stream_encode(Stream *stream, unsigned worker, const lode_found *found,
                          const char *line, Bytes *out);

/* Writes the entry that starts at `*bytes`, and moves past it. */
lode_status stream_deliver_one(Stream *stream, const char **bytes);

/* Encodes and delivers. */
lode_status stream_write(Stream *stream, const lode_found *found, const char *line);

/* Writes the footer, if the outcome has a result, and sets its count. */
void stream_finish(Stream *stream, Outcome *outcome);

/* Writes the patterns in search order, as they are found. */
Outcome stream_mine(const Report *report);

lode_status stream_list(const Report *report, const lode_pattern_list *list);

#endif
