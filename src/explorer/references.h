/* Counts the holders of something that several threads share, and that the last one frees. */
#ifndef LODE_EXPLORER_REFERENCES_H
#define LODE_EXPLORER_REFERENCES_H

#include <stdatomic.h>
#include <stdbool.h>

/* All zeros is one holder. */
typedef struct {
    _Atomic unsigned others;
} References;

static inline void references_add(References *references) {
    references->others++;
}

/* True for the last holder. */
static inline bool references_drop(References *references) {
    return references->others-- == 0;
}

#endif
