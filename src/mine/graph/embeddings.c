#include "mine/graph/embeddings.h"

#include "mine/graph/batch.h"
#include "mine/graph/direct.h"

#include <string.h>

enum {
    MOST_LISTED = 4096,
    MOST_LISTED_PER_VERTEX = 16
};

Probe probe_for(const DfsCode *code, Growth growth) {
    Probe probe = {.growth = growth};
    if (growth_is_vertex(growth)) {
        return probe;
    }
    uint32_t taken = 0;
    for (uint32_t l = code_vertex(code, growth.from)->first_link; l != LODE_NONE;
         l = code->links.items[l].next) {
        const Link *link = &code->links.items[l];
        taken += link->kind == growth.kind;
        probe.parallel |= link->to == growth.to;
        probe.repeated |= link->to == growth.to && link->kind == growth.kind;
    }
    /* A signature counts neighbours, which only in a simple graph is the same as counting edges. */
    probe.signature = signature_bit(code->index, growth.kind, code->index->simple ? taken + 1 : 1);
    return probe;
}

/* How many arcs of `kind` lead from `from` to `to`, among the wild ones or among the others. */
static uint32_t count_arcs(const GraphIndex *index, uint32_t from, uint32_t to, uint32_t kind,
                           bool wild) {
    uint32_t count = 0;
    for (const Arc *arc = arcs_begin(index, from), *end = arcs_end(index, from); arc < end; arc++) {
        count += arc->target == to && arc_kind(*arc) == kind &&
                 wild == ((arc->kind_and_flags & ARC_WILD) != 0);
    }
    return count;
}

/* How many of the links from `link` on are edges of `growth`'s kind, with its ends. */
static uint32_t count_links(const DfsCode *code, uint32_t link, Growth growth) {
    uint32_t count = 0;
    for (; link != LODE_NONE; link = code->links.items[link].next) {
        count +=
            code->links.items[link].to == growth.to && code->links.items[link].kind == growth.kind;
    }
    return count;
}

/* Each pattern edge takes a data edge with its label while there is one, and then a blank. */
bool embedding_has_spare_edge(const Cursor *cursor, const Embedding *embedding, Growth growth,
                              uint32_t edge_count) {
    const GraphIndex *index = cursor->index;
    const DfsCode *code = &cursor->code;
    uint32_t from = embedding->image[growth.from], to = embedding->image[growth.to];
    uint32_t first = code_vertex(code, growth.from)->first_link;
    while (first != LODE_NONE && first / 2 >= edge_count) {
        first = code->links.items[first].next;
    }
    if (count_links(code, first, growth) < count_arcs(index, from, to, growth.kind, false)) {
        return true;
    }
    uint32_t blanks = count_arcs(index, from, to, growth.kind, true);
    uint32_t reversed = index_kind(index, growth.kind)->key.reversed;
    for (uint32_t l = first; blanks > 0 && l != LODE_NONE; l = code->links.items[l].next) {
        const Link *link = &code->links.items[l];
        if (link->to == growth.to && index_kind(index, link->kind)->key.reversed == reversed) {
            Growth same = {growth.from, growth.to, link->kind};
            blanks -= count_links(code, l, same) > count_arcs(index, from, to, link->kind, false);
        }
    }
    return blanks > 0;
}

static inline bool can_close(const Cursor *cursor, const Embedding *embedding, const Probe *probe,
                             uint32_t edge_count) {
    if (probe->parallel) {
        return embedding_has_spare_edge(cursor, embedding, probe->growth, edge_count);
    }
    uint32_t from = embedding->image[probe->growth.from], to = embedding->image[probe->growth.to];
    for (const Arc *arc = arcs_begin(cursor->index, from), *end = arcs_end(cursor->index, from);
         arc < end; arc++) {
        if (arc->target == to && arc_kind(*arc) == probe->growth.kind) {
            return true;
        }
    }
    return false;
}

