#include "explain/why.h"

#include "explain/homework.h"
#include "explain/reasons.h"
#include "explain/tuples.h"
#include "lode/notation.h"
#include "match/census.h"
#include "mine/minimum.h"
#include "model/statistics.h"
#include "model/text.h"

enum {
    MOST_RECORDS_NAMED = 30,
    MOST_CLASSES_NAMED = 12
};

typedef struct {
    const lode_plan *plan;
    const lode_graph *pattern;
    Census census;
    lode_job *job;
    Lesson *lesson;
    GString *reasons; /* whole sentences, each after a space */
} Inquiry;

static void list_holders(const Inquiry *inquiry) {
    const lode_dataset *data = inquiry->plan->space.data;
    const lode_found *found = &inquiry->census.found;
    g_string_append_printf(lesson_entry(inquiry->lesson, "support"), "%s of %s (%.1f%%)",
                           text_thousands(found->support).text,
                           text_thousands(inquiry->plan->population).text,
                           100 * share_of(found->support, inquiry->plan->population));
    GString *line = found->class_supports ? lesson_entry(inquiry->lesson, "by class") : NULL;
    for (uint32_t c = 0; line && c < MIN(data->class_names.count, MOST_CLASSES_NAMED); c++) {
        text_append_safe(g_string_append(line, c > 0 ? ", " : ""), data->class_names.texts[c]);
        g_string_append_printf(line, " %u of %u", found->class_supports[c], data->class_sizes[c]);
    }
    line = g_string_append(lesson_entry(inquiry->lesson, "records"),
                           found->record_count == 0 ? "none" : "");
    for (uint32_t i = 0; i < MIN(found->record_count, MOST_RECORDS_NAMED); i++) {
        write_record_name(g_string_append(line, i > 0 ? ", " : ""), data, found->records[i]);
    }
    if (found->record_count > MOST_RECORDS_NAMED) {
        g_string_append_printf(line, " and %s more",
                               text_thousands(found->record_count - MOST_RECORDS_NAMED).text);
    }
}

static void add_reason(const Inquiry *inquiry, const char *opening, GString *clause) {
    if (clause->len > 0) {
        g_string_append_printf(inquiry->reasons, " %s: %s.", opening, clause->str);
    }
    g_string_truncate(clause, 0);
}

/* Lists whether it is closed and maximal, whatever the query keeps. */
static lode_status judge_cover(const Inquiry *inquiry) {
    const lode_plan *plan = inquiry->plan;
    g_autoptr(GString) same = g_string_new(""), frequent = g_string_new("");
    TRY(say_larger_pattern(same, plan, inquiry->pattern, inquiry->census.found.support,
                           inquiry->job));
    if (same->len > 0) {
        g_string_append(frequent, same->str);
    } else {
        TRY(say_larger_pattern(frequent, plan, inquiry->pattern, plan->threshold, inquiry->job));
    }
    g_string_append_printf(lesson_entry(inquiry->lesson, "closed"), "%s%s",
                           same->len > 0 ? "no: " : "yes", same->str);
    g_string_append_printf(lesson_entry(inquiry->lesson, "maximal"), "%s%s",
                           frequent->len == 0 ? "yes"
                           : same->len > 0    ? "no"
                                              : "no: ",
                           same->len > 0 ? "" : frequent->str);
    if (plan->keep == LODE_KEEP_CLOSED) {
        add_reason(inquiry, "It is not closed", same);
    } else if (plan->keep == LODE_KEEP_MAXIMAL) {
        add_reason(inquiry, "It is not maximal", frequent);
    }
    return LODE_OK;
}

typedef struct {
    const lode_space *space;
    char *text;
    bool found;
    uint32_t least;
} TopSearch;

static lode_status visit_top(void *context, const lode_found *found) {
    TopSearch *search = context;
    g_autofree char *text = lode_pattern_text(search->space, &found->pattern);
    search->found |= g_strcmp0(text, search->text) == 0;
    search->least = found->support;
    return LODE_OK;
}

static lode_status judge_rank(const Inquiry *inquiry) {
    const lode_plan *plan = inquiry->plan;
    g_autofree char *text = lode_pattern_text(&plan->space, inquiry->pattern);
    TopSearch search = {.space = &plan->space, .text = text};
    TRY(lode_mine(plan, false, visit_top, &search, inquiry->job));
    if (!search.found) {
        g_string_append_printf(inquiry->reasons,
                               " It is not among the top %u, which end at support %u%s.", plan->top,
                               search.least,
                               search.least == inquiry->census.found.support
                                   ? "; ties go to fewer edges, and then by text"
                                   : "");
    }
    return LODE_OK;
}

