#include "draw/plot.h"

#include "draw/router.h"
#include "model/job.h"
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

typedef struct {
    const Topology *topology;
    const Figure *figure;
    const Spot *spots;
    PlotStyle style;
    Lettering lettering;
    Tag tags[FIGURE_MAX_VERTICES];
    Box boxes[FIGURE_MAX_VERTICES];
    int reaches[FIGURE_MAX_VERTICES]; /* the width to keep free for each vertex */
    char *edge_labels[FIGURE_MAX_EDGES];
    Box label_boxes[FIGURE_MAX_EDGES]; /* zeros where there is none */
    GArray *paths[FIGURE_MAX_EDGES];
    bool circled[FIGURE_MAX_EDGES];
    Router router;
    Plot plot;
} Plotter;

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

static bool is_free(const Plotter *plotter, Spot spot, int width) {
    for (int x = spot.x; x < spot.x + width; x++) {
        if (router_ground(&plotter->router, (Spot){x, spot.y}) != GROUND_FREE) {
            return false;
        }
    }
    return true;
}

/* A circle in an aromatic ring speaks for all its bonds, which are then drawn solid. */
static void circle_ring(Plotter *plotter, const Ring *ring, const Point *centres) {
    const Figure *figure = plotter->figure;
    Point centre;
    double radius = 0;
    if (!ring_takes_circle(ring, centres, figure->vertex_count, &centre, &radius)) {
        return;
    }
    Spot spot = {(int)lround(centre.x), (int)lround(centre.y)};
    if (!is_free(plotter, (Spot){spot.x - 2, spot.y}, 5) && fabs(centre.y - spot.y) > 0.1) {
        spot.y += centre.y > spot.y ? 1 : -1;
    }
    if (!is_free(plotter, spot, 1)) {
        return;
    }
    Emphasis weakest = EMPHASIS_NEW;
    for (uint32_t i = 0; i < figure->edge_count; i++) {
        if (ring_has_edge(ring, &figure->edges[i])) {
            plotter->circled[i] = true;
            weakest = MIN(weakest, figure->edges[i].emphasis);
        }
    }
    Brush brush = brush_of(&(FigureEdge){.emphasis = weakest}, plotter->style.ascii);
    brush_put(brush, &plotter->plot.canvas, spot, brush.ascii ? '@' : U'○');
    router_take(&plotter->router, spot, GROUND_TAKEN);
}

static Arms arms_of(Heading a, Heading b, Arm weight) {
    return (Arms){
        a == EAST || b == EAST ? weight : ARM_NONE, a == SOUTH || b == SOUTH ? weight : ARM_NONE,
        a == WEST || b == WEST ? weight : ARM_NONE, a == NORTH || b == NORTH ? weight : ARM_NONE};
}

/* There is no double diagonal, so a second line goes beside the first. */
static uint32_t pair_line(Plotter *plotter, Brush brush, Spot spot, Heading heading) {
    for (int side = 1; side >= -1; side -= 2) {
        Spot beside = {spot.x + side, spot.y};
        if (is_free(plotter, beside, 1)) {
            brush_put(brush, &plotter->plot.canvas, beside, glyph_line(brush, heading));
            router_take(&plotter->router, beside, GROUND_TAKEN);
            return glyph_line(brush, heading);
        }
    }
    return '=';
}

static uint32_t stride_glyph(Plotter *plotter, Brush brush, const Stride *stride) {
    Heading heading = stride->in % 2 == 1 ? stride->in : stride->out;
    const Cell *under = canvas_at(&plotter->plot.canvas, stride->spot.x, stride->spot.y);
    Arm weight = brush.heavy ? ARM_HEAVY : ARM_LIGHT, other = under->bold ? ARM_HEAVY : ARM_LIGHT;
    plotter->plot.tangles += under->code != ' ' || (stride->in + stride->out) % 2 == 1;
    if (under->code != ' ' && heading % 2 == 1) {
        return brush.ascii ? 'X' : U'╳';
    }
    if (under->code != ' ') {
        return glyph_joint(brush, heading % 4 == EAST ? (Arms){weight, other, weight, other}
                                                      : (Arms){other, weight, other, weight});
    }
    if (heading % 2 == 0 && stride->in != stride->out) {
        return glyph_joint(brush, arms_of(heading_opposite(stride->in), stride->out, weight));
    }
    return glyph_line_is_paired(brush, heading) ? pair_line(plotter, brush, stride->spot, heading)
                                                : glyph_line(brush, heading);
}

