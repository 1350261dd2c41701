#include "draw/drawing.h"

#include "draw/ladder.h"
#include "draw/rewrite.h"
#include "draw/sketch.h"
#include "model/job.h"
#include "model/text.h"

enum {
    SKETCH_LEVEL = -1
};

struct Drawing {
    bool ascii;
    Ladder ladder;
    Sketch *sketch; /* NULL in ASCII */
    bool molecule;
    char *legend, *note;
};

/* Which stroke is which edge label, or NULL if all are plain. */
static char *make_legend(const Figure *figure, bool ascii) {
    const char *labels[STROKE_COUNT] = {NULL};
    bool needed = false;
    for (uint32_t i = 0; figure->keyed_strokes && i < figure->edge_count; i++) {
        labels[figure->edges[i].stroke] = figure->edges[i].label;
        needed |= figure->edges[i].stroke != STROKE_SINGLE;
    }
    GString *legend = g_string_new("");
    for (Stroke stroke = 0; stroke < STROKE_COUNT; stroke++) {
        if (labels[stroke]) {
            gunichar line = glyph_line((Brush){.stroke = stroke, .ascii = ascii}, EAST);
            g_string_append_unichar(g_string_append_unichar(legend, line), line);
            g_string_append_printf(legend, " %s  ", labels[stroke]);
        }
    }
    return g_string_free(legend, !needed);
}

Drawing *drawing_new(const Figure *figure, bool ascii, lode_job *job) {
    Drawing *drawing = g_new0(Drawing, 1);
    drawing->ascii = ascii;
    drawing->molecule = figure->molecule;
    drawing->legend = make_legend(figure, ascii);
    drawing->note = g_strdup(figure->vertex_count > 0 ? figure->note : "nothing to draw");
    if (figure->vertex_count > 0) {
        Point points[FIGURE_MAX_VERTICES];
        Figure *bundled = rewrite_bundled(figure, ascii);
        Topology topology = topology_new(bundled ? bundled : figure);
        if (!ladder_build(&drawing->ladder, &topology, ascii, points, job)) {
            g_free(drawing->note);
            drawing->note = g_strdup("Graphviz could not lay this out");
        }
        drawing->sketch =
            !ascii && drawing->ladder.count > 0 ? sketch_new(&topology, points) : NULL;
        topology_free(&topology);
        figure_free(bundled);
    }
    if (job_poll(job) != LODE_OK) {
        drawing_free(drawing);
        return NULL;
    }
    return drawing;
}

void drawing_free(Drawing *drawing) {
    if (!drawing) {
        return;
    }
    ladder_free(&drawing->ladder);
    sketch_free(drawing->sketch);
    g_free(drawing->legend);
    g_free(drawing->note);
    g_free(drawing);
}

/* The line under the drawing, perhaps empty. The caller frees it with g_free. */
static char *footer_at(const Drawing *drawing, int level) {
    const Plot *plot =
        level >= 0 && level < drawing->ladder.count ? &drawing->ladder.plots[level] : NULL;
    GString *footer =
        g_string_new(drawing->legend && (!plot || plot->keyed) ? drawing->legend : "");
    const char *implied = level == SKETCH_LEVEL ? sketch_implied_label(drawing->sketch) : NULL;
    if (implied && *implied && !drawing->molecule) {
        g_string_append_printf(footer, "unmarked: %s  ", implied);
    }
    if (plot && plot->missing > 0) {
        g_string_append_printf(footer, "%s not fully shown  ",
                               text_count(plot->missing, "edge").text);
    }
    g_string_append(footer, drawing->note ? drawing->note : "");
    return g_strchomp(g_string_free(footer, FALSE));
}

static int rows_at(const Drawing *drawing, int level, const Canvas *canvas) {
    g_autofree char *footer = footer_at(drawing, level);
    return canvas->height - (*footer != '\0');
}

