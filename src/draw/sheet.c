#include "draw/sheet.h"

#include "draw/graphviz_lock.h"
#include "draw/scene_graph.h"
#include "model/job.h"
#include "model/machine.h"
#include "model/text.h"

enum {
    MOST_FIGURES = 2000,
    MOST_PNG_FIGURES = 1000,
    MOST_PARTS = 150000, /* vertices and edges */
    BYTES_PER_PART = 2400,
    BYTES_PER_PIXEL = 8, /* the image, and the copies of its PNG as that grows */
    FEWEST_PIXELS = 100000,
    /* In points. */
    PADDING = 12,
    GAP = 8,
    LINE_HEIGHT = 12,
    NARROWEST_PAGE = 860,
    /* In characters. */
    SHORTEST_CAPTION_LINE = 40,
    MOST_CAPTION_LINES = 12
};

static const double MOST_PIXELS = 36e6, LONGEST_PIXEL_SIDE = 30000, USUAL_DPI = 144;

typedef struct {
    Scene scene;
    char *caption;
    Point size;
    double caption_height;
} Panel;

struct Sheet {
    lode_picture_format format;
    lode_job *job;
    GArray *panels;
    size_t parts, most_parts;
};

size_t sheet_memory_left(const lode_job *job) {
    size_t limit = job_memory_limit(job), used = lode_job_progress(job).memory;
    return limit - MIN(limit, used);
}

Sheet *sheet_new(lode_picture_format format, lode_job *job) {
    /* Half of the memory is kept for rendering. */
    size_t most_parts = CLAMP(sheet_memory_left(job) / 2 / BYTES_PER_PART, 1, MOST_PARTS);
    Sheet *sheet = g_new(Sheet, 1);
    *sheet = (Sheet){format, job, g_array_new(FALSE, FALSE, sizeof(Panel)), 0, most_parts};
    return sheet;
}

static Panel *panel_at(const Sheet *sheet, guint index) {
    return &g_array_index(sheet->panels, Panel, index);
}

void sheet_free(Sheet *sheet) {
    for (guint i = 0; i < sheet->panels->len; i++) {
        scene_free(&panel_at(sheet, i)->scene);
        g_free(panel_at(sheet, i)->caption);
    }
    job_refund(sheet->job, sheet->parts * BYTES_PER_PART);
    g_array_unref(sheet->panels);
    g_free(sheet);
}

/* Breaks the lines to suit a width, at spaces where there are some. `size` receives their room. */
static char *wrap(const char *text, double width, Point *size) {
    size_t columns =
        (size_t)fmax(SHORTEST_CAPTION_LINE, width / scene_text_width("x", SMALL_FONT_POINTS));
    g_autofree char *safe = text_safe_lines(text);
    g_auto(GStrv) given = g_strsplit(safe, "\n", -1);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (char **line = given; *line; line++) {
        text_wrap(*line, columns, lines);
    }
    GString *wrapped = g_string_new("");
    *size = (Point){0, 0};
    for (guint i = 0; i < MIN(lines->len, MOST_CAPTION_LINES); i++) {
        g_string_append_printf(wrapped, "%s%s", i > 0 ? "\n" : "", (char *)lines->pdata[i]);
        *size = (Point){fmax(size->x, scene_text_width(lines->pdata[i], SMALL_FONT_POINTS)),
                        size->y + LINE_HEIGHT};
    }
    return g_string_free(g_string_append(wrapped, lines->len > MOST_CAPTION_LINES ? "…" : ""),
                         FALSE);
}

lode_status sheet_add(Sheet *sheet, Figure *figure, const char *caption) {
    size_t parts = figure->vertex_count + figure->edge_count + 1;
    Panel panel = {0};
    if (!scene_init(&panel.scene, figure, sheet->format != LODE_PICTURE_DOT, sheet->job) ||
        !job_charge(sheet->job, parts * BYTES_PER_PART)) {
        scene_free(&panel.scene);
        TRY(job_poll(sheet->job));
        return job_fail(sheet->job, LODE_WRITE_FAILED,
                        "Graphviz could not lay out a drawing; check that its dot and neato "
                        "plug-ins are installed");
    }
    g_autofree char *text = g_strjoin("\n", caption ? caption : "", figure->note, NULL);
    Point caption_size;
    panel.caption = wrap(g_strchug(text), panel.scene.size.x, &caption_size);
    panel.caption_height = caption_size.y > 0 ? caption_size.y + GAP : 0;
    panel.size = (Point){fmax(panel.scene.size.x, caption_size.x) + 2 * PADDING,
                         panel.scene.size.y + panel.caption_height + 2 * PADDING};
    g_array_append_val(sheet->panels, panel);
    sheet->parts += parts;
    return job_poll(sheet->job);
}

