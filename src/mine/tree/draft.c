/* The projector's first pass, where nearly all of a search's time goes. */
#include "mine/tree/projector.h"

#include <stdlib.h>
#include <string.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* A tree is deferred once its rows would cost more than a survey of it. */
enum {
    ITEMS_PER_NODE = 16,
    ITEMS_PER_TREE = 256
};

/* The state of the inner loops, apart from the projector so that it stays in registers. */
typedef struct {
    const Node *nodes;
    Tally *tallies;
    uint32_t *touched;
    Item *item;
    uint32_t label_count;
    uint32_t stamp, weight; /* of the tree in hand */
    uint32_t needed;        /* with less support after this tree, a slot cannot reach the floor */
    uint32_t leader;
    bool follows;
} Pen;

/* Free of branches, since none of them could be predicted. */
ALWAYS_INLINE void add_item(Pen *pen, uint32_t slot, uint32_t node) {
    Tally *tally = &pen->tallies[slot];
    *pen->touched = slot;
    pen->touched += tally->support == 0;
    uint32_t support = tally->support + (pen->weight & -(uint32_t)(tally->tree != pen->stamp));
    *tally = (Tally){support, pen->stamp};
    pen->leader = MAX(pen->leader, support);
    *pen->item = (Item){node, slot};
    pen->item += support >= pen->needed;
}

ALWAYS_INLINE void add_room(Pen *pen, uint32_t node) {
    Range room = pen->nodes[node].room;
    for (uint32_t inner = room.first; inner < room.end; inner++) {
        add_item(pen, pen->nodes[inner].label, inner);
    }
}

ALWAYS_INLINE void inherit(Pen *pen, const Item *item, const Item *end) {
    for (; item < end; item++) {
        add_item(pen, pen->label_count + item->column, item->node);
    }
}

/* The row that follows from taking `taken`, an item of the row from `first` to `end`. */
ALWAYS_INLINE void add_row(Pen *pen, const Descent *descent, const Item *first, const Item *taken,
                           const Item *end, bool embedded, bool ordered) {
    const Item *rest = taken + 1, *earlier = taken;
    Range level = descent->column->level;
    if (embedded) {
        uint32_t after = pen->nodes[taken->node].after;
        for (; rest < end && rest->node < after && (ordered || rest->column < level.end); rest++) {
            add_item(pen, pen->nodes[rest->node].label, rest->node);
        }
    } else {
        add_room(pen, taken->node);
    }
    if (!ordered) {
        /* Siblings ascend by label, so a smaller one is of use only under a later sibling. */
        uint32_t least = embedded || pen->follows ? level.first : taken->column;
        while (earlier > first && earlier[-1].column >= least) {
            earlier--;
        }
        for (; earlier < taken; earlier++) {
            if (!embedded || pen->nodes[earlier->node].after <= taken->node) {
                add_item(pen, pen->label_count + earlier->column, earlier->node);
            }
        }
    }
    inherit(pen, rest, end);
}

typedef struct {
    Projector *projector;
    const Descent *descent;
} Deferral;

static void note_extension(void *context, const Insertion *insertion, uint32_t adopted_count) {
    (void)adopted_count;
    const Deferral *deferral = context;
    Projector *projector = deferral->projector;
    uint32_t slot = insertion->label;
    if (insertion->parent + 1 != deferral->descent->pattern->count) {
        slot = projection_find(deferral->descent->parent, insertion->parent, insertion->label);
        if (slot == LODE_NONE) {
            return;
        }
        slot += projector->forest->label_count;
    }
    projector->survey.placer.stopped |=
        !VECTOR_PUSH(projector->pace.job, &projector->surveyed, slot);
}

