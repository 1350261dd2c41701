/* Puts the rows of a listing in order. */
#ifndef LODE_STORE_ORDER_H
#define LODE_STORE_ORDER_H

#include "store/listing.h"

/* Rises as the support falls, and then with the size. */
static inline uint64_t rank_key(uint32_t support, uint32_t steps) {
    return (uint64_t)~support << 32 | steps;
}

/* Keeps the plan's top rows, and sorts them. `keys` has each row's rank_key, and is used up. Ties
 * go by text if there is a top, or with `by_text`. */
lode_status order_rows(const Store *store, const ListingSpec *spec, bool by_text, uint64_t *keys,
                       Listing *listing, lode_job *job);

#endif
