#include "support/brute_graphs.h"

#include "support/testing.h"

TinyGraph tiny_graph_of(const lode_graph *graph) {
    assert_true(graph->vertex_count <= TINY_VERTICES && graph->edge_count <= TINY_EDGES);
    TinyGraph tiny = {.vertex_count = graph->vertex_count, .edge_count = graph->edge_count};
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        tiny.labels[v] = graph->labels[v];
    }
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        tiny.edges[e] = graph->edges[e];
    }
    return tiny;
}

static uint32_t edges_like(const TinyGraph *graph, lode_edge like, bool directed) {
    uint32_t count = 0;
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        lode_edge edge = graph->edges[e];
        count += edge.label == like.label &&
                 ((edge.from == like.from && edge.to == like.to) ||
                  (!directed && edge.from == like.to && edge.to == like.from));
    }
    return count;
}

static bool map_from(const TinyGraph *large, const TinyGraph *small, bool directed, uint32_t *image,
                     uint32_t next, uint32_t used) {
    if (next == small->vertex_count) {
        return true;
    }
    for (uint32_t v = 0; v < large->vertex_count; v++) {
        bool fits = !(used >> v & 1) && large->labels[v] == small->labels[next];
        image[next] = v;
        for (uint32_t e = 0; fits && e < small->edge_count; e++) {
            lode_edge edge = small->edges[e];
            if (MAX(edge.from, edge.to) == next) {
                lode_edge mapped = {image[edge.from], image[edge.to], edge.label};
                fits = edges_like(large, mapped, directed) >= edges_like(small, edge, directed);
            }
        }
        if (fits && map_from(large, small, directed, image, next + 1, used | 1U << v)) {
            return true;
        }
    }
    return false;
}

bool tiny_graph_contains(const TinyGraph *large, const TinyGraph *small, bool directed) {
    uint32_t image[TINY_VERTICES] = {0};
    return large->vertex_count >= small->vertex_count && large->edge_count >= small->edge_count &&
           map_from(large, small, directed, image, 0, 0);
}

bool tiny_graphs_isomorphic(const TinyGraph *a, const TinyGraph *b, bool directed) {
    return a->vertex_count == b->vertex_count && a->edge_count == b->edge_count &&
           tiny_graph_contains(a, b, directed);
}

static bool is_in_space(const lode_space *space, const TinyGraph *graph) {
    uint32_t degrees[TINY_VERTICES] = {0}, group[TINY_VERTICES] = {0},
             components = graph->vertex_count;
    bool fits = graph->edge_count <= space->max_edges && graph->vertex_count <= space->max_vertices;
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        group[v] = v;
        fits = fits && !space->excluded_vertices[graph->labels[v]];
    }
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        lode_edge edge = graph->edges[e];
        uint32_t old = group[edge.from], joined = group[edge.to];
        components -= old != joined;
        fits = fits && !space->excluded_edges[edge.label] && !(space->acyclic && old == joined) &&
               ++degrees[edge.from] <= space->max_degree && ++degrees[edge.to] <= space->max_degree;
        for (uint32_t v = 0; v < graph->vertex_count; v++) {
            group[v] = group[v] == old ? joined : group[v];
        }
    }
    return fits && components <= space->components;
}

static guint hash_invariants(const void *key) {
    const TinyGraph *graph = key;
    guint hash = graph->vertex_count, around[TINY_VERTICES] = {0};
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        lode_edge edge = graph->edges[e];
        around[edge.from] += (edge.label * 31 + 7) * (graph->labels[edge.to] * 17 + 3);
        around[edge.to] += (edge.label * 31 + 7) * (graph->labels[edge.from] * 17 + 3);
    }
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        hash += around[v] * around[v] * (around[v] + graph->labels[v]) + graph->labels[v];
    }
    return hash;
}

static gboolean equal_directed(const void *a, const void *b) {
    return tiny_graphs_isomorphic(a, b, true);
}

static gboolean equal_undirected(const void *a, const void *b) {
    return tiny_graphs_isomorphic(a, b, false);
}

