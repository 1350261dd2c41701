#include "mine/tree/redundancy.h"

enum {
    ROWS_COMPARED = 32,
    ITEMS_AHEAD = 32,
    /* Merging goes on for as long as it spares one tree in so many, after a first few. */
    TREES_PER_MERGE = 3,
    TREES_ON_TRUST = 24
};

typedef struct {
    uint64_t signature; /* a bit for each item, to rule out most comparisons */
    Row *row;
} Rival;

/* Whether `outer` has every item of `inner`. Two rows have their common items in one order. */
static inline bool covers(const DraftRows *draft, Rival outer, Rival inner) {
    if (inner.signature & ~outer.signature) {
        return false;
    }
    const uint32_t *nodes = draft->nodes, *slots = draft->slots;
    uint32_t wanted = inner.row->first_item, end = inner.row[1].first_item;
    for (uint32_t i = outer.row->first_item; i < outer.row[1].first_item && wanted < end; i++) {
        wanted += (nodes[i] == nodes[wanted]) & (slots[i] == slots[wanted]);
    }
    return wanted == end;
}

/* For the tree whose rows start at `row`. Returns their end. */
static Row *drop_covered_in_tree(const DraftRows *draft, Row *row) {
    Rival rivals[ROWS_COMPARED];
    uint32_t count = 0;
    for (uint32_t tree = row->tree; row->tree == tree; row++) {
        if (count == ROWS_COMPARED || row->first_item == row[1].first_item) {
            continue;
        }
        Rival rival = {0, row};
        for (uint32_t i = row->first_item; i < row[1].first_item; i++) {
            rival.signature |= UINT64_C(1) << (draft->nodes[i] + 23 * draft->slots[i]) % 64;
        }
        uint32_t at = 0;
        while (at < count && !covers(draft, rivals[at], rival)) {
            at++;
        }
        if (at < count) {
            row->weight = 0;
            continue;
        }
        count = 0;
        for (uint32_t i = 0; i < at; i++) {
            if (covers(draft, rival, rivals[i])) {
                rivals[i].row->weight = 0;
            } else {
                rivals[count++] = rivals[i];
            }
        }
        rivals[count++] = rival;
    }
    return row;
}

void drop_covered_rows(DraftRows *draft) {
    Row *row = draft->about.items, *end = row + draft->about.count;
    while (row < end) {
        row = row->tree == row[1].tree ? drop_covered_in_tree(draft, row) : row + 1;
    }
}

/* Appends a word for each item: its column, and how many of the row's items it is inside. */
static void describe_row(Merger *merger, const DraftRows *draft, const Node *forest,
                         const Row *row) {
    uint32_t *word = merger->words.items + merger->words.count, *ends = merger->open.items;
    uint32_t depth = 0, previous = 0;
    *word++ = LODE_NONE;
    ends[0] = LODE_NONE;
    for (uint32_t i = row->first_item, end = row[1].first_item; i < end; i++) {
        uint32_t node = draft->nodes[i],
                 later = draft->nodes[MIN(i + ITEMS_AHEAD, draft->count - 1)];
        __builtin_prefetch(&forest[later == LODE_NONE ? node : later]);
        depth = node < previous ? 0 : depth - (node >= ends[depth]);
        while (node >= ends[depth]) {
            depth--;
        }
        *word++ = draft->slots[i] * MERGE_LIMIT + depth;
        ends[++depth] = forest[node].after;
        previous = node;
    }
    merger->words.count = (size_t)(word - merger->words.items);
}

static bool describe_tree(Merger *merger, const DraftRows *draft, const Node *forest,
                          const Row *row, const Row *end) {
    size_t items = end->first_item - row->first_item;
    if (!VECTOR_RESERVE(merger->forms.job, &merger->words, 2 * items) ||
        !VECTOR_RESERVE(merger->forms.job, &merger->open, items + 1)) {
        return false;
    }
    merger->words.count = 0;
    for (; row < end; row++) {
        if (row->weight > 0 && row->first_item < row[1].first_item) {
            describe_row(merger, draft, forest, row);
        }
    }
    return true;
}

static void move_weight(Row *from, const Row *end, Row *to) {
    uint32_t weight = 0;
    for (; from < end; from++) {
        weight = MAX(weight, from->weight);
        from->weight = 0;
    }
    for (uint32_t tree = to->tree; to->tree == tree; to++) {
        to->weight += to->weight > 0 ? weight : 0;
    }
}

static bool merge_tree(Merger *merger, DraftRows *draft, Row *row, const Row *end) {
    lode_job *job = merger->forms.job;
    uint32_t form =
        sequences_add(&merger->forms, merger->words.items, (uint32_t)merger->words.count);
    if (form >= merger->first_rows.count) {
        return form != LODE_NONE &&
               VECTOR_PUSH(job, &merger->first_rows, (uint32_t)(row - draft->about.items));
    }
    Row *first = &draft->about.items[merger->first_rows.items[form]];
    move_weight(row, end, first);
    return true;
}

bool merge_equal_trees(Merger *merger, DraftRows *draft, const Forest *forest) {
    sequences_clear(&merger->forms);
    merger->first_rows.count = 0;
    Row *row = draft->about.items, *last = row + draft->about.count;
    for (size_t seen = 0; row < last && merger->first_rows.count <=
                                            TREES_ON_TRUST + seen - seen / TREES_PER_MERGE;) {
        Row *end = row + 1;
        while (end->tree == row->tree) {
            end++;
        }
        uint32_t items = end->first_item - row->first_item;
        if (items > 0 && items < MERGE_LIMIT && draft->nodes[row->first_item] != LODE_NONE) {
            if (!describe_tree(merger, draft, forest->nodes, row, end) ||
                !merge_tree(merger, draft, row, end)) {
                return false;
            }
            seen++;
        }
        row = end;
    }
    return true;
}

void merger_free(Merger *merger) {
    lode_job *job = merger->forms.job;
    sequences_free(&merger->forms);
    VECTOR_FREE(job, &merger->first_rows);
    VECTOR_FREE(job, &merger->words);
    VECTOR_FREE(job, &merger->open);
}
