/* A job carries what a long call needs from its caller (threads, limits, cancellation) and what
 * it has to tell (progress, notes, the error). One job may serve several calls in turn. */
#ifndef LODE_JOB_H
#define LODE_JOB_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    LODE_OK,
    LODE_BAD_INPUT,
    LODE_BAD_QUERY,
    LODE_WRITE_FAILED,
    LODE_OUT_OF_MEMORY,
    LODE_OUT_OF_TIME,
    LODE_CANCELLED,
} lode_status;

/* All zeros gives the defaults. */
typedef struct {
    unsigned threads;  /* 0: every core */
    size_t memory;     /* bytes; 0: half of what is available */
    double time_limit; /* seconds from lode_job_new; 0: none */
    /* Receives remarks that are not errors, one call at a time, from any thread. */
    void (*note)(void *context, const char *text);
    void *context;
} lode_job_options;

typedef struct {
    uint64_t records;  /* read so far */
    uint64_t patterns; /* found so far */
    size_t memory;     /* bytes counted against the budget */
    double seconds;
} lode_progress;

typedef struct lode_job lode_job;

/* `options` may be NULL. */
lode_job *lode_job_new(const lode_job_options *options);
void lode_job_free(lode_job *job);

/* These three may be called from any thread, and lode_job_cancel from a signal handler. */
void lode_job_cancel(lode_job *job);
void lode_job_pause(lode_job *job, bool paused);
lode_progress lode_job_progress(const lode_job *job);

/* What went wrong first, or "". It may quote the user's text and may have several lines. */
const char *lode_job_message(const lode_job *job);

#endif
