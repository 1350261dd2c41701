/* The number of patterns of each size, and the sum of their supports. */
#ifndef LODE_WRITE_COUNTS_H
#define LODE_WRITE_COUNTS_H

#include "write/format.h"

Outcome counts_write_list(const Report *report, const lode_pattern_list *list);
Outcome counts_mine(const Report *report);

#endif
