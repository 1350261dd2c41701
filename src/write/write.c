/* The public calls, which choose the way that a format is driven. */
#include "lode/match.h"
#include "write/sorted.h"
#include "write/stream.h"

#include <string.h>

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
    Numbers records, class_supports;
} Completer;

static lode_status find_holders(Completer *completer, lode_found *found) {
    const lode_space *space = &completer->report->plan->space;
    lode_job *job = completer->report->job;
    Numbers *records = &completer->records;
    if (!VECTOR_RESERVE(job, records, (size_t)space->data->record_count + 1)) {
        return LODE_OUT_OF_MEMORY;
    }
    lode_matcher *matcher = lode_matcher_new(space, &found->pattern, job);
    found->records = records->items;
    found->record_count = 0;
    for (uint32_t r = 0; matcher && r < space->data->record_count; r++) {
        lode_graph record = lode_record(space->data, r);
        if (lode_matcher_holds(matcher, &record)) {
            records->items[found->record_count++] = r;
        }
    }
    lode_matcher_free(matcher);
    return job_poll(job);
}

static lode_status count_classes(Completer *completer, lode_found *found) {
    const lode_dataset *data = completer->report->plan->space.data;
    Numbers *supports = &completer->class_supports;
    if (!VECTOR_RESERVE(completer->report->job, supports, data->class_names.count)) {
        return LODE_OUT_OF_MEMORY;
    }
    memset(supports->items, 0, data->class_names.count * sizeof *supports->items);
    for (uint32_t i = 0; i < found->record_count; i++) {
        uint32_t class_index = data->classes[found->records[i]];
        if (class_index != LODE_NONE) {
            supports->items[class_index]++;
        }
    }
    found->class_supports = supports->items;
    return LODE_OK;
}

/* A typed pattern may have such labels, and they have no text to write. */
static bool has_unknown_label(const lode_graph *pattern) {
    bool unknown = false;
    for (uint32_t v = 0; v < pattern->vertex_count; v++) {
        unknown |= pattern->labels[v] == LODE_NONE;
    }
    for (uint32_t e = 0; e < pattern->edge_count; e++) {
        unknown |= pattern->edges[e].label == LODE_NONE;
    }
    return unknown;
}

static lode_status get_complete(void *context, size_t index, lode_found *found) {
    Completer *completer = context;
    *found = (lode_found){0};
    TRY(completer->source->get(completer->source->context, index, found));
    if (has_unknown_label(&found->pattern)) {
        return job_fail(completer->report->job, LODE_BAD_QUERY,
                        "a pattern with a label that the data lacks cannot be written");
    }
    bool lacks_classes = report_needs_classes(completer->report) && !found->class_supports;
    if (!found->records && (lacks_classes || report_needs_records(completer->report))) {
        TRY(find_holders(completer, found));
    }
    return lacks_classes ? count_classes(completer, found) : LODE_OK;
}

lode_status lode_write(const lode_plan *plan, const lode_pattern_list *list,
                       const lode_write_options *options, lode_job *job) {
    Report report;
    TRY(report_open(&report, plan, options, job));
    Completer completer = {.report = &report, .source = list};
    lode_pattern_list complete = {list->count, get_complete, &completer, list->partial};
    lode_status status;
    if (report.format->encoder) {
        Outcome outcome = stream_list(&report, &complete, NULL);
        status = outcome.writing != LODE_OK ? outcome.writing : outcome.search;
    } else {
        status = report.format->write_list(&report, &complete);
    }
    VECTOR_FREE(job, &completer.records);
    VECTOR_FREE(job, &completer.class_supports);
    return report_close(&report, &(Outcome){.writing = status});
}
