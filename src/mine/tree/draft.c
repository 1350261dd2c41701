#include "mine/tree/draft.h"

#include <string.h>

enum {
    /* Rows are written, and then counted, this many items at a time. */
    BATCH_ITEMS = 256,
    /* A tree is deferred once its rows cost more than a survey of it would. */
    ITEMS_PER_NODE = 16,
    LEAST_BUDGET = 64, /* which spares a cache miss for the tree's size */
};

/* The state of one draft_write. */
typedef struct {
    Draft *draft;
    const Descent *descent;
    const Occurrence *next, *end;
    /* For giving up early. The occurrences before `weighed` are in trees that are done with. */
    const Occurrence *weighed;
    uint32_t unseen; /* the weight of the other trees */
    uint32_t leader; /* the slot that last had the highest support */
} Writer;

void draft_init(Draft *draft, const Forest *forest, const EngineSpec *spec) {
    *draft = (Draft){.pace.job = spec->job, .defers_all = spec->textbook != NULL};
    survey_init(&draft->survey, forest, spec->job);
}

void draft_free(Draft *draft) {
    lode_job *job = draft->pace.job;
    survey_free(&draft->survey);
    job_free(job, draft->written.nodes);
    job_free(job, draft->written.slots);
    job_free(job, draft->written.rows);
    VECTOR_FREE(job, &draft->written.about);
    VECTOR_FREE(job, &draft->tallies);
    VECTOR_FREE(job, &draft->slots);
    VECTOR_FREE(job, &draft->surveyed);
    VECTOR_FREE(job, &draft->is_surveyed);
}

static bool grow_items(DraftRows *written, lode_job *job, size_t total) {
    uint32_t **arrays[] = {&written->nodes, &written->slots, &written->rows};
    size_t capacity = total + total / 4;
    if (capacity >= INT32_MAX) {
        job_stop(job, LODE_OUT_OF_MEMORY);
        return false;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++) {
        uint32_t *grown = job_realloc(job, *arrays[i], capacity, sizeof *grown);
        if (!grown) {
            return false;
        }
        *arrays[i] = grown;
    }
    written->capacity = capacity;
    return true;
}

static bool make_room_for_items(Draft *draft, size_t more) {
    size_t total = draft->written.count + more;
    return total <= draft->written.capacity || grow_items(&draft->written, draft->pace.job, total);
}

static bool make_room_for_slots(Draft *draft, size_t slots) {
    lode_job *job = draft->pace.job;
    if (!VECTOR_RESERVE(job, &draft->tallies, slots)) {
        return false;
    }
    slots = draft->tallies.capacity;
    if (!VECTOR_RESERVE(job, &draft->slots, slots + 1) ||
        !VECTOR_RESERVE(job, &draft->surveyed, slots) ||
        !VECTOR_RESERVE(job, &draft->is_surveyed, slots)) {
        return false;
    }
    memset(draft->tallies.items, 0, slots * sizeof *draft->tallies.items);
    memset(draft->is_surveyed.items, 0, slots * sizeof *draft->is_surveyed.items);
    return true;
}

/* Counts the items from `first` on, with no branch that depends on them. */
static bool count_items(Draft *draft, size_t first) {
    const uint32_t *slots = draft->written.slots, *rows = draft->written.rows;
    const Row *about = draft->written.about.items;
    Tally *tallies = draft->tallies.items;
    uint32_t *in_use = draft->slots.items;
    size_t used = draft->slots.count, end = draft->written.count;
    for (size_t i = first; i < end; i++) {
        uint32_t slot = slots[i];
        const Row *row = &about[rows[i]];
        uint32_t mark = row->tree + 1, support = tallies[slot].support;
        tallies[slot].support = support + (row->weight & -(uint32_t)(tallies[slot].mark != mark));
        tallies[slot].mark = mark;
        in_use[used] = slot;
        used += support == 0;
    }
    draft->slots.count = used;
    return pace_on(&draft->pace, end - first + 16);
}

static Row row_of(const Writer *writer, const Occurrence *occurrence) {
    const Projection *parent = writer->descent->parent;
    return parent->rows
               ? parent->rows[occurrence->row]
               : (Row){0, occurrence->row, writer->descent->forest->trees[occurrence->row].weight};
}

/* Whether some slot has this much support. */
static bool has_support(Writer *writer, uint32_t wanted) {
    const Draft *draft = writer->draft;
    const Tally *tallies = draft->tallies.items;
    if (tallies[writer->leader].support >= wanted) {
        return true;
    }
    uint64_t best = 0;
    for (size_t i = 0; i < draft->slots.count; i++) {
        uint32_t slot = draft->slots.items[i];
        best = MAX(best, (uint64_t)tallies[slot].support << 32 | slot);
    }
    writer->leader = (uint32_t)best;
    return best >> 32 >= wanted;
}

/* Whether a slot could still reach the floor, if it were in every tree that is left. */
static bool has_hope(Writer *writer) {
    uint32_t tree = row_of(writer, writer->weighed).tree, floor = writer->descent->floor;
    for (; writer->weighed < writer->next; writer->weighed++) {
        uint32_t weight = row_of(writer, writer->weighed).weight, last = tree;
        tree = row_of(writer, writer->weighed + 1).tree;
        writer->unseen -= tree == last ? 0 : weight;
    }
    return writer->unseen >= floor || has_support(writer, floor - writer->unseen);
}

