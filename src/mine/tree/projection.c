#include "mine/tree/projection.h"

uint32_t projection_find(const Projection *projection, uint32_t parent, uint32_t label) {
    uint32_t low = 0, high = projection->column_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const Column *column = &projection->columns[middle];
        if (column->parent == parent && column->label == label) {
            return middle;
        }
        if (column->parent != parent ? column->parent > parent : column->label < label) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return LODE_NONE;
}

bool projection_of_forest(Projection *projection, const Forest *forest, Arena *arena) {
    Column *columns = ARENA_NEW(arena, Column, forest->label_count);
    Occurrence *occurrences = ARENA_NEW(arena, Occurrence, forest->node_count);
    if (!columns || !occurrences) {
        return false;
    }
    for (uint32_t label = 0; label < forest->label_count; label++) {
        columns[label] = (Column){LODE_NONE, label, forest->label_supports[label], {0, 0}, {0, 0}};
    }
    for (uint32_t node = 0; node < forest->node_count; node++) {
        columns[forest->nodes[node].label].occurrences.end++;
    }
    for (uint32_t label = 0, start = 0; label < forest->label_count; label++) {
        uint32_t count = columns[label].occurrences.end;
        columns[label].occurrences = (Range){start, start};
        start += count;
    }
    for (uint32_t tree = 0; tree < forest->tree_count; tree++) {
        Range nodes = forest->trees[tree].nodes;
        for (uint32_t node = nodes.first; node < nodes.end; node++) {
            Column *column = &columns[forest->nodes[node].label];
            occurrences[column->occurrences.end++] = (Occurrence){node, tree};
        }
    }
    *projection = (Projection){columns, occurrences, NULL, NULL, forest->label_count};
    return true;
}

bool projection_holders(const Projection *projection, const Column *column, lode_job *job,
                        Numbers *trees) {
    uint32_t last = LODE_NONE;
    for (uint32_t i = column->occurrences.first; i < column->occurrences.end; i++) {
        uint32_t tree = occurrence_tree(projection, projection->occurrences[i]);
        if (tree != last && !VECTOR_PUSH(job, trees, tree)) {
            return false;
        }
        last = tree;
    }
    return true;
}
