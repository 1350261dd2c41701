/* A(B C(D)); also a treebank's (A B (C D)), and the string encoding A B -1 C D. */
#include "notation/scanner.h"

#include <string.h>

static uint32_t open_parent(const PatternReader *reader) {
    const Numbers *open = &reader->branches;
    return open->count > 0 ? open->items[open->count - 1] : LODE_NONE;
}

static lode_status scan_node(PatternReader *reader, uint32_t parent) {
    uint32_t node = (uint32_t)reader->labels.count;
    const char *start = reader->at;
    TRY(scan_vertex(reader));
    if (parent == LODE_NONE && node > 0) {
        return scan_fail(reader, start, "this is a second root; a tree is written A(B C(D))");
    }
    return node > 0 ? scan_add_edge(reader, parent, node, LODE_BLANK) : LODE_OK;
}

static void scan_separators(PatternReader *reader) {
    do {
        scan_spaces(reader);
    } while (reader->branches.count > 0 && scan_take(reader, ','));
}

static lode_status scan_nested(PatternReader *reader) {
    bool label_inside = *reader->at == '(';
    uint32_t latest = LODE_NONE;
    for (; *reader->at; scan_separators(reader)) {
        if (*reader->at == ')') {
            TRY(scan_branch(reader, &latest));
            latest = LODE_NONE;
        } else if (*reader->at != '(') {
            TRY(scan_node(reader, open_parent(reader)));
            latest = (uint32_t)reader->labels.count - 1;
        } else if (label_inside) {
            uint32_t parent = open_parent(reader);
            latest = (uint32_t)reader->labels.count;
            TRY(scan_branch(reader, &latest));
            scan_spaces(reader);
            TRY(scan_node(reader, parent));
        } else {
            TRY(scan_branch(reader, &latest));
            latest = LODE_NONE;
        }
    }
    return LODE_OK;
}

static lode_status scan_string_encoding(PatternReader *reader) {
    uint32_t current = LODE_NONE;
    for (; *reader->at; scan_spaces(reader)) {
        bool back = reader->labels.count > 0 && g_str_has_prefix(reader->at, "-1") &&
                    bare_label_length(reader->dialect, reader->at) == 2;
        if (!back) {
            TRY(scan_node(reader, current));
            current = (uint32_t)reader->labels.count - 1;
        } else if (current == LODE_NONE) {
            return scan_fail(reader, reader->at, "this -1 climbs above the root");
        } else {
            current = current > 0 ? reader->edges.items[current - 1].from : LODE_NONE;
            reader->at += 2;
        }
    }
    return LODE_OK;
}

lode_status scan_tree(PatternReader *reader) {
    /* Without a -1, "A B C" is more likely a slip than a chain. */
    bool encoded = !strpbrk(reader->at, "()") && strstr(reader->at, " -1");
    return encoded ? scan_string_encoding(reader) : scan_nested(reader);
}
