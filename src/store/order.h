/* Puts the rows of a listing in order. */
#ifndef LODE_STORE_ORDER_H
#define LODE_STORE_ORDER_H

#include "store/listing.h"

/* Keeps the plan's top rows, and sorts them. Ties go by text if there is a top or with `by_text`,
 * and otherwise stay as they are. It takes 12 bytes a row while it works. */
lode_status order_rows(const Store *store, const ListingSpec *spec, bool by_text, Listing *listing,
                       lode_job *job);

#endif
