#include "draw/canvas.h"

#include "model/text.h"

Canvas canvas_new(int width, int height) {
    Canvas canvas = {MAX(width, 0), MAX(height, 0), NULL};
    size_t count = (size_t)canvas.width * (size_t)canvas.height;
    canvas.cells = g_new0(Cell, count);
    for (size_t i = 0; i < count; i++) {
        canvas.cells[i].code = ' ';
    }
    return canvas;
}

void canvas_free(Canvas *canvas) {
    g_free(canvas->cells);
    *canvas = (Canvas){0};
}

/* Overwriting either half of a wide character removes the other half too. */
static void clear_cell(Canvas *canvas, int x, int y) {
    Cell *cell = canvas_at(canvas, x, y);
    if (cell->code == 0 && x > 0) {
        cell[-1] = (Cell){.code = ' '};
    }
    if (x + 1 < canvas->width && cell[1].code == 0) {
        cell[1] = (Cell){.code = ' '};
    }
    *cell = (Cell){.code = ' '};
}

/* Returns false if the character does not fit whole. */
static bool put_cell(Canvas *canvas, int x, int y, Cell cell, bool wide) {
    if (!canvas_has(canvas, x, y) || !canvas_has(canvas, x + wide, y)) {
        return false;
    }
    clear_cell(canvas, x, y);
    if (wide) {
        clear_cell(canvas, x + 1, y);
        *canvas_at(canvas, x + 1, y) = (Cell){.ink = cell.ink, .bold = cell.bold};
    }
    *canvas_at(canvas, x, y) = cell;
    return true;
}

void canvas_put(Canvas *canvas, int x, int y, uint32_t code, Ink ink, bool bold) {
    put_cell(canvas, x, y, (Cell){.code = code, .ink = ink, .bold = bold}, false);
}

void canvas_write(Canvas *canvas, int x, int y, const char *text, Ink ink, bool bold) {
    Cell *base = NULL;
    unsigned marks = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar code = g_utf8_get_char(text);
        int width = (int)text_character_width(code);
        if (width > 0) {
            Cell cell = {.code = code, .ink = ink, .bold = bold};
            base = put_cell(canvas, x, y, cell, width > 1) ? canvas_at(canvas, x, y) : NULL;
            marks = 0;
            x += width;
        } else if (base && marks < CELL_MARKS) {
            base->marks[marks++] = code;
        }
    }
}

void canvas_copy(Canvas *canvas, int x, int y, const Canvas *source) {
    int rows = MIN(source->height, canvas->height - y);
    int columns = MIN(source->width, canvas->width - x);
    for (int row = MAX(0, -y); row < rows; row++) {
        for (int column = MAX(0, -x); column < columns; column++) {
            const Cell *cell = canvas_at(source, column, row);
            if (cell->code != ' ' && cell->code != 0) {
                bool wide = column + 1 < source->width && cell[1].code == 0;
                put_cell(canvas, x + column, y + row, *cell, wide);
            }
        }
    }
}

char *canvas_text(const Canvas *canvas) {
    GString *text = g_string_new("");
    for (int y = 0; y < canvas->height; y++) {
        size_t end = text->len;
        for (int x = 0; x < canvas->width; x++) {
            const Cell *cell = canvas_at(canvas, x, y);
            if (cell->code != 0) {
                g_string_append_unichar(text, cell->code);
            }
            for (unsigned i = 0; i < CELL_MARKS && cell->marks[i]; i++) {
                g_string_append_unichar(text, cell->marks[i]);
            }
            end = cell->code == ' ' ? end : text->len;
        }
        g_string_append_c(g_string_truncate(text, end), '\n');
    }
    return g_string_free(text, FALSE);
}
