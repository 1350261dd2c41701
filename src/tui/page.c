#include "tui/page.h"

#include "tui/chrome.h"
#include "tui/scroller.h"

enum {
    TERM_WIDTH = 14,
    HINT_KEYS_WIDTH = 5,
    HINT_WIDTH = 19,
    COLUMN_WIDTH = 78
};

typedef enum {
    ENTRY_TEXT,
    ENTRY_HEADING,
    ENTRY_HINT
} EntryKind;

typedef struct {
    char *term, *text;
    EntryKind kind;
    int line, indent; /* once it is laid out */
} Entry;

struct Page {
    View view;
    const char *title;
    GArray *entries;
    Scroller scroller; /* its cursor is the first line on show */
    size_t last_top;
};

static void clear_entry(gpointer entry) {
    g_free(((Entry *)entry)->term);
    g_free(((Entry *)entry)->text);
}

static GArray *entries_new(void) {
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    g_array_set_clear_func(entries, clear_entry);
    return entries;
}

void page_heading(Page *page, const char *text) {
    if (page->entries->len > 0) {
        page_add(page, NULL, " ");
    }
    Entry entry = {NULL, g_strdup(text), .kind = ENTRY_HEADING};
    g_array_append_val(page->entries, entry);
}

void page_add(Page *page, const char *term, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Entry entry = {g_strdup(term), g_strdup_vprintf(format, arguments), .kind = ENTRY_TEXT};
    va_end(arguments);
    g_array_append_val(page->entries, entry);
}

void page_add_hint(Page *page, const char *keys, const char *word) {
    Entry entry = {g_strdup(keys), g_strdup(word), .kind = ENTRY_HINT};
    g_array_append_val(page->entries, entry);
}

/* Puts each entry on a line, or cuts it into several. */
static GArray *lay_out(const Page *page, int width) {
    GArray *pieces = entries_new();
    int line = 0, indent = 0;
    for (unsigned i = 0; i < page->entries->len; i++) {
        const Entry *entry = &g_array_index(page->entries, Entry, i);
        bool hint = entry->kind == ENTRY_HINT;
        if (indent > 0 && (!hint || indent + HINT_WIDTH > width)) {
            line++;
            indent = 0;
        }
        g_autoptr(GPtrArray) lines =
            paint_wrap(entry->text, width - (entry->term ? TERM_WIDTH : 0));
        for (unsigned j = 0; j < lines->len; j++) {
            Entry piece = {g_strdup(j > 0 && entry->term ? "" : entry->term),
                           g_strdup(lines->pdata[j]), entry->kind, line, indent};
            g_array_append_val(pieces, piece);
            line += !hint;
            indent += hint ? HINT_WIDTH : 0;
        }
    }
    return pieces;
}

static void paint_piece(const Entry *piece, Pen pen) {
    pen.x += piece->indent;
    if (piece->term) {
        pen_field(&pen, STYLE_KEY, piece->kind == ENTRY_HINT ? HINT_KEYS_WIDTH : TERM_WIDTH - 2,
                  piece->term);
        pen.x += piece->kind == ENTRY_HINT ? 1 : 2;
    }
    pen_write(&pen, piece->kind == ENTRY_HEADING ? STYLE_BOLD | STYLE_UNDERLINE : STYLE_PLAIN,
              piece->text);
}

/* A wide screen takes the text in several columns. */
static void paint(View *view, App *app, Rect body) {
    (void)app;
    Page *page = (Page *)view;
    Rect area = page->scroller.area = paint_frame(body);
    int columns = MAX(area.width / COLUMN_WIDTH, 1), width = area.width / columns;
    g_autoptr(GArray) pieces = lay_out(page, width - 2);
    int lines = pieces->len ? g_array_index(pieces, Entry, pieces->len - 1).line + 1 : 0;
    page->last_top = (size_t)MAX(lines - columns * area.height, 0);
    size_t top = page->scroller.cursor = MIN(page->scroller.cursor, page->last_top);
    paint_title(body, page->title, top < page->last_top ? "↓ more" : NULL, false);
    for (unsigned i = 0; i < pieces->len; i++) {
        const Entry *piece = &g_array_index(pieces, Entry, i);
        int place = piece->line - (int)top;
        if (place >= 0 && place < columns * area.height) {
            Rect column = {area.x + 1 + place / area.height * width, area.y, width - 2,
                           area.height};
            paint_piece(piece, pen_at(column, place % area.height));
        }
    }
}

static void paint_bottom(View *view, App *app, Rect line) {
    (void)view;
    (void)app;
    Pen pen = pen_at(line, 0);
    pen_hint(&pen, "↑ ↓", "scroll");
    pen_hint(&pen, "Space", "next page");
    pen_hint(&pen, "q", "back");
}

static bool act(View *view, App *app, Action action) {
    Page *page = (Page *)view;
    if (action == ACTION_HELP) {
        app_close(app, view);
        return true;
    }
    return scroller_act(&page->scroller, page->last_top + 1, action);
}

static bool type(View *view, App *app, Key key) {
    return key == ' ' && act(view, app, ACTION_PAGE_DOWN);
}

static void clear(View *view) {
    g_array_unref(((Page *)view)->entries);
}

Page *page_open(App *app, const char *title) {
    static const ViewType view_type = {KEYS_MOVING, false, paint,         paint_bottom,
                                       type,        act,   .clear = clear};
    Page *page = app_push(app, &view_type, sizeof *page);
    page->title = title;
    page->entries = entries_new();
    page->last_top = G_MAXINT;
    return page;
}
