/* Drives an encoder: patterns become entries on any worker, and the entries are numbered and
 * written in order. */
#ifndef LODE_WRITE_STREAM_H
#define LODE_WRITE_STREAM_H

#include "write/format.h"

/* Writes the patterns in search order, as they are found. */
Outcome stream_mine(const Report *report);

/* `line_of` may be NULL; otherwise it gives the one-line form of the list's latest pattern. If the
 * job stops, the entries so far are written as a partial result. */
Outcome stream_list(const Report *report, const lode_pattern_list *list,
                    const char *(*line_of)(void *context));

#endif