bool sheet_is_full(const Sheet *sheet) {
    return sheet->parts >= sheet->most_parts ||
           sheet->panels->len >=
               (sheet->format == LODE_PICTURE_PNG ? MOST_PNG_FIGURES : MOST_FIGURES);
}

/* A little wider than high. */
static double page_width(const Sheet *sheet) {
    double area = 0, widest = 0, one_row = -GAP;
    for (guint i = 0; i < sheet->panels->len; i++) {
        area += (panel_at(sheet, i)->size.x + GAP) * (panel_at(sheet, i)->size.y + GAP);
        widest = fmax(widest, panel_at(sheet, i)->size.x);
        one_row += panel_at(sheet, i)->size.x + GAP;
    }
    return fmax(widest,
                one_row <= NARROWEST_PAGE ? one_row + 1 : fmax(1.4 * sqrt(area), NARROWEST_PAGE));
}

/* Puts the panels in rows of equal length, and returns the size of them all. */
static Point arrange(const Sheet *sheet, Extent *frames) {
    double width = page_width(sheet), top = 0;
    for (guint first = 0, end = 0; first < sheet->panels->len; first = end) {
        Point row = {-GAP, 0};
        for (; end < sheet->panels->len &&
               (end == first || row.x + GAP + panel_at(sheet, end)->size.x <= width);
             end++) {
            row = (Point){row.x + GAP + panel_at(sheet, end)->size.x,
                          fmax(row.y, panel_at(sheet, end)->size.y)};
        }
        double spare = end < sheet->panels->len ? (width - row.x) / (end - first) : 0, left = 0;
        for (guint i = first; i < end; i++) {
            frames[i] =
                (Extent){{left, top}, {left + panel_at(sheet, i)->size.x + spare, top + row.y}};
            left = frames[i].high.x + GAP;
        }
        top += row.y + GAP;
    }
    return (Point){width, fmax(top - GAP, 0)};
}

/* The frame is a node. A cluster would cost time for every node of the sheet, and DOT would list
 * the clusters in the order of their addresses. */
static void add_frame(Agraph_t *graph, const Panel *panel, unsigned number, Extent frame) {
    Agnode_t *node = graphviz_node(graph, "p%u", number);
    graphviz_set(node, "shape", "box");
    graphviz_set(node, "style", "solid");
    graphviz_set(node, "fixedsize", "true");
    graphviz_set(node, "labelloc", "b");
    graphviz_set(node, "color", "#d1d9e0");
    graphviz_set(node, "fontsize", agget(graph, (char *)"fontsize"));
    graphviz_set(node, "fontcolor", agget(graph, (char *)"fontcolor"));
    g_autofree char *raised = g_strconcat(panel->caption, "\n ", NULL);
    graphviz_set_text(node, "label", raised);
    graphviz_set_size(node, (Point){frame.high.x - frame.low.x, frame.high.y - frame.low.y});
    graphviz_set_numbers(
        node, "pos", (double[]){(frame.low.x + frame.high.x) / 2, (frame.low.y + frame.high.y) / 2},
        2);
}

/* `frame` is in Graphviz's plane, where y grows upwards. */
static void add_panel(Agraph_t *graph, const Sheet *sheet, unsigned number, Extent frame) {
    const Panel *panel = panel_at(sheet, number);
    double middle = (frame.low.x + frame.high.x) / 2;
    if (sheet->panels->len > 1) {
        add_frame(graph, panel, number, frame);
    } else {
        graphviz_set_text(graph, "label", panel->caption);
        graphviz_set_numbers(graph, "lp", (double[]){middle, (panel->caption_height + GAP) / 2}, 2);
    }
    Point size = panel->scene.size;
    scene_graph_add(graph, &panel->scene, number,
                    (Point){middle - size.x / 2,
                            (frame.low.y + panel->caption_height + frame.high.y + size.y) / 2});
}

static void add_title(Agraph_t *graph, const char *title, Point *page) {
    Point size;
    g_autofree char *lines = wrap(title, fmax(page->x, 480), &size);
    page->x = fmax(page->x, size.x);
    graphviz_set_text(graph, "label", lines);
    graphviz_set_numbers(graph, "lp", (double[]){page->x / 2, page->y + GAP + size.y / 2}, 2);
    page->y += size.y + GAP;
}

