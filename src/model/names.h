/* Making the tables of labels and classes. */
#ifndef LODE_MODEL_NAMES_H
#define LODE_MODEL_NAMES_H

#include "lode/dataset.h"
#include "model/interner.h"

/* Whether `text` is a decimal number such as 7, -1 or 0.25. */
bool name_is_number(const char *text);

/* Sorts the interner's texts into `names`, in textbook order: the blank, then numbers by value,
 * then the rest by their bytes. Its `texts` is one block for free(). `ranks`, for job_free,
 * receives each text's new index. */
lode_status names_sort(const Interner *interner, lode_names *names, uint32_t **ranks);

#endif
