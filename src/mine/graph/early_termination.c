/* A branch has no closed pattern if some edge is there beside every embedding of its root, and no
 * descendant can add that edge or take it away: each descendant then has an extension with its own
 * support. An edge between two of the pattern's vertices cannot be taken away. An edge to a new
 * vertex can, if a descendant reaches that vertex by another way in some embeddings and not in
 * others. The usual form of CloseGraph overlooks this, and loses patterns. */
#include "mine/graph/closure.h"

#include "mine/graph/embeddings.h"

#include <string.h>

/* Reasons why a forward edge cannot be taken away. One of them must hold in all embeddings. */
enum {
    /* No way leads from the rightmost path to its far end. */
    OUT_OF_REACH = 1,
    /* Nothing else has the far end's label, so a descendant reaches it always or never. */
    UNMISTAKABLE = 2,
    /* The holders are all the same graph, where only a whole component is closed. */
    ONE_GRAPH = 4,
    ANY_REASON = OUT_OF_REACH | UNMISTAKABLE | ONE_GRAPH,
};

typedef struct {
    Probe probe;
    unsigned reasons;
} Suspect;

typedef struct {
    Cursor *cursor;
    Suspect *suspects;
    size_t count;
    bool *on_path; /* by pattern vertex */
} Inquiry;

static bool same_graph(const lode_graph *a, const lode_graph *b) {
    return a->vertex_count == b->vertex_count && a->edge_count == b->edge_count &&
           memcmp(a->labels, b->labels, a->vertex_count * sizeof *a->labels) == 0 &&
           memcmp(a->edges, b->edges, a->edge_count * sizeof *a->edges) == 0;
}

static lode_graph holder_graph(const Cursor *cursor, const Holder *holder) {
    return lode_record(cursor->index->spec.space->data,
                       cursor->index->records[holder->record].position);
}

/* The reasons under which a descendant plus the edge is sure to be within the limits. */
static unsigned forward_reasons(const GraphIndex *index) {
    const lode_space *space = index->spec.space;
    if (space->max_vertices < index->most_vertices) {
        return 0;
    }
    bool may_close_rings = !space->acyclic && space->max_degree == LODE_NONE;
    bool plain = space->components == 1 && !space->wild_vertices && !space->wild_edges;
    return (space->components == 1 ? OUT_OF_REACH : 0) | (may_close_rings ? UNMISTAKABLE : 0) |
           (may_close_rings && plain ? ONE_GRAPH : 0);
}

/* Whether a descendant could come to `start` other than by the edge from `from`. Any such way
 * closes a cycle, so only ring edges are followed. */
static bool is_within_reach(const Inquiry *inquiry, const Holder *holder,
                            const Embedding *embedding, uint32_t from, uint32_t start) {
    Cursor *cursor = inquiry->cursor;
    const GraphIndex *index = cursor->index;
    uint32_t base = index->records[holder->record].first_vertex, count = cursor->code.vertex_count;
    uint32_t *queue = cursor->flood.items, *marks = cursor->flood_marks.items;
    if (++cursor->flood_stamp == 0) {
        memset(marks, 0, index->most_vertices * sizeof *marks);
        cursor->flood_stamp = 1;
    }
    queue[0] = start;
    marks[start - base] = cursor->flood_stamp;
    for (uint32_t next = 0, queued = 1; next < queued; next++) {
        uint32_t vertex = queue[next];
        for (const Arc *arc = arcs_begin(index, vertex), *end = arcs_end(index, vertex); arc < end;
             arc++) {
            if (!(arc->kind_and_flags & ARC_IN_RING) ||
                marks[arc->target - base] == cursor->flood_stamp) {
                continue;
            }
            if (!embedding_uses(embedding, count, holder->small, arc->target)) {
                marks[arc->target - base] = cursor->flood_stamp;
                queue[queued++] = arc->target;
                continue;
            }
            uint32_t reached = embedding_find(embedding, count, arc->target);
            if (inquiry->on_path[reached] && !(vertex == start && reached == from)) {
                return true;
            }
        }
    }
    return false;
}

