/* Figures in the terminal. Making a drawing is slow and belongs on a background thread; painting
 * it is quick and makes no call to Graphviz.
 *
 *     Figure *figure = figure_of_pattern(space, pattern);       any thread
 *     Drawing *drawing = drawing_new(figure, ascii, job);       background
 *     Canvas canvas = canvas_new(width, height);
 *     drawing_paint(drawing, &viewport, &canvas);               on each repaint
 */
#ifndef LODE_DRAW_DRAWING_H
#define LODE_DRAW_DRAWING_H

#include "draw/canvas.h"
#include "draw/figure.h"

typedef struct Drawing Drawing;

/* Keeps nothing of `figure`. With `ascii`, every cell is ASCII. NULL if the job stops. */
Drawing *drawing_new(const Figure *figure, bool ascii, lode_job *job);
void drawing_free(Drawing *drawing);

/* All zeros shows the size that suits the canvas, centred on the match if it is too large. */
typedef struct {
    int zoom;         /* steps larger, or if negative smaller */
    int pan_x, pan_y; /* cells by which the view has moved right and down */
} Viewport;

/* Paints onto a blank canvas, and brings `viewport` back into the range that makes a difference.
 * Returns true if there is more to see by panning; arrows at the sides then say where. */
bool drawing_paint(const Drawing *drawing, Viewport *viewport, Canvas *canvas);

/* For a page of text: the most compact size, on a canvas that is no larger than it needs. */
Canvas drawing_print(const Drawing *drawing, int most_columns, int most_rows);

#endif
