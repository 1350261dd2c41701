#include "write/sorted.h"

#include "mine/search.h"
#include "model/arena.h"
#include "write/stream.h"

#include <stdlib.h>
#include <time.h>

enum {
    MOST_VARINT_BYTES = 5,
    /* Kept back from the search, so that a result that fills the budget can still be written. */
    MOST_RESERVED_BYTES = 8 << 20,
    /* What Graphviz, its plug-ins and the fonts take once they are loaded. */
    DRAWING_LIBRARY_BYTES = 12 << 20,
    REHEARSED = 20000,
    /* A whole result outgrows the caches, takes more comparisons each, and goes to the disk. */
    SLOWDOWN_AT_SCALE = 3,
};

/* `packed` holds the one-line form with its NUL. Then come, as variable-length numbers, the vertex
 * count and those of the class supports, records, labels and edges that the format needs.
 * With --embeddings the finished entry comes instead, so that matching is part of the search, under
 * its limits. */
typedef struct {
    double value;
    uint32_t support, edge_count;
    const char *packed;
} Held;

typedef struct {
    Printer *printer;
    Bytes line, entry;
    Arena arena;
    char padding[64]; /* keeps two workers off one cache line */
} Packer;

typedef struct {
    const Report *report;
    SortKey key;
    uint32_t class_count; /* of the supports that are held */
    bool records, structure;
    Packer *packers; /* by worker */
    VECTOR(Held) held;
    Numbers unpacked;
    Stream stream;       /* if the format has an encoder */
    double seconds_each; /* to sort and encode a pattern; 0 until it is known */
} Sorter;

static char *pack_number(char *at, uint32_t number) {
    for (; number >= 0x80; number >>= 7) {
        *at++ = (char)(number | 0x80);
    }
    *at++ = (char)number;
    return at;
}

static uint32_t unpack_number(const char **at) {
    uint32_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        unsigned char byte = (unsigned char)*(*at)++;
        number |= (uint32_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return number;
        }
    }
}

static size_t count_numbers(const Sorter *sorter, const lode_found *found) {
    const lode_graph *pattern = &found->pattern;
    return 2 + (size_t)sorter->class_count + (sorter->records ? found->record_count : 0) +
           (sorter->structure ? pattern->vertex_count + 3 * (size_t)pattern->edge_count : 0);
}

static char *pack_numbers(const Sorter *sorter, const lode_found *found, char *at) {
    const lode_graph *pattern = &found->pattern;
    uint32_t record_count = sorter->records ? found->record_count : 0;
    at = pack_number(pack_number(at, pattern->vertex_count), record_count);
    for (uint32_t c = 0; c < sorter->class_count; c++) {
        at = pack_number(at, found->class_supports[c]);
    }
    for (uint32_t i = 0; i < record_count; i++) {
        at = pack_number(at, found->records[i] - (i > 0 ? found->records[i - 1] : 0));
    }
    for (uint32_t v = 0; sorter->structure && v < pattern->vertex_count; v++) {
        at = pack_number(at, pattern->labels[v]);
    }
    for (uint32_t e = 0; sorter->structure && e < pattern->edge_count; e++) {
        const lode_edge *edge = &pattern->edges[e];
        at = pack_number(pack_number(pack_number(at, edge->from), edge->to), edge->label);
    }
    return at;
}

static lode_status pack(void *context, unsigned worker, const lode_found *found, Bytes *out) {
    Sorter *sorter = context;
    Packer *packer = &sorter->packers[worker];
    const lode_plan *plan = sorter->report->plan;
    lode_job *job = sorter->report->job;
    if (!packer->printer) {
        packer->printer = printer_new(&plan->space, NOTATION_LINE, job);
    }
    packer->line.count = 0;
    TRY(packer->printer ? printer_append(packer->printer, &found->pattern, &packer->line)
                        : LODE_OUT_OF_MEMORY);
    bool finished = sorter->report->options->embeddings;
    packer->entry.count = 0;
    if (finished) {
        TRY(stream_encode(&sorter->stream, worker, found, packer->line.items, &packer->entry));
    }
    size_t line_size = packer->line.count + 1;
    size_t most = finished ? packer->entry.count : MOST_VARINT_BYTES * count_numbers(sorter, found);
    char *packed = arena_take(&packer->arena, line_size + most);
    if (!packed) {
        return LODE_OUT_OF_MEMORY;
    }
    char *rest = mempcpy(packed, packer->line.items, line_size);
    char *end =
        finished ? mempcpy(rest, packer->entry.items, most) : pack_numbers(sorter, found, rest);
    arena_trim(&packer->arena, packed, (size_t)(end - packed));
    Held held = {sort_key_value(plan, sorter->key, found), found->support,
                 found->pattern.edge_count, packed};
    return bytes_append(job, out, &held, sizeof held) ? LODE_OK : LODE_OUT_OF_MEMORY;
}

