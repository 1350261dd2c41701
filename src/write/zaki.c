/* Zaki's string encoding, with the support after a dash, as TreeMiner prints its results. */
#include "write/encoder.h"

static void escape_label(GString *out, const char *text) {
    escape_token(out, text);
    if (strcmp(text, "-1") == 0) {
        g_string_append_c(out, '_');
    }
}

void zaki_write_tree(Pen *pen, const lode_graph *tree) {
    if (!VECTOR_RESERVE(pen->job, &pen->path, tree->vertex_count)) {
        pen->failed = true;
        return;
    }
    uint32_t *path = pen->path.items, depth = 0;
    for (uint32_t node = 0; node < tree->vertex_count; node++) {
        for (; depth > 1 && path[depth - 1] != tree->edges[node - 1].from; depth--) {
            pen_text(pen, " -1");
        }
        pen_bytes(pen, " ", node > 0);
        pen_label(pen, pen->vertex_labels, tree->labels[node]);
        path[depth++] = node;
    }
    for (; depth > 1; depth--) {
        pen_text(pen, " -1");
    }
}

static void encode(Pen *pen, const lode_found *found, const char *line) {
    (void)line;
    zaki_write_tree(pen, &found->pattern);
    pen_text(pen, " - ");
    pen_number(pen, found->support);
    pen_text(pen, "\n");
}

const Encoder zaki_encoder = {
    .escape_label = escape_label, .reads_structure = true, .encode = encode};
