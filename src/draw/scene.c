#include "draw/scene.h"

#include "draw/graphviz.h"
#include "draw/graphviz_lock.h"
#include "draw/layout.h"
#include "draw/plot.h"
#include "model/text.h"

#include <string.h>

/* In points. */
enum {
    BOND_LENGTH = 30,
    LETTERED_BOND_LENGTH = 42,
    SHORTEST_EDGE = 20,
    ARROW_LENGTH = 7,
    TREE_COLUMN = 9,
    TREE_ROW = 22
};

double scene_text_width(const char *text, double font_points) {
    return 0.62 * font_points * (double)text_width(text);
}

static Point vertex_size(const Figure *figure, const FigureVertex *vertex) {
    double width = scene_text_width(vertex->label, VERTEX_FONT_POINTS);
    if (vertex->caption) {
        return (Point){fmax(width, scene_text_width(vertex->caption, VERTEX_FONT_POINTS)) + 14, 38};
    }
    if (figure->molecule) {
        return (Point){fmax(width + 6, 17), 17};
    }
    return *vertex->label ? (Point){fmax(width + (width > 18 ? 14 : 0), 24), 24} : (Point){12, 12};
}

/* How far the vertex's outline is from its centre, along a unit vector. */
static double reach_of(const SceneVertex *vertex, Point way) {
    double across = fabs(way.x), down = fabs(way.y);
    if (vertex->unmarked || vertex->size.x == vertex->size.y) {
        return vertex->unmarked ? 0 : vertex->size.x / 2;
    }
    return fmin(vertex->size.x / 2 / fmax(across, 1e-6), vertex->size.y / 2 / fmax(down, 1e-6));
}

static Point way_between(Point from, Point to) {
    double length = fmax(point_distance(from, to), 1e-6);
    return (Point){(to.x - from.x) / length, (to.y - from.y) / length};
}

static Point moved(Point point, Point way, double distance) {
    return (Point){point.x + way.x * distance, point.y + way.y * distance};
}

static double label_width(const FigureEdge *edge) {
    return edge->label ? scene_text_width(edge->label, SMALL_FONT_POINTS) : 0;
}

/* A tree's edges run from the foot of the parent to the head of the child. */
static void draw_straight(Scene *scene, uint32_t number) {
    const FigureEdge *edge = &scene->figure->edges[number];
    const SceneVertex *from = &scene->vertices[edge->from], *to = &scene->vertices[edge->to];
    SceneEdge *drawn = &scene->edges[number];
    Point way = scene->figure->tree ? (Point){0, 1} : way_between(from->centre, to->centre);
    Point start = moved(from->centre, way, reach_of(from, way));
    drawn->tip = moved(to->centre, way, -reach_of(to, way));
    Point end = moved(drawn->tip, way, scene->figure->directed ? -ARROW_LENGTH : 0);
    for (int third = 0; third <= 3; third++) {
        Point control = {start.x + (end.x - start.x) * third / 3,
                         start.y + (end.y - start.y) * third / 3};
        g_array_append_val(drawn->curve, control);
    }
    Point aside = way.x >= 0 ? (Point){way.y, -way.x} : (Point){-way.y, way.x};
    drawn->label =
        moved((Point){(start.x + end.x) / 2, (start.y + end.y) / 2}, aside,
              2 + fabs(aside.x) * label_width(edge) / 2 + fabs(aside.y) * SMALL_FONT_POINTS / 2);
}

/* The least magnification at which the vertices are apart and each edge has room for its label. */
static double scale_needed(const Scene *scene, const Point *points, double shortest) {
    const Figure *figure = scene->figure;
    double scale = shortest;
    for (uint32_t a = 0; a < figure->vertex_count; a++) {
        for (uint32_t b = 0; b < a; b++) {
            Point way = way_between(points[a], points[b]);
            double room =
                reach_of(&scene->vertices[a], way) + reach_of(&scene->vertices[b], way) + 3;
            scale = fmax(scale, room / fmax(point_distance(points[a], points[b]), 0.2));
        }
    }
    for (const FigureEdge *edge = figure->edges;
         !figure->molecule && edge < figure->edges + figure->edge_count; edge++) {
        Point way = way_between(points[edge->from], points[edge->to]);
        double room = reach_of(&scene->vertices[edge->from], way) +
                      reach_of(&scene->vertices[edge->to], way) +
                      fmax(SHORTEST_EDGE, label_width(edge) + 10);
        scale = fmax(scale, room / fmax(point_distance(points[edge->from], points[edge->to]), 0.8));
    }
    return scale;
}

