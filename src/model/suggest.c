#include "model/suggest.h"

#include "model/text.h"

#include <string.h>

enum {
    LONGEST_COMPARED = 64,
    MOST_CHOICES = 12,
    CONTEXT_BYTES = 36
};

/* Insertions, deletions, replacements and swaps of neighbours, whatever the letter case. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t rows[3][LONGEST_COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3], *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            if (i == 0) {
                row[j] = j;
                continue;
            }
            bool differ = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            row[j] = MIN(above[j - 1] + differ, MIN(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = MIN(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

const char *suggest_nearest(const char *typed, const char *const *names, size_t count) {
    size_t typed_length = strlen(typed), least = SIZE_MAX;
    const char *nearest = NULL;
    for (size_t i = 0; i < count && typed_length <= LONGEST_COMPARED; i++) {
        size_t length = strlen(names[i]);
        if (length == 0 || length > LONGEST_COMPARED) {
            continue;
        }
        size_t distance = edit_distance(typed, typed_length, names[i], length);
        bool close = distance <= MAX(typed_length, length) / 3 ||
                     (typed_length >= 3 && strcasestr(names[i], typed));
        if (close && distance < least) {
            least = distance;
            nearest = names[i];
        }
    }
    return nearest;
}

/* Returns the columns taken. */
static size_t append_visible(GString *out, const char *from, const char *to) {
    size_t start = out->len;
    g_autofree char *part = g_strndup(from, (size_t)(to - from));
    text_append_safe(out, part);
    return text_width(out->str + start);
}

static void append_quoted(GString *out, const char *name) {
    g_string_append_c(out, '"');
    text_append_safe(out, name);
    g_string_append_c(out, '"');
}

char *suggest_hint(const char *typed, const char *const *names, size_t count) {
    GString *hint = g_string_new("");
    const char *nearest = suggest_nearest(typed, names, count);
    if (nearest) {
        g_string_append(hint, "; did you mean ");
        append_quoted(hint, nearest);
        g_string_append_c(hint, '?');
        return g_string_free(hint, FALSE);
    }
    size_t listed = 0, next = 0;
    for (; next < count && listed < MOST_CHOICES; next++) {
        if (names[next][0]) {
            g_string_append(hint, listed++ ? ", " : "; the choices are ");
            append_quoted(hint, names[next]);
        }
    }
    if (next < count) {
        g_string_append_printf(hint, " and %zu more", count - next);
    }
    return g_string_free(hint, FALSE);
}

char *suggest_hint_from(const char *typed, const lode_names *names) {
    return suggest_hint(typed, (const char *const *)names->texts, names->count);
}

static size_t character_start(const char *text, size_t offset) {
    while (offset > 0 && (text[offset] & 0xC0) == 0x80) {
        offset--;
    }
    return offset;
}

char *suggest_caret(const char *text, size_t offset, size_t length) {
    const size_t context = CONTEXT_BYTES;
    size_t size = strlen(text);
    size_t start = character_start(text, MIN(offset, size));
    size_t first = size > 2 * context ? character_start(text, start - MIN(start, context)) : 0;
    size_t last = MAX(start, character_start(text, MIN(size, first + 2 * context)));
    size_t end = MAX(start, character_start(text, MIN(last, start + length)));

    GString *out = g_string_new(first > 0 ? "  ..." : "  ");
    size_t indent = out->len;
    indent += append_visible(out, text + first, text + start);
    size_t width = append_visible(out, text + start, text + end);
    append_visible(out, text + end, text + last);
    g_string_append_printf(out, "%s\n%*s^", last < size ? "..." : "", (int)indent, "");
    for (size_t i = 1; i < width; i++) {
        g_string_append_c(out, '^');
    }
    return g_string_free(out, FALSE);
}
