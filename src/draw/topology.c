#include "draw/topology.h"

#include <string.h>

static void list_neighbours(Topology *topology) {
    const Figure *figure = topology->figure;
    uint32_t count = 0, listed_for[FIGURE_MAX_VERTICES];
    memset(listed_for, 0xff, sizeof listed_for);
    for (uint32_t vertex = 0; vertex < figure->vertex_count; vertex++) {
        for (uint32_t i = 0; i < figure->edge_count; i++) {
            const FigureEdge *edge = &figure->edges[i];
            uint32_t other = edge->from == vertex ? edge->to : edge->from;
            bool touches = edge->from == vertex || edge->to == vertex;
            if (touches && other != vertex && listed_for[other] != vertex) {
                listed_for[other] = vertex;
                topology->neighbours[count++] = (Incidence){other, i};
            }
        }
        topology->starts[vertex + 1] = count;
    }
}

static void list_components(Topology *topology) {
    bool seen[FIGURE_MAX_VERTICES] = {false};
    uint32_t count = 0;
    for (uint32_t first = 0; first < topology->figure->vertex_count; first++) {
        if (seen[first]) {
            continue;
        }
        seen[first] = true;
        topology->members[count++] = first;
        for (uint32_t next = count - 1; next < count; next++) {
            uint32_t vertex = topology->members[next];
            for (uint32_t i = topology->starts[vertex]; i < topology->starts[vertex + 1]; i++) {
                uint32_t other = topology->neighbours[i].vertex;
                if (!seen[other]) {
                    seen[other] = true;
                    topology->members[count++] = other;
                }
            }
        }
        topology->component_starts[++topology->component_count] = count;
    }
}

uint32_t topology_ring(const Topology *topology, uint32_t start, uint32_t end, uint32_t *path) {
    uint32_t towards_end[FIGURE_MAX_VERTICES], queue[FIGURE_MAX_VERTICES] = {0}, count = 1;
    memset(towards_end, 0xff, sizeof towards_end);
    queue[0] = towards_end[end] = end;
    for (uint32_t next = 0; next < count && towards_end[start] == LODE_NONE; next++) {
        uint32_t vertex = queue[next];
        for (uint32_t i = topology->starts[vertex]; i < topology->starts[vertex + 1]; i++) {
            Incidence other = topology->neighbours[i];
            if (towards_end[other.vertex] == LODE_NONE &&
                !(vertex == end && other.vertex == start)) {
                towards_end[other.vertex] = vertex;
                queue[count++] = other.vertex;
            }
        }
    }
    if (start == end || towards_end[start] == LODE_NONE) {
        return 0;
    }
    uint32_t size = 0;
    for (uint32_t vertex = start; vertex != end; vertex = towards_end[vertex]) {
        path[size++] = vertex;
    }
    path[size++] = end;
    return size;
}

bool ring_has_edge(const Ring *ring, const FigureEdge *edge) {
    for (uint32_t i = 0; i < ring->size; i++) {
        uint32_t a = ring->vertices[i], b = ring->vertices[(i + 1) % ring->size];
        if ((edge->from == a && edge->to == b) || (edge->from == b && edge->to == a)) {
            return true;
        }
    }
    return false;
}

static void add_ring(Topology *topology, const uint32_t *path, uint32_t size) {
    const Figure *figure = topology->figure;
    Ring ring = {.size = size, .aromatic = figure->molecule && size > 3};
    memcpy(ring.vertices, path, size * sizeof *path);
    for (const FigureEdge *edge = figure->edges; edge < figure->edges + figure->edge_count;
         edge++) {
        ring.aromatic &= edge->stroke == STROKE_DOTTED || !ring_has_edge(&ring, edge);
    }
    g_array_append_val(topology->rings, ring);
    for (uint32_t i = 0; i < size; i++) {
        for (uint32_t j = i + 2; j < size && j - i + 2 <= size; j++) {
            Chord chord = {path[i], path[j], sin(G_PI * (j - i) / size) / sin(G_PI / size)};
            g_array_append_val(topology->chords, chord);
        }
    }
}

