/* The PATTERNS of `lode match`: a typed pattern, a file with one on each line, or anything that
 * `lode mine` writes as text. */
#ifndef LODE_CLI_PATTERN_LIST_H
#define LODE_CLI_PATTERN_LIST_H

#include "lode/query.h"
#include "model/vector.h"

/* Start from all zeros. */
typedef struct {
    VECTOR(lode_graph *) patterns;
    VECTOR(char *) texts; /* as they were given */
} PatternList;

lode_status pattern_list_read(PatternList *list, const char *source, const lode_space *space,
                              lode_job *job);
void pattern_list_free(PatternList *list, lode_job *job);

#endif