static lode_status unpack(void *context, size_t index, lode_found *found) {
    Sorter *sorter = context;
    const Held *held = &sorter->held.items[index];
    const char *at = held->packed + strlen(held->packed) + 1;
    *found = (lode_found){.support = held->support, .pattern.edge_count = held->edge_count};
    found->pattern.vertex_count = unpack_number(&at);
    found->record_count = unpack_number(&at);
    size_t count = count_numbers(sorter, found);
    if (!VECTOR_RESERVE(sorter->report->job, &sorter->unpacked, count)) {
        return LODE_OUT_OF_MEMORY;
    }
    uint32_t *numbers = sorter->unpacked.items, *records = numbers + sorter->class_count;
    for (size_t i = 0; i + 2 < count; i++) {
        numbers[i] = unpack_number(&at);
    }
    for (uint32_t i = 1; i < found->record_count; i++) {
        records[i] += records[i - 1];
    }
    found->class_supports = report_needs_classes(sorter->report) ? numbers : NULL;
    found->records = sorter->records ? records : NULL;
    if (sorter->structure) {
        found->pattern.labels = records + found->record_count;
        found->pattern.edges =
            (const lode_edge *)(found->pattern.labels + found->pattern.vertex_count);
    }
    return LODE_OK;
}

static int compare_held(const void *left, const void *right, void *context) {
    const Held *a = left, *b = right;
    const SortKey *key = context;
    if (key->kind == SORT_PATTERN) {
        return key->reversed ? strcmp(b->packed, a->packed) : strcmp(a->packed, b->packed);
    }
    if (a->value != b->value) {
        return a->value < b->value ? -1 : 1;
    }
    if (a->support != b->support) {
        return a->support > b->support ? -1 : 1;
    }
    if (a->edge_count != b->edge_count) {
        return a->edge_count < b->edge_count ? -1 : 1;
    }
    return strcmp(a->packed, b->packed);
}

static void sort_first(Sorter *sorter, size_t count) {
    if (count > 0) {
        qsort_r(sorter->held.items, count, sizeof(Held), compare_held, &sorter->key);
    }
}

/* Unlike the job's clock, this does not count a moment in which another program had the core. */
static double thread_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

/* Sorts and encodes the first patterns, to learn what that costs on this machine and data. */
static lode_status rehearse(Sorter *sorter) {
    const Report *report = sorter->report;
    double started = thread_seconds();
    sort_first(sorter, REHEARSED);
    bool encodes = report->format->encoder && !report->options->embeddings;
    for (size_t i = 0; encodes && i < REHEARSED; i++) {
        lode_found found;
        TRY(unpack(sorter, i, &found));
        sorter->stream.entry.count = 0;
        TRY(stream_encode(&sorter->stream, 0, &found, sorter->held.items[i].packed,
                          &sorter->stream.entry));
    }
    sorter->seconds_each = (thread_seconds() - started) / REHEARSED;
    return LODE_OK;
}

/* Sorting and writing can take longer than finding, so the search ends early enough for them. */
static lode_status leave_time_to_write(Sorter *sorter) {
    if (sorter->seconds_each == 0) {
        TRY(rehearse(sorter));
    }
    double seconds = SLOWDOWN_AT_SCALE * sorter->seconds_each * (double)sorter->held.count;
    if (!report_has_time_for(sorter->report, seconds)) {
        job_stop(sorter->report->job, LODE_OUT_OF_TIME);
    }
    return LODE_OK;
}

