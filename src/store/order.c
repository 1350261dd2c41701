#include "store/order.h"

#include "model/statistics.h"
#include "notation/printer.h"
#include "store/nodes.h"

#include <stdlib.h>
#include <string.h>

enum {
    DIGIT_BITS = 11,
    DIGIT_VALUES = 1 << DIGIT_BITS,
    POLL_EVERY = 1 << 16,
    EXACT_IN_HIGH_HALF = 1 << 21, /* of a double */
    P_CACHE_SIZE = 1 << 12
};

typedef struct {
    uint32_t *keys;
    PatternId *ids;
    size_t count;
} KeyedRows;

/* The last pass leaves the keys behind. */
static lode_status sort_by_digit(KeyedRows from, KeyedRows to, unsigned shift, bool last,
                                 lode_job *job) {
    size_t places[DIGIT_VALUES + 1] = {0};
    for (size_t i = 0; i < from.count; i++) {
        places[(from.keys[i] >> shift) % DIGIT_VALUES + 1]++;
    }
    for (size_t digit = 0; digit < DIGIT_VALUES; digit++) {
        places[digit + 1] += places[digit];
    }
    for (size_t i = 0; i < from.count; i++) {
        if (i % POLL_EVERY == 0) {
            TRY(job_poll(job));
        }
        size_t place = places[(from.keys[i] >> shift) % DIGIT_VALUES]++;
        to.ids[place] = from.ids[i];
        if (!last) {
            to.keys[place] = from.keys[i];
        }
    }
    return LODE_OK;
}

/* A stable radix sort that skips the bits in which all keys agree, so small numbers take one pass.
 * It uses the keys up.
 */
static lode_status sort_by_keys(KeyedRows rows, lode_job *job) {
    uint32_t varying = 0;
    for (size_t i = 0; i < rows.count; i++) {
        varying |= rows.keys[i] ^ rows.keys[0];
    }
    KeyedRows spare = {job_realloc(job, NULL, rows.count, sizeof *rows.keys),
                       job_realloc(job, NULL, rows.count, sizeof *rows.ids), rows.count};
    lode_status status = spare.keys && spare.ids ? LODE_OK : LODE_OUT_OF_MEMORY;
    bool in_spare = false;
    while (varying != 0 && status == LODE_OK) {
        unsigned shift = (unsigned)__builtin_ctz(varying);
        varying &= ~((uint32_t)(DIGIT_VALUES - 1) << shift);
        status = sort_by_digit(in_spare ? spare : rows, in_spare ? rows : spare, shift,
                               varying == 0, job);
        in_spare = !in_spare;
    }
    if (in_spare && status == LODE_OK) {
        memcpy(rows.ids, spare.ids, rows.count * sizeof *rows.ids);
    }
    job_free(job, spare.keys);
    job_free(job, spare.ids);
    return status;
}

typedef struct {
    size_t start; /* of its text */
    PatternId id;
} NamedRow;

typedef struct {
    const Store *store;
    lode_job *job;
    Printer *printer;
    StepPath path;
    Bytes texts;
    VECTOR(NamedRow) rows;
    bool descending;
} TextSorter;

static int compare_texts(const void *left, const void *right, void *context) {
    const TextSorter *sorter = context;
    const NamedRow *a = sorter->descending ? right : left, *b = sorter->descending ? left : right;
    /* qsort cannot be stopped, but it is soon done with equal items. */
    return job_poll(sorter->job) == LODE_OK
               ? strcmp(sorter->texts.items + a->start, sorter->texts.items + b->start)
               : 0;
}

static lode_status sort_by_texts(TextSorter *sorter, PatternId *ids, size_t count) {
    if (count < 2) {
        return LODE_OK;
    }
    sorter->texts.count = sorter->rows.count = 0;
    for (size_t i = 0; i < count; i++) {
        TRY(job_poll(sorter->job));
        if (!store_pattern(sorter->store, ids[i], &sorter->path, sorter->job) ||
            !VECTOR_PUSH(sorter->job, &sorter->rows, (NamedRow){sorter->texts.count, ids[i]})) {
            return LODE_OUT_OF_MEMORY;
        }
        TRY(printer_append(sorter->printer, &sorter->path.graph, &sorter->texts));
        sorter->texts.count++; /* keeps the NUL */
    }
    qsort_r(sorter->rows.items, count, sizeof(NamedRow), compare_texts, sorter);
    for (size_t i = 0; i < count; i++) {
        ids[i] = sorter->rows.items[i].id;
    }
    return job_poll(sorter->job);
}