static inline bool passes_signature(const GraphIndex *index, const Embedding *embedding,
                                    const Probe *probe) {
    return index->vertices[embedding->image[probe->growth.from]].signature & probe->signature;
}

static inline bool can_grow(const Cursor *cursor, const Holder *holder, const Embedding *embedding,
                            const Probe *probe) {
    const GraphIndex *index = cursor->index;
    Growth growth = probe->growth;
    uint32_t count = cursor->code.vertex_count;
    if (growth_is_vertex(growth)) {
        VertexRange range = index_vertices_of_rank(index, holder->record, growth.kind);
        for (uint32_t v; (v = vertex_range_next(index, &range)) != LODE_NONE;) {
            if (!embedding_uses(embedding, count, holder->small, v)) {
                return true;
            }
        }
        return false;
    }
    if (!passes_signature(index, embedding, probe)) {
        return false;
    }
    if (growth_is_backward(growth)) {
        return can_close(cursor, embedding, probe, cursor->code.edge_count);
    }
    uint32_t from = embedding->image[growth.from];
    for (const Arc *arc = arcs_begin(index, from), *end = arcs_end(index, from); arc < end; arc++) {
        if (arc_kind(*arc) == growth.kind &&
            !embedding_uses(embedding, count, holder->small, arc->target)) {
            return true;
        }
    }
    return false;
}

bool embedding_can_grow(const Cursor *cursor, const Holder *holder, const Embedding *embedding,
                        const Probe *probe) {
    return can_grow(cursor, holder, embedding, probe);
}

bool holder_can_grow(Cursor *cursor, Holder *holder, const Probe *probe) {
    for (const Embedding *embedding = NULL;
         (embedding = embedding_after(cursor, holder, embedding));) {
        if (can_grow(cursor, holder, embedding, probe)) {
            return true;
        }
    }
    return holder->cut_short && directly_can_grow(cursor, holder, probe->growth);
}

static inline Embedding *append_blank(Cursor *cursor, Frame *frame, Holder *holder) {
    Embedding *embedding = arena_take(&frame->arena, frame->embedding_size);
    if (!embedding) {
        cursor->status = LODE_OUT_OF_MEMORY;
        return NULL;
    }
    embedding->next = NULL;
    *(holder->last ? &holder->last->next : &holder->first) = embedding;
    holder->last = embedding;
    holder->listed++;
    return embedding;
}

/* Appends a copy of `parent`, with `vertex` added unless that is LODE_NONE. */
static inline void append(Cursor *cursor, Frame *frame, Holder *holder, const Embedding *parent,
                          uint32_t vertex) {
    Embedding *embedding = append_blank(cursor, frame, holder);
    if (!embedding) {
        return;
    }
    size_t inherited = frame[-1].vertex_count * sizeof(uint32_t);
    for (size_t at = 0; at < inherited; at += IMAGE_BLOCK_BYTES) {
        memcpy((char *)embedding->image + at, (const char *)parent->image + at, IMAGE_BLOCK_BYTES);
    }
    embedding->used = parent->used;
    if (vertex != LODE_NONE) {
        embedding->image[frame->vertex_count - 1] = vertex;
        embedding->used |= UINT64_C(1) << vertex % 64;
    }
}

/* For a holder whose embeddings are in a batch: lists the next of them. */
static void unpack_row(Cursor *cursor, Frame *frame, Holder *holder) {
    const Row *row = row_at(holder->rows + holder->listed * row_size(frame->vertex_count));
    Embedding *embedding = append_blank(cursor, frame, holder);
    if (!embedding) {
        return;
    }
    uint32_t first = cursor->index->records[holder->record].first_vertex,
             count = frame->vertex_count;
    embedding->used = row->used << first % 64 | row->used >> -first % 64;
    for (uint32_t v = 0; v < count; v++) {
        embedding->image[v] = first + row->image[v];
    }
    holder->complete = holder->listed == holder->row_count;
}