static lode_status hold(void *context, const char *bytes, size_t size) {
    Sorter *sorter = context;
    size_t more = size / sizeof(Held);
    if (!VECTOR_RESERVE(sorter->report->job, &sorter->held, sorter->held.count + more + 1)) {
        return LODE_OUT_OF_MEMORY;
    }
    memcpy(sorter->held.items + sorter->held.count, bytes, size);
    sorter->held.count += more;
    /* The top K come only once the search is over. */
    bool timed = sorter->report->deadline > 0 && sorter->report->plan->top == LODE_NONE;
    return timed && sorter->held.count >= REHEARSED ? leave_time_to_write(sorter) : LODE_OK;
}

static lode_status write_entries(Sorter *sorter) {
    for (size_t i = 0; i < sorter->held.count; i++) {
        const char *line = sorter->held.items[i].packed;
        TRY(job_poll(sorter->report->job));
        if (sorter->report->options->embeddings) {
            const char *entry = line + strlen(line) + 1;
            TRY(stream_deliver_one(&sorter->stream, &entry));
        } else {
            lode_found found;
            TRY(unpack(sorter, i, &found));
            TRY(stream_write(&sorter->stream, &found, line));
        }
    }
    return LODE_OK;
}

static Outcome write_held(Sorter *sorter, lode_status search) {
    const Report *report = sorter->report;
    sort_first(sorter, sorter->held.count);
    lode_pattern_list list = {sorter->held.count, unpack, sorter, .partial = search != LODE_OK};
    if (!report->format->encoder) {
        Outcome drawn = report->format->write_list(report, &list);
        drawn.search = search != LODE_OK ? search : drawn.search;
        drawn.count = drawn.writing == LODE_OK ? drawn.count : 0;
        return drawn;
    }
    /* If the writing is stopped too, the entries so far are a partial result. */
    lode_status written = write_entries(sorter);
    Outcome outcome = {.search = search != LODE_OK ? search : written};
    stream_finish(&sorter->stream, &outcome);
    return outcome;
}

static bool needs_structure(const Report *report) {
    const Encoder *encoder = report->format->encoder;
    return !encoder || encoder->reads_structure || encoder->notation != NOTATION_LINE;
}

static Outcome search_and_write(Sorter *sorter) {
    const Report *report = sorter->report;
    size_t limit = job_memory_limit(report->job), reserved = MIN(limit / 16, MOST_RESERVED_BYTES);
    size_t libraries = report->format->encoder ? 0 : MIN(limit / 4, DRAWING_LIBRARY_BYTES);
    if ((report->format->encoder && stream_init(&sorter->stream, report) != LODE_OK) ||
        !job_charge(report->job, reserved + libraries)) {
        return (Outcome){.writing = LODE_OUT_OF_MEMORY};
    }
    Sink sink = {.context = sorter,
                 .wants_records = sorter->records,
                 .wants_class_supports =
                     sorter->class_count > 0 || sort_key_needs_classes(sorter->key),
                 .encode = pack,
                 .deliver = hold};
    Outcome outcome = {.search = report_search(report, &sink)};
    job_refund(report->job, reserved);
    outcome = outcome_has_result(&outcome) ? write_held(sorter, outcome.search) : outcome;
    job_refund(report->job, libraries);
    return outcome;
}

Outcome sorted_mine(const Report *report, SortKey key) {
    lode_job *job = report->job;
    unsigned workers = job_threads(job);
    uint32_t classes = report->plan->space.data->class_names.count;
    Sorter sorter = {.report = report,
                     .key = key,
                     .class_count = report_needs_classes(report) ? classes : 0,
                     .records = report_needs_records(report),
                     .structure = needs_structure(report),
                     .packers = g_new0(Packer, workers)};
    for (unsigned w = 0; w < workers; w++) {
        sorter.packers[w].arena.job = job;
    }
    Outcome outcome = search_and_write(&sorter);
    for (unsigned w = 0; w < workers; w++) {
        printer_free(sorter.packers[w].printer);
        VECTOR_FREE(job, &sorter.packers[w].line);
        VECTOR_FREE(job, &sorter.packers[w].entry);
        arena_free(&sorter.packers[w].arena);
    }
    if (report->format->encoder) {
        stream_free(&sorter.stream);
    }
    g_free(sorter.packers);
    VECTOR_FREE(job, &sorter.held);
    VECTOR_FREE(job, &sorter.unpacked);
    return outcome;
}
