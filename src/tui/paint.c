/* The part of painting that calls curses. */
#include "tui/paint.h"

#include "model/text.h"

#include <curses.h>
#include <langinfo.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINE_UP = 1,
    LINE_DOWN = 2,
    LINE_LEFT = 4,
    LINE_RIGHT = 8
};

static struct {
    bool ascii, coloured, has_grey;
    Rect all;
    guint8 *lines; /* by cell: the ways that frames leave it */
    int cursor_x, cursor_y;
} screen;

void paint_init(void) {
    static const short basic[STYLE_COLOURS] = {
        -1, -1, COLOR_RED, COLOR_BLUE, COLOR_YELLOW, COLOR_GREEN, COLOR_MAGENTA, COLOR_CYAN};
    static const short middle_tones[STYLE_COLOURS] = {-1, 244, 167, 69, 172, 71, 169, 37};
    const char *no_colour = getenv("NO_COLOR");
    screen.ascii = strcmp(nl_langinfo(CODESET), "UTF-8") != 0;
    screen.coloured = !(no_colour && *no_colour) && has_colors() && start_color() == OK &&
                      use_default_colors() == OK;
    screen.has_grey = screen.coloured && COLORS == 256;
    for (int colour = 1; screen.coloured && colour < STYLE_COLOURS; colour++) {
        init_pair((short)colour, (screen.has_grey ? middle_tones : basic)[colour], -1);
    }
}

void paint_free(void) {
    g_clear_pointer(&screen.lines, g_free);
}

bool paint_is_ascii(void) {
    return screen.ascii;
}

Rect paint_begin(void) {
    screen.all = (Rect){0, 0, COLS, LINES};
    g_free(screen.lines);
    screen.lines = g_new0(guint8, (size_t)COLS * LINES);
    screen.cursor_x = -1;
    erase();
    return screen.all;
}

void paint_end(void) {
    curs_set(screen.cursor_x >= 0);
    leaveok(stdscr, screen.cursor_x < 0);
    move(screen.cursor_y, MAX(screen.cursor_x, 0));
    refresh();
}

void paint_afresh(void) {
    clearok(curscr, TRUE);
}

void paint_cursor(int x, int y) {
    screen.cursor_x = x;
    screen.cursor_y = y;
}

static wchar_t ascii_for(gunichar code) {
    static const gunichar fancy[] = U"·…▸▼▲●×←→↑↓‹›─│┃▁▂▃▄▅▆▇█░▒";
    static const char plain[] = "-~>v^*x<>^v<>-|#__.oo###.:";
    for (size_t i = 0; fancy[i]; i++) {
        if (fancy[i] == code) {
            return plain[i];
        }
    }
    return code >= U'┌' && code <= U'┼' ? '+' : '?';
}

/* `codes` is a character, its combining marks and then 0. */
static void put(int x, int y, Style style, const wchar_t *codes) {
    short colour = (short)(style % STYLE_BOLD);
    attr_t marks = (style & STYLE_BOLD ? A_BOLD : 0) | (style & STYLE_REVERSE ? A_REVERSE : 0) |
                   (style & STYLE_UNDERLINE ? A_UNDERLINE : 0) |
                   (colour == STYLE_FAINT && !screen.has_grey ? A_DIM : 0);
    wchar_t stand_in[] = {codes[0], 0};
    int copies = 1;
    if (screen.ascii && codes[0] > '~') {
        stand_in[0] = ascii_for(codes[0]);
        copies = (int)text_character_width(codes[0]);
    }
    cchar_t cell;
    if (!screen.coloured) {
        colour = 0;
    }
    if (setcchar(&cell, screen.ascii ? stand_in : codes, marks, colour, NULL) == OK) {
        for (int i = 0; i < copies; i++) {
            mvadd_wch(y, x + i, &cell);
        }
    }
}

