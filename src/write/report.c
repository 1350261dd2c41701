#include "write/report.h"

#include "model/text.h"
#include "write/format.h"

#include <errno.h>

lode_status report_open(Report *report, const lode_plan *plan, const lode_write_options *options,
                        lode_job *job) {
    *report = (Report){.plan = plan, .options = options, .job = job};
    TRY(format_choose(options, plan->space.data, job, &report->format));
    if (options->records && !report->format->shows_records) {
        job_note(job, "%s has no place for --records", report->format->name);
    }
    const char *path = options->path;
    if (!format_of_path(path)) {
        note_unknown_ending(options, report->format->name, job);
    }
    if (!report->format->fills_folders || !path_is_folder(path)) {
        return output_open_for(options, job, &report->output);
    }
    if (g_mkdir_with_parents(path, 0777) != 0) {
        return job_fail(job, LODE_WRITE_FAILED,
                        "%s: cannot make this folder: %s; write somewhere else", path,
                        g_strerror(errno));
    }
    report->folder = path;
    return LODE_OK;
}

lode_status report_close(Report *report, const Outcome *outcome) {
    if (report->output && outcome->search != LODE_OK) {
        output_mark_partial(report->output);
    }
    lode_status written = outcome_has_result(outcome) ? outcome->writing : outcome->search;
    TRY(output_close(report->output, written));
    return outcome->search;
}

bool report_needs_classes(const Report *report) {
    return report->format->shows_classes && report->plan->space.data->class_names.count > 0;
}

bool report_needs_records(const Report *report) {
    return report->format->shows_records &&
           (report->options->records || report->options->embeddings);
}

double report_now(const Report *report) {
    return lode_job_progress(report->job).seconds;
}

bool report_has_time_for(const Report *report, double seconds) {
    return report->deadline == 0 || report_now(report) + seconds < report->deadline;
}

void report_reopen(lode_job *job) {
    job_explain(job, "%s", ""); /* fixes the reason, which reopening would forget */
    job_reopen(job);
}

lode_status report_search(const Report *report, const Sink *sink) {
    lode_status status = search_run(report->plan, sink, NULL, report->job);
    job_stop(report->job, status);
    report_reopen(report->job);
    return status;
}

char *report_summary(const lode_plan *plan, uint64_t count, bool partial) {
    static const char *const kinds[] = {"pattern", "closed pattern", "maximal pattern"};
    const lode_dataset *data = plan->space.data;
    const char *record = data->trees ? "tree" : data->molecules ? "molecule" : "graph";
    GString *summary = g_string_new(partial ? "PARTIAL, the search was stopped: " : "");
    if (count == plan->top && !partial) {
        g_string_append(summary, "The top ");
    }
    g_string_append_printf(summary, "%s in ", text_count(count, kinds[plan->keep]).text);
    if (plan->threshold > 1) {
        g_string_append_printf(summary, "at least %s of ", text_thousands(plan->threshold).text);
    }
    g_string_append(summary, text_count(plan->population, record).text);
    if (plan->focus != LODE_NONE) {
        g_string_append(summary, " of class ");
        text_append_safe(summary, data->class_names.texts[plan->focus]);
    }
    return g_string_free(g_string_append(summary, "."), FALSE);
}
