/* --top K. The threshold comes down in steps until K patterns are found, so that the search never
 * dives into a branch of low support; within a step it rises to the support of the K-th best. */
#ifndef LODE_MINE_TOP_H
#define LODE_MINE_TOP_H

#include "mine/setup.h"

/* Gives the sink the best patterns, best first. After a stop, the best of those found. */
lode_status search_top(const Setup *setup, const Sink *sink);

#endif