/* `text` is safe and fits. */
static void put_text(Pen *pen, Style style, const char *text, const char *end) {
    if (pen->selected) {
        style = STYLE_ACCENT | STYLE_REVERSE | (style & (STYLE_BOLD | STYLE_UNDERLINE));
    }
    while (text < end) {
        wchar_t codes[CELL_MARKS + 2] = {(wchar_t)g_utf8_get_char(text)};
        text = g_utf8_next_char(text);
        for (int count = 1; text < end && text_character_width(g_utf8_get_char(text)) == 0;
             text = g_utf8_next_char(text)) {
            if (count <= CELL_MARKS) {
                codes[count++] = (wchar_t)g_utf8_get_char(text);
            }
        }
        int width = (int)text_character_width(codes[0]);
        if (width > 0) {
            put(pen->x, pen->y, style, codes);
        }
        pen->x += width;
    }
}

void pen_write(Pen *pen, Style style, const char *text) {
    static const char ellipsis[] = "…";
    if (pen->x >= pen->end) {
        return;
    }
    g_autofree char *safe = text_safe(text);
    size_t room = (size_t)(pen->end - pen->x), size = text_fit(safe, room);
    if (safe[size] == '\0') {
        put_text(pen, style, safe, safe + size);
    } else {
        put_text(pen, style, safe, safe + text_fit(safe, room - 1));
        put_text(pen, style, ellipsis, ellipsis + strlen(ellipsis));
    }
}

void paint_clear(Rect rect) {
    for (int y = rect.y; y < rect.y + rect.height; y++) {
        for (int x = rect.x; x < rect.x + rect.width; x++) {
            if (rect_has(screen.all, x, y)) {
                screen.lines[y * screen.all.width + x] = 0;
                put(x, y, STYLE_PLAIN, L" ");
            }
        }
    }
}

static void join_line(int x, int y, unsigned ways) {
    static const wchar_t by_ways[] = L" │││─┘┐┤─└┌├─┴┬┼";
    if (rect_has(screen.all, x, y)) {
        guint8 *cell = &screen.lines[y * screen.all.width + x];
        *cell |= (guint8)ways;
        put(x, y, STYLE_FAINT, (wchar_t[]){by_ways[*cell], 0});
    }
}

Rect paint_frame(Rect rect) {
    int right = rect.x + rect.width - 1, bottom = rect.y + rect.height - 1;
    for (int x = rect.x; x <= right; x++) {
        unsigned ways = (x > rect.x ? LINE_LEFT : 0) | (x < right ? LINE_RIGHT : 0);
        join_line(x, rect.y, ways);
        join_line(x, bottom, ways);
    }
    for (int y = rect.y; y <= bottom; y++) {
        unsigned ways = (y > rect.y ? LINE_UP : 0) | (y < bottom ? LINE_DOWN : 0);
        join_line(rect.x, y, ways);
        join_line(right, y, ways);
    }
    return rect_inset(rect, 1, 1);
}

void paint_canvas(Rect rect, const Canvas *canvas) {
    static const Style styles[INK_COUNT] = {
        [INK_EDGE_LABEL] = STYLE_ACCENT,
        [INK_CAPTION] = STYLE_FAINT,
        [INK_FADED] = STYLE_FAINT,
        [INK_MATCH] = STYLE_MATCH,
        [INK_NEW] = STYLE_GREEN | STYLE_BOLD,
        [INK_RED] = STYLE_RED,
        [INK_BLUE] = STYLE_BLUE,
        [INK_YELLOW] = STYLE_YELLOW,
        [INK_GREEN] = STYLE_GREEN,
        [INK_MAGENTA] = STYLE_MAGENTA,
        [INK_CYAN] = STYLE_ACCENT,
    };
    for (int y = 0; y < MIN(canvas->height, rect.height); y++) {
        for (int x = 0; x < MIN(canvas->width, rect.width); x++) {
            const Cell *cell = canvas_at(canvas, x, y);
            wchar_t codes[] = {(wchar_t)cell->code, (wchar_t)cell->marks[0],
                               (wchar_t)cell->marks[1], 0};
            if (cell->code != 0 && cell->code != ' ') {
                put(rect.x + x, rect.y + y, styles[cell->ink] | (cell->bold ? STYLE_BOLD : 0),
                    codes);
            }
        }
    }
}
