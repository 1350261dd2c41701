/* Answers questions on a thread of its own: from what is stored where it can, and by searching
 * where it must. A new question replaces the last. No call waits for it, but miner_free. */
#ifndef LODE_EXPLORER_MINER_H
#define LODE_EXPLORER_MINER_H

#include "explorer/result.h"
#include "explorer/tasks.h"

typedef struct Miner Miner;

typedef enum {
    SEARCH_MINING,
    SEARCH_PAUSED,
    SEARCH_COMPLETE,
    SEARCH_STOPPED,
} SearchState;

/* How the last question stands. */
typedef struct {
    SearchState state;
    lode_status cause; /* why it stopped */
    char *message;     /* the same in words, or NULL */
    double seconds;
    uint32_t ahead; /* the threshold that it is mining ahead to, or 0 */
    size_t stored_bytes, budget;
} SearchStatus;

/* It wakes `tasks` whenever it has news. NULL if no thread can be started. */
Miner *miner_new(const lode_job_options *limits, bool mines_ahead, const Tasks *tasks);
void miner_free(Miner *miner);

void miner_ask(Miner *miner, const Question *question);
/* For the last question in another order. A search that is paused or stopped stays so. */
void miner_reorder(Miner *miner, const Question *question);
/* Pauses, resumes or stops a search that has not ended. */
void miner_steer(Miner *miner, SearchState state);

/* Replaces `status`, message and all, and returns the newest result if there is a new one. Once
 * the state is complete, the result that goes with it has been returned. */
Result *miner_collect(Miner *miner, SearchStatus *status);

/* Thresholds move by about 5% of their value, and by at least one record. */
static inline uint32_t threshold_step(uint32_t threshold) {
    return MAX((threshold + 10) / 20, 1);
}

static inline uint32_t threshold_below(uint32_t threshold) {
    return MAX(threshold - threshold_step(threshold), 1);
}

#endif
