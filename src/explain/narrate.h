/* Puts the moments of a trace into words. */
#ifndef LODE_EXPLAIN_NARRATE_H
#define LODE_EXPLAIN_NARRATE_H

#include "explain/lesson.h"
#include "explain/trace.h"

/* A moment as a row of the search tree. Quick to make. */
typedef struct {
    char *title;         /* the caller frees it with g_free */
    uint32_t support;    /* or LODE_NONE */
    const char *verdict; /* a word or two; may be "" */
    Tone tone;
} Headline;

Headline moment_headline(const Trace *trace, size_t index);
const char *fate_word(const Trace *trace, Fate fate);
const char *node_verdict(const Trace *trace, const TraceNode *node);

/* Why there is no moment after the last, as a sentence. */
const char *trace_ending(const Trace *trace);

/* Fills a new lesson. It may have to match patterns against the data. */
lode_status moment_narrate(const Trace *trace, size_t index, lode_job *job, Lesson *lesson);

/* For moment_narrate: the candidates, and then all other moments. `path` leads to the node. */
lode_status narrate_candidate(const Trace *trace, uint32_t node, StepPath *path, lode_job *job,
                              Lesson *lesson);
lode_status narrate_tree_moment(const Trace *trace, const Moment *moment, StepPath *path,
                                lode_job *job, Lesson *lesson);

#endif
