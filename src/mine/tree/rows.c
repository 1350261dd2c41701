/* Rows are a few items long, so a loop over one would cost more in its mispredicted end than in its
 * items. They are copied several items at a time, and the excess is overwritten by the next. */
#include "mine/tree/rows.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))

typedef int32_t Lanes __attribute__((vector_size(16), aligned(4), may_alias));

enum {
    ROWS_AT_ONCE = 64,
    ROOTS_AHEAD = 16,
    LANES = sizeof(Lanes) / sizeof(uint32_t)
};

typedef enum {
    EMBEDDED_ORDERED,
    EMBEDDED_UNORDERED,
    INDUCED_ORDERED,
    INDUCED_UNORDERED,
} Kind;

/* All that the loops need, in one place that nothing else can change. */
typedef struct {
    const uint32_t *from_nodes, *from_columns;
    const Node *forest;
    const uint32_t *labels;
    uint32_t *nodes, *slots, *rows;
    size_t count;
    Lanes row, nested_slots;
} Pen;

ALWAYS_INLINE Lanes load(const uint32_t *from) {
    return *(const Lanes *)from;
}

ALWAYS_INLINE Lanes all(uint32_t value) {
    return (Lanes){0} + (int32_t)value;
}

ALWAYS_INLINE void store(Pen *pen, size_t at, Lanes nodes, Lanes slots) {
    *(Lanes *)(pen->nodes + at) = nodes;
    *(Lanes *)(pen->slots + at) = slots;
    *(Lanes *)(pen->rows + at) = pen->row;
}

ALWAYS_INLINE void put(Pen *pen, uint32_t node, uint32_t slot, bool kept) {
    pen->nodes[pen->count] = node;
    pen->slots[pen->count] = slot;
    pen->rows[pen->count] = (uint32_t)pen->row[0];
    pen->count += kept;
}

ALWAYS_INLINE void put_room(Pen *pen, Range room) {
    size_t at = pen->count;
    Lanes nodes = all(room.first) + (Lanes){0, 1, 2, 3};
    const uint32_t *labels = pen->labels + room.first;
    pen->count += room.end - room.first;
    store(pen, at, nodes, load(labels));
    while (G_UNLIKELY((at += LANES) < pen->count)) {
        store(pen, at, nodes += LANES, load(labels += LANES));
    }
}

/* Copies some of the parent's items. With `nests`, those before the node `after` move under the new
 * node; all others stay where they are. */
ALWAYS_INLINE void put_items(Pen *pen, Range items, bool nests, uint32_t after) {
    size_t at = pen->count, from = items.first;
    pen->count += items.end - items.first;
    do {
        for (int half = 0; half < 1 + nests; half++, at += LANES, from += LANES) {
            Lanes nodes = load(pen->from_nodes + from);
            Lanes nested = {0};
            if (nests) {
                nested = all(after) > nodes;
            }
            store(pen, at, nodes, load(pen->from_columns + from) + (~nested & pen->nested_slots));
        }
    } while (G_UNLIKELY(at < pen->count));
}

/* Embedded and unordered: the items of the taken one's level. Those under it move there, and those
 * above it are lost. One that can no longer be a sibling is of use only inside one that can.
 * Returns the first item of the next level. */
ALWAYS_INLINE uint32_t put_level(Pen *pen, const Descent *descent, Range items, uint32_t taken) {
    const uint32_t *nodes = pen->from_nodes, *columns = pen->from_columns;
    Range level = descent->column->level;
    uint32_t least = descent->least_column, offset = descent->nested_slots, node = nodes[taken];
    uint32_t at = taken + 1, before = taken, open = 0;
    for (uint32_t after = pen->forest[node].after;
         at < items.end && nodes[at] < after && columns[at] < level.end; at++) {
        put(pen, nodes[at], columns[at], true);
    }
    while (before > items.first && columns[before - 1] >= level.first) {
        before--;
    }
    for (; before < taken; before++) {
        uint32_t after = pen->forest[nodes[before]].after;
        open = MAX(open, after & -(uint32_t)((after <= node) & (columns[before] >= least)));
        put(pen, nodes[before], columns[before] + offset, nodes[before] < open);
    }
    for (; at < items.end && columns[at] < level.end; at++) {
        open = MAX(open, pen->forest[nodes[at]].after & -(uint32_t)(columns[at] >= least));
        put(pen, nodes[at], columns[at] + offset, nodes[at] < open);
    }
    return at;
}

/* What is left of the parent's row `items` once `taken` is in the pattern, and what that adds. */
ALWAYS_INLINE void put_row(Pen *pen, const Descent *descent, Range items, uint32_t taken,
                           Kind kind) {
    const Node *node = &pen->forest[pen->from_nodes[taken]];
    Range rest = {taken + 1, items.end};
    if (kind == EMBEDDED_ORDERED) {
        put_items(pen, rest, true, node->after);
        return;
    }
    if (kind == EMBEDDED_UNORDERED) {
        rest.first = put_level(pen, descent, items, taken);
    } else {
        put_room(pen, node->room);
    }
    if (kind == INDUCED_UNORDERED) {
        Range earlier = {taken, taken};
        while (earlier.first > items.first &&
               pen->from_columns[earlier.first - 1] >= descent->least_column) {
            earlier.first--;
        }
        if (earlier.first < taken) {
            put_items(pen, earlier, false, 0);
        }
    }
    put_items(pen, rest, false, 0);
}

