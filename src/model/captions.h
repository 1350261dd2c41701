/* What the input calls its records and vertices, and a treebank's words. Mining reads none of it.
 * Names that are just consecutive numbers take no room. */
#ifndef LODE_MODEL_CAPTIONS_H
#define LODE_MODEL_CAPTIONS_H

#include "lode/dataset.h"
#include "model/slice.h"
#include "model/vector.h"

/* A text for some indices. */
typedef struct {
    Bytes texts;
    VECTOR(size_t) starts; /* one more than the place in `texts`; 0, or past the end, for none */
} TextColumn;

/* Vertices are indexed across the whole data set. A number past the end of its vector is 0. */
typedef struct lode_captions {
    TextColumn record_names, vertex_names, words;
    uint32_t first_record_number;
    Numbers first_vertex_numbers; /* by record */
    Numbers word_positions;
} Captions;

lode_status text_column_set(lode_job *job, TextColumn *column, size_t index, Slice text);
/* NULL if there is none. */
const char *text_column_get(const TextColumn *column, size_t index);
void text_column_free(lode_job *job, TextColumn *column);

/* Fills any gap before `index` with `filler`. */
lode_status numbers_set(lode_job *job, Numbers *numbers, size_t index, uint32_t value,
                        uint32_t filler);

const char *captions_record_name(const Captions *captions, uint32_t record,
                                 lode_name_buffer *buffer);
void captions_free(Captions *captions);

/* The digits of `number`, somewhere in `buffer`. */
const char *spell_number(uint32_t number, lode_name_buffer *buffer);

#endif
