/* One piece of writing, from opening the output to putting it in place. */
#ifndef LODE_WRITE_REPORT_H
#define LODE_WRITE_REPORT_H

#include "mine/search.h"
#include "write/output.h"

typedef struct {
    const lode_plan *plan;
    const lode_write_options *options;
    const struct Format *format;
    lode_job *job;
    Output *output;     /* open, and closed by the caller; NULL if there is a folder instead */
    const char *folder; /* exists; it gets a file a pattern */
    double deadline;    /* for all of it, on the job's clock; 0: none */
} Report;

typedef struct {
    lode_status search;  /* why the patterns ended early, if they did */
    lode_status writing; /* why what is written is of no use, if it is not */
    uint64_t count;
} Outcome;

/* Whether it is a limit or a request to stop, and so leaves right what was done before it. */
static inline bool status_is_stop(lode_status status) {
    return status == LODE_OUT_OF_MEMORY || status == LODE_OUT_OF_TIME || status == LODE_CANCELLED;
}

/* Whether the patterns so far are worth writing. */
static inline bool outcome_has_result(const Outcome *outcome) {
    return outcome->search == LODE_OK || status_is_stop(outcome->search);
}

lode_status report_open(Report *report, const lode_plan *plan, const lode_write_options *options,
                        lode_job *job);
/* Returns the status of the whole. */
lode_status report_close(Report *report, const Outcome *outcome);

bool report_needs_classes(const Report *report);
bool report_needs_records(const Report *report);

/* On the job's clock. */
double report_now(const Report *report);
bool report_has_time_for(const Report *report, double seconds);

/* Lets a job that may have stopped go on to write what it has. Its message stays. */
void report_reopen(lode_job *job);
/* Runs the search, and leaves the job able to write what was found, even if it stopped. */
lode_status report_search(const Report *report, const Sink *sink);

/* One sentence on what the patterns are, and whether they are partial. The caller frees it. */
char *report_summary(const lode_plan *plan, uint64_t count, bool partial);

#endif
