/* How a pattern's support differs between classes. One class is set against all the others
 * together: the focus, or without one the class in which the pattern is commonest. Records that
 * are in no class take no part. */
#ifndef LODE_MODEL_STATISTICS_H
#define LODE_MODEL_STATISTICS_H

#include "lode/query.h"

typedef struct {
    uint32_t target;                    /* the class */
    uint32_t support, size;             /* its holders and its records */
    uint32_t other_support, other_size; /* those of the other classes */
} Contrast;

/* The data must have classes. */
Contrast contrast_of(const lode_plan *plan, const uint32_t *class_supports);

/* From 0 to 1; 0 of nothing is 0. */
static inline double share_of(uint32_t support, uint32_t size) {
    return size > 0 ? (double)support / size : 0;
}

/* Fold enrichment: the pattern's share of the class over its share of all classes together. 1 is
 * no difference. Always finite. */
double contrast_enrichment(const Contrast *contrast);

/* Fisher's exact test, two-sided and not corrected for the number of patterns. As a logarithm to
 * base 10, because real data gives values below the smallest double. A few microseconds. */
double contrast_log10_p(const Contrast *contrast);

typedef struct {
    char text[24];
} PValueText;

/* Three significant digits, such as 0.0312 or 4.10e-512: a number in JSON and CSV too. */
PValueText p_value_text(double log10_p);

#endif
