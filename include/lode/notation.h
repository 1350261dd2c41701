/* The one-line form of a pattern; see lode-query(7). */
#ifndef LODE_NOTATION_H
#define LODE_NOTATION_H

#include "lode/query.h"

/* The same text for any two isomorphic patterns. The caller frees it with free(). */
char *lode_pattern_text(const lode_space *space, const lode_graph *pattern);

/* Reads the one-line form. A mistake is LODE_BAD_QUERY, with a caret under it; a label that the
 * data lacks is a note. The caller frees the pattern with lode_graph_free. */
lode_status lode_pattern_parse(const lode_space *space, const char *text, lode_job *job,
                               lode_graph **out);

#endif
