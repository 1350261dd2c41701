/* Assertions on how text is loaded. What follows the texts is fields of lode_read_options, or 0. */
#ifndef LODE_TESTS_READING_H
#define LODE_TESTS_READING_H

#include "support/datasets.h"
#include "support/testing.h"

/* Each record as `name/class: A B _ | 0-1 x, 1-2`, with "; " between records. A blank vertex is _,
 * and a directed edge is 0>1. A tree is `name: A(B C(D))`. The caller frees it. */
char *outline_of(const lode_dataset *data);

/* The outline of what the paths load as, or "input! ", "usage! " or "stopped! " and the
 * message. Notes follow, each after a line
 * break. Scratch files are named without their folder. The caller frees it. */
char *outcome_of_paths(const char *const *paths, const lode_read_options *options);
/* The text is saved as a file called "in". */
char *outcome_of_text(const char *text, const lode_read_options *options);

/* Whether `outcome` starts with `expected`, which if it is an outline must be all of it. Prints
 * both if not, and frees `outcome`. */
bool outcome_is(char *outcome, const char *expected);

#define assert_loads(text, expected, ...)                                                          \
    assert_true(outcome_is(outcome_of_text(text, &(lode_read_options){__VA_ARGS__}), expected))

#endif
