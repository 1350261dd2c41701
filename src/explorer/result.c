#include "explorer/result.h"

#include "model/query_options.h"
#include "model/text.h"

#include <stdlib.h>

/* A walk over this many nodes takes a few hundredths of a second. */
enum {
    QUICK_WALK_NODES = 2000000
};

char *question_command(const Question *question, uint32_t threshold) {
    const Binding *binding = question->binding;
    lode_query query = binding->query;
    g_autofree char *support = g_strdup_printf("%u", threshold);
    if (query_leaves_threshold_open(&query)) {
        query.support = support;
    }
    g_autofree char *command =
        query_command((const char *const *)binding->source->paths, &query, &binding->source->read);
    if (question->sort.kind == SORT_SUPPORT && !question->sort.reversed) {
        return g_steal_pointer(&command);
    }
    g_autofree char *key = sort_key_text(binding->plan, question->sort);
    g_autofree char *word = text_shell_word(key);
    return g_strconcat(command, " --sort ", word, NULL);
}

/* Adds the filter's tallies to those of the result, or takes them away. */
static void add_tallies(Result *result, const Filter *filter, bool away) {
    uint64_t sign = away ? UINT64_MAX : 1;
    for (uint32_t i = 0; i < result->condition_count; i++) {
        FilterCondition *condition = &result->conditions[i], tallied = filter_condition(filter, i);
        condition->rejected += sign * tallied.rejected;
        condition->cut += sign * tallied.cut;
    }
}

static void list_conditions(Result *result) {
    const Filter *filter = result->plan.filter;
    result->condition_count = filter ? filter_condition_count(filter) : 0;
    result->conditions = g_new0(FilterCondition, result->condition_count);
    for (uint32_t i = 0; i < result->condition_count; i++) {
        FilterCondition *condition = &result->conditions[i];
        *condition = filter_condition(filter, i);
        condition->rejected = condition->cut = 0;
        condition->records_dropped = result->pushed ? result->stock->tallies[i].dropped : 0;
    }
}

static lode_status make_listing(Result *result, lode_job *job) {
    const Store *store = result->stock->store;
    ListingSpec spec = {&result->plan, result->question.sort, result->plan.threshold};
    if (store_size(store) <= QUICK_WALK_NODES) {
        spec.count_floor = store_begun_to(store);
    }
    if (!result->pushed) {
        add_tallies(result, result->plan.filter, true);
        TRY(listing_make(store, &spec, job, &result->listing));
        add_tallies(result, result->plan.filter, false);
        return LODE_OK;
    }
    add_tallies(result, result->stock->binding->plan->filter, false);
    /* Every row of such a store passes. Only what is hidden has to be judged. */
    lode_plan unfiltered = result->plan;
    unfiltered.filter = NULL;
    spec.plan = &unfiltered;
    TRY(listing_make(store, &spec, job, &result->listing));
    if (result_count(result) > 0 || result->listing.hidden == 0) {
        return LODE_OK;
    }
    listing_free(&result->listing);
    spec.plan = &result->plan;
    return listing_make(store, &spec, job, &result->listing);
}

Result *result_new(const Question *question, Stock *stock, uint32_t threshold, lode_job *job) {
    Result *result = g_new0(Result, 1);
    result->question = (Question){binding_hold(question->binding), question->sort};
    result->plan = *question->binding->plan;
    result->plan.threshold = threshold;
    result->stock = stock_hold(stock);
    result->complete_to = store_complete_to(stock->store);
    result->pushed = result->plan.filter && stock_pushes(stock, question->binding);
    list_conditions(result);
    if (make_listing(result, job) != LODE_OK) {
        result_release(result);
        return NULL;
    }
    return result;
}

Result *result_hold(Result *result) {
    references_add(&result->references);
    return result;
}

void result_release(Result *result) {
    if (result && references_drop(&result->references)) {
        release_unhurried(free, g_steal_pointer(&result->listing.rows.items),
                          result_count(result) * sizeof(PatternId));
        listing_free(&result->listing);
        g_free(result->conditions);
        stock_release(result->stock);
        binding_release(result->question.binding);
        g_free(result);
    }
}
