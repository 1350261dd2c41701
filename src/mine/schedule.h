/* Shares a search among threads, and puts their output back into search order.
 *
 * The search is cut into tasks, which stand in a list in search order. A busy worker splits its
 * task only when another is idle. Output leaves from the head of the list, and a task that has run
 * too far ahead of the head is put back, so the text that waits in memory is bounded. */
#ifndef LODE_MINE_SCHEDULE_H
#define LODE_MINE_SCHEDULE_H

#include "filter/filter.h"
#include "mine/search.h"

#include <stdatomic.h>

/* The branches under some children of one pattern. */
typedef struct {
    const Step *steps; /* lead to that pattern */
    uint32_t step_count;
    FilterMemo memo;
    CandidateList children; /* none: the whole search */
} Branches;

typedef struct Task Task;
typedef struct Schedule Schedule;

/* Starts with one task, the whole search. */
Schedule *schedule_new(const Sink *sink, lode_job *job);

/* Delivers what is still waiting, even after a stop, and returns how the search ended. */
lode_status schedule_close(Schedule *schedule);

/* Waits for a task. NULL once the search is over. */
Task *schedule_take(Schedule *schedule);
const Branches *task_branches(const Task *task);

/* Nonzero while a worker is waiting for schedule_split. */
const atomic_int *schedule_demand(const Schedule *schedule);

/* Copies `branches` into a new task, which comes right after what is left of `task`. */
lode_status schedule_split(Schedule *schedule, Task *task, const Branches *branches);

/* Takes over `output`, leaving it empty. Returns false if the task is now too far ahead: its worker
 * should split off all that is left of it. */
bool schedule_emit(Schedule *schedule, Task *task, Bytes *output);

/* Any status but LODE_OK ends the search. */
void schedule_finish(Schedule *schedule, Task *task, lode_status status);

#endif