static void make_skeletal(Scene *scene, const Topology *topology, const Point *points) {
    const Figure *figure = scene->figure;
    for (uint32_t i = 0; i < figure->vertex_count; i++) {
        bool inner = topology->starts[i + 1] - topology->starts[i] > 1;
        scene->vertices[i].unmarked = inner && strcmp(figure->vertices[i].label, "C") == 0 &&
                                      !figure->vertices[i].caption &&
                                      topology_is_corner(topology, points, i);
    }
    for (guint r = 0; r < topology->rings->len; r++) {
        const Ring *ring = &g_array_index(topology->rings, Ring, r);
        SceneCircle circle;
        if (ring_takes_circle(ring, points, figure->vertex_count, &circle.centre, &circle.radius)) {
            g_array_append_val(scene->circles, circle);
            for (uint32_t i = 0; i < figure->edge_count; i++) {
                scene->edges[i].circled |= ring_has_edge(ring, &figure->edges[i]);
            }
        }
    }
}

static void place_straight(Scene *scene, const Point *points, Point scale) {
    for (uint32_t i = 0; i < scene->figure->vertex_count; i++) {
        scene->vertices[i].centre = (Point){points[i].x * scale.x, points[i].y * scale.y};
    }
    for (guint i = 0; i < scene->circles->len; i++) {
        SceneCircle *circle = &g_array_index(scene->circles, SceneCircle, i);
        *circle = (SceneCircle){{circle->centre.x * scale.x, circle->centre.y * scale.y},
                                0.62 * circle->radius * scale.x};
    }
    for (uint32_t i = 0; i < scene->figure->edge_count; i++) {
        draw_straight(scene, i);
    }
}

static Point flipped(pointf point) {
    return (Point){point.x, -point.y};
}

static void read_edge(SceneEdge *drawn, Agedge_t *edge) {
    const bezier *spline = ED_spl(edge) ? ED_spl(edge)->list : NULL;
    for (size_t i = 0; spline && i < (size_t)spline->size; i++) {
        Point point = flipped(spline->list[i]);
        g_array_append_val(drawn->curve, point);
        drawn->tip = spline->eflag ? flipped(spline->ep) : point;
    }
    drawn->label = ED_label(edge) ? flipped(ED_label(edge)->pos) : drawn->tip;
}

static Agraph_t *open_layered_graph(const Figure *figure) {
    Agraph_t *graph = graphviz_open("layout", true);
    graphviz_default(graph, AGRAPH, "rankdir", figure->sideways ? "LR" : "TB");
    graphviz_default(graph, AGRAPH, "nodesep", figure->sideways ? "0.12" : "0.3");
    graphviz_default(graph, AGRAPH, "ranksep", figure->boxed ? "0.6" : "0.28");
    graphviz_default(graph, AGRAPH, "ordering", figure->sideways ? "out" : "");
    graphviz_default(graph, AGRAPH, "nslimit", "20");
    graphviz_default(graph, AGNODE, "label", "");
    graphviz_default(graph, AGEDGE, "dir", figure->directed ? "forward" : "none");
    graphviz_default(graph, AGEDGE, "arrowsize", "0.7");
    graphviz_default(graph, AGEDGE, "fontname", "Helvetica");
    graphviz_default(graph, AGEDGE, "fontsize", "11");
    return graph;
}

/* dot also routes the edges, which loops and parallel edges need. */
static bool place_in_layers(Scene *scene) {
    const Figure *figure = scene->figure;
    Agnode_t **nodes = g_new(Agnode_t *, figure->vertex_count);
    Agedge_t **edges = g_new(Agedge_t *, figure->edge_count);
    graphviz_lock();
    Agraph_t *graph = open_layered_graph(figure);
    for (uint32_t i = 0; i < figure->vertex_count; i++) {
        Point size = scene->vertices[i].size;
        nodes[i] = graphviz_node(graph, "v%u", i);
        graphviz_set(nodes[i], "shape", size.x == size.y ? "circle" : "box");
        graphviz_set_size(nodes[i], size);
    }
    for (uint32_t i = 0; i < figure->edge_count; i++) {
        const FigureEdge *edge = &figure->edges[i];
        edges[i] = agedge(graph, nodes[edge->from], nodes[edge->to], NULL, 1);
        if (edge->label) {
            g_autofree char *padded = g_strdup_printf(" %s ", edge->label);
            graphviz_set_text(edges[i], "label", padded);
        }
    }
    bool done = graphviz_layout(graph, "dot");
    if (done) {
        for (uint32_t i = 0; i < figure->vertex_count; i++) {
            scene->vertices[i].centre = flipped(ND_coord(nodes[i]));
        }
        for (uint32_t i = 0; i < figure->edge_count; i++) {
            read_edge(&scene->edges[i], edges[i]);
        }
        graphviz_forget_layout(graph);
    }
    agclose(graph);
    graphviz_unlock();
    g_free(edges);
    g_free(nodes);
    return done;
}

