/* The inner loops of the two formats that large benchmark files come in. Each function reads
 * within a line that ends with '\n', and so checks no bounds. */
#ifndef LODE_READ_SCAN_H
#define LODE_READ_SCAN_H

#include "model/interner.h"

/* Reads what slice_number would accept, and moves past it. */
static inline bool scan_number(const char **cursor, uint32_t *number) {
    const char *start = *cursor, *at = start + 1;
    uint32_t value = (uint32_t)(*start - '0');
    if (value > 9) {
        return false;
    }
    for (; is_digit(*at); at++) {
        value = value * 10 + (uint32_t)(*at - '0');
    }
    *cursor = at;
    *number = value;
    return at - start <= (*start == '0' ? 1 : 9);
}

enum {
    CACHED_NUMBERS = 1 << 16
};

/* The labels of small numbers, by value; the blank for one not yet seen. Only the pages that are
 * used get touched. */
typedef struct NumberCache {
    lode_label labels[CACHED_NUMBERS];
} NumberCache;

/* Reads a word, which may be empty, as a label, and moves past it. */
static inline lode_status scan_label(const char **cursor, NumberCache *cache, Interner *labels,
                                     lode_label *label) {
    const char *start = *cursor, *at = start;
    uint32_t number = 0;
    bool small = scan_number(&at, &number) && number < CACHED_NUMBERS && is_space(*at);
    if (small && cache->labels[number] != LODE_BLANK) {
        *cursor = at;
        *label = cache->labels[number];
        return LODE_OK;
    }
    while (!is_space(*at)) {
        at++;
    }
    *cursor = at;
    TRY(interner_add(labels, slice_between(start, at), label));
    if (small) {
        cache->labels[number] = *label;
    }
    return LODE_OK;
}

#endif
