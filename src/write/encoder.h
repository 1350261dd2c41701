/* A format that is written a pattern at a time. Any worker encodes; only the running id is put in
 * when the bytes are delivered in order. */
#ifndef LODE_WRITE_ENCODER_H
#define LODE_WRITE_ENCODER_H

#include "write/format.h"
#include "write/pen.h"

typedef struct Encoder {
    Escape escape_label;    /* NULL if it writes no labels of its own */
    bool escape_reversible; /* see label_texts_init */
    bool prints;            /* it uses `line`, in this notation: */
    Notation notation;
    bool reads_structure;  /* it uses the pattern's labels or edges, not just their numbers */
    const char *before_id; /* what starts each entry; NULL if entries have no id */
    unsigned id_width;     /* the id is padded on the left to this many columns */

    /* These two may be NULL. The caller frees the footer. */
    void (*header)(Pen *pen);
    char *(*footer)(const lode_plan *plan, uint64_t count, bool partial);
    /* Writes all that follows the id. */
    void (*encode)(Pen *pen, const lode_found *found, const char *line);
} Encoder;

extern const Encoder text_encoder, csv_encoder, jsonl_encoder, gspan_encoder, zaki_encoder,
    brackets_encoder, smarts_encoder;

/* The members of a JSON object that give the class statistics, or the holders, each after a comma.
 */
void jsonl_write_classes(Pen *pen, const uint32_t *class_supports);
void jsonl_write_records(Pen *pen, const lode_found *found);
/* A MatchWriter, for an item of the array "embeddings". */
void jsonl_write_match(Pen *pen, const lode_graph *pattern, uint32_t record,
                       const lode_match *match, uint64_t ordinal);

/* The vertex and edge lines of gSpan text, and Zaki's string encoding, for patterns and records. */
void gspan_write_graph(Pen *pen, const lode_graph *graph);
void zaki_write_tree(Pen *pen, const lode_graph *tree);

#endif
