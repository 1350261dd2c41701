/* gSpan behind the driver's interface. To the driver a new component is one step; here it is two
 * frames, a vertex and then an edge. */
#include "mine/engine.h"

#include "mine/graph/closure.h"
#include "mine/graph/counting.h"
#include "mine/graph/embeddings.h"
#include "mine/graph/expand.h"

static lode_status index_new(const EngineSpec *spec, void **index) {
    return graph_index_new(spec, (GraphIndex **)index);
}

static void index_free(void *index) {
    graph_index_free(index);
}

static lode_status open_cursor(const void *index, void **cursor) {
    return cursor_new(index, (Cursor **)cursor);
}

static void close_cursor(void *cursor) {
    cursor_free(cursor);
}

static bool is_listed(const Cursor *cursor, const Extension *extension) {
    const EngineSpec *spec = &cursor->index->spec;
    /* A pattern's first vertex has its lowest rank. */
    if (cursor->depth == 0 && spec->required_label != LODE_NONE &&
        extension->growth.kind > cursor->index->table.rank_of_label[spec->required_label]) {
        return false;
    }
    return extension->fate == CANDIDATE_KEPT || spec->textbook;
}

/* Lists the extensions that are steps by themselves. Those of a new component's vertex take that
 * vertex's handle, and its fate if it has a bad one. */
static lode_status list_steps(Cursor *cursor, const Extension *component, uint32_t handle) {
    const Frame *frame = current_frame(cursor);
    for (uint32_t i = 0; i < frame->extension_count; i++) {
        const Extension *extension = &frame->extensions[i];
        if ((cursor->depth > 0 && growth_is_vertex(extension->growth)) ||
            !is_listed(cursor, extension)) {
            continue;
        }
        Candidate candidate = {.step = growth_as_step(&cursor->code, extension->growth),
                               .support = extension->support,
                               .fate = component && component->fate != CANDIDATE_KEPT
                                           ? component->fate
                                           : extension->fate,
                               .handle = component ? handle : i};
        if (!VECTOR_PUSH(cursor->job, &cursor->candidates, candidate)) {
            return LODE_OUT_OF_MEMORY;
        }
    }
    return LODE_OK;
}

static lode_status enter_component(Cursor *cursor, const Extension *vertex) {
    uint32_t floor = current_frame(cursor)->floor;
    TRY(cursor_push(cursor, vertex));
    return find_extensions(cursor, floor);
}

static lode_status list_new_components(Cursor *cursor) {
    for (uint32_t i = 0; i < current_frame(cursor)->extension_count; i++) {
        const Extension *vertex = &current_frame(cursor)->extensions[i];
        if (growth_is_vertex(vertex->growth)) {
            TRY(enter_component(cursor, vertex));
            TRY(list_steps(cursor, vertex, i));
            cursor_pop(cursor);
        }
    }
    return LODE_OK;
}

static lode_status expand(void *context, uint32_t floor, CandidateList *children) {
    Cursor *cursor = context;
    TRY(find_extensions(cursor, floor));
    cursor->candidates.count = 0;
    TRY(list_steps(cursor, NULL, 0));
    if (cursor->code.edge_count > 0 && cursor->index->spec.space->components > 1) {
        TRY(list_new_components(cursor));
    }
    children->count = (uint32_t)cursor->candidates.count;
    children->items = ARENA_NEW(&current_frame(cursor)->arena, Candidate, children->count);
    if (!children->items) {
        return LODE_OUT_OF_MEMORY;
    }
    for (uint32_t i = 0; i < children->count; i++) {
        children->items[i] = cursor->candidates.items[i];
    }
    return LODE_OK;
}

/* The kind is LODE_NONE if the records have no such edge. */
static Growth growth_of_step(const Cursor *cursor, const Step *step) {
    const KindTable *table = &cursor->index->table;
    if (step->from == LODE_NONE) {
        return (Growth){LODE_NONE, LODE_NONE, table->rank_of_label[step->to_label]};
    }
    return (Growth){step->from, step->to < cursor->code.vertex_count ? step->to : LODE_NONE,
                    kind_find(table, (KindKey){step->edge_label, step->to_label, step->reversed})};
}

