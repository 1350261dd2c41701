/* Where the holders are all copies of one connected graph, the only closed pattern still to come is
 * that graph, and its minimum code takes the smallest extension at every step. */
#include "mine/graph/closure.h"

#include "lode/match.h"

#include <string.h>

static bool has_no_limits(const GraphIndex *index) {
    const lode_space *space = index->spec.space;
    return space->max_edges >= index->most_edges && space->max_vertices >= index->most_vertices &&
           space->max_degree == LODE_NONE && !space->acyclic && space->components == 1 &&
           !space->wild_vertices && !space->wild_edges;
}

static lode_graph graph_of(const GraphIndex *index, const Holder *holder) {
    return lode_record(index->spec.space->data, index->records[holder->record].position);
}

/* For graphs of equal size, to hold is to be isomorphic. The last answer is kept. */
static bool are_copies(Cursor *cursor, const Holder *first, const Holder *second) {
    lode_graph a = graph_of(cursor->index, first), b = graph_of(cursor->index, second);
    if (a.vertex_count != b.vertex_count || a.edge_count != b.edge_count) {
        return false;
    }
    if (memcmp(a.labels, b.labels, a.vertex_count * sizeof *a.labels) == 0 &&
        memcmp(a.edges, b.edges, a.edge_count * sizeof *a.edges) == 0) {
        return true;
    }
    if (cursor->compared[0] != first->record || cursor->compared[1] != second->record) {
        lode_matcher *matcher = lode_matcher_new(cursor->index->spec.space, &a, cursor->job);
        cursor->compared[0] = first->record;
        cursor->compared[1] = second->record;
        cursor->compared_alike = matcher && lode_matcher_holds(matcher, &b);
        lode_matcher_free(matcher);
    }
    return cursor->compared_alike;
}

static bool holders_are_copies(Cursor *cursor, const Frame *frame) {
    const Record *records = cursor->index->records;
    const Holder *first = frame->holders, *last = first + frame->support - 1;
    if (!records[first->record].connected ||
        records[first->record].vertex_count != records[last->record].vertex_count) {
        return false;
    }
    while (last > first && are_copies(cursor, first, last)) {
        last--;
    }
    return last == first;
}

bool leaves_the_only_way(Cursor *cursor) {
    const GraphIndex *index = cursor->index;
    if (cursor->depth < 2 || index->spec.textbook || !has_no_limits(index)) {
        return false;
    }
    const Frame *frame = current_frame(cursor), *parent = frame - 1;
    return frame->support == parent->support &&
           growth_compare(frame->probe.growth, parent->extensions[0].growth) != 0 &&
           holders_are_copies(cursor, parent);
}
