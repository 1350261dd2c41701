/* The help, which is made from the key table, and the page on the data. */
#include "tui/page.h"

#include "model/statistics.h"
#include "tui/columns.h"
#include "tui/views.h"

enum {
    MOST_NAMES = 200
};

static void add_keys(Page *page, unsigned groups) {
    KeyGroup last = 0;
    for (const KeyRow *row = key_rows; row->label; row++) {
        if (row->group & groups) {
            if (row->group != last) {
                page_heading(page, key_group_title(last = row->group));
            }
            page_add(page, row->label, "%s", row->help);
        }
    }
}

static void add_words(Page *page) {
    static const char *const words[][2] = {
        {"record", "one graph, molecule or tree of the data"},
        {"support", "the number of records that hold a pattern"},
        {"closed", "no larger pattern is in just the same records"},
        {"maximal", "no larger pattern is frequent"},
        {"limits", "say what counts as a pattern, and so what is closed"},
        {"filter", "only hides rows"},
        {"enrich", "its share of the class over its share of all classes"},
        {"raw p", "Fisher's exact test, not corrected for the many patterns"},
        {"histogram",
         "patterns at each support; ▒ is at least so many, ░ unknown. Click or drag to "
         "set the support."},
    };
    page_heading(page, "Words");
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        page_add(page, words[i][0], "%s", words[i][1]);
    }
}

void open_help(App *app, unsigned groups) {
    Page *page = page_open(app, "Help");
    for (const KeyRow *row = key_rows; row->label; row++) {
        if (row->hint && (row->group & (groups | KEYS_ANYWHERE))) {
            page_add_hint(page, row->label, row->hint);
        }
    }
    add_keys(page, groups | KEYS_ANYWHERE);
    add_words(page);
    add_keys(page, ~(groups | KEYS_ANYWHERE));
}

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