static Pen pen_at_end(const DraftRows *out, const Descent *descent) {
    return (Pen){descent->parent->item_nodes,
                 descent->parent->item_columns,
                 descent->forest->nodes,
                 descent->forest->labels,
                 out->nodes,
                 out->slots,
                 out->rows,
                 out->count,
                 all((uint32_t)out->about.count),
                 all(descent->nested_slots)};
}

/* Each row must wait for the size of the one before it, and so would each cache miss. Here the
 * misses overlap. Returns where the rows to write must end: at a deferred tree, if not before. */
ALWAYS_INLINE const Occurrence *look_ahead(const Pen *pen, const Row *rows, const Occurrence *next,
                                           const Occurrence *end, Kind kind) {
    for (end = next + MIN(end - next, ROWS_AT_ONCE); next < end; next++) {
        uint32_t node = pen->from_nodes[next->item];
        if (node == LODE_NONE) {
            break;
        }
        __builtin_prefetch(&rows[next->row]);
        __builtin_prefetch(&pen->from_columns[next->item]);
        __builtin_prefetch(&pen->from_columns[next->item + OVERREAD]);
        __builtin_prefetch(&pen->from_nodes[next->item + OVERREAD]);
        if (kind == INDUCED_ORDERED || kind == INDUCED_UNORDERED) {
            __builtin_prefetch(&pen->labels[pen->forest[node].room.first]);
        } else {
            __builtin_prefetch(&pen->forest[node]);
        }
    }
    return next;
}

/* Ordered: with nothing under it, an occurrence adds nothing to one that ended before it. */
ALWAYS_INLINE bool is_covered(const Pen *pen, Occurrence taken, Previous previous, Kind kind) {
    uint32_t number = pen->from_nodes[taken.item];
    const Node *node = &pen->forest[number];
    bool is_bare = kind == EMBEDDED_ORDERED ? pen->from_nodes[taken.item + 1] >= node->after
                                            : node->room.first == node->room.end;
    return is_bare & (taken.row == previous.row) & (previous.after <= number);
}

ALWAYS_INLINE const Occurrence *write_rows(DraftRows *out, const Descent *descent,
                                           const Occurrence *next, const Occurrence *end,
                                           size_t enough, Kind kind) {
    Pen pen = pen_at_end(out, descent);
    const Row *rows = descent->parent->rows;
    Row *about = out->about.items + out->about.count;
    Previous previous = out->previous;
    for (end = look_ahead(&pen, rows, next, end, kind); next < end && pen.count < enough; next++) {
        Occurrence taken = *next;
        /* Here the node alone decides the row, and the nodes that are new ascend. */
        if (kind == INDUCED_ORDERED && pen.from_nodes[taken.item] < previous.after) {
            continue;
        }
        const Row *from = &rows[taken.row];
        size_t had = pen.count;
        Range items = {from->first_item, from[1].first_item};
        if (kind == EMBEDDED_ORDERED || kind == INDUCED_ORDERED) {
            uint32_t covered = is_covered(&pen, taken, previous, kind);
            items.end -= (items.end - taken.item - 1) & -covered;
            previous = (Previous){taken.row, pen.forest[pen.from_nodes[taken.item]].after};
        }
        *about = *from;
        put_row(&pen, descent, items, taken.item, kind);
        uint32_t filled = pen.count > had;
        about += filled;
        pen.row += (int32_t)filled;
    }
    out->count = pen.count;
    out->about.count = (size_t)(about - out->about.items);
    out->previous = previous;
    return next;
}

/* The rows of a single node. An occurrence inside the one before it has nothing to add. */
static const Occurrence *write_first_rows(DraftRows *out, const Descent *descent,
                                          const Occurrence *next, const Occurrence *end,
                                          size_t enough) {
    const Forest *forest = descent->forest;
    Pen pen = pen_at_end(out, descent);
    while (next < end && pen.count < enough) {
        const Occurrence *later = next + MIN(end - next - 1, ROOTS_AHEAD);
        __builtin_prefetch(&forest->nodes[later->item]);
        __builtin_prefetch(&forest->labels[later->item + 1]);
        __builtin_prefetch(&forest->trees[later->row]);
        Node root = forest->nodes[next->item];
        if (root.room.first < root.room.end) {
            put_room(&pen, root.room);
            out->about.items[out->about.count++] =
                (Row){0, next->row, forest->trees[next->row].weight};
            pen.row += 1;
        }
        while (next < end && next->item < root.after) {
            next++;
        }
    }
    out->count = pen.count;
    return next;
}

const Occurrence *rows_write(DraftRows *out, const Descent *descent, const Occurrence *next,
                             const Occurrence *end, size_t enough) {
    const lode_space *space = descent->forest->space;
    if (!descent->parent->rows) {
        return write_first_rows(out, descent, next, end, enough);
    }
    if (space->embedded) {
        return space->ordered ? write_rows(out, descent, next, end, enough, EMBEDDED_ORDERED)
                              : write_rows(out, descent, next, end, enough, EMBEDDED_UNORDERED);
    }
    return space->ordered ? write_rows(out, descent, next, end, enough, INDUCED_ORDERED)
                          : write_rows(out, descent, next, end, enough, INDUCED_UNORDERED);
}