static unsigned reasons_in(const Inquiry *inquiry, const Holder *holder, const Embedding *embedding,
                           const Suspect *suspect) {
    const Cursor *cursor = inquiry->cursor;
    const GraphIndex *index = cursor->index;
    Growth growth = suspect->probe.growth;
    if (growth_is_backward(growth)) {
        return embedding_can_grow(cursor, holder, embedding, &suspect->probe) ? ANY_REASON : 0;
    }
    unsigned reasons = 0;
    uint32_t from = embedding->image[growth.from];
    for (const Arc *arc = arcs_begin(index, from), *end = arcs_end(index, from); arc < end; arc++) {
        if (arc_kind(*arc) != growth.kind ||
            embedding_uses(embedding, cursor->code.vertex_count, holder->small, arc->target)) {
            continue;
        }
        reasons |= ONE_GRAPH | (index->vertices[arc->target].has_unique_label ? UNMISTAKABLE : 0);
        if ((suspect->reasons & ~reasons & OUT_OF_REACH) &&
            (!(arc->kind_and_flags & ARC_IN_RING) ||
             !is_within_reach(inquiry, holder, embedding, growth.from, arc->target))) {
            reasons |= OUT_OF_REACH;
        }
    }
    return reasons;
}

/* Whether `growth` may be one that no descendant can add, and that all can take within the limits.
 * On the rightmost path that needs the minimality test, which is left for later. */
static bool may_be_barred(const Inquiry *inquiry, Growth growth) {
    const DfsCode *code = &inquiry->cursor->code;
    const lode_space *space = code->index->spec.space;
    bool backward = growth_is_backward(growth);
    bool touches_path = inquiry->on_path[growth.from] || (backward && inquiry->on_path[growth.to]);
    if (!code_within_limits(code, growth) || (touches_path && space->max_degree != LODE_NONE)) {
        return false;
    }
    if (!backward) {
        return !touches_path || code->index->simple;
    }
    if (space->acyclic || growth.to > growth.from ||
        index_kind(code->index, growth.kind)->to_rank != code_vertex(code, growth.to)->rank ||
        (code->index->simple && code_edges_between(code, growth.from, growth.to, LODE_NONE) > 0)) {
        return false;
    }
    return growth.from != rightmost_vertex(code) || !inquiry->on_path[growth.to];
}

/* The suspects are the edges beside one embedding. */
static lode_status round_up(Inquiry *inquiry, const Holder *holder, const Embedding *embedding) {
    Cursor *cursor = inquiry->cursor;
    const GraphIndex *index = cursor->index;
    uint32_t count = cursor->code.vertex_count;
    size_t most = 0;
    for (uint32_t v = 0; v < count; v++) {
        most +=
            (size_t)(arcs_end(index, embedding->image[v]) - arcs_begin(index, embedding->image[v]));
    }
    inquiry->suspects = ARENA_NEW(&current_frame(cursor)->arena, Suspect, most);
    if (!inquiry->suspects) {
        return LODE_OUT_OF_MEMORY;
    }
    unsigned forward = forward_reasons(index);
    for (uint32_t v = 0; v < count; v++) {
        uint32_t vertex = embedding->image[v], last_kind = LODE_NONE;
        for (const Arc *arc = arcs_begin(index, vertex), *end = arcs_end(index, vertex); arc < end;
             arc++) {
            Growth growth = {v, LODE_NONE, arc_kind(*arc)};
            if (embedding_uses(embedding, count, holder->small, arc->target)) {
                growth.to = embedding_find(embedding, count, arc->target);
            } else if (growth.kind == last_kind || !forward) {
                continue;
            } else {
                last_kind = growth.kind;
            }
            if (may_be_barred(inquiry, growth)) {
                inquiry->suspects[inquiry->count++] =
                    (Suspect){probe_for(&cursor->code, growth),
                              growth_is_backward(growth) ? ANY_REASON : forward};
            }
        }
    }
    arena_trim(&current_frame(cursor)->arena, inquiry->suspects, inquiry->count * sizeof(Suspect));
    return LODE_OK;
}

