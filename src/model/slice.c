#include "model/slice.h"

#define NO_BREAK_SPACE "\xC2\xA0"

Slice slice_until(Slice *rest, char separator) {
    const char *found = memchr(rest->start, separator, rest->length);
    Slice before = found ? slice_between(rest->start, found) : *rest;
    *rest = slice_after(*rest, before.length + (found ? 1 : 0));
    return before;
}

Slice slice_trim(Slice text) {
    for (;;) {
        if (text.length > 0 && is_space(text.start[0])) {
            text = slice_after(text, 1);
        } else if (text.length > 0 && is_space(text.start[text.length - 1])) {
            text.length--;
        } else if (slice_starts(text, NO_BREAK_SPACE)) {
            text = slice_after(text, 2);
        } else if (text.length > 2 &&
                   slice_is(slice_after(text, text.length - 2), NO_BREAK_SPACE)) {
            text.length -= 2;
        } else {
            return text;
        }
    }
}

Slice slice_unquoted(Slice text) {
    text = slice_trim(text);
    bool quoted = text.length >= 2 && text.start[0] == '"' && text.start[text.length - 1] == '"';
    return quoted ? (Slice){text.start + 1, text.length - 2} : text;
}

bool slice_spells(Slice text, const char *word) {
    return text.length == strlen(word) && g_ascii_strncasecmp(text.start, word, text.length) == 0;
}

bool slice_contains(Slice text, const char *part) {
    return memmem(text.start, text.length, part, strlen(part)) != NULL;
}

int slice_shown_length(Slice text) {
    size_t length = MIN(text.length, 60);
    while (length > 0 && length < text.length && (text.start[length] & 0xC0) == 0x80) {
        length--; /* not in the middle of a character */
    }
    return (int)length;
}
