#include "draw/ladder.h"

#include "draw/layout.h"
#include "draw/rewrite.h"
#include "model/text.h"

enum {
    SHORT_LABEL = 14,
    LONG_LABEL = 40,
    SMALL_PANE_COLUMNS = 34,
    MOST_TRIES = 10,
    MOST_EFFORT = 2000000, /* some tenths of a second */
    EDGES_REROUTED = 150
};

static const double IF_IT_FITS = 1, IF_THERE_IS_ROOM = 0.7, ON_ZOOMING = 0;

typedef struct {
    Ladder *ladder;
    const Topology *topology;
    Spot spots[FIGURE_MAX_VERTICES];
    PlotStyle style;
    size_t effort; /* the routers' so far */
    lode_job *job;
} Builder;

static unsigned faults_of(const Plot *plot) {
    return 2 * plot->missing + plot->doubtful;
}

/* Only the plots with the fewest faults are kept. */
static void add_plot(Ladder *ladder, Plot plot, double share) {
    while (ladder->count > 0 && faults_of(&ladder->plots[ladder->count - 1]) > faults_of(&plot)) {
        canvas_free(&ladder->plots[--ladder->count].canvas);
    }
    const Plot *last = ladder->count > 0 ? &ladder->plots[ladder->count - 1] : NULL;
    if (ladder->count == MOST_PLOTS || (last && faults_of(last) < faults_of(&plot))) {
        canvas_free(&plot.canvas);
        return;
    }
    ladder->shares[ladder->count] = last ? share : IF_IT_FITS;
    ladder->plots[ladder->count++] = plot;
}

static void plot_trees(Ladder *ladder, const Figure *figure, bool ascii, Point *points) {
    const struct {
        Spot step;
        int longest;
        double share;
    } sizes[] = {{{1, 2}, SHORT_LABEL, IF_IT_FITS},
                 {{2, 2}, LONG_LABEL, IF_IT_FITS},
                 {{3, 3}, LONG_LABEL, IF_THERE_IS_ROOM},
                 {{6, 4}, 2 * LONG_LABEL, ON_ZOOMING}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        PlotStyle style = {.step = sizes[i].step, .longest = sizes[i].longest, .ascii = ascii};
        add_plot(ladder, plot_tree(figure, style, points), sizes[i].share);
    }
}

/* Early edges take the best ways, so a tangled plot is tried again with them in other orders. */
static void plot_at(Builder *builder, int across, int down, double share) {
    if (builder->effort > MOST_EFFORT) {
        return;
    }
    PlotStyle style = builder->style;
    style.step = (Spot){across, down};
    Plot best = plot_graph(builder->topology, builder->spots, style, builder->job);
    unsigned tries = MIN(EDGES_REROUTED / (builder->topology->figure->edge_count + 1), MOST_TRIES);
    for (style.shuffle = 1; style.shuffle < tries && faults_of(&best) + best.tangles > 0 &&
                            best.effort < MOST_EFFORT / 100;
         style.shuffle++) {
        Plot plot = plot_graph(builder->topology, builder->spots, style, builder->job);
        bool better = faults_of(&plot) != faults_of(&best) ? faults_of(&plot) < faults_of(&best)
                                                           : plot.tangles < best.tangles;
        canvas_free(better ? &best.canvas : &plot.canvas);
        best = better ? plot : best;
    }
    builder->effort += best.effort;
    add_plot(builder->ladder, best, share);
}

static bool has_faults(const Builder *builder) {
    return faults_of(&builder->ladder->plots[0]) > 0;
}

static bool has_slanted_edges(const Figure *figure, const Spot *spots) {
    for (uint32_t i = 0; i < figure->edge_count; i++) {
        Spot from = spots[figure->edges[i].from], to = spots[figure->edges[i].to];
        if (from.x != to.x && from.y != to.y) {
            return true;
        }
    }
    return false;
}

/* The mean widths of a vertex and of a level edge, in cells. */
static void measure_labels(const Figure *figure, int *vertex_width, int *edge_width) {
    size_t vertices = 0, edges = 0;
    for (uint32_t i = 0; i < figure->vertex_count; i++) {
        const FigureVertex *vertex = &figure->vertices[i];
        vertices += CLAMP(text_width(vertex->label), 1, SHORT_LABEL) +
                    (vertex->caption ? text_width(vertex->caption) : 0);
    }
    for (uint32_t i = 0; !figure->keyed_strokes && i < figure->edge_count; i++) {
        const char *label = figure->edges[i].label;
        edges += label ? MIN(text_width(label), SHORT_LABEL) : 0;
    }
    uint32_t vertex_count = MAX(figure->vertex_count, 1), edge_count = MAX(figure->edge_count, 1);
    *vertex_width = (int)((vertices + vertex_count / 2) / vertex_count) +
                    (edges > 0 && !figure->molecule ? 2 : 0);
    *edge_width = (int)((edges + edge_count - 1) / edge_count) + 3;
}

