/* Counts the holders of something that several threads share, and that the last one frees. */
#ifndef LODE_EXPLORER_REFERENCES_H
#define LODE_EXPLORER_REFERENCES_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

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

/* Calls release(thing), on a thread of its own if that hands back so many bytes that a key would
 * have to wait. */
void release_unhurried(void (*release)(void *thing), void *thing, size_t bytes);

#endif
