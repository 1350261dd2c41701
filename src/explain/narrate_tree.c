/* The records, and the moments that only TreeMiner and PatternMatcher have. */
#include "explain/narrate.h"

#include "model/text.h"

enum {
    LONGEST_ENCODING = 200 /* nodes */
};

static lode_status draw_record(const lode_space *space, uint32_t record, const lode_graph *pattern,
                               const uint32_t *nodes, lode_job *job, Lesson *lesson) {
    lode_graph tree = lode_record(space->data, record);
    lesson->figure =
        figure_of_record(space, record, pattern, nodes ? &(lode_match){nodes, NULL} : NULL, job);
    if (!lesson->figure || !space->data->trees) {
        return job_poll(job);
    }
    figure_add_scopes(lesson->figure, &tree);
    GString *legend = g_string_new("tree ");
    write_record_name(legend, space->data, record);
    lesson->legend =
        g_string_free(g_string_append(legend, nodes ? ", [ ] the first triple" : ""), FALSE);
    return LODE_OK;
}

static lode_status narrate_record(const lode_space *space, uint32_t record, lode_job *job,
                                  Lesson *lesson) {
    lode_graph tree = lode_record(space->data, record);
    write_record_name(g_string_append(lesson->sentence, space->data->trees ? "Tree " : "Graph "),
                      space->data, record);
    if (!space->data->trees) {
        g_string_append_printf(lesson->sentence, " is one of the records, and has %s.",
                               text_count(tree.edge_count, "edge").text);
        return draw_record(space, record, NULL, NULL, job, lesson);
    }
    g_string_append_printf(
        lesson->sentence,
        " has %s. A node's scope is its number in preorder and that of its last descendant.",
        text_count(tree.vertex_count, "node").text);
    if (tree.vertex_count <= LONGEST_ENCODING) {
        write_encoding(lesson_entry(lesson, "encoding"), space->data, &tree);
    }
    return draw_record(space, record, NULL, NULL, job, lesson);
}

static void say_rule(GString *sentence, const lode_space *space, const TracedJoin *join) {
    static const char *const rules[] = {
        [RULE_EMPTY_PREFIX] = "have the empty prefix, so y can only go under x.",
        [RULE_SAME_PLACE] = "hang from the same node (i = j), so y may go under x or after it.",
        [RULE_HIGHER_PLACE] = "have i > j, so y can only come after x.",
        [RULE_LOWER_PLACE] =
            "have i < j: y's parent is off the new rightmost path, so there is no candidate."};
    write_step(g_string_append(sentence, "x = "), space, &join->x.step);
    write_step(g_string_append(sentence, " and y = "), space, &join->y.step);
    g_string_append_printf(sentence, " %s", rules[join->rule]);
}

/* The triple in this row of the list, or how many more there are, or NULL. */
static char *list_cell(const TracedElement *element, size_t row) {
    size_t shown = g_strv_length(element->triples);
    if (row == shown && shown < element->triple_count) {
        return g_strdup_printf("and %s more", text_thousands(element->triple_count - shown).text);
    }
    return g_strdup(row < shown ? element->triples[row] : row == 0 ? "empty" : NULL);
}

static void list_side_by_side(Lesson *lesson, const TracedJoin *join, bool has_prefix) {
    const TracedElement *lists[] = {&join->x, &join->y, &join->result};
    size_t width = 18, rows = 1;
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        size_t shown = g_strv_length(lists[i]->triples);
        rows = MAX(rows, shown + (shown < lists[i]->triple_count));
        for (size_t row = 0; row < shown; row++) {
            width = MAX(width, text_width(lists[i]->triples[row]) + 2);
        }
    }
    GString *titles =
        lesson_line(lesson, TONE_FAINT, "x: %s", has_prefix ? "tree, match, scope" : "tree, scope");
    width = MAX(width, titles->len + 2);
    g_string_append(line_tab(titles, width), "y");
    g_string_append(line_tab(titles, 2 * width),
                    join->kind == JOIN_IN_SCOPE ? "joined: y within x" : "joined: y after x");
    for (size_t row = 0; row < rows; row++) {
        GString *line = lesson_line(lesson, TONE_PLAIN, "%s", "");
        for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
            g_autofree char *cell = list_cell(lists[i], row);
            if (cell) {
                g_string_append(i > 0 ? line_tab(line, i * width) : line, cell);
            }
        }
    }
}

