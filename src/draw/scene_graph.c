#include "draw/scene_graph.h"

#include "model/chemistry.h"

static const struct {
    const char *line, *fill;
} COLOURS[INK_COUNT] = {
    [INK_PLAIN] = {"#1f2328", "#f3f4f6"},   [INK_EDGE] = {"#3d444d", NULL},
    [INK_EDGE_LABEL] = {"#59636e", NULL},   [INK_FADED] = {"#98a1ab", "#ffffff"},
    [INK_MATCH] = {"#c2410c", "#ffedd5"},   [INK_NEW] = {"#6d28d9", "#ede9fe"},
    [INK_RED] = {"#cf222e", "#ffe3e0"},     [INK_BLUE] = {"#0b57d0", "#dbeafe"},
    [INK_YELLOW] = {"#9a6700", "#fef3c7"},  [INK_GREEN] = {"#1a7f37", "#dcfce7"},
    [INK_MAGENTA] = {"#a4229b", "#fae8ff"}, [INK_CYAN] = {"#0e7490", "#cffafe"},
};

typedef struct {
    Agraph_t *graph;
    const Scene *scene;
    unsigned number;
    Point corner;
} Stage;

Agraph_t *scene_graph_open(const Figure *sample) {
    bool molecule = sample && sample->molecule;
    Agraph_t *graph =
        graphviz_open("lode", sample && (sample->directed || sample->tree || sample->boxed));
    for (int kind = AGRAPH; kind <= AGEDGE; kind++) {
        graphviz_default(graph, kind, "fontname", "Helvetica");
        graphviz_default(graph, kind, "fontsize", kind == AGNODE ? "13" : "10");
        graphviz_default(graph, kind, "fontcolor",
                         COLOURS[kind == AGNODE ? INK_PLAIN : INK_EDGE_LABEL].line);
    }
    graphviz_default(graph, AGNODE, "shape", molecule ? "plaintext" : "box");
    graphviz_default(graph, AGNODE, "style", molecule ? "" : "rounded,filled");
    graphviz_default(graph, AGNODE, "fixedsize", "shape");
    graphviz_default(graph, AGNODE, "margin", "0");
    graphviz_default(graph, AGNODE, "penwidth", "1");
    graphviz_default(graph, AGEDGE, "color", COLOURS[INK_EDGE].line);
    graphviz_default(graph, AGEDGE, "penwidth", "1.2");
    graphviz_default(graph, AGEDGE, "arrowsize", "0.7");
    graphviz_default(graph, AGEDGE, "dir", sample && sample->directed ? "forward" : "none");
    return graph;
}

static Point staged(const Stage *stage, Point point) {
    return (Point){stage->corner.x + point.x - stage->scene->corner.x,
                   stage->corner.y - point.y + stage->scene->corner.y};
}

static void set_point(const Stage *stage, void *object, const char *name, Point point) {
    point = staged(stage, point);
    graphviz_set_numbers(object, name, (double[]){point.x, point.y}, 2);
}

static Agnode_t *add_vertex(const Stage *stage, uint32_t index) {
    const Figure *figure = stage->scene->figure;
    const FigureVertex *vertex = &figure->vertices[index];
    const SceneVertex *placed = &stage->scene->vertices[index];
    Ink ink = emphasis_ink(vertex->emphasis, vertex->ink);
    Agnode_t *node = graphviz_node(stage->graph, "p%u_%u", stage->number, index);
    g_autofree char *text =
        g_strjoin("\n", placed->unmarked ? "" : vertex->label, vertex->caption, NULL);
    graphviz_set_text(node, "label", text);
    set_point(stage, node, "pos", placed->centre);
    graphviz_set_size(node, placed->size);
    if (figure->molecule || vertex->emphasis == EMPHASIS_FADED) {
        graphviz_set(node, "fontcolor", COLOURS[ink].line);
    }
    if (figure->molecule) {
        return node;
    }
    graphviz_set(node, "color", COLOURS[ink].line);
    graphviz_set(node, "fillcolor", COLOURS[ink].fill);
    if (placed->size.x == placed->size.y) {
        graphviz_set(node, "shape", "circle");
    }
    if (vertex->emphasis >= EMPHASIS_MATCH) {
        graphviz_set(node, "penwidth", vertex->emphasis == EMPHASIS_NEW ? "4" : "2.2");
    }
    return node;
}

