/* A support threshold as people write it. */
#ifndef LODE_MODEL_THRESHOLD_H
#define LODE_MODEL_THRESHOLD_H

#include <stdint.h>

/* Reads "21", "5%" or "0.05" as a number of records, at least 1. A share of `population` rounds
 * up, in exact decimal arithmetic. Returns NULL, or a constant text that says what is wrong. */
const char *threshold_parse(const char *text, uint32_t population, uint32_t *records);

#endif
