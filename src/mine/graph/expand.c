#include "mine/graph/expand.h"

#include "mine/graph/counting.h"

#include <stdlib.h>

enum {
    /* From this support up, counting an extension costs more than testing that it is minimal. */
    TEST_FIRST_SUPPORT = 64,
    /* Past about this many for each step of the pattern, going through the parent's extensions
     * costs more than looking afresh. */
    MOST_INHERITED = 4,
    SHORT_LIST = 16,
};

/* Whether an extension of the parent is still a rightmost extension after `taken`. */
static bool survives(Growth growth, Growth taken) {
    if (growth_is_vertex(growth)) {
        return true;
    }
    if (growth_is_backward(growth)) {
        return growth_is_backward(taken) && growth_compare(growth, taken) >= 0;
    }
    return !growth_is_vertex(taken) && growth.from <= taken.from;
}

static lode_status inherit(Cursor *cursor, uint32_t floor) {
    const Frame *frame = current_frame(cursor), *parent = frame - 1;
    for (uint32_t i = 0; i < parent->extension_count; i++) {
        const Extension *extension = &parent->extensions[i];
        if (survives(extension->growth, frame->probe.growth) &&
            code_within_limits(&cursor->code, extension->growth)) {
            TRY(tally_known(cursor, extension->growth, extension->holders, floor));
        }
    }
    return LODE_OK;
}

static bool is_rightmost_extension(const DfsCode *code, Growth growth) {
    return !growth_is_backward(growth) ||
           (growth.from == rightmost_vertex(code) && on_rightmost_path(code, growth.to));
}

static void test_minimality(Cursor *cursor, Tally *tally) {
    const EngineSpec *spec = &cursor->index->spec;
    if (!tally->tested && !spec->keeps_every_code) {
        Frame *frame = current_frame(cursor);
        tally->rivals = frame->rivals;
        tally->minimality =
            spec->textbook && dfs_code_is_plainly_not_minimal(&cursor->code, tally->probe.growth)
                ? NEVER_MINIMAL
                : dfs_code_is_minimal(&cursor->code, tally->probe.growth, &tally->rivals,
                                      &cursor->minimal, &frame->arena);
        tally->tested = true;
    }
}

/* The tallies before `kept` have been screened. Those before `deferred` are ones that only a
 * descendant could use, which need no count yet. */
typedef struct {
    size_t deferred, kept;
} Screening;

/* Drops the new tallies that are of no use whatever their support. */
static void screen(Cursor *cursor, Screening *screening) {
    const DfsCode *code = &cursor->code;
    bool shortcuts = !cursor->index->spec.textbook;
    bool test_first = shortcuts && current_frame(cursor)->support >= TEST_FIRST_SUPPORT;
    Tally *tallies = cursor->tallies.items;
    size_t kept = screening->kept, deferred = screening->deferred;
    for (size_t t = kept; t < cursor->tallies.count; t++) {
        Tally tally = tallies[t];
        Growth growth = tally.probe.growth;
        bool surveyed = tally.counted_to > 0;
        if ((surveyed && !is_rightmost_extension(code, growth)) ||
            (shortcuts && (dfs_code_is_plainly_not_minimal(code, growth) ||
                           (surveyed && !code_within_limits(code, growth))))) {
            continue;
        }
        if (test_first) {
            test_minimality(cursor, &tally);
        }
        if (tally.minimality == NOT_MINIMAL_HERE) {
            tallies[kept++] = tallies[deferred];
            tally.first = NULL;
            tallies[deferred++] = tally;
        } else if (tally.minimality == MINIMAL) {
            tallies[kept++] = tally;
        }
    }
    cursor->tallies.count = kept;
    *screening = (Screening){deferred, kept};
}

static lode_status gather(Cursor *cursor, uint32_t floor, Screening *screening) {
    const Frame *frame = current_frame(cursor);
    const DfsCode *code = &cursor->code;
    const EngineSpec *spec = &cursor->index->spec;
    uint32_t least_rank = cursor->depth == 0 || spec->textbook ? 0 : code_root(code)->rank;
    bool may_add_component = code->component_count < spec->space->components;
    if (cursor->depth == 0 || spec->textbook ||
        (frame[-1].extension_count > MOST_INHERITED * (cursor->depth + 4) &&
         (cursor->depth > 1 || may_add_component))) {
        return tally_survey(cursor, (Survey){0, true, may_add_component, least_rank, 0}, floor);
    }
    if (cursor->depth > 1 || may_add_component) {
        TRY(inherit(cursor, floor));
        screen(cursor, screening);
    }
    Growth taken = frame->probe.growth;
    return growth_is_backward(taken) ||
                   (!growth_is_vertex(taken) && !index_kind(cursor->index, taken.kind)->leads_on)
               ? LODE_OK
               : tally_survey(cursor,
                              (Survey){.first_vertex = rightmost_vertex(code),
                                       .least_rank = least_rank,
                                       .tallies_along = screening->kept - screening->deferred},
                              floor);
}

static int compare_extensions(const void *a, const void *b) {
    return growth_compare(((const Extension *)a)->growth, ((const Extension *)b)->growth);
}

static void sort_extensions(Extension *extensions, uint32_t count) {
    if (count > SHORT_LIST) {
        qsort(extensions, count, sizeof *extensions, compare_extensions);
        return;
    }
    for (uint32_t i = 1; i < count; i++) {
        Extension extension = extensions[i];
        uint32_t place = i;
        for (; place > 0 && compare_extensions(&extension, &extensions[place - 1]) < 0; place--) {
            extensions[place] = extensions[place - 1];
        }
        extensions[place] = extension;
    }
}

static lode_status keep_frequent(Cursor *cursor) {
    Frame *frame = current_frame(cursor);
    bool textbook = cursor->index->spec.textbook != NULL;
    frame->extensions = ARENA_NEW(&frame->arena, Extension, cursor->tallies.count);
    if (!frame->extensions) {
        return LODE_OUT_OF_MEMORY;
    }
    for (size_t t = 0; t < cursor->tallies.count; t++) {
        Tally *tally = &cursor->tallies.items[t];
        if (tally->support == 0 && tally->minimality == MINIMAL) {
            continue;
        }
        test_minimality(cursor, tally);
        Extension extension = {
            tally->probe.growth, tally->support, tally->first,
            tally->minimality == MINIMAL ? CANDIDATE_KEPT : CANDIDATE_NOT_MINIMAL, tally->rivals};
        if (textbook && !code_within_limits(&cursor->code, extension.growth)) {
            extension.fate = CANDIDATE_OUTSIDE_LIMITS;
        }
        if (textbook || tally->minimality != NEVER_MINIMAL) {
            frame->extensions[frame->extension_count++] = extension;
        }
    }
    sort_extensions(frame->extensions, frame->extension_count);
    return job_poll(cursor->job);
}

lode_status find_extensions(Cursor *cursor, uint32_t floor) {
    const EngineSpec *spec = &cursor->index->spec;
    current_frame(cursor)->floor = floor;
    cursor->tallies.count = 0;
    if (cursor->depth > 0 && cursor->code.edge_count >= spec->space->max_edges && !spec->textbook) {
        return LODE_OK;
    }
    Screening screening = {0};
    TRY(gather(cursor, spec->textbook ? 1 : floor, &screening));
    screen(cursor, &screening);
    TRY(tally_finish(cursor, screening.deferred));
    return keep_frequent(cursor);
}

const Extension *find_extension(const Frame *frame, Growth growth) {
    return bsearch(&(Extension){.growth = growth}, frame->extensions, frame->extension_count,
                   sizeof(Extension), compare_extensions);
}
