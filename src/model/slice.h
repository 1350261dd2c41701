/* A stretch of text that is borrowed, and need not end with a NUL. */
#ifndef LODE_MODEL_SLICE_H
#define LODE_MODEL_SLICE_H

#include "model/vector.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const char *start;
    size_t length;
} Slice;

#define NO_TEXT ((Slice){"", 0})

/* The arguments of "%.*s" in a message: at most the first 60 bytes. */
#define SHOWN(slice) slice_shown_length(slice), (slice).start

static inline Slice slice_of(const char *text) {
    return text ? (Slice){text, strlen(text)} : NO_TEXT;
}

static inline Slice slice_of_bytes(const Bytes *bytes) {
    return bytes->count > 0 ? (Slice){bytes->items, bytes->count} : NO_TEXT;
}

static inline Slice slice_between(const char *start, const char *end) {
    return (Slice){start, (size_t)(end - start)};
}

static inline Slice slice_after(Slice text, size_t count) {
    return (Slice){text.start + count, text.length - count};
}

static inline bool slice_is(Slice text, const char *word) {
    return text.length == strlen(word) && memcmp(text.start, word, text.length) == 0;
}

static inline bool slice_starts(Slice text, const char *prefix) {
    return text.length >= strlen(prefix) && memcmp(text.start, prefix, strlen(prefix)) == 0;
}

static inline bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Takes the next word off the front of `rest`. It is empty when there is none. */
static inline Slice slice_word(Slice *rest) {
    const char *at = rest->start, *end = at + rest->length;
    while (at < end && is_space(*at)) {
        at++;
    }
    const char *start = at;
    while (at < end && !is_space(*at)) {
        at++;
    }
    *rest = slice_between(at, end);
    return slice_between(start, at);
}

/* Whether `text` is a number of up to nine digits, spelled as printf would. */
static inline bool slice_number(Slice text, uint32_t *number) {
    if (text.length == 0 || text.length > 9 || (text.start[0] == '0' && text.length > 1)) {
        return false;
    }
    uint32_t value = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (!is_digit(text.start[i])) {
            return false;
        }
        value = value * 10 + (uint32_t)(text.start[i] - '0');
    }
    *number = value;
    return true;
}

/* Takes what comes before `separator` off the front of `rest`, and the separator with it. */
Slice slice_until(Slice *rest, char separator);
/* Without the white space, no-break spaces included, at either end. */
Slice slice_trim(Slice text);
/* Trimmed, and without double quotes round it. */
Slice slice_unquoted(Slice text);
/* Like slice_is, but an ASCII letter's case does not matter. */
bool slice_spells(Slice text, const char *word);
bool slice_contains(Slice text, const char *part);
int slice_shown_length(Slice text);

#endif
