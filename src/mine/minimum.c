/* gSpan's engine lists extensions in the DFS lexicographic order. With the pattern itself as the
 * only record, taking the first of them again and again spells the minimum code. */
#include "mine/minimum.h"

#include "model/components.h"
#include "model/graph.h"

#include <stdlib.h>
#include <string.h>

/* The labels of one pattern, renumbered from 1 in the order of their ranks. */
typedef struct {
    const uint32_t *ranks;
    uint64_t *keys; /* a rank and then a label, sorted */
    uint32_t count;
} Alphabet;

static uint64_t key_of(const Alphabet *alphabet, lode_label label) {
    return (uint64_t)(alphabet->ranks ? alphabet->ranks[label] : label) << 32 | label;
}

static int compare_keys(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static void sort_alphabet(Alphabet *alphabet, uint32_t uses) {
    qsort(alphabet->keys, uses, sizeof *alphabet->keys, compare_keys);
    for (uint32_t i = 0; i < uses; i++) {
        if (i == 0 || alphabet->keys[i] != alphabet->keys[alphabet->count - 1]) {
            alphabet->keys[alphabet->count++] = alphabet->keys[i];
        }
    }
}

static lode_label letter_of(const Alphabet *alphabet, lode_label label) {
    uint64_t key = key_of(alphabet, label);
    const uint64_t *found =
        bsearch(&key, alphabet->keys, alphabet->count, sizeof key, compare_keys);
    return (lode_label)(found - alphabet->keys) + 1;
}

static lode_label label_of(const Alphabet *alphabet, lode_label letter) {
    return letter == 0 ? LODE_BLANK : (lode_label)alphabet->keys[letter - 1];
}

static lode_status take_first_extensions(void *cursor, const lode_graph *graph,
                                         const CodeRequest *request, lode_job *job,
                                         StepPath *code) {
    while (code->steps.count <= MIN(graph->edge_count, request->most_edges)) {
        CandidateList children;
        TRY(graph_engine.expand(cursor, 1, &children));
        if (children.count == 0) {
            return job_fail(job, LODE_BAD_QUERY, "this pattern has no DFS code");
        }
        if (!step_path_push(job, code, &children.items[0].step)) {
            return LODE_OUT_OF_MEMORY;
        }
        TRY(graph_engine.push(cursor, children.items));
        if (request->most_embeddings != LODE_NONE) {
            uint32_t embeddings = 0;
            TRY(graph_engine.count_embeddings(cursor, &embeddings));
            if (embeddings == 0 || embeddings > request->most_embeddings) {
                break;
            }
        }
    }
    return LODE_OK;
}

/* The graph's labels are all below `letters`. */
static lode_status mine_alone(const lode_graph *graph, uint32_t letters, const CodeRequest *request,
                              lode_job *job, StepPath *code) {
    lode_dataset data = {.record_count = 1,
                         .vertex_starts = (uint32_t[]){0, graph->vertex_count},
                         .edge_starts = (uint32_t[]){0, graph->edge_count},
                         .labels = (lode_label *)graph->labels,
                         .edges = (lode_edge *)graph->edges,
                         .vertex_labels.count = letters,
                         .edge_labels.count = letters};
    g_autofree bool *none = g_new0(bool, letters);
    g_autofree uint32_t *component = g_new(uint32_t, graph->vertex_count);
    lode_space space = space_without_limits(
        (lode_space){.data = &data,
                     .directed = request->space->directed && !request->space->data->trees},
        graph_components(graph, component), none);
    EngineSpec spec = {.space = &space,
                       .records = (uint32_t[]){0},
                       .record_count = 1,
                       .floor = 1,
                       .required_label = LODE_NONE,
                       .counts_embeddings = request->with_symmetric,
                       .keeps_every_code = true,
                       .textbook = &(Textbook){0},
                       .job = job};
    void *index = NULL, *cursor = NULL;
    lode_status status = graph_engine.index_new(&spec, &index);
    if (status == LODE_OK) {
        status = graph_engine.cursor_new(index, &cursor);
    }
    if (status == LODE_OK) {
        status = take_first_extensions(cursor, graph, request, job, code);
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
 * the root. A new vertex above the root, with the lowest label, sees to that. */
static lode_status order_siblings(const lode_graph *tree, uint32_t letters,
                                  const CodeRequest *request, lode_job *job, StepPath *code) {
    g_autofree lode_label *labels = g_new0(lode_label, tree->vertex_count + 1);
    g_autofree lode_edge *edges = g_new(lode_edge, tree->vertex_count);
    for (uint32_t node = 0; node < tree->vertex_count; node++) {
        labels[node] = tree->labels[node];
        edges[node] = (lode_edge){node > 0 ? tree->edges[node - 1].from : tree->vertex_count, node,
                                  LODE_BLANK};
    }
    lode_graph hung = {tree->vertex_count + 1, tree->vertex_count, labels, edges};
    StepPath sorted = {0};
    lode_status status = mine_alone(&hung, letters, request, job, &sorted);
    if (status == LODE_OK) {
        status = spell_tree(&sorted.graph, 1, job, code);
    }
    step_path_free(job, &sorted);
    return status;
}

static lode_status spell_in_letters(const CodeRequest *request, const Alphabet *of_vertices,
                                    const Alphabet *of_edges, const lode_graph *pattern,
                                    lode_job *job, StepPath *code) {
    lode_label *labels = g_new(lode_label, pattern->vertex_count);
    lode_edge *edges = g_new(lode_edge, (size_t)pattern->edge_count + 1); /* never NULL */
    for (uint32_t v = 0; v < pattern->vertex_count; v++) {
        labels[v] = letter_of(of_vertices, pattern->labels[v]);
    }
    for (uint32_t e = 0; e < pattern->edge_count; e++) {
        edges[e] = pattern->edges[e];
        edges[e].label = letter_of(of_edges, edges[e].label);
    }
    lode_graph lettered = {pattern->vertex_count, pattern->edge_count, labels, edges};
    uint32_t letters = MAX(of_vertices->count, of_edges->count) + 1;
    lode_status status = request->space->data->trees
                             ? order_siblings(&lettered, letters, request, job, code)
                             : mine_alone(&lettered, letters, request, job, code);
    g_free(labels);
    g_free(edges);
    return status;
}

lode_status minimum_code(const CodeRequest *request, const lode_graph *pattern, lode_job *job,
                         StepPath *code) {
    if (request->space->data->trees && request->space->ordered) {
        lode_graph start = *pattern;
        start.vertex_count = MIN(pattern->edge_count, request->most_edges) + 1;
        return spell_tree(&start, 0, job, code);
    }
    g_autofree uint64_t *keys =
        g_new(uint64_t, (size_t)pattern->vertex_count + pattern->edge_count + 1);
    Alphabet vertices = {request->vertex_ranks, keys, 0};
    Alphabet edges = {request->edge_ranks, keys + pattern->vertex_count, 0};
    for (uint32_t v = 0; v < pattern->vertex_count; v++) {
        vertices.keys[v] = key_of(&vertices, pattern->labels[v]);
    }
    for (uint32_t e = 0; e < pattern->edge_count; e++) {
        edges.keys[e] = key_of(&edges, pattern->edges[e].label);
    }
    sort_alphabet(&vertices, pattern->vertex_count);
    sort_alphabet(&edges, pattern->edge_count);

    StepPath lettered = {0};
    lode_status status = spell_in_letters(request, &vertices, &edges, pattern, job, &lettered);
    for (size_t i = 0; status == LODE_OK && i < lettered.steps.count; i++) {
        Step step = lettered.steps.items[i];
        step.from_label = label_of(&vertices, step.from_label);
        step.edge_label = label_of(&edges, step.edge_label);
        step.to_label = label_of(&vertices, step.to_label);
        status = step_path_push(job, code, &step) ? LODE_OK : LODE_OUT_OF_MEMORY;
    }
    step_path_free(job, &lettered);
    return status;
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
