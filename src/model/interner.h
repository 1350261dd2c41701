/* Numbers distinct texts from 0, in the order in which they are first seen. */
#ifndef LODE_MODEL_INTERNER_H
#define LODE_MODEL_INTERNER_H

#include "lode/graph.h"
#include "model/slice.h"
#include "model/vector.h"

typedef struct {
    uint64_t key; /* a short text itself, or a long one's hash; 0 in a free slot */
    uint32_t index;
} InternerSlot;

/* Start from (Interner){.job = job}. */
typedef struct {
    lode_job *job;
    InternerSlot *slots;
    size_t slot_count; /* 0 or a power of two */
    Bytes texts;       /* each ends with a NUL */
    VECTOR(size_t) ends;
} Interner;

static inline uint32_t interner_count(const Interner *interner) {
    return (uint32_t)interner->ends.count;
}

/* LODE_NONE if `text` has not been added. */
uint32_t interner_find(const Interner *interner, Slice text);
lode_status interner_add(Interner *interner, Slice text, uint32_t *index);
/* Ends with a NUL, and lasts until the next addition. */
Slice interner_text(const Interner *interner, uint32_t index);
/* Costs no more than the additions since the last clearing did. */
void interner_clear(Interner *interner);
void interner_free(Interner *interner);

#endif
