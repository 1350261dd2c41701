/* The records themselves, as gSpan or Zaki text. */
#include "model/text.h"
#include "write/encoder.h"

typedef struct {
    const lode_dataset *data;
    const lode_write_options *options;
    const Encoder *encoder;
    LabelTexts vertex_labels, edge_labels, classes;
    Pen pen;
} Converter;

/* `t # -1` would end the file. */
static void write_name(Converter *converter, uint32_t record) {
    lode_name_buffer buffer;
    const char *name = lode_record_name(converter->data, record, &buffer);
    if (converter->options->number_labels || strcmp(name, "-1") == 0) {
        pen_number(&converter->pen, record);
    } else if (strchr(name, ' ') && !strchr(name, '"')) {
        pen_text(&converter->pen, "\"");
        pen_escaped(&converter->pen, text_append_safe, name);
        pen_text(&converter->pen, "\"");
    } else {
        pen_escaped(&converter->pen, escape_token, name);
    }
}

static uint32_t class_of(const lode_dataset *data, uint32_t record) {
    return data->classes ? data->classes[record] : LODE_NONE;
}

static void write_gspan_record(Converter *converter, uint32_t record) {
    Pen *pen = &converter->pen;
    lode_graph graph = lode_record(converter->data, record);
    pen_text(pen, "t # ");
    write_name(converter, record);
    if (class_of(converter->data, record) != LODE_NONE) {
        pen_text(pen, " ");
        pen_label(pen, &converter->classes, class_of(converter->data, record));
    }
    pen_text(pen, "\n");
    gspan_write_graph(pen, &graph);
}

static void write_zaki_record(Converter *converter, uint32_t record) {
    Pen *pen = &converter->pen;
    lode_graph tree = lode_record(converter->data, record);
    for (int field = 0; field < 2; field++) {
        pen_number(pen, record);
        pen_text(pen, " ");
    }
    pen_number(pen, (uint64_t)tree.vertex_count + tree.edge_count);
    pen_bytes(pen, " ", tree.vertex_count > 0);
    zaki_write_tree(pen, &tree);
    pen_text(pen, "\n");
}

static lode_status write_records(Converter *converter, Output *output, Bytes *text) {
    const lode_dataset *data = converter->data;
    lode_job *job = converter->pen.job;
    bool numbers = converter->options->number_labels;
    Escape escape = numbers ? NULL : converter->encoder->escape_label;
    TRY(label_texts_init(&converter->vertex_labels, &data->vertex_labels, escape, false, job));
    TRY(label_texts_init(&converter->edge_labels, &data->edge_labels, escape, false, job));
    TRY(label_texts_init(&converter->classes, &data->class_names, escape_token, false, job));
    for (uint32_t record = 0; record < data->record_count; record++) {
        text->count = 0;
        if (converter->encoder == &zaki_encoder) {
            write_zaki_record(converter, record);
        } else {
            write_gspan_record(converter, record);
        }
        TRY(job_poll(job));
        TRY(output_write(output, text->items, text->count));
    }
    return LODE_OK;
}

/* Beside a file it is a file, in the form that --label-names reads; otherwise a note. */
static lode_status write_legend(const lode_names *names, const char *ending,
                                const lode_write_options *options, lode_job *job) {
    if (names->count <= 1) {
        return LODE_OK;
    }
    g_autoptr(GString) legend = g_string_new("");
    for (uint32_t label = 1; label < names->count; label++) {
        g_string_append_printf(legend, "%s%u\t", label > 1 ? "\n" : "", label);
        escape_field(legend, names->texts[label]);
    }
    if (!options->path || !g_file_test(options->path, G_FILE_TEST_IS_REGULAR)) {
        job_note(job, "the %s are:\n%s", ending, g_strdelimit(legend->str, "\t", ' '));
        return LODE_OK;
    }
    g_autofree char *path = g_strconcat(options->path, ".", ending, NULL);
    g_string_append_c(legend, '\n');
    TRY(output_save(path, options->inputs, legend->str, legend->len, job));
    job_note(job, "%s says what the numbers stand for", path);
    return LODE_OK;
}

static lode_status choose_encoder(Converter *converter, lode_job *job) {
    lode_write_options options = *converter->options;
    const Format *format = format_of_path(options.path);
    if (!options.format && (!format || format == &formats[0])) {
        options.format = converter->data->trees ? "zaki" : "gspan";
    }
    if (!format) {
        note_unknown_ending(converter->options, options.format, job);
    }
    TRY(format_choose(&options, converter->data, job, &format));
    converter->encoder = format->encoder;
    if (format->encoder != &gspan_encoder && format->encoder != &zaki_encoder) {
        return job_fail(job, LODE_BAD_QUERY, "records are written as gspan or zaki, not as %s",
                        format->name);
    }
    return LODE_OK;
}

static void note_losses(const Converter *converter, lode_job *job) {
    const lode_dataset *data = converter->data;
    if (converter->encoder == &gspan_encoder && (data->directed || data->trees)) {
        job_note(job, "each edge runs from its first vertex to its second; gSpan text does not "
                      "say so, so mine it with --directed");
    }
    if (converter->encoder == &zaki_encoder && data->classes) {
        job_note(job, "the classes are left out");
    }
}

lode_status lode_write_dataset(const lode_dataset *data, const lode_write_options *options,
                               lode_job *job) {
    Bytes text = {0};
    Converter converter = {.data = data, .options = options};
    converter.pen = (Pen){.job = job,
                          .vertex_labels = &converter.vertex_labels,
                          .edge_labels = &converter.edge_labels,
                          .out = &text};
    Output *output = NULL;
    TRY(choose_encoder(&converter, job));
    TRY(output_open_for(options, job, &output));
    lode_status status = output_close(output, write_records(&converter, output, &text));
    pen_free(&converter.pen);
    label_texts_free(&converter.vertex_labels, job);
    label_texts_free(&converter.edge_labels, job);
    label_texts_free(&converter.classes, job);
    VECTOR_FREE(job, &text);
    TRY(status);
    note_losses(&converter, job);
    if (options->number_labels) {
        TRY(write_legend(&data->vertex_labels, "labels", options, job));
        TRY(write_legend(&data->edge_labels, "edge-labels", options, job));
    }
    return LODE_OK;
}
