/* Finds which records hold a worker's current pattern, and how many of each class. Records outside
 * the focus are not mined: a second cursor follows over them, and only to patterns that need it. */
#ifndef LODE_MINE_HOLDERS_H
#define LODE_MINE_HOLDERS_H

#include "mine/setup.h"

/* Start from (Holders){.setup = setup}. */
typedef struct {
    const Setup *setup;
    void *follower;
    Numbers followed; /* the follower's support after each of its steps */
    Numbers records, class_supports;
    VECTOR(uint64_t) marks; /* by record; all zeros between calls */
} Holders;

/* Completes `found`, which is the pattern at `cursor` and at the end of `path`. */
lode_status holders_find(Holders *holders, void *cursor, const StepPath *path, bool with_records,
                         lode_found *found);

/* To be called when the path has shrunk to `step_count` steps. */
void holders_retreat(Holders *holders, size_t step_count);

void holders_free(Holders *holders);

#endif
