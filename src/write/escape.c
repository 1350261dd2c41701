#include "write/escape.h"

#include "model/text.h"

#include <string.h>

/* Appends the first character, and returns the rest of the text. */
static const char *append_json_character(GString *out, const char *text) {
    gunichar c = g_utf8_get_char_validated(text, -1);
    if (c > 0x10ffff) {
        g_string_append(out, "\\ufffd");
        return text + 1;
    }
    if (text_is_harmful(c)) {
        g_string_append_printf(out, "\\u%04x", c);
    } else {
        g_string_append(out, c == '"' || c == '\\' ? "\\" : "");
        g_string_append_unichar(out, c);
    }
    return g_utf8_next_char(text);
}

void escape_json(GString *out, const char *text) {
    g_string_append_c(out, '"');
    while (*text) {
        const char *plain = text;
        while (*text >= ' ' && *text <= '~' && *text != '"' && *text != '\\') {
            text++;
        }
        g_string_append_len(out, plain, text - plain);
        if (*text) {
            text = append_json_character(out, text);
        }
    }
    g_string_append_c(out, '"');
}

static bool starts_formula(const char *text) {
    text += strspn(text, " ");
    bool is_number = *text == '-' && text[1] && !text[1 + strspn(text + 1, G_CSET_DIGITS ".")];
    return *text && strchr("=+-@", *text) && !is_number;
}

void escape_csv(GString *out, const char *text) {
    size_t start = out->len;
    g_string_append(out, starts_formula(text) ? "'" : "");
    text_append_safe(out, text);
    if (!strpbrk(out->str + start, ",;\" ")) {
        return;
    }
    g_autofree char *cell = g_strdup(out->str + start);
    g_string_append_c(g_string_truncate(out, start), '"');
    for (const char *c = cell; *c; c++) {
        if (*c == '"') {
            g_string_append_c(out, '"');
        }
        g_string_append_c(out, *c);
    }
    g_string_append_c(out, '"');
}

void escape_field(GString *out, const char *text) {
    const char *last = text + strlen(text) - (*text != '\0');
    bool quoted = *text == ' ' || *last == ' ' || strstr(text, " #") ||
                  (*text == '"' && *last == '"' && last > text);
    g_string_append(out, quoted ? "\"" : "");
    text_append_safe(out, text);
    g_string_append(out, quoted ? "\"" : "");
}

void escape_token(GString *out, const char *text) {
    size_t start = out->len;
    text_append_safe(out, *text ? text : "_");
    g_strdelimit(out->str + start, " ", '_');
}
