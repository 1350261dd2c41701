#include "mine/given/prefix_tree.h"

#include "mine/minimum.h"
#include "model/interner.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    FEWEST_PATTERNS = 8, /* for fewer, an engine's index costs more than it saves */
    /* Past these the matcher, which needs only one embedding, is quicker than an engine. */
    MOST_EDGES = 128,
    MOST_EMBEDDINGS = 256,
    MOST_READINGS = 64
};

typedef struct {
    PrefixTree *tree;
    const MatchBatch *batch;
    lode_job *job;
    CodeRequest request;
    atomic_size_t next;
    pthread_mutex_t lock; /* guards the tree and `links` */
    Interner links;       /* a parent and a step, for each node but the first */
} Planting;

static int compare_weights(const void *left, const void *right, void *context) {
    const uint32_t *weights = context;
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return weights[a] != weights[b] ? numbers_compare(&weights[a], &weights[b])
                                    : numbers_compare(&a, &b);
}

/* Rarest first, so that most records drop out in the first steps. NULL if the job refuses. */
static uint32_t *rank_labels(const lode_dataset *data, bool of_edges, lode_job *job) {
    uint32_t count = of_edges ? data->edge_labels.count : data->vertex_labels.count;
    uint32_t uses = (of_edges ? data->edge_starts : data->vertex_starts)[data->record_count];
    uint32_t *ranks = job_alloc(job, 2 * (size_t)count, sizeof *ranks);
    if (!ranks) {
        return NULL;
    }
    uint32_t *by_rank = ranks + count;
    for (uint32_t i = 0; i < uses; i++) {
        ranks[of_edges ? data->edges[i].label : data->labels[i]]++;
    }
    for (lode_label label = 0; label < count; label++) {
        by_rank[label] = label;
    }
    qsort_r(by_rank, count, sizeof *by_rank, compare_weights, ranks);
    for (uint32_t rank = 0; rank < count; rank++) {
        ranks[by_rank[rank]] = rank;
    }
    return ranks;
}

/* Where blanks are wild, the engines know only real labels. */
static bool has_wild_blank(const lode_space *space, const lode_graph *pattern) {
    bool found = false;
    for (uint32_t v = 0; space->wild_vertices && v < pattern->vertex_count; v++) {
        found |= pattern->labels[v] == LODE_BLANK;
    }
    for (uint32_t e = 0; space->wild_edges && e < pattern->edge_count; e++) {
        found |= pattern->edges[e].label == LODE_BLANK;
    }
    return found;
}

/* An engine indexes an edge once for each way to fill in its wild blanks. The matcher does not. */
static uint64_t readings_of_an_edge(const lode_space *space) {
    const lode_dataset *data = space->data;
    return (uint64_t)(space->wild_vertices ? data->vertex_labels.count - 1 : 1) *
           (space->wild_edges ? data->edge_labels.count - 1 : 1);
}

static bool can_be_followed(const MatchBatch *batch, const lode_graph *pattern) {
    return batch->pattern_count >= FEWEST_PATTERNS &&
           readings_of_an_edge(batch->space) <= MOST_READINGS && !minimum_code_obstacle(pattern) &&
           !has_wild_blank(batch->space, pattern);
}

static lode_status descend(Planting *planting, const Step *step, uint32_t *node) {
    PrefixTree *tree = planting->tree;
    struct {
        uint32_t parent;
        Step step;
    } link = {*node, *step};
    uint32_t number = 0;
    TRY(interner_add(&planting->links, (Slice){(const char *)&link, sizeof link}, &number));
    *node = number + 1;
    if (*node == tree->nodes.count) {
        PrefixNode child = {*step,     link.parent,
                            LODE_NONE, tree->nodes.items[link.parent].first_child,
                            LODE_NONE, LODE_NONE};
        if (!VECTOR_PUSH(planting->job, &tree->nodes, child)) {
            return LODE_OUT_OF_MEMORY;
        }
        tree->nodes.items[link.parent].first_child = *node;
    }
    return LODE_OK;
}

static lode_status insert(Planting *planting, uint32_t pattern, const StepPath *code) {
    PrefixTree *tree = planting->tree;
    uint32_t node = 0, components = 1;
    for (size_t i = 0; i < code->steps.count; i++) {
        TRY(descend(planting, &code->steps.items[i], &node));
        components += code->steps.items[i].from == code->sizes.items[i];
    }
    tree->space.components = MAX(tree->space.components, components);
    PrefixNode *end = &tree->nodes.items[node];
    bool whole = code->steps.count > planting->batch->patterns[pattern]->edge_count;
    uint32_t *first = whole ? &end->first_whole : &end->first_larger;
    tree->next_pattern[pattern] = *first;
    *first = pattern;
    return LODE_OK;
}

static void plant(void *context, G_GNUC_UNUSED unsigned worker) {
    Planting *planting = context;
    const MatchBatch *batch = planting->batch;
    for (size_t p;
         job_poll(planting->job) == LODE_OK && (p = planting->next++) < batch->pattern_count;) {
        StepPath code = {0};
        lode_status status =
            can_be_followed(batch, batch->patterns[p])
                ? minimum_code(&planting->request, batch->patterns[p], planting->job, &code)
                : LODE_OK;
        pthread_mutex_lock(&planting->lock);
        status = status == LODE_OK ? insert(planting, (uint32_t)p, &code) : status;
        pthread_mutex_unlock(&planting->lock);
        step_path_free(planting->job, &code);
        if (status != LODE_OK) {
            job_stop(planting->job, status);
        }
    }
}

lode_status prefix_tree_build(PrefixTree *tree, const MatchBatch *batch, lode_job *job) {
    const lode_dataset *data = batch->space->data;
    bool *none =
        job_alloc(job, MAX(data->vertex_labels.count, data->edge_labels.count), sizeof *none);
    *tree = (PrefixTree){.space = space_without_limits(*batch->space, 1, none),
                         .next_pattern = job_alloc(job, batch->pattern_count, sizeof(uint32_t)),
                         .none_excluded = none};
    uint32_t *vertex_ranks = rank_labels(data, false, job),
             *edge_ranks = rank_labels(data, true, job);
    Planting planting = {tree,
                         batch,
                         job,
                         {batch->space, vertex_ranks, edge_ranks, MOST_EDGES, MOST_EMBEDDINGS,
                          batch->most_matches > 1},
                         .lock = PTHREAD_MUTEX_INITIALIZER,
                         .links.job = job};
    PrefixNode empty = {{0}, LODE_NONE, LODE_NONE, LODE_NONE, LODE_NONE, LODE_NONE};
    if (none && tree->next_pattern && vertex_ranks && edge_ranks &&
        VECTOR_PUSH(job, &tree->nodes, empty)) {
        job_run_parallel(MIN(job_threads(job), batch->pattern_count / 64 + 1), plant, &planting);
    }
    interner_free(&planting.links);
    job_free(job, vertex_ranks);
    job_free(job, edge_ranks);
    return job_poll(job);
}

void prefix_tree_free(PrefixTree *tree, lode_job *job) {
    VECTOR_FREE(job, &tree->nodes);
    job_free(job, tree->next_pattern);
    job_free(job, tree->none_excluded);
}
