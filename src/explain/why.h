/* Why a pattern is in the result, or is not. */
#ifndef LODE_EXPLAIN_WHY_H
#define LODE_EXPLAIN_WHY_H

#include "explain/lesson.h"

/* `text` is a one-line pattern or, for graphs, a DFS code. Fills a new lesson. */
lode_status why_explain(const Teacher *teacher, const char *text, lode_job *job, Lesson *lesson);

/* Fails, at once, where why_explain and why_route would for a text that cannot be read. */
lode_status why_check_syntax(const lode_space *space, const char *text, lode_job *job);

/* The steps by which the search reaches the typed pattern, into an empty path. LODE_BAD_QUERY if
 * there are none. */
lode_status why_route(const Teacher *teacher, const char *text, lode_job *job, StepPath *route);

#endif