static bool plot_on_lattice(Builder *builder, Point *points) {
    const Figure *figure = builder->topology->figure;
    int vertex_width = 0, edge_width = 0;
    measure_labels(figure, &vertex_width, &edge_width);
    int columns = 2 * MAX((SMALL_PANE_COLUMNS - vertex_width) / (vertex_width + edge_width), 1);
    if (!layout_springs(builder->topology, points, builder->job)) {
        return false;
    }
    layout_lattice(builder->topology, points, columns, builder->spots, builder->job);
    /* Diagonals only meet short labels well, and make poor arrows. */
    builder->style.square = figure->directed || vertex_width > 4;
    if (!has_slanted_edges(figure, builder->spots)) {
        plot_at(builder, 1, 2, IF_IT_FITS);
    }
    plot_at(builder, 2, 2, IF_IT_FITS);
    builder->style.longest = LONG_LABEL;
    return true;
}

/* Branches may share a line in a tree, so it has room for any number of them. */
static void plot_as_tree(Builder *builder, const Topology *topology) {
    Figure *tree = has_faults(builder) ? rewrite_as_tree(topology) : NULL;
    if (tree) {
        Point points[FIGURE_MAX_VERTICES];
        plot_trees(builder->ladder, tree, builder->style.ascii, points);
        figure_free(tree);
    }
}

/* `layered` says that the builder's spots are in layers, which are then kept. */
static void plot_with_waypoints(Builder *plain, bool layered) {
    const Figure *figure = plain->topology->figure;
    bool upward[FIGURE_MAX_EDGES] = {false};
    for (uint32_t i = 0; i < figure->edge_count; i++) {
        upward[i] = plain->spots[figure->edges[i].from].y > plain->spots[figure->edges[i].to].y;
    }
    Figure *split = rewrite_with_waypoints(figure, upward);
    if (!split) {
        return;
    }
    Topology topology = topology_new(split);
    Builder builder = *plain;
    Point points[FIGURE_MAX_VERTICES];
    builder.topology = &topology;
    builder.style.square = true;
    if (layered ? layout_layers(split, upward, builder.spots) : plot_on_lattice(&builder, points)) {
        if (layered) {
            plot_at(&builder, 3, 2, IF_IT_FITS);
        }
        plot_at(&builder, 5, 3, ON_ZOOMING);
    }
    plot_as_tree(&builder, &topology);
    plain->effort = builder.effort;
    topology_free(&topology);
    figure_free(split);
}

static bool plot_graphs(Builder *builder, Point *points) {
    const Figure *figure = builder->topology->figure;
    if (!plot_on_lattice(builder, points)) {
        return false;
    }
    bool layered = figure->directed && figure->edge_count <= FIGURE_MAX_LAYERED_EDGES &&
                   layout_layers(figure, NULL, builder->spots);
    if (layered) {
        plot_at(builder, 3, 2, IF_IT_FITS);
    }
    plot_at(builder, 3 + layered, 3, IF_THERE_IS_ROOM);
    plot_as_tree(builder, builder->topology);
    if (has_faults(builder)) {
        plot_with_waypoints(builder, layered);
    }
    builder->style.keyed = has_faults(builder);
    plot_at(builder, 4 + 2 * layered, 4, ON_ZOOMING);
    if (has_faults(builder) && figure->edge_count <= FIGURE_MAX_LAYERED_EDGES) {
        builder->style.square = true;
        plot_at(builder, 10, 6, ON_ZOOMING);
    }
    return true;
}

bool ladder_build(Ladder *ladder, const Topology *topology, bool ascii, Point *points,
                  lode_job *job) {
    if (topology->figure->tree) {
        plot_trees(ladder, topology->figure, ascii, points);
        return true;
    }
    Builder builder = {.ladder = ladder,
                       .topology = topology,
                       .style = {.longest = SHORT_LABEL, .ascii = ascii, .keyed = true},
                       .job = job};
    return plot_graphs(&builder, points);
}

void ladder_free(Ladder *ladder) {
    for (int i = 0; i < ladder->count; i++) {
        canvas_free(&ladder->plots[i].canvas);
    }
}
