/* What the command line asks of the explorer. */
#ifndef LODE_EXPLORER_REQUEST_H
#define LODE_EXPLORER_REQUEST_H

#include "lode/query.h"
#include "lode/read.h"

/* Everything here is borrowed, and outlives the explorer. */
typedef struct {
    const char *const *paths; /* ends with NULL; with none, the user picks a file */
    lode_read_options read;
    lode_query query;     /* with neither `support` nor `top`, the explorer picks a threshold */
    lode_job_options job; /* the limits hold for each search; `note` is not used */
    const char *sort;     /* as --sort names it, or NULL */
    const char *samples;  /* the folder of the sample data sets, or NULL */
    bool no_mining_ahead; /* --no-mine-ahead */
} ExplorerRequest;

#endif
