/* What became of one candidate of the search tree, for graphs and for trees. */
#include "explain/narrate.h"

#include "explain/reasons.h"
#include "model/text.h"

enum {
    FEW_CANDIDATES = 12,
    MOST_CANDIDATES_LISTED = 40,
    /* Finding a larger pattern off the search's way takes a pass over the holders. */
    MOST_HOLDERS_SEARCHED = 100
};

typedef struct {
    const Trace *trace;
    const lode_plan *plan;
    const TraceNode *node;
    StepPath *path;
    lode_job *job;
    Lesson *lesson;
    GString *sentence;
} Narrator;

/* `known` is the number of vertices before the step. */
static const char *step_kind(const lode_space *space, const Step *step, uint32_t known) {
    if (space->data->trees || step->from == LODE_NONE) {
        return space->data->trees ? "node" : "vertex";
    }
    if (step->from == known) {
        return "component";
    }
    return step->from == step->to ? "loop" : step->to < known ? "backward" : "forward";
}

/* Of many candidates, only those that are frequent. */
static GPtrArray *candidates_worth_listing(const Narrator *narrator, uint32_t *infrequent) {
    TraceNode *first = &narrator->trace->nodes.items[narrator->node->first_child];
    GPtrArray *listed = g_ptr_array_new();
    for (TraceNode *child = first; child < first + narrator->node->child_count; child++) {
        if (child->fate == FATE_INFREQUENT && narrator->node->child_count > FEW_CANDIDATES) {
            ++*infrequent;
        } else if (listed->len < MOST_CANDIDATES_LISTED) {
            g_ptr_array_add(listed, child);
        }
    }
    return listed;
}

static void list_candidates(const Narrator *narrator) {
    const lode_space *space = &narrator->plan->space;
    uint32_t infrequent = 0;
    g_autoptr(GPtrArray) listed = candidates_worth_listing(narrator, &infrequent),
                         lines = g_ptr_array_new();
    size_t column = 0;
    for (guint i = 0; i < listed->len; i++) {
        const Step *step = &((const TraceNode *)listed->pdata[i])->step;
        GString *line = lesson_entry(narrator->lesson, i == 0 ? "candidates" : "");
        if (!space->data->trees && step->from != LODE_NONE) {
            g_string_append_printf(line, "%-10s",
                                   step_kind(space, step, narrator->path->graph.vertex_count));
        }
        write_step(line, space, step);
        column = MAX(column, text_width(line->str) + 2);
        g_ptr_array_add(lines, line);
    }
    for (guint i = 0; i < listed->len; i++) {
        const TraceNode *child = listed->pdata[i];
        g_string_append_printf(
            line_tab(lines->pdata[i], column), "support %u, %s", child->support,
            fate_word(narrator->trace, fate_is_kept(child->fate) ? FATE_UNVISITED : child->fate));
    }
    uint32_t unlisted = narrator->node->child_count - listed->len - infrequent;
    if (unlisted > 0) {
        g_string_append_printf(lesson_entry(narrator->lesson, ""), "and %u more", unlisted);
    }
    if (listed->len == 0) {
        g_string_append(lesson_entry(narrator->lesson, "candidates"),
                        infrequent > 0 ? "all infrequent" : "none");
    } else if (infrequent > 0) {
        g_string_append_printf(lesson_entry(narrator->lesson, ""), "and %u infrequent", infrequent);
    }
}

static void list_code(const Narrator *narrator, bool with_path) {
    const lode_space *space = &narrator->plan->space;
    if (space->data->trees || narrator->node->depth > 1) {
        write_code(lesson_entry(narrator->lesson, space->data->trees ? "encoding" : "DFS code"),
                   space, narrator->path);
    }
    if (with_path) {
        g_autoptr(GArray) vertices = rightmost_path(narrator->path, narrator->path->steps.count);
        GString *line = lesson_entry(narrator->lesson, "rightmost path");
        for (guint i = 0; i < vertices->len; i++) {
            g_string_append_printf(line, "%s%u", i > 0 ? " " : "",
                                   g_array_index(vertices, uint32_t, i));
        }
    }
}

