/* Characters can draw a straight line in four directions only. This moves a spring layout onto a
 * lattice where the edges take those directions: a beam search places one vertex after another,
 * ring by ring, for several rotations of the layout, and the cheapest drawing wins. */
#include "draw/layout.h"

#include "model/job.h"

#include <stdlib.h>
#include <string.h>

enum {
    WIDEST_BEAM = 16,
    MOST_PAIRS = 500000,
    SMALL_ROWS = 4 /* what fills the smallest pane */
};

/* A lattice step in edge lengths: a hexagon of diagonals and double column steps is regular. */
static const Point STEP = {0.5, 0.866};

typedef struct {
    uint32_t parent; /* the draft that it extends */
    Spot spot;
    double cost;
} Move;

typedef struct {
    Spot spots[FIGURE_MAX_VERTICES]; /* by rank */
    Spot low, high;
    double cost;
} Draft;

/* An edge between two ranks, the later one second. */
typedef struct {
    uint32_t from, to;
    bool on_ring, multiple;
} Link;

/* One component. A vertex's rank is its turn to be placed. */
typedef struct {
    const Topology *topology;
    uint32_t count, order[FIGURE_MAX_VERTICES], ranks[FIGURE_MAX_VERTICES];
    Link links[FIGURE_MAX_EDGES];
    uint32_t link_starts[FIGURE_MAX_VERTICES + 1]; /* by the later rank */
    GArray *chords; /* of Chord, between ranks, the later one second */
    uint32_t chord_starts[FIGURE_MAX_VERTICES + 1];
    Point targets[FIGURE_MAX_VERTICES];
    Draft drafts[2][WIDEST_BEAM], best;
    Move moves[WIDEST_BEAM];
    uint32_t beam, move_count;
    int columns;
} Lattice;

static void give_rank(Lattice *lattice, uint32_t vertex) {
    if (lattice->ranks[vertex] == LODE_NONE) {
        lattice->ranks[vertex] = lattice->count;
        lattice->order[lattice->count++] = vertex;
    }
}

/* Ranks the rest of the smallest ring that leaves the ranked vertices, or else one neighbour. */
static void rank_more(Lattice *lattice) {
    const Topology *topology = lattice->topology;
    uint32_t smallest = LODE_NONE, inside = 0, outside = 0;
    for (uint32_t rank = 0; rank < lattice->count; rank++) {
        uint32_t vertex = lattice->order[rank];
        for (uint32_t i = topology->starts[vertex]; i < topology->starts[vertex + 1]; i++) {
            Incidence other = topology->neighbours[i];
            uint32_t size = topology->ring_sizes[other.edge];
            size = size > 0 ? size : LODE_NONE - 1;
            if (lattice->ranks[other.vertex] == LODE_NONE && size < smallest) {
                smallest = size;
                inside = vertex;
                outside = other.vertex;
            }
        }
    }
    uint32_t ring[FIGURE_MAX_VERTICES], size = topology_ring(topology, outside, inside, ring);
    give_rank(lattice, outside);
    for (uint32_t i = 0; i < size; i++) {
        give_rank(lattice, ring[i]);
    }
}

static void link_rank(Lattice *lattice, uint32_t rank) {
    const Topology *topology = lattice->topology;
    uint32_t vertex = lattice->order[rank], links = lattice->link_starts[rank];
    for (uint32_t i = topology->starts[vertex]; i < topology->starts[vertex + 1]; i++) {
        Incidence other = topology->neighbours[i];
        Stroke stroke = topology->figure->edges[other.edge].stroke;
        if (lattice->ranks[other.vertex] < rank) {
            lattice->links[links++] =
                (Link){lattice->ranks[other.vertex], rank, topology->ring_sizes[other.edge] > 0,
                       stroke == STROKE_DOUBLE || stroke == STROKE_TRIPLE};
        }
    }
    lattice->link_starts[rank + 1] = links;
    g_array_set_size(lattice->chords, lattice->chord_starts[rank]);
    for (guint i = 0; i < topology->chords->len; i++) {
        Chord chord = g_array_index(topology->chords, Chord, i);
        uint32_t other = lattice->ranks[chord.from == vertex ? chord.to : chord.from];
        if ((chord.from == vertex || chord.to == vertex) && other < rank) {
            chord = (Chord){other, rank, chord.length};
            g_array_append_val(lattice->chords, chord);
        }
    }
    lattice->chord_starts[rank + 1] = lattice->chords->len;
}

static void rank_component(Lattice *lattice, const uint32_t *members, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        lattice->ranks[members[i]] = LODE_NONE;
    }
    lattice->count = 0;
    give_rank(lattice, topology_busiest(lattice->topology, members, count));
    while (lattice->count < count) {
        rank_more(lattice);
    }
    for (uint32_t rank = 0; rank < count; rank++) {
        link_rank(lattice, rank);
    }
}

