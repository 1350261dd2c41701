/* The one way in which the search reaches a pattern. */
#ifndef LODE_EXPLAIN_MINIMUM_H
#define LODE_EXPLAIN_MINIMUM_H

#include "explain/teacher.h"

/* Fills the empty `code` with a graph's minimum DFS code, or with a tree's nodes in preorder,
 * unordered siblings in their canonical order. Every label is one of the teacher's, and a graph has
 * no isolated vertex unless that is all of it. */
lode_status minimum_code(const Teacher *teacher, const lode_graph *pattern, lode_job *job,
                         StepPath *code);

/* Why minimum_code cannot take this pattern, or NULL. */
const char *minimum_code_obstacle(const lode_graph *pattern);

#endif