static void say_arrival(const Narrator *narrator) {
    const lode_space *space = &narrator->plan->space;
    const Step *step = &narrator->node->step;
    GString *sentence = narrator->sentence;
    const char *kind =
        step_kind(space, step, narrator->path->sizes.items[narrator->node->depth - 1]);
    if (narrator->node->depth == 1) {
        g_string_append_printf(sentence, "The single %s ", kind);
    } else if (space->data->trees) {
        write_label(g_string_append(sentence, "Hanging "), &space->data->vertex_labels,
                    step->to_label);
        g_string_append_printf(sentence, " under node %u gives ", step->from);
    } else {
        g_string_append_printf(sentence, "The %s%s ",
                               g_str_equal(kind, "component") ? "new component" : kind,
                               g_str_has_suffix(kind, "ward") ? " edge" : "");
        write_step(sentence, space, step);
        g_string_append(sentence, " gives ");
    }
    write_pattern(sentence, space, &narrator->path->graph);
    g_string_append_printf(sentence, "%s support %u",
                           narrator->node->depth == 1 ? " has" : ", with", narrator->node->support);
}

static lode_status say_not_minimal(const Narrator *narrator) {
    const lode_space *space = &narrator->plan->space;
    StepPath minimum = {0};
    lode_status status =
        teacher_spell(narrator->trace->teacher, &narrator->path->graph, narrator->job, &minimum);
    if (status == LODE_OK && space->data->trees) {
        g_string_append(narrator->sentence, ", but its siblings are not in canonical order: cut, "
                                            "as another branch has the same tree.");
        list_code(narrator, false);
        write_code(lesson_entry(narrator->lesson, "canonical"), space, &minimum);
    } else if (status == LODE_OK) {
        g_string_append(narrator->sentence, ", but this code is not minimal: cut.");
        lesson_compare_codes(narrator->lesson, space, narrator->path, &minimum);
    }
    step_path_free(narrator->job, &minimum);
    return status;
}

static lode_status say_covered(const Narrator *narrator) {
    const lode_plan *plan = narrator->plan;
    const TraceNode *node = narrator->node,
                    *children = &narrator->trace->nodes.items[node->first_child];
    uint32_t least = plan->keep == LODE_KEEP_MAXIMAL ? plan->threshold : node->support;
    g_string_append_printf(narrator->sentence, ". It is %s, because ",
                           fate_word(narrator->trace, FATE_COVERED));
    const TraceNode *child = children;
    while (child < children + node->child_count &&
           (child->support < least || child->fate == FATE_OUTSIDE_LIMITS)) {
        child++;
    }
    if (child < children + node->child_count) {
        write_step(g_string_append(narrator->sentence, "its extension "), &plan->space,
                   &child->step);
        g_string_append_printf(narrator->sentence, " has support %u", child->support);
    } else if (node->support <= MOST_HOLDERS_SEARCHED) {
        TRY(say_larger_pattern(narrator->sentence, plan, &narrator->path->graph, least,
                               narrator->job));
    } else {
        g_string_append_printf(narrator->sentence,
                               "a larger pattern in another branch has support %u%s", least,
                               plan->keep == LODE_KEEP_MAXIMAL ? " or more" : "");
    }
    g_string_append(narrator->sentence, "; the search goes on from it.");
    return LODE_OK;
}

