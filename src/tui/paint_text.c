/* Fields, paragraphs and titles, all built on pen_write. */
#include "tui/paint.h"

#include "model/text.h"

#include <stdlib.h>

Rect pane_cut_left(Rect *rest, int width) {
    Rect pane = {rest->x, rest->y, width, rest->height};
    rest->x += width - 1;
    rest->width -= width - 1;
    return pane;
}

Rect pane_cut_bottom(Rect *rest, int height) {
    rest->height -= height - 1;
    return (Rect){rest->x, rest->y + rest->height - 1, rest->width, height};
}

int paint_width(const char *text) {
    g_autofree char *safe = text_safe(text);
    return (int)MIN(text_width(safe), G_MAXINT16);
}

void pen_printf(Pen *pen, Style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    pen_write(pen, style, text);
}

void pen_repeat(Pen *pen, Style style, const char *character, int count) {
    for (; count > 0 && pen->x < pen->end; count--) {
        pen_write(pen, style, character);
    }
}

void pen_field(Pen *pen, Style style, int width, const char *text) {
    Pen field = *pen;
    field.end = MIN(pen->end, pen->x + abs(width));
    pen_repeat(&field, STYLE_PLAIN, " ", width - paint_width(text));
    pen_write(&field, style, text);
    pen_repeat(&field, STYLE_PLAIN, " ", field.end - field.x);
    pen->x = field.x;
}

void pen_write_last(Pen *pen, Style style, const char *text) {
    Pen last = *pen;
    last.x = pen->end - paint_width(text);
    if (last.x >= pen->x) {
        pen->end = last.x;
        pen_write(&last, style, text);
    }
}

GPtrArray *paint_wrap(const char *text, int width) {
    g_autofree char *safe = text_safe_lines(text);
    g_auto(GStrv) given = g_strsplit(safe, "\n", -1);
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    for (char **line = given; *line; line++) {
        text_wrap(*line, (size_t)MAX(width, 2), lines);
    }
    return lines;
}

int paint_paragraph(Rect rect, Style style, const char *text) {
    g_autoptr(GPtrArray) lines = paint_wrap(text, rect.width);
    for (int row = 0; row < MIN((int)lines->len, rect.height); row++) {
        Pen pen = pen_at(rect, row);
        pen_write(&pen, style, lines->pdata[row]);
    }
    return (int)lines->len;
}

void paint_centred(Rect rect, Style style, const char *text) {
    g_autoptr(GPtrArray) lines = paint_wrap(text, rect.width);
    int count = MIN((int)lines->len, rect.height);
    for (int row = 0; row < count; row++) {
        Pen pen = pen_at(rect, (rect.height - count) / 2 + row);
        pen.x += (rect.width - paint_width(lines->pdata[row])) / 2;
        pen_write(&pen, style, lines->pdata[row]);
    }
}

void paint_title(Rect frame, const char *title, const char *aside, bool focused) {
    Pen pen = pen_at(rect_inset(frame, 1, 0), 0);
    int title_width = paint_width(title) + 2;
    if (aside && *aside &&
        MIN(title_width, frame.width / 2) + paint_width(aside) + 5 <= frame.width) {
        g_autofree char *padded = g_strconcat(" ", aside, " ", NULL);
        pen.end--;
        pen_write_last(&pen, STYLE_FAINT, padded);
    }
    pen_printf(&pen, focused ? STYLE_KEY | STYLE_REVERSE : STYLE_BOLD, " %s ", title);
}
