/* Holds a whole result, packed, so that it can be written in another order than the search's. */
#ifndef LODE_WRITE_SORTED_H
#define LODE_WRITE_SORTED_H

#include "model/sort_key.h"
#include "write/format.h"

/* Ties go to the higher support, then to fewer edges, then to the one-line form in byte order. */
Outcome sorted_mine(const Report *report, SortKey key);

#endif
