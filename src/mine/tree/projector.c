#include "mine/tree/projector.h"

#include <stdlib.h>
#include <string.h>

enum {
    ROWS_COMPARED = 32,
    FEW_COLUMNS = 24
};

void projector_init(Projector *projector, const Forest *forest, lode_job *job) {
    *projector = (Projector){.forest = forest, .pace.job = job};
    survey_init(&projector->survey, forest, job);
}

void projector_free(Projector *projector) {
    lode_job *job = projector->pace.job;
    survey_free(&projector->survey);
    VECTOR_FREE(job, &projector->tallies);
    VECTOR_FREE(job, &projector->touched);
    VECTOR_FREE(job, &projector->items);
    VECTOR_FREE(job, &projector->rows);
    VECTOR_FREE(job, &projector->surveyed);
}

void projector_reset(Projector *projector) {
    for (size_t i = 0; i < projector->touched.count; i++) {
        projector->tallies.items[projector->touched.items[i]] = (Tally){0, 0};
    }
    projector->touched.count = 0;
}

static int compare_numbers(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static void sort_slots(uint32_t *slots, size_t count) {
    if (count > FEW_COLUMNS) {
        qsort(slots, count, sizeof *slots, compare_numbers);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        uint32_t slot = slots[i];
        size_t at = i;
        for (; at > 0 && slots[at - 1] > slot; at--) {
            slots[at] = slots[at - 1];
        }
        slots[at] = slot;
    }
}

bool projector_choose_columns(Projector *projector, const Descent *descent, Arena *arena,
                              Projection *out) {
    uint32_t *slots = projector->touched.items, count = 0;
    Tally *tallies = projector->tallies.items;
    for (size_t i = 0; i < projector->touched.count; i++) {
        uint32_t slot = slots[i];
        bool frequent = tallies[slot].support >= descent->floor;
        tallies[slot] = (Tally){frequent ? tallies[slot].support : 0, 0};
        slots[count] = slot;
        count += frequent;
    }
    projector->touched.count = count;
    sort_slots(slots, count);
    Column *columns = ARENA_NEW(arena, Column, count);
    if (!columns) {
        return false;
    }
    uint32_t label_count = projector->forest->label_count, level = 0;
    for (uint32_t i = 0; i < count; i++) {
        Column column = {.parent = (uint32_t)descent->pattern->count - 1, .label = slots[i]};
        if (slots[i] >= label_count) {
            column.parent = descent->parent->columns[slots[i] - label_count].parent;
            column.label = descent->parent->columns[slots[i] - label_count].label;
        }
        column.support = tallies[slots[i]].support;
        column.level.first = level = i > 0 && columns[i - 1].parent == column.parent ? level : i;
        columns[i] = column;
        tallies[slots[i]].tree = i + 1;
    }
    for (uint32_t i = count, end = count; i-- > 0;) {
        columns[i].level.end = end;
        end = columns[i].level.first == i ? i : end;
    }
    *out = (Projection){.columns = columns, .column_count = count};
    return true;
}

/* A row of the tree in hand. */
typedef struct {
    Range items;
    uint64_t signature; /* a bit for each item, to rule out most comparisons */
} Rival;

/* Whether `outer` has every item of `inner`. Two rows have their common items in one order. */
static bool covers(const Item *items, Rival outer, Rival inner) {
    if (inner.signature & ~outer.signature) {
        return false;
    }
    const Item *wanted = items + inner.items.first, *end = items + inner.items.end;
    for (uint32_t i = outer.items.first; i < outer.items.end && wanted < end; i++) {
        wanted += items[i].node == wanted->node && items[i].column == wanted->column;
    }
    return wanted == end;
}

/* Drops the rows of one tree that another covers, as they can lead to nothing new. The rows end at
 * `end`, and the new end is returned. */
static Row *drop_covered_rows(Item *items, Row *first, Row *end) {
    Rival rivals[ROWS_COMPARED];
    uint32_t count = 0;
    Row *row = first;
    for (; row < end && count < ROWS_COMPARED; row++) {
        Rival rival = {{row->first_item, row[1].first_item}, 0};
        for (uint32_t i = rival.items.first; i < rival.items.end; i++) {
            rival.signature |= UINT64_C(1) << (items[i].node + 23 * items[i].column) % 64;
        }
        uint32_t at = 0;
        while (at < count && !covers(items, rivals[at], rival)) {
            at++;
        }
        if (at == count) {
            count = 0;
            for (uint32_t i = 0; i < at; i++) {
                rivals[count] = rivals[i];
                count += !covers(items, rival, rivals[i]);
            }
            rivals[count++] = rival;
        }
    }
    if (count == row - first) {
        return end;
    }
    uint32_t next = first->first_item;
    Row *kept = first;
    for (uint32_t i = 0; i < count || row < end; i++) {
        Range moved = i < count ? rivals[i].items : (Range){row->first_item, row[1].first_item};
        row += i >= count;
        kept++->first_item = next;
        for (uint32_t at = moved.first; at < moved.end; at++) {
            items[next++] = items[at];
        }
    }
    kept->first_item = next;
    return kept;
}

/* Rewrites the draft in place, with columns for slots and without the infrequent items. */
static bool keep_frequent_items(Projector *projector) {
    const Tally *tallies = projector->tallies.items;
    Item *items = projector->items.items;
    Row *rows = projector->rows.items, *kept = rows, *end = rows + projector->rows.count;
    uint32_t count = 0, from = 0;
    for (const Row *row = rows; row < end;) {
        uint32_t tree = row->tree, start = from;
        Row *first = kept;
        for (; row->tree == tree; row++) {
            *kept = (Row){count, tree};
            for (uint32_t row_end = row[1].first_item; from < row_end; from++) {
                uint32_t column = tallies[items[from].column].tree;
                items[count] = (Item){items[from].node, column - 1};
                count += column != 0;
            }
            kept += count > kept->first_item;
        }
        if (kept - first > 1) {
            kept->first_item = count;
            kept = drop_covered_rows(items, first, kept);
            count = kept->first_item;
        }
        if (!pace_on(&projector->pace, from - start)) {
            return false;
        }
    }
    *kept = (Row){count, LODE_NONE};
    projector->rows.count = (size_t)(kept - rows);
    projector->items.count = count;
    return true;
}

bool projector_fill(Projector *projector, Arena *arena, Projection *out) {
    if (!keep_frequent_items(projector)) {
        return false;
    }
    uint32_t item_count = (uint32_t)projector->items.count;
    uint32_t row_count = (uint32_t)projector->rows.count;
    Item *items = out->items = ARENA_NEW(arena, Item, item_count);
    Row *rows = out->rows = ARENA_NEW(arena, Row, row_count + 1);
    Occurrence *occurrences = out->occurrences = ARENA_NEW(arena, Occurrence, item_count);
    if (!items || !rows || !occurrences) {
        return false;
    }
    Column *columns = out->columns;
    memcpy(rows, projector->rows.items, (row_count + 1) * sizeof *rows);
    for (uint32_t i = 0; i < item_count; i++) {
        items[i] = projector->items.items[i];
        columns[items[i].column].occurrences.end++;
    }
    for (uint32_t i = 0, start = 0; i < out->column_count; i++) {
        uint32_t count = columns[i].occurrences.end;
        columns[i].occurrences = (Range){start, start};
        start += count;
    }
    for (uint32_t i = 0, row = 0; i < item_count; i++) {
        row += i == rows[row + 1].first_item;
        occurrences[columns[items[i].column].occurrences.end++] = (Occurrence){i, row};
    }
    return true;
}
