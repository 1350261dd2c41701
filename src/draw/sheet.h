/* Captioned figures on one page, as DOT, SVG or PNG. */
#ifndef LODE_DRAW_SHEET_H
#define LODE_DRAW_SHEET_H

#include "draw/figure.h"
#include "lode/draw.h"

typedef struct Sheet Sheet;

/* What the budget leaves for drawing. */
size_t sheet_memory_left(const lode_job *job);

Sheet *sheet_new(lode_picture_format format, lode_job *job);
void sheet_free(Sheet *sheet);

/* Lays out `figure`, and takes it over. `caption` may have several lines, or be NULL. */
lode_status sheet_add(Sheet *sheet, Figure *figure, const char *caption);

/* Whether another figure would make the sheet slow to render or to view. */
bool sheet_is_full(const Sheet *sheet);

/* `title` may have several lines, or be NULL. A sheet of one figure has only its caption. */
lode_status sheet_render(const Sheet *sheet, const char *title, lode_picture *out);

/* A sheet of one figure, which it takes over. */
lode_status sheet_of_one(Figure *figure, const char *caption, lode_picture_format format,
                         lode_job *job, lode_picture *out);

#endif
