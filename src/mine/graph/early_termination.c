/* A branch has no closed pattern if some edge is there beside every embedding of its root, and no
 * descendant can add that edge or take it away: each descendant then has an extension with its own
 * support. An edge between two of the pattern's vertices cannot be taken away. An edge to a new
 * vertex can, if a descendant reaches that vertex by another way in some embeddings and not in
 * others. The usual form of CloseGraph overlooks this, and loses patterns. */
#include "mine/graph/closure.h"

#include "mine/graph/embeddings.h"

#include <string.h>

enum {
    FIRST_HOLDERS = 8
};

/* Reasons why a forward edge cannot be taken away. One of them must hold in all embeddings. */
enum {
    /* No way leads from the rightmost path to its far end. */
    OUT_OF_REACH = 1,
    /* Nothing else has the far end's label, so a descendant reaches it always or never. */
    UNMISTAKABLE = 2,
    ANY_REASON = OUT_OF_REACH | UNMISTAKABLE,
};

typedef struct {
    Probe probe;
    unsigned reasons;
} Suspect;

typedef struct {
    Cursor *cursor;
    bool *on_path; /* by pattern vertex */
} Inquiry;

/* The reasons under which a descendant plus the edge is sure to be within the limits. */
static unsigned forward_reasons(const GraphIndex *index) {
    const lode_space *space = index->spec.space;
    if (space->max_vertices < index->most_vertices) {
        return 0;
    }
    bool may_close_rings = !space->acyclic && space->max_degree == LODE_NONE;
    return (space->components == 1 ? OUT_OF_REACH : 0) | (may_close_rings ? UNMISTAKABLE : 0);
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
        reasons |= index->vertices[arc->target].has_unique_label ? UNMISTAKABLE : 0;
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

/* Narrows the suspect's reasons to those that hold in every embedding in one record. */
static void question(const Inquiry *inquiry, Holder *holder, Suspect *suspect) {
    Cursor *cursor = inquiry->cursor;
    for (const Embedding *embedding = NULL;
         suspect->reasons && cursor_keep_going(cursor) &&
         (embedding = embedding_after(cursor, holder, embedding));) {
        suspect->reasons &= reasons_in(inquiry, holder, embedding, suspect);
    }
    suspect->reasons = holder->cut_short ? 0 : suspect->reasons;
}

static bool can_be_added(const Inquiry *inquiry, Growth growth) {
    Cursor *cursor = inquiry->cursor;
    Frame *frame = current_frame(cursor);
    Rivals rivals = frame->rivals;
    return !growth_is_backward(growth) && inquiry->on_path[growth.from] &&
           !dfs_code_is_plainly_not_minimal(&cursor->code, growth) &&
           dfs_code_is_minimal(&cursor->code, growth, &rivals, &cursor->minimal, &frame->arena) !=
               NEVER_MINIMAL;
}

/* The minimality test waits until the first record has had its chance to rule the edge out. */
static lode_status try_suspect(const Inquiry *inquiry, Suspect suspect, bool *barren) {
    Cursor *cursor = inquiry->cursor;
    const Frame *frame = current_frame(cursor);
    for (uint32_t h = 0; h < frame->support && suspect.reasons; h++) {
        if (h == frame->holders_ready) {
            TRY(cursor_reach_holders(cursor, MIN(frame->support, h / 64 * 64 + 64)));
        }
        question(inquiry, &frame->holders[h], &suspect);
        if (h == 0 && suspect.reasons && can_be_added(inquiry, suspect.probe.growth)) {
            return LODE_OK;
        }
    }
    TRY(cursor->status);
    *barren = suspect.reasons != 0;
    return *barren ? job_poll(cursor->job) : LODE_OK;
}

/* Tries the edges that one embedding has at pattern vertex `from`. */
static lode_status try_vertex(const Inquiry *inquiry, const Embedding *embedding, uint32_t from,
                              bool *barren, Step *cause) {
    Cursor *cursor = inquiry->cursor;
    const GraphIndex *index = cursor->index;
    const DfsCode *code = &cursor->code;
    const Arc *arc = arcs_begin(index, embedding->image[from]),
              *end = arcs_end(index, embedding->image[from]);
    if (index->simple && end - arc == code_vertex(code, from)->degree) {
        return LODE_OK;
    }
    unsigned forward = forward_reasons(index);
    for (uint32_t last_kind = LODE_NONE; arc < end && !*barren; arc++) {
        Growth growth = {from, LODE_NONE, arc_kind(*arc)};
        if (embedding_uses(embedding, code->vertex_count, current_frame(cursor)->holders->small,
                           arc->target)) {
            growth.to = embedding_find(embedding, code->vertex_count, arc->target);
        } else if (growth.kind == last_kind) {
            continue;
        } else {
            last_kind = growth.kind;
        }
        if (may_be_barred(inquiry, growth)) {
            TRY(try_suspect(inquiry,
                            growth_is_backward(growth)
                                ? (Suspect){probe_for(code, growth), ANY_REASON}
                                : (Suspect){{.growth = growth}, forward},
                            barren));
            if (*barren) {
                *cause = growth_as_step(code, growth);
            }
        }
    }
    return LODE_OK;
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
    return cursor_reach_holders(cursor, MIN(current_frame(cursor)->support, FIRST_HOLDERS));
}

lode_status terminates_early(Cursor *cursor, bool *barren, Step *cause) {
    const GraphIndex *index = cursor->index;
    if (index->spec.space->max_edges < index->most_edges) {
        return LODE_OK; /* a descendant at the limit is closed, whatever lies beside it */
    }
    if (leaves_the_only_way(cursor)) {
        *barren = true;
        return job_poll(cursor->job);
    }
    Inquiry inquiry = {.cursor = cursor};
    TRY(open_inquiry(&inquiry));
    const Embedding *embedding = embedding_after(cursor, current_frame(cursor)->holders, NULL);
    /* The latest vertices come first: the older ones did not bar the parent. */
    for (uint32_t v = cursor->code.vertex_count; embedding && v-- > 0 && !*barren;) {
        TRY(try_vertex(&inquiry, embedding, v, barren, cause));
    }
    return cursor->status;
}
