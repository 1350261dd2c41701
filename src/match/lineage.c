#include "match/lineage.h"

#include "match/candidate.h"
#include "model/graph.h"
#include "model/interner.h"
#include "notation/printer.h"

#include <stdlib.h>

enum {
    /* Finding a pattern's parts takes time in the square of its size. */
    LARGEST_TRACED = 100
};

typedef struct {
    const lode_space *space;
    lode_job *job;
    Printer *printer;
    Bytes line;
    Interner lines; /* of the patterns so far */
    Numbers places; /* by line */
} Tracer;

static int compare_sizes(const void *left, const void *right, void *context) {
    lode_graph *const *patterns = context;
    uint32_t a = patterns[((const Descendant *)left)->pattern]->edge_count;
    uint32_t b = patterns[((const Descendant *)right)->pattern]->edge_count;
    return (a > b) - (a < b);
}

static lode_status print(Tracer *tracer, const lode_graph *pattern) {
    tracer->line.count = 0;
    return printer_append(tracer->printer, pattern, &tracer->line);
}

static lode_status find_parts(Tracer *tracer, const lode_graph *pattern, Descendant *descendant) {
    Candidate part = candidate_new(pattern);
    lode_status status = LODE_OK;
    for (uint32_t way = ways_to_shrink(tracer->space, pattern);
         way-- > 0 && descendant->part_count < MOST_PARTS && status == LODE_OK;) {
        if (candidate_shrink(&part, tracer->space, pattern, way)) {
            status = print(tracer, &part.graph);
            uint32_t line = interner_find(&tracer->lines, slice_of_bytes(&tracer->line));
            if (line != LODE_NONE) {
                descendant->parts[descendant->part_count++] = tracer->places.items[line];
            }
        }
    }
    candidate_free(&part);
    return status;
}

static lode_status trace(Tracer *tracer, const lode_graph *pattern, Descendant *descendant) {
    if (pattern->edge_count > LARGEST_TRACED || graph_has_unknown_label(pattern)) {
        return LODE_OK;
    }
    if (pattern->edge_count > 1) {
        TRY(find_parts(tracer, pattern, descendant));
    }
    uint32_t line;
    TRY(print(tracer, pattern));
    TRY(interner_add(&tracer->lines, slice_of_bytes(&tracer->line), &line));
    if (line == tracer->places.count &&
        !VECTOR_PUSH(tracer->job, &tracer->places, descendant->pattern)) {
        return LODE_OUT_OF_MEMORY;
    }
    return job_poll(tracer->job);
}

Descendant *lineage_of(const MatchBatch *batch, lode_job *job) {
    Descendant *lineage = job_alloc(job, batch->pattern_count, sizeof *lineage);
    if (!lineage) {
        return NULL;
    }
    for (uint32_t p = 0; p < batch->pattern_count; p++) {
        lineage[p].pattern = p;
    }
    qsort_r(lineage, batch->pattern_count, sizeof *lineage, compare_sizes, (void *)batch->patterns);
    Tracer tracer = {batch->space, job, printer_new(batch->space, NOTATION_LINE, job),
                     .lines.job = job};
    lode_status status = tracer.printer ? LODE_OK : LODE_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < batch->pattern_count && status == LODE_OK; i++) {
        status = trace(&tracer, batch->patterns[lineage[i].pattern], &lineage[i]);
    }
    printer_free(tracer.printer);
    VECTOR_FREE(job, &tracer.line);
    interner_free(&tracer.lines);
    VECTOR_FREE(job, &tracer.places);
    if (status != LODE_OK) {
        job_free(job, lineage);
        return NULL;
    }
    return lineage;
}
