/* The outputs of `lode match`. Each runs the matching, and writes what comes of it. */
#ifndef LODE_CLI_MATCH_OUTPUT_H
#define LODE_CLI_MATCH_OUTPUT_H

#include "cli/arguments.h"
#include "cli/pattern_list.h"
#include "mine/given/batch.h"
#include "write/output.h"

typedef struct {
    const Arguments *arguments;
    const lode_plan *plan;
    const PatternList *list;
    lode_job *job;
    Output *output;
    GString *line;

    uint32_t cap;          /* on the matches of one pattern in one record */
    uint64_t capped;       /* how often it was passed */
    uint32_t records_done; /* fewer than all if the job stopped */
} MatchRun;

typedef lode_status (*HitVisitor)(void *context, uint32_t record, const Hit *hits, size_t count);

/* With `counting`, a hit's matches go up to one more than the cap; otherwise they are 1. */
lode_status match_run_all(MatchRun *run, bool counting, HitVisitor visit, void *context);

/* Writes `line` and empties it. */
lode_status match_run_flush(MatchRun *run);

/* A pattern at a time. */
lode_status match_write_text(MatchRun *run);
lode_status match_write_jsonl(MatchRun *run);

/* Feature tables: a record at a time. */
lode_status match_write_csv(MatchRun *run);
lode_status match_write_libsvm(MatchRun *run);

#endif
