#include "draw/plotter.h"

#include "model/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Room round the vertices for edges that go outside. */
    MARGIN_COLUMNS = 16,
    MARGIN_ROWS = 5,
    /* The edges that fit round a vertex of one cell. */
    USUAL_DEGREE = 6
};

bool plot_focus(const Figure *figure, const Point *points, Point *focus) {
    Extent extent = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    Emphasis strongest = EMPHASIS_MATCH;
    for (uint32_t vertex = 0; vertex < figure->vertex_count; vertex++) {
        strongest = MAX(strongest, figure->vertices[vertex].emphasis);
    }
    for (uint32_t vertex = 0; vertex < figure->vertex_count; vertex++) {
        if (figure->vertices[vertex].emphasis == strongest) {
            extent = extent_with(extent, points[vertex]);
        }
    }
    if (extent.low.x > extent.high.x) {
        return false;
    }
    *focus = (Point){(extent.low.x + extent.high.x) / 2, (extent.low.y + extent.high.y) / 2};
    return true;
}

/* A caption goes on the label's line. A number joins the label, as a subscript if it can. */
static Tag tag_with_caption(FigureVertex vertex, Lettering lettering) {
    const char *caption = vertex.caption;
    if (!caption) {
        return tag_new(&vertex, lettering);
    }
    g_autofree char *label = lettering_text(lettering, vertex.label);
    g_autoptr(GString) text = g_string_new("");
    if (caption[strspn(caption, G_CSET_DIGITS)] != '\0') {
        vertex.caption = g_string_append(g_string_append_c(text, ' '), caption)->str;
        return tag_new(&vertex, lettering);
    }
    g_string_printf(text, lettering.ascii ? "%s:" : "%s", *label ? label : "_");
    for (; *caption; caption++) {
        g_string_append_unichar(text, (lettering.ascii ? U'0' : U'₀') + (gunichar)(*caption - '0'));
    }
    vertex.label = text->str;
    vertex.caption = NULL;
    lettering.longest = FIGURE_MAX_TEXT;
    return tag_new(&vertex, lettering);
}

static void letter_edges(Plotter *plotter) {
    const Figure *figure = plotter->figure;
    /* An arrow of one cell has no line, and ASCII has only one kind of arrowhead. */
    plotter->plot.keyed = plotter->style.keyed && figure->keyed_strokes &&
                          !(figure->directed && plotter->style.ascii);
    for (uint32_t i = 0; i < figure->edge_count; i++) {
        if (figure->edges[i].label && !plotter->plot.keyed) {
            plotter->edge_labels[i] = lettering_text(plotter->lettering, figure->edges[i].label);
            plotter->lettering.parentheses = !figure->molecule;
        }
    }
    for (uint32_t i = 0; i < figure->vertex_count; i++) {
        plotter->lettering.parentheses |= figure->vertices[i].waypoint;
    }
}

/* Boxes are made round column 0. Room is kept for brackets on every vertex, so that the drawing
 * stays still from one match to the next. */
static void letter_vertices(Plotter *plotter) {
    const Figure *figure = plotter->figure;
    int degrees[FIGURE_MAX_VERTICES] = {0};
    for (uint32_t i = 0; i < figure->edge_count; i++) {
        degrees[figure->edges[i].from]++;
        degrees[figure->edges[i].to] += figure->edges[i].from == figure->edges[i].to ? 2 : 1;
    }
    for (uint32_t vertex = 0; vertex < figure->vertex_count; vertex++) {
        Tag *tag = &plotter->tags[vertex];
        /* A hub is written wider, to make room for its edges. */
        plotter->lettering.narrowest = degrees[vertex] > USUAL_DEGREE ? degrees[vertex] - 3 : 0;
        *tag = tag_with_caption(figure->vertices[vertex], plotter->lettering);

        int width = (int)text_width(tag->label), left = -(width - 1) / 2;
        plotter->boxes[vertex] =
            (Box){.left = left, .right = left + width + (int)text_width(tag->caption) - 1};
        plotter->reaches[vertex] =
            figure->vertices[vertex].emphasis == EMPHASIS_FADED && !plotter->lettering.parentheses;
    }
}

/* The least distance between the centres of `a` and of `b`, which is to its right. */
static int distance_needed(const Plotter *plotter, uint32_t a, uint32_t b) {
    const Figure *figure = plotter->figure;
    const Box *left = &plotter->boxes[a], *right = &plotter->boxes[b];
    int widths = left->right - right->left + plotter->reaches[a] + plotter->reaches[b] + 1;
    int down = abs(plotter->spots[a].y - plotter->spots[b].y);
    int needed = down == 0 ? widths + (widths > 5 ? 2 : 1) : 0;
    for (uint32_t i = plotter->topology->starts[a]; i < plotter->topology->starts[a + 1]; i++) {
        Incidence other = plotter->topology->neighbours[i];
        const char *label = plotter->edge_labels[other.edge];
        if (other.vertex == b && down == 0) {
            needed =
                MAX(needed, widths + (label ? (int)text_width(label) + 2 : 1) + figure->directed);
        } else if (other.vertex == b && widths > 5) {
            needed = MAX(left->right, -right->left) + 2;
        }
    }
    return needed;
}