static void place_tree(Scene *scene) {
    Point points[FIGURE_MAX_VERTICES];
    Plot plot =
        plot_tree(scene->figure, (PlotStyle){.step = {3, 2}, .longest = FIGURE_MAX_TEXT}, points);
    canvas_free(&plot.canvas);
    place_straight(scene, points, (Point){TREE_COLUMN, TREE_ROW});
}

static bool place_graph(Scene *scene, bool skeletal, lode_job *job) {
    const Figure *figure = scene->figure;
    Point points[FIGURE_MAX_VERTICES];
    Topology topology = topology_new(figure);
    bool done = false;
    if (!topology_is_simple(&topology) ||
        (figure->directed && figure->edge_count <= FIGURE_MAX_LAYERED_EDGES)) {
        done = place_in_layers(scene);
    } else if (layout_springs(&topology, points, job)) {
        if (skeletal && figure->molecule) {
            make_skeletal(scene, &topology, points);
        }
        double scale = scale_needed(scene, points, skeletal ? BOND_LENGTH : LETTERED_BOND_LENGTH);
        place_straight(scene, points, (Point){scale, scale});
        done = true;
    }
    topology_free(&topology);
    return done;
}

static Extent extent_with_box(Extent extent, Point centre, Point size) {
    return extent_with(extent_with(extent, moved(centre, size, -0.5)), moved(centre, size, 0.5));
}

static Extent scene_extent(const Scene *scene) {
    Extent extent = extent_of(&scene->vertices[0].centre, 1);
    for (uint32_t i = 0; i < scene->figure->vertex_count; i++) {
        extent = extent_with_box(extent, scene->vertices[i].centre, scene->vertices[i].size);
    }
    for (uint32_t i = 0; i < scene->figure->edge_count; i++) {
        const SceneEdge *edge = &scene->edges[i];
        for (guint n = 0; n < edge->curve->len; n++) {
            extent = extent_with(extent, g_array_index(edge->curve, Point, n));
        }
        if (scene->figure->edges[i].label) {
            extent =
                extent_with_box(extent, edge->label,
                                (Point){label_width(&scene->figure->edges[i]), SMALL_FONT_POINTS});
        }
    }
    return extent;
}

bool scene_init(Scene *scene, Figure *figure, bool skeletal, lode_job *job) {
    *scene = (Scene){.figure = figure,
                     .vertices = g_new0(SceneVertex, figure->vertex_count),
                     .edges = g_new0(SceneEdge, figure->edge_count),
                     .circles = g_array_new(FALSE, FALSE, sizeof(SceneCircle))};
    for (uint32_t i = 0; i < figure->vertex_count; i++) {
        scene->vertices[i].size = vertex_size(figure, &figure->vertices[i]);
    }
    for (uint32_t i = 0; i < figure->edge_count; i++) {
        scene->edges[i].curve = g_array_new(FALSE, FALSE, sizeof(Point));
    }
    if (figure->vertex_count == 0) {
        return true;
    }
    if (figure->tree) {
        place_tree(scene);
    } else if (!(figure->boxed ? place_in_layers(scene) : place_graph(scene, skeletal, job))) {
        return false;
    }
    Extent extent = scene_extent(scene);
    scene->corner = extent.low;
    scene->size = moved(extent.high, extent.low, -1);
    return true;
}

void scene_free(Scene *scene) {
    for (uint32_t i = 0; i < scene->figure->edge_count; i++) {
        g_array_unref(scene->edges[i].curve);
    }
    g_array_unref(scene->circles);
    g_free(scene->edges);
    g_free(scene->vertices);
    figure_free(scene->figure);
}
