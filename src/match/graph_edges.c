/* Which of the record's edges a map of the vertices can use. */
#include "match/graph_search.h"

#include <stdlib.h>
#include <string.h>

enum {
    BYTES_TO_REMEMBER_A_MATCH = 96 /* beside its numbers */
};

bool bundle_fits_bundle(const HostArc *wanted, const HostArc *there, bool wild) {
    const HostArc *wanted_end = wanted + wanted->bundle, *there_end = there + there->bundle;
    int64_t blanks[2] = {0, 0}; /* to spare, by direction */
    for (; there < there_end && wild && there->kind < 2; there++) {
        blanks[there->kind]++;
    }
    for (; wanted < wanted_end; wanted++) {
        while (there < there_end && there->kind < wanted->kind) {
            there++;
        }
        if (there < there_end && there->kind == wanted->kind) {
            there++;
        } else if (--blanks[wanted->kind % 2] < 0) {
            return false;
        }
    }
    return true;
}

/* One edge of the pattern. */
typedef struct {
    const HostArc *wanted;
    uint32_t from;
    uint32_t equals_after; /* the next slots that are for parallel edges just like it */
    const HostArc *first, *end, *chosen;
} Slot;

struct EdgeChoices {
    const GraphSearch *search;
    uint32_t count;
    Slot *slots;
    uint32_t *edges; /* by pattern edge */
    bool *used;      /* by host edge */
    GHashTable *seen;
    uint32_t *key;
    size_t charged;
};

EdgeChoices *edge_choices_new(const GraphSearch *search) {
    Arena *scratch = &search->matcher->scratch;
    const Host *pattern = &search->matcher->pattern;
    uint32_t count = pattern->graph.edge_count, host_edges = search->host->graph.edge_count;
    EdgeChoices *choices = ARENA_NEW(scratch, EdgeChoices, 1);
    EdgeChoices made = {
        .search = search,
        .slots = ARENA_NEW(scratch, Slot, count),
        .edges = ARENA_NEW(scratch, uint32_t, count),
        .used = ARENA_NEW(scratch, bool, host_edges),
        .key = ARENA_NEW(scratch, uint32_t, (size_t)count + pattern->graph.vertex_count),
    };
    if (!choices || !made.slots || !made.edges || !made.used || !made.key) {
        return NULL;
    }
    memset(made.used, 0, host_edges);
    for (uint32_t v = 0; v < pattern->graph.vertex_count; v++) {
        for (const HostArc *arc = host_arcs(pattern, v); arc < host_arcs(pattern, v + 1); arc++) {
            if (arc->to >= v) {
                made.slots[made.count++] = (Slot){.wanted = arc, .from = v};
            }
        }
    }
    for (uint32_t i = made.count; i-- > 1;) {
        Slot *slot = &made.slots[i - 1];
        bool equal = slot->wanted->bundle > 1 && slot->wanted->kind == slot[1].wanted->kind;
        slot->equals_after = equal ? slot[1].equals_after + 1 : 0;
    }
    if (search->wild_vertices || search->wild_edges) {
        made.seen =
            g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    }
    *choices = made;
    return choices;
}

void edge_choices_free(EdgeChoices *choices) {
    if (choices && choices->seen) {
        g_hash_table_destroy(choices->seen);
        job_refund(choices->search->matcher->job, choices->charged);
    }
}

/* Whether the vertices and edges now chosen have not been covered before. */
static bool is_new(EdgeChoices *choices) {
    size_t vertices = choices->search->route->count, size = sizeof *choices->key;
    memcpy(choices->key, choices->search->images, vertices * size);
    memcpy(choices->key + vertices, choices->edges, choices->count * size);
    qsort(choices->key, vertices, size, numbers_compare);
    qsort(choices->key + vertices, choices->count, size, numbers_compare);
    size_t bytes = (vertices + choices->count) * size;
    if (!g_hash_table_add(choices->seen, g_bytes_new(choices->key, bytes)) ||
        !job_charge(choices->search->matcher->job, bytes + BYTES_TO_REMEMBER_A_MATCH)) {
        return false;
    }
    choices->charged += bytes + BYTES_TO_REMEMBER_A_MATCH;
    return true;
}

/* Moves the slot to its next edge, leaving enough later ones for its equals. */
static bool choose_next(EdgeChoices *choices, Slot *slot) {
    const HostArc *arc = slot->first;
    if (slot->chosen) {
        choices->used[slot->chosen->edge] = false;
        arc = slot->chosen + 1;
    } else if (slot > choices->slots && slot[-1].equals_after > 0) {
        arc = slot[-1].chosen + 1;
    }
    const HostArc *chosen = NULL;
    uint32_t needed = slot->equals_after + 1;
    for (; arc < slot->end && needed > 0; arc++) {
        if (!choices->used[arc->edge] && arc_fits(slot->wanted, arc, choices->search->wild_edges)) {
            chosen = chosen ? chosen : arc;
            needed--;
        }
    }
    slot->chosen = needed == 0 ? chosen : NULL;
    if (slot->chosen) {
        choices->used[slot->chosen->edge] = true;
        choices->edges[slot->wanted->edge] = slot->chosen->edge;
    }
    return slot->chosen != NULL;
}

bool edge_choices_visit(EdgeChoices *choices, MatchSink *sink) {
    const GraphSearch *search = choices->search;
    for (Slot *slot = choices->slots; slot < choices->slots + choices->count; slot++) {
        slot->first =
            host_bundle(search->host, search->images[slot->from], search->images[slot->wanted->to]);
        slot->end = slot->first + slot->first->bundle;
    }
    lode_match match = {search->images, choices->edges};
    for (uint32_t depth = 0; depth != LODE_NONE;) {
        if (depth < choices->count && choose_next(choices, &choices->slots[depth])) {
            depth++;
            continue;
        }
        if (depth == choices->count && (!choices->seen || is_new(choices)) &&
            !sink_take(sink, &match)) {
            return false;
        }
        if (job_poll(search->matcher->job) != LODE_OK) {
            return false;
        }
        depth--;
    }
    return true;
}