static int level_that_suits(const Drawing *drawing, const Canvas *canvas) {
    for (int level = drawing->ladder.count - 1; level >= 0; level--) {
        const Canvas *plot = &drawing->ladder.plots[level].canvas;
        double share = drawing->ladder.shares[level];
        if (plot->width <= share * canvas->width &&
            plot->height <= share * rows_at(drawing, level, canvas)) {
            return level;
        }
    }
    bool sketched = drawing->sketch && sketch_is_legible(drawing->sketch, canvas->width,
                                                         rows_at(drawing, SKETCH_LEVEL, canvas));
    return sketched ? SKETCH_LEVEL : 0;
}

/* Where the plot starts along one axis. */
static int scroll(int size, int room, int focus, int *pan) {
    if (size <= room) {
        *pan = 0;
        return (room - size) / 2;
    }
    int usual = CLAMP(focus - room / 2, 0, size - room);
    *pan = CLAMP(*pan, -usual, size - room - usual);
    return -(usual + *pan);
}

static bool paint_plot(const Plot *plot, Viewport *viewport, Canvas *canvas, bool ascii) {
    const Canvas *source = &plot->canvas;
    int x = scroll(source->width, canvas->width, plot->focus.x, &viewport->pan_x);
    int y = scroll(source->height, canvas->height, plot->focus.y, &viewport->pan_y);
    canvas_copy(canvas, x, y, source);
    const struct {
        bool more;
        Spot spot;
    } sides[] = {{x + source->width > canvas->width, {canvas->width - 1, canvas->height / 2}},
                 {y + source->height > canvas->height, {canvas->width - 1, canvas->height - 1}},
                 {x < 0, {0, canvas->height / 2}},
                 {y < 0, {canvas->width - 1, 0}}};
    bool more = false;
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        if (sides[i].more) {
            canvas_put(canvas, sides[i].spot.x, sides[i].spot.y, (ascii ? U">v<^" : U"⇒⇓⇐⇑")[i],
                       INK_CAPTION, true);
        }
        more |= sides[i].more;
    }
    return more;
}

bool drawing_paint(const Drawing *drawing, Viewport *viewport, Canvas *canvas) {
    if (canvas->width == 0 || canvas->height == 0) {
        return false;
    }
    int usual = level_that_suits(drawing, canvas), least = drawing->sketch ? SKETCH_LEVEL : 0;
    viewport->zoom =
        CLAMP(viewport->zoom, least - usual, MAX(drawing->ladder.count - 1, 0) - usual);
    int level = usual + viewport->zoom;
    Canvas above = {canvas->width, rows_at(drawing, level, canvas), canvas->cells};
    bool more = false;
    if (level == SKETCH_LEVEL) {
        viewport->pan_x = viewport->pan_y = 0;
        sketch_paint(drawing->sketch, &above);
    } else if (level < drawing->ladder.count) {
        more = paint_plot(&drawing->ladder.plots[level], viewport, &above, drawing->ascii);
    }
    g_autofree char *footer = footer_at(drawing, level);
    canvas_write(canvas, MAX(0, (canvas->width - (int)text_width(footer)) / 2), canvas->height - 1,
                 footer, INK_CAPTION, false);
    return more;
}

Canvas drawing_print(const Drawing *drawing, int most_columns, int most_rows) {
    /* The very first plot can be too cramped to read with pleasure. */
    int level =
        MIN(drawing->ladder.count > 1 && drawing->ladder.shares[1] == 1, drawing->ladder.count - 1);
    g_autofree char *footer = footer_at(drawing, MAX(level, 0));
    Canvas plot = level >= 0 ? drawing->ladder.plots[level].canvas : (Canvas){0};
    Canvas canvas = canvas_new(MIN(MAX(plot.width, (int)text_width(footer)), most_columns),
                               MIN(plot.height + (*footer != '\0'), most_rows));
    drawing_paint(drawing, &(Viewport){0}, &canvas);
    return canvas;
}
