/* How the miner goes about one question: which store, how far down, and what to do when idle. */
#include "explorer/miner_thread.h"

#include <malloc.h>
#include <math.h>

enum {
    SCREENFUL = 100, /* patterns that an open threshold aims for */
    FEW = 30,        /* and that it settles for, if finding more is slow */
    STEPS_AHEAD = 2,
    MANY_ROWS = 100000,
    LEAST_MEMORY_AHEAD = 64 << 20,
};

static const double FIRST_ROWS_SECONDS = 0.03, REFRESH_SECONDS = 0.12, IDLE_SECONDS = 0.25;
static const double GLANCE_SECONDS = 0.04;
static const double PATIENCE_FOR_SCREENFUL = 4, PATIENCE_FOR_FEW = 10;

typedef struct {
    Miner *miner;
    const MinerSettings *settings;
    Shelf *shelf;
    const Question *question;
    Stock *stock; /* the shelf's first */
    uint32_t threshold;
    size_t rows_on_show;  /* from another stock; a result with fewer is not worth showing */
    uint32_t goal;        /* on the way down: the number of patterns that is enough */
    uint32_t enough_at;   /* a threshold that is known to give them, or 0 */
    size_t complete_rows; /* at the lowest threshold that the way down has completed */
    char *message;
} Answer;

static const lode_plan *plan_of(const Answer *answer) {
    return answer->question->binding->plan;
}

static size_t memory_left(const Answer *answer) {
    size_t used = shelf_bytes(answer->shelf) + answer->question->binding->source->bytes;
    return answer->settings->budget - MIN(used, answer->settings->budget);
}

static void publish(Answer *answer, Result *result, SearchStatus status) {
    status.stored_bytes = shelf_bytes(answer->shelf);
    miner_publish(answer->miner, result, &status);
}

/* The store has paid for the listing's memory in advance. */
static Result *list_rows(Answer *answer, bool interim) {
    lode_job *job = miner_begin_job(answer->miner, answer->settings->budget, interim);
    Result *result = result_new(answer->question, answer->stock, answer->threshold, job);
    miner_end_job(answer->miner);
    if (result_count(result) > MANY_ROWS) {
        malloc_trim(0); /* or the heap keeps what each longer list has outgrown */
    }
    return result;
}

/* Shows what there is so far, and returns the number of rows. */
static size_t show_progress(Answer *answer, bool interim) {
    Result *result = list_rows(answer, interim);
    size_t count = result_count(result);
    if (result && answer->goal > 0) {
        answer->enough_at = listing_threshold_for(&result->listing, answer->goal);
    }
    if (count < answer->rows_on_show) {
        result_release(g_steal_pointer(&result));
    }
    publish(answer, result, (SearchStatus){.state = SEARCH_MINING});
    return count;
}

static uint32_t steps_below(uint32_t threshold) {
    for (int step = 0; step < STEPS_AHEAD; step++) {
        threshold = threshold_below(threshold);
    }
    return threshold;
}

/* An open threshold is only a convenience, so it does not keep the user waiting for long. */
static bool out_of_patience(const Answer *answer) {
    double patience = answer->complete_rows >= FEW ? PATIENCE_FOR_SCREENFUL : PATIENCE_FOR_FEW;
    return query_leaves_threshold_open(&answer->question->binding->query) &&
           answer->complete_rows > 0 && miner_seconds(answer->miner) > patience;
}

static void begin_search(Answer *answer, const SearchOrder *order) {
    stock_begin_search(answer->stock);
    miner_begin_search(answer->miner, order);
}

static lode_status end_search(Answer *answer) {
    lode_status status = miner_end_search(answer->miner, &answer->message);
    stock_end_search(answer->stock);
    return status;
}

/* For a search that shows nothing while it runs. */
static lode_status search_quietly(Answer *answer, const SearchOrder *order) {
    begin_search(answer, order);
    while (miner_await_search(answer->miner, order->time_limit)) {
    }
    return end_search(answer);
}

