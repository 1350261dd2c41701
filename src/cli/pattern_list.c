#include "cli/pattern_list.h"

#include "notation/pattern_reader.h"
#include "notation/spelling.h"
#include "read/formats.h"
#include "read/sources.h"
#include "read/table.h"
#include "write/format.h"

#include <jansson.h>

typedef struct {
    PatternList *list;
    const lode_space *space;
    lode_job *job;
    PatternReader *reader;
} Reading;

/* Takes over both the pattern and the text. */
static lode_status keep(Reading *reading, lode_graph *pattern, char *text) {
    PatternList *list = reading->list;
    size_t bytes = strlen(text) + sizeof *pattern + pattern->vertex_count * sizeof(lode_label) +
                   pattern->edge_count * sizeof(lode_edge);
    if (!job_charge(reading->job, bytes) ||
        !VECTOR_RESERVE(reading->job, &list->patterns, list->patterns.count + 1) ||
        !VECTOR_PUSH(reading->job, &list->texts, text)) {
        lode_graph_free(pattern);
        g_free(text);
        return LODE_OUT_OF_MEMORY;
    }
    list->patterns.items[list->patterns.count++] = pattern;
    return job_poll(reading->job);
}

static lode_status add_text(Reading *reading, Slice form, const char *origin) {
    g_autofree char *text = g_strndup(form.start, form.length);
    lode_graph *pattern = NULL;
    TRY(pattern_reader_read(reading->reader, text, origin, &pattern));
    return keep(reading, pattern, g_steal_pointer(&text));
}

static lode_status add_from_file(Reading *reading, Slice form, const Input *input, size_t line) {
    g_autofree char *origin = g_strdup_printf("%s:%zu: ", input->name, line);
    lode_status status = add_text(reading, form, origin);
    return status == LODE_BAD_QUERY ? LODE_BAD_INPUT : status;
}

/* What follows a tab is a name or a support. So is what follows a space in a SMILES list, and a
 * last "- 12" after a string encoding. */
static Slice form_on_line(const Reading *reading, Slice line) {
    Dialect dialect = dialect_of(reading->space, NOTATION_LINE);
    Slice form = slice_trim(slice_until(&line, '\t'));
    if (dialect == DIALECT_SMILES) {
        return slice_word(&form);
    }
    return dialect == DIALECT_TREE ? zaki_without_support(form) : form;
}

static lode_status read_lines(Reading *reading, Input *input) {
    for (Slice line; input_line(input, &line);) {
        line = slice_trim(line);
        if (line.length > 0 && !slice_starts(line, "# ")) {
            TRY(add_from_file(reading, form_on_line(reading, line), input, input->line));
        }
    }
    return input->status;
}

static lode_status read_json_lines(Reading *reading, Input *input) {
    for (Slice line; input_line(input, &line);) {
        if (slice_trim(line).length == 0) {
            continue;
        }
        json_error_t error;
        json_t *object = json_loadb(line.start, line.length, 0, &error);
        const char *form = json_string_value(json_object_get(object, "pattern"));
        lode_status status =
            form ? add_from_file(reading, slice_of(form), input, input->line)
                 : input_fail(input, "%s; each line should be an object with a \"pattern\"",
                              object ? "there is no pattern here" : error.text);
        json_decref(object);
        TRY(status);
    }
    return input->status;
}

/* In the table for people, two or more spaces part the columns, and the pattern is the last. */
static bool skip_column(Slice *row) {
    const char *gap = memmem(row->start, row->length, "  ", 2);
    if (gap) {
        *row = slice_trim(slice_after(*row, (size_t)(gap - row->start)));
    }
    return gap != NULL;
}

/* 0 unless it is the header of such a table. */
static size_t columns_before_pattern(Slice header) {
    size_t columns = 0;
    bool starts_well = slice_starts(header, "id  ");
    while (skip_column(&header)) {
        columns++;
    }
    return starts_well && slice_is(header, "pattern") ? columns : 0;
}

static lode_status read_text_table(Reading *reading, Input *input, size_t columns) {
    for (Slice row; input_line(input, &row);) {
        row = slice_trim(row);
        size_t digits = 0, skipped = 0;
        while (digits < row.length && is_digit(row.start[digits])) {
            digits++;
        }
        if (digits == 0 || !slice_starts(slice_after(row, digits), "  ")) {
            continue;
        }
        while (skipped < columns && skip_column(&row)) {
            skipped++;
        }
        TRY(skipped == columns ? add_from_file(reading, row, input, input->line)
                               : input_fail(input, "this row is cut short, and has no pattern"));
    }
    return input->status;
}

static const char *const pattern_headings[] = {"pattern", "smarts", "smiles", NULL};

/* 0 unless the line is a CSV header with a column of patterns. */
static char delimiter_of_header(Slice header, lode_job *job) {
    char found = 0;
    for (const char *delimiter = ",;\t"; *delimiter && !found; delimiter++) {
        Table table;
        table_open_sample(&table, header, *delimiter, job);
        if (table_next_row(&table) && table_find(&table, pattern_headings) != NO_COLUMN) {
            found = *delimiter;
        }
        table_close(&table);
    }
    return found;
}

