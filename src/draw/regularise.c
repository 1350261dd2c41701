/* neato sets all distances by the lengths of paths, which stretches rings and straightens chains.
 * Starting from its layout, this satisfies only local distances, one after another. */
#include "draw/layout.h"

enum {
    ROUNDS = 100
};

/* Vertices that nothing joins keep at least this far apart. */
static const double ELBOW_ROOM = 1.45;

static void pull(Point *a, Point *b, double length, double stiffness) {
    double distance = fmax(point_distance(*a, *b), 1e-6);
    double part = stiffness * (distance - length) / distance / 2;
    Point shift = {(b->x - a->x) * part, (b->y - a->y) * part};
    *a = (Point){a->x + shift.x, a->y + shift.y};
    *b = (Point){b->x - shift.x, b->y - shift.y};
}

/* Opens or closes the angle at `corner` a little. The three points' centre stays where it is. */
static void bend(Point *corner, Point *a, Point *b, double wanted) {
    Point one = {a->x - corner->x, a->y - corner->y}, other = {b->x - corner->x, b->y - corner->y};
    double angle = atan2(point_side(*corner, *a, *b), one.x * other.x + one.y * other.y);
    double turn = 0.2 * (angle - copysign(wanted, angle));
    Point shift_a = {-one.y * turn, one.x * turn}, shift_b = {other.y * turn, -other.x * turn};
    *a = (Point){a->x + shift_a.x, a->y + shift_a.y};
    *b = (Point){b->x + shift_b.x, b->y + shift_b.y};
    *corner = (Point){corner->x - shift_a.x - shift_b.x, corner->y - shift_a.y - shift_b.y};
}

/* Moves the links of each chain to alternate sides, so that it will settle into a zigzag. */
static void kink_chains(const Topology *topology, const uint32_t *members, uint32_t count,
                        Point *points) {
    double sides[FIGURE_MAX_VERTICES] = {0};
    Point shifts[FIGURE_MAX_VERTICES] = {{0, 0}};
    sides[members[0]] = 0.17;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t vertex = members[i], first = topology->starts[vertex];
        const Incidence *around = &topology->neighbours[first];
        uint32_t degree = topology->starts[vertex + 1] - first;
        if (degree == 2 && topology->ring_sizes[around[0].edge] == 0) {
            bool second_is_later = sides[around[1].vertex] == 0;
            Point a = points[around[!second_is_later].vertex];
            Point b = points[around[second_is_later].vertex];
            shifts[i] = (Point){(a.y - b.y) * sides[vertex], (b.x - a.x) * sides[vertex]};
        }
        for (uint32_t n = 0; n < degree; n++) {
            if (sides[around[n].vertex] == 0) {
                sides[around[n].vertex] = -sides[vertex];
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        points[members[i]].x += shifts[i].x;
        points[members[i]].y += shifts[i].y;
    }
}

static void pull_round(const Topology *topology, uint32_t vertex, Point *points) {
    const Figure *figure = topology->figure;
    const Incidence *first = &topology->neighbours[topology->starts[vertex]];
    const Incidence *end = &topology->neighbours[topology->starts[vertex + 1]];
    for (const Incidence *a = first; a < end; a++) {
        pull(&points[vertex], &points[a->vertex], 1, 0.5);
        for (const Incidence *b = first; figure->molecule && end - first <= 3 && b < a; b++) {
            bool linear = figure->edges[a->edge].stroke == STROKE_TRIPLE ||
                          figure->edges[b->edge].stroke == STROKE_TRIPLE;
            bend(&points[vertex], &points[a->vertex], &points[b->vertex],
                 linear ? G_PI : 2 * G_PI / 3);
        }
    }
}

void layout_regularise(const Topology *topology, const uint32_t *members, uint32_t count,
                       Point *points) {
    bool inside[FIGURE_MAX_VERTICES] = {false};
    for (uint32_t i = 0; i < count; i++) {
        inside[members[i]] = true;
    }
    if (topology->figure->molecule) {
        kink_chains(topology, members, count, points);
    }
    for (int round = 0; round < ROUNDS; round++) {
        for (uint32_t i = 0; i < count; i++) {
            pull_round(topology, members[i], points);
            for (uint32_t j = 0; j < i; j++) {
                if (point_distance(points[members[i]], points[members[j]]) < ELBOW_ROOM) {
                    pull(&points[members[i]], &points[members[j]], ELBOW_ROOM, 0.05);
                }
            }
        }
        for (guint i = 0; i < topology->chords->len; i++) {
            const Chord *chord = &g_array_index(topology->chords, Chord, i);
            if (inside[chord->from]) {
                pull(&points[chord->from], &points[chord->to], chord->length, 0.6);
            }
        }
    }
}