static Agraph_t *build_graph(const Sheet *sheet, const char *title, Point *size) {
    guint count = sheet->panels->len;
    Extent *frames = g_new0(Extent, count);
    Point page = arrange(sheet, frames);
    Agraph_t *graph = scene_graph_open(count > 0 ? panel_at(sheet, 0)->scene.figure : NULL);
    graphviz_default(graph, AGRAPH, "layout", "nop2");
    graphviz_default(graph, AGRAPH, "notranslate", "true");
    graphviz_default(graph, AGRAPH, "pad", "0.1");

    for (guint i = 0; i < count; i++) {
        Extent frame = {{frames[i].low.x, page.y - frames[i].high.y},
                        {frames[i].high.x, page.y - frames[i].low.y}};
        add_panel(graph, sheet, i, frame);
    }
    g_free(frames);
    if (title && count != 1) {
        add_title(graph, title, &page);
    }
    graphviz_set_numbers(graph, "bb", (double[]){0, 0, page.x, page.y}, 4);
    *size = page;
    return graph;
}

/* Graphviz crashes if its image cannot be allocated, so the image is made to fit. This comes after
 * the layout, which loads the fonts. */
static lode_status choose_resolution(Agraph_t *graph, Point page, lode_job *job) {
    size_t room = machine_memory_budget(MAX(sheet_memory_left(job), 1)) / BYTES_PER_PIXEL;
    double area = fmax(page.x * page.y, 1), longest = fmax(fmax(page.x, page.y), 1);
    double wanted = fmin(USUAL_DPI / GRAPHVIZ_POINTS_PER_INCH,
                         fmin(sqrt(MOST_PIXELS / area), LONGEST_PIXEL_SIDE / longest));
    double scale = fmin(wanted, sqrt((double)room / area));
    if (scale < wanted && room < FEWEST_PIXELS) {
        job_stop(job, LODE_OUT_OF_MEMORY);
        return LODE_OUT_OF_MEMORY;
    }
    if (scale < wanted) {
        job_note(job, "the PNG is drawn smaller, to fit in memory; SVG would stay sharp");
    }
    /* The attribute "dpi" is read during the layout, and kept here. */
    GD_drawing(graph)->dpi = scale * GRAPHVIZ_POINTS_PER_INCH;
    return LODE_OK;
}

lode_status sheet_render(const Sheet *sheet, const char *title, lode_picture *out) {
    static const char *const formats[] = {[LODE_PICTURE_SVG] = "svg", [LODE_PICTURE_PNG] = "png"};
    const char *format = formats[sheet->format];
    *out = (lode_picture){0};
    graphviz_lock();
    Point page;
    Agraph_t *graph = build_graph(sheet, title, &page);
    bool laid_out = format && graphviz_layout(graph, "nop2");
    lode_status status = laid_out && sheet->format == LODE_PICTURE_PNG
                             ? choose_resolution(graph, page, sheet->job)
                             : LODE_OK;
    bool done = status == LODE_OK && (laid_out || !format) &&
                graphviz_render(graph, format, &out->bytes, &out->size);
    if (laid_out) {
        graphviz_forget_layout(graph);
    }
    agclose(graph);
    graphviz_unlock();
    TRY(status);
    return done ? LODE_OK
                : job_fail(sheet->job, LODE_WRITE_FAILED,
                           "Graphviz could not make this %s picture; check that its plug-ins are "
                           "installed",
                           format ? format : "dot");
}

lode_status sheet_of_one(Figure *figure, const char *caption, lode_picture_format format,
                         lode_job *job, lode_picture *out) {
    *out = (lode_picture){0};
    Sheet *sheet = sheet_new(format, job);
    lode_status status = sheet_add(sheet, figure, caption);
    if (status == LODE_OK) {
        status = sheet_render(sheet, NULL, out);
    }
    sheet_free(sheet);
    return status;
}

lode_status lode_draw_pattern(const lode_space *space, const lode_graph *pattern,
                              const char *caption, lode_picture_format format, lode_job *job,
                              lode_picture *out) {
    return sheet_of_one(figure_of_pattern(space, pattern), caption, format, job, out);
}

lode_status lode_draw_record(const lode_space *space, uint32_t record, const lode_graph *pattern,
                             const lode_match *match, lode_picture_format format, lode_job *job,
                             lode_picture *out) {
    lode_name_buffer name;
    Figure *figure = figure_of_record(space, record, pattern, match, job);
    if (!figure) {
        *out = (lode_picture){0};
        return job_poll(job);
    }
    return sheet_of_one(figure, lode_record_name(space->data, record, &name), format, job, out);
}
