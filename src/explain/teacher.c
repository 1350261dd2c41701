#include "explain/teacher.h"

#include "lode/notation.h"
#include "mine/minimum.h"
#include "model/suggest.h"
#include "model/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_LABELS_LISTED = 12
};

static lode_label find_label(const lode_names *names, const char *text) {
    lode_label label = lode_names_find(names, text);
    return label == LODE_NONE && strcmp(text, "_") == 0 ? LODE_BLANK : label;
}

static uint32_t *rank_labels(const lode_names *names, char *const *first, lode_job *job) {
    uint32_t *ranks = job_alloc(job, names->count, sizeof *ranks), next = 0;
    if (!ranks) {
        return NULL;
    }
    memset(ranks, 0xff, names->count * sizeof *ranks);
    for (; *first; first++) {
        lode_label label = find_label(names, *first);
        if (label != LODE_NONE && ranks[label] == LODE_NONE) {
            ranks[label] = next++;
        }
    }
    for (lode_label label = 0; label < names->count; label++) {
        ranks[label] = ranks[label] == LODE_NONE ? next++ : ranks[label];
    }
    return ranks;
}

static lode_status rank_all(Teacher *teacher, lode_job *job) {
    const lode_dataset *data = teacher->plan.space.data;
    teacher->vertex_ranks = rank_labels(&data->vertex_labels, teacher->label_order, job);
    teacher->edge_ranks = rank_labels(&data->edge_labels, teacher->label_order, job);
    return teacher->vertex_ranks && teacher->edge_ranks ? LODE_OK : LODE_OUT_OF_MEMORY;
}

static Method method_of(const lode_plan *plan) {
    if (!plan->space.data->trees) {
        return METHOD_GSPAN;
    }
    if (plan->algorithm == LODE_PATTERNMATCHER) {
        return METHOD_PATTERNMATCHER;
    }
    return plan->space.embedded && plan->space.ordered ? METHOD_TREEMINER : METHOD_TREE_GROWTH;
}

lode_status teacher_init(Teacher *teacher, const lode_plan *plan, const char *label_order,
                         lode_job *job) {
    const lode_dataset *data = plan->space.data;
    const char *order = label_order ? label_order : "";
    *teacher = (Teacher){.plan = *plan,
                         .method = method_of(plan),
                         .label_order = g_strsplit(order, strchr(order, ',') ? "," : "<", -1)};
    if (teacher->method == METHOD_TREEMINER) {
        teacher->plan.algorithm = LODE_TREEMINER;
    }
    for (char **text = teacher->label_order; *text; text++) {
        if (find_label(&data->vertex_labels, g_strstrip(*text)) == LODE_NONE &&
            find_label(&data->edge_labels, *text) == LODE_NONE) {
            g_autofree char *hint = suggest_hint_from(*text, &data->vertex_labels);
            job_note(job, "--label-order: the data has no label \"%s\"%s", *text, hint);
        }
    }
    return rank_all(teacher, job);
}

lode_status teacher_init_like(Teacher *teacher, const Teacher *model, const lode_dataset *data,
                              lode_job *job) {
    *teacher = (Teacher){.plan.space = {.data = data, .directed = model->plan.space.directed},
                         .method = model->method,
                         .label_order = g_strdupv(model->label_order)};
    return rank_all(teacher, job);
}

void teacher_free(Teacher *teacher) {
    g_strfreev(teacher->label_order);
    free(teacher->vertex_ranks);
    free(teacher->edge_ranks);
}

lode_status teacher_spell(const Teacher *teacher, const lode_graph *pattern, lode_job *job,
                          StepPath *code) {
    CodeRequest request = {&teacher->plan.space, teacher->vertex_ranks, teacher->edge_ranks,
                           .most_edges = LODE_NONE, .most_embeddings = LODE_NONE};
    return minimum_code(&request, pattern, job, code);
}

const char *method_name(Method method) {
    static const char *const names[] = {"gSpan", "TreeMiner", "PatternMatcher",
                                        "Rightmost extension"};
    return names[method];
}