static void grow_by_vertex(Cursor *cursor, Frame *frame, Holder *holder, const Embedding *parent) {
    const GraphIndex *index = cursor->index;
    uint32_t count = frame->vertex_count - 1, rank = frame->probe.growth.kind;
    VertexRange range = index_vertices_of_rank(index, holder->record, rank);
    for (uint32_t v; (v = vertex_range_next(index, &range)) != LODE_NONE;) {
        if (!(count == 0 ? index->vertices[v].mirrors_earlier
                         : embedding_uses(parent, count, holder->small, v))) {
            append(cursor, frame, holder, parent, v);
        }
    }
}

static inline void grow_forward(Cursor *cursor, Frame *frame, Holder *holder,
                                const Embedding *parent) {
    Growth growth = frame->probe.growth;
    uint32_t from = parent->image[growth.from], count = frame->vertex_count - 1;
    bool free_twin = false;
    for (const Arc *arc = arcs_begin(cursor->index, from), *end = arcs_end(cursor->index, from);
         arc < end; arc++) {
        if (arc_kind(*arc) != growth.kind || (arc->kind_and_flags & ARC_REPEAT) ||
            (free_twin && (arc->kind_and_flags & ARC_TWIN))) {
            continue;
        }
        free_twin = !embedding_uses(parent, count, holder->small, arc->target);
        if (free_twin) {
            append(cursor, frame, holder, parent, arc->target);
        }
    }
}

/* Lists the embeddings of the frame at `depth` that grow from `parent`. */
static inline void grow(Cursor *cursor, uint32_t depth, Holder *holder, const Embedding *parent) {
    Frame *frame = &cursor->frames.items[depth];
    const Probe *probe = &frame->probe;
    if (growth_is_vertex(probe->growth)) {
        grow_by_vertex(cursor, frame, holder, parent);
    } else if (!passes_signature(cursor->index, parent, probe)) {
        return;
    } else if (!growth_is_backward(probe->growth)) {
        grow_forward(cursor, frame, holder, parent);
    } else if (can_close(cursor, parent, probe, frame[-1].edge_count)) {
        append(cursor, frame, holder, parent, LODE_NONE);
    }
}

/* Lists what the next of the parent's embeddings give, as far as those are listed. */
static inline void grow_from_listed(Cursor *cursor, uint32_t depth, Holder *holder) {
    const Holder *parent = holder->parent;
    const Embedding *last = holder->last;
    const Embedding *source = holder->last_grown ? holder->last_grown->next : parent->first;
    for (; source && holder->last == last; source = source->next) {
        grow(cursor, depth, holder, source);
        holder->last_grown = source;
    }
    holder->complete = !source && parent->complete;
    holder->cut_short = holder->complete && parent->cut_short;
    if (holder->listed > MOST_LISTED && !holder->complete &&
        holder->listed / MOST_LISTED_PER_VERTEX >
            cursor->index->records[holder->record].vertex_count) {
        holder->complete = holder->cut_short = true;
    }
}

/* Where the parent has nothing new to grow from, asks it for more, and so on down. `chain` keeps
 * the holders that are waiting. */
const Embedding *embeddings_list_more(Cursor *cursor, Holder *holder) {
    const Embedding *listed = holder->last;
    uint32_t depth = cursor->depth;
    while (cursor_keep_going(cursor)) {
        const Embedding *last = holder->last;
        if (holder->row_count > 0) {
            unpack_row(cursor, &cursor->frames.items[depth], holder);
        } else {
            grow_from_listed(cursor, depth, holder);
        }
        if (holder->last == last && !holder->complete) {
            cursor->chain.items[depth--] = holder;
            holder = holder->parent;
        } else if (depth < cursor->depth) {
            holder = cursor->chain.items[++depth];
        } else {
            return listed ? listed->next : holder->first;
        }
    }
    return NULL;
}