static int compare_numbers(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

/* Lists in `surveyed` the slots that the tree has. */
static bool survey_slots(Projector *projector, const Descent *descent, uint32_t tree, bool first) {
    Survey *survey = &projector->survey;
    Deferral deferral = {projector, descent};
    Numbers *slots = &projector->surveyed;
    slots->count = 0;
    survey->report = note_extension;
    survey->context = &deferral;
    bool done = (!first || survey_prepare(survey, descent->pattern)) &&
                survey_tree(survey, tree, SURVEY_RIGHTMOST) &&
                survey_insertions(survey, SURVEY_RIGHTMOST);
    survey->context = NULL;
    if (done && slots->count > 1) {
        qsort(slots->items, slots->count, sizeof *slots->items, compare_numbers);
        size_t kept = 1;
        for (size_t i = 1; i < slots->count; i++) {
            slots->items[kept] = slots->items[i];
            kept += slots->items[i] != slots->items[kept - 1];
        }
        slots->count = kept;
    }
    return done;
}

static bool make_room_for_items(Projector *projector, size_t total) {
    if (total >= LODE_NONE) {
        job_stop(projector->pace.job, LODE_OUT_OF_MEMORY);
        return false;
    }
    return VECTOR_RESERVE(projector->pace.job, &projector->items, total);
}

ALWAYS_INLINE bool make_room(Projector *projector, Pen *pen, size_t more) {
    size_t used = (size_t)(pen->item - projector->items.items);
    if (used + more <= projector->items.capacity) {
        return true;
    }
    bool made = make_room_for_items(projector, used + more);
    pen->item = projector->items.items + used;
    return made;
}

ALWAYS_INLINE bool draft(Projector *projector, const Descent *descent, bool root, bool embedded,
                         bool ordered) {
    const Forest *forest = projector->forest;
    const Projection *parent = descent->parent;
    const Occurrence *at = parent->occurrences + descent->column->occurrences.first;
    const Occurrence *end = parent->occurrences + descent->column->occurrences.end;
    Pen pen = {.nodes = forest->nodes,
               .tallies = projector->tallies.items,
               .touched = projector->touched.items,
               .item = projector->items.items,
               .label_count = forest->label_count,
               .follows = projector->follows};
    Row *row = projector->rows.items;
    uint32_t unseen = descent->column->support;
    bool surveyed = false;
    while (at < end && pen.leader + unseen >= descent->floor) {
        uint32_t tree = root ? at->row : parent->rows[at->row].tree;
        const Tree *about = &forest->trees[tree];
        size_t size = about->nodes.end - about->nodes.first;
        size_t budget = size * ITEMS_PER_NODE + ITEMS_PER_TREE, spent = 0;
        unseen -= about->weight;
        pen.stamp = tree + 1;
        pen.weight = about->weight;
        pen.needed = descent->floor - MIN(descent->floor, unseen);
        if (!make_room(projector, &pen, budget + 2 * size + 1)) {
            return false;
        }
        Row *first_row = row;
        uint32_t first_item = (uint32_t)(pen.item - projector->items.items), covered = 0;
        bool deferred = root ? projector->defers_all : parent->items[at->item].node == LODE_NONE;
        for (; at < end && (root ? at->row : parent->rows[at->row].tree) == tree; at++) {
            if (deferred || (root && at->item < covered)) {
                continue;
            }
            Item *start = pen.item;
            *row = (Row){(uint32_t)(start - projector->items.items), tree};
            if (root) {
                add_room(&pen, at->item);
                covered = pen.nodes[at->item].after;
                spent = size;
            } else {
                const Row *from = &parent->rows[at->row];
                add_row(&pen, descent, parent->items + from->first_item, parent->items + at->item,
                        parent->items + from[1].first_item, embedded, ordered);
                spent += from[1].first_item - from->first_item + (size_t)(pen.item - start);
            }
            row += pen.item > start;
            deferred = spent > budget;
        }
        if (deferred) {
            pen.item = projector->items.items + first_item;
            if (!survey_slots(projector, descent, tree, !surveyed) ||
                !make_room(projector, &pen, projector->surveyed.count + 1)) {
                return false;
            }
            surveyed = true;
            *first_row = (Row){first_item, tree};
            row = first_row + 1;
            for (size_t i = 0; i < projector->surveyed.count; i++) {
                add_item(&pen, projector->surveyed.items[i], LODE_NONE);
            }
        }
        if (!pace_on(&projector->pace, spent + 1)) {
            return false;
        }
    }
    *row = (Row){(uint32_t)(pen.item - projector->items.items), LODE_NONE};
    projector->rows.count =
        pen.leader >= descent->floor ? (size_t)(row - projector->rows.items) : 0;
    projector->touched.count = (size_t)(pen.touched - projector->touched.items);
    return true;
}

static bool make_room_for_slots(Projector *projector, size_t slots) {
    lode_job *job = projector->pace.job;
    size_t had = projector->tallies.capacity;
    if (!VECTOR_RESERVE(job, &projector->tallies, slots) ||
        !VECTOR_RESERVE(job, &projector->touched, projector->tallies.capacity + 1)) {
        return false;
    }
    memset(projector->tallies.items + had, 0, (projector->tallies.capacity - had) * sizeof(Tally));
    return make_room_for_items(projector, 1);
}

bool projector_draft(Projector *projector, const Descent *descent) {
    const lode_space *space = projector->forest->space;
    Range occurrences = descent->column->occurrences;
    size_t slots = (size_t)projector->forest->label_count + descent->parent->column_count;
    if ((slots > projector->tallies.capacity && !make_room_for_slots(projector, slots)) ||
        !VECTOR_RESERVE(projector->pace.job, &projector->rows,
                        (size_t)occurrences.end - occurrences.first + 1)) {
        return false;
    }
    if (!descent->parent->rows) {
        return draft(projector, descent, true, false, false);
    }
    if (space->embedded) {
        return space->ordered ? draft(projector, descent, false, true, true)
                              : draft(projector, descent, false, true, false);
    }
    return space->ordered ? draft(projector, descent, false, false, true)
                          : draft(projector, descent, false, false, false);
}
