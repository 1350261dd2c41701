/* Lessons and traces as text, in lines of 80 columns. */
#ifndef LODE_EXPLAIN_TRANSCRIPT_H
#define LODE_EXPLAIN_TRANSCRIPT_H

#include "explain/lesson.h"
#include "explain/trace.h"
#include "write/output.h"

typedef struct {
    Output *output;
    lode_job *job;
    bool ascii;
} Transcript;

/* With its drawing. */
lode_status transcript_lesson(const Transcript *transcript, const Lesson *lesson);

/* At most `most` moments, and then the patterns that they put in the result. */
lode_status transcript_trace(const Transcript *transcript, const Trace *trace, size_t most);

#endif
