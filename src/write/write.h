#ifndef LODE_WRITE_WRITE_H
#define LODE_WRITE_WRITE_H

#include "lode/write.h"

/* As lode_mine_and_write, but it aims to have sorted, drawn and written by `deadline` on the job's
 * clock, and gives LODE_OUT_OF_TIME if it left patterns out for that. 0 is no deadline. */
lode_status mine_and_write_by(double deadline, const lode_plan *plan,
                              const lode_write_options *options, lode_job *job, uint64_t *count);

#endif
