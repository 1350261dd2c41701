/* Checks a DFS code that a person has typed. Its labels need not be in the data. */
#ifndef LODE_EXPLAIN_HOMEWORK_H
#define LODE_EXPLAIN_HOMEWORK_H

#include "explain/lesson.h"

/* Says in the lesson whether the code is valid and minimal. `pattern` receives the graph that it
 * describes, in the teacher's labels, or NULL if it describes none. A text that cannot be read as
 * tuples is LODE_BAD_QUERY. */
lode_status homework_check(const Teacher *teacher, const char *text, lode_job *job, Lesson *lesson,
                           lode_graph **pattern);

#endif
