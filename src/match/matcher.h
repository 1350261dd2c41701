/* The matcher as the library sees it: either side can change without allocating. */
#ifndef LODE_MATCH_MATCHER_H
#define LODE_MATCH_MATCHER_H

#include "lode/match.h"
#include "match/host.h"

/* Copies another pattern into the matcher. If the job refuses the memory it returns false, and the
 * matcher finds nothing. */
bool matcher_set_pattern(lode_matcher *matcher, const lode_graph *pattern);

/* As lode_matcher_holds, for a record that is indexed already. */
bool matcher_holds(lode_matcher *matcher, const Host *host);

/* The number of matches, or `most` if there are more. */
uint64_t matcher_count(lode_matcher *matcher, const Host *host, uint64_t most);

#endif
