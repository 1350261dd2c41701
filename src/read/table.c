#include "read/table.h"

#include "model/captions.h"

/* Lines are fed one at a time, so that only their ends may end a row. */
static int is_line_end(unsigned char c) {
    return c == '\n';
}

void table_open_sample(Table *table, Slice head, char delimiter, lode_job *job) {
    *table = (Table){.job = job, .sample = head, .delimiter = delimiter};
    csv_init(&table->parser, 0);
    csv_set_delim(&table->parser, (unsigned char)delimiter);
    csv_set_term_func(&table->parser, is_line_end);
    /* libcsv grows its buffer by adding this much, so its default takes quadratic time. */
    csv_set_blk_size(&table->parser, INPUT_BLOCK);
}

void table_open(Table *table, Input *input, char delimiter) {
    table_open_sample(table, NO_TEXT, delimiter, input->job);
    table->input = input;
}

void table_close(Table *table) {
    csv_free(&table->parser);
    VECTOR_FREE(table->job, &table->text);
    VECTOR_FREE(table->job, &table->ends);
}

static void add_cell(void *bytes, size_t size, void *context) {
    Table *table = context;
    Slice cell = size > 0 ? slice_trim((Slice){bytes, size}) : NO_TEXT;
    if (!bytes_append(table->job, &table->text, cell.start, cell.length) ||
        !VECTOR_PUSH(table->job, &table->ends, table->text.count)) {
        table->status = LODE_OUT_OF_MEMORY;
    }
}

static void end_row(int terminator, void *context) {
    (void)terminator;
    ((Table *)context)->row_ended = true;
}

static bool next_line(Table *table, Slice *line) {
    if (table->input) {
        bool more = input_line(table->input, line);
        table->status = table->input->status;
        return more;
    }
    table->sample_line++;
    bool more = table->sample.length > 0;
    *line = take_line(&table->sample);
    return more;
}

static bool fail(Table *table, const char *cause) {
    if (table->status == LODE_OK && table->input) {
        table->status = input_fail_at(table->input, table->line, "%s", cause);
    }
    return false;
}

static void split_words(Table *table, Slice line) {
    for (line = slice_trim(line); line.length > 0 && table->status == LODE_OK;) {
        Slice cell = line, word = slice_word(&line);
        if (table_cell_count(table) + 1 == table->most_words) {
            line = NO_TEXT;
            word = cell;
        }
        add_cell((char *)word.start, word.length, table);
    }
}

/* Between tabs a quote is often plain text, and two on different lines would hide the rows between.
 */
static bool has_swallowed_rows(const Table *table) {
    Slice text = slice_of_bytes(&table->text);
    return table->delimiter == '\t' && slice_contains(text, "\n") && slice_contains(text, "\t");
}

static bool parse_row(Table *table, Slice line) {
    static const char unclosed[] =
        "a quoted cell is not closed; end it with \", and write a quote inside it as \"\"";
    struct csv_parser *parser = &table->parser;
    /* A stray quote is harmless within one line, but across lines it would swallow rows. */
    csv_set_opts(parser, 0);
    table->row_ended = false;
    for (size_t size = line.length;; size += line.length + 1) {
        if (csv_parse(parser, line.start, line.length, add_cell, end_row, table) != line.length ||
            csv_parse(parser, "\n", 1, add_cell, end_row, table) != 1) {
            if (csv_error(parser) != CSV_EPARSE) {
                table->status = LODE_OUT_OF_MEMORY;
            }
            return fail(table, unclosed);
        }
        if (table->row_ended || table->status != LODE_OK) {
            return !has_swallowed_rows(table) || fail(table, unclosed);
        }
        csv_set_opts(parser, CSV_STRICT);
        if (size > LONGEST_LINE || !next_line(table, &line)) {
            return fail(table, unclosed);
        }
    }
}

bool table_next_row(Table *table) {
    Slice line;
    while (table->status == LODE_OK && next_line(table, &line)) {
        table->line = table->input ? table->input->line : table->sample_line;
        table->text.count = table->ends.count = 0;
        if (slice_trim(line).length == 0) {
            continue;
        }
        if (table->delimiter == ' ') {
            split_words(table, line);
        } else if (!parse_row(table, line)) {
            return false;
        }
        if (table->width > 0 && table_cell_count(table) > table->width &&
            table->text.count > table->ends.items[table->width - 1]) {
            return fail(table, "the row has more cells than the header; put quotes round a cell "
                               "that holds the delimiter");
        }
        if (table->text.count > 0) {
            return table->status == LODE_OK;
        }
    }
    return false;
}

bool table_row_at(Table *table, size_t line) {
    Slice skipped;
    for (size_t passed = 1; passed < line; passed++) {
        if (!next_line(table, &skipped)) {
            return false;
        }
    }
    return table_next_row(table);
}

Slice table_cell(const Table *table, size_t column) {
    if (column >= table_cell_count(table)) {
        return NO_TEXT;
    }
    size_t start = column == 0 ? 0 : table->ends.items[column - 1];
    return (Slice){table->text.items + start, table->ends.items[column] - start};
}

size_t table_find(const Table *table, const char *const *names) {
    for (; *names; names++) {
        size_t alike = NO_COLUMN;
        for (size_t column = 0; column < table_cell_count(table); column++) {
            Slice cell = table_cell(table, column);
            if (slice_is(cell, *names)) {
                return column;
            }
            if (column == 0 && slice_starts(cell, "#")) {
                cell = slice_trim(slice_after(cell, 1)); /* a header that is also a comment */
            }
            if (alike == NO_COLUMN && same_name(cell, *names)) {
                alike = column;
            }
        }
        if (alike != NO_COLUMN) {
            return alike;
        }
    }
    return NO_COLUMN;
}

void table_offer_columns(const Table *table, bool is_header, const size_t *used, size_t count,
                         Attribute *attribute) {
    for (size_t column = 0; column < table_cell_count(table); column++) {
        bool spare = true;
        for (size_t i = 0; i < count; i++) {
            spare &= used[i] != column;
        }
        lode_name_buffer digits;
        if (spare) {
            attribute_offer(attribute, is_header
                                           ? table_cell(table, column)
                                           : slice_of(spell_number((uint32_t)column + 1, &digits)));
        }
    }
}

lode_status table_column(const Table *table, bool is_header, const char *option, const char *asked,
                         size_t *column) {
    *column = is_header ? table_find(table, (const char *const[]){asked, NULL}) : NO_COLUMN;
    uint32_t number;
    if (*column == NO_COLUMN && slice_number(slice_of(asked), &number) && number > 0 &&
        number <= table_cell_count(table)) {
        *column = number - 1;
    }
    if (*column != NO_COLUMN) {
        return LODE_OK;
    }
    if (!is_header) {
        return job_fail(table->job, LODE_BAD_QUERY,
                        "%s: there is no header, so %s takes a column's number, from 1 to %zu",
                        table->input->name, option, table_cell_count(table));
    }
    Attribute columns = attribute_new(table->job, option, asked, NULL);
    columns.wanted = asked;
    table_offer_columns(table, true, NULL, 0, &columns);
    g_autofree char *hint = attribute_hint(&columns, NULL);
    interner_free(&columns.offered);
    return job_fail(table->job, LODE_BAD_QUERY, "%s: there is no column '%s' for %s%s",
                    table->input->name, asked, option, hint);
}
