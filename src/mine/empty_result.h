/* What to tell someone whose query gave nothing. */
#ifndef LODE_MINE_EMPTY_RESULT_H
#define LODE_MINE_EMPTY_RESULT_H

#include "lode/query.h"

/* A sentence with the highest support that would give something. It searches for at most two
 * seconds, as a job of its own. The caller frees it with g_free. */
char *empty_result_advice(const lode_plan *plan, unsigned threads, size_t memory);

#endif
