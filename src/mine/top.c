#include "mine/top.h"

#include "mine/packed.h"
#include "mine/walk.h"
#include "notation/printer.h"

#include <math.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

enum {
    HIGH_THRESHOLD = 1000,
    /* Down here most supports are ties, which size decides. */
    LOW_THRESHOLD = 4,
    FIRST_MOST_EDGES = 3,
};

/* Higher is better: more support, then fewer edges. The one-line form settles what is left. */
typedef uint64_t Merit;

typedef struct {
    Merit merit;
    char *packed; /* the pattern, and after it the text */
    const char *text;
} Entry;

typedef struct {
    Printer *printer;
    Bytes bytes;
} Scratch;

typedef struct {
    const Setup *setup;
    Scratch *scratch;         /* by worker */
    uint32_t covered_down_to; /* earlier steps found the patterns with this support or more */
    /* While deepening: this pass goes to `most_edges`, and earlier ones found the rest. */
    uint32_t least_edges, most_edges;
    atomic_bool goes_deeper;
    _Atomic Merit needed; /* the worst entry's, once there are K */
    pthread_mutex_t lock;
    VECTOR(Entry) heap; /* the worst is first */
} Top;

static Merit merit_of(uint32_t support, uint32_t edges) {
    return (Merit)support << 32 | (UINT32_MAX - edges);
}

static bool worse(const Entry *a, const Entry *b) {
    return a->merit != b->merit ? a->merit < b->merit : strcmp(a->text, b->text) > 0;
}

static void sift_up(Entry *heap, size_t place, Entry entry) {
    for (; place > 0 && worse(&entry, &heap[(place - 1) / 2]); place = (place - 1) / 2) {
        heap[place] = heap[(place - 1) / 2];
    }
    heap[place] = entry;
}

static void replace_worst(Entry *heap, size_t count, Entry entry) {
    size_t place = 0;
    for (size_t child; (child = 2 * place + 1) < count; place = child) {
        child += child + 1 < count && worse(&heap[child + 1], &heap[child]);
        if (!worse(&heap[child], &entry)) {
            break;
        }
        heap[place] = heap[child];
    }
    heap[place] = entry;
}

/* Takes over the entry's memory. */
static lode_status offer(Top *top, Entry entry) {
    lode_job *job = top->setup->job;
    uint32_t k = top->setup->plan->top;
    lode_status status = LODE_OK;
    char *dropped = entry.packed;
    pthread_mutex_lock(&top->lock);
    if (top->heap.count == k) {
        if (worse(&top->heap.items[0], &entry)) {
            dropped = top->heap.items[0].packed;
            replace_worst(top->heap.items, k, entry);
        }
    } else if (VECTOR_RESERVE(job, &top->heap, top->heap.count + 1)) {
        dropped = NULL;
        sift_up(top->heap.items, top->heap.count++, entry);
    } else {
        status = LODE_OUT_OF_MEMORY;
    }
    if (top->heap.count == k) {
        top->needed = top->heap.items[0].merit;
    }
    pthread_mutex_unlock(&top->lock);
    job_free(job, dropped);
    return status;
}

static lode_status consider(void *context, unsigned worker, const lode_found *found, Bytes *out) {
    (void)out;
    Top *top = context;
    const lode_space *space = &top->setup->plan->space;
    lode_job *job = top->setup->job;
    Merit merit = merit_of(found->support, found->pattern.edge_count);
    if (merit < top->needed || found->support >= top->covered_down_to ||
        found->pattern.edge_count < top->least_edges) {
        return LODE_OK;
    }
    Scratch *scratch = &top->scratch[worker];
    if (!scratch->printer) {
        scratch->printer = printer_new(space, NOTATION_LINE, job);
    }
    Bytes *bytes = &scratch->bytes;
    bytes->count = 0;
    if (!scratch->printer || !found_pack(found, space->data->class_names.count, job, bytes)) {
        return LODE_OUT_OF_MEMORY;
    }
    size_t text_start = bytes->count;
    TRY(printer_append(scratch->printer, &found->pattern, bytes));
    char *packed = job_alloc(job, bytes->count + 1, 1);
    if (!packed) {
        return LODE_OUT_OF_MEMORY;
    }
    memcpy(packed, bytes->items, bytes->count);
    return offer(top, (Entry){merit, packed, packed + text_start});
}

/* Merit only falls along a branch. */
static lode_status skip_hopeless(void *context, unsigned worker, Visit *visit) {
    (void)worker;
    Top *top = context;
    uint32_t child_edges = (uint32_t)visit->path->steps.count;
    for (uint32_t i = 0; i < visit->children.count; i++) {
        Candidate *child = &visit->children.items[i];
        bool hopeful = merit_of(child->support, child_edges) >= top->needed;
        if (hopeful && child_edges > top->most_edges) {
            top->goes_deeper = true;
        }
        child->node = hopeful && child_edges <= top->most_edges ? 0 : LODE_NONE;
    }
    return LODE_OK;
}

