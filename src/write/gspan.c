/* gSpan text: `t # ID * SUPPORT`, and then `v`, `e` and `x` lines. */
#include "write/encoder.h"

static void end_with_label(Pen *pen, const LabelTexts *labels, lode_label label) {
    if (labels->starts.items[label + 1] > labels->starts.items[label]) {
        pen_text(pen, " ");
        pen_label(pen, labels, label);
    }
    pen_text(pen, "\n");
}

static void write_vertex(Pen *pen, const lode_graph *graph, uint32_t index) {
    pen_text(pen, "v ");
    pen_number(pen, index);
    end_with_label(pen, pen->vertex_labels, graph->labels[index]);
}

static void write_edge(Pen *pen, const lode_graph *graph, uint32_t index) {
    const lode_edge *edge = &graph->edges[index];
    pen_text(pen, "e ");
    pen_number(pen, edge->from);
    pen_text(pen, " ");
    pen_number(pen, edge->to);
    end_with_label(pen, pen->edge_labels, edge->label);
}

void gspan_write_graph(Pen *pen, const lode_graph *graph) {
    pen_vertices(pen, graph, write_vertex);
    pen_edges(pen, graph, write_edge);
}

static void encode(Pen *pen, const lode_found *found, const char *line) {
    (void)line;
    pen_text(pen, " * ");
    pen_number(pen, found->support);
    pen_text(pen, "\n");
    gspan_write_graph(pen, &found->pattern);
    if (pen->records) {
        pen_text(pen, "x");
        for (uint32_t i = 0; i < found->record_count; i++) {
            pen_text(pen, " ");
            pen_number(pen, found->records[i]);
        }
        pen_text(pen, "\n");
    }
    pen_text(pen, "\n");
}

const Encoder gspan_encoder = {
    .escape_label = escape_field, .reads_structure = true, .before_id = "t # ", .encode = encode};