static void note_extension(void *context, const Insertion *insertion, uint32_t adopted_count) {
    (void)adopted_count;
    Writer *writer = context;
    const Descent *descent = writer->descent;
    const PatternNode *nodes = descent->pattern->items;
    uint32_t climb = nodes[descent->pattern->count - 1].depth - nodes[insertion->parent].depth;
    uint32_t slot = insertion->label;
    if (climb > 0 || descent->nests_by_column) {
        slot = projection_find(descent->parent, descent->column->climb + MAX(climb, 1) - 1, slot);
        if (slot == LODE_NONE) {
            return;
        }
        slot += climb > 0 ? descent->nested_slots : 0;
    }
    Draft *draft = writer->draft;
    if (!draft->is_surveyed.items[slot]) {
        draft->is_surveyed.items[slot] = true;
        draft->surveyed.items[draft->surveyed.count++] = slot;
    }
}

static bool survey_slots(Writer *writer, uint32_t tree) {
    Draft *draft = writer->draft;
    Survey *survey = &draft->survey;
    survey->report = note_extension;
    survey->context = writer;
    bool done = (draft->has_deferred ||
                 survey_prepare(survey, writer->descent->pattern, SURVEY_RIGHTMOST)) &&
                survey_tree(survey, tree) && survey_insertions(survey);
    survey->context = NULL;
    draft->has_deferred = true;
    return done && make_room_for_items(draft, draft->surveyed.count);
}

/* Replaces the rows of the next tree by one that a survey fills. What they counted stands. */
static bool defer_tree(Writer *writer) {
    Draft *draft = writer->draft;
    DraftRows *written = &draft->written;
    Row about = row_of(writer, writer->next);
    while (writer->next < writer->end && row_of(writer, writer->next).tree == about.tree) {
        writer->next++;
    }
    while (written->count > 0 &&
           written->about.items[written->rows[written->count - 1]].tree == about.tree) {
        written->about.count = written->rows[--written->count];
    }
    size_t first = written->count;
    if (!survey_slots(writer, about.tree)) {
        return false;
    }
    for (; draft->surveyed.count > 0; written->count++) {
        uint32_t slot = draft->surveyed.items[--draft->surveyed.count];
        draft->is_surveyed.items[slot] = false;
        written->nodes[written->count] = LODE_NONE;
        written->slots[written->count] = slot;
        written->rows[written->count] = (uint32_t)written->about.count;
    }
    written->about.items[written->about.count] = about;
    written->about.count += written->count > first;
    return count_items(draft, first);
}

static bool has_more_items(const DraftRows *written, uint32_t last_tree, size_t count) {
    return written->count > count &&
           written->about.items[written->rows[written->count - count - 1]].tree == last_tree;
}

/* Whether the next tree is deferred already, or has by now more items than its budget. */
static bool must_defer(const Writer *writer) {
    const Projection *parent = writer->descent->parent;
    if (!parent->rows || parent->item_nodes[writer->next->item] == LODE_NONE) {
        return parent->rows || writer->draft->defers_all;
    }
    const DraftRows *written = &writer->draft->written;
    if (written->count <= BATCH_ITEMS) {
        return false;
    }
    uint32_t tree = parent->rows[writer->next->row].tree;
    if (!has_more_items(written, tree, LEAST_BUDGET)) {
        return false;
    }
    Range nodes = writer->descent->forest->trees[tree].nodes;
    return has_more_items(written, tree, (size_t)(nodes.end - nodes.first) * ITEMS_PER_NODE);
}

static bool write_batch(Writer *writer) {
    Draft *draft = writer->draft;
    size_t first = draft->written.count;
    /* The batch grows with the slots, which has_hope may have to look through. */
    size_t size = BATCH_ITEMS + draft->slots.count;
    if (!make_room_for_items(draft, size + writer->descent->forest->largest_record + OVERREAD)) {
        return false;
    }
    writer->next =
        rows_write(&draft->written, writer->descent, writer->next, writer->end, first + size);
    return count_items(draft, first);
}

bool draft_write(Draft *draft, const Descent *descent) {
    Range occurrences = descent->column->occurrences;
    size_t slots = (size_t)descent->nested_slots + descent->parent->column_count;
    if ((slots > draft->tallies.capacity && !make_room_for_slots(draft, slots)) ||
        !VECTOR_RESERVE(draft->pace.job, &draft->written.about,
                        (size_t)occurrences.end - occurrences.first + 1)) {
        return false;
    }
    const Occurrence *first = descent->parent->occurrences + occurrences.first;
    Writer writer = {.draft = draft,
                     .descent = descent,
                     .next = first,
                     .end = descent->parent->occurrences + occurrences.end,
                     .weighed = first,
                     .unseen = descent->column->support};
    draft->written.count = draft->written.about.count = 0;
    draft->written.previous = (Previous){LODE_NONE, 0};
    draft->has_deferred = false;
    do {
        if (!(must_defer(&writer) ? defer_tree(&writer) : write_batch(&writer))) {
            return false;
        }
    } while (writer.next < writer.end && has_hope(&writer));
    draft->is_frequent = has_support(&writer, descent->floor);
    return true;
}
