/* The rows that answer a question at one moment. A result never changes, and threads share it. */
#ifndef LODE_EXPLORER_RESULT_H
#define LODE_EXPLORER_RESULT_H

#include "explorer/shelf.h"
#include "store/listing.h"

typedef struct {
    Binding *binding;
    SortKey sort;
} Question;

/* The `lode mine` command that answers it, at `threshold` if it leaves that open. The caller frees
 * it with g_free. */
char *question_command(const Question *question, uint32_t threshold);

typedef struct {
    References references;
    Question question;
    lode_plan plan; /* the question's, at the threshold that the rows are for */
    Stock *stock;
    Listing listing;
    uint32_t complete_to; /* the listing's counts are exact from here up, and at least so below */
    bool pushed; /* the filter steered the search, and was not only tested on stored patterns */
    FilterCondition *conditions; /* with what each one pruned */
    uint32_t condition_count;
} Result;

/* Only one thread makes results. NULL if the job stops. */
Result *result_new(const Question *question, Stock *stock, uint32_t threshold, lode_job *job);
Result *result_hold(Result *result);
void result_release(Result *result);

static inline size_t result_count(const Result *result) {
    return result ? result->listing.rows.count : 0;
}

#endif