static void write_order(GString *out, const char *title, const lode_names *names,
                        const uint32_t *ranks) {
    lode_label first[MOST_LABELS_LISTED] = {0};
    for (lode_label label = 0; label < names->count; label++) {
        if (ranks[label] < MOST_LABELS_LISTED) {
            first[ranks[label]] = label;
        }
    }
    const char *before = title;
    for (uint32_t rank = 0; rank < MIN(names->count, MOST_LABELS_LISTED); rank++) {
        if (first[rank] != LODE_BLANK) {
            write_label(g_string_append(out, before), names, first[rank]);
            before = " < ";
        }
    }
    g_string_append(out, names->count > MOST_LABELS_LISTED ? " < ..."
                         : names->count > 1                ? "."
                                                           : "");
}

char *teacher_preamble(const Teacher *teacher) {
    static const char *const kinds[] = {"the patterns", "the closed patterns among those",
                                        "the maximal patterns among those"};
    const lode_plan *plan = &teacher->plan;
    const lode_dataset *data = plan->space.data;
    GString *text = g_string_new("");
    g_string_printf(text, "%s looks for %s in at least %u of %s.", method_name(teacher->method),
                    kinds[plan->keep], plan->threshold,
                    text_count(plan->population, data->trees ? "tree" : "graph").text);
    if (plan->top != LODE_NONE) {
        g_string_append_printf(text, " Afterwards --top keeps the best %u of its result.",
                               plan->top);
    }
    write_order(text, " Label order: ", &data->vertex_labels, teacher->vertex_ranks);
    write_order(text, " Edge labels: ", &data->edge_labels, teacher->edge_ranks);
    return g_string_free(text, FALSE);
}

void write_label(GString *out, const lode_names *names, lode_label label) {
    const char *text = label < names->count ? names->texts[label] : "?";
    if (!*text) {
        g_string_append_c(out, '_');
    } else if (strpbrk(text, ",()<>[]\" ") || strcmp(text, "_") == 0 || strcmp(text, "-1") == 0) {
        g_autoptr(GString) doubled = g_string_new(text);
        g_string_replace(doubled, "\"", "\"\"", 0);
        text_append_safe(g_string_append_c(out, '"'), doubled->str);
        g_string_append_c(out, '"');
    } else {
        text_append_safe(out, text);
    }
}

void write_record_name(GString *out, const lode_dataset *data, uint32_t record) {
    lode_name_buffer buffer;
    text_append_safe(out, lode_record_name(data, record, &buffer));
}

void write_step(GString *out, const lode_space *space, const Step *step) {
    const lode_dataset *data = space->data;
    if (step->from == LODE_NONE) {
        write_label(out, &data->vertex_labels, step->to_label);
    } else if (data->trees) {
        write_label(g_string_append_c(out, '('), &data->vertex_labels, step->to_label);
        g_string_append_printf(out, ",%u)", step->from);
    } else {
        g_string_append_printf(out, "(%u,%u,", step->from, step->to);
        write_label(out, &data->vertex_labels, step->from_label);
        write_label(g_string_append_c(out, ','), &data->edge_labels, step->edge_label);
        write_label(g_string_append_c(out, ','), &data->vertex_labels, step->to_label);
        g_string_append(out, !space->directed ? ")" : step->reversed ? ",-)" : ",+)");
    }
}

void write_code(GString *out, const lode_space *space, const StepPath *path) {
    if (space->data->trees) {
        write_encoding(out, space->data, &path->graph);
        return;
    }
    size_t first = path->steps.count > 1;
    for (size_t i = first; i < path->steps.count; i++) {
        write_step(g_string_append(out, i > first ? " " : ""), space, &path->steps.items[i]);
    }
}

void write_encoding(GString *out, const lode_dataset *data, const lode_graph *tree) {
    for (uint32_t node = 0; node < tree->vertex_count; node++) {
        write_label(g_string_append(out, node > 0 ? " " : ""), &data->vertex_labels,
                    tree->labels[node]);
        uint32_t next_parent = node + 1 < tree->vertex_count ? tree->edges[node].from : 0;
        for (uint32_t at = node; at != next_parent; at = tree->edges[at - 1].from) {
            g_string_append(out, " -1");
        }
    }
}

void write_pattern(GString *out, const lode_space *space, const lode_graph *pattern) {
    g_autofree char *text = lode_pattern_text(space, pattern);
    g_string_append(out, text ? text : "");
}
