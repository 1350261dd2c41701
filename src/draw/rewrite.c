#include "draw/rewrite.h"

#include <string.h>

enum {
    SMALLEST_BUNDLE = 7
};

static Figure *figure_like(const Figure *figure, uint32_t vertex_count, uint32_t edge_count) {
    Figure *like = figure_new(vertex_count, edge_count);
    like->directed = figure->directed;
    like->molecule = figure->molecule;
    like->keyed_strokes = figure->keyed_strokes;
    return like;
}

/* The end of the edge that has no other edge, or LODE_NONE. */
static uint32_t leaf_of(const FigureEdge *edge, const uint32_t *degrees) {
    return degrees[edge->to] == 1 ? edge->to : degrees[edge->from] == 1 ? edge->from : LODE_NONE;
}

static bool are_twins(const Figure *figure, const uint32_t *degrees, const FigureEdge *a,
                      const FigureEdge *b) {
    uint32_t leaf_a = leaf_of(a, degrees), leaf_b = leaf_of(b, degrees);
    if (leaf_a == LODE_NONE || leaf_b == LODE_NONE) {
        return false;
    }
    const FigureVertex *one = &figure->vertices[leaf_a], *other = &figure->vertices[leaf_b];
    return a->from + a->to - leaf_a == b->from + b->to - leaf_b &&
           (!figure->directed || (a->to == leaf_a) == (b->to == leaf_b)) &&
           a->stroke == b->stroke && a->emphasis == b->emphasis &&
           g_strcmp0(a->label, b->label) == 0 && one->emphasis == other->emphasis &&
           strcmp(one->label, other->label) == 0 && !one->caption && !other->caption;
}

/* How many leaves each vertex stands for: 0 if it is in another's bundle. */
static uint32_t count_bundles(const Figure *figure, uint32_t *sizes) {
    uint32_t degrees[FIGURE_MAX_VERTICES] = {0}, dropped = 0;
    const FigureEdge *end = figure->edges + figure->edge_count;
    for (const FigureEdge *edge = figure->edges; edge < end; edge++) {
        degrees[edge->from]++;
        degrees[edge->to]++;
    }
    for (const FigureEdge *edge = figure->edges; edge < end; edge++) {
        uint32_t twins = 0, earlier = 0;
        for (const FigureEdge *other = figure->edges; other < end; other++) {
            bool twin = are_twins(figure, degrees, edge, other);
            twins += twin;
            earlier += twin && other < edge;
        }
        if (twins >= SMALLEST_BUNDLE) {
            sizes[leaf_of(edge, degrees)] = earlier > 0 ? 0 : twins;
            dropped += earlier > 0;
        }
    }
    return dropped;
}

Figure *rewrite_bundled(const Figure *figure, bool ascii) {
    uint32_t sizes[FIGURE_MAX_VERTICES], numbers[FIGURE_MAX_VERTICES] = {0};
    for (uint32_t i = 0; i < FIGURE_MAX_VERTICES; i++) {
        sizes[i] = 1;
    }
    uint32_t dropped = figure->tree ? 0 : count_bundles(figure, sizes), vertices = 0, edges = 0;
    if (dropped == 0) {
        return NULL;
    }
    Figure *bundled =
        figure_like(figure, figure->vertex_count - dropped, figure->edge_count - dropped);
    for (uint32_t i = 0; i < figure->vertex_count; i++) {
        if (sizes[i] > 0) {
            bundled->vertices[numbers[i] = vertices++] = figure->vertices[i];
        }
        if (sizes[i] > 1) {
            g_autofree char *times = g_strdup_printf("%s%u", ascii ? "x" : "×", sizes[i]);
            figure_set_caption(bundled, numbers[i], times);
        }
    }
    for (uint32_t i = 0; i < figure->edge_count; i++) {
        FigureEdge edge = figure->edges[i];
        if (sizes[edge.from] > 0 && sizes[edge.to] > 0) {
            edge.from = numbers[edge.from];
            edge.to = numbers[edge.to];
            bundled->edges[edges++] = edge;
        }
    }
    return bundled;
}

static bool takes_waypoint(const FigureEdge *edge) {
    return edge->label && edge->from != edge->to;
}

Figure *rewrite_with_waypoints(const Figure *figure, bool *upward) {
    uint32_t vertex = figure->vertex_count, edge = figure->edge_count, labels = 0;
    for (uint32_t i = 0; i < edge; i++) {
        labels += takes_waypoint(&figure->edges[i]);
    }
    if (labels == 0 || vertex + labels > FIGURE_MAX_VERTICES ||
        edge + labels > FIGURE_MAX_LAYERED_EDGES) {
        return NULL;
    }
    Figure *split = figure_like(figure, vertex + labels, edge + labels);
    split->keyed_strokes = split->molecule = false;
    memcpy(split->vertices, figure->vertices, vertex * sizeof *split->vertices);
    memcpy(split->edges, figure->edges, edge * sizeof *split->edges);
    for (uint32_t i = 0; i < figure->edge_count; i++) {
        FigureEdge *first = &split->edges[i];
        if (takes_waypoint(first)) {
            split->vertices[vertex] = (FigureVertex){
                .label = first->label, .emphasis = first->emphasis, .waypoint = true};
            upward[edge] = upward[i];
            Stroke stroke = figure->keyed_strokes ? STROKE_SINGLE : first->stroke;
            split->edges[edge++] =
                (FigureEdge){vertex, first->to, NULL, stroke, first->emphasis, first->source};
            *first =
                (FigureEdge){first->from, vertex++, NULL, stroke, first->emphasis, first->source};
        }
    }
    return split;
}

static bool is_plain_tree(const Topology *topology) {
    const Figure *figure = topology->figure;
    bool plain = !figure->directed && topology->component_count == 1 &&
                 figure->edge_count + 1 == figure->vertex_count;
    for (uint32_t i = 0; i < figure->edge_count; i++) {
        plain &= figure->edges[i].stroke == STROKE_SINGLE &&
                 (!figure->edges[i].label || figure->keyed_strokes);
    }
    return plain;
}

Figure *rewrite_as_tree(const Topology *topology) {
    if (!is_plain_tree(topology)) {
        return NULL;
    }
    const Figure *figure = topology->figure;
    Figure *tree = figure_new(figure->vertex_count, figure->edge_count);
    tree->tree = true;
    struct {
        Incidence way;
        uint32_t parent;
    } stack[FIGURE_MAX_VERTICES] = {
        {{topology_busiest(topology, topology->members, figure->vertex_count), LODE_NONE}, 0}};
    for (uint32_t waiting = 1, node = 0; waiting > 0; node++) {
        Incidence way = stack[--waiting].way;
        tree->vertices[node] = figure->vertices[way.vertex];
        if (node > 0) {
            tree->edges[node - 1] = (FigureEdge){stack[waiting].parent, node,
                                                 .emphasis = figure->edges[way.edge].emphasis};
        }
        for (uint32_t i = topology->starts[way.vertex + 1]; i-- > topology->starts[way.vertex];) {
            if (topology->neighbours[i].edge != way.edge) {
                stack[waiting].way = topology->neighbours[i];
                stack[waiting++].parent = node;
            }
        }
    }
    return tree;
}
