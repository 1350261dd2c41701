#include "mine/setup.h"

#include <stdatomic.h>

enum {
    RECORDS_PER_BATCH = 256
};

typedef struct {
    const Setup *setup;
    bool *dropped;
    atomic_size_t next;
} Sieve;

static void sieve_records(void *context, unsigned worker) {
    (void)worker;
    Sieve *sieve = context;
    const lode_dataset *data = sieve->setup->space.data;
    lode_job *job = sieve->setup->job;
    FilterRun *run = filter_run_new(sieve->setup->plan->filter, job);
    for (size_t first;
         run && job_poll(job) == LODE_OK &&
         (first = atomic_fetch_add(&sieve->next, RECORDS_PER_BATCH)) < data->record_count;) {
        for (size_t r = first; r < MIN(first + RECORDS_PER_BATCH, data->record_count); r++) {
            lode_graph record = lode_record(data, (uint32_t)r);
            sieve->dropped[r] = !filter_keeps_record(run, &record);
        }
    }
    if (run) {
        filter_run_free(run);
    }
}

static lode_status choose_records(Setup *setup, bool sieved, bool with_others) {
    const lode_dataset *data = setup->space.data;
    Sieve sieve = {setup, job_alloc(setup->job, data->record_count, sizeof(bool)), 0};
    if (!sieve.dropped) {
        return LODE_OUT_OF_MEMORY;
    }
    if (sieved) {
        unsigned batches = data->record_count / RECORDS_PER_BATCH + 1;
        job_run_parallel(MIN(job_threads(setup->job), batches), sieve_records, &sieve);
    }
    uint32_t focus = setup->plan->focus;
    bool fits = true;
    for (uint32_t r = 0; fits && r < data->record_count; r++) {
        bool mined = focus == LODE_NONE || data->classes[r] == focus;
        if (!sieve.dropped[r] && (mined || with_others)) {
            Numbers *records = mined ? &setup->mined.records : &setup->others.records;
            fits = VECTOR_PUSH(setup->job, records, r);
        }
    }
    job_free(setup->job, sieve.dropped);
    return job_poll(setup->job);
}

/* Only where nothing asks about larger patterns: for those, a forbidden label still counts. */
static lode_status exclude_forbidden_labels(Setup *setup) {
    lode_space *space = &setup->space;
    uint32_t vertex_labels = space->data->vertex_labels.count;
    uint32_t edge_labels = space->data->edge_labels.count;
    bool *vertices = job_alloc(setup->job, (size_t)vertex_labels + edge_labels, sizeof(bool));
    if (!vertices) {
        return LODE_OUT_OF_MEMORY;
    }
    bool *edges = vertices + vertex_labels;
    const FilterBounds *bounds = &setup->bounds;
    for (lode_label label = 0; label < vertex_labels; label++) {
        vertices[label] = space->excluded_vertices[label] ||
                          (bounds->forbidden_vertices && bounds->forbidden_vertices[label]);
    }
    for (lode_label label = 0; label < edge_labels; label++) {
        edges[label] = space->excluded_edges[label] ||
                       (bounds->forbidden_edges && bounds->forbidden_edges[label]);
    }
    space->excluded_vertices = setup->excluded = vertices;
    space->excluded_edges = edges;
    return LODE_OK;
}

static lode_status counter_init(Counter *counter, lode_algorithm algorithm, EngineSpec spec) {
    counter->engine = spec.space->data->trees ? tree_engine(spec.space, algorithm) : &graph_engine;
    counter->spec = spec;
    counter->spec.records = counter->records.items;
    counter->spec.record_count = (uint32_t)counter->records.count;
    return counter->records.count > 0 ? counter->engine->index_new(&counter->spec, &counter->index)
                                      : LODE_OK;
}

lode_status setup_init(Setup *setup, const lode_plan *plan, const Sink *sink,
                       const SearchGuide *guide, lode_job *job) {
    *setup = (Setup){.plan = plan, .job = job, .space = plan->space};
    const Textbook *textbook = guide ? guide->textbook : NULL;
    bool pushed = plan->filter && !textbook;
    setup->bounds = pushed ? filter_bounds(plan->filter)
                           : (FilterBounds){.max_edges = LODE_NONE,
                                            .max_vertices = LODE_NONE,
                                            .required_label = LODE_NONE};
    if (pushed && plan->keep == LODE_KEEP_ALL && !(guide && guide->wants_best_extension)) {
        TRY(exclude_forbidden_labels(setup));
        setup->space.max_vertices = MIN(setup->space.max_vertices, setup->bounds.max_vertices);
    }
    bool with_others = sink->wants_records || sink->wants_class_supports || plan->filter;
    TRY(choose_records(setup, pushed, with_others));

    uint32_t floor = guide && guide->floor ? MIN(guide->floor, plan->threshold) : plan->threshold;
    bool only_counts = plan->keep == LODE_KEEP_ALL && !(guide && guide->wants_best_extension) &&
                       !sink->wants_records && !(with_others && plan->space.data->classes);
    EngineSpec spec = {.space = &setup->space,
                       .floor = floor,
                       .required_label = setup->bounds.required_label,
                       .only_counts = only_counts,
                       .textbook = textbook,
                       .job = job};
    TRY(counter_init(&setup->mined, plan->algorithm, spec));
    spec.floor = 1;
    spec.only_follows = true;
    spec.textbook = NULL;
    return counter_init(&setup->others, LODE_AUTO, spec);
}

static void counter_free(Counter *counter, lode_job *job) {
    if (counter->index) {
        counter->engine->index_free(counter->index);
    }
    VECTOR_FREE(job, &counter->records);
}

void setup_free(Setup *setup) {
    counter_free(&setup->mined, setup->job);
    counter_free(&setup->others, setup->job);
    job_free(setup->job, setup->excluded);
}
