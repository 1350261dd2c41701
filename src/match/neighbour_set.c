#include "match/neighbour_set.h"

#include "lode/notation.h"

#include <stdlib.h>
#include <string.h>

/* Bounds the memory of the tables, which does not count against the budget. */
enum {
    MOST_LAYOUTS = 50000
};

static guint hash_layout(gconstpointer key) {
    const lode_graph *graph = key;
    guint hash = 0;
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        hash = hash * 31 + graph->labels[v];
    }
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        const lode_edge *edge = &graph->edges[e];
        hash = ((hash * 31 + edge->from) * 31 + edge->to) * 31 + edge->label;
    }
    return hash;
}

static gboolean same_layout(gconstpointer left, gconstpointer right) {
    const lode_graph *a = left, *b = right;
    return a->vertex_count == b->vertex_count && a->edge_count == b->edge_count &&
           memcmp(a->labels, b->labels, a->vertex_count * sizeof *a->labels) == 0 &&
           memcmp(a->edges, b->edges, a->edge_count * sizeof *a->edges) == 0;
}

static void free_layout(gpointer graph) {
    lode_graph_free(graph);
}

NeighbourSet neighbour_set_begin(const lode_plan *plan, const lode_graph *pattern, lode_job *job,
                                 Neighbours *out) {
    return (NeighbourSet){plan,
                          job,
                          out,
                          g_hash_table_new_full(hash_layout, same_layout, free_layout, g_free),
                          g_hash_table_new(g_str_hash, g_str_equal),
                          .candidate = candidate_new(pattern)};
}

/* The place of a layout that is new, though its pattern may not be. NULL if the job refuses. */
static const size_t *place_of_new_layout(NeighbourSet *set) {
    char *text = lode_pattern_text(&set->plan->space, &set->candidate.graph);
    if (!text || !VECTOR_RESERVE(set->job, &set->out->list, set->out->list.count + 1) ||
        !VECTOR_RESERVE(set->job, &set->last_record, set->last_record.count + 1)) {
        free(text);
        return NULL;
    }
    const size_t *known = g_hash_table_lookup(set->by_text, text);
    size_t *place = g_memdup2(known ? known : &set->out->list.count, sizeof *place);
    g_hash_table_insert(set->by_layout, lode_graph_copy(&set->candidate.graph), place);
    if (known) {
        free(text);
        return place;
    }
    g_hash_table_insert(set->by_text, text, place);
    set->last_record.items[set->last_record.count++] = LODE_NONE;
    set->out->list.items[set->out->list.count++] =
        (Neighbour){.pattern = lode_graph_copy(&set->candidate.graph), .text = text};
    return place;
}

lode_status neighbour_set_add(NeighbourSet *set, uint32_t record) {
    const size_t *place = g_hash_table_lookup(set->by_layout, &set->candidate.graph);
    if (!place && g_hash_table_size(set->by_layout) >= MOST_LAYOUTS) {
        set->out->partial = true;
        return job_poll(set->job);
    }
    place = place ? place : place_of_new_layout(set);
    if (!place) {
        return LODE_OUT_OF_MEMORY;
    }
    set->out->list.items[*place].support += set->last_record.items[*place] != record;
    set->last_record.items[*place] = record;
    return job_poll(set->job);
}

static void free_neighbour(Neighbour *neighbour) {
    lode_graph_free(neighbour->pattern);
    free(neighbour->text);
    g_free(neighbour->class_supports);
}

static int compare_neighbours(const void *left, const void *right) {
    const Neighbour *a = left, *b = right;
    if (a->support != b->support) {
        return a->support > b->support ? -1 : 1;
    }
    return strcmp(a->text, b->text);
}

static void sort_neighbours(Neighbours *neighbours) {
    if (neighbours->list.count > 1) {
        qsort(neighbours->list.items, neighbours->list.count, sizeof(Neighbour),
              compare_neighbours);
    }
}

lode_status neighbour_set_end(NeighbourSet *set, lode_status status, const Numbers *among,
                              size_t most) {
    g_hash_table_destroy(set->by_layout);
    g_hash_table_destroy(set->by_text);
    VECTOR_FREE(set->job, &set->last_record);
    candidate_free(&set->candidate);

    Neighbours *out = set->out;
    sort_neighbours(out);
    while (out->list.count > most) {
        free_neighbour(&out->list.items[--out->list.count]);
        out->partial = true;
    }
    size_t class_bytes = set->plan->space.data->class_names.count * sizeof(uint32_t);
    Census census = {0};
    for (size_t i = 0; i < out->list.count && status == LODE_OK; i++) {
        Neighbour *neighbour = &out->list.items[i];
        status = census_take(set->plan, neighbour->pattern, among, set->job, &census);
        neighbour->support = census.found.support;
        neighbour->class_supports = g_memdup2(census.found.class_supports, class_bytes);
    }
    census_free(&census);
    sort_neighbours(out);
    return status;
}

void neighbours_free(Neighbours *neighbours) {
    for (size_t i = 0; i < neighbours->list.count; i++) {
        free_neighbour(&neighbours->list.items[i]);
    }
    free(neighbours->list.items);
    *neighbours = (Neighbours){0};
}
