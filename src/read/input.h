/* One file's text, read a block at a time: converted from --encoding, without a byte order mark.
 * A reader takes it either as lines, which are checked to be UTF-8, or as bytes. */
#ifndef LODE_READ_INPUT_H
#define LODE_READ_INPUT_H

#include "model/slice.h"
#include "model/vector.h"

enum {
    INPUT_BLOCK = 64 << 10,
    LONGEST_LINE = 64 << 20
};

/* Fills up to `*size` bytes and says how many; none at the end. */
typedef lode_status (*ByteSupply)(void *context, char *bytes, size_t *size);

typedef struct {
    lode_job *job;
    const char *name;
    size_t line;        /* of the text last taken, from 1 */
    lode_status status; /* why there is no more, unless the text has simply ended */
    /* [next, lines_end) is whole, checked lines, each ending with '\n'. A reader's inner loop may
     * scan them itself, moving `next` and counting in `line`. */
    const char *next, *lines_end;

    ByteSupply supply;
    void *context;
    const char *encoding;
    GIConv converter;
    Bytes unconverted, buffer;
    bool ended, returns_end_lines;
} Input;

/* `encoding` may be NULL. Whatever the result, the input must be closed. */
lode_status input_open(Input *input, const char *name, ByteSupply supply, void *context,
                       const char *encoding, lode_job *job);
void input_close(Input *input);

/* Makes next < lines_end. False at the end, or on a failure, which is then in `status`. */
bool input_more_lines(Input *input);
/* Takes a line off the front of `rest`, and returns it without its LF or CRLF. */
Slice take_line(Slice *rest);
/* The next line without its ending. It lasts until the next call. */
bool input_line(Input *input, Slice *line);

/* The bytes to come: at least `size` of them unless the text ends or fails sooner. */
Slice input_peek(Input *input, size_t size);
/* As input_peek, less a last line that may be cut short. */
Slice input_peek_lines(Input *input, size_t size);
/* The first lines, by which a format is recognised. */
Slice input_head(Input *input);
/* Whether that head is only the start of one very long line. */
bool input_head_is_cut(const Input *input, Slice head);
/* Passes over bytes that were peeked at, counting their line ends in `line`. */
void input_skip(Input *input, size_t size);

/* These fail with LODE_BAD_INPUT, and start the message with the file and the line. Line 0 stands
 * for the whole file. */
lode_status input_fail_at(const Input *input, size_t line, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
#define input_fail(input, ...) input_fail_at(input, (input)->line, __VA_ARGS__)
lode_status input_fail_encoding(const Input *input, size_t line);

#endif