static void draw_edge(Plotter *plotter, uint32_t number) {
    const FigureEdge *edge = &plotter->figure->edges[number];
    GArray *path = plotter->paths[number];
    Brush brush = brush_of(edge, plotter->style.ascii);
    if (plotter->circled[number] ||
        (plotter->edge_labels[number] && plotter->figure->keyed_strokes)) {
        brush.stroke = STROKE_SINGLE;
    }
    for (guint i = 0; i < path->len; i++) {
        const Stride *stride = &g_array_index(path, Stride, i);
        bool head = plotter->router.directed && i + 1 == path->len;
        brush_put(brush, &plotter->plot.canvas, stride->spot,
                  head ? glyph_arrow(brush, stride->out) : stride_glyph(plotter, brush, stride));
    }
}

/* Where a label of this width can interrupt the edge at this stride. */
static bool fits_on_line(const Plotter *plotter, const GArray *path, guint at, int width,
                         Spot *start) {
    const Stride *strides = &g_array_index(path, Stride, 0);
    *start = (Spot){strides[at].spot.x - (width - 1) / 2, strides[at].spot.y};
    if (strides[at].in % 4 != EAST) {
        Spot spot = strides[at].spot;
        Ground ground = router_ground(&plotter->router, spot);
        return ground != GROUND_TAKEN &&
               is_free(plotter, (Spot){start->x - 1, spot.y}, spot.x - start->x + 1) &&
               is_free(plotter, (Spot){spot.x + 1, spot.y}, start->x + width - spot.x);
    }
    for (int x = start->x; x < start->x + width; x++) {
        if (router_ground(&plotter->router, (Spot){x, start->y}) != GROUND_ACROSS) {
            return false;
        }
    }
    return true;
}

static bool fits_beside(const Plotter *plotter, const GArray *path, guint at, int width,
                        Spot *start) {
    const Stride *stride = &g_array_index(path, Stride, at);
    Spot spot = stride->spot;
    const Spot upright[] = {{spot.x + 1, spot.y}, {spot.x - width, spot.y}};
    const Spot level[] = {{spot.x - (width - 1) / 2, spot.y - 1},
                          {spot.x - (width - 1) / 2, spot.y + 1}};
    bool is_level = stride->in == stride->out && stride->in % 4 == EAST;
    /* A blank on the far side keeps the label from belonging to a neighbour. */
    for (int side = 0; side < 2; side++) {
        *start = is_level ? level[side] : upright[side];
        int before = is_level || side == 1, after = is_level || side == 0;
        if (is_free(plotter, (Spot){start->x - before, start->y}, width + before + after)) {
            return true;
        }
    }
    return false;
}

/* On the line if possible, and as near its middle as possible. */
static bool find_label_room(const Plotter *plotter, const GArray *path, int width, Spot *start) {
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < path->len; i++) {
            guint middle = (path->len - 1) / 2, at = i % 2 ? middle + (i + 1) / 2 : middle - i / 2;
            if ((pass == 0 ? fits_on_line : fits_beside)(plotter, path, at, width, start)) {
                return true;
            }
        }
    }
    return false;
}

static bool path_has(const GArray *path, Spot spot) {
    for (guint i = 0; i < path->len; i++) {
        Spot passed = g_array_index(path, Stride, i).spot;
        if (passed.x == spot.x && passed.y == spot.y) {
            return true;
        }
    }
    return false;
}

static bool is_other_line(const Plotter *plotter, const GArray *path, Spot spot) {
    return router_ground(&plotter->router, spot) > GROUND_VERTEX && !path_has(path, spot);
}

/* Whether the label could be taken for that of another edge. */
static bool label_is_doubtful(const Plotter *plotter, uint32_t edge) {
    const GArray *path = plotter->paths[edge];
    const Box *box = &plotter->label_boxes[edge];
    if (box->left == 0) {
        return false;
    }
    Spot left = {box->left - 1, box->centre.y}, right = {box->right + 1, box->centre.y};
    bool beside = path_has(path, left) || path_has(path, right), doubtful = false;
    for (int x = box->left; x <= box->right; x++) {
        beside |= path_has(path, (Spot){x, left.y});
        doubtful |= is_other_line(plotter, path, (Spot){x, left.y - 1}) ||
                    is_other_line(plotter, path, (Spot){x, left.y + 1});
    }
    return (doubtful && !beside) || is_other_line(plotter, path, left) ||
           is_other_line(plotter, path, right);
}

