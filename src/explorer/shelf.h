/* The stores of recent queries, kept so that going back to one needs no search. */
#ifndef LODE_EXPLORER_SHELF_H
#define LODE_EXPLORER_SHELF_H

#include "explorer/source.h"
#include "store/store.h"

/* A store, with the query that it was made for. */
typedef struct {
    References references;
    Binding *binding;
    Store *store;
    uint32_t too_far_ahead; /* a threshold that mining ahead gave up on, or 0 */
    /* By condition of the filter. Its own tally adds up over searches, which all drop the same. */
    struct RecordTally {
        uint64_t before_search, dropped;
    } * tallies;
} Stock;

/* Takes over `store`. NULL if that is NULL. */
Stock *stock_new(Binding *binding, Store *store);
Stock *stock_hold(Stock *stock);
void stock_release(Stock *stock);

void stock_begin_search(Stock *stock);
void stock_end_search(Stock *stock);

/* Whether its searches push just the filter of this query. */
bool stock_pushes(const Stock *stock, const Binding *binding);

enum {
    SHELF_SIZE = 8
};

/* For one thread. All zeros is empty. */
typedef struct {
    Stock *stocks[SHELF_SIZE]; /* the last used first */
    unsigned count;
} Shelf;

/* The stock that was made for this query, thresholds aside, or NULL. */
Stock *shelf_find_own(const Shelf *shelf, const Binding *binding);
/* Of the stocks that can answer it, the one that is complete furthest down, or NULL. */
Stock *shelf_find_deepest(const Shelf *shelf, const Binding *binding);

/* Moves a stock to the front, or takes over a new one there. */
void shelf_use(Shelf *shelf, Stock *stock);
/* Drops the stocks behind the first that are of other data, or past `bytes` in all. */
void shelf_trim(Shelf *shelf, size_t bytes);
/* Puts a new stock in place of the first. */
void shelf_replace_first(Shelf *shelf, Stock *stock);
size_t shelf_bytes(const Shelf *shelf);
void shelf_clear(Shelf *shelf);

#endif
