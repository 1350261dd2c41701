/* Slow work, done on threads of its own so that keys are never held up. All calls come from the
 * interface's thread, but for tasks_wake. */
#ifndef LODE_EXPLORER_TASKS_H
#define LODE_EXPLORER_TASKS_H

#include "model/job.h"

typedef struct Tasks Tasks;
typedef struct Task Task;

typedef struct {
    lode_status status;
    const char *message; /* the job's */
    const char *notes;   /* a line each, or "" */
} TaskEnd;

/* `work` is all that the background thread may touch. It owns or holds what it points to, since a
 * cancelled task may outlive its owner. */
typedef struct {
    lode_status (*run)(void *work, lode_job *job);               /* in the background */
    void (*finish)(void *owner, void *work, const TaskEnd *end); /* unless it was cancelled */
    void (*free)(void *work);                                    /* always, and last */
} TaskType;

/* Each task gets the threads and the memory of `limits`. NULL if no pipe can be made. */
Tasks *tasks_new(const lode_job_options *limits);
/* Cancels whatever still runs, and waits for it. */
void tasks_free(Tasks *tasks);

/* Cancels the task in `*slot`, and puts a new one there. The slot is NULL again once it ends. */
void task_start(Tasks *tasks, Task **slot, const TaskType *type, void *owner, void *work);
/* Empties the slot, without waiting. An owner does this before it goes. */
void task_cancel(Task **slot);
lode_progress task_progress(const Task *task);

/* Becomes readable when there is something for tasks_collect, or after tasks_wake. */
int tasks_descriptor(const Tasks *tasks);
/* For any thread, and for signal handlers. */
void tasks_wake(const Tasks *tasks);
/* Calls `finish` for the tasks that have ended. */
void tasks_collect(Tasks *tasks);

/* For a job's `note`: adds a line to the GString that is its context. */
void gather_note(void *context, const char *text);

#endif
