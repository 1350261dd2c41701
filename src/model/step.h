/* A pattern is its parent in the search tree plus one step. */
#ifndef LODE_MODEL_STEP_H
#define LODE_MODEL_STEP_H

#include "lode/graph.h"
#include "model/vector.h"

/* The first step of every pattern is a lone vertex: `from` is LODE_NONE and `to` is 0. Each later
 * one is an edge, as a tuple of a DFS code. It is forward if `to` is new, and starts a component if
 * `from` is new too. A tree's step hangs the next node in preorder, `to`, under `from`. */
typedef struct {
    uint32_t from, to;
    lode_label from_label, edge_label, to_label;
    uint32_t reversed; /* 1 if the directed edge points from `to` to `from` */
} Step;

static inline Step step_of_vertex(lode_label label) {
    return (Step){.from = LODE_NONE, .to_label = label};
}

static inline bool step_equal(const Step *a, const Step *b) {
    return a->from == b->from && a->to == b->to && a->from_label == b->from_label &&
           a->edge_label == b->edge_label && a->to_label == b->to_label &&
           a->reversed == b->reversed;
}

/* A pattern that grows and shrinks a step at a time. All zeros is the empty pattern. */
typedef struct {
    lode_graph graph;
    VECTOR(Step) steps;
    Numbers labels;
    VECTOR(lode_edge) edges;
    Numbers sizes; /* the vertex count before each step */
} StepPath;

bool step_path_push(lode_job *job, StepPath *path, const Step *step);
void step_path_pop(StepPath *path);
void step_path_free(lode_job *job, StepPath *path);

#endif
