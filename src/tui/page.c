#include "tui/page.h"

#include "tui/chrome.h"
#include "tui/scroller.h"

enum {
    TERM_WIDTH = 14,
    COLUMN_WIDTH = 78
};

typedef struct {
    char *term, *text;
    bool heading;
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
    Entry entry = {NULL, g_strdup(text), true};
    g_array_append_val(page->entries, entry);
}

void page_add(Page *page, const char *term, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Entry entry = {g_strdup(term), g_strdup_vprintf(format, arguments), false};
    va_end(arguments);
    g_array_append_val(page->entries, entry);
}

/* Entries of one line each. */
static GArray *lay_out(const Page *page, int width) {
    GArray *lines = entries_new();
    for (unsigned i = 0; i < page->entries->len; i++) {
        const Entry *entry = &g_array_index(page->entries, Entry, i);
        g_autoptr(GPtrArray) wrapped =
            paint_wrap(entry->text, width - (entry->term ? TERM_WIDTH : 0));
        for (unsigned j = 0; j < wrapped->len; j++) {
            Entry line = {g_strdup(j > 0 && entry->term ? "" : entry->term),
                          g_strdup(wrapped->pdata[j]), entry->heading};
            g_array_append_val(lines, line);
        }
    }
    return lines;
}

/* A wide screen takes the text in several columns. */
static void paint(View *view, App *app, Rect body) {
    (void)app;
    Page *page = (Page *)view;
    Rect area = paint_frame(body);
    int columns = MAX(area.width / COLUMN_WIDTH, 1), width = area.width / columns;
    g_autoptr(GArray) lines = lay_out(page, width - 2);
    size_t room = (size_t)columns * (size_t)area.height;
    page->last_top = lines->len - MIN(lines->len, room);
    size_t top = page->scroller.cursor = MIN(page->scroller.cursor, page->last_top);
    page->scroller.area = area;
    paint_title(body, page->title, top < page->last_top ? "↓ more" : NULL, false);
    for (int i = 0; (size_t)i < MIN(lines->len - top, room); i++) {
        const Entry *line = &g_array_index(lines, Entry, top + (size_t)i);
        Rect column = {area.x + 1 + i / area.height * width, area.y, width - 2, area.height};
        Pen pen = pen_at(column, i % area.height);
        if (line->term) {
            pen_field(&pen, STYLE_KEY, TERM_WIDTH - 2, line->term);
            pen.x += 2;
        }
        pen_write(&pen, line->heading ? STYLE_BOLD | STYLE_UNDERLINE : STYLE_PLAIN, line->text);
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
