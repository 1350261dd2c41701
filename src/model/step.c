#include "model/step.h"

static bool make_room(lode_job *job, StepPath *path) {
    size_t steps = path->steps.count + 1;
    bool made =
        VECTOR_RESERVE(job, &path->steps, steps) && VECTOR_RESERVE(job, &path->sizes, steps) &&
        VECTOR_RESERVE(job, &path->edges, steps) && VECTOR_RESERVE(job, &path->labels, 2 * steps);
    path->graph.labels = path->labels.items;
    path->graph.edges = path->edges.items;
    return made;
}

bool step_path_push(lode_job *job, StepPath *path, const Step *step) {
    if (!make_room(job, path)) {
        return false;
    }
    lode_graph *graph = &path->graph;
    path->sizes.items[path->steps.count] = graph->vertex_count;
    path->steps.items[path->steps.count++] = *step;
    if (step->from == graph->vertex_count) {
        path->labels.items[graph->vertex_count++] = step->from_label;
    }
    if (step->to == graph->vertex_count) {
        path->labels.items[graph->vertex_count++] = step->to_label;
    }
    if (step->from != LODE_NONE) {
        path->edges.items[graph->edge_count++] =
            step->reversed ? (lode_edge){step->to, step->from, step->edge_label}
                           : (lode_edge){step->from, step->to, step->edge_label};
    }
    return true;
}

void step_path_pop(StepPath *path) {
    size_t left = --path->steps.count;
    path->graph.vertex_count = path->sizes.items[left];
    path->graph.edge_count -= left > 0;
}

void step_path_free(lode_job *job, StepPath *path) {
    VECTOR_FREE(job, &path->steps);
    VECTOR_FREE(job, &path->labels);
    VECTOR_FREE(job, &path->edges);
    VECTOR_FREE(job, &path->sizes);
    path->graph = (lode_graph){0};
}
