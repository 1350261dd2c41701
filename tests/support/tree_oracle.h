/* A tree miner by brute force, straight from the definitions, that shares nothing with the engines.
 * It tries every set of nodes, so records must be tiny. Labels are single letters. */
#ifndef LODE_TESTS_TREE_ORACLE_H
#define LODE_TESTS_TREE_ORACLE_H

#include "lode/mine.h"

#include <glib.h>

/* One line for a pattern, such as "a(bc(d)) 2 records 0 3 classes 1 1". Unordered siblings are
 * sorted as text. The caller frees it. */
char *tree_result_line(const lode_plan *plan, const lode_found *found);

/* The lines of the plan's result, in no order. The plan has no filter, and at most 32 records. */
GPtrArray *tree_oracle_mine(const lode_plan *plan);

#endif
