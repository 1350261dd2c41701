/* Text for people: users' labels made harmless, quoting, numbers and widths. The caller frees each
 * `char *` result with g_free. */
#ifndef LODE_MODEL_TEXT_H
#define LODE_MODEL_TEXT_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A control character, or one that breaks a line or reorders the text round it. */
bool text_is_harmful(gunichar c);

/* Valid UTF-8 that a terminal only shows: control characters, direction overrides and broken
 * bytes become escapes such as \n, \x1b and \u202e. */
char *text_safe(const char *text);
void text_append_safe(GString *out, const char *text);
/* The same, but line breaks stay: for messages. */
char *text_safe_lines(const char *text);

/* One shell word, quoted only if it has to be, and safe to show in a terminal. */
char *text_shell_word(const char *text);

/* The terminal columns that a character, or a safe text, takes. */
unsigned text_character_width(gunichar character);
size_t text_width(const char *text);
/* How many bytes of a safe text fit in `columns`. */
size_t text_fit(const char *text, size_t columns);
/* Breaks one safe line, at spaces where it can, and adds the pieces. `columns` is at least 2. */
void text_wrap(const char *line, size_t columns, GPtrArray *lines);

/* Returned by value, so that it can stand in a printf call: text_thousands(n).text. */
typedef struct {
    char text[64];
} ShortText;

ShortText text_thousands(uint64_t number);               /* 41,127 */
ShortText text_count(uint64_t number, const char *noun); /* 1 edge, 1,200 edges */
ShortText text_size(size_t bytes);                       /* 1.5 GB */

/* Digits only, up to `most`. */
bool text_parse_count(const char *text, uint32_t most, uint32_t *count);

/* "a, b or c", from a list that ends with NULL. */
char *text_alternatives(const char *const *words);

#endif
