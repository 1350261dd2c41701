/* Reads a DFS code: tuples such as (0,1,A,x,B), in round, angle or square brackets. A sixth field,
 * + or -, gives the direction. In a tuple of four, the edge has no label. */
#ifndef LODE_EXPLAIN_TUPLES_H
#define LODE_EXPLAIN_TUPLES_H

#include "model/job.h"

typedef struct {
    uint32_t from, to;
    char *from_label, *edge_label, *to_label;
    bool reversed;
} Tuple;

/* Whether the text starts as a DFS code does, and not as a one-line pattern. */
bool tuples_start(const char *text);

/* `out` receives an array of Tuple, for the caller to free however this ends. */
lode_status tuples_read(const char *text, bool directed, lode_job *job, GArray **out);

#endif
