#include "explorer/rows.h"

#include "lode/notation.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_TEXTS = 4096,
    SEEK_MICROSECONDS = 15000 /* the longest that keys wait while the anchor is looked for */
};

void rows_init(Rows *rows) {
    *rows = (Rows){.texts = g_hash_table_new_full(g_int_hash, g_int_equal, g_free, free),
                   .job = lode_job_new(NULL)};
}

void rows_free(Rows *rows) {
    result_release(rows->result);
    g_free(rows->anchor.text);
    g_hash_table_destroy(rows->texts);
    step_path_free(rows->job, &rows->path);
    lode_job_free(rows->job);
}

static PatternId id_at(const Rows *rows, size_t row) {
    return rows->result->listing.rows.items[row];
}

lode_found rows_summary(const Rows *rows, size_t row) {
    return store_summary(rows->result->stock->store, id_at(rows, row));
}

const lode_graph *rows_pattern(Rows *rows, size_t row) {
    bool made = store_pattern(rows->result->stock->store, id_at(rows, row), &rows->path, rows->job);
    return made ? &rows->path.graph : NULL;
}

const char *rows_known_text(const Rows *rows, size_t row) {
    PatternId id = id_at(rows, row);
    return g_hash_table_lookup(rows->texts, &id);
}

const char *rows_text(Rows *rows, size_t row) {
    const char *known = rows_known_text(rows, row);
    if (known) {
        return known;
    }
    const lode_graph *pattern = rows_pattern(rows, row);
    char *text = pattern ? lode_pattern_text(&rows->result->plan.space, pattern) : NULL;
    if (!text) {
        return "";
    }
    if (g_hash_table_size(rows->texts) >= MOST_TEXTS) {
        g_hash_table_remove_all(rows->texts);
    }
    PatternId id = id_at(rows, row);
    g_hash_table_insert(rows->texts, g_memdup2(&id, sizeof id), text);
    return text;
}

/* The same for isomorphic patterns, and much quicker than their text. */
static uint64_t fingerprint(const lode_graph *pattern) {
    uint64_t sum = 0;
    for (uint32_t e = 0; pattern && e < pattern->edge_count; e++) {
        const lode_edge *edge = &pattern->edges[e];
        uint64_t a = pattern->labels[edge->from], b = pattern->labels[edge->to];
        uint64_t kind = (MIN(a, b) * 1000003 + MAX(a, b)) * 1000003 + edge->label + 1;
        sum += kind * kind * kind;
    }
    return sum;
}

void rows_forget_choice(Rows *rows) {
    g_free(g_steal_pointer(&rows->anchor.text));
    rows->cursor = 0;
}

void rows_choose(Rows *rows, size_t row) {
    if (rows_count(rows) == 0) {
        return;
    }
    row = rows->cursor = MIN(row, rows_count(rows) - 1);
    lode_found found = rows_summary(rows, row);
    g_free(rows->anchor.text);
    rows->anchor = (Anchor){.id = id_at(rows, row),
                            .support = found.support,
                            .edge_count = found.pattern.edge_count,
                            .fingerprint = fingerprint(rows_pattern(rows, row))};
    rows->anchor.text = g_strdup(rows_text(rows, row));
}

/* The rows that can be the anchor's. */
typedef struct {
    size_t start, end;
} Span;

/* In the usual order: the first row that is not before this support and size. */
static size_t first_from(const Rows *rows, uint32_t support, uint32_t edge_count) {
    size_t low = 0, high = rows_count(rows);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        lode_found found = rows_summary(rows, middle);
        if (found.support > support ||
            (found.support == support && found.pattern.edge_count < edge_count)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static Span candidates(const Rows *rows) {
    const Anchor *anchor = &rows->anchor;
    SortKey sort = rows->result->question.sort;
    if (sort.kind != SORT_SUPPORT || sort.reversed || anchor->support == LODE_NONE) {
        return (Span){0, rows_count(rows)};
    }
    return (Span){first_from(rows, anchor->support, anchor->edge_count),
                  first_from(rows, anchor->support, anchor->edge_count + 1)};
}

/* Another store numbers and even builds the same pattern in its own way. */
static PatternId seek_by_text(Rows *rows, Span span) {
    const Anchor *anchor = &rows->anchor;
    gint64 deadline = g_get_monotonic_time() + SEEK_MICROSECONDS;
    for (size_t row = span.start; row < span.end; row++) {
        lode_found found = rows_summary(rows, row);
        if (found.pattern.edge_count == anchor->edge_count &&
            (anchor->support == LODE_NONE || found.support == anchor->support) &&
            fingerprint(rows_pattern(rows, row)) == anchor->fingerprint &&
            strcmp(rows_text(rows, row), anchor->text) == 0) {
            return id_at(rows, row);
        }
        if (row % 256 == 255 && g_get_monotonic_time() > deadline) {
            break;
        }
    }
    return LODE_NONE;
}

static void return_to_anchor(Rows *rows) {
    Span span = candidates(rows);
    if (rows->anchor.id == LODE_NONE) {
        rows->anchor.id = seek_by_text(rows, span);
    }
    size_t row = rows->anchor.id == LODE_NONE ? span.end : span.start;
    while (row < span.end && id_at(rows, row) != rows->anchor.id) {
        row++;
    }
    rows->cursor = row < span.end ? row : MIN(rows->cursor, rows_count(rows) - 1);
}

void rows_choose_pattern(Rows *rows, const lode_graph *pattern, const char *text,
                         uint32_t support) {
    g_free(rows->anchor.text);
    rows->anchor =
        (Anchor){g_strdup(text), LODE_NONE, support, pattern->edge_count, fingerprint(pattern)};
    if (rows_count(rows) > 0) {
        return_to_anchor(rows);
    }
}

void rows_show(Rows *rows, Result *result) {
    Result *old = rows->result;
    if (!old || !result || old->stock != result->stock) {
        g_hash_table_remove_all(rows->texts);
        rows->anchor.id = LODE_NONE;
    }
    if (old && result && !binding_same_space(old->question.binding, result->question.binding)) {
        rows->anchor.support = LODE_NONE;
    }
    rows->result = result;
    result_release(old);
    if (rows->anchor.text && rows_count(rows) > 0) {
        return_to_anchor(rows);
    } else {
        rows->cursor = 0;
    }
}