static void write_edge_label(Plotter *plotter, uint32_t edge) {
    const char *label = plotter->edge_labels[edge];
    if (!label) {
        return;
    }
    int width = (int)text_width(label);
    Spot start;
    if (!find_label_room(plotter, plotter->paths[edge], width, &start)) {
        plotter->plot.missing += plotter->paths[edge]->len > 0;
        return;
    }
    plotter->label_boxes[edge] = (Box){start, start.x, start.x + width - 1};
    Brush brush = brush_of(&plotter->figure->edges[edge], false);
    canvas_write(&plotter->plot.canvas, start.x, start.y, label,
                 brush.ink == INK_EDGE ? INK_EDGE_LABEL : brush.ink, false);
    for (Spot spot = start; spot.x < start.x + width; spot.x++) {
        router_take(&plotter->router, spot, GROUND_TAKEN);
    }
}

/* Short straight edges choose their way first, and loops last. */
static int routing_priority(const Plotter *plotter, uint32_t number) {
    const FigureEdge *edge = &plotter->figure->edges[number];
    int across = abs(plotter->spots[edge->from].x - plotter->spots[edge->to].x);
    int down = abs(plotter->spots[edge->from].y - plotter->spots[edge->to].y);
    bool straight = across == 0 || down == 0 || across == down;
    uint32_t jitter = (plotter->style.shuffle * (number + 1) * 2654435761U) >> 29;
    return (edge->from == edge->to ? 8 : across + 2 * down + (straight ? 0 : 3)) + (int)jitter;
}

static gint compare_priorities(gconstpointer a, gconstpointer b, gpointer plotter) {
    return routing_priority(plotter, *(const uint32_t *)a) -
           routing_priority(plotter, *(const uint32_t *)b);
}

static void route_edge(Plotter *plotter, uint32_t number) {
    const Figure *figure = plotter->figure;
    const FigureEdge *edge = &figure->edges[number];
    GArray *path = plotter->paths[number];
    plotter->router.directed = figure->directed && !figure->vertices[edge->to].waypoint;
    if (!router_connect(&plotter->router, &plotter->boxes[edge->from], &plotter->boxes[edge->to],
                        path)) {
        plotter->plot.missing++;
        return;
    }
    /* No line crosses where another ends. */
    router_take(&plotter->router, g_array_index(path, Stride, 0).spot, GROUND_TAKEN);
    router_take(&plotter->router, g_array_index(path, Stride, path->len - 1).spot, GROUND_TAKEN);
    draw_edge(plotter, number);
}

/* A label that is written at once is sure of its room, but may block the edges that follow. */
static void route_edges(Plotter *plotter, lode_job *job) {
    const Figure *figure = plotter->figure;
    bool labels_at_once = plotter->style.shuffle % 2 == 1;
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (uint32_t i = 0; i < figure->edge_count; i++) {
        plotter->paths[i] = g_array_new(FALSE, FALSE, sizeof(Stride));
        g_array_append_val(order, i);
    }
    g_array_sort_with_data(order, compare_priorities, plotter);
    for (guint turn = 0; turn < order->len && job_poll(job) == LODE_OK; turn++) {
        route_edge(plotter, g_array_index(order, uint32_t, turn));
        if (labels_at_once) {
            write_edge_label(plotter, g_array_index(order, uint32_t, turn));
        }
    }
    for (guint turn = 0; !labels_at_once && turn < order->len; turn++) {
        write_edge_label(plotter, g_array_index(order, uint32_t, turn));
    }
    for (uint32_t i = 0; i < figure->edge_count; i++) {
        plotter->plot.doubtful += label_is_doubtful(plotter, i);
        g_free(plotter->edge_labels[i]);
        g_array_unref(plotter->paths[i]);
    }
}

/* Cuts off the margins that stayed empty. */
static void trim(Plotter *plotter, const Point *centres) {
    Plot *plot = &plotter->plot;
    Extent used = extent_of(centres, plotter->figure->vertex_count);
    for (Spot spot = {0, 0}; spot.y < plot->canvas.height; spot.y++) {
        for (spot.x = 0; spot.x < plot->canvas.width; spot.x++) {
            if (!is_free(plotter, spot, 1)) {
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
    g_autofree Plotter *plotter = g_new0(Plotter, 1);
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
    for (guint i = 0; i < topology->rings->len; i++) {
        circle_ring(plotter, &g_array_index(topology->rings, Ring, i), centres);
    }
    route_edges(plotter, job);
    trim(plotter, centres);
    plotter->plot.effort = plotter->router.effort;
    router_free(&plotter->router);
    return plotter->plot;
}