static lode_status narrate_join(const lode_plan *plan, const TracedJoin *join, StepPath *path,
                                lode_job *job, Lesson *lesson) {
    const lode_space *space = &plan->space;
    Step step = join->result.step;
    step.to = path->graph.vertex_count;
    if (!step_path_push(job, path, &step)) {
        return LODE_OUT_OF_MEMORY;
    }
    say_rule(lesson->sentence, space, join);
    g_string_append_printf(lesson->sentence, " The %s join gives ",
                           join->kind == JOIN_IN_SCOPE ? "in-scope" : "out-scope");
    write_step(lesson->sentence, space, &step);
    write_pattern(g_string_append(lesson->sentence, ", that is "), space, &path->graph);
    g_string_append_printf(lesson->sentence, ", with support %u: %s.", join->result.support,
                           join->result.support >= plan->threshold ? "frequent" : "infrequent");
    list_side_by_side(lesson, join, join->rule != RULE_EMPTY_PREFIX);
    return draw_record(space, join->record, &path->graph, join->example, job, lesson);
}

static void narrate_class(const lode_space *space, const GArray *elements, const StepPath *path,
                          Lesson *lesson) {
    g_string_append(lesson->sentence, path->steps.count > 0 ? "The class of the prefix "
                                                            : "The class of the empty prefix");
    write_encoding(lesson->sentence, space->data, &path->graph);
    g_string_append_printf(
        lesson->sentence, " has %s%s", text_count(elements->len, "frequent element").text,
        elements->len > 0 ? ". The search goes to each in turn." : ", so the search goes back.");
    for (guint i = 0; i < elements->len; i++) {
        const TracedElement *element = &g_array_index(elements, TracedElement, i);
        if (!element->triples) {
            lesson_line(lesson, TONE_FAINT, "and %u more", elements->len - i);
            break;
        }
        g_autoptr(GString) name = g_string_new("");
        write_step(name, space, &element->step);
        GString *line = lesson_entry(lesson, name->str);
        g_string_append_printf(line, "support %u:", element->support);
        char *cell = NULL;
        for (size_t row = 0; (cell = list_cell(element, row)); row++) {
            g_string_append_printf(line, " %s", cell);
            g_free(cell);
        }
    }
    if (path->steps.count > 0) {
        lesson_draw_code(lesson, space, path, false);
    }
}

static void narrate_level(const Trace *trace, uint32_t nodes, Lesson *lesson) {
    if (nodes == 1) {
        g_autofree char *preamble = teacher_preamble(trace->teacher);
        g_string_printf(lesson->sentence, "%s Level 1 counts the labels.", preamble);
    } else {
        g_string_printf(
            lesson->sentence,
            "Level %u joins the frequent patterns of %s that share a prefix, prunes the candidates "
            "that have an infrequent subtree, and matches the rest against the trees.",
            nodes, text_count(nodes - 1, "node").text);
    }
    if (nodes <= trace->levels->len) {
        const Level *level = &g_array_index(trace->levels, Level, nodes - 1);
        g_string_append_printf(
            lesson_entry(lesson, "candidates"), "%s: %s pruned, %s counted, %s frequent",
            text_thousands(level->candidates).text, text_thousands(level->pruned).text,
            text_thousands(level->candidates - level->pruned).text,
            text_thousands(level->frequent).text);
    }
}

