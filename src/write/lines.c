/* A pattern in one notation, a tab and its support: the layout of a SMILES list. */
#include "write/encoder.h"

static void encode(Pen *pen, const lode_found *found, const char *line) {
    pen_text(pen, line);
    pen_text(pen, "\t");
    pen_number(pen, found->support);
    pen_text(pen, "\n");
}

const Encoder brackets_encoder = {.prints = true, .notation = NOTATION_BRACKETS, .encode = encode};
const Encoder smarts_encoder = {.prints = true, .notation = NOTATION_SMARTS, .encode = encode};