static lode_status search_once(Answer *answer, uint32_t floor) {
    double limit = answer->settings->time_limit;
    SearchOrder order = {answer->stock->store, answer->threshold, floor, memory_left(answer),
                         limit > 0 ? fmax(limit - miner_seconds(answer->miner), 1e-3) : 0};
    begin_search(answer, &order);
    double interval = FIRST_ROWS_SECONDS;
    while (answer->enough_at <= answer->threshold && !out_of_patience(answer) &&
           miner_await_search(answer->miner, interval)) {
        double before = miner_seconds(answer->miner);
        size_t rows = show_progress(answer, true);
        /* Listing gets a small share of the time, however many rows there are. */
        interval = fmax(rows > 0 ? REFRESH_SECONDS : FIRST_ROWS_SECONDS,
                        8 * (miner_seconds(answer->miner) - before));
    }
    return end_search(answer);
}

static lode_status search(Answer *answer, uint32_t floor) {
    if (answer->threshold >= store_complete_to(answer->stock->store)) {
        return LODE_OK;
    }
    lode_status status = search_once(answer, floor);
    if (status == LODE_OUT_OF_MEMORY && answer->shelf->count > 1) {
        shelf_trim(answer->shelf, 0);
        status = search_once(answer, floor);
    }
    return status;
}

/* Works down from the top until there are `goal` patterns. What has been found is always right, so
 * a step that goes too far is given up as soon as it shows a higher threshold to be enough. */
static lode_status descend(Answer *answer, uint32_t goal, uint32_t lowest) {
    const Store *store = answer->stock->store;
    answer->goal = goal;
    answer->threshold = MAX(MIN(store_complete_to(store), plan_of(answer)->population), lowest);
    for (;;) {
        lode_status status = search(answer, answer->threshold);
        if (miner_superseded(answer->miner)) {
            return LODE_CANCELLED;
        }
        if (status == LODE_OK) {
            answer->complete_rows = show_progress(answer, false);
        } else if (status == LODE_OUT_OF_MEMORY) {
            show_progress(answer, false);
        }
        if (answer->enough_at > answer->threshold) {
            answer->threshold = answer->enough_at;
        } else if (out_of_patience(answer)) {
            answer->threshold = MAX(store_complete_to(store), answer->threshold);
            return LODE_OK;
        } else if (status != LODE_OK || answer->enough_at == answer->threshold ||
                   answer->threshold <= lowest) {
            return status;
        } else {
            answer->threshold = MAX(answer->threshold / 3 * 2, lowest);
        }
    }
}

/* A long search comes to the commonest patterns last. A glance at some high thresholds first fills
 * the top of the list, which then keeps still. */
static void glance(Answer *answer) {
    Store *store = answer->stock->store;
    double seconds = GLANCE_SECONDS, end = miner_seconds(answer->miner) + seconds;
    for (uint32_t at = plan_of(answer)->population / 3; at / 2 >= answer->threshold && seconds > 0;
         at /= 2) {
        if (search_quietly(answer, &(SearchOrder){store, at, at, memory_left(answer), seconds}) !=
            LODE_OK) {
            break;
        }
        seconds = end - miner_seconds(answer->miner);
    }
}

static bool descends(const Answer *answer) {
    const lode_plan *plan = plan_of(answer);
    return query_leaves_threshold_open(&answer->question->binding->query) ||
           (plan->top != LODE_NONE && plan->keep != LODE_KEEP_MAXIMAL);
}

static lode_status find_rows(Answer *answer) {
    const lode_plan *plan = plan_of(answer);
    if (!descends(answer)) {
        if (store_begun_to(answer->stock->store) == LODE_NONE) {
            glance(answer);
        }
        return search(answer, steps_below(answer->threshold));
    }
    if (plan->top != LODE_NONE) {
        return descend(answer, plan->top, plan->threshold);
    }
    /* Every part of one record has support 1, which nobody wants unasked. */
    return descend(answer, SCREENFUL, plan->population > 1 ? 2 : 1);
}

static void use_stock(Answer *answer, Stock *stock) {
    answer->stock = stock;
    shelf_use(answer->shelf, stock);
}

/* Shows the rows that a stock with a wider filter has, and says whether to go on with it. That pays
 * for a short step down, unless pushing the filter would make the search smaller. */
static bool start_from_wider(Answer *answer) {
    Result *result = list_rows(answer, false);
    uint32_t complete_to = store_complete_to(answer->stock->store);
    bool goes_on = result && !result->listing.filter_cuts && complete_to != LODE_NONE &&
                   answer->threshold >= steps_below(complete_to) &&
                   (!plan_of(answer)->filter ||
                    filter_bounds(plan_of(answer)->filter).required_label == LODE_NONE);
    answer->rows_on_show = result_count(result);
    publish(answer, result, (SearchStatus){.state = SEARCH_MINING});
    return goes_on;
}

