/* A grid of character cells. It knows nothing of curses. */
#ifndef LODE_DRAW_CANVAS_H
#define LODE_DRAW_CANVAS_H

#include <stdbool.h>
#include <stdint.h>

/* What a cell is for. The terminal chooses the colours; the characters alone tell the same. */
typedef enum {
    INK_PLAIN,
    INK_EDGE,
    INK_EDGE_LABEL,
    INK_CAPTION, /* words, numbers and scopes beside a vertex; legends */
    INK_FADED,   /* outside the match: dim */
    INK_MATCH,
    INK_NEW, /* the step that is being tried */
    /* Vertex labels. Elements get their usual colours, and other labels take these in turn. */
    INK_RED,
    INK_BLUE,
    INK_YELLOW,
    INK_GREEN,
    INK_MAGENTA,
    INK_CYAN,
    INK_COUNT
} Ink;

enum {
    CELL_MARKS = 2
};

typedef struct {
    uint32_t code;              /* never a control; 0 in the right half of a wide character */
    uint32_t marks[CELL_MARKS]; /* combining characters, or 0 */
    Ink ink;
    bool bold;
} Cell;

typedef struct {
    int width, height;
    Cell *cells; /* row by row */
} Canvas;

/* Filled with spaces. */
Canvas canvas_new(int width, int height);
void canvas_free(Canvas *canvas);

static inline bool canvas_has(const Canvas *canvas, int x, int y) {
    return x >= 0 && y >= 0 && x < canvas->width && y < canvas->height;
}

static inline Cell *canvas_at(const Canvas *canvas, int x, int y) {
    return &canvas->cells[y * canvas->width + x];
}

/* These clip at the canvas's sides. The text is valid UTF-8 without controls. */
void canvas_put(Canvas *canvas, int x, int y, uint32_t code, Ink ink, bool bold);
void canvas_write(Canvas *canvas, int x, int y, const char *text, Ink ink, bool bold);
/* Copies all but the spaces of `source`, with its top left corner at (x, y). */
void canvas_copy(Canvas *canvas, int x, int y, const Canvas *source);

/* Lines of UTF-8 without trailing spaces. The caller frees it with g_free. */
char *canvas_text(const Canvas *canvas);

#endif
