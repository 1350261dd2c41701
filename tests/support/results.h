/* Results as text, so that two ways of getting one can be compared. */
#ifndef LODE_TESTS_RESULTS_H
#define LODE_TESTS_RESULTS_H

#include "store/listing.h"

/* A line for each pattern with its supports, sorted as text. The caller frees them. */
char *result_of_mining(const lode_plan *plan);
char *result_of_listing(const lode_plan *plan, const Store *store, const Listing *listing);

/* Frees `lines`. The caller frees the result. */
char *join_sorted(GPtrArray *lines);

/* Seeded random records with classes 0 and 1 and labels 1 to 3, as gSpan or Zaki text. */
char *random_records(GRand *random, bool trees);

#endif
