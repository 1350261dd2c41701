#include "tui/scroller.h"

bool scroller_act(Scroller *scroller, size_t count, Action action) {
    size_t page = (size_t)MAX(scroller->area.height, 1), last = MAX(count, 1) - 1;
    size_t distance = action == ACTION_UP || action == ACTION_DOWN ? 1 : page;
    switch (action) {
    case ACTION_UP:
    case ACTION_PAGE_UP:
        scroller->cursor -= MIN(distance, scroller->cursor);
        scroller->top -= distance > 1 ? MIN(distance, scroller->top) : 0;
        return true;
    case ACTION_DOWN:
    case ACTION_PAGE_DOWN:
        scroller->cursor = MIN(scroller->cursor + distance, last);
        scroller->top += distance > 1 ? distance : 0;
        return true;
    case ACTION_FIRST:
    case ACTION_LAST:
        scroller->cursor = action == ACTION_FIRST ? 0 : last;
        return true;
    default:
        return false;
    }
}

static void paint_thumb(const Scroller *scroller, size_t count) {
    Rect area = scroller->area;
    size_t rows = (size_t)area.height, length = MAX(rows * rows / count, 1);
    size_t start = scroller->top * (rows - length) / (count - rows);
    for (size_t row = start; row < start + length; row++) {
        Pen pen = pen_at((Rect){area.x + area.width, area.y, 1, area.height}, (int)row);
        pen_write(&pen, STYLE_ACCENT, "┃");
    }
}

size_t scroller_place(Scroller *scroller, size_t count, Rect area) {
    size_t rows = (size_t)MAX(area.height, 1);
    scroller->area = area;
    scroller->cursor = MIN(scroller->cursor, MAX(count, 1) - 1);
    scroller->top = MIN(scroller->top, MIN(scroller->cursor, count - MIN(count, rows)));
    if (scroller->cursor >= scroller->top + rows) {
        scroller->top = scroller->cursor + 1 - rows;
    }
    if (count > rows) {
        paint_thumb(scroller, count);
    }
    return MIN(scroller->top + rows, count);
}

Pen scroller_pen(const Scroller *scroller, size_t row) {
    Pen pen = pen_at(scroller->area, (int)(row - scroller->top));
    pen.selected = row == scroller->cursor;
    if (pen.selected) {
        Pen bar = pen;
        pen_field(&bar, STYLE_BOLD, -scroller->area.width, "▸");
    }
    pen.x++;
    return pen;
}

Clicked scroller_click(Scroller *scroller, size_t count, Input mouse) {
    if (mouse.kind != INPUT_CLICK || !rect_has(scroller->area, mouse.x, mouse.y)) {
        return CLICKED_NOTHING;
    }
    size_t row = scroller->top + (size_t)(mouse.y - scroller->area.y), before = scroller->cursor;
    if (row >= count) {
        return CLICKED_NOTHING;
    }
    scroller->cursor = row;
    return row == before ? CLICKED_CURSOR : CLICKED_ROW;
}
