/* Polls a job in proportion to the work done, since a poll may read the clock. */
#ifndef LODE_MINE_TREE_PACE_H
#define LODE_MINE_TREE_PACE_H

#include "model/job.h"

enum {
    WORK_BETWEEN_POLLS = 1 << 14
};

typedef struct {
    lode_job *job;
    size_t work;
} Pace;

/* Counts `work` more steps of a few nanoseconds. False once the job has stopped. */
static inline bool pace_on(Pace *pace, size_t work) {
    pace->work += work;
    if (pace->work < WORK_BETWEEN_POLLS) {
        return true;
    }
    if (job_poll(pace->job) != LODE_OK) {
        return false;
    }
    pace->work = 0;
    return true;
}

/* In this folder a function that gives false has found its job stopped, by a poll or by a refusal
 * of memory. This turns that into the reason. */
static inline lode_status status_of(lode_job *job, bool done) {
    if (done) {
        return LODE_OK;
    }
    lode_status status = job_poll(job);
    return status == LODE_OK ? LODE_OUT_OF_MEMORY : status;
}

#endif