/* How poorly characters draw an edge of this extent. Rings look best with slanted sides, and
 * everything else square. */
static double shape_cost(const Link *link, int across, int down) {
    if (down == 0) {
        return 0.45 * (across - 2);
    }
    if (across == 0) {
        return 0.8 * (down - 1) + (link->on_ring ? 0.15 : 0);
    }
    if (across == down) {
        return 0.9 * (down - 1) + (link->on_ring ? 0 : 0.2) + (link->multiple ? 0.4 : 0);
    }
    return 1.2 + 0.3 * (across + 2 * down);
}

static Point measured(Spot spot) {
    return (Point){spot.x * STEP.x, spot.y * STEP.y};
}

/* How unlike the spring layout's the way from one vertex to another is. */
static double straying(const Lattice *lattice, const Draft *draft, uint32_t from, uint32_t to,
                       Spot spot) {
    Point start = measured(draft->spots[from]), end = measured(spot);
    double x = end.x - start.x - (lattice->targets[to].x - lattice->targets[from].x);
    double y = end.y - start.y - (lattice->targets[to].y - lattice->targets[from].y);
    return x * x + y * y;
}

static double size_cost(const Lattice *lattice, Spot low, Spot high) {
    int columns = high.x - low.x, rows = high.y - low.y;
    double excess = 5.0 * MAX(columns - lattice->columns, 0) / lattice->columns +
                    0.7 * MAX(rows - SMALL_ROWS, 0);
    /* What could be folded into the smallest pane is pressed harder. */
    bool small = 10 * (int)lattice->count <= 7 * (lattice->columns / 2 + 1) * (SMALL_ROWS + 1);
    return 0.3 * columns / lattice->columns + 0.3 * rows + (small ? 2.2 : 1) * excess;
}

static Spot lower(Spot a, Spot b) {
    return (Spot){MIN(a.x, b.x), MIN(a.y, b.y)};
}

static Spot higher(Spot a, Spot b) {
    return (Spot){MAX(a.x, b.x), MAX(a.y, b.y)};
}

static double form_cost(const Lattice *lattice, const Draft *draft, uint32_t rank, Spot spot) {
    double cost = size_cost(lattice, lower(draft->low, spot), higher(draft->high, spot)) -
                  size_cost(lattice, draft->low, draft->high);
    for (uint32_t i = lattice->link_starts[rank]; i < lattice->link_starts[rank + 1]; i++) {
        const Link *link = &lattice->links[i];
        Spot from = draft->spots[link->from];
        cost += shape_cost(link, abs(spot.x - from.x), abs(spot.y - from.y));
        cost +=
            (link->on_ring ? 0.6 : 0.3) * fmin(straying(lattice, draft, link->from, rank, spot), 2);
    }
    for (uint32_t i = lattice->chord_starts[rank]; i < lattice->chord_starts[rank + 1]; i++) {
        const Chord *chord = &g_array_index(lattice->chords, Chord, i);
        double error =
            point_distance(measured(draft->spots[chord->from]), measured(spot)) - chord->length;
        cost += 2.5 * error * error;
    }
    return cost + 0.03 * fmin(straying(lattice, draft, 0, rank, spot), 9);
}

static Point point_of(Spot spot) {
    return (Point){spot.x, spot.y};
}

static bool lies_between(Spot a, Spot b, Spot spot) {
    return (b.x - a.x) * (spot.y - a.y) == (b.y - a.y) * (spot.x - a.x) &&
           (spot.x - a.x) * (spot.x - b.x) + (spot.y - a.y) * (spot.y - b.y) < 0;
}

static double clash_cost(const Lattice *lattice, const Draft *draft, uint32_t rank, Spot spot) {
    const Spot *spots = draft->spots;
    uint32_t first = lattice->link_starts[rank], end = lattice->link_starts[rank + 1];
    double cost = 0;
    for (uint32_t other = 0; other < rank; other++) {
        int across = abs(spots[other].x - spot.x), down = abs(spots[other].y - spot.y);
        if (across <= 1 && down == 0) {
            return INFINITY;
        }
        bool joined = false;
        for (uint32_t i = first; i < end; i++) {
            joined |= lattice->links[i].from == other;
            cost += 5 * lies_between(spots[lattice->links[i].from], spot, spots[other]);
        }
        cost += !joined && across <= 1 && down <= 1 ? 0.12 : 0;
    }
    for (uint32_t old = 0; old < first; old++) {
        Spot a = spots[lattice->links[old].from], b = spots[lattice->links[old].to];
        cost += 5 * lies_between(a, b, spot);
        for (uint32_t i = first; i < end; i++) {
            cost += 4 * segments_cross(point_of(a), point_of(b),
                                       point_of(spots[lattice->links[i].from]), point_of(spot));
        }
    }
    return cost;
}