static void append_point(GString *text, const char *before, Point point) {
    g_string_append(text, before);
    graphviz_append_numbers(text, (double[]){point.x, point.y}, 2);
}

static void set_curve(const Stage *stage, Agedge_t *edge, const SceneEdge *placed) {
    g_autoptr(GString) text = g_string_new("");
    if (stage->scene->figure->directed && placed->curve->len > 0) {
        append_point(text, "e,", staged(stage, placed->tip));
    }
    for (guint i = 0; i < placed->curve->len; i++) {
        append_point(text, text->len > 0 ? " " : "",
                     staged(stage, g_array_index(placed->curve, Point, i)));
    }
    graphviz_set(edge, "pos", text->str);
}

static void set_stroke(Agedge_t *edge, Stroke stroke, const char *colour) {
    g_autoptr(GString) lines = g_string_new(colour);
    for (Stroke more = STROKE_DOUBLE; stroke != STROKE_DOTTED && more <= stroke; more++) {
        g_string_append_printf(lines, ":%s%s", stroke == STROKE_DOUBLE ? "invis:" : "", colour);
    }
    graphviz_set(edge, "color", lines->str);
    if (stroke == STROKE_DOTTED) {
        graphviz_set(edge, "style", "dashed");
    }
}

static void add_edge(const Stage *stage, Agnode_t *const *nodes, uint32_t index) {
    const Figure *figure = stage->scene->figure;
    const FigureEdge *source = &figure->edges[index];
    const SceneEdge *placed = &stage->scene->edges[index];
    Agedge_t *edge = agedge(stage->graph, nodes[source->from], nodes[source->to], NULL, 1);
    set_curve(stage, edge, placed);
    set_stroke(edge, placed->circled || figure->keyed_strokes ? STROKE_SINGLE : source->stroke,
               COLOURS[emphasis_ink(source->emphasis, INK_EDGE)].line);
    if (source->emphasis >= EMPHASIS_MATCH) {
        graphviz_set(edge, "penwidth", "2.4");
    }
    if (source->label) {
        graphviz_set_text(edge, "label", source->label);
        set_point(stage, edge, "lp", placed->label);
    } else if (figure->molecule) {
        graphviz_set(edge, "bond", bond_name((BondKind)source->stroke));
    }
}

static void add_circle(const Stage *stage, guint index) {
    const SceneCircle *circle = &g_array_index(stage->scene->circles, SceneCircle, index);
    Agnode_t *node = graphviz_node(stage->graph, "p%u_ring%u", stage->number, index);
    graphviz_set(node, "label", "");
    graphviz_set(node, "shape", "circle");
    graphviz_set(node, "color", COLOURS[INK_EDGE].line);
    graphviz_set_size(node, (Point){2 * circle->radius, 2 * circle->radius});
    set_point(stage, node, "pos", circle->centre);
}

void scene_graph_add(Agraph_t *graph, const Scene *scene, unsigned number, Point corner) {
    Stage stage = {graph, scene, number, corner};
    Agnode_t **nodes = g_new(Agnode_t *, scene->figure->vertex_count);
    for (uint32_t i = 0; i < scene->figure->vertex_count; i++) {
        nodes[i] = add_vertex(&stage, i);
    }
    for (uint32_t i = 0; i < scene->figure->edge_count; i++) {
        add_edge(&stage, nodes, i);
    }
    g_free(nodes);
    for (guint i = 0; i < scene->circles->len; i++) {
        add_circle(&stage, i);
    }
}