/* A graph's drawing gets the edge that is the cause. */
static lode_status say_barren(const Narrator *narrator) {
    const lode_space *space = &narrator->plan->space;
    const Step *cause = &narrator->node->cause;
    g_string_append(narrator->sentence, ". Early termination: ");
    if (space->data->trees) {
        write_label(g_string_append(narrator->sentence, "every holder has room for one more node "),
                    &space->data->vertex_labels, cause->to_label);
        g_string_append_printf(narrator->sentence, " %s node %u",
                               cause->reversed || cause->from == LODE_NONE ? "above" : "under",
                               cause->from == LODE_NONE ? 0 : cause->from);
    } else {
        write_step(g_string_append(narrator->sentence, "every embedding also has the edge "), space,
                   cause);
    }
    g_string_append(narrator->sentence,
                    ", which this branch can never add, so nothing in the branch is closed.");
    list_code(narrator, false);
    if (!space->data->trees && cause->from != LODE_NONE) {
        if (!step_path_push(narrator->job, narrator->path, cause)) {
            return LODE_OUT_OF_MEMORY;
        }
        lesson_draw_code(narrator->lesson, space, narrator->path, true);
    }
    return LODE_OK;
}

static lode_status say_filtered(const Narrator *narrator) {
    const TraceNode *node = narrator->node;
    if (node->fate == FATE_FILTERED && node->depth == 1 && narrator->plan->min_edges > 0) {
        g_string_append(narrator->sentence, ", so the search grows from it.");
        return LODE_OK;
    }
    g_string_append(narrator->sentence, ", but ");
    TRY(say_failed_condition(narrator->sentence, narrator->plan, &narrator->path->graph,
                             node->support, narrator->job));
    g_string_append(narrator->sentence,
                    node->fate == FATE_CUT
                        ? ". All that grows from it would fail too: the branch is cut."
                        : ". A larger pattern may pass, so the search goes on from it.");
    return LODE_OK;
}

static lode_status say_fate(const Narrator *narrator) {
    static const char *const kinds[] = {"frequent", "closed", "maximal"};
    const lode_plan *plan = narrator->plan;
    switch (narrator->node->fate) {
    case FATE_REPORTED:
    case FATE_UNVISITED:
        g_string_append_printf(narrator->sentence, ". %s %s, so it is in the result.",
                               plan->space.data->trees ? "It is" : "Its code is minimal and it is",
                               kinds[plan->keep]);
        return LODE_OK;
    case FATE_FILTERED:
    case FATE_CUT:
        return say_filtered(narrator);
    case FATE_COVERED:
        return say_covered(narrator);
    case FATE_BARREN:
        return say_barren(narrator);
    case FATE_INFREQUENT:
        g_string_append_printf(narrator->sentence, ", which is below %u: cut.", plan->threshold);
        return LODE_OK;
    case FATE_NOT_MINIMAL:
        return say_not_minimal(narrator);
    case FATE_OUTSIDE_LIMITS:
        say_broken_limit(g_string_append(narrator->sentence, ", but "), &plan->space,
                         &narrator->path->graph, narrator->job);
        g_string_append(narrator->sentence, ": cut.");
        return LODE_OK;
    }
    return LODE_OK;
}

lode_status narrate_candidate(const Trace *trace, uint32_t node, StepPath *path, lode_job *job,
                              Lesson *lesson) {
    const Teacher *teacher = trace->teacher;
    Narrator narrator = {trace, &teacher->plan, &trace->nodes.items[node], path,
                         job,   lesson,         lesson->sentence};
    Fate fate = narrator.node->fate;
    if (node == 0) {
        g_autofree char *preamble = teacher_preamble(teacher);
        g_string_printf(lesson->sentence, "%s It starts from each label alone.", preamble);
        list_candidates(&narrator);
        return LODE_OK;
    }
    say_arrival(&narrator);
    TRY(say_fate(&narrator));
    if (fate <= FATE_COVERED) {
        list_code(&narrator, true);
        if (teacher->method != METHOD_TREEMINER) {
            list_candidates(&narrator);
        }
    } else if (lesson->lines->len == 0) {
        list_code(&narrator, false);
    }
    if (!lesson->figure) {
        lesson_draw_code(lesson, &teacher->plan.space, path, !fate_is_kept(fate));
    }
    return LODE_OK;
}
