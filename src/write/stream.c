#include "write/stream.h"

#include "mine/search.h"
#include "write/encoder.h"

typedef struct {
    const Report *report;
    const Encoder *encoder;
    LabelTexts vertex_labels, edge_labels;
    Pen *pens; /* by worker */
    unsigned pen_count;
    Bytes header;
    uint64_t count; /* of the entries written */
} Stream;

static lode_status stream_init(Stream *stream, const Report *report, unsigned workers) {
    const Encoder *encoder = report->format->encoder;
    const lode_dataset *data = report->plan->space.data;
    *stream = (Stream){
        .report = report, .encoder = encoder, .pens = g_new(Pen, workers), .pen_count = workers};
    for (unsigned w = 0; w < workers; w++) {
        stream->pens[w] = (Pen){.plan = report->plan,
                                .job = report->job,
                                .vertex_labels = &stream->vertex_labels,
                                .edge_labels = &stream->edge_labels,
                                .records = report_needs_records(report),
                                .embeddings = report->options->embeddings,
                                .out = &stream->header};
    }
    if (encoder->escape_label) {
        TRY(label_texts_init(&stream->vertex_labels, &data->vertex_labels, encoder->escape_label,
                             encoder->escape_reversible, report->job));
        TRY(label_texts_init(&stream->edge_labels, &data->edge_labels, encoder->escape_label,
                             encoder->escape_reversible, report->job));
    }
    if (encoder->header) {
        encoder->header(&stream->pens[0]);
    }
    return stream->pens[0].failed ? LODE_OUT_OF_MEMORY : LODE_OK;
}

static void stream_free(Stream *stream) {
    lode_job *job = stream->report->job;
    for (unsigned w = 0; w < stream->pen_count; w++) {
        pen_free(&stream->pens[w]);
    }
    g_free(stream->pens);
    label_texts_free(&stream->vertex_labels, job);
    label_texts_free(&stream->edge_labels, job);
    VECTOR_FREE(job, &stream->header);
}

static lode_status print_line(Pen *pen, Notation notation, const lode_graph *pattern) {
    if (!pen->printer) {
        pen->printer = printer_new(&pen->plan->space, notation, pen->job);
    }
    pen->line.count = 0;
    return pen->printer ? printer_append(pen->printer, pattern, &pen->line) : LODE_OUT_OF_MEMORY;
}

/* Appends the entry's size and then the entry, or on a failure nothing. `line` may be NULL. */
static lode_status encode_entry(Stream *stream, Pen *pen, const lode_found *found, const char *line,
                                Bytes *out) {
    const Encoder *encoder = stream->encoder;
    if (encoder->prints && (!line || encoder->notation != NOTATION_LINE)) {
        TRY(print_line(pen, encoder->notation, &found->pattern));
        line = pen->line.items;
    }
    size_t start = out->count, size = 0;
    pen->out = out;
    pen->failed = false;
    pen_bytes(pen, &size, sizeof size);
    encoder->encode(pen, found, line);
    if (pen->failed) {
        out->count = start;
        lode_status stopped = job_poll(pen->job);
        return stopped != LODE_OK ? stopped : LODE_OUT_OF_MEMORY;
    }
    size = out->count - start - sizeof size;
    memcpy(out->items + start, &size, sizeof size);
    return LODE_OK;
}

static lode_status encode(void *context, unsigned worker, const lode_found *found, Bytes *out) {
    Stream *stream = context;
    return encode_entry(stream, &stream->pens[worker], found, NULL, out);
}

static void write_id(const Stream *stream) {
    char buffer[24];
    char *end = buffer + sizeof buffer, *start = digits_before(end, stream->count);
    while ((size_t)(end - start) < stream->encoder->id_width) {
        *--start = ' ';
    }
    output_text(stream->report->output, stream->encoder->before_id);
    output_write(stream->report->output, start, (size_t)(end - start));
}

static void write_header_once(Stream *stream) {
    output_write(stream->report->output, stream->header.items, stream->header.count);
    stream->header.count = 0;
}

static lode_status deliver(void *context, const char *bytes, size_t size) {
    Stream *stream = context;
    write_header_once(stream);
    for (size_t at = 0; at < size; stream->count++) {
        size_t entry_size;
        memcpy(&entry_size, bytes + at, sizeof entry_size);
        if (stream->encoder->before_id) {
            write_id(stream);
        }
        TRY(output_write(stream->report->output, bytes + at + sizeof entry_size, entry_size));
        at += sizeof entry_size + entry_size;
    }
    return output_show(stream->report->output);
}

static void finish(Stream *stream, Outcome *outcome, bool partial) {
    outcome->count = stream->count;
    if (!outcome_has_result(outcome)) {
        return;
    }
    write_header_once(stream);
    if (stream->encoder->footer) {
        g_autofree char *footer = stream->encoder->footer(stream->report->plan, stream->count,
                                                          partial || outcome->search != LODE_OK);
        output_text(stream->report->output, footer);
    }
}

Outcome stream_mine(const Report *report) {
    Stream stream;
    Outcome outcome = {.writing = stream_init(&stream, report, job_threads(report->job))};
    if (outcome.writing == LODE_OK) {
        Sink sink = {.context = &stream,
                     .wants_records = report_needs_records(report),
                     .wants_class_supports = report_needs_classes(report),
                     .encode = encode,
                     .deliver = deliver};
        outcome.search = report_search(report, &sink);
        finish(&stream, &outcome, false);
    }
    stream_free(&stream);
    return outcome;
}

static lode_status write_list_item(Stream *stream, const lode_pattern_list *list, size_t index,
                                   const char *(*line_of)(void *context), Bytes *entry) {
    lode_found found;
    TRY(job_poll(stream->report->job));
    TRY(list->get(list->context, index, &found));
    entry->count = 0;
    TRY(encode_entry(stream, stream->pens, &found, line_of ? line_of(list->context) : NULL, entry));
    return deliver(stream, entry->items, entry->count);
}

Outcome stream_list(const Report *report, const lode_pattern_list *list,
                    const char *(*line_of)(void *context)) {
    Stream stream;
    Bytes entry = {0};
    Outcome outcome = {.writing = stream_init(&stream, report, 1)};
    if (outcome.writing == LODE_OK) {
        for (size_t i = 0; i < list->count && outcome.search == LODE_OK; i++) {
            outcome.search = write_list_item(&stream, list, i, line_of, &entry);
        }
        finish(&stream, &outcome, list->partial);
    }
    VECTOR_FREE(report->job, &entry);
    stream_free(&stream);
    return outcome;
}
