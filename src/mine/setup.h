/* What the workers of a search share: the engine, its indexes, and what the filter lets it skip. */
#ifndef LODE_MINE_SETUP_H
#define LODE_MINE_SETUP_H

#include "filter/filter.h"
#include "mine/search.h"

/* An engine on some of the records. */
typedef struct {
    const Engine *engine;
    EngineSpec spec;
    Numbers records;
    void *index; /* NULL if there are no records to count in */
} Counter;

typedef struct {
    const lode_plan *plan;
    lode_job *job;
    lode_space space; /* the plan's, less any labels that can be left out */
    bool *excluded;
    FilterBounds bounds;
    Counter mined;  /* the records that support is counted in */
    Counter others; /* those outside the focus, if anything needs them */
} Setup;

/* On failure too, the caller releases it with setup_free. It must not be moved. */
lode_status setup_init(Setup *setup, const lode_plan *plan, const Sink *sink,
                       const SearchGuide *guide, lode_job *job);
void setup_free(Setup *setup);

#endif
