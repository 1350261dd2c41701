/* The public calls, which choose the way that a format is driven. */
#include "lode/write.h"

#include "match/census.h"
#include "model/graph.h"
#include "write/sorted.h"
#include "write/stream.h"

static Outcome mine_into(const Report *report, SortKey key) {
    const Format *format = report->format;
    if (format->mine) {
        return format->mine(report);
    }
    bool streams = format->encoder && !format->for_people && !report->options->sort;
    return streams ? stream_mine(report) : sorted_mine(report, key);
}

lode_status lode_mine_and_write(const lode_plan *plan, const lode_write_options *options,
                                lode_job *job, uint64_t *count) {
    SortKey key = {0};
    Report report;
    if (options->sort) {
        TRY(sort_key_parse(plan, options->sort, job, &key));
    }
    TRY(report_open(&report, plan, options, job));
    report.deadline = job_time_limit(job);
    Outcome outcome = mine_into(&report, key);
    if (count) {
        *count = outcome.count;
    }
    return report_close(&report, &outcome);
}

/* A list that fills in what the caller's list leaves out. */
typedef struct {
    const Report *report;
    const lode_pattern_list *source;
    Census census;
} Completer;

static lode_status get_complete(void *context, size_t index, lode_found *found) {
    Completer *completer = context;
    const Report *report = completer->report;
    *found = (lode_found){0};
    TRY(completer->source->get(completer->source->context, index, found));
    if (graph_has_unknown_label(&found->pattern)) {
        return job_fail(report->job, LODE_BAD_QUERY,
                        "a pattern with a label that the data lacks cannot be written");
    }
    if ((report_needs_classes(report) && !found->class_supports) ||
        (report_needs_records(report) && !found->records)) {
        TRY(census_take(report->plan, &found->pattern, NULL, report->job, &completer->census));
        *found = completer->census.found;
    }
    return LODE_OK;
}

lode_status lode_write(const lode_plan *plan, const lode_pattern_list *list,
                       const lode_write_options *options, lode_job *job) {
    Report report;
    TRY(report_open(&report, plan, options, job));
    Completer completer = {.report = &report, .source = list};
    lode_pattern_list complete = {list->count, get_complete, &completer, list->partial};
    lode_status status = report.format->encoder
                             ? stream_list(&report, &complete)
                             : report.format->write_list(&report, &complete).writing;
    census_free(&completer.census);
    return report_close(&report, &(Outcome){.writing = status});
}
