#include "write/counts.h"

#include "mine/search.h"

#include <inttypes.h>

typedef struct {
    uint64_t patterns, support_sum;
} Total;

typedef struct {
    VECTOR(Total) by_edges;
    char padding[64]; /* keeps two workers' tallies off one cache line */
} Tally;

typedef struct {
    lode_job *job;
    Tally *tallies; /* by worker */
} Counter;

static lode_status tally_add(Tally *tally, const lode_found *found, lode_job *job) {
    while (tally->by_edges.count <= found->pattern.edge_count) {
        if (!VECTOR_PUSH(job, &tally->by_edges, (Total){0})) {
            return LODE_OUT_OF_MEMORY;
        }
    }
    Total *total = &tally->by_edges.items[found->pattern.edge_count];
    total->patterns++;
    total->support_sum += found->support;
    return LODE_OK;
}

/* Returns the number of patterns. */
static uint64_t write_tallies(Output *output, const Tally *tallies, unsigned count) {
    size_t sizes = 0;
    for (unsigned t = 0; t < count; t++) {
        sizes = MAX(sizes, tallies[t].by_edges.count);
    }
    Total all = {0};
    for (size_t edges = 0; edges < sizes; edges++) {
        Total row = {0};
        for (unsigned t = 0; t < count; t++) {
            if (edges < tallies[t].by_edges.count) {
                row.patterns += tallies[t].by_edges.items[edges].patterns;
                row.support_sum += tallies[t].by_edges.items[edges].support_sum;
            }
        }
        if (row.patterns > 0) {
            output_printf(output, "%zu\t%" PRIu64 "\t%" PRIu64 "\n", edges, row.patterns,
                          row.support_sum);
        }
        all.patterns += row.patterns;
        all.support_sum += row.support_sum;
    }
    output_printf(output, "total\t%" PRIu64 "\t%" PRIu64 "\n", all.patterns, all.support_sum);
    return all.patterns;
}

Outcome counts_write_list(const Report *report, const lode_pattern_list *list) {
    Tally tally = {0};
    lode_status status = LODE_OK;
    for (size_t i = 0; i < list->count && status == LODE_OK; i++) {
        lode_found found;
        status = list->get(list->context, i, &found);
        status = status == LODE_OK ? tally_add(&tally, &found, report->job) : status;
    }
    if (status == LODE_OK) {
        write_tallies(report->output, &tally, 1);
    }
    VECTOR_FREE(report->job, &tally.by_edges);
    return (Outcome){.writing = status, .count = list->count};
}

static lode_status count_pattern(void *context, unsigned worker, const lode_found *found,
                                 Bytes *out) {
    (void)out;
    Counter *counter = context;
    return tally_add(&counter->tallies[worker], found, counter->job);
}

Outcome counts_mine(const Report *report) {
    unsigned workers = job_threads(report->job);
    Counter counter = {report->job, g_new0(Tally, workers)};
    Sink sink = {.context = &counter, .encode = count_pattern};
    Outcome outcome = {.search = report_search(report, &sink)};
    if (outcome_has_result(&outcome)) {
        outcome.count = write_tallies(report->output, counter.tallies, workers);
    }
    for (unsigned w = 0; w < workers; w++) {
        VECTOR_FREE(report->job, &counter.tallies[w].by_edges);
    }
    g_free(counter.tallies);
    return outcome;
}
