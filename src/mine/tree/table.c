#include "mine/tree/table.h"

#include <stdlib.h>
#include <string.h>

enum {
    FEW_COLUMNS = 16,
    FEWEST_ROWS_TO_MERGE = 16
};

void table_init(Table *table, lode_job *job) {
    *table = (Table){.merger.forms.job = job};
}

void table_free(Table *table, lode_job *job) {
    VECTOR_FREE(job, &table->columns);
    VECTOR_FREE(job, &table->places);
    VECTOR_FREE(job, &table->numbers);
    merger_free(&table->merger);
}

/* A few are sorted by counting the smaller ones, which takes no branch that depends on them. */
static void sort_slots(uint32_t *slots, uint32_t count) {
    if (count > FEW_COLUMNS) {
        qsort(slots, count, sizeof *slots, numbers_compare);
        return;
    }
    uint32_t unsorted[FEW_COLUMNS];
    memset(unsorted, 0x7F, sizeof unsorted);
    for (uint32_t i = 0; i < count; i++) {
        unsorted[i] = slots[i];
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t smaller = 0;
        for (uint32_t j = 0; j < FEW_COLUMNS; j++) {
            smaller += (int32_t)unsorted[j] < (int32_t)unsorted[i];
        }
        slots[smaller] = unsorted[i];
    }
}

static Column column_of_slot(const Descent *descent, uint32_t slot) {
    if (slot < descent->nested_slots) {
        return (Column){.label =
                            descent->nests_by_column ? descent->parent->columns[slot].label : slot};
    }
    const Column *inherited = &descent->parent->columns[slot - descent->nested_slots];
    return (Column){.climb = inherited->climb - descent->column->climb + 1,
                    .label = inherited->label};
}

/* Leaves in the mark of each slot its column plus one, or zero. */
bool table_choose_columns(Table *table, Draft *draft, const Descent *descent) {
    uint32_t *slots = draft->slots.items, count = 0;
    Tally *tallies = draft->tallies.items;
    for (size_t i = 0; i < draft->slots.count; i++) {
        uint32_t slot = slots[i], support = tallies[slot].support;
        uint32_t frequent = support >= descent->floor;
        tallies[slot] = (Tally){support & -frequent, 0};
        slots[count] = slot;
        count += frequent;
    }
    draft->slots.count = count;
    sort_slots(slots, count);
    if (!VECTOR_RESERVE(draft->pace.job, &table->columns, count)) {
        return false;
    }
    Column *columns = table->columns.items;
    for (uint32_t i = 0, level = 0; i < count; i++) {
        columns[i] = column_of_slot(descent, slots[i]);
        columns[i].support = tallies[slots[i]].support;
        level = columns[level].climb == columns[i].climb ? level : i;
        columns[i].level.first = level;
        tallies[slots[i]].mark = i + 1;
    }
    for (uint32_t i = count, end = count; i-- > 0;) {
        columns[i].level.end = end;
        end = columns[i].level.first == i ? i : end;
    }
    table->shape = (Projection){.columns = columns, .column_count = count};
    return true;
}

/* Drops the other items, gives the rest columns for slots, and each row its first item. */
static void keep_frequent_items(Draft *draft) {
    const Tally *tallies = draft->tallies.items;
    DraftRows *written = &draft->written;
    uint32_t *nodes = written->nodes, *slots = written->slots, *rows = written->rows;
    Row *about = written->about.items;
    uint32_t kept = 0;
    for (size_t i = 0, count = written->count; i < count; i++) {
        uint32_t mark = tallies[slots[i]].mark, row = rows[i];
        nodes[kept] = nodes[i];
        slots[kept] = mark - 1;
        rows[kept] = row;
        kept += mark != 0;
        about[row + 1].first_item = kept;
    }
    written->count = kept;
    about[0].first_item = 0;
    about[written->about.count].tree = LODE_NONE;
}

