#include "tui/chrome.h"

#include "model/text.h"

#include <string.h>

static void write_spinner(Pen *pen) {
    static const char *const dots[] = {"⠋", "⠙", "⠹", "⠸", "⠼", "⠴", "⠦", "⠧"};
    static const char *const sticks[] = {"|", "/", "-", "\\"};
    gint64 turn = g_get_monotonic_time() / (G_USEC_PER_SEC / 10);
    pen_printf(pen, STYLE_YELLOW, " %s", paint_is_ascii() ? sticks[turn % 4] : dots[turn % 8]);
}

static void write_loading(Pen *pen, const Explorer *explorer) {
    lode_progress progress = task_progress(explorer->loading);
    pen_printf(pen, STYLE_YELLOW, "loading %s", explorer->opening->title);
    write_spinner(pen);
    pen_printf(pen, STYLE_FAINT, " %s · %.1f s · Esc cancels",
               text_count(progress.records, "record").text, progress.seconds);
}

static void write_search(Pen *pen, const Explorer *explorer) {
    static const struct {
        const char *word;
        Style style;
    } states[] = {
        [SEARCH_MINING] = {"mining", STYLE_YELLOW},
        [SEARCH_PAUSED] = {"paused", STYLE_YELLOW | STYLE_BOLD},
        [SEARCH_COMPLETE] = {"complete", STYLE_GREEN},
        [SEARCH_STOPPED] = {"stopped", STYLE_RED | STYLE_BOLD},
    };
    const SearchStatus *status = &explorer->status;
    pen_write(pen, STYLE_BOLD, text_count(rows_count(&explorer->rows), "pattern").text);
    pen_write(pen, STYLE_FAINT, " · ");
    pen_write(pen, states[status->state].style, states[status->state].word);
    pen_printf(pen, STYLE_FAINT, " · %.*f s", status->seconds < 0.095 ? 2 : 1, status->seconds);
    if (status->state == SEARCH_MINING) {
        write_spinner(pen);
    } else if (status->state == SEARCH_PAUSED) {
        pen_write(pen, STYLE_FAINT, " · Space resumes");
    } else if (status->ahead > 0) {
        pen_printf(pen, STYLE_FAINT, " · looking ahead to %s", text_thousands(status->ahead).text);
    }
    if (explorer->marks->len > 0) {
        pen_write(pen, STYLE_FAINT, " · ");
        pen_printf(pen, STYLE_YELLOW, "%s marked", text_thousands(explorer->marks->len).text);
    }
    if (explorer->exporting) {
        pen_write(pen, STYLE_FAINT, " · ");
        pen_write(pen, STYLE_YELLOW, "exporting");
        write_spinner(pen);
        pen_write(pen, STYLE_FAINT, " Esc cancels");
    }
}

Rect paint_drawer(Rect body, int rows, const char *title) {
    rows = MIN(rows, body.height - 1);
    Rect drawer = {body.x, body.y + body.height - rows - 1, body.width, rows + 1};
    paint_clear(drawer);
    Pen pen = pen_at(drawer, 0);
    pen_repeat(&pen, STYLE_ACCENT, "─", drawer.width);
    if (title) {
        paint_title(drawer, title, NULL, false);
    }
    return (Rect){drawer.x + 1, drawer.y + 1, drawer.width - 2, rows};
}

static void write_message(Pen *pen, const Explorer *explorer, Rect body) {
    Style style = explorer->message_is_error ? STYLE_RED | STYLE_BOLD : STYLE_ACCENT | STYLE_BOLD;
    if (!strchr(explorer->message, '\n') &&
        paint_width(explorer->message) + 3 <= pen->end - pen->x) {
        pen_write_last(pen, style, explorer->message);
        return;
    }
    g_autoptr(GPtrArray) lines = paint_wrap(explorer->message, body.width - 2);
    paint_paragraph(paint_drawer(body, (int)lines->len, NULL), style, explorer->message);
}

void paint_status(App *app, Rect line, Rect body) {
    const Explorer *explorer = app->explorer;
    Pen pen = pen_at(rect_inset(line, 1, 0), 0);
    if (explorer->loading) {
        write_loading(&pen, explorer);
    } else if (explorer->binding) {
        write_search(&pen, explorer);
    }
    if (explorer->message) {
        write_message(&pen, explorer, body);
    } else if (explorer->status.stored_bytes > explorer->status.budget / 10) {
        g_autofree char *memory =
            g_strdup_printf(" %s of %s", text_size(explorer->status.stored_bytes).text,
                            text_size(explorer->status.budget).text);
        pen_write_last(&pen, STYLE_FAINT, memory);
    }
}

void pen_hint(Pen *pen, const char *keys, const char *word) {
    pen_printf(pen, STYLE_KEY, " %s", keys);
    pen_printf(pen, STYLE_PLAIN, " %s ", word);
}

static void write_button(App *app, Pen *pen, const char *keys, const char *word, Action action) {
    int start = pen->x;
    pen_hint(pen, keys, word);
    app_button(app, (Rect){start, pen->y, pen->x - start, 1}, action);
}

enum {
    RANK_FIRST,
    RANK_USUAL,
    RANK_SPARE,
    RANK_NEVER
};

/* The lower its rank, the sooner a hint gets room. */
static int hint_rank(const KeyRow *row, unsigned groups, const Explorer *explorer) {
    if (!row->hint || !(row->group & groups)) {
        return RANK_NEVER;
    }
    const Source *source = explorer->binding ? explorer->binding->source : NULL;
    switch (row->bindings[0].action) {
    case ACTION_EXPORT:
        return RANK_FIRST;
    case ACTION_FOCUS:
        return source && source_can_have_classes(source) ? RANK_USUAL : RANK_NEVER;
    case ACTION_NEXT_CLASS:
        return source && source->data->classes ? RANK_USUAL : RANK_NEVER;
    case ACTION_PAUSE:
    case ACTION_OPEN:
    case ACTION_UNDO:
    case ACTION_NEXT_PANE:
    case ACTION_TYPE_PATTERN:
        return RANK_SPARE;
    default:
        return RANK_USUAL;
    }
}

void paint_hints(App *app, Rect line, unsigned groups, bool quits) {
    Pen pen = pen_at(line, 0), last = pen;
    last.x = pen.end -= (int)strlen(" ? help  q quit ");
    groups &= app->explorer->binding ? ~0U : KEYS_FILES;
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    int room = pen.end - pen.x;
    for (int rank = RANK_FIRST; rank < RANK_NEVER; rank++) {
        for (const KeyRow *row = key_rows; row->label; row++) {
            int width = row->hint ? paint_width(row->label) + paint_width(row->hint) + 3 : 0;
            if (hint_rank(row, groups, app->explorer) == rank && width <= room) {
                g_hash_table_add(chosen, (gpointer)row);
                room -= width;
            }
        }
    }
    for (const KeyRow *row = key_rows; row->label; row++) {
        if (g_hash_table_contains(chosen, row)) {
            write_button(app, &pen, row->label, row->hint, row->bindings[0].action);
        }
    }
    write_button(app, &last, "?", "help", ACTION_HELP);
    write_button(app, &last, "q", quits ? "quit" : "back", ACTION_BACK);
}
