#include "filter/condition.h"

#include "model/text.h"

#include <stdlib.h>

static void condition_free(void *block) {
    Condition *condition = block;
    g_free(condition->left.argument_text);
    g_free(condition->right.argument_text);
    lode_graph_free(condition->left.pattern);
    lode_graph_free(condition->right.pattern);
    g_free(condition->text);
    g_free(condition->action);
    g_free(condition);
}

static lode_status prepare(Filter *filter, const char *text, lode_job *job) {
    TRY(conditions_parse(filter, text, job));
    conditions_classify(filter);
    TRY(bounds_derive(filter, job));
    conditions_describe(filter);
    return LODE_OK;
}

lode_status filter_parse(const lode_plan *plan, const char *text, lode_job *job, Filter **out) {
    Filter *filter = g_new0(Filter, 1);
    filter->plan = plan;
    filter->pushing = true;
    filter->owned = g_ptr_array_new_with_free_func(condition_free);
    filter->conditions = g_ptr_array_new();
    lode_status status = prepare(filter, text, job);
    if (status != LODE_OK) {
        filter_free(filter);
    }
    *out = status == LODE_OK ? filter : NULL;
    return status;
}

void filter_free(Filter *filter) {
    if (filter) {
        g_ptr_array_free(filter->conditions, TRUE);
        g_ptr_array_free(filter->owned, TRUE);
        free(filter->forbidden);
        g_free(filter);
    }
}

FilterBounds filter_bounds(const Filter *filter) {
    FilterBounds none = {
        .max_edges = LODE_NONE, .max_vertices = LODE_NONE, .required_label = LODE_NONE};
    return filter->pushing ? filter->bounds : none;
}

void filter_set_pushing(Filter *filter, bool pushing) {
    filter->pushing = pushing;
}

bool filter_uses_classes(const Filter *filter) {
    return filter->uses_classes;
}

bool filter_reads_structure(const Filter *filter) {
    return filter->reads_structure;
}

uint32_t filter_condition_count(const Filter *filter) {
    return filter->conditions->len;
}

FilterCondition filter_condition(const Filter *filter, uint32_t index) {
    const Condition *condition = filter->conditions->pdata[index];
    FilterCondition report = {
        .text = condition->text,
        .depth = condition->depth,
        .class_name = class_name_of(condition->classes),
        .action = filter->pushing ? condition->action : "tested on each pattern",
    };
    do {
        const Condition *part = filter->conditions->pdata[index];
        if (part != condition && part->depth <= condition->depth) {
            break;
        }
        report.rejected += part->tally.rejected;
        report.cut += part->tally.cut;
        report.records_dropped += part->tally.records_dropped;
    } while (++index < filter->conditions->len);
    return report;
}

static void append_tally(GString *out, const char *what, uint64_t count) {
    if (count > 0) {
        g_string_append_printf(out, "; %s: %s", what, text_thousands(count).text);
    }
}

char *filter_report(const Filter *filter) {
    GString *out = g_string_new("");
    for (uint32_t i = 0; i < filter_condition_count(filter); i++) {
        FilterCondition condition = filter_condition(filter, i);
        g_string_append_printf(out, "%s%*s", i > 0 ? "\n" : "", 2 * (int)condition.depth, "");
        text_append_safe(out, condition.text);
        g_string_append_printf(out, "  [%s]  %s", condition.class_name, condition.action);
        append_tally(out, "branches cut", condition.cut);
        append_tally(out, "records dropped", condition.records_dropped);
        append_tally(out, "patterns rejected", condition.rejected);
    }
    return g_string_free(out, FALSE);
}
