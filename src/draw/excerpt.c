#include "draw/excerpt.h"

#include "model/vector.h"

#include <stdlib.h>

enum {
    SURROUNDING_VERTICES = 60
};

uint32_t excerpt_find(const uint32_t *list, uint32_t count, uint32_t number) {
    const uint32_t *found = bsearch(&number, list, count, sizeof *list, numbers_compare);
    return found ? (uint32_t)(found - list) : LODE_NONE;
}

static bool has_vertex(const Excerpt *excerpt, uint32_t vertex) {
    return excerpt_find(excerpt->vertices, excerpt->vertex_count, vertex) != LODE_NONE;
}

static void offer_edge(Excerpt *excerpt, const lode_graph *graph, uint32_t edge) {
    if (excerpt->edge_count == FIGURE_MAX_EDGES || !has_vertex(excerpt, graph->edges[edge].from) ||
        !has_vertex(excerpt, graph->edges[edge].to)) {
        return;
    }
    for (uint32_t i = 0; i < excerpt->edge_count; i++) {
        if (excerpt->edges[i] == edge) {
            return;
        }
    }
    excerpt->edges[excerpt->edge_count++] = edge;
}

/* The `wanted` edges come first, in case there is no room for all. */
static void choose_edges(Excerpt *excerpt, const lode_graph *graph, const uint32_t *wanted,
                         uint32_t wanted_count) {
    excerpt->edge_count = 0;
    for (uint32_t i = 0; i < wanted_count; i++) {
        offer_edge(excerpt, graph, wanted[i]);
    }
    for (uint32_t edge = 0; edge < graph->edge_count; edge++) {
        offer_edge(excerpt, graph, edge);
    }
    qsort(excerpt->edges, excerpt->edge_count, sizeof *excerpt->edges, numbers_compare);
}

void excerpt_start(Excerpt *excerpt, const lode_graph *graph) {
    excerpt->vertex_count = MIN(graph->vertex_count, FIGURE_MAX_VERTICES);
    for (uint32_t vertex = 0; vertex < excerpt->vertex_count; vertex++) {
        excerpt->vertices[vertex] = vertex;
    }
    choose_edges(excerpt, graph, NULL, 0);
}

/* Breadth first, with one pass over the edges for each distance. `rounds` says when each vertex was
 * reached, from 1. */
static bool spread(Excerpt *excerpt, const lode_graph *graph, uint8_t *rounds, lode_job *job) {
    uint32_t wanted = MIN(excerpt->vertex_count + SURROUNDING_VERTICES, FIGURE_MAX_VERTICES);
    uint32_t before = 0;
    for (uint8_t round = 1; before < excerpt->vertex_count; round++) {
        if (job_poll(job) != LODE_OK) {
            return false;
        }
        before = excerpt->vertex_count;
        for (uint32_t i = 0; i < graph->edge_count && excerpt->vertex_count < wanted; i++) {
            const lode_edge *edge = &graph->edges[i];
            uint32_t far = rounds[edge->from] == round ? edge->to : edge->from;
            if (rounds[far] == 0 && (rounds[edge->from] == round || rounds[edge->to] == round)) {
                rounds[far] = round + 1;
                excerpt->vertices[excerpt->vertex_count++] = far;
            }
        }
    }
    return true;
}

bool excerpt_around(Excerpt *excerpt, const lode_graph *graph, const lode_graph *pattern,
                    const lode_match *match, lode_job *job) {
    if (graph->vertex_count <= FIGURE_MAX_VERTICES && graph->edge_count <= FIGURE_MAX_EDGES) {
        excerpt_start(excerpt, graph);
        return true;
    }
    uint8_t *rounds = job_alloc(job, graph->vertex_count, sizeof *rounds);
    if (!rounds) {
        return false;
    }
    excerpt->vertex_count = match ? MIN(pattern->vertex_count, FIGURE_MAX_VERTICES) : 1;
    for (uint32_t i = 0; i < excerpt->vertex_count; i++) {
        excerpt->vertices[i] = match ? match->vertices[i] : 0;
        rounds[excerpt->vertices[i]] = 1;
    }
    bool finished = spread(excerpt, graph, rounds, job);
    job_free(job, rounds);
    qsort(excerpt->vertices, excerpt->vertex_count, sizeof *excerpt->vertices, numbers_compare);
    const uint32_t *matched = match ? match->edges : NULL;
    choose_edges(excerpt, graph, matched, matched ? pattern->edge_count : 0);
    return finished;
}
