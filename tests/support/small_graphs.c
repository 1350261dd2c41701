#include "support/small_graphs.h"

uint32_t pick(GRand *random, uint32_t low, uint32_t high) {
    return (uint32_t)g_rand_int_range(random, (gint32)low, (gint32)high + 1);
}

static SmallGraph random_vertices(GRand *random, Recipe recipe) {
    SmallGraph graph = {.vertex_count = recipe.vertices};
    for (uint32_t v = 0; v < recipe.vertices; v++) {
        graph.labels[v] = pick(random, recipe.lowest_label, recipe.highest_label);
    }
    return graph;
}

static bool joins(lode_edge edge, uint32_t from, uint32_t to, bool directed) {
    return (edge.from == from && edge.to == to) ||
           (!directed && edge.from == to && edge.to == from);
}

SmallGraph random_graph(GRand *random, Recipe recipe) {
    SmallGraph graph = random_vertices(random, recipe);
    uint32_t spanning = recipe.connected ? recipe.vertices - 1 : 0;
    for (uint32_t e = 0; e < MAX(recipe.edges, spanning); e++) {
        uint32_t a = e < spanning ? e + 1 : pick(random, 0, recipe.vertices - 1);
        uint32_t b = pick(random, 0, e < spanning ? e : recipe.vertices - 1);
        bool repeats = a == b, flipped = g_rand_boolean(random);
        for (uint32_t other = 0; other < graph.edge_count; other++) {
            repeats |= joins(graph.edges[other], a, b, false);
        }
        if (!repeats || !recipe.simple) {
            graph.edges[graph.edge_count++] =
                (lode_edge){flipped ? a : b, flipped ? b : a,
                            pick(random, recipe.lowest_label, recipe.highest_label)};
        }
    }
    return graph;
}

SmallGraph random_tree(GRand *random, Recipe recipe) {
    SmallGraph tree = random_vertices(random, recipe);
    for (uint32_t v = 1; v < recipe.vertices; v++) {
        uint32_t parent = v - 1;
        while (parent > 0 && pick(random, 0, 4) < 3) {
            parent = tree.edges[parent - 1].from;
        }
        tree.edges[tree.edge_count++] = (lode_edge){parent, v, LODE_BLANK};
    }
    return tree;
}

static void permute(GRand *random, uint32_t *order, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t j = pick(random, 0, i);
        order[i] = j < i ? order[j] : i;
        order[j] = i;
    }
}

static void copy_subtree(const lode_graph *tree, const uint32_t *order, uint32_t node,
                         SmallGraph *copy) {
    uint32_t here = copy->vertex_count++;
    copy->labels[here] = tree->labels[node];
    for (uint32_t i = 0; i < tree->edge_count; i++) {
        lode_edge edge = tree->edges[order ? order[i] : i];
        if (edge.from == node) {
            copy->edges[copy->edge_count++] = (lode_edge){here, copy->vertex_count, LODE_BLANK};
            copy_subtree(tree, order, edge.to, copy);
        }
    }
}

SmallGraph shuffled(GRand *random, const lode_space *space, const lode_graph *graph) {
    uint32_t places[SMALL_SIZE] = {0}, order[SMALL_SIZE] = {0};
    permute(random, places, graph->vertex_count);
    permute(random, order, graph->edge_count);
    SmallGraph copy = {0};
    if (space->data->trees) {
        copy_subtree(graph, space->ordered ? NULL : order, 0, &copy);
        return copy;
    }
    for (; copy.vertex_count < graph->vertex_count; copy.vertex_count++) {
        copy.labels[places[copy.vertex_count]] = graph->labels[copy.vertex_count];
    }
    for (; copy.edge_count < graph->edge_count; copy.edge_count++) {
        lode_edge edge = graph->edges[order[copy.edge_count]];
        uint32_t from = places[edge.from], to = places[edge.to];
        bool flipped = !space->directed && g_rand_boolean(random);
        copy.edges[copy.edge_count] =
            (lode_edge){flipped ? to : from, flipped ? from : to, edge.label};
    }
    return copy;
}

typedef struct {
    const lode_space *space;
    const lode_graph *pattern, *record;
    uint32_t images[SMALL_SIZE];
    GHashTable *covers;
} Trial;

static void map_edges(Trial *trial, uint32_t e, uint32_t vertices, uint32_t edges) {
    if (e == trial->pattern->edge_count || trial->space->data->trees) {
        uint64_t cover = (uint64_t)vertices << 32 | edges;
        g_hash_table_add(trial->covers, g_memdup2(&cover, sizeof cover));
        return;
    }
    lode_edge wanted = trial->pattern->edges[e];
    for (uint32_t image = 0; image < trial->record->edge_count; image++) {
        lode_edge there = trial->record->edges[image];
        if (!(edges >> image & 1) &&
            joins(there, trial->images[wanted.from], trial->images[wanted.to],
                  trial->space->directed) &&
            (there.label == wanted.label ||
             (trial->space->wild_edges && there.label == LODE_BLANK))) {
            map_edges(trial, e + 1, vertices, edges | 1U << image);
        }
    }
}

static bool is_ancestor(const lode_graph *tree, uint32_t above, uint32_t node) {
    return node > 0 && (tree->edges[node - 1].from == above ||
                        is_ancestor(tree, above, tree->edges[node - 1].from));
}

static bool keeps_relations(const Trial *trial, uint32_t node) {
    const uint32_t *images = trial->images;
    bool kept = trial->space->embedded || node == 0 ||
                (images[node] > 0 && trial->record->edges[images[node] - 1].from ==
                                         images[trial->pattern->edges[node - 1].from]);
    for (uint32_t other = 0; kept && other < node; other++) {
        kept = is_ancestor(trial->pattern, other, node) ==
                   is_ancestor(trial->record, images[other], images[node]) &&
               !is_ancestor(trial->record, images[node], images[other]) &&
               (!trial->space->ordered || images[other] < images[node]);
    }
    return kept;
}

static void map_vertices(Trial *trial, uint32_t v, uint32_t vertices) {
    if (v == trial->pattern->vertex_count) {
        map_edges(trial, 0, vertices, 0);
        return;
    }
    for (uint32_t image = 0; image < trial->record->vertex_count; image++) {
        lode_label label = trial->record->labels[image];
        trial->images[v] = image;
        if (!(vertices >> image & 1) &&
            (label == trial->pattern->labels[v] ||
             (trial->space->wild_vertices && label == LODE_BLANK)) &&
            (!trial->space->data->trees || keeps_relations(trial, v))) {
            map_vertices(trial, v + 1, vertices | 1U << image);
        }
    }
}

uint32_t matches_by_definition(const lode_space *space, const lode_graph *pattern,
                               const lode_graph *record) {
    Trial trial = {space,
                   pattern,
                   record,
                   {0},
                   g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
    map_vertices(&trial, 0, 0);
    uint32_t count = g_hash_table_size(trial.covers);
    g_hash_table_destroy(trial.covers);
    return count;
}

lode_dataset dataset_of_labels(const char *const *vertex_labels, const char *const *edge_labels) {
    static uint32_t no_records[1];
    return (lode_dataset){
        .vertex_starts = no_records,
        .edge_starts = no_records,
        .vertex_labels = {g_strv_length((char **)vertex_labels), (char **)vertex_labels},
        .edge_labels = {g_strv_length((char **)edge_labels), (char **)edge_labels},
    };
}
