/* A figure's neighbours, components and rings, with direction ignored. */
#ifndef LODE_DRAW_TOPOLOGY_H
#define LODE_DRAW_TOPOLOGY_H

#include "draw/figure.h"
#include "draw/geometry.h"

typedef struct {
    uint32_t vertex, edge;
} Incidence;

enum {
    LARGEST_RING = 8
};

/* Vertices in order round a ring. */
typedef struct {
    uint32_t size;
    uint32_t vertices[LARGEST_RING];
    bool aromatic;
} Ring;

/* How far apart two vertices of a ring would be if it were regular, with sides of 1. */
typedef struct {
    uint32_t from, to;
    double length;
} Chord;

typedef struct {
    const Figure *figure;
    /* Vertex v has neighbours[starts[v]] up to starts[v + 1]. Loops and all but the first of
     * parallel edges are left out. */
    uint32_t *starts;
    Incidence *neighbours;
    uint32_t *ring_sizes; /* by edge: its shortest ring, or 0 */
    /* Component c has members[component_starts[c]] up to component_starts[c + 1]. */
    uint32_t component_count;
    uint32_t *component_starts, *members;
    GArray *rings;  /* of Ring: the smallest ones */
    GArray *chords; /* of Chord */
} Topology;

/* The figure is within the limits of figure.h. */
Topology topology_new(const Figure *figure);
void topology_free(Topology *topology);

/* Fills `path` with the shortest ring through the edge from `start` to `end`, in order from
 * `start`, `end` last. Returns its size, or 0 if there is none. */
uint32_t topology_ring(const Topology *topology, uint32_t start, uint32_t end, uint32_t *path);

/* The first of these vertices that has the most neighbours. */
uint32_t topology_busiest(const Topology *topology, const uint32_t *vertices, uint32_t count);

/* No loops and no parallel edges. */
bool topology_is_simple(const Topology *topology);

/* Whether the vertex would show without a label: as a bend, a fork or the end of a line. */
bool topology_is_corner(const Topology *topology, const Point *points, uint32_t vertex);

bool ring_has_edge(const Ring *ring, const FigureEdge *edge);

/* Whether a circle can stand in the ring for its aromatic bonds: it must be drawn round its centre,
 * with no vertex inside. `radius` receives the distance from the centre to the nearest side. */
bool ring_takes_circle(const Ring *ring, const Point *points, uint32_t count, Point *centre,
                       double *radius);

#endif
