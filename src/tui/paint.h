/* Putting things on the screen. Any text may be given: it is made safe and clipped, and where the
 * locale is not UTF-8 each character is replaced by an ASCII one that is as wide. */
#ifndef LODE_TUI_PAINT_H
#define LODE_TUI_PAINT_H

#include "draw/canvas.h"

#include <glib.h>

typedef struct {
    int x, y, width, height;
} Rect;

static inline bool rect_has(Rect rect, int x, int y) {
    return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

static inline Rect rect_inset(Rect rect, int across, int down) {
    return (Rect){rect.x + across, rect.y + down, MAX(rect.width - 2 * across, 0),
                  MAX(rect.height - 2 * down, 0)};
}

/* These cut a framed pane from a side of `rest`. The two share the line between them. */
Rect pane_cut_left(Rect *rest, int width);
Rect pane_cut_bottom(Rect *rest, int height);

/* One colour, with any of the marks that follow. Each colour suits light and dark backgrounds. */
typedef unsigned Style;
enum {
    STYLE_PLAIN,
    STYLE_FAINT,
    STYLE_RED,
    STYLE_BLUE,
    STYLE_YELLOW,
    STYLE_GREEN,
    STYLE_MAGENTA,
    STYLE_ACCENT,
    STYLE_COLOURS,
    STYLE_BOLD = 1 << 4,
    STYLE_REVERSE = 1 << 5,
    STYLE_UNDERLINE = 1 << 6,

    STYLE_KEY = STYLE_ACCENT | STYLE_BOLD,
    STYLE_MATCH = STYLE_MAGENTA | STYLE_BOLD,
};

void paint_init(void);
void paint_free(void);
bool paint_is_ascii(void);

/* Starts a frame on a blank screen, and returns all of it. */
Rect paint_begin(void);
void paint_end(void);
/* Makes the next frame trust nothing that the terminal shows. */
void paint_afresh(void);
/* Shows the terminal's own cursor there in this frame. */
void paint_cursor(int x, int y);

/* Writes along one line, and no further than `end`. */
typedef struct {
    int x, y, end;
    bool selected; /* everything is in the colours of the cursor's row */
} Pen;

static inline Pen pen_at(Rect rect, int row) {
    return (Pen){rect.x, rect.y + row, rect.x + rect.width, false};
}

/* Text that does not fit ends in an ellipsis. */
void pen_write(Pen *pen, Style style, const char *text);
void pen_printf(Pen *pen, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Fills exactly `width` cells. A negative width puts the text on the left, as in printf. */
void pen_field(Pen *pen, Style style, int width, const char *text);
/* Writes just before the end, which then moves in front of it. Nothing, if it does not fit. */
void pen_write_last(Pen *pen, Style style, const char *text);
void pen_repeat(Pen *pen, Style style, const char *character, int count);

/* The cells that pen_write would fill. */
int paint_width(const char *text);

/* Breaks a text into safe lines of at most `width` cells, at spaces where it can. */
GPtrArray *paint_wrap(const char *text, int width);
/* Returns the number of lines that the text needs. Those that do not fit are left out. */
int paint_paragraph(Rect rect, Style style, const char *text);
void paint_centred(Rect rect, Style style, const char *text);

void paint_clear(Rect rect);
/* Frames that touch are joined. Returns the inside. Titles go on after the last frame. */
Rect paint_frame(Rect rect);
/* `aside` goes on the right if it leaves the title half the width, and may be NULL. */
void paint_title(Rect frame, const char *title, const char *aside, bool focused);

/* Its top left corner goes to that of `rect`, and it is clipped there. */
void paint_canvas(Rect rect, const Canvas *canvas);

#endif
