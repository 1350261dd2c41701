#include "draw/layout.h"

#include "draw/graphviz.h"
#include "draw/graphviz_lock.h"
#include "model/job.h"

#include <string.h>

enum {
    TURNS_TRIED = 36
};

/* One component. Labels are left out, so that no font is loaded. */
typedef struct {
    const Topology *topology;
    const uint32_t *members;
    uint32_t count;
    const FigureEdge *edges[FIGURE_MAX_EDGES];
    uint32_t edge_count;
    Agraph_t *graph;
    Agnode_t *nodes[FIGURE_MAX_VERTICES];
} Springs;

static Agraph_t *open_bare_graph(bool directed) {
    Agraph_t *graph = graphviz_open("layout", directed);
    graphviz_default(graph, AGRAPH, "splines", "none");
    graphviz_default(graph, AGNODE, "label", "");
    graphviz_default(graph, AGNODE, "shape", "box");
    graphviz_default(graph, AGNODE, "width", "0.5");
    graphviz_default(graph, AGNODE, "height", "0.5");
    return graph;
}

static Point node_inches(Agnode_t *node) {
    return (Point){ND_coord(node).x / GRAPHVIZ_POINTS_PER_INCH,
                   -ND_coord(node).y / GRAPHVIZ_POINTS_PER_INCH};
}

static void build_springs(Springs *springs) {
    const Topology *topology = springs->topology;
    springs->graph = open_bare_graph(false);

    for (uint32_t i = 0; i < springs->count; i++) {
        springs->nodes[springs->members[i]] =
            graphviz_node(springs->graph, "v%u", springs->members[i]);
    }
    for (uint32_t i = 0; i < springs->count; i++) {
        uint32_t vertex = springs->members[i];
        for (uint32_t n = topology->starts[vertex]; n < topology->starts[vertex + 1]; n++) {
            Incidence other = topology->neighbours[n];
            if (vertex < other.vertex) {
                agedge(springs->graph, springs->nodes[vertex], springs->nodes[other.vertex], NULL,
                       1);
                springs->edges[springs->edge_count++] = &topology->figure->edges[other.edge];
            }
        }
    }
}

/* Crossings, and vertices that nearly coincide. */
static unsigned count_tangles(const Springs *springs, const Point *points) {
    unsigned tangles = 0;
    for (uint32_t i = 0; i < springs->edge_count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            const FigureEdge *a = springs->edges[i], *b = springs->edges[j];
            tangles +=
                segments_cross(points[a->from], points[a->to], points[b->from], points[b->to]);
        }
    }
    for (uint32_t i = 0; i < springs->count; i++) {
        for (uint32_t j = 0; j < i; j++) {
            tangles +=
                point_distance(points[springs->members[i]], points[springs->members[j]]) < 0.65;
        }
    }
    return tangles;
}

static bool try_seed(Springs *springs, unsigned seed, Point *points) {
    char start[16];
    g_snprintf(start, sizeof start, "%u", seed);
    graphviz_default(springs->graph, AGRAPH, "start", start);
    if (!graphviz_layout(springs->graph, "neato")) {
        return false;
    }
    for (uint32_t i = 0; i < springs->count; i++) {
        points[springs->members[i]] = node_inches(springs->nodes[springs->members[i]]);
    }
    graphviz_forget_layout(springs->graph);
    return true;
}

/* neato's result depends on where it starts, so the least tangled of several is kept. */
static bool untangle(Springs *springs, Point *points, lode_job *job) {
    unsigned seeds = CLAMP(240 / springs->count, 1, 8), fewest = G_MAXUINT;
    for (unsigned seed = 1; seed <= seeds && fewest > 0; seed++) {
        Point tried[FIGURE_MAX_VERTICES];
        if (job_poll(job) != LODE_OK || !try_seed(springs, seed, tried)) {
            return false;
        }
        unsigned tangles = count_tangles(springs, tried);
        for (uint32_t i = 0; tangles < fewest && i < springs->count; i++) {
            points[springs->members[i]] = tried[springs->members[i]];
        }
        fewest = MIN(fewest, tangles);
    }
    return true;
}

/* Keeps the regular shapes unless they tangle the layout. */
static void try_regular_shapes(const Springs *springs, Point *points) {
    Point regular[FIGURE_MAX_VERTICES];
    memcpy(regular, points, springs->topology->figure->vertex_count * sizeof *points);
    layout_regularise(springs->topology, springs->members, springs->count, regular);
    if (count_tangles(springs, regular) <= count_tangles(springs, points)) {
        memcpy(points, regular, springs->topology->figure->vertex_count * sizeof *points);
    }
}

static Extent extent_of_members(const uint32_t *members, uint32_t count, const Point *points,
                                double angle) {
    Point first = point_turned(points[members[0]], angle);
    Extent extent = {first, first};
    for (uint32_t i = 1; i < count; i++) {
        extent = extent_with(extent, point_turned(points[members[i]], angle));
    }
    return extent;
}

