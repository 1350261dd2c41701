/* The state of the step-through and of "why": the search is traced, and each lesson is written and
 * drawn, in the background. */
#ifndef LODE_EXPLORER_TUTOR_H
#define LODE_EXPLORER_TUTOR_H

#include "explain/lesson.h"
#include "explain/trace.h"
#include "explorer/explorer.h"

/* A query, and perhaps a stretch of its search. It never changes, and threads share it. */
typedef struct {
    References references;
    Binding *binding; /* of its own, so that the list's tallies of the filter are left alone */
    Teacher teacher;
    Trace *trace;
    bool from_the_start;
} Course;

/* Anyone may read the fields. */
typedef struct {
    Explorer *explorer;
    Source *source;
    lode_query query;
    char *label_order;

    Course *course;   /* NULL until the first trace is ready */
    size_t position;  /* a moment of its trace */
    char *question;   /* the last that "why" answered, or NULL */
    Lesson *lesson;   /* NULL until it is ready */
    Drawing *drawing; /* ready with the lesson, if that has a figure */
    Task *tracing, *teaching;
} Tutor;

/* Takes the explorer's query as it stands. Mistakes and failures become the explorer's message. */
void tutor_init(Tutor *tutor, Explorer *explorer);
void tutor_clear(Tutor *tutor);

/* `text` is a pattern or a DFS code. */
void tutor_ask_why(Tutor *tutor, const char *text);

/* Traces the search from this pattern on, or with NULL from its beginning. */
void tutor_trace(Tutor *tutor, const char *text);

/* The rest need a course. A move past the end of the trace traces on from there. */
void tutor_go(Tutor *tutor, size_t position);
void tutor_step_over(Tutor *tutor);
void tutor_step_out(Tutor *tutor);
void tutor_next_result(Tutor *tutor);
/* Between TreeMiner and PatternMatcher. */
void tutor_switch_method(Tutor *tutor);
void tutor_set_label_order(Tutor *tutor, const char *order);

#endif
