#include "explorer/shelf.h"

#include "filter/filter.h"

#include <string.h>

static uint32_t condition_count(const Stock *stock) {
    const Filter *filter = stock->binding->plan->filter;
    return filter ? filter_condition_count(filter) : 0;
}

Stock *stock_new(Binding *binding, Store *store) {
    if (!store) {
        return NULL;
    }
    Stock *stock = g_new0(Stock, 1);
    stock->binding = binding_hold(binding);
    stock->store = store;
    stock->tallies = g_new0(struct RecordTally, condition_count(stock));
    return stock;
}

Stock *stock_hold(Stock *stock) {
    references_add(&stock->references);
    return stock;
}

static void free_store(void *store) {
    store_free(store);
}

void stock_release(Stock *stock) {
    if (stock && references_drop(&stock->references)) {
        release_unhurried(free_store, stock->store, store_bytes(stock->store));
        binding_release(stock->binding);
        g_free(stock->tallies);
        g_free(stock);
    }
}

void stock_begin_search(Stock *stock) {
    for (uint32_t i = 0; i < condition_count(stock); i++) {
        stock->tallies[i].before_search =
            filter_condition(stock->binding->plan->filter, i).records_dropped;
    }
}

void stock_end_search(Stock *stock) {
    for (uint32_t i = 0; i < condition_count(stock); i++) {
        struct RecordTally *tally = &stock->tallies[i];
        uint64_t total = filter_condition(stock->binding->plan->filter, i).records_dropped;
        tally->dropped = MAX(tally->dropped, total - tally->before_search);
    }
}

bool stock_pushes(const Stock *stock, const Binding *binding) {
    return g_strcmp0(stock->binding->query.where, binding->query.where) == 0;
}

static bool can_answer(const Stock *stock, const Binding *binding) {
    const Binding *own = stock->binding;
    return binding_same_space(own, binding) &&
           (own->query.keep == LODE_KEEP_ALL) == (binding->query.keep == LODE_KEEP_ALL) &&
           (stock_pushes(stock, binding) ||
            filter_implies(binding->plan->filter, own->plan->filter));
}

Stock *shelf_find_own(const Shelf *shelf, const Binding *binding) {
    for (unsigned i = 0; i < shelf->count; i++) {
        if (stock_pushes(shelf->stocks[i], binding) && can_answer(shelf->stocks[i], binding)) {
            return shelf->stocks[i];
        }
    }
    return NULL;
}

Stock *shelf_find_deepest(const Shelf *shelf, const Binding *binding) {
    Stock *deepest = shelf_find_own(shelf, binding);
    for (unsigned i = 0; i < shelf->count; i++) {
        Stock *stock = shelf->stocks[i];
        if ((!deepest || store_complete_to(stock->store) < store_complete_to(deepest->store)) &&
            can_answer(stock, binding)) {
            deepest = stock;
        }
    }
    return deepest;
}

void shelf_use(Shelf *shelf, Stock *stock) {
    unsigned place = 0;
    while (place < shelf->count && shelf->stocks[place] != stock) {
        place++;
    }
    if (place == SHELF_SIZE) {
        stock_release(shelf->stocks[--place]);
    } else if (place == shelf->count) {
        shelf->count++;
    }
    memmove(shelf->stocks + 1, shelf->stocks, place * sizeof *shelf->stocks);
    shelf->stocks[0] = stock;
}

void shelf_trim(Shelf *shelf, size_t bytes) {
    unsigned kept = 1;
    for (unsigned i = 1; i < shelf->count; i++) {
        Stock *stock = shelf->stocks[i];
        if (store_bytes(stock->store) <= bytes &&
            stock->binding->source == shelf->stocks[0]->binding->source) {
            bytes -= store_bytes(stock->store);
            shelf->stocks[kept++] = stock;
        } else {
            stock_release(stock);
        }
    }
    shelf->count = MIN(kept, shelf->count);
}

void shelf_replace_first(Shelf *shelf, Stock *stock) {
    stock_release(shelf->stocks[0]);
    shelf->stocks[0] = stock;
}

size_t shelf_bytes(const Shelf *shelf) {
    size_t bytes = 0;
    for (unsigned i = 0; i < shelf->count; i++) {
        bytes += store_bytes(shelf->stocks[i]->store);
    }
    return bytes;
}

void shelf_clear(Shelf *shelf) {
    while (shelf->count > 0) {
        stock_release(shelf->stocks[--shelf->count]);
    }
}
