#include "draw/sketch.h"

#include "draw/glyphs.h"
#include "model/text.h"

#include <string.h>

enum {
    BRAILLE_BLANK = 0x2800,
    DOTS_ACROSS = 2,
    DOTS_DOWN = 4,
    /* In dots. */
    SHORTEST_LEGIBLE_EDGE = 6,
    LONGEST_EDGE = 14,
    SMALLEST_CIRCLE = 4
};

typedef struct {
    Point centre;
    double radius;
    Emphasis emphasis;
} Circle;

struct Sketch {
    uint32_t vertex_count, edge_count;
    Point *points;
    Tag *tags; /* an implied label is NULL */
    FigureEdge *edges;
    GArray *circles;
    char *implied;
    bool tells_all; /* no direction, edge label, loop or parallel edge is lost */
    double edge_length;
    Extent extent;
};

/* From the figure's plane to dots. */
typedef struct {
    Point origin, scale;
} Projection;

static char *commonest_label(const Figure *figure) {
    for (uint32_t i = 0; i < figure->vertex_count; i++) {
        uint32_t count = 0;
        for (uint32_t j = 0; j < figure->vertex_count; j++) {
            count += strcmp(figure->vertices[i].label, figure->vertices[j].label) == 0;
        }
        if (3 * count > figure->vertex_count) {
            return g_strdup(figure->vertices[i].label);
        }
    }
    return NULL;
}

static void circle_ring(Sketch *sketch, const Figure *figure, const Ring *ring) {
    Circle circle = {.emphasis = EMPHASIS_NEW};
    if (!ring_takes_circle(ring, sketch->points, sketch->vertex_count, &circle.centre,
                           &circle.radius)) {
        return;
    }
    for (uint32_t i = 0; i < figure->edge_count; i++) {
        if (ring_has_edge(ring, &figure->edges[i])) {
            sketch->edges[i].stroke = STROKE_SINGLE;
            circle.emphasis = MIN(circle.emphasis, figure->edges[i].emphasis);
        }
    }
    g_array_append_val(sketch->circles, circle);
}

Sketch *sketch_new(const Topology *topology, const Point *points) {
    const Figure *figure = topology->figure;
    Sketch *sketch = g_new(Sketch, 1);
    *sketch =
        (Sketch){.vertex_count = figure->vertex_count,
                 .edge_count = figure->edge_count,
                 .points = g_memdup2(points, figure->vertex_count * sizeof *points),
                 .tags = g_new0(Tag, figure->vertex_count),
                 .edges = g_memdup2(figure->edges, figure->edge_count * sizeof *figure->edges),
                 .circles = g_array_new(FALSE, FALSE, sizeof(Circle)),
                 .implied = figure->molecule ? g_strdup("C")
                            : figure->tree   ? NULL
                                             : commonest_label(figure),
                 .tells_all = !figure->tree && !figure->directed && topology_is_simple(topology),
                 .edge_length = figure->edge_count > 0 ? 0 : 1,
                 .extent = extent_of(points, figure->vertex_count)};
    for (uint32_t i = 0; i < figure->vertex_count; i++) {
        FigureVertex vertex = figure->vertices[i];
        if (!topology_is_corner(topology, points, i) ||
            g_strcmp0(vertex.label, sketch->implied) != 0) {
            sketch->tags[i] = tag_new(&vertex, (Lettering){.longest = 8});
        }
        sketch->tells_all &= !vertex.caption && text_width(vertex.label) <= 3;
    }
    for (uint32_t i = 0; i < figure->edge_count; i++) {
        FigureEdge *edge = &sketch->edges[i];
        sketch->edge_length +=
            point_distance(points[edge->from], points[edge->to]) / figure->edge_count;
        sketch->tells_all &= !edge->label || figure->keyed_strokes;
        edge->label = NULL;
    }
    for (guint i = 0; i < topology->rings->len; i++) {
        circle_ring(sketch, figure, &g_array_index(topology->rings, Ring, i));
    }
    return sketch;
}

void sketch_free(Sketch *sketch) {
    if (!sketch) {
        return;
    }
    for (uint32_t i = 0; i < sketch->vertex_count; i++) {
        tag_free(&sketch->tags[i]);
    }
    g_array_unref(sketch->circles);
    g_free(sketch->implied);
    g_free(sketch->edges);
    g_free(sketch->tags);
    g_free(sketch->points);
    g_free(sketch);
}

const char *sketch_implied_label(const Sketch *sketch) {
    return sketch->implied;
}

/* Stretching a little in one direction uses more of the canvas, and rings stay rings. */
static Projection project_onto(const Sketch *sketch, int width, int height) {
    Point low = sketch->extent.low, high = sketch->extent.high;
    Point room = {MAX(width - 3, 1) * DOTS_ACROSS, MAX(height * DOTS_DOWN - 3, 1)};
    Point most = {room.x / fmax(high.x - low.x, 1e-3), room.y / fmax(high.y - low.y, 1e-3)};
    double even = fmin(fmin(most.x, most.y), LONGEST_EDGE / fmax(sketch->edge_length, 1e-3));
    double stretch = sketch->tells_all ? 1.2 : 4;
    Point scale = {fmin(most.x, even * stretch), fmin(most.y, even * stretch)};
    return (Projection){{(width * DOTS_ACROSS - 1 - (low.x + high.x) * scale.x) / 2,
                         (height * DOTS_DOWN - 1 - (low.y + high.y) * scale.y) / 2},
                        scale};
}