/* Keeps the suspects that have a reason, of those `allowed`, in every embedding in this record. */
static void question(Inquiry *inquiry, Holder *holder, unsigned allowed) {
    Cursor *cursor = inquiry->cursor;
    for (const Embedding *embedding = NULL;
         inquiry->count > 0 && cursor_keep_going(cursor) &&
         (embedding = embedding_after(cursor, holder, embedding));) {
        size_t kept = 0;
        for (size_t s = 0; s < inquiry->count; s++) {
            Suspect suspect = inquiry->suspects[s];
            suspect.reasons &= allowed & reasons_in(inquiry, holder, embedding, &suspect);
            inquiry->suspects[kept] = suspect;
            kept += suspect.reasons != 0;
        }
        inquiry->count = kept;
    }
}

static void release_addable(Inquiry *inquiry) {
    Cursor *cursor = inquiry->cursor;
    size_t kept = 0;
    for (size_t s = 0; s < inquiry->count; s++) {
        Growth growth = inquiry->suspects[s].probe.growth;
        Rivals rivals = current_frame(cursor)->rivals;
        if (growth_is_backward(growth) || !inquiry->on_path[growth.from] ||
            dfs_code_is_minimal(&cursor->code, growth, &rivals, &cursor->minimal,
                                &current_frame(cursor)->arena) == NEVER_MINIMAL) {
            inquiry->suspects[kept++] = inquiry->suspects[s];
        }
    }
    inquiry->count = kept;
}

static lode_status open_inquiry(Inquiry *inquiry) {
    Cursor *cursor = inquiry->cursor;
    const DfsCode *code = &cursor->code;
    size_t most = cursor->index->most_vertices;
    if (!cursor->flood_marks.items) {
        cursor->flood_marks.items = job_alloc(cursor->job, most, sizeof(uint32_t));
    }
    inquiry->on_path = ARENA_NEW(&current_frame(cursor)->arena, bool, code->vertex_count);
    if (!inquiry->on_path || !cursor->flood_marks.items ||
        !VECTOR_RESERVE(cursor->job, &cursor->flood, most)) {
        return LODE_OUT_OF_MEMORY;
    }
    memset(inquiry->on_path, 0, code->vertex_count);
    for (uint32_t v = rightmost_vertex(code); v != LODE_NONE; v = code_vertex(code, v)->parent) {
        inquiry->on_path[v] = true;
    }
    TRY(cursor_reach_holders(cursor, MIN(current_frame(cursor)->support, 8)));
    Holder *first = current_frame(cursor)->holders;
    const Embedding *embedding = embedding_after(cursor, first, NULL);
    return embedding ? round_up(inquiry, first, embedding) : cursor->status;
}

lode_status terminates_early(Cursor *cursor, bool *barren, Step *cause) {
    const GraphIndex *index = cursor->index;
    if (index->spec.space->max_edges < index->most_edges) {
        return LODE_OK; /* a descendant at the limit is closed, whatever lies beside it */
    }
    Inquiry inquiry = {.cursor = cursor};
    TRY(open_inquiry(&inquiry));
    const Frame *frame = current_frame(cursor);
    lode_graph first = holder_graph(cursor, frame->holders);
    unsigned allowed = ANY_REASON;
    for (uint32_t h = 0; h < frame->support && inquiry.count > 0; h++) {
        TRY(cursor_reach_holders(cursor,
                                 h < frame->holders_ready ? 0 : MIN(frame->support, h + 64)));
        if (h > 0 && allowed == ANY_REASON) {
            lode_graph other = holder_graph(cursor, &frame->holders[h]);
            allowed &= same_graph(&first, &other) ? ANY_REASON : ~(unsigned)ONE_GRAPH;
        }
        question(&inquiry, &frame->holders[h], allowed);
        if (h == MIN(frame->support - 1, 1)) {
            release_addable(&inquiry);
        }
    }
    TRY(cursor->status);
    TRY(job_poll(cursor->job));
    *barren = inquiry.count > 0;
    if (*barren) {
        *cause = growth_as_step(&cursor->code, inquiry.suspects[0].probe.growth);
    }
    return LODE_OK;
}
