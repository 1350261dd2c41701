/* The side of a job that the library sees. Everything here is thread-safe. */
#ifndef LODE_MODEL_JOB_H
#define LODE_MODEL_JOB_H

#include "lode/job.h"

#include <glib.h>

/* Returns from the calling function unless `call` gives LODE_OK. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        lode_status tried_status = (call);                                                         \
        if (tried_status != LODE_OK) {                                                             \
            return tried_status;                                                                   \
        }                                                                                          \
    } while (0)

/* For a small task on one thread. Unlike lode_job_new, it asks the system nothing. */
lode_job *job_new_unlimited(void);

/* Keeps the message unless there is one already, and returns `status`. */
lode_status job_fail(lode_job *job, lode_status status, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* Adds to the end of the message. */
void job_explain(lode_job *job, const char *format, ...) G_GNUC_PRINTF(2, 3);

void job_note(lode_job *job, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* LODE_OK while the work should go on; otherwise why not: cancelled, out of time or out of memory.
 * Waits while the job is paused. A few nanoseconds, and long loops call it every millisecond. */
lode_status job_poll(lode_job *job);

/* Makes job_poll give `status` from now on, unless the job has stopped already. */
void job_stop(lode_job *job, lode_status status);

/* Lets a stopped job go on, without a time limit, so that what it found can be written whole. */
void job_reopen(lode_job *job);
/* The same, but the time limit still holds. */
void job_resume(lode_job *job);

unsigned job_threads(const lode_job *job);
size_t job_memory_limit(const lode_job *job);
/* In seconds on the job's clock; 0 if there is none. */
double job_time_limit(const lode_job *job);
void job_count_records(lode_job *job, uint64_t more);
void job_count_patterns(lode_job *job, int64_t more);

/* Memory that grows with the input or the search counts against the budget. A refusal stops the
 * job with LODE_OUT_OF_MEMORY. What outlives the job is released with plain free(). */
bool job_charge(lode_job *job, size_t bytes);
void job_refund(lode_job *job, size_t bytes);

/* Zeroed. NULL if refused. */
void *job_alloc(lode_job *job, size_t count, size_t size);
/* On a refusal the result is NULL and `block` is untouched. */
void *job_realloc(lode_job *job, void *block, size_t count, size_t size);
void job_free(lode_job *job, void *block);

/* Runs work(context, 0) to work(context, count - 1) at once, the first on this thread. If a thread
 * cannot be started its call is left out, so the calls must take their work from a shared supply.
 */
void job_run_parallel(unsigned count, void (*work)(void *context, unsigned worker), void *context);

#endif
