/* The result on show, with a cursor that stays on its pattern as results replace one another. */
#ifndef LODE_EXPLORER_ROWS_H
#define LODE_EXPLORER_ROWS_H

#include "explorer/result.h"

/* The pattern that the user last chose. It is remembered while no row has it. */
typedef struct {
    char *text;       /* NULL: nothing is chosen, and the cursor stays at the top */
    PatternId id;     /* in the store of the result on show, or LODE_NONE */
    uint32_t support; /* LODE_NONE once the space has changed */
    uint32_t edge_count;
    uint64_t fingerprint;
} Anchor;

typedef struct {
    Result *result; /* may be NULL */
    size_t cursor;
    Anchor anchor;
    GHashTable *texts; /* by pattern, for rows that have been on screen */
    StepPath path;
    lode_job *job; /* pays for `path` */
} Rows;

void rows_init(Rows *rows);
void rows_free(Rows *rows);

/* Takes over `result`, which may be NULL. */
void rows_show(Rows *rows, Result *result);

static inline size_t rows_count(const Rows *rows) {
    return result_count(rows->result);
}

void rows_choose(Rows *rows, size_t row);
/* The cursor goes to this pattern now if a row has it, or later when one does. */
void rows_choose_pattern(Rows *rows, const lode_graph *pattern, const char *text, uint32_t support);
/* Puts the cursor at the top, and keeps it there. */
void rows_forget_choice(Rows *rows);

/* Without labels and edges. */
lode_found rows_summary(const Rows *rows, size_t row);
/* Lasts until the next call on `rows`. NULL if memory is short. */
const lode_graph *rows_pattern(Rows *rows, size_t row);
/* Lasts until the next rows_show or rows_text. */
const char *rows_text(Rows *rows, size_t row);
/* The text if it costs nothing, or else NULL. */
const char *rows_known_text(const Rows *rows, size_t row);

#endif
