/* Numbers distinct sequences of words from 0, in the order that they are first seen. */
#ifndef LODE_MINE_TREE_SEQUENCES_H
#define LODE_MINE_TREE_SEQUENCES_H

#include "model/vector.h"

typedef struct {
    size_t start;
    uint32_t length, hash;
} Sequence;

/* Start from (SequenceTable){.job = job}. */
typedef struct {
    lode_job *job;
    VECTOR(Sequence) sequences;
    Numbers words;
    Numbers slots; /* open addressing: a sequence's number, or LODE_NONE */
} SequenceTable;

/* LODE_NONE if the table lacks it. */
uint32_t sequences_find(const SequenceTable *table, const uint32_t *words, uint32_t length);

/* Adds the sequence if it is new. LODE_NONE if the job refuses. */
uint32_t sequences_add(SequenceTable *table, const uint32_t *words, uint32_t length);

static inline const uint32_t *sequences_words(const SequenceTable *table, uint32_t number) {
    return table->words.items + table->sequences.items[number].start;
}

/* O(1), and keeps the memory. */
static inline void sequences_clear(SequenceTable *table) {
    table->sequences.count = table->words.count = table->slots.count = 0;
}

void sequences_free(SequenceTable *table);

#endif