/* Keeps the moves sorted by cost, and only as many as the beam is wide. */
static void offer(Lattice *lattice, const Draft *drafts, uint32_t parent, uint32_t rank,
                  Spot spot) {
    bool full = lattice->move_count == lattice->beam;
    double bar = full ? lattice->moves[lattice->beam - 1].cost : INFINITY;
    double cost = drafts[parent].cost + form_cost(lattice, &drafts[parent], rank, spot);
    if (cost >= bar || (cost += clash_cost(lattice, &drafts[parent], rank, spot)) >= bar) {
        return;
    }
    uint32_t at = full ? lattice->beam - 1 : lattice->move_count++;
    for (; at > 0 && lattice->moves[at - 1].cost > cost; at--) {
        lattice->moves[at] = lattice->moves[at - 1];
    }
    lattice->moves[at] = (Move){parent, spot, cost};
}

/* Looks round the vertex's first neighbour, and further out if that is crowded. */
static void find_moves(Lattice *lattice, const Draft *drafts, uint32_t draft_count, uint32_t rank) {
    uint32_t anchor = lattice->links[lattice->link_starts[rank]].from;
    lattice->move_count = 0;
    for (int reach = 2; lattice->move_count == 0; reach *= 2) {
        for (uint32_t parent = 0; parent < draft_count; parent++) {
            Spot near = drafts[parent].spots[anchor];
            for (int y = -reach; y <= reach; y++) {
                for (int x = -2 * reach; x <= 2 * reach; x++) {
                    offer(lattice, drafts, parent, rank, (Spot){near.x + x, near.y + y});
                }
            }
        }
    }
}

static void search_beam(Lattice *lattice) {
    Draft *drafts = lattice->drafts[0];
    drafts[0].spots[0] = drafts[0].low = drafts[0].high = (Spot){0, 0};
    drafts[0].cost = 0;
    uint32_t draft_count = 1;
    for (uint32_t rank = 1; rank < lattice->count && drafts[0].cost < lattice->best.cost; rank++) {
        find_moves(lattice, drafts, draft_count, rank);
        Draft *next = lattice->drafts[rank % 2];
        for (draft_count = 0; draft_count < lattice->move_count; draft_count++) {
            const Move *move = &lattice->moves[draft_count];
            Draft *draft = &next[draft_count];
            memcpy(draft->spots, drafts[move->parent].spots, rank * sizeof(Spot));
            draft->spots[rank] = move->spot;
            draft->low = lower(drafts[move->parent].low, move->spot);
            draft->high = higher(drafts[move->parent].high, move->spot);
            draft->cost = move->cost;
        }
        drafts = next;
    }
    if (drafts[0].cost < lattice->best.cost) {
        lattice->best = drafts[0];
    }
}

static void place_component(Lattice *lattice, const Point *points, Point *placed, lode_job *job) {
    static const int degrees[] = {0, 30, -30, 90, 15, -15, 60, -60, 45, -45};
    /* Each draft tests every pair of edges for a crossing. */
    uint32_t parts = MAX(lattice->link_starts[lattice->count], lattice->count),
             drafts = MOST_PAIRS / (parts * parts + 1);
    lattice->beam = CLAMP(drafts, 2, WIDEST_BEAM);
    uint32_t turns = CLAMP(drafts / WIDEST_BEAM, 1, G_N_ELEMENTS(degrees));
    lattice->best.cost = INFINITY;
    for (uint32_t turn = 0; turn < turns && (turn == 0 || job_poll(job) == LODE_OK); turn++) {
        for (uint32_t rank = 0; rank < lattice->count; rank++) {
            lattice->targets[rank] =
                point_turned(points[lattice->order[rank]], degrees[turn] * G_PI / 180);
        }
        search_beam(lattice);
    }
    for (uint32_t rank = 0; rank < lattice->count; rank++) {
        placed[lattice->order[rank]] = point_of(lattice->best.spots[rank]);
    }
}

void layout_lattice(const Topology *topology, const Point *points, int columns, Spot *spots,
                    lode_job *job) {
    Lattice *lattice = g_new0(Lattice, 1);
    Point placed[FIGURE_MAX_VERTICES] = {{0, 0}};
    lattice->topology = topology;
    lattice->columns = columns;
    lattice->chords = g_array_new(FALSE, FALSE, sizeof(Chord));
    for (uint32_t component = 0; component < topology->component_count; component++) {
        const uint32_t *start = &topology->component_starts[component];
        rank_component(lattice, topology->members + start[0], start[1] - start[0]);
        place_component(lattice, points, placed, job);
    }
    g_array_unref(lattice->chords);
    g_free(lattice);
    layout_shelve(topology, placed, (Point){columns < 8 ? 2 : 3, 1}, columns);
    for (uint32_t vertex = 0; vertex < topology->figure->vertex_count; vertex++) {
        spots[vertex] = (Spot){(int)placed[vertex].x, (int)placed[vertex].y};
    }
}
