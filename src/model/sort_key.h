/* What results are sorted by. Each key puts the best first: the highest support, the most edges,
 * the smallest p, and one-line forms in byte order. */
#ifndef LODE_MODEL_SORT_KEY_H
#define LODE_MODEL_SORT_KEY_H

#include "lode/mine.h"

typedef enum {
    SORT_SUPPORT,
    SORT_EDGES,
    SORT_VERTICES,
    SORT_PATTERN,
    /* The rest need class supports. */
    SORT_ENRICHMENT,
    SORT_P,
    SORT_OTHERS, /* the share of the classes that the target is set against */
    SORT_CLASS,
} SortKind;

/* All zeros is the highest support first. */
typedef struct {
    SortKind kind;
    uint32_t class_index; /* for SORT_CLASS */
    bool reversed;
} SortKey;

/* Reads support, edges, vertices, pattern, enrichment, p, others or support:CLASS. A leading minus
 * reverses the order; so may a last :asc or :desc. A mistake is LODE_BAD_QUERY. */
lode_status sort_key_parse(const lode_plan *plan, const char *text, lode_job *job, SortKey *out);

/* What sort_key_parse reads as this key. The caller frees it. */
char *sort_key_text(const lode_plan *plan, SortKey key);

static inline bool sort_key_needs_classes(SortKey key) {
    return key.kind >= SORT_ENRICHMENT;
}

/* Whether the quantity falls down the list. */
bool sort_key_descends(SortKey key);

/* Patterns with smaller values come first, reversed or not. It is 0 for SORT_PATTERN, where the
 * caller compares texts. Of the pattern it reads only the two counts. */
double sort_key_value(const lode_plan *plan, SortKey key, const lode_found *found);

#endif
