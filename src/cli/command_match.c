#include "cli/commands.h"
#include "cli/match_output.h"
#include "model/suggest.h"
#include "model/text.h"
#include "write/format.h"
#include "write/report.h"

#include <string.h>

enum {
    DEFAULT_CAP = 10000
};

typedef struct {
    const char *name, *endings;
    lode_status (*write)(MatchRun *run);
    bool by_record;
} MatchFormat;

static const MatchFormat match_formats[] = {
    {"text", ".txt ", match_write_text, false},
    {"jsonl", ".jsonl .ndjson .json ", match_write_jsonl, false},
    {"csv", ".csv ", match_write_csv, true},
    {"libsvm", ".libsvm .svm .svmlight ", match_write_libsvm, true},
};

static lode_status choose_format(const Session *session, const MatchFormat **out) {
    const Arguments *arguments = session->arguments;
    lode_job *job = session->job;
    const char *names[G_N_ELEMENTS(match_formats)];
    *out = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(match_formats); i++) {
        names[i] = match_formats[i].name;
        if (arguments->to ? g_ascii_strcasecmp(arguments->to, names[i]) == 0
                          : path_has_ending(arguments->output, match_formats[i].endings)) {
            *out = &match_formats[i];
        }
    }
    if (!*out && !arguments->to) {
        *out = &match_formats[0];
        note_unknown_ending(&session->write, (*out)->name, job);
    }
    if (!*out) {
        g_autofree char *hint = suggest_hint(arguments->to, names, G_N_ELEMENTS(names));
        job_fail(job, LODE_BAD_QUERY, "--to %s: match has no such format%s", arguments->to, hint);
        return LODE_BAD_QUERY;
    }
    if ((*out)->by_record && arguments->embeddings) {
        return job_fail(job, LODE_BAD_QUERY,
                        "%s has no place for --embeddings; use --to text or --to jsonl",
                        (*out)->name);
    }
    return LODE_OK;
}

typedef struct {
    MatchRun *run;
    HitVisitor visit;
    void *context;
} Relay;

static lode_status relay_hits(void *context, uint32_t record, const Hit *hits, size_t count) {
    Relay *relay = context;
    for (size_t i = 0; i < count; i++) {
        relay->run->capped += hits[i].matches > relay->run->cap;
    }
    TRY(relay->visit(relay->context, record, hits, count));
    relay->run->records_done++;
    return LODE_OK;
}

lode_status match_run_all(MatchRun *run, bool counting, HitVisitor visit, void *context) {
    Relay relay = {run, visit, context};
    MatchBatch batch = {.space = &run->plan->space,
                        .patterns = run->list->patterns.items,
                        .pattern_count = (uint32_t)run->list->patterns.count,
                        .most_matches = counting ? run->cap + 1 : 1,
                        .visit = relay_hits,
                        .context = &relay};
    return match_batch_run(&batch, run->job);
}

lode_status match_run_flush(MatchRun *run) {
    lode_status status = output_write(run->output, run->line->str, run->line->len);
    g_string_truncate(run->line, 0);
    return status;
}

static lode_status match_and_write(Session *session, const MatchFormat *format,
                                   const PatternList *list) {
    const Arguments *arguments = session->arguments;
    g_autoptr(GString) line = g_string_new("");
    MatchRun run = {.arguments = arguments,
                    .plan = session->plan,
                    .list = list,
                    .job = session->job,
                    .line = line,
                    .cap = arguments->max_matches ? arguments->max_matches : DEFAULT_CAP};
    TRY(output_open_for(&session->write, session->job, &run.output));
    console_set_activity(&session->console, "matching");
    Outcome outcome = {.search = format->write(&run)};
    /* Rows of a table are right as far as they go; a pattern's totals would not be. */
    bool keeps = outcome.search == LODE_OK || (format->by_record && outcome_has_result(&outcome));
    if (outcome.search != LODE_OK) {
        output_mark_partial(run.output);
    }
    if (keeps) {
        g_snprintf(session->ending, sizeof session->ending, "the table is partial: %s done",
                   text_count(run.records_done, "record").text);
    } else {
        g_strlcpy(session->ending,
                  "the result is incomplete; csv and libsvm keep the records that were done",
                  sizeof session->ending);
    }
    if (run.capped > 0) {
        job_note(session->job,
                 "counting stopped at %s matches of one pattern in one record, %s; --max-matches "
                 "goes further",
                 text_thousands(run.cap).text, text_count(run.capped, "time").text);
    }
    TRY(output_close(run.output, keeps ? LODE_OK : outcome.search));
    return outcome.search;
}

lode_status command_match(Session *session) {
    const char *const *operands = session->arguments->operands;
    const MatchFormat *format = NULL;
    TRY(choose_format(session, &format));
    if (strcmp(operands[0], "-") == 0 && g_strv_contains(operands + 1, "-")) {
        return job_fail(session->job, LODE_BAD_QUERY,
                        "the patterns and the records cannot both come from standard input");
    }
    TRY(session_load(session, operands + 1));
    TRY(session_plan(session));
    PatternList list = {0};
    lode_status status = pattern_list_read(&list, operands[0], &session->plan->space, session->job);
    if (status == LODE_OK) {
        status = match_and_write(session, format, &list);
    }
    pattern_list_free(&list, session->job);
    return status;
}
