/* A@1-[x]-B(-C)-D-@1 + E->F */
#include "notation/scanner.h"

typedef struct {
    lode_label label;
    bool reversed;
} Arrow;

static lode_status scan_arrow(PatternReader *reader, Arrow *arrow) {
    const char *start = reader->at;
    arrow->reversed = scan_take(reader, '<');
    if (!scan_take(reader, '-')) {
        return scan_fail(reader, reader->at,
                         reader->space->directed
                             ? "an edge should come here, as in A->B, A<-B or A-[label]->B"
                             : "an edge should come here, as in A-B or A-[label]-B");
    }
    g_string_truncate(reader->word, 0);
    if (*reader->at == '[') {
        TRY(scan_enclosed(reader, ']'));
    }
    scan_take(reader, '-');
    bool forward = scan_take(reader, '>');
    if (!reader->space->directed && (forward || arrow->reversed)) {
        return scan_fail(reader, start,
                         "this edge has a direction, but the graphs are read as undirected; "
                         "write A-B, or give --directed");
    }
    if (reader->space->directed && forward == arrow->reversed) {
        return scan_fail(reader, start,
                         "this edge needs one direction, as in A->B or A<-B, since the graphs are "
                         "directed; for both ways, write A@1->B->@1");
    }
    arrow->label = pattern_reader_label(reader, reader->word->str, true);
    return LODE_OK;
}

/* Reads the name after an @ into the reader's word. */
static lode_status scan_mark(PatternReader *reader) {
    g_string_truncate(reader->word, 0);
    while (g_ascii_isalnum(*reader->at)) {
        g_string_append_c(reader->word, *reader->at++);
    }
    return reader->word->len > 0 ? LODE_OK : scan_fail(reader, reader->at, "@ needs a number");
}

/* A new vertex, perhaps with a mark, or the mark of an earlier one. `marks` holds vertices. */
static lode_status scan_end(PatternReader *reader, GHashTable *marks, uint32_t *vertex) {
    scan_spaces(reader);
    const char *start = reader->at;
    if (scan_take(reader, '@')) {
        TRY(scan_mark(reader));
        const uint32_t *marked = g_hash_table_lookup(marks, reader->word->str);
        if (!marked) {
            return scan_fail(reader, start,
                             "no earlier vertex has this mark; a ring is written A@1-B-C-@1");
        }
        *vertex = *marked;
        return LODE_OK;
    }
    *vertex = (uint32_t)reader->labels.count;
    TRY(scan_vertex(reader));
    start = reader->at;
    if (scan_take(reader, '@')) {
        TRY(scan_mark(reader));
        if (!g_hash_table_insert(marks, g_strdup(reader->word->str),
                                 g_memdup2(vertex, sizeof *vertex))) {
            return scan_fail(reader, start,
                             "another vertex has this mark; to go back to that one, write the mark "
                             "alone, as in A@1-B-C-@1");
        }
    }
    return LODE_OK;
}

static lode_status scan_component(PatternReader *reader, GHashTable *marks) {
    uint32_t current = 0;
    TRY(scan_end(reader, marks, &current));
    for (scan_spaces(reader); *reader->at; scan_spaces(reader)) {
        if (*reader->at == '(' || *reader->at == ')') {
            TRY(scan_branch(reader, &current));
        } else if (*reader->at == '+' && reader->branches.count == 0) {
            break;
        } else {
            Arrow arrow = {0};
            uint32_t next = 0;
            TRY(scan_arrow(reader, &arrow));
            TRY(scan_end(reader, marks, &next));
            TRY(scan_add_edge(reader, arrow.reversed ? next : current,
                              arrow.reversed ? current : next, arrow.label));
            current = next;
        }
    }
    return LODE_OK;
}

lode_status scan_paths(PatternReader *reader) {
    GHashTable *marks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    lode_status status = LODE_OK;
    do {
        g_hash_table_remove_all(marks);
        status = scan_component(reader, marks);
    } while (status == LODE_OK && scan_take(reader, '+'));
    g_hash_table_destroy(marks);
    return status;
}
