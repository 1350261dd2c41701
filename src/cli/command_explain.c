#include "cli/commands.h"
#include "draw/sheet.h"
#include "explain/diagram.h"
#include "explain/transcript.h"
#include "explain/why.h"
#include "model/text.h"
#include "write/format.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum {
    USUAL_STEPS = 500,
    MOST_STEPS = 1000000,
    AS_TEXT = -1
};

/* What the options ask for. */
typedef struct {
    int format; /* a lode_picture_format, or AS_TEXT */
    uint32_t steps;
} Wish;

static lode_status choose_format(const Session *session, Wish *wish) {
    static const char *const names[] = {
        [LODE_PICTURE_DOT] = "dot", [LODE_PICTURE_SVG] = "svg", [LODE_PICTURE_PNG] = "png"};
    const Format *by_path = format_of_path(session->write.path);
    const char *name = session->write.format         ? session->write.format
                       : by_path                     ? by_path->name
                       : session->arguments->lattice ? "dot"
                                                     : "text";
    if (!by_path) {
        note_unknown_ending(&session->write, name, session->job);
    }
    wish->format = AS_TEXT;
    for (int format = 0; format < (int)G_N_ELEMENTS(names); format++) {
        wish->format = g_ascii_strcasecmp(name, names[format]) == 0 ? format : wish->format;
    }
    if (wish->format == AS_TEXT && g_ascii_strcasecmp(name, "text") != 0) {
        return job_fail(session->job, LODE_BAD_QUERY,
                        "explain cannot write %s; give --to text, dot, svg or png", name);
    }
    return session_check_destination(session, name);
}

static lode_status read_wish(const Session *session, Wish *wish) {
    const Arguments *arguments = session->arguments;
    TRY(choose_format(session, wish));
    wish->steps = wish->format == AS_TEXT ? USUAL_STEPS : 20 * MOST_DIAGRAM_NODES;
    if (arguments->steps &&
        (!text_parse_count(arguments->steps, MOST_STEPS, &wish->steps) || wish->steps == 0)) {
        return job_fail(session->job, LODE_BAD_QUERY,
                        "--steps %s: give a whole number from 1 to %d", arguments->steps,
                        MOST_STEPS);
    }
    if (arguments->lattice && (arguments->pattern || wish->format == AS_TEXT)) {
        return job_fail(session->job, LODE_BAD_QUERY,
                        "--lattice is a picture of all the patterns; give -o FILE.svg or --to dot, "
                        "and no --pattern");
    }
    return LODE_OK;
}

static lode_status note_support(void *least, const lode_found *found) {
    *(uint32_t *)least = found->support;
    return LODE_OK;
}

/* The steps are those of a search at one fixed threshold. */
static lode_status plan_search(Session *session) {
    lode_query *query = &session->arguments->query;
    bool open = !query->support && query->top == LODE_NONE;
    if (open) {
        query->support = g_strdup("50%");
    }
    TRY(session_plan(session));
    lode_plan *plan = session->plan;
    if (open) {
        job_note(session->job, "with no --support, the threshold is half of the records: %u",
                 plan->threshold);
    } else if (plan->top != LODE_NONE && !session->arguments->pattern) {
        uint32_t least = plan->threshold;
        TRY(lode_mine(plan, false, note_support, &least, session->job));
        plan->threshold = plan->keep == LODE_KEEP_MAXIMAL ? plan->threshold : least;
        job_note(session->job,
                 "--top takes the best %u of what this search finds, at a threshold of %u",
                 plan->top, plan->threshold);
    }
    return LODE_OK;
}

