#include "mine/empty_result.h"

#include "lode/mine.h"
#include "model/text.h"

enum {
    SEARCH_SECONDS = 2
};

static lode_status keep_best(void *context, const lode_found *found) {
    uint32_t *best = context;
    *best = MAX(*best, found->support);
    return LODE_OK;
}

char *empty_result_advice(const lode_plan *plan, unsigned threads, size_t memory) {
    /* Where any pattern is large enough, so is a closed one of the same support, and a maximal one
     * at that threshold. A filter breaks this; the closed patterns then bound the maximal ones. */
    lode_plan best_only = *plan;
    best_only.threshold = 1;
    best_only.top = 1;
    best_only.keep = plan->filter && plan->keep != LODE_KEEP_ALL ? LODE_KEEP_CLOSED : LODE_KEEP_ALL;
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
        return g_strdup_printf("no pattern has a support of %s; lower it, or try --top 1 alone",
                               threshold.text);
    }
    return g_strdup_printf("no pattern has a support of %s; %s is --support %u%s", threshold.text,
                           status == LODE_OK ? "the highest that gives something"
                                             : "one that gives something",
                           best, is_bound ? " with --closed" : "");
}