/* Turns the component until it is as low as can be with one edge level, or a bond at 30 degrees,
 * and with its first vertex on the left. */
static void lay_lengthwise(const Springs *springs, Point *points) {
    double best = 0, lowest = INFINITY;
    uint32_t edges = MIN(springs->edge_count, TURNS_TRIED),
             tilts = springs->topology->figure->molecule ? 2 : 1;
    for (uint32_t turn = 0; turn < edges * tilts; turn++) {
        const FigureEdge *edge = springs->edges[turn / tilts];
        Point from = points[edge->from], to = points[edge->to];
        double angle = (turn % tilts) * G_PI / 6 - atan2(to.y - from.y, to.x - from.x);
        Extent extent = extent_of_members(springs->members, springs->count, points, angle);
        if (extent.high.y - extent.low.y < lowest) {
            lowest = extent.high.y - extent.low.y;
            double first = point_turned(points[springs->members[0]], angle).x;
            best = 2 * first > extent.low.x + extent.high.x ? angle + G_PI : angle;
        }
    }
    for (uint32_t i = 0; i < springs->count; i++) {
        points[springs->members[i]] = point_turned(points[springs->members[i]], best);
    }
}

static bool lay_component(const Topology *topology, uint32_t component, Point *points,
                          lode_job *job) {
    uint32_t first = topology->component_starts[component];
    Springs springs = {.topology = topology,
                       .members = topology->members + first,
                       .count = topology->component_starts[component + 1] - first};
    if (springs.count <= 2) {
        for (uint32_t i = 0; i < springs.count; i++) {
            points[springs.members[i]] = (Point){i, 0};
        }
        return true;
    }
    graphviz_lock();
    build_springs(&springs);
    bool done = untangle(&springs, points, job);
    agclose(springs.graph);
    graphviz_unlock();
    if (done) {
        try_regular_shapes(&springs, points);
        lay_lengthwise(&springs, points);
    }
    return done;
}

void layout_shelve(const Topology *topology, Point *points, Point gap, double width) {
    /* Many components are better in a block than in a tower. */
    width = fmax(width, gap.x * sqrt(2.0 * topology->component_count));
    Point corner = {0, 0};
    double bottom = 0;
    for (uint32_t component = 0; component < topology->component_count; component++) {
        const uint32_t *members = topology->members + topology->component_starts[component];
        uint32_t count =
            topology->component_starts[component + 1] - topology->component_starts[component];
        Extent extent = extent_of_members(members, count, points, 0);
        if (corner.x > 0 && corner.x + extent.high.x - extent.low.x > width) {
            corner = (Point){0, bottom + gap.y};
        }
        for (uint32_t i = 0; i < count; i++) {
            points[members[i]].x += corner.x - extent.low.x;
            points[members[i]].y += corner.y - extent.low.y;
        }
        corner.x += extent.high.x - extent.low.x + gap.x;
        bottom = fmax(bottom, corner.y + extent.high.y - extent.low.y);
    }
}

bool layout_springs(const Topology *topology, Point *points, lode_job *job) {
    memset(points, 0, topology->figure->vertex_count * sizeof *points);
    for (uint32_t component = 0; component < topology->component_count; component++) {
        if (!lay_component(topology, component, points, job)) {
            return false;
        }
    }
    layout_shelve(topology, points, (Point){1.3, 1.3}, 12);
    return true;
}

bool layout_layers(const Figure *figure, const bool *upward, Spot *spots) {
    Agnode_t *nodes[FIGURE_MAX_VERTICES];
    graphviz_lock();
    /* An inch from one node to the next, both across and down. */
    Agraph_t *graph = open_bare_graph(true);
    graphviz_default(graph, AGRAPH, "nodesep", "0.5");
    graphviz_default(graph, AGRAPH, "ranksep", "0.5");
    graphviz_default(graph, AGRAPH, "nslimit", "20");
    for (uint32_t vertex = 0; vertex < figure->vertex_count; vertex++) {
        nodes[vertex] = graphviz_node(graph, "v%u", vertex);
    }
    for (uint32_t i = 0; i < figure->edge_count; i++) {
        Agnode_t *ends[] = {nodes[figure->edges[i].from], nodes[figure->edges[i].to]};
        bool flipped = upward && upward[i];
        if (ends[0] != ends[1]) {
            agedge(graph, ends[flipped], ends[!flipped], NULL, 1);
        }
    }
    bool done = graphviz_layout(graph, "dot");
    for (uint32_t vertex = 0; done && vertex < figure->vertex_count; vertex++) {
        Point point = node_inches(nodes[vertex]), origin = node_inches(nodes[0]);
        spots[vertex] = (Spot){(int)floor(2 * (point.x - origin.x) + 0.5),
                               (int)floor(point.y - origin.y + 0.5)};
    }
    if (done) {
        graphviz_forget_layout(graph);
    }
    agclose(graph);
    graphviz_unlock();
    return done;
}