static void narrate_matching(const lode_plan *plan, const LevelCandidate *candidate,
                             Lesson *lesson) {
    const lode_space *space = &plan->space;
    write_pattern(g_string_append(lesson->sentence, "The candidate "), space, candidate->pattern);
    if (candidate->infrequent_part) {
        write_pattern(
            g_string_append(lesson->sentence, " is pruned without counting, because its subtree "),
            space, candidate->infrequent_part);
        g_string_append(lesson->sentence, " is not frequent.");
    } else {
        if (candidate->pattern->vertex_count > 1) {
            g_string_append_printf(lesson->sentence, " is matched against %s and",
                                   text_count(candidate->trees_matched, "tree").text);
        }
        g_string_append_printf(lesson->sentence, " has support %u: %s.", candidate->support,
                               candidate->frequent ? "frequent" : "infrequent");
    }
    lesson->figure = figure_of_pattern(space, candidate->pattern);
}

static void add_work_row(Lesson *lesson, Tone tone, const char *title, const Level *level) {
    lesson_line(lesson, tone, "%5s %6s %6s %8s %9s %10s | %6s %11s", title,
                text_thousands(level->candidates).text, text_thousands(level->pruned).text,
                text_thousands(level->frequent).text, text_thousands(level->trees_matched).text,
                text_thousands(level->comparisons).text, text_thousands(level->joins).text,
                text_thousands(level->join_comparisons).text);
}

static void narrate_work(const Trace *trace, Lesson *lesson) {
    Level total = {0};
    lesson_line(lesson, TONE_FAINT, "%5s %-43s | %s", "", "PatternMatcher", "TreeMiner");
    lesson_line(lesson, TONE_FAINT, "%5s %6s %6s %8s %9s %10s | %6s %11s", "level", "made",
                "pruned", "frequent", "matchings", "node pairs", "joins", "scope pairs");
    for (guint i = 0; i < trace->levels->len; i++) {
        const Level *level = &g_array_index(trace->levels, Level, i);
        add_work_row(lesson, TONE_PLAIN, text_thousands(i + 1).text, level);
        total.candidates += level->candidates;
        total.pruned += level->pruned;
        total.frequent += level->frequent;
        total.trees_matched += level->trees_matched;
        total.comparisons += level->comparisons;
        total.joins += level->joins;
        total.join_comparisons += level->join_comparisons;
    }
    add_work_row(lesson, TONE_STRONG, "all", &total);
    g_string_printf(
        lesson->sentence, "In %s, PatternMatcher matched a candidate against a tree %s. ",
        text_count(trace->levels->len, trace->complete ? "level" : "finished level").text,
        text_count(total.trees_matched, "time").text);
    g_string_append_printf(
        lesson->sentence,
        trace->exploded
            ? "TreeMiner's scope lists grew too long, and it was stopped after %s."
            : "TreeMiner needs no second look at the trees, and finds the same patterns with %s.",
        text_count(total.joins, "join").text);
}

lode_status narrate_tree_moment(const Trace *trace, const Moment *moment, StepPath *path,
                                lode_job *job, Lesson *lesson) {
    const lode_plan *plan = &trace->teacher->plan;
    switch (moment->kind) {
    case MOMENT_RECORD:
        return narrate_record(&plan->space, moment->record, job, lesson);
    case MOMENT_JOIN:
        return narrate_join(plan, moment->join, path, job, lesson);
    case MOMENT_NO_JOIN:
        say_rule(lesson->sentence, &plan->space, moment->join);
        lesson_draw_code(lesson, &plan->space, path, false);
        break;
    case MOMENT_CLASS:
        narrate_class(&plan->space, moment->elements, path, lesson);
        break;
    case MOMENT_LEVEL:
        narrate_level(trace, moment->level, lesson);
        break;
    case MOMENT_MATCHING:
        narrate_matching(plan, moment->matching, lesson);
        break;
    case MOMENT_WORK:
        narrate_work(trace, lesson);
        break;
    case MOMENT_CANDIDATE:
        break;
    }
    return LODE_OK;
}
