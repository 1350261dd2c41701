/* Pictures for slides. Each is cut to what a slide can hold, and then says so. */
#ifndef LODE_EXPLAIN_DIAGRAM_H
#define LODE_EXPLAIN_DIAGRAM_H

#include "explain/trace.h"
#include "lode/draw.h"

enum {
    MOST_DIAGRAM_NODES = 150
};

/* The candidates that the trace came to, each with its fate. */
lode_status diagram_search_tree(const Trace *trace, lode_picture_format format, lode_job *job,
                                lode_picture *out);

/* The frequent patterns of the space, each under its parts, with the closed and the maximal marked.
 * The plan's filter and its choice of closed or maximal do not apply. */
lode_status diagram_lattice(const Teacher *teacher, lode_picture_format format, lode_job *job,
                            lode_picture *out);

#endif
