/* gSpan's engine lists extensions in the DFS lexicographic order. With the pattern itself as the
 * only record, taking the first of them again and again spells the minimum code. */
#include "explain/minimum.h"

#include "model/components.h"
#include "model/graph.h"

#include <string.h>

static lode_status take_first_extensions(void *cursor, const lode_graph *graph, lode_job *job,
                                         StepPath *code) {
    while (code->steps.count <= graph->edge_count) {
        CandidateList children;
        TRY(graph_engine.expand(cursor, 1, &children));
        const Candidate *child = children.items, *end = child + children.count;
        while (child < end && (child->fate != CANDIDATE_KEPT || child->support == 0)) {
            child++;
        }
        if (child == end) {
            return job_fail(job, LODE_BAD_QUERY, "this pattern has no DFS code");
        }
        if (!step_path_push(job, code, &child->step)) {
            return LODE_OUT_OF_MEMORY;
        }
        TRY(graph_engine.push(cursor, child));
    }
    return LODE_OK;
}

/* `data` gives the sizes of the label tables. */
static lode_status mine_alone(lode_dataset data, bool directed, const Textbook *textbook,
                              const lode_graph *graph, lode_job *job, StepPath *code) {
    g_autofree bool *none = g_new0(bool, MAX(data.vertex_labels.count, data.edge_labels.count));
    data = (lode_dataset){.record_count = 1,
                          .vertex_starts = (uint32_t[]){0, graph->vertex_count},
                          .edge_starts = (uint32_t[]){0, graph->edge_count},
                          .labels = (lode_label *)graph->labels,
                          .edges = (lode_edge *)graph->edges,
                          .vertex_labels = data.vertex_labels,
                          .edge_labels = data.edge_labels};
    g_autofree uint32_t *component = g_new(uint32_t, graph->vertex_count);
    lode_space space = {.data = &data,
                        .directed = directed,
                        .components = graph_components(graph, component),
                        .max_edges = LODE_NONE,
                        .max_vertices = LODE_NONE,
                        .max_degree = LODE_NONE,
                        .max_depth = LODE_NONE,
                        .excluded_vertices = none,
                        .excluded_edges = none};
    EngineSpec spec = {.space = &space,
                       .records = (uint32_t[]){0},
                       .record_count = 1,
                       .floor = 1,
                       .required_label = LODE_NONE,
                       .textbook = textbook,
                       .job = job};
    void *index = NULL, *cursor = NULL;
    lode_status status = graph_engine.index_new(&spec, &index);
    if (status == LODE_OK) {
        status = graph_engine.cursor_new(index, &cursor);
    }
    if (status == LODE_OK) {
        status = take_first_extensions(cursor, graph, job, code);
    }
    if (cursor) {
        graph_engine.cursor_free(cursor);
    }
    if (index) {
        graph_engine.index_free(index);
    }
    return status;
}

/* Leaves out the first `skipped` nodes, which are a chain above the rest. */
static lode_status spell_tree(const lode_graph *tree, uint32_t skipped, lode_job *job,
                              StepPath *code) {
    for (uint32_t node = skipped; node < tree->vertex_count; node++) {
        Step step = step_of_vertex(tree->labels[node]);
        if (node > skipped) {
            uint32_t parent = tree->edges[node - 1].from;
            step = (Step){parent - skipped, node - skipped, tree->labels[parent],
                          .to_label = step.to_label};
        }
        if (!step_path_push(job, code, &step)) {
            return LODE_OUT_OF_MEMORY;
        }
    }
    return LODE_OK;
}

/* The canonical order of siblings is that of the tree's minimum DFS code, if the code must start at
 * the root. A new vertex above the root, with a label lower than all others, sees to that. */
static lode_status order_siblings(const Teacher *teacher, const lode_graph *tree, lode_job *job,
                                  StepPath *code) {
    lode_dataset data = *teacher->plan.space.data;
    lode_label top = data.vertex_labels.count++;
    g_autofree uint32_t *ranks = g_new0(uint32_t, data.vertex_labels.count);
    for (lode_label label = 0; label < top; label++) {
        ranks[label] = teacher->vertex_ranks[label] + 1;
    }
    g_autofree lode_label *labels = g_new(lode_label, tree->vertex_count + 1);
    g_autofree lode_edge *edges = g_new(lode_edge, tree->vertex_count);
    for (uint32_t node = 0; node < tree->vertex_count; node++) {
        labels[node] = tree->labels[node];
        edges[node] = (lode_edge){node > 0 ? tree->edges[node - 1].from : tree->vertex_count, node,
                                  LODE_BLANK};
    }
    labels[tree->vertex_count] = top;
    lode_graph hung = {tree->vertex_count + 1, tree->vertex_count, labels, edges};
    StepPath sorted = {0};
    lode_status status =
        mine_alone(data, false, &(Textbook){.vertex_ranks = ranks}, &hung, job, &sorted);
    if (status == LODE_OK) {
        status = spell_tree(&sorted.graph, 1, job, code);
    }
    step_path_free(job, &sorted);
    return status;
}

lode_status minimum_code(const Teacher *teacher, const lode_graph *pattern, lode_job *job,
                         StepPath *code) {
    const lode_space *space = &teacher->plan.space;
    if (space->data->trees) {
        return space->ordered ? spell_tree(pattern, 0, job, code)
                              : order_siblings(teacher, pattern, job, code);
    }
    Textbook textbook = {teacher->vertex_ranks, teacher->edge_ranks, NULL};
    return mine_alone(*space->data, space->directed, &textbook, pattern, job, code);
}

const char *minimum_code_obstacle(const lode_graph *pattern) {
    if (graph_has_unknown_label(pattern)) {
        return "it has a label that the data lacks";
    }
    bool *joined = g_new0(bool, pattern->vertex_count);
    for (uint32_t e = 0; e < pattern->edge_count; e++) {
        joined[pattern->edges[e].from] = joined[pattern->edges[e].to] = true;
    }
    bool isolated = pattern->vertex_count > 1 && memchr(joined, false, pattern->vertex_count);
    g_free(joined);
    return isolated ? "one of its components has no edge" : NULL;
}