static void list_rings(Topology *topology) {
    GArray *rings = topology->rings;
    for (uint32_t i = 0; i < topology->figure->edge_count; i++) {
        const FigureEdge *edge = &topology->figure->edges[i];
        uint32_t path[FIGURE_MAX_VERTICES];
        uint32_t size = topology->ring_sizes[i] =
            topology_ring(topology, edge->from, edge->to, path);
        bool wanted = size > 0 && size <= LARGEST_RING;
        for (guint known = 0; wanted && known < rings->len; known++) {
            wanted = !ring_has_edge(&g_array_index(rings, Ring, known), edge);
        }
        if (wanted) {
            add_ring(topology, path, size);
        }
    }
}

Topology topology_new(const Figure *figure) {
    Topology topology = {.figure = figure,
                         .starts = g_new0(uint32_t, figure->vertex_count + 1),
                         .neighbours = g_new0(Incidence, 2 * figure->edge_count + 1),
                         .ring_sizes = g_new0(uint32_t, figure->edge_count + 1),
                         .component_starts = g_new0(uint32_t, figure->vertex_count + 1),
                         .members = g_new0(uint32_t, figure->vertex_count + 1),
                         .rings = g_array_new(FALSE, FALSE, sizeof(Ring)),
                         .chords = g_array_new(FALSE, FALSE, sizeof(Chord))};
    list_neighbours(&topology);
    list_components(&topology);
    list_rings(&topology);
    return topology;
}

void topology_free(Topology *topology) {
    g_array_unref(topology->chords);
    g_array_unref(topology->rings);
    g_free(topology->members);
    g_free(topology->component_starts);
    g_free(topology->ring_sizes);
    g_free(topology->neighbours);
    g_free(topology->starts);
}

uint32_t topology_busiest(const Topology *topology, const uint32_t *vertices, uint32_t count) {
    uint32_t busiest = vertices[0];
    for (uint32_t i = 1; i < count; i++) {
        const uint32_t *start = &topology->starts[vertices[i]], *best = &topology->starts[busiest];
        busiest = start[1] - start[0] > best[1] - best[0] ? vertices[i] : busiest;
    }
    return busiest;
}

bool topology_is_simple(const Topology *topology) {
    return topology->starts[topology->figure->vertex_count] == 2 * topology->figure->edge_count;
}

bool topology_is_corner(const Topology *topology, const Point *points, uint32_t vertex) {
    const Incidence *neighbours = &topology->neighbours[topology->starts[vertex]];
    uint32_t degree = topology->starts[vertex + 1] - topology->starts[vertex];
    if (degree != 2) {
        return degree > 0;
    }
    Point a = points[neighbours[0].vertex], b = points[neighbours[1].vertex];
    return point_distance(a, b) <
           0.975 * (point_distance(a, points[vertex]) + point_distance(points[vertex], b));
}

/* How far `point` is inside the nearest side; not positive if it is outside one. */
static double ring_clearance(const Ring *ring, const Point *points, Point point) {
    double least = INFINITY, most = -INFINITY;
    for (uint32_t i = 0; i < ring->size; i++) {
        Point a = points[ring->vertices[i]], b = points[ring->vertices[(i + 1) % ring->size]];
        double distance = point_side(a, b, point) / fmax(point_distance(a, b), 1e-9);
        least = fmin(least, distance);
        most = fmax(most, distance);
    }
    return fmax(least, -most);
}

bool ring_takes_circle(const Ring *ring, const Point *points, uint32_t count, Point *centre,
                       double *radius) {
    if (!ring->aromatic) {
        return false;
    }
    *centre = (Point){0, 0};
    for (uint32_t i = 0; i < ring->size; i++) {
        centre->x += points[ring->vertices[i]].x / ring->size;
        centre->y += points[ring->vertices[i]].y / ring->size;
    }
    *radius = ring_clearance(ring, points, *centre);
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        if (ring_clearance(ring, points, points[vertex]) > 1e-6) {
            return false;
        }
    }
    return *radius > 1e-6;
}
