#include "model/text.h"

#include <string.h>

bool text_is_harmful(gunichar c) {
    return c < 0x20 || (c >= 0x7f && c < 0xa0) || (c >= 0x2028 && c <= 0x202e) ||
           (c >= 0x2066 && c <= 0x2069);
}

/* Appends the first character or its escape, and returns the rest of the text. */
static const char *append_safe_character(GString *out, const char *text) {
    gunichar c = (guchar)*text < 0x80 ? (gunichar)*text : g_utf8_get_char_validated(text, -1);
    if (c > 0x10ffff) {
        g_string_append_printf(out, "\\x%02x", (guchar)*text);
        return text + 1;
    }
    const char *rest = g_utf8_next_char(text);
    if (!text_is_harmful(c)) {
        g_string_append_len(out, text, rest - text);
    } else if (c == '\n' || c == '\t') {
        g_string_append(out, c == '\n' ? "\\n" : "\\t");
    } else {
        g_string_append_printf(out, c < 0x80 ? "\\x%02x" : "\\u%04x", c);
    }
    return rest;
}

void text_append_safe(GString *out, const char *text) {
    while (*text) {
        const char *plain = text;
        while (*text >= ' ' && *text <= '~') {
            text++;
        }
        g_string_append_len(out, plain, text - plain);
        if (*text) {
            text = append_safe_character(out, text);
        }
    }
}

char *text_safe(const char *text) {
    GString *out = g_string_new("");
    text_append_safe(out, text);
    return g_string_free(out, FALSE);
}

/* Copies the characters in `kept` as they are, after `before`. */
static void append_safe_except(GString *out, const char *text, const char *kept,
                               const char *before) {
    while (*text) {
        if (strchr(kept, *text)) {
            g_string_append_c(g_string_append(out, before), *text++);
        } else {
            text = append_safe_character(out, text);
        }
    }
}

char *text_safe_lines(const char *text) {
    GString *out = g_string_new("");
    append_safe_except(out, text, "\n", "");
    return g_string_free(out, FALSE);
}

char *text_shell_word(const char *text) {
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+./,:%@";
    if (*text && text[strspn(text, plain)] == '\0') {
        return g_strdup(text);
    }
    g_autofree char *safe = text_safe(text);
    if (strcmp(safe, text) == 0) {
        return g_shell_quote(text);
    }
    GString *out = g_string_new("$'");
    append_safe_except(out, text, "'\\", "\\");
    return g_string_free(g_string_append(out, "'"), FALSE);
}

unsigned text_character_width(gunichar character) {
    if (character < 0x300) {
        return 1;
    }
    return g_unichar_iszerowidth(character) ? 0 : 1 + (unsigned)g_unichar_iswide(character);
}

size_t text_width(const char *text) {
    size_t width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        width += (guchar)*text < 0x80 ? 1 : text_character_width(g_utf8_get_char(text));
    }
    return width;
}

size_t text_fit(const char *text, size_t columns) {
    const char *end = text;
    for (size_t width = 0; *end; end = g_utf8_next_char(end)) {
        width += text_character_width(g_utf8_get_char(end));
        if (width > columns) {
            break;
        }
    }
    return (size_t)(end - text);
}

void text_wrap(const char *line, size_t columns, GPtrArray *lines) {
    do {
        size_t size = text_fit(line, columns), space = size;
        while (line[size] && space > 0 && line[space] != ' ') {
            space--;
        }
        bool at_space = line[size] && space > strspn(line, " ");
        size = at_space ? space : size;
        g_ptr_array_add(lines, g_strndup(line, size));
        line += size + at_space;
    } while (*line);
}

ShortText text_thousands(uint64_t number) {
    char reversed[32];
    size_t length = 0;
    do {
        if (length % 4 == 3) {
            reversed[length++] = ',';
        }
        reversed[length++] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    ShortText result = {{0}};
    for (size_t i = 0; i < length; i++) {
        result.text[i] = reversed[length - 1 - i];
    }
    return result;
}

ShortText text_count(uint64_t number, const char *noun) {
    ShortText result;
    g_snprintf(result.text, sizeof result.text, "%s %s%s", text_thousands(number).text, noun,
               number == 1 ? "" : "s");
    return result;
}

ShortText text_size(size_t bytes) {
    static const char *const units[] = {"bytes", "KB", "MB", "GB", "TB"};
    double amount = (double)bytes;
    size_t unit = 0;
    for (; amount >= 1024 && unit + 1 < G_N_ELEMENTS(units); unit++) {
        amount /= 1024;
    }
    ShortText result;
    g_snprintf(result.text, sizeof result.text, "%.*f %s", unit > 0 && amount < 10, amount,
               units[unit]);
    return result;
}

bool text_parse_count(const char *text, uint32_t most, uint32_t *count) {
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(text, 10, 0, most, &number, NULL)) {
        return false;
    }
    *count = (uint32_t)number;
    return true;
}

char *text_alternatives(const char *const *words) {
    GString *out = g_string_new("");
    for (size_t i = 0; words[i]; i++) {
        if (i > 0) {
            g_string_append(out, words[i + 1] ? ", " : " or ");
        }
        g_string_append(out, words[i]);
    }
    return g_string_free(out, FALSE);
}
