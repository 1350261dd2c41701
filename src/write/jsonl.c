/* One JSON object a pattern. */
#include "model/statistics.h"
#include "write/encoder.h"

static void escape_label(GString *out, const char *text) {
    if (*text) {
        escape_json(out, text);
    } else {
        g_string_append(out, "null");
    }
}

static void separate(Pen *pen, uint64_t index) {
    if (index > 0) {
        pen_text(pen, ",");
    }
}

static void write_vertex(Pen *pen, const lode_graph *graph, uint32_t index) {
    separate(pen, index);
    pen_label(pen, pen->vertex_labels, graph->labels[index]);
}

static void write_edge(Pen *pen, const lode_graph *graph, uint32_t index) {
    const lode_edge *edge = &graph->edges[index];
    separate(pen, index);
    pen_text(pen, "[");
    pen_number(pen, edge->from);
    pen_text(pen, ",");
    pen_number(pen, edge->to);
    pen_text(pen, ",");
    pen_label(pen, pen->edge_labels, edge->label);
    pen_text(pen, "]");
}

void jsonl_write_classes(Pen *pen, const uint32_t *class_supports) {
    const lode_names *classes = &pen->plan->space.data->class_names;
    pen_text(pen, ",\"class_supports\":{");
    for (uint32_t c = 0; c < classes->count; c++) {
        separate(pen, c);
        pen_escaped(pen, escape_json, classes->texts[c]);
        pen_text(pen, ":");
        pen_number(pen, class_supports[c]);
    }
    Contrast contrast = contrast_of(pen->plan, class_supports);
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    pen_text(pen, "},\"class\":");
    pen_escaped(pen, escape_json, classes->texts[contrast.target]);
    pen_text(pen, ",\"enrichment\":");
    pen_text(pen, g_ascii_formatd(number, sizeof number, "%.6g", contrast_enrichment(&contrast)));
    pen_text(pen, ",\"p_uncorrected\":");
    pen_text(pen, p_value_text(contrast_log10_p(&contrast)).text);
}

void jsonl_write_records(Pen *pen, const lode_found *found) {
    pen_text(pen, ",\"records\":[");
    for (uint32_t i = 0; i < found->record_count; i++) {
        separate(pen, i);
        pen_number(pen, found->records[i]);
    }
    pen_text(pen, "],\"record_names\":[");
    for (uint32_t i = 0; i < found->record_count; i++) {
        lode_name_buffer name;
        separate(pen, i);
        pen_escaped(pen, escape_json,
                    lode_record_name(pen->plan->space.data, found->records[i], &name));
    }
    pen_text(pen, "]");
}

void jsonl_write_match(Pen *pen, const lode_graph *pattern, uint32_t record,
                       const lode_match *match, uint64_t ordinal) {
    const lode_dataset *data = pen->plan->space.data;
    lode_name_buffer name;
    separate(pen, ordinal);
    pen_text(pen, "{\"record\":");
    pen_number(pen, record);
    pen_text(pen, ",\"record_name\":");
    pen_escaped(pen, escape_json, lode_record_name(data, record, &name));
    pen_text(pen, ",\"vertices\":[");
    for (uint32_t v = 0; v < pattern->vertex_count; v++) {
        separate(pen, v);
        pen_escaped(pen, escape_json, lode_vertex_name(data, record, match->vertices[v], &name));
    }
    pen_text(pen, "]}");
}

/* The printer leaves no control characters, so most lines need only their quotes. */
static void write_line(Pen *pen, const char *line) {
    size_t plain = strcspn(line, "\"\\");
    if (line[plain]) {
        pen_escaped(pen, escape_json, line);
        return;
    }
    pen_text(pen, "\"");
    pen_bytes(pen, line, plain);
    pen_text(pen, "\"");
}

static void encode(Pen *pen, const lode_found *found, const char *line) {
    pen_text(pen, ",\"support\":");
    pen_number(pen, found->support);
    pen_text(pen, ",\"pattern\":");
    write_line(pen, line);
    pen_text(pen, ",\"vertices\":[");
    pen_vertices(pen, &found->pattern, write_vertex);
    pen_text(pen, "],\"edges\":[");
    pen_edges(pen, &found->pattern, write_edge);
    pen_text(pen, "]");
    if (found->class_supports) {
        jsonl_write_classes(pen, found->class_supports);
    }
    if (pen->records) {
        jsonl_write_records(pen, found);
    }
    if (pen->embeddings) {
        pen_text(pen, ",\"embeddings\":[");
        pen_matches(pen, found, jsonl_write_match);
        pen_text(pen, "]");
    }
    pen_text(pen, "}\n");
}

const Encoder jsonl_encoder = {.escape_label = escape_label,
                               .escape_reversible = true,
                               .prints = true,
                               .reads_structure = true,
                               .before_id = "{\"id\":",
                               .encode = encode};
