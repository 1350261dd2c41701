#include "mine/graph/closure.h"

#include "mine/graph/counting.h"

/* Counts the extensions that `survey` finds and that could beat `best`. Their tallies are left
 * after the ones that were there. */
static lode_status count_better(Cursor *cursor, Survey survey, uint32_t *best) {
    size_t first = cursor->tallies.count, kept = first;
    TRY(tally_survey(cursor, survey, *best + 1));
    for (size_t t = first; t < cursor->tallies.count; t++) {
        if (code_within_limits(&cursor->code, cursor->tallies.items[t].probe.growth)) {
            cursor->tallies.items[kept++] = cursor->tallies.items[t];
        }
    }
    cursor->tallies.count = kept;
    TRY(tally_finish(cursor, first));
    for (size_t t = first; t < kept; t++) {
        const Tally *tally = &cursor->tallies.items[t];
        if (!growth_is_vertex(tally->probe.growth) && tally->support > *best) {
            *best = tally->support;
            current_frame(cursor)->cover = tally->probe.growth;
        }
    }
    return LODE_OK;
}

/* A new component is a vertex and then an edge at it. An edge from there into the pattern gives a
 * pattern that has been counted already, so it does no harm. */
static lode_status count_new_components(Cursor *cursor, uint32_t enough, uint32_t *best) {
    size_t count = cursor->tallies.count;
    for (size_t t = 0; t < count && *best < enough; t++) {
        const Tally *tally = &cursor->tallies.items[t];
        if (growth_is_vertex(tally->probe.growth) && tally->support > *best) {
            Extension vertex = {
                .growth = tally->probe.growth, .support = tally->support, .holders = tally->first};
            TRY(cursor_push(cursor, &vertex));
            TRY(count_better(cursor, (Survey){.first_vertex = rightmost_vertex(&cursor->code)},
                             best));
            cursor_pop(cursor);
            cursor->tallies.count = count;
        }
    }
    return LODE_OK;
}

/* The edge that showed an ancestor not to be closed is the likeliest to do it again. */
static lode_status try_ancestors_cover(Cursor *cursor, uint32_t enough, uint32_t *best) {
    Growth cover = current_frame(cursor)->cover;
    if (growth_is_vertex(cover) || !code_within_limits(&cursor->code, cover)) {
        return LODE_OK;
    }
    TRY(tally_known(cursor, cover, NULL, enough));
    TRY(tally_finish(cursor, 0));
    *best = MAX(*best, cursor->tallies.count > 0 ? cursor->tallies.items[0].support : 0);
    cursor->tallies.count = 0;
    return LODE_OK;
}

lode_status find_best_extension(Cursor *cursor, uint32_t enough, uint32_t *best) {
    const DfsCode *code = &cursor->code;
    const lode_space *space = cursor->index->spec.space;
    const Frame *frame = current_frame(cursor);
    for (uint32_t i = 0; i < frame->extension_count; i++) {
        const Extension *known = &frame->extensions[i];
        if (known->holders && known->fate != CANDIDATE_OUTSIDE_LIMITS &&
            !growth_is_vertex(known->growth)) {
            *best = MAX(*best, known->support);
        }
    }
    if (*best >= enough || code->edge_count >= space->max_edges) {
        return LODE_OK;
    }
    bool may_add_component = code->edge_count > 0 && code->component_count < space->components;
    cursor->tallies.count = 0;
    TRY(try_ancestors_cover(cursor, enough, best));
    if (*best >= enough) {
        return LODE_OK;
    }
    TRY(count_better(cursor, (Survey){.new_component = may_add_component}, best));
    return count_new_components(cursor, enough, best);
}
