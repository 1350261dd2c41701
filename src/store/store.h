/* Found patterns, kept as the search tree that found them. The tree does not depend on the
 * threshold, so a search at a lower one, or one that resumes, only adds to it.
 *
 * One search runs at a time. Meanwhile any thread may read patterns and make listings. */
#ifndef LODE_STORE_STORE_H
#define LODE_STORE_STORE_H

#include "lode/mine.h"
#include "model/step.h"

typedef struct Store Store;

/* A pattern's number in one store. It never changes. */
typedef uint32_t PatternId;

/* Holds the patterns of the plan's space and focus that pass its filter: all of them if the plan
 * keeps all, and otherwise the closed ones. The plan's threshold, top and min_edges play no part.
 * The plan outlives the store. NULL if the job refuses memory. */
Store *store_new(const lode_plan *plan, size_t budget, lode_job *job);
void store_free(Store *store);

/* Adds what is missing down to `threshold`, entering only branches where something can be. It
 * looks as far down as `floor`, which makes later searches above `floor` much shorter. However it
 * ends, what is in the store is right. */
lode_status store_search(Store *store, uint32_t threshold, uint32_t floor, lode_job *job);

/* The lowest threshold for which the store is complete, or LODE_NONE. */
uint32_t store_complete_to(const Store *store);
/* The lowest threshold that a search has begun on, or LODE_NONE. */
uint32_t store_begun_to(const Store *store);

/* Nodes of the search tree, to within a few thousand. */
size_t store_size(const Store *store);
/* Includes the room that is set aside for listing them. */
size_t store_bytes(const Store *store);

/* A new store with only the patterns that reach `threshold`. No search may be running. NULL if the
 * job stops. */
Store *store_copy_above(const Store *store, uint32_t threshold, lode_job *job);

/* A pattern's supports and its two counts, without its labels and edges. */
lode_found store_summary(const Store *store, PatternId id);
/* Replaces what `path` holds with the pattern. False if the job refuses memory. */
bool store_pattern(const Store *store, PatternId id, StepPath *path, lode_job *job);

#endif