/* Adds every reading of the piece's wild blanks. */
static void add_readings(const lode_space *space, GHashTable *seen, TinyGraph piece,
                         uint32_t record) {
    for (uint32_t i = 0; i < piece.vertex_count + piece.edge_count; i++) {
        bool vertex = i < piece.vertex_count;
        lode_label *label = vertex ? &piece.labels[i] : &piece.edges[i - piece.vertex_count].label;
        if (*label == LODE_BLANK && (vertex ? space->wild_vertices : space->wild_edges)) {
            const lode_names *all =
                vertex ? &space->data->vertex_labels : &space->data->edge_labels;
            for (*label = 1; *label < all->count; ++*label) {
                add_readings(space, seen, piece, record);
            }
            return;
        }
    }
    if (is_in_space(space, &piece)) {
        TinyGraph *known = g_hash_table_lookup(seen, &piece);
        if (!known) {
            known = g_memdup2(&piece, sizeof piece);
            g_hash_table_add(seen, known);
        }
        known->holders |= UINT64_C(1) << record;
    }
}

static uint32_t place_of(TinyGraph *piece, uint32_t *sources, const lode_graph *graph,
                         uint32_t vertex) {
    uint32_t place = 0;
    while (place < piece->vertex_count && sources[place] != vertex) {
        place++;
    }
    assert_true(place < TINY_VERTICES);
    sources[place] = vertex;
    piece->labels[place] = graph->labels[vertex];
    piece->vertex_count = MAX(piece->vertex_count, place + 1);
    return place;
}

static void add_parts(const lode_space *space, GHashTable *seen, uint32_t record) {
    lode_graph graph = lode_record(space->data, record);
    assert_true(graph.edge_count <= TINY_EDGES);
    for (uint32_t v = 0; v < graph.vertex_count; v++) {
        add_readings(space, seen, (TinyGraph){.vertex_count = 1, .labels = {graph.labels[v]}},
                     record);
    }
    for (uint32_t chosen = 1; chosen < 1U << graph.edge_count; chosen++) {
        TinyGraph piece = {0};
        uint32_t sources[TINY_VERTICES] = {0};
        for (uint32_t e = 0; e < graph.edge_count; e++) {
            if (chosen >> e & 1) {
                uint32_t from = place_of(&piece, sources, &graph, graph.edges[e].from);
                uint32_t to = place_of(&piece, sources, &graph, graph.edges[e].to);
                piece.edges[piece.edge_count++] = (lode_edge){from, to, graph.edges[e].label};
            }
        }
        add_readings(space, seen, piece, record);
    }
}

static GArray *frequent_patterns(const lode_plan *plan) {
    const lode_dataset *data = plan->space.data;
    GHashTable *seen = g_hash_table_new_full(
        hash_invariants, plan->space.directed ? equal_directed : equal_undirected, g_free, NULL);
    for (uint32_t record = 0; record < data->record_count; record++) {
        add_parts(&plan->space, seen, record);
    }
    GArray *frequent = g_array_new(FALSE, FALSE, sizeof(TinyGraph));
    GHashTableIter each;
    void *key = NULL;
    for (g_hash_table_iter_init(&each, seen); g_hash_table_iter_next(&each, &key, NULL);) {
        TinyGraph *pattern = key;
        for (uint32_t record = 0; record < data->record_count; record++) {
            pattern->support += (pattern->holders >> record & 1) &&
                                (plan->focus == LODE_NONE || data->classes[record] == plan->focus);
        }
        if (pattern->support >= plan->threshold) {
            g_array_append_vals(frequent, pattern, 1);
        }
    }
    g_hash_table_destroy(seen);
    return frequent;
}

GArray *brute_force_graphs(const lode_plan *plan, lode_keep keep) {
    GArray *frequent = frequent_patterns(plan);
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(TinyGraph));
    for (guint i = 0; i < frequent->len; i++) {
        const TinyGraph *pattern = &g_array_index(frequent, TinyGraph, i);
        bool wanted = pattern->edge_count >= plan->min_edges;
        for (guint j = 0; wanted && keep != LODE_KEEP_ALL && j < frequent->len; j++) {
            const TinyGraph *larger = &g_array_index(frequent, TinyGraph, j);
            wanted = larger->edge_count <= pattern->edge_count ||
                     (keep == LODE_KEEP_CLOSED && larger->support != pattern->support) ||
                     (larger->holders & ~pattern->holders) ||
                     !tiny_graph_contains(larger, pattern, plan->space.directed);
        }
        if (wanted) {
            g_array_append_vals(kept, pattern, 1);
        }
    }
    g_array_unref(frequent);
    return kept;
}
