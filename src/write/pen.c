#include "write/pen.h"

static void free_cache(lode_job *job, PrefixCache *cache) {
    VECTOR_FREE(job, &cache->items);
    VECTOR_FREE(job, &cache->text);
    VECTOR_FREE(job, &cache->ends);
}

void pen_free(Pen *pen) {
    if (pen->printer) {
        printer_free(pen->printer);
    }
    if (pen->scratch) {
        g_string_free(pen->scratch, TRUE);
    }
    VECTOR_FREE(pen->job, &pen->line);
    VECTOR_FREE(pen->job, &pen->path);
    free_cache(pen->job, &pen->vertices);
    free_cache(pen->job, &pen->edges);
}

void pen_number(Pen *pen, uint64_t number) {
    char buffer[20];
    char *end = buffer + sizeof buffer, *digits = digits_before(end, number);
    pen_bytes(pen, digits, (size_t)(end - digits));
}

void pen_label(Pen *pen, const LabelTexts *labels, lode_label label) {
    const size_t *starts = labels->starts.items;
    pen_bytes(pen, labels->text.items + starts[label], starts[label + 1] - starts[label]);
}

void pen_escaped(Pen *pen, Escape escape, const char *text) {
    pen->scratch = pen->scratch ? g_string_truncate(pen->scratch, 0) : g_string_new("");
    escape(pen->scratch, text);
    pen_bytes(pen, pen->scratch->str, pen->scratch->len);
}

static inline void write_items(Pen *pen, PrefixCache *cache, const lode_graph *graph,
                               const char *items, uint32_t count, size_t size, ItemWriter write) {
    if (count == 0) {
        return;
    }
    if (!VECTOR_RESERVE(pen->job, &cache->items, count * size) ||
        !VECTOR_RESERVE(pen->job, &cache->ends, count)) {
        pen->failed = true;
        return;
    }
    uint32_t same = 0;
    size_t most = MIN(count, cache->ends.count);
    while (same < most &&
           memcmp(cache->items.items + same * size, items + same * size, size) == 0) {
        same++;
    }
    memcpy(cache->items.items + same * size, items + same * size, (count - same) * size);
    cache->text.count = same > 0 ? cache->ends.items[same - 1] : 0;
    Bytes *out = pen->out;
    pen->out = &cache->text;
    for (uint32_t i = same; i < count; i++) {
        write(pen, graph, i);
        cache->ends.items[i] = cache->text.count;
    }
    pen->out = out;
    cache->ends.count = pen->failed ? 0 : count;
    if (cache->text.count > 0) {
        pen_bytes(pen, cache->text.items, cache->text.count);
    }
}

void pen_vertices(Pen *pen, const lode_graph *graph, ItemWriter write) {
    write_items(pen, &pen->vertices, graph, (const char *)graph->labels, graph->vertex_count,
                sizeof *graph->labels, write);
}

void pen_edges(Pen *pen, const lode_graph *graph, ItemWriter write) {
    write_items(pen, &pen->edges, graph, (const char *)graph->edges, graph->edge_count,
                sizeof *graph->edges, write);
}

typedef struct {
    Pen *pen;
    const lode_graph *pattern;
    MatchWriter write;
    uint32_t record;
    uint64_t ordinal;
} MatchWalk;

static bool visit_match(void *context, const lode_match *match) {
    MatchWalk *walk = context;
    walk->write(walk->pen, walk->pattern, walk->record, match, walk->ordinal++);
    return !walk->pen->failed;
}

void pen_matches(Pen *pen, const lode_found *found, MatchWriter write) {
    const lode_space *space = &pen->plan->space;
    lode_matcher *matcher = lode_matcher_new(space, &found->pattern, pen->job);
    MatchWalk walk = {.pen = pen, .pattern = &found->pattern, .write = write};
    for (uint32_t i = 0; matcher && i < found->record_count && !pen->failed; i++) {
        walk.record = found->records[i];
        lode_graph record = lode_record(space->data, walk.record);
        lode_matcher_each(matcher, &record, visit_match, &walk);
    }
    /* Once the job has stopped, the matcher gives only some of the matches. */
    pen->failed |= !matcher || job_poll(pen->job) != LODE_OK;
    lode_matcher_free(matcher);
}