static lode_status push(void *context, const Candidate *child) {
    Cursor *cursor = context;
    const Extension *extension = &current_frame(cursor)->extensions[child->handle];
    if (child->step.from == cursor->code.vertex_count) {
        TRY(enter_component(cursor, extension));
        extension = find_extension(current_frame(cursor), growth_of_step(cursor, &child->step));
    }
    return cursor_push(cursor, extension);
}

/* There may be very many labels, so one survey finds the holders of them all. */
static lode_status push_first_vertex(Cursor *cursor, Growth growth, uint32_t *support) {
    if (current_frame(cursor)->floor == 0) {
        TRY(find_extensions(cursor, 1));
    }
    const Extension *found = find_extension(current_frame(cursor), growth);
    *support = found ? found->support : 0;
    return found ? cursor_push(cursor, found) : LODE_OK;
}

/* Pushes only if some record holds the result. */
static lode_status count_and_push(Cursor *cursor, const Step *step, uint32_t *support) {
    Growth growth = growth_of_step(cursor, step);
    *support = 0;
    if (growth.kind == LODE_NONE) {
        return LODE_OK;
    }
    if (cursor->depth == 0) {
        return push_first_vertex(cursor, growth, support);
    }
    cursor->tallies.count = 0;
    TRY(tally_known(cursor, growth, NULL, 1));
    TRY(tally_finish(cursor, 0));
    const Tally *tally = cursor->tallies.items;
    *support = tally->support;
    Extension extension = {.growth = growth, .support = tally->support, .holders = tally->first};
    return *support > 0 ? cursor_push(cursor, &extension) : LODE_OK;
}

static void leave_lone_vertex(Cursor *cursor) {
    if (cursor->depth > 1 && code_ends_in_lone_vertex(&cursor->code)) {
        cursor_pop(cursor);
    }
}

static lode_status follow(void *context, const Step *step, uint32_t *support) {
    Cursor *cursor = context;
    *support = cursor->absent_steps == 0;
    if (*support > 0 && step->from == cursor->code.vertex_count) {
        Step vertex = step_of_vertex(step->from_label);
        TRY(count_and_push(cursor, &vertex, support));
    }
    if (*support > 0) {
        TRY(count_and_push(cursor, step, support));
    }
    if (*support == 0) {
        leave_lone_vertex(cursor);
        cursor->absent_steps++;
    }
    return LODE_OK;
}

static void pop(void *context) {
    Cursor *cursor = context;
    if (cursor->absent_steps > 0) {
        cursor->absent_steps--;
        return;
    }
    cursor_pop(cursor);
    leave_lone_vertex(cursor);
}

static void holders(void *context, uint32_t *records) {
    Cursor *cursor = context;
    const Frame *frame = current_frame(cursor);
    for (const HolderWord *word = frame->origin; word && cursor->absent_steps == 0;
         word = word->next) {
        const Holder *parents = frame[-1].holders + (size_t)word->word * 64;
        for (uint64_t bits = word->bits; bits; bits &= bits - 1) {
            *records++ = cursor->index->records[parents[__builtin_ctzll(bits)].record].position;
        }
    }
}

static uint32_t count_listed(Cursor *cursor, Holder *holder) {
    uint32_t count = 0;
    for (const Embedding *embedding = NULL;
         (embedding = embedding_after(cursor, holder, embedding));) {
        count++;
    }
    return holder->cut_short ? 0 : count;
}

static lode_status count_embeddings(void *context, uint32_t *counts) {
    Cursor *cursor = context;
    const Frame *frame = current_frame(cursor);
    TRY(cursor_reach_holders(cursor, frame->support));
    for (uint32_t h = 0; h < frame->support; h++) {
        Holder *holder = &frame->holders[h];
        counts[h] = holder->row_count > 0 || !cursor->index->simple ? holder->row_count
                                                                    : count_listed(cursor, holder);
    }
    return cursor->status;
}

static lode_status test_early_termination(void *cursor, bool *barren, Step *cause) {
    return terminates_early(cursor, barren, cause);
}

static lode_status best_extension(void *cursor, uint32_t enough, uint32_t *best) {
    return find_best_extension(cursor, enough, best);
}

const Engine graph_engine = {
    .index_new = index_new,
    .index_free = index_free,
    .cursor_new = open_cursor,
    .cursor_free = close_cursor,
    .expand = expand,
    .push = push,
    .follow = follow,
    .pop = pop,
    .holders = holders,
    .count_embeddings = count_embeddings,
    .terminates_early = test_early_termination,
    .best_extension = best_extension,
};
