#include "draw/plotter.h"

#include "model/job.h"

#include <stdlib.h>

/* A circle in an aromatic ring speaks for all its bonds, which are then drawn solid. */
static void circle_ring(Plotter *plotter, const Ring *ring, const Point *centres) {
    const Figure *figure = plotter->figure;
    Point centre;
    double radius = 0;
    if (!ring_takes_circle(ring, centres, figure->vertex_count, &centre, &radius)) {
        return;
    }
    Spot spot = {(int)lround(centre.x), (int)lround(centre.y)};
    if (!router_is_free(&plotter->router, (Spot){spot.x - 2, spot.y}, 5) &&
        fabs(centre.y - spot.y) > 0.1) {
        spot.y += centre.y > spot.y ? 1 : -1;
    }
    if (!router_is_free(&plotter->router, spot, 1)) {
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
        if (router_is_free(&plotter->router, beside, 1)) {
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
            plot_edge_label(plotter, g_array_index(order, uint32_t, turn));
        }
    }
    for (guint turn = 0; !labels_at_once && turn < order->len; turn++) {
        plot_edge_label(plotter, g_array_index(order, uint32_t, turn));
    }
    for (uint32_t i = 0; i < figure->edge_count; i++) {
        plotter->plot.doubtful += plot_label_is_doubtful(plotter, i);
        g_free(plotter->edge_labels[i]);
        g_array_unref(plotter->paths[i]);
    }
}

void plot_edges(Plotter *plotter, const Point *centres, lode_job *job) {
    const Topology *topology = plotter->topology;
    for (guint i = 0; i < topology->rings->len; i++) {
        circle_ring(plotter, &g_array_index(topology->rings, Ring, i), centres);
    }
    route_edges(plotter, job);
}
