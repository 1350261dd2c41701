#include "mine/tree/projection.h"

#include <string.h>

size_t projection_bytes(const Projection *shape) {
    return sizeof *shape + shape->column_count * sizeof(Column) +
           shape->item_count * sizeof(Occurrence) + (shape->row_count + 1) * sizeof(Row) +
           (2 * (size_t)shape->item_count + OVERREAD) * sizeof(uint32_t);
}

Projection *projection_new(Arena *arena, const Projection *shape) {
    Projection *made = arena_take(arena, projection_bytes(shape));
    if (made) {
        *made = *shape;
        made->columns = memcpy(made + 1, shape->columns, shape->column_count * sizeof(Column));
        made->occurrences = (Occurrence *)(made->columns + shape->column_count);
        made->rows = (Row *)(made->occurrences + shape->item_count);
        made->item_nodes = (uint32_t *)(made->rows + shape->row_count + 1);
        made->item_columns = made->item_nodes + shape->item_count;
    }
    return made;
}

/* The rows and the items, which lie together. */
static size_t body_bytes(const Projection *projection) {
    return (size_t)((const char *)(projection->item_columns + projection->item_count) -
                    (const char *)projection->rows);
}

Projection *projection_copy(Arena *arena, const Projection *original) {
    Projection *copy = projection_new(arena, original);
    if (copy) {
        memcpy(copy->occurrences, original->occurrences,
               original->item_count * sizeof(Occurrence) + body_bytes(original));
        for (uint32_t i = 0; i < copy->column_count; i++) {
            copy->columns[i].child = NULL;
        }
    }
    return copy;
}

uint64_t projection_hash(const Projection *projection) {
    uint32_t sum = 0, running = 0;
    for (uint32_t i = 0; i < projection->item_count; i++) {
        sum += projection->item_nodes[i];
        running += projection->item_nodes[i] ^ (i << 8);
    }
    uint64_t hash = (uint64_t)running << 32 | sum;
    for (uint32_t i = 0; i < projection->column_count; i++) {
        const Column *column = &projection->columns[i];
        hash = (hash + column->climb + ((uint64_t)column->support << 16)) * 0x9E3779B97F4A7C15U;
    }
    return hash;
}

bool projection_equal(const Projection *a, const Projection *b) {
    bool equal = a->column_count == b->column_count && a->row_count == b->row_count &&
                 a->item_count == b->item_count;
    for (uint32_t i = 0; equal && i < a->column_count; i++) {
        equal = a->columns[i].climb == b->columns[i].climb;
    }
    /* The labels and the supports follow from the items. */
    return equal && memcmp(a->rows, b->rows, body_bytes(a)) == 0;
}

bool projection_of_forest(Projection *projection, const Forest *forest, Arena *arena) {
    Column *columns = ARENA_NEW(arena, Column, forest->label_count);
    Occurrence *occurrences = ARENA_NEW(arena, Occurrence, forest->node_count);
    if (!columns || !occurrences) {
        return false;
    }
    for (uint32_t label = 0; label < forest->label_count; label++) {
        columns[label] = (Column){.label = label, .support = forest->label_supports[label]};
    }
    for (uint32_t node = 0; node < forest->node_count; node++) {
        columns[forest->labels[node]].occurrences.end++;
    }
    for (uint32_t label = 0, start = 0; label < forest->label_count; label++) {
        uint32_t count = columns[label].occurrences.end;
        columns[label].occurrences = (Range){start, start};
        start += count;
    }
    for (uint32_t tree = 0; tree < forest->tree_count; tree++) {
        Range nodes = forest->trees[tree].nodes;
        for (uint32_t node = nodes.first; node < nodes.end; node++) {
            occurrences[columns[forest->labels[node]].occurrences.end++] = (Occurrence){node, tree};
        }
    }
    *projection = (Projection){
        .columns = columns, .occurrences = occurrences, .column_count = forest->label_count};
    return true;
}

uint32_t projection_find(const Projection *projection, uint32_t climb, uint32_t label) {
    uint32_t low = 0, high = projection->column_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const Column *column = &projection->columns[middle];
        if (column->climb == climb && column->label == label) {
            return middle;
        }
        if (column->climb != climb ? column->climb < climb : column->label < label) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return LODE_NONE;
}

TreeList projection_holders(const Projection *projection, const Column *column, uint32_t *trees) {
    uint32_t count = 0, previous = LODE_NONE;
    for (uint32_t i = column->occurrences.first; i < column->occurrences.end; i++) {
        uint32_t tree = projection_tree(projection, &projection->occurrences[i]);
        trees[count] = tree;
        count += tree != previous;
        previous = tree;
    }
    return (TreeList){trees, count};
}
