/* The status line, and the drawer that rises over the view. */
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
