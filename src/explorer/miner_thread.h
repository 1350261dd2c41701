/* What the miner's own thread calls. miner.c has the locking, and answer.c the decisions. */
#ifndef LODE_EXPLORER_MINER_THREAD_H
#define LODE_EXPLORER_MINER_THREAD_H

#include "explorer/miner.h"

typedef struct {
    size_t budget;
    unsigned threads;
    double time_limit; /* of a question; 0: none */
    bool mines_ahead;
} MinerSettings;

/* Returns when there is no more to do for this question, or when another has come. */
void answer_question(Miner *miner, const MinerSettings *settings, Shelf *shelf,
                     const Question *question);

/* Whether another question has come, or the miner is being freed. */
bool miner_superseded(Miner *miner);
/* Waits this long. False if it is superseded first. */
bool miner_rest(Miner *miner, double seconds);
/* The time spent on this question, pauses aside. */
double miner_seconds(Miner *miner);

/* A job for work on the miner's own thread, one at a time. It is cancelled when superseded, and
 * if it is `interim`, when the running search ends. */
lode_job *miner_begin_job(Miner *miner, size_t memory, bool interim);
void miner_end_job(Miner *miner);

typedef struct {
    Store *store;
    uint32_t threshold, floor;
    size_t memory;
    double time_limit;
} SearchOrder;

/* Starts store_search on other threads. */
void miner_begin_search(Miner *miner, const SearchOrder *order);
/* False as soon as the search has ended; true after `seconds`, if it may have found more. */
bool miner_await_search(Miner *miner, double seconds);
/* Cancels the search if it still runs, and returns how it ended. `*message` is replaced. */
lode_status miner_end_search(Miner *miner, char **message);

/* Hands over a result, or NULL, and a status, unless it is superseded. It fills in the time. */
void miner_publish(Miner *miner, Result *result, const SearchStatus *status);

#endif