/* Moves the rows that are left to the front, and notes their new numbers. */
static void number_rows(Table *table, DraftRows *written) {
    Row *about = written->about.items;
    uint32_t *numbers = table->numbers.items, kept = 0, items = 0;
    for (size_t row = 0, count = written->about.count; row < count; row++) {
        Row next = about[row];
        uint32_t size = next.weight > 0 ? about[row + 1].first_item - next.first_item : 0;
        about[kept] = (Row){items, next.tree, next.weight};
        numbers[row] = kept | -(uint32_t)(size == 0);
        kept += size > 0;
        items += size;
    }
    about[kept] = (Row){items, LODE_NONE, 0};
    table->shape.row_count = kept;
    table->shape.item_count = items;
}

/* Drops the items of the rows that are gone. */
static void keep_items_of_rows(const Table *table, DraftRows *written) {
    uint32_t *nodes = written->nodes, *slots = written->slots, *rows = written->rows;
    const uint32_t *numbers = table->numbers.items;
    for (size_t i = 0, kept = 0, count = written->count; i < count; i++) {
        uint32_t row = rows[i];
        nodes[kept] = nodes[i];
        slots[kept] = slots[i];
        rows[kept] = row;
        kept += numbers[row] != LODE_NONE;
    }
}

/* Merging costs about as much as one more pattern would, so several must be likely to follow. */
static bool is_worth_merging(const Table *table, const DraftRows *written, uint32_t floor) {
    uint32_t best = 0;
    for (uint32_t i = 0; i < table->shape.column_count; i++) {
        best = MAX(best, table->shape.columns[i].support);
    }
    return table->shape.column_count < MERGE_LIMIT &&
           written->about.count >= FEWEST_ROWS_TO_MERGE && best - floor >= floor / 4;
}

bool table_choose_rows(Table *table, Draft *draft, const Descent *descent, bool merges) {
    DraftRows *written = &draft->written;
    if (!VECTOR_RESERVE(draft->pace.job, &table->numbers, written->about.count) ||
        !VECTOR_RESERVE(draft->pace.job, &table->places, table->shape.column_count)) {
        return false;
    }
    keep_frequent_items(draft);
    /* Induced and ordered, a covered row only repeats occurrences, which rows_write passes over. */
    if (descent->forest->space->embedded || !descent->forest->space->ordered) {
        drop_covered_rows(written);
    }
    if (merges && is_worth_merging(table, written, descent->floor) &&
        !merge_equal_trees(&table->merger, written, descent->forest)) {
        return false;
    }
    number_rows(table, written);
    if (table->shape.item_count < written->count) {
        keep_items_of_rows(table, written);
    }
    return pace_on(&draft->pace, written->count);
}

Projection *table_finish(Table *table, const Draft *draft, Arena *arena) {
    Projection *made = projection_new(arena, &table->shape);
    if (!made) {
        return NULL;
    }
    const DraftRows *written = &draft->written;
    uint32_t count = made->item_count;
    memcpy(made->rows, written->about.items, (made->row_count + 1) * sizeof *made->rows);
    memcpy(made->item_nodes, written->nodes, count * sizeof *made->item_nodes);
    memcpy(made->item_columns, written->slots, count * sizeof *made->item_columns);
    return made;
}

void table_index(Table *table, const Draft *draft, Projection *made) {
    const uint32_t *slots = draft->written.slots, *rows = draft->written.rows;
    uint32_t count = made->item_count;
    uint32_t *places = memset(table->places.items, 0, made->column_count * sizeof *places);
    for (uint32_t i = 0; i < count; i++) {
        places[slots[i]]++;
    }
    for (uint32_t i = 0, start = 0; i < made->column_count; i++) {
        made->columns[i].occurrences = (Range){start, start + places[i]};
        places[i] = start;
        start = made->columns[i].occurrences.end;
    }
    Occurrence *occurrences = made->occurrences;
    const uint32_t *numbers = table->numbers.items;
    for (uint32_t i = 0; i < count; i++) {
        occurrences[places[slots[i]]++] = (Occurrence){i, numbers[rows[i]]};
    }
}