static lode_status read_csv(Reading *reading, Input *input, char delimiter) {
    Table table;
    table_open(&table, input, delimiter);
    size_t column = table_next_row(&table) ? table_find(&table, pattern_headings) : NO_COLUMN;
    lode_status status = LODE_OK;
    while (status == LODE_OK && table_next_row(&table)) {
        Slice cell = table_cell(&table, column);
        bool guarded = cell.length > 1 && cell.start[0] == '\'' && strchr("=+-@", cell.start[1]);
        status = add_from_file(reading, slice_after(cell, guarded), input, table.line);
    }
    status = status == LODE_OK ? table.status : status;
    table_close(&table);
    return status;
}

/* gSpan text has trees too, with their nodes in preorder. */
static bool is_preorder_tree(const lode_graph *graph) {
    bool sound = graph->edge_count + 1 == graph->vertex_count;
    for (uint32_t e = 0; sound && e < graph->edge_count; e++) {
        uint32_t ancestor = e;
        while (ancestor > graph->edges[e].from) {
            ancestor = graph->edges[ancestor - 1].from;
        }
        sound = graph->edges[e].to == e + 1 && ancestor == graph->edges[e].from;
    }
    return sound;
}

static lode_status add_records(Reading *reading, lode_dataset *source, const Input *input) {
    lode_space space = *reading->space;
    source->trees = space.data->trees;
    source->molecules = space.data->molecules;
    space.data = source;
    Printer *printer = printer_new(&space, NOTATION_LINE, reading->job);
    Bytes text = {0};
    lode_status status = printer ? LODE_OK : LODE_OUT_OF_MEMORY;
    for (uint32_t r = 0; r < source->record_count && status == LODE_OK; r++) {
        lode_graph graph = lode_record(source, r);
        text.count = 0;
        status = graph.vertex_count == 0 || (source->trees && !is_preorder_tree(&graph))
                     ? input_fail_at(input, 0, "pattern %u, counting from 0, is %s", r,
                                     graph.vertex_count ? "not a tree in preorder" : "empty")
                     : printer_append(printer, &graph, &text);
        if (status == LODE_OK) {
            status = keep(reading, pattern_reader_adopt(reading->reader, source, &graph),
                          g_strdup(text.items));
        }
    }
    VECTOR_FREE(reading->job, &text);
    printer_free(printer);
    return status;
}

static lode_status read_gspan(Reading *reading, Input *input) {
    /* What the loader remarks on, such as there being one graph, is about data. */
    lode_job *job = input->job;
    input->job = lode_job_new(&(lode_job_options){.threads = 1, .memory = job_memory_limit(job)});
    lode_dataset *source = NULL;
    lode_read_options options = {.from = "gspan", .keep_reverse_edges = true};
    lode_status status = load_input(input, &options, &source);
    if (status != LODE_OK) {
        job_fail(job, status, "%s", lode_job_message(input->job));
    }
    lode_job_free(input->job);
    input->job = job;
    status = status == LODE_OK ? add_records(reading, source, input) : status;
    lode_dataset_free(source);
    return status;
}

static lode_status read_file(void *context, Input *input, G_GNUC_UNUSED bool found) {
    Reading *reading = context;
    Slice head = slice_trim(input_peek(input, INPUT_BLOCK));
    while (slice_starts(head, "# ")) {
        slice_until(&head, '\n');
        head = slice_trim(head);
    }
    Slice first = slice_trim(slice_until(&head, '\n'));
    size_t columns = columns_before_pattern(first);
    pattern_reader_take_literally(reading->reader, true);
    if (columns > 0) {
        return read_text_table(reading, input, columns);
    }
    if (slice_starts(first, "{") && slice_contains(first, "\":")) {
        return read_json_lines(reading, input);
    }
    if (slice_starts(first, "t #")) {
        return read_gspan(reading, input);
    }
    char delimiter = delimiter_of_header(first, reading->job);
    pattern_reader_take_literally(reading->reader, delimiter && slice_contains(first, "support"));
    return delimiter ? read_csv(reading, input, delimiter) : read_lines(reading, input);
}

/* A name like that of a result is a file even if it is missing, so that a slip says so. */
static bool names_a_file(const char *source) {
    return strcmp(source, "-") == 0 || format_of_path(source) ||
           (g_file_test(source, G_FILE_TEST_EXISTS) && !g_file_test(source, G_FILE_TEST_IS_DIR));
}

lode_status pattern_list_read(PatternList *list, const char *source, const lode_space *space,
                              lode_job *job) {
    Reading reading = {list, space, job, pattern_reader_new(space, job)};
    lode_status status = names_a_file(source)
                             ? sources_visit(source, NULL, read_file, &reading, job)
                             : add_text(&reading, slice_of(source), "");
    pattern_reader_free(reading.reader);
    if (status == LODE_OK && list->patterns.count == 0) {
        job_note(job, "%s has no patterns", source);
    }
    return status;
}

void pattern_list_free(PatternList *list, lode_job *job) {
    for (size_t i = 0; i < list->patterns.count; i++) {
        lode_graph_free(list->patterns.items[i]);
        g_free(list->texts.items[i]);
    }
    VECTOR_FREE(job, &list->patterns);
    VECTOR_FREE(job, &list->texts);
}
