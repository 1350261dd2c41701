#include "mine/advice.h"

#include "lode/mine.h"
#include "model/text.h"

enum {
    SEARCH_SECONDS = 2,
    READABLE_EDGES = 10,
};

static lode_status keep_best(void *context, const lode_found *found) {
    uint32_t *best = context;
    *best = MAX(*best, found->support);
    return LODE_OK;
}

char *empty_result_advice(const lode_plan *plan, unsigned threads, size_t memory) {
    /* Where a closed pattern is large enough, so is a maximal one at its support. A filter breaks
     * this; the closed patterns then only bound the maximal ones. */
    lode_plan best_only = *plan;
    best_only.threshold = 1;
    best_only.top = 1;
    best_only.keep = plan->keep == LODE_KEEP_MAXIMAL ? LODE_KEEP_CLOSED : plan->keep;
    best_only.algorithm = LODE_AUTO;
    bool is_bound = plan->filter && plan->keep == LODE_KEEP_MAXIMAL;
    uint32_t best = 0;
    lode_status status = LODE_OK;
    if (plan->threshold > 1 || is_bound) {
        lode_job *job = lode_job_new(&(lode_job_options){
            .threads = threads, .memory = memory, .time_limit = SEARCH_SECONDS});
        status = lode_mine(&best_only, false, keep_best, &best, job);
        lode_job_free(job);
    }
    if (best == 0 && status == LODE_OK) {
        return g_strdup("no pattern meets this query at any support; loosen its limits or filter");
    }
    if (best >= plan->threshold) {
        return g_strdup(
            "no maximal pattern passes the filter, but a closed one does; try --closed");
    }
    ShortText threshold = text_thousands(plan->threshold);
    if (best == 0) {
        return g_strdup_printf(
            "nothing meets this query at a support of %s; lower it, or try --top 1 alone",
            threshold.text);
    }
    return g_strdup_printf(
        "nothing meets this query at a support of %s; %s is --support %u%s", threshold.text,
        status == LODE_OK ? "the highest that gives something" : "one that gives something", best,
        is_bound ? " with --closed" : "");
}

void explosion_advise(const lode_plan *plan, const Culprit *culprit, lode_job *job) {
    g_autoptr(GPtrArray) ways = g_ptr_array_new_with_free_func(g_free);
    uint32_t support = MAX(plan->threshold, culprit->support);
    if (support < plan->population) {
        g_ptr_array_add(ways, g_strdup_printf("a --support above %u", support));
    }
    if (plan->keep == LODE_KEEP_ALL && plan->top == LODE_NONE) {
        g_ptr_array_add(ways, g_strdup("--closed"));
    }
    uint32_t edges = MIN(culprit->edges / 2, READABLE_EDGES);
    if (edges >= MAX(plan->min_edges, 1)) {
        g_ptr_array_add(ways, g_strdup_printf("--max-edges %u", edges));
    }
    if (plan->space.embedded && plan->algorithm == LODE_AUTO) {
        g_ptr_array_add(ways, g_strdup("--subtrees induced"));
    }
    if (culprit->label != LODE_BLANK && culprit->label_count > MAX(culprit->vertices / 2, 1)) {
        g_autofree char *label =
            text_shell_word(plan->space.data->vertex_labels.texts[culprit->label]);
        g_ptr_array_add(ways, g_strconcat("--exclude ", label, NULL));
    }
    if (ways->len > 0) {
        g_ptr_array_add(ways, NULL);
        g_autofree char *choices = text_alternatives((const char *const *)ways->pdata);
        job_explain(job, "; try %s", choices);
    }
}
