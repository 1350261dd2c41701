#include "cli/commands.h"
#include "filter/filter.h"
#include "mine/advice.h"
#include "model/text.h"
#include "write/format.h"

enum {
    DEFAULT_TOP = 100
};

static char *full_command(const Arguments *arguments) {
    g_autofree char *query =
        query_command(arguments->operands, &arguments->query, &arguments->read);
    g_autofree char *key = arguments->sort ? text_shell_word(arguments->sort) : NULL;
    return g_strconcat(query, key ? " --sort " : NULL, key, NULL);
}

static void report_work(Session *session, uint64_t count, double started) {
    const lode_plan *plan = session->plan;
    session_detail(session, "wrote %s in %.2f s, on %s, at a threshold of %s in %s",
                   text_count(count, "pattern").text,
                   lode_job_progress(session->job).seconds - started,
                   text_count(job_threads(session->job), "thread").text,
                   text_thousands(plan->threshold).text, text_thousands(plan->population).text);
    if (plan->filter) {
        g_autofree char *report = filter_report(plan->filter);
        session_detail(session, "%s", report);
    }
}

lode_status command_mine(Session *session) {
    lode_query *query = &session->arguments->query;
    lode_job *job = session->job;
    const Format *format = NULL;
    TRY(format_choose(&session->write, NULL, job, &format));
    TRY(session_check_destination(session, format->name));
    TRY(session_load(session, session->arguments->operands));
    bool defaults_to_top = !query->support && query->top == LODE_NONE;
    query->top = defaults_to_top ? DEFAULT_TOP : query->top;
    TRY(session_plan(session));
    if (session->plan->filter) {
        filter_set_pushing(session->plan->filter, !session->arguments->no_pushing);
    }
    if (defaults_to_top) {
        job_note(job, "with neither --support nor --top, this is the top %d", DEFAULT_TOP);
    }

    g_autofree char *command = full_command(session->arguments);
    lode_write_options options = session->write;
    options.command = command;
    uint64_t count = 0;
    double started = lode_job_progress(job).seconds;
    console_set_activity(&session->console, "mining");
    lode_status status = lode_mine_and_write(session->plan, &options, job, &count);
    if (count > 0) {
        g_snprintf(session->ending, sizeof session->ending, "the result is partial: %s written",
                   text_count(count, "pattern").text);
    }
    report_work(session, count, started);
    if (status == LODE_OK && count == 0 && !session->arguments->quiet) {
        g_autofree char *advice =
            empty_result_advice(session->plan, job_threads(job), job_memory_limit(job));
        job_note(job, "%s", advice);
    }
    return status;
}