static lode_status explain_pattern(const Teacher *teacher, const char *text, Wish wish,
                                   const Transcript *transcript, lode_picture *picture) {
    Lesson *lesson = lesson_new();
    lode_status status = why_explain(teacher, text, transcript->job, lesson);
    if (status == LODE_OK && wish.format == AS_TEXT) {
        status = transcript_lesson(transcript, lesson);
    } else if (status == LODE_OK) {
        Figure *figure = lesson->figure ? g_steal_pointer(&lesson->figure) : figure_new(0, 0);
        status = sheet_of_one(figure, lesson->sentence->str, wish.format, transcript->job, picture);
    }
    lesson_free(lesson);
    return status;
}

/* `stop` receives the limit or the signal that cut the steps short, if one did. */
static lode_status explain_search(Teacher *teacher, Wish wish, const Transcript *transcript,
                                  lode_picture *picture, lode_status *stop) {
    /* PatternMatcher has TreeMiner's candidates, but visits none until it has counted them all. */
    if (wish.format != AS_TEXT && teacher->method == METHOD_PATTERNMATCHER) {
        teacher->method = METHOD_TREEMINER;
        teacher->plan.algorithm = LODE_TREEMINER;
    }
    Trace *trace = NULL;
    lode_status status =
        trace_run(teacher, (TraceOptions){.moments = wish.steps}, transcript->job, &trace);
    if (status_is_stop(status) && trace->nodes.count > 0) {
        *stop = status;
        status = LODE_OK;
        report_reopen(transcript->job);
        wish.steps = MIN(wish.steps, USUAL_STEPS); /* telling them all would take longer still */
    }
    if (status == LODE_OK) {
        status = wish.format == AS_TEXT
                     ? transcript_trace(transcript, trace, wish.steps)
                     : diagram_search_tree(trace, wish.format, transcript->job, picture);
    }
    trace_free(trace);
    if (status_is_stop(status) && wish.format == AS_TEXT) {
        *stop = *stop != LODE_OK ? *stop : status;
        status = output_text(transcript->output,
                             "\nPARTIAL, the telling was stopped; more steps follow.\n");
    }
    if (*stop != LODE_OK) {
        output_mark_partial(transcript->output);
    }
    return status;
}

/* Batch commands keep the C locale, so that their bytes do not depend on it. */
static bool locale_is_utf8(void) {
    locale_t locale = newlocale(LC_CTYPE_MASK, "", (locale_t)0);
    bool utf8 = locale && strcmp(nl_langinfo_l(CODESET, locale), "UTF-8") == 0;
    if (locale) {
        freelocale(locale);
    }
    return utf8;
}

static lode_status explain(Session *session, Teacher *teacher, Wish wish, Output *output,
                           lode_status *stop) {
    const Arguments *arguments = session->arguments;
    Transcript transcript = {output, session->job, .ascii = !locale_is_utf8()};
    lode_picture picture = {0};
    TRY(arguments->pattern
            ? explain_pattern(teacher, arguments->pattern, wish, &transcript, &picture)
        : arguments->lattice ? diagram_lattice(teacher, wish.format, session->job, &picture)
                             : explain_search(teacher, wish, &transcript, &picture, stop));
    lode_status status =
        picture.bytes ? output_write(output, picture.bytes, picture.size) : LODE_OK;
    free(picture.bytes);
    return status;
}

lode_status command_explain(Session *session) {
    Wish wish;
    TRY(read_wish(session, &wish));
    TRY(session_load(session, session->arguments->operands));
    console_set_activity(&session->console, "mining");
    g_strlcpy(session->ending, "nothing was written", sizeof session->ending);
    TRY(plan_search(session));
    Teacher teacher;
    Output *output = NULL;
    lode_status stop = LODE_OK;
    lode_status status =
        teacher_init(&teacher, session->plan, session->arguments->label_order, session->job);
    if (status == LODE_OK) {
        status = output_open_for(&session->write, session->job, &output);
    }
    if (status == LODE_OK) {
        status = explain(session, &teacher, wish, output, &stop);
    }
    teacher_free(&teacher);
    TRY(output_close(output, status));
    g_strlcpy(session->ending, "the steps are partial", sizeof session->ending);
    return stop;
}
