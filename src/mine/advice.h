/* What to tell someone whose query gave nothing, or far too much. */
#ifndef LODE_MINE_ADVICE_H
#define LODE_MINE_ADVICE_H

#include "mine/culprit.h"

/* A sentence with the highest support that would give something. It searches for at most two
 * seconds, as a job of its own. The caller frees it with g_free. */
char *empty_result_advice(const lode_plan *plan, unsigned threads, size_t memory);

/* Adds to the job's message the changes to the query that would cut off the search where it was
 * stopped. `culprit` may be all zeros. */
void explosion_advise(const lode_plan *plan, const Culprit *culprit, lode_job *job);

#endif
