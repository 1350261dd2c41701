/* The patterns of a store that answer one question, in order. Making one needs no search. */
#ifndef LODE_STORE_LISTING_H
#define LODE_STORE_LISTING_H

#include "filter/filter.h"
#include "model/sort_key.h"
#include "store/store.h"

typedef struct {
    /* Of the store's space and focus. Its threshold, keep, min_edges, filter and top apply. The
     * filter is no wider than the store's, and only a closed store answers closed and maximal. */
    const lode_plan *plan;
    SortKey sort;         /* ties go to the higher support, then to fewer edges, then by text */
    uint32_t count_floor; /* `counts` is filled down to here, or to the threshold if that is less */
} ListingSpec;

typedef struct {
    VECTOR(PatternId) rows;
    /* By threshold, up to the population: how many of the stored patterns it gives, `top` aside. */
    uint32_t *counts;
    uint32_t count_floor, population;
    /* If there are no rows: stored patterns that would be, were they closed or maximal. */
    size_t hidden;
    bool filter_cuts; /* the filter ruled out a whole branch */
} Listing;

/* O(stored patterns above the floor). Texts are too slow to make for more than a few thousand rows,
 * so those ties stay in search order. On failure `out` is left empty. */
lode_status listing_make(const Store *store, const ListingSpec *spec, lode_job *job, Listing *out);
/* Fills `out` with the rows alone, and with every tie settled. */
lode_status listing_settle_ties(const Store *store, const ListingSpec *spec, const Listing *listing,
                                lode_job *job, Listing *out);
void listing_free(Listing *listing);

/* The highest threshold that gives `count` patterns or more, or 0 if none that is counted does. */
uint32_t listing_threshold_for(const Listing *listing, uint32_t count);

#endif
