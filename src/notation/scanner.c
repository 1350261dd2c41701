#include "notation/scanner.h"

#include "model/suggest.h"

#include <string.h>

lode_status scan_fail(PatternReader *reader, const char *place, const char *problem) {
    g_autofree char *caret = suggest_caret(reader->text, (size_t)(place - reader->text), 1);
    return job_fail(reader->job, LODE_BAD_QUERY, "%sin the pattern, %s\n%s", reader->origin,
                    problem, caret);
}

void scan_note(PatternReader *reader, const char *note) {
    if (g_hash_table_add(reader->noted, g_strdup(note))) {
        job_note(reader->job, "%s", note);
    }
}

void scan_spaces(PatternReader *reader) {
    while (g_ascii_isspace(*reader->at)) {
        reader->at++;
    }
}

bool scan_take(PatternReader *reader, char expected) {
    bool found = *reader->at == expected;
    reader->at += found;
    return found;
}

lode_status scan_enclosed(PatternReader *reader, char closer) {
    const char *opener = reader->at, *at = opener + 1;
    g_string_truncate(reader->word, 0);
    for (; *at != closer; at++) {
        bool escaped = *at == '\\';
        at += escaped;
        char byte = *at;
        if (byte == '\0') {
            char problem[] = "the ? that ends this label is missing";
            *strchr(problem, '?') = closer;
            return scan_fail(reader, opener, problem);
        }
        if (escaped && byte == 'x') {
            int high = g_ascii_xdigit_value(at[1]);
            int low = high < 0 ? -1 : g_ascii_xdigit_value(at[2]);
            if (low < 0 || high + low == 0) {
                return scan_fail(reader, at, "\\x needs two hexadecimal digits, from 01 to ff");
            }
            byte = (char)(high * 16 + low);
            at += 2;
        }
        g_string_append_c(reader->word, byte);
    }
    reader->at = at + 1;
    return LODE_OK;
}

lode_status scan_vertex(PatternReader *reader) {
    size_t length = bare_label_length(reader->dialect, reader->at);
    if (*reader->at == '{' || *reader->at == '"') {
        TRY(scan_enclosed(reader, *reader->at == '{' ? '}' : '"'));
    } else if (length == 0) {
        return scan_fail(reader, reader->at,
                         *reader->at ? "a label should come here; put one that has punctuation or "
                                       "spaces in braces, as {a b}"
                                     : "a label is missing at the end");
    } else {
        bool blank = length == 1 && *reader->at == '_';
        g_string_append_len(g_string_truncate(reader->word, 0), reader->at, (gssize)length - blank);
        reader->at += length;
    }
    lode_label label = pattern_reader_label(reader, reader->word->str, false);
    return VECTOR_PUSH(reader->job, &reader->labels, label) ? LODE_OK : LODE_OUT_OF_MEMORY;
}

lode_status scan_add_edge(PatternReader *reader, uint32_t from, uint32_t to, lode_label label) {
    bool added = VECTOR_PUSH(reader->job, &reader->edges, (lode_edge){from, to, label});
    return added ? LODE_OK : LODE_OUT_OF_MEMORY;
}

lode_status scan_branch(PatternReader *reader, uint32_t *current) {
    if (scan_take(reader, '(')) {
        if (*current == LODE_NONE) {
            return scan_fail(reader, reader->at - 1, "a branch needs a vertex before it");
        }
        return VECTOR_PUSH(reader->job, &reader->branches, *current) ? LODE_OK : LODE_OUT_OF_MEMORY;
    }
    if (reader->branches.count == 0) {
        return scan_fail(reader, reader->at, "this ) has no ( before it");
    }
    *current = reader->branches.items[--reader->branches.count];
    reader->at++;
    return LODE_OK;
}