static Point project(Projection projection, Point point) {
    return (Point){projection.origin.x + point.x * projection.scale.x,
                   projection.origin.y + point.y * projection.scale.y};
}

static Spot cell_of(Point dot) {
    return (Spot){(int)floor((dot.x + 0.5) / DOTS_ACROSS), (int)floor((dot.y + 0.5) / DOTS_DOWN)};
}

/* Writes the labels that have room, and returns whether all had. */
static bool write_labels(const Sketch *sketch, Projection projection, Canvas *canvas) {
    bool all = true;
    for (uint32_t i = 0; i < sketch->vertex_count; i++) {
        const Tag *tag = &sketch->tags[i];
        if (!tag->label) {
            continue;
        }
        int width = (int)text_width(tag->label);
        Spot spot = cell_of(project(projection, sketch->points[i]));
        spot.x = MAX(0, MIN(spot.x - (width - 1) / 2, canvas->width - width));
        bool room = canvas_has(canvas, spot.x + width - 1, spot.y);
        for (int x = spot.x - 1; room && x <= spot.x + width; x++) {
            room = !canvas_has(canvas, x, spot.y) || canvas_at(canvas, x, spot.y)->code == ' ';
        }
        if (room) {
            canvas_write(canvas, spot.x, spot.y, tag->label, tag->ink, tag->bold);
        }
        all &= room;
    }
    return all;
}

bool sketch_is_legible(const Sketch *sketch, int width, int height) {
    Projection projection = project_onto(sketch, width, height);
    double length = sketch->edge_length * (projection.scale.x + projection.scale.y) / 2;
    if (!sketch->tells_all || length < SHORTEST_LEGIBLE_EDGE) {
        return false;
    }
    Canvas trial = canvas_new(width, height);
    bool legible = write_labels(sketch, projection, &trial);
    canvas_free(&trial);
    return legible;
}

static void put_dot(Canvas *canvas, Point dot, Brush brush) {
    static const uint8_t bits[DOTS_DOWN][DOTS_ACROSS] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    Spot spot = cell_of(dot);
    if (!canvas_has(canvas, spot.x, spot.y)) {
        return;
    }
    Cell *cell = canvas_at(canvas, spot.x, spot.y);
    if (cell->code == ' ') {
        cell->code = BRAILLE_BLANK;
    }
    if ((cell->code & ~0xffU) == BRAILLE_BLANK) {
        cell->code |=
            bits[(int)floor(dot.y + 0.5) % DOTS_DOWN][(int)floor(dot.x + 0.5) % DOTS_ACROSS];
        cell->ink = cell->bold ? cell->ink : brush.ink;
        cell->bold |= brush.heavy;
    }
}

/* `aside` dots to one side of the line from `a` to `b`. */
static void draw_line(Canvas *canvas, Point a, Point b, double aside, Brush brush) {
    int steps = (int)ceil(fmax(fabs(b.x - a.x), fabs(b.y - a.y)));
    double length = fmax(point_distance(a, b), 1);
    a = (Point){round(a.x), round(a.y)};
    b = (Point){round(b.x), round(b.y)};
    Point shift = {round((a.y - b.y) * aside / length), round((b.x - a.x) * aside / length)};
    for (int step = 0; step <= steps; step += brush.stroke == STROKE_DOTTED ? 2 : 1) {
        double part = (double)step / MAX(steps, 1);
        put_dot(canvas,
                (Point){a.x + (b.x - a.x) * part + shift.x, a.y + (b.y - a.y) * part + shift.y},
                brush);
    }
}

/* A highlighted line is two dots thick. */
static void draw_edge(Canvas *canvas, Point a, Point b, Brush brush) {
    int lines = brush.stroke == STROKE_DOUBLE ? 2 : brush.stroke == STROKE_TRIPLE ? 3 : 1;
    for (int line = 0; line < lines; line++) {
        draw_line(canvas, a, b, 2 * line - (lines - 1), brush);
    }
    if (brush.heavy && lines == 1) {
        draw_line(canvas, a, b, 0.75, brush);
    }
}

void sketch_paint(const Sketch *sketch, Canvas *canvas) {
    Projection projection = project_onto(sketch, canvas->width, canvas->height);
    write_labels(sketch, projection, canvas);
    for (uint32_t i = 0; i < sketch->edge_count; i++) {
        const FigureEdge *edge = &sketch->edges[i];
        draw_edge(canvas, project(projection, sketch->points[edge->from]),
                  project(projection, sketch->points[edge->to]), brush_of(edge, false));
    }
    for (guint i = 0; i < sketch->circles->len; i++) {
        const Circle *circle = &g_array_index(sketch->circles, Circle, i);
        Brush brush = brush_of(&(FigureEdge){.emphasis = circle->emphasis}, false);
        Point centre = project(projection, circle->centre);
        double radius = 0.45 * circle->radius * fmin(projection.scale.x, projection.scale.y);
        Spot middle = cell_of(centre);
        if (radius < SMALLEST_CIRCLE && canvas_has(canvas, middle.x, middle.y) &&
            canvas_at(canvas, middle.x, middle.y)->code == ' ') {
            brush_put(brush, canvas, middle, U'○');
            continue;
        }
        int dots = 4 * (int)ceil(1.4 * radius);
        for (int dot = 0; dot < dots; dot++) {
            Point offset = point_turned((Point){radius, 0}, 2 * G_PI * dot / dots);
            put_dot(canvas, (Point){round(centre.x) + offset.x, round(centre.y) + offset.y}, brush);
        }
    }
}
