/* The help, which is made from the key table. */
#include "tui/page.h"

#include "tui/views.h"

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
