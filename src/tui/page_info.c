/* The page that says how the data was read. */
#include "tui/page.h"

#include "model/statistics.h"
#include "tui/columns.h"
#include "tui/views.h"

enum {
    MOST_NAMES = 200
};

static void add_labels(Page *page, const char *heading, const lode_names *labels) {
    g_autoptr(GString) text = g_string_new("");
    for (uint32_t i = 1; i < MIN(labels->count, MOST_NAMES); i++) {
        g_string_append_printf(text, "%s%s", i > 1 ? ", " : "", labels->texts[i]);
    }
    if (labels->count > MOST_NAMES) {
        g_string_append_printf(text, " and %s more",
                               text_thousands(labels->count - MOST_NAMES).text);
    }
    page_heading(page, heading);
    page_add(page, NULL, "%s", text->len ? text->str : "none");
}

void open_info(App *app) {
    const Explorer *explorer = app->explorer;
    const Source *source = explorer->binding->source;
    const lode_dataset *data = source->data;
    Page *page = page_open(app, "The data");
    for (char **path = source->paths; *path && path - source->paths < MOST_NAMES; path++) {
        page_add(page, "file", "%s", *path);
    }
    page_add(page, "format", "%s", data->format);
    page_add(page, "records", "%s", text_count(data->record_count, source_noun(source)).text);
    page_add(page, data->trees ? "nodes" : "vertices", "%s",
             text_thousands(data->vertex_starts[data->record_count]).text);
    page_add(page, "edges", "%s", text_thousands(data->edge_starts[data->record_count]).text);
    for (char **assumption = data->assumptions; assumption && *assumption; assumption++) {
        page_add(page, "assumed", "%s", *assumption);
    }
    page_add(page, "noted", "%s", explorer->load_notes);
    page_add(page, "stored", "%s of patterns, out of %s allowed",
             text_size(explorer->status.stored_bytes).text,
             text_size(explorer->status.budget).text);
    if (data->classes) {
        page_heading(page, "Classes");
    }
    for (uint32_t c = 0; data->classes && c < MIN(data->class_names.count, MOST_NAMES); c++) {
        page_add(page, data->class_names.texts[c], "%s (%s)",
                 text_thousands(data->class_sizes[c]).text,
                 percentage(share_of(data->class_sizes[c], data->record_count)).text);
    }
    add_labels(page, data->trees ? "Labels" : "Vertex labels", &data->vertex_labels);
    if (!data->trees) {
        add_labels(page, "Edge labels", &data->edge_labels);
    }
}
