#include "read/input.h"

#include <errno.h>

lode_status input_fail_at(const Input *input, size_t line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *text = g_utf8_make_valid(cause, -1);
    if (line == 0) {
        return job_fail(input->job, LODE_BAD_INPUT, "%s: %s", input->name, text);
    }
    return job_fail(input->job, LODE_BAD_INPUT, "%s:%zu: %s", input->name, line, text);
}

lode_status input_fail_encoding(const Input *input, size_t line) {
    return input_fail_at(input, line,
                         "this is not %s text; name its encoding, as in --encoding windows-1252 "
                         "or --encoding UTF-16",
                         input->encoding ? input->encoding : "UTF-8");
}

static Slice unread(const Input *input) {
    return slice_between(input->next, input->buffer.items + input->buffer.count);
}

static size_t count_line_ends(Slice text) {
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++) {
        count += text.start[i] == '\n';
    }
    return count;
}

static lode_status read_block(Input *input, Bytes *into) {
    size_t size = INPUT_BLOCK;
    if (!VECTOR_RESERVE(input->job, into, into->count + size + 1)) {
        return LODE_OUT_OF_MEMORY;
    }
    TRY(input->supply(input->context, into->items + into->count, &size));
    into->count += size;
    input->ended = size == 0;
    return LODE_OK;
}

static lode_status convert_block(Input *input) {
    Bytes *raw = &input->unconverted, *buffer = &input->buffer;
    TRY(read_block(input, raw));
    size_t left = raw->count, room = 4 * left + 16;
    if (!VECTOR_RESERVE(input->job, buffer, buffer->count + room + 1)) {
        return LODE_OUT_OF_MEMORY;
    }
    char *from = raw->items, *to = buffer->items + buffer->count;
    bool stuck = g_iconv(input->converter, &from, &left, &to, &room) == (gsize)-1;
    buffer->count = (size_t)(to - buffer->items);
    if (stuck && (errno == EILSEQ || input->ended)) {
        Slice converted = {buffer->items, buffer->count};
        return input_fail_encoding(input, input->line + count_line_ends(converted) + 1);
    }
    memmove(raw->items, from, left);
    raw->count = left;
    return LODE_OK;
}

static void turn_returns_into_line_ends(Bytes *buffer, size_t from) {
    for (size_t i = from; i < buffer->count; i++) {
        if (buffer->items[i] == '\r') {
            buffer->items[i] = '\n';
        }
    }
}

/* Drops what has been taken, and reads until `size` bytes are at hand. */
static void refill(Input *input, size_t size) {
    Bytes *buffer = &input->buffer;
    Slice kept = unread(input);
    memmove(buffer->items, kept.start, kept.length);
    buffer->count = kept.length;
    while (buffer->count < size && !input->ended && input->status == LODE_OK) {
        input->status = input->encoding ? convert_block(input) : read_block(input, buffer);
    }
    if (input->returns_end_lines) {
        turn_returns_into_line_ends(buffer, kept.length);
    }
    input->next = input->lines_end = buffer->items;
}

Slice input_peek(Input *input, size_t size) {
    if (unread(input).length < size && !input->ended && input->status == LODE_OK) {
        refill(input, size);
    }
    return unread(input);
}

Slice input_peek_lines(Input *input, size_t size) {
    Slice text = input_peek(input, size);
    const char *last = input->ended ? NULL : memrchr(text.start, '\n', text.length);
    return last ? slice_between(text.start, last + 1) : text;
}

Slice input_head(Input *input) {
    return input_peek_lines(input, INPUT_BLOCK / 2);
}

bool input_head_is_cut(const Input *input, Slice head) {
    return !input->ended && !slice_contains(head, "\n");
}

void input_skip(Input *input, size_t size) {
    input->line += count_line_ends((Slice){input->next, size});
    input->next = input->lines_end = input->next + size;
}

lode_status input_open(Input *input, const char *name, ByteSupply supply, void *context,
                       const char *encoding, lode_job *job) {
    *input = (Input){.job = job, .name = name, .supply = supply, .context = context};
    if (encoding) {
        input->converter = g_iconv_open("UTF-8", encoding);
        if ((intptr_t)input->converter == -1) {
            return job_fail(job, LODE_BAD_QUERY,
                            "there is no encoding called '%s'; `iconv --list` names them",
                            encoding);
        }
        input->encoding = encoding;
    }
    if (!VECTOR_RESERVE(job, &input->buffer, INPUT_BLOCK + 1)) {
        return LODE_OUT_OF_MEMORY;
    }
    input->next = input->lines_end = input->buffer.items;
    Slice head = input_peek(input, INPUT_BLOCK);
    if (head.length > 1 && !memchr(head.start, '\n', head.length) &&
        memchr(head.start, '\r', head.length - 1)) {
        input->returns_end_lines = true;
        turn_returns_into_line_ends(&input->buffer, 0);
    }
    if (slice_starts(head, "\xEF\xBB\xBF")) {
        input_skip(input, 3);
    }
    return input->status;
}

void input_close(Input *input) {
    if (input->encoding) {
        g_iconv_close(input->converter);
    }
    VECTOR_FREE(input->job, &input->unconverted);
    VECTOR_FREE(input->job, &input->buffer);
}

/* The whole lines at the start of `text` that are UTF-8 without a NUL. */
static Slice valid_lines(Slice text) {
    /* This loop is vectorised, and passes plain ASCII many times faster than GLib's check. */
    unsigned char unusual = 0;
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.start[i];
        unusual |= (unsigned char)(byte | (byte - 1));
    }
    const char *end = text.start + text.length;
    if (unusual & 0x80) {
        g_utf8_validate_len(text.start, text.length, &end);
    }
    const char *last = memrchr(text.start, '\n', (size_t)(end - text.start));
    return slice_between(text.start, last ? last + 1 : text.start);
}

static lode_status reject_line(const Input *input, Slice line) {
    const char *end = NULL;
    g_utf8_validate_len(line.start, line.length, &end);
    if (*end == '\0') {
        return input_fail_at(input, input->line + 1,
                             "there is a NUL byte, which is not text; remove it, or if the file is "
                             "UTF-16, give --encoding UTF-16");
    }
    return input_fail_encoding(input, input->line + 1);
}

bool input_more_lines(Input *input) {
    if (input->next < input->lines_end) {
        return true;
    }
    Slice text = unread(input);
    while (input->status == LODE_OK && !memchr(text.start, '\n', text.length)) {
        if (text.length >= LONGEST_LINE) {
            input->status = input_fail_at(input, input->line + 1,
                                          "the line is longer than the limit of %d MiB; break it",
                                          LONGEST_LINE >> 20);
        } else if (!input->ended) {
            refill(input, MIN(2 * text.length + 1, LONGEST_LINE));
        } else if (text.length > 0) {
            input->buffer.items[input->buffer.count++] = '\n';
        } else {
            return false;
        }
        text = unread(input);
    }
    if (input->status == LODE_OK) {
        input->lines_end = text.start + valid_lines(text).length;
        if (input->lines_end == input->next) {
            input->status = reject_line(input, slice_until(&text, '\n'));
        }
    }
    return input->status == LODE_OK;
}

Slice take_line(Slice *rest) {
    Slice line = slice_until(rest, '\n');
    while (line.length > 0 && line.start[line.length - 1] == '\r') {
        line.length--;
    }
    return line;
}

bool input_line(Input *input, Slice *line) {
    if (!input_more_lines(input)) {
        return false;
    }
    Slice rest = slice_between(input->next, input->lines_end);
    *line = take_line(&rest);
    input->next = rest.start;
    input->line++;
    return true;
}
