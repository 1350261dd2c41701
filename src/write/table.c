/* One set of columns, written as a table for people or as CSV. */
#include "model/statistics.h"
#include "model/text.h"
#include "write/encoder.h"

enum {
    ID_WIDTH = 7,
    PERCENT_WIDTH = 6,
    P_WIDTH = 10,
};

/* The header and the rows take the same walk over the columns, so they cannot disagree. */
typedef struct {
    Pen *pen;
    bool csv, heading;
} Row;

/* For people, it is set to the right of a column as wide as its title or its widest value. */
static void cell(const Row *row, const char *title, size_t widest, const char *value) {
    const char *text = row->heading ? title : value;
    if (row->csv) {
        pen_text(row->pen, ",");
        pen_escaped(row->pen, escape_csv, text);
        return;
    }
    size_t title_width = text_width(title), width = MAX(title_width, widest);
    size_t used = text_width(text);
    for (size_t i = MIN(used, width); i < width + 2; i++) {
        pen_text(row->pen, " ");
    }
    pen_text(row->pen, text);
}

static void count_cell(const Row *row, const char *title, uint32_t count, uint32_t most) {
    char buffer[24] = "";
    cell(row, title, strlen(text_thousands(most).text),
         row->csv ? digits_before(buffer + sizeof buffer - 1, count) : text_thousands(count).text);
}

static void percent_cell(const Row *row, const char *title, uint32_t count, uint32_t size) {
    /* One decimal for people, and three for a spreadsheet. */
    uint64_t unit = row->csv ? 1000 : 10;
    uint64_t scaled = size > 0 ? (200 * unit * count + size) / (2 * (uint64_t)size) : 0;
    char buffer[32] = "", *end = buffer + sizeof buffer - 2;
    *end = row->csv ? '\0' : '%';
    char *point = digits_before(end, unit + scaled % unit);
    *point = '.';
    cell(row, row->csv ? title : "%", PERCENT_WIDTH, digits_before(point, scaled / unit));
}

static void class_cells(const Row *row, const lode_found *found) {
    const lode_plan *plan = row->pen->plan;
    const lode_dataset *data = plan->space.data;
    Contrast contrast = row->heading ? (Contrast){0} : contrast_of(plan, found->class_supports);
    g_autofree char *target = NULL;
    size_t widest_name = 0;
    for (uint32_t c = 0; c < data->class_names.count; c++) {
        char *name = text_safe(data->class_names.texts[c]);
        uint32_t support = row->heading ? 0 : found->class_supports[c];
        if (c != plan->focus) {
            g_autofree char *title = g_strconcat(row->csv ? "support:" : "in ", name, NULL);
            g_autofree char *percent_title = g_strconcat("percent:", name, NULL);
            count_cell(row, title, support, data->class_sizes[c]);
            percent_cell(row, percent_title, support, data->class_sizes[c]);
        }
        widest_name = MAX(widest_name, text_width(name));
        if (c == contrast.target) {
            target = name;
        } else {
            g_free(name);
        }
    }
    if (plan->focus == LODE_NONE) {
        cell(row, "class", widest_name, target ? target : "");
    }
    char enrichment[G_ASCII_DTOSTR_BUF_SIZE] = "";
    PValueText p = {""};
    if (!row->heading) {
        g_ascii_formatd(enrichment, sizeof enrichment, row->csv ? "%.6g" : "%.2f",
                        contrast_enrichment(&contrast));
        p = p_value_text(contrast_log10_p(&contrast));
    }
    cell(row, "enrichment", 0, enrichment);
    cell(row, "p_uncorrected", P_WIDTH, p.text);
}

static void write_cells(const Row *row, const lode_found *found, const char *line) {
    const lode_plan *plan = row->pen->plan;
    count_cell(row, "support", found->support, plan->population);
    percent_cell(row, "percent", found->support, plan->population);
    if (plan->space.data->class_names.count > 0) {
        class_cells(row, found);
    }
    count_cell(row, "vertices", found->pattern.vertex_count, 0);
    count_cell(row, "edges", found->pattern.edge_count, 0);
    if (row->csv) {
        cell(row, "pattern", 0, line);
    } else {
        pen_text(row->pen, "  ");
        pen_text(row->pen, row->heading ? "pattern" : line);
    }
}

static char *holder_names(const Pen *pen, const lode_found *found) {
    GString *names = g_string_new("");
    for (uint32_t i = 0; i < found->record_count; i++) {
        lode_name_buffer name;
        g_string_append(names, i > 0 ? ", " : "");
        text_append_safe(names, lode_record_name(pen->plan->space.data, found->records[i], &name));
    }
    return g_string_free(names, FALSE);
}

static void write_match(Pen *pen, const lode_graph *pattern, uint32_t record,
                        const lode_match *match, uint64_t ordinal) {
    (void)ordinal;
    const lode_dataset *data = pen->plan->space.data;
    lode_name_buffer name;
    pen_text(pen, "         in ");
    pen_escaped(pen, text_append_safe, lode_record_name(data, record, &name));
    pen_text(pen, ":");
    for (uint32_t v = 0; v < pattern->vertex_count; v++) {
        pen_text(pen, " ");
        pen_escaped(pen, text_append_safe,
                    lode_vertex_name(data, record, match->vertices[v], &name));
    }
    pen_text(pen, "\n");
}

static void encode_text(Pen *pen, const lode_found *found, const char *line) {
    write_cells(&(Row){.pen = pen}, found, line);
    pen_text(pen, "\n");
    if (pen->embeddings) {
        pen_matches(pen, found, write_match);
    } else if (pen->records) {
        g_autofree char *names = holder_names(pen, found);
        pen_text(pen, "         in ");
        pen_text(pen, names);
        pen_text(pen, "\n");
    }
}

static void write_text_header(Pen *pen) {
    pen_text(pen, "     id");
    write_cells(&(Row){.pen = pen, .heading = true}, &(lode_found){0}, "");
    pen_text(pen, "\n");
}

static char *text_footer(const lode_plan *plan, uint64_t count, bool partial) {
    g_autofree char *summary = report_summary(plan, count, partial);
    return g_strconcat("\n", summary, "\n", NULL);
}

static void encode_csv(Pen *pen, const lode_found *found, const char *line) {
    Row row = {.pen = pen, .csv = true, .heading = !line};
    write_cells(&row, found, line);
    if (pen->records) {
        g_autofree char *names = holder_names(pen, found);
        cell(&row, "records", 0, names);
    }
    pen_text(pen, "\n");
}

static void write_csv_header(Pen *pen) {
    pen_text(pen, "id");
    encode_csv(pen, &(lode_found){0}, NULL);
}

const Encoder text_encoder = {.prints = true,
                              .before_id = "",
                              .id_width = ID_WIDTH,
                              .header = write_text_header,
                              .footer = text_footer,
                              .encode = encode_text};
const Encoder csv_encoder = {
    .prints = true, .before_id = "", .header = write_csv_header, .encode = encode_csv};