/* The number of patterns grows at least as the inverse square of the threshold. Where thresholds
 * are low it can grow far faster, and a pass is cheap, so the steps are shorter. */
static uint32_t next_threshold(uint32_t threshold, size_t found, uint32_t wanted) {
    double factor = 0.85 * sqrt((double)found / wanted); /* falling just short costs a whole pass */
    return (uint32_t)(threshold * CLAMP(factor, threshold > HIGH_THRESHOLD ? 0.35 : 0.75, 0.75));
}

/* Among ties, a depth-first walk would fill the heap with large patterns and then replace them one
 * by one. So there the walk is deepened by stages. */
static lode_status walk_at_threshold(Top *top, const Pass *pass) {
    bool deepens = pass->threshold <= LOW_THRESHOLD && top->setup->plan->keep == LODE_KEEP_ALL;
    top->least_edges = 0;
    top->most_edges = deepens ? FIRST_MOST_EDGES : LODE_NONE;
    do {
        TRY(walk_search_tree(pass));
        top->least_edges = top->most_edges + 1;
        top->most_edges += top->most_edges / 2;
    } while (atomic_exchange(&top->goes_deeper, false));
    return LODE_OK;
}

static lode_status collect(Top *top, const Sink *final) {
    const Setup *setup = top->setup;
    const lode_plan *plan = setup->plan;
    Sink sink = {top, final->wants_records, final->wants_class_supports, consider, NULL};
    SearchGuide guide = {.context = top, .visit = skip_hopeless};
    uint32_t lowest = MAX(plan->threshold, setup->bounds.min_support);
    /* Maximal refers to the stated threshold, so there the counting must reach it at once. */
    bool maximal = plan->keep == LODE_KEEP_MAXIMAL;
    uint32_t threshold = maximal ? lowest : (uint32_t)setup->mined.records.count + 1;
    do {
        threshold = MAX(lowest, next_threshold(threshold, top->heap.count, plan->top));
        Pass pass = {setup, &sink, &guide, threshold, maximal ? plan->threshold : threshold};
        TRY(walk_at_threshold(top, &pass));
        top->covered_down_to = threshold;
    } while (threshold > lowest && top->heap.count < plan->top);
    return LODE_OK;
}

static lode_status pass_on(Top *top, const Sink *sink) {
    Entry *entries = top->heap.items;
    for (size_t left = top->heap.count; left > 1; left--) {
        Entry worst = entries[0];
        replace_worst(entries, left - 1, entries[left - 1]);
        entries[left - 1] = worst;
    }
    Bytes *bytes = &top->scratch[0].bytes;
    for (size_t i = 0; i < top->heap.count; i++) {
        lode_found found;
        found_unpack(entries[i].packed, &found);
        bytes->count = 0;
        TRY(sink->encode(sink->context, 0, &found, bytes));
        if (bytes->count > 0) {
            TRY(sink->deliver(sink->context, bytes->items, bytes->count));
        }
        job_count_patterns(top->setup->job, 1);
    }
    return LODE_OK;
}

static void top_free(Top *top) {
    lode_job *job = top->setup->job;
    for (unsigned worker = 0; worker < job_threads(job); worker++) {
        if (top->scratch[worker].printer) {
            printer_free(top->scratch[worker].printer);
        }
        VECTOR_FREE(job, &top->scratch[worker].bytes);
    }
    g_free(top->scratch);
    for (size_t i = 0; i < top->heap.count; i++) {
        job_free(job, top->heap.items[i].packed);
    }
    VECTOR_FREE(job, &top->heap);
    pthread_mutex_destroy(&top->lock);
}

lode_status search_top(const Setup *setup, const Sink *sink) {
    if (setup->plan->top == 0) {
        return LODE_OK;
    }
    lode_job *job = setup->job;
    Top top = {.setup = setup,
               .scratch = g_new0(Scratch, job_threads(job)),
               .covered_down_to = LODE_NONE,
               .lock = PTHREAD_MUTEX_INITIALIZER};
    int64_t counted_before = (int64_t)lode_job_progress(job).patterns;
    lode_status searched = collect(&top, sink);
    job_count_patterns(job, counted_before - (int64_t)lode_job_progress(job).patterns);
    if (searched != LODE_OK) {
        job_reopen(job);
    }
    lode_status written = pass_on(&top, sink);
    if (searched != LODE_OK) {
        job_stop(job, searched);
    }
    top_free(&top);
    return written != LODE_OK ? written : searched;
}