static bool same_rank(const Store *store, PatternId a, PatternId b) {
    return node_at(store, a)->support == node_at(store, b)->support &&
           node_step_count(store, a) == node_step_count(store, b);
}

/* Sorts each run of equal ranks that begins before `top`. */
static lode_status sort_ties(TextSorter *sorter, KeyedRows rows, size_t top) {
    for (size_t start = 0, end = 0; start < MIN(top, rows.count); start = end) {
        while (end < rows.count && same_rank(sorter->store, rows.ids[end], rows.ids[start])) {
            end++;
        }
        TRY(sort_by_texts(sorter, rows.ids + start, end - start));
    }
    return LODE_OK;
}

/* The highest support first, and of those the fewest edges. */
static lode_status sort_by_rank(const Store *store, KeyedRows rows, lode_job *job) {
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < rows.count; i++) {
            if (i % POLL_EVERY == 0) {
                TRY(job_poll(job));
            }
            rows.keys[i] = pass == 0 ? node_step_count(store, rows.ids[i])
                                     : ~node_at(store, rows.ids[i])->support;
        }
        TRY(sort_by_keys(rows, job));
    }
    return LODE_OK;
}

/* An integer that is ordered as the value is. */
static uint64_t key_of_value(double value) {
    value += 0.0; /* -0 becomes 0 */
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return value < 0 ? ~bits : bits | UINT64_C(1) << 63;
}

typedef struct {
    Contrast contrast;
    double value;
} KnownP;

/* Fisher's test is slow, and most patterns share their table with many others. */
static double value_of_p(const ListingSpec *spec, const lode_found *found, KnownP *cache) {
    Contrast contrast = contrast_of(spec->plan, found->class_supports);
    KnownP *known = &cache[(contrast.support * 251 + contrast.other_support) % P_CACHE_SIZE];
    if (memcmp(&known->contrast, &contrast, sizeof contrast) != 0) {
        *known = (KnownP){contrast, sort_key_value(spec->plan, spec->sort, found)};
    }
    return known->value;
}

static lode_status sort_by_values(const Store *store, const ListingSpec *spec, KeyedRows rows,
                                  lode_job *job) {
    KnownP cache[P_CACHE_SIZE] = {0};
    /* A count's low half is all zeros, unless it is in the millions. */
    bool small_counts = (spec->sort.kind < SORT_PATTERN || spec->sort.kind == SORT_CLASS) &&
                        spec->plan->population < EXACT_IN_HIGH_HALF;
    for (unsigned shift = small_counts ? 32 : 0; shift < 64; shift += 32) {
        for (size_t i = 0; i < rows.count; i++) {
            TRY(job_poll(job));
            lode_found found = store_summary(store, rows.ids[i]);
            double value = spec->sort.kind == SORT_P
                               ? value_of_p(spec, &found, cache)
                               : sort_key_value(spec->plan, spec->sort, &found);
            rows.keys[i] = (uint32_t)(key_of_value(value) >> shift);
        }
        TRY(sort_by_keys(rows, job));
    }
    return LODE_OK;
}

static lode_status arrange(TextSorter *sorter, const ListingSpec *spec, bool by_text,
                           KeyedRows *rows) {
    TRY(sort_by_rank(sorter->store, *rows, sorter->job));
    if (by_text || spec->plan->top != LODE_NONE) {
        TRY(sort_ties(sorter, *rows, spec->plan->top));
        rows->count = MIN(rows->count, spec->plan->top);
    }
    if (spec->sort.kind == SORT_PATTERN) {
        sorter->descending = spec->sort.reversed;
        return sort_by_texts(sorter, rows->ids, rows->count);
    }
    bool in_order = spec->sort.kind == SORT_SUPPORT && !spec->sort.reversed;
    return in_order ? LODE_OK : sort_by_values(sorter->store, spec, *rows, sorter->job);
}

lode_status order_rows(const Store *store, const ListingSpec *spec, bool by_text, Listing *listing,
                       lode_job *job) {
    TextSorter sorter = {store, job,
                         .printer = printer_new(&spec->plan->space, NOTATION_LINE, job)};
    KeyedRows rows = {job_realloc(job, NULL, listing->rows.count, sizeof *rows.keys),
                      listing->rows.items, listing->rows.count};
    lode_status status =
        sorter.printer && rows.keys ? arrange(&sorter, spec, by_text, &rows) : LODE_OUT_OF_MEMORY;
    listing->rows.count = rows.count;
    job_free(job, rows.keys);
    g_clear_pointer(&sorter.printer, printer_free);
    step_path_free(job, &sorter.path);
    VECTOR_FREE(job, &sorter.texts);
    VECTOR_FREE(job, &sorter.rows);
    return status;
}
