/* Finding a given pattern in records. The space's variants apply, and its limits do not. */
#ifndef LODE_MATCH_H
#define LODE_MATCH_H

#include "lode/query.h"

/* Where each of the pattern's vertices and edges lies in the record. */
typedef struct {
    const uint32_t *vertices;
    const uint32_t *edges; /* NULL for trees */
} lode_match;

/* Returns false to stop. */
typedef bool (*lode_match_visitor)(void *context, const lode_match *match);

/* A pattern made ready for matching, with scratch space: one thread uses it at a time. */
typedef struct lode_matcher lode_matcher;

/* Copies `pattern`. Once `job` stops, the calls below return early with what they have. */
lode_matcher *lode_matcher_new(const lode_space *space, const lode_graph *pattern, lode_job *job);
void lode_matcher_free(lode_matcher *matcher);

/* `record` may be any graph over the space's labels, such as another pattern. */
bool lode_matcher_holds(lode_matcher *matcher, const lode_graph *record);

/* Visits each match, and returns how many it visited. Maps that cover the same vertices and edges
 * are one match. `visit` may be NULL. */
uint64_t lode_matcher_each(lode_matcher *matcher, const lode_graph *record,
                           lode_match_visitor visit, void *context);

#endif
