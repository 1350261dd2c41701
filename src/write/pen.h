/* What an encoder writes with. Each worker has its own. A refused allocation sticks in `failed`, so
 * encoders need not check each call. */
#ifndef LODE_WRITE_PEN_H
#define LODE_WRITE_PEN_H

#include "lode/match.h"
#include "lode/mine.h"
#include "notation/printer.h"
#include "write/label_texts.h"

#include <string.h>

/* The text of the last pattern's vertices or edges. The next pattern of a depth-first search
 * starts with nearly all the same ones. */
typedef struct {
    Bytes items; /* those vertices or edges themselves */
    Bytes text;
    VECTOR(size_t) ends; /* of each item's text */
} PrefixCache;

typedef struct {
    const lode_plan *plan; /* NULL when a data set is written */
    lode_job *job;
    const LabelTexts *vertex_labels, *edge_labels;
    bool records, embeddings;
    Bytes *out;
    bool failed;

    Printer *printer;
    Bytes line; /* what the printer last wrote */
    GString *scratch;
    Numbers path;
    PrefixCache vertices, edges;
    char padding[64]; /* keeps two workers' pens off one cache line */
} Pen;

void pen_free(Pen *pen);

static inline void pen_bytes(Pen *pen, const void *bytes, size_t size) {
    Bytes *out = pen->out;
    if (!VECTOR_RESERVE(pen->job, out, out->count + size + 1)) {
        pen->failed = true;
        return;
    }
    memcpy(out->items + out->count, bytes, size);
    out->count += size;
}

static inline void pen_text(Pen *pen, const char *text) {
    pen_bytes(pen, text, strlen(text));
}

/* The number's digits end just before `end`. Returns where they start: at most 20 bytes back. */
static inline char *digits_before(char *end, uint64_t number) {
    do {
        *--end = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    return end;
}

void pen_number(Pen *pen, uint64_t number);
void pen_label(Pen *pen, const LabelTexts *labels, lode_label label);
void pen_escaped(Pen *pen, Escape escape, const char *text);

/* Writes one vertex or one edge, in a way that depends only on it and on its index. */
typedef void (*ItemWriter)(Pen *pen, const lode_graph *graph, uint32_t index);
void pen_vertices(Pen *pen, const lode_graph *graph, ItemWriter write);
void pen_edges(Pen *pen, const lode_graph *graph, ItemWriter write);

/* Calls `write` for each match in each of the pattern's holders. `ordinal` counts them from 0. */
typedef void (*MatchWriter)(Pen *pen, const lode_graph *pattern, uint32_t record,
                            const lode_match *match, uint64_t ordinal);
void pen_matches(Pen *pen, const lode_found *found, MatchWriter write);

#endif
