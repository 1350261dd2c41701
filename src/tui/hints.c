/* The bottom line: as many of the view's keys as fit. */
#include "tui/chrome.h"

#include <string.h>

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