/* Columns of the lattice are a step apart, or more where labels need it. Returns the size. */
static Spot place_vertices(Plotter *plotter) {
    uint32_t count = plotter->figure->vertex_count;
    Spot low = plotter->spots[0], size = {0, 0};
    int last_column = low.x;
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        low = (Spot){MIN(low.x, plotter->spots[vertex].x), MIN(low.y, plotter->spots[vertex].y)};
        last_column = MAX(last_column, plotter->spots[vertex].x);
    }
    for (int column = low.x, x = 0; column <= last_column; column++, x += plotter->style.step.x) {
        for (uint32_t b = 0; b < count; b++) {
            for (uint32_t a = 0; plotter->spots[b].x == column && a < count; a++) {
                x = MAX(x, MARGIN_COLUMNS - plotter->boxes[b].left);
                if (plotter->spots[a].x < column) {
                    x = MAX(x, plotter->boxes[a].centre.x + distance_needed(plotter, a, b));
                }
            }
        }
        for (uint32_t b = 0; b < count; b++) {
            if (plotter->spots[b].x == column) {
                int y = MARGIN_ROWS + (plotter->spots[b].y - low.y) * plotter->style.step.y;
                plotter->boxes[b].centre = (Spot){x, y};
            }
        }
    }
    for (Box *box = plotter->boxes; box < plotter->boxes + count; box++) {
        box->left += box->centre.x;
        box->right += box->centre.x;
        size = (Spot){MAX(size.x, box->right), MAX(size.y, box->centre.y)};
    }
    return (Spot){size.x + MARGIN_COLUMNS + 1, size.y + MARGIN_ROWS + 1};
}

static void write_vertices(Plotter *plotter) {
    for (uint32_t vertex = 0; vertex < plotter->figure->vertex_count; vertex++) {
        const Tag *tag = &plotter->tags[vertex];
        const Box *box = &plotter->boxes[vertex];
        canvas_write(&plotter->plot.canvas, box->left, box->centre.y, tag->label, tag->ink,
                     tag->bold);
        canvas_write(&plotter->plot.canvas, box->left + (int)text_width(tag->label), box->centre.y,
                     tag->caption, INK_CAPTION, false);
        for (Spot spot = {box->left, box->centre.y}; spot.x <= box->right; spot.x++) {
            router_take(&plotter->router, spot, GROUND_VERTEX);
        }
    }
}

/* Cuts off the margins that stayed empty. */
static void trim(Plotter *plotter, const Point *centres) {
    Plot *plot = &plotter->plot;
    Extent used = extent_of(centres, plotter->figure->vertex_count);
    for (Spot spot = {0, 0}; spot.y < plot->canvas.height; spot.y++) {
        for (spot.x = 0; spot.x < plot->canvas.width; spot.x++) {
            if (!router_is_free(&plotter->router, spot, 1)) {
                used = extent_with(used, (Point){spot.x, spot.y});
            }
        }
    }
    Point focus = {(used.low.x + used.high.x) / 2, (used.low.y + used.high.y) / 2};
    plot_focus(plotter->figure, centres, &focus);
    plot->focus = (Spot){(int)(focus.x - used.low.x), (int)(focus.y - used.low.y)};
    Canvas trimmed =
        canvas_new((int)(used.high.x - used.low.x) + 1, (int)(used.high.y - used.low.y) + 1);
    canvas_copy(&trimmed, (int)-used.low.x, (int)-used.low.y, &plot->canvas);
    canvas_free(&plot->canvas);
    plot->canvas = trimmed;
}

Plot plot_graph(const Topology *topology, const Spot *spots, PlotStyle style, lode_job *job) {
    const Figure *figure = topology->figure;
    Plotter *plotter = g_new0(Plotter, 1);
    plotter->topology = topology;
    plotter->figure = figure;
    plotter->spots = spots;
    plotter->style = style;
    plotter->lettering = (Lettering){.longest = style.longest, .ascii = style.ascii};
    letter_edges(plotter);
    letter_vertices(plotter);
    Spot size = place_vertices(plotter);
    plotter->plot.canvas = canvas_new(size.x, size.y);
    plotter->router = router_new(size.x, size.y);
    plotter->router.square = style.square;
    write_vertices(plotter);

    Point centres[FIGURE_MAX_VERTICES] = {{0, 0}};
    for (uint32_t vertex = 0; vertex < figure->vertex_count; vertex++) {
        centres[vertex] = (Point){plotter->boxes[vertex].centre.x, plotter->boxes[vertex].centre.y};
        tag_free(&plotter->tags[vertex]);
    }
    plot_edges(plotter, centres, job);
    trim(plotter, centres);
    plotter->plot.effort = plotter->router.effort;
    router_free(&plotter->router);
    Plot plot = plotter->plot;
    g_free(plotter);
    return plot;
}
