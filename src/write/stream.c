#include "write/stream.h"

lode_status stream_init(Stream *stream, const Report *report) {
    unsigned workers = job_threads(report->job);
    const Encoder *encoder = report->format->encoder;
    const lode_dataset *data = report->plan->space.data;
    *stream = (Stream){.report = report, .encoder = encoder, .pens = g_new(Pen, workers)};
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

void stream_free(Stream *stream) {
    lode_job *job = stream->report->job;
    for (unsigned w = 0; w < job_threads(job); w++) {
        pen_free(&stream->pens[w]);
    }
    g_free(stream->pens);
    label_texts_free(&stream->vertex_labels, job);
    label_texts_free(&stream->edge_labels, job);
    VECTOR_FREE(job, &stream->header);
    VECTOR_FREE(job, &stream->entry);
}

static lode_status print_line(Pen *pen, Notation notation, const lode_graph *pattern) {
    if (!pen->printer) {
        pen->printer = printer_new(&pen->plan->space, notation, pen->job);
    }
    pen->line.count = 0;
    return pen->printer ? printer_append(pen->printer, pattern, &pen->line) : LODE_OUT_OF_MEMORY;
}

lode_status stream_encode(Stream *stream, unsigned worker, const lode_found *found,
                          const char *line, Bytes *out) {
    Pen *pen = &stream->pens[worker];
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

static void write_id(const Stream *stream, uint64_t id) {
    char buffer[24];
    char *end = buffer + sizeof buffer, *start = digits_before(end, id);
    while ((size_t)(end - start) < stream->encoder->id_width) {
        *--start = ' ';
    }
    output_text(stream->report->output, stream->encoder->before_id);
    output_write(stream->report->output, start, (size_t)(end - start));
}

static void write_header(const Stream *stream) {
    output_write(stream->report->output, stream->header.items, stream->header.count);
}

lode_status stream_deliver_one(Stream *stream, const char **bytes) {
    if (stream->count++ == 0) {
        write_header(stream);
    }
    if (stream->encoder->before_id) {
        write_id(stream, stream->count - 1);
    }
    size_t size;
    memcpy(&size, *bytes, sizeof size);
    const char *entry = *bytes + sizeof size;
    *bytes = entry + size;
    return output_write(stream->report->output, entry, size);
}

lode_status stream_write(Stream *stream, const lode_found *found, const char *line) {
    stream->entry.count = 0;
    TRY(stream_encode(stream, 0, found, line, &stream->entry));
    const char *entry = stream->entry.items;
    return stream_deliver_one(stream, &entry);
}

void stream_finish(Stream *stream, Outcome *outcome) {
    outcome->count = stream->count;
    if (!outcome_has_result(outcome)) {
        return;
    }
    if (stream->count == 0) {
        write_header(stream);
    }
    if (stream->encoder->footer) {
        g_autofree char *footer = stream->encoder->footer(stream->report->plan, stream->count,
                                                          outcome->search != LODE_OK);
        output_text(stream->report->output, footer);
    }
}

static lode_status encode(void *context, unsigned worker, const lode_found *found, Bytes *out) {
    return stream_encode(context, worker, found, NULL, out);
}

static lode_status deliver(void *context, const char *bytes, size_t size) {
    Stream *stream = context;
    for (const char *end = bytes + size; bytes < end;) {
        TRY(stream_deliver_one(stream, &bytes));
    }
    return output_show(stream->report->output);
}

Outcome stream_mine(const Report *report) {
    Stream stream;
    Outcome outcome = {.writing = stream_init(&stream, report)};
    if (outcome.writing == LODE_OK) {
        Sink sink = {.context = &stream,
                     .wants_records = report_needs_records(report),
                     .wants_class_supports = report_needs_classes(report),
                     .encode = encode,
                     .deliver = deliver};
        outcome.search = report_search(report, &sink);
        stream_finish(&stream, &outcome);
    }
    stream_free(&stream);
    return outcome;
}

static lode_status write_items(Stream *stream, const lode_pattern_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        lode_found found;
        TRY(job_poll(stream->report->job));
        TRY(list->get(list->context, i, &found));
        TRY(stream_write(stream, &found, NULL));
    }
    stream_finish(stream, &(Outcome){.search = list->partial ? LODE_CANCELLED : LODE_OK});
    return LODE_OK;
}

lode_status stream_list(const Report *report, const lode_pattern_list *list) {
    Stream stream;
    lode_status status = stream_init(&stream, report);
    status = status == LODE_OK ? write_items(&stream, list) : status;
    stream_free(&stream);
    return status;
}