static lode_status find_reasons(const Inquiry *inquiry, const char *obstacle) {
    const lode_plan *plan = inquiry->plan;
    uint32_t support = inquiry->census.found.support;
    g_autoptr(GString) clause = g_string_new(obstacle);
    if (obstacle) {
        add_reason(inquiry, "The search cannot make it", clause);
        return LODE_OK;
    }
    bool outside = say_broken_limit(clause, &plan->space, inquiry->pattern, inquiry->job);
    add_reason(inquiry, "It is outside the limits", clause);
    if (support < plan->threshold) {
        g_string_append_printf(inquiry->reasons,
                               " It is infrequent: its support is %u, and %u %s needed. ", support,
                               plan->threshold, plan->threshold == 1 ? "is" : "are");
        TRY(say_infrequent_part(inquiry->reasons, plan, inquiry->pattern, inquiry->job));
    } else if (!outside) {
        TRY(judge_cover(inquiry));
    }
    if (!outside) {
        TRY(say_failed_condition(clause, plan, inquiry->pattern, support, inquiry->job));
    }
    add_reason(inquiry, "It is filtered out", clause);
    return inquiry->reasons->len == 0 && plan->top != LODE_NONE ? judge_rank(inquiry) : LODE_OK;
}

static lode_status show_code(const Teacher *teacher, const lode_graph *pattern, lode_job *job,
                             Lesson *lesson) {
    const lode_space *space = &teacher->plan.space;
    StepPath code = {0};
    lode_status status = teacher_spell(teacher, pattern, job, &code);
    if (status == LODE_OK) {
        write_code(lesson_entry(lesson, space->data->trees ? "encoding" : "minimum code"), space,
                   &code);
        lesson_draw_code(lesson, space, &code, false);
    }
    step_path_free(job, &code);
    return status;
}

static void say_verdict(const Inquiry *inquiry, bool named) {
    static const char *const kinds[] = {"", ", and it is closed", ", and it is maximal"};
    GString *sentence = inquiry->lesson->sentence;
    g_string_append(sentence, sentence->len > 0 ? " " : "");
    if (named) {
        write_pattern(sentence, &inquiry->plan->space, inquiry->pattern);
    } else {
        g_string_append(sentence, "The pattern");
    }
    if (inquiry->reasons->len > 0) {
        g_string_append_printf(sentence, " is not in the result.%s",
                               g_strchomp(inquiry->reasons->str));
    } else {
        g_string_append_printf(
            sentence, " is in the result: its support is %u, which reaches %u%s.",
            inquiry->census.found.support, inquiry->plan->threshold, kinds[inquiry->plan->keep]);
    }
}

static lode_status inquire(Inquiry *inquiry, const Teacher *teacher) {
    const char *obstacle = minimum_code_obstacle(inquiry->pattern);
    if (!inquiry->lesson->figure && obstacle) {
        inquiry->lesson->figure = figure_of_pattern(&inquiry->plan->space, inquiry->pattern);
    } else if (!inquiry->lesson->figure) {
        TRY(show_code(teacher, inquiry->pattern, inquiry->job, inquiry->lesson));
    }
    TRY(census_take(inquiry->plan, inquiry->pattern, NULL, inquiry->job, &inquiry->census));
    list_holders(inquiry);
    TRY(find_reasons(inquiry, obstacle));
    say_verdict(inquiry, !obstacle);
    return LODE_OK;
}

static bool is_code(const lode_space *space, const char *text) {
    return !space->data->trees && tuples_start(text);
}

lode_status why_check_syntax(const lode_space *space, const char *text, lode_job *job) {
    if (is_code(space, text)) {
        g_autoptr(GArray) tuples = NULL;
        return tuples_read(text, space->directed, job, &tuples);
    }
    lode_graph *pattern = NULL;
    lode_status status = lode_pattern_parse(space, text, job, &pattern);
    lode_graph_free(pattern);
    return status;
}

static lode_status read_pattern(const Teacher *teacher, const char *text, lode_job *job,
                                Lesson *lesson, lode_graph **pattern) {
    const lode_space *space = &teacher->plan.space;
    return is_code(space, text) ? homework_check(teacher, text, job, lesson, pattern)
                                : lode_pattern_parse(space, text, job, pattern);
}

lode_status why_explain(const Teacher *teacher, const char *text, lode_job *job, Lesson *lesson) {
    lode_graph *pattern = NULL;
    TRY(read_pattern(teacher, text, job, lesson, &pattern));
    if (!pattern) {
        return LODE_OK;
    }
    g_autoptr(GString) reasons = g_string_new("");
    Inquiry inquiry = {.plan = &teacher->plan,
                       .pattern = pattern,
                       .job = job,
                       .lesson = lesson,
                       .reasons = reasons};
    lode_status status = inquire(&inquiry, teacher);
    census_free(&inquiry.census);
    lode_graph_free(pattern);
    return status;
}

lode_status why_route(const Teacher *teacher, const char *text, lode_job *job, StepPath *route) {
    Lesson *lesson = lesson_new();
    lode_graph *pattern = NULL;
    lode_status status = read_pattern(teacher, text, job, lesson, &pattern);
    if (status == LODE_OK && !pattern) {
        status = job_fail(job, LODE_BAD_QUERY, "%s", lesson->sentence->str);
    } else if (status == LODE_OK) {
        const char *obstacle = minimum_code_obstacle(pattern);
        status = obstacle ? job_fail(job, LODE_BAD_QUERY,
                                     "the search never comes to this pattern: %s", obstacle)
                          : teacher_spell(teacher, pattern, job, route);
    }
    lode_graph_free(pattern);
    lesson_free(lesson);
    return status;
}
