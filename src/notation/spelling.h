/* How each notation writes a label. */
#ifndef LODE_NOTATION_SPELLING_H
#define LODE_NOTATION_SPELLING_H

#include "model/arena.h"
#include "notation/elements.h"
#include "notation/printer.h"

typedef enum {
    DIALECT_PATHS,
    DIALECT_SMILES,
    DIALECT_SMARTS,
    DIALECT_TREE,
    DIALECT_BRACKETS,
} Dialect;

Dialect dialect_of(const lode_space *space, Notation notation);

/* The length of the longest start of `text` that can stand as a label without braces. */
size_t bare_label_length(Dialect dialect, const char *text);

enum {
    SPELLING_PADDING = 16 /* this much of any `text` may be read */
};

typedef struct {
    uint64_t hash; /* of the label's text, and so the same in every data set */
    size_t length;
    bool lower_case;   /* an atom that is always aromatic */
    bool can_be_lower; /* an atom that is written as aromatic if a bond of its is */
    char text[];
} Spelling;

/* Indexed by label plus one, so that LODE_NONE has a place; filled as labels are met. */
typedef struct {
    const lode_dataset *data;
    Dialect dialect;
    AtomDetail detail;
    const Spelling **vertices, **edges;
    Arena arena;
} Spellings;

bool spellings_init(Spellings *spellings, const lode_dataset *data, Dialect dialect, lode_job *job);
void spellings_free(Spellings *spellings);

/* Spells the pattern's labels, and adds up their lengths. False if the job refuses the memory. */
bool spellings_prepare(Spellings *spellings, const lode_graph *pattern, size_t *length);

static inline const Spelling *vertex_spelling(const Spellings *spellings, lode_label label) {
    return spellings->vertices[(lode_label)(label + 1)];
}

static inline const Spelling *edge_spelling(const Spellings *spellings, lode_label label) {
    return spellings->edges[(lode_label)(label + 1)];
}

#endif
