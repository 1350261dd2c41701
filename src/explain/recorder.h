/* What trace.c and tree_events.c share while a search is being recorded. */
#ifndef LODE_EXPLAIN_RECORDER_H
#define LODE_EXPLAIN_RECORDER_H

#include "explain/trace.h"

typedef struct {
    Trace *trace;
    TraceOptions options;
    lode_job *job;
    bool stopped;
    /* The deepest node so far on the way to the start, until the recording proper begins. */
    bool approaching;
    size_t first_counted; /* moment */
    double began;
    uint32_t latest; /* the last node that has had its turn */
    GArray *events;  /* TreeMiner's moments, which come before the visit that they belong to */
    ExtensionRule rule;
    Level level; /* the one in hand */
} Recorder;

/* Ends the search early, in a way that is no failure. */
void recorder_stop(Recorder *recorder);

/* search_run, but LODE_OK after recorder_stop. */
lode_status recorder_search(Recorder *recorder, const lode_plan *plan, const SearchGuide *guide);

TreeObserver tree_events_observer(Recorder *recorder);

/* Closes PatternMatcher's last level if the search was not stopped, and measures TreeMiner. */
lode_status tree_events_finish_levels(Recorder *recorder);

/* For the arrays of moments. */
void moment_clear(void *cleared);

#endif