static bool choose_stock(Answer *answer) {
    Binding *binding = answer->question->binding;
    Stock *own = shelf_find_own(answer->shelf, binding);
    Stock *deepest = descends(answer) ? own : shelf_find_deepest(answer->shelf, binding);
    if (deepest != own && !(own && store_complete_to(own->store) <= answer->threshold)) {
        use_stock(answer, deepest);
        if (store_complete_to(deepest->store) <= answer->threshold || start_from_wider(answer)) {
            return true;
        }
    }
    if (!own) {
        size_t budget = answer->settings->budget;
        lode_job *job = miner_begin_job(answer->miner, budget, false);
        own = stock_new(binding, store_new(binding->plan, budget, job));
        miner_end_job(answer->miner);
    }
    if (own) {
        use_stock(answer, own);
    }
    return own != NULL;
}

/* After a search has run away and the user has stepped back, what it left is only in the way. */
static void drop_runaway(Answer *answer) {
    const Store *store = answer->stock->store;
    size_t budget = answer->settings->budget, bytes = store_bytes(store);
    uint32_t wanted = descends(answer) ? plan_of(answer)->population : answer->threshold;
    uint32_t keep_to = MIN(wanted, store_complete_to(store));
    if (bytes < budget / 4 || store_begun_to(store) >= keep_to) {
        return;
    }
    lode_job *job = miner_begin_job(answer->miner, budget / 5, false);
    Store *lean = store_copy_above(store, keep_to, job);
    if (!lean && job_poll(job) == LODE_OUT_OF_MEMORY && bytes > budget / 4 * 3) {
        miner_end_job(answer->miner);
        job = miner_begin_job(answer->miner, budget, false);
        lean = store_new(answer->stock->binding->plan, budget, job);
    }
    miner_end_job(answer->miner);
    if (lean) {
        answer->stock = stock_new(answer->stock->binding, lean);
        shelf_replace_first(answer->shelf, answer->stock);
    }
}

/* A step that takes much more time or memory than the answer did is a cliff, and is left alone. */
static void mine_ahead(Answer *answer) {
    Stock *stock = answer->stock;
    double seconds = fmin(3 + 3 * miner_seconds(answer->miner), 30);
    uint32_t target = answer->threshold;
    for (int step = 0; step < STEPS_AHEAD; step++) {
        target = threshold_below(target);
        if (target >= store_complete_to(stock->store)) {
            continue;
        }
        if (target <= stock->too_far_ahead || !miner_rest(answer->miner, step ? 0 : IDLE_SECONDS)) {
            return;
        }
        size_t memory =
            MAX(2 * store_bytes(stock->store) + 16 * answer->question->binding->source->bytes,
                LEAST_MEMORY_AHEAD);
        SearchOrder order = {stock->store, target, steps_below(target),
                             MIN(memory, memory_left(answer) / 2), seconds};
        publish(answer, NULL, (SearchStatus){.state = SEARCH_COMPLETE, .ahead = target});
        lode_status status = search_quietly(answer, &order);
        if (status == LODE_OUT_OF_MEMORY || status == LODE_OUT_OF_TIME) {
            stock->too_far_ahead = target;
        }
        publish(answer, list_rows(answer, false), (SearchStatus){.state = SEARCH_COMPLETE});
    }
}

void answer_question(Miner *miner, const MinerSettings *settings, Shelf *shelf,
                     const Question *question) {
    Answer answer = {miner, settings, shelf, question,
                     .threshold = question->binding->plan->threshold};
    lode_status status = LODE_OUT_OF_MEMORY;
    Result *result = NULL;
    if (choose_stock(&answer)) {
        shelf_trim(shelf, settings->budget / 4);
        drop_runaway(&answer);
        status = find_rows(&answer);
        result = list_rows(&answer, false);
    }
    if (result && status == LODE_OK) {
        publish(&answer, result, (SearchStatus){.state = SEARCH_COMPLETE});
        if (settings->mines_ahead && plan_of(&answer)->top == LODE_NONE) {
            mine_ahead(&answer);
        }
    } else {
        publish(&answer, result,
                (SearchStatus){.state = SEARCH_STOPPED,
                               .cause = result ? status : LODE_OUT_OF_MEMORY,
                               .message = result ? answer.message : NULL});
    }
    g_free(answer.message);
}
