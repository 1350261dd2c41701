/* Works out from a file's first lines how its SMILES are laid out. */
#ifndef LODE_READ_SMILES_LAYOUT_H
#define LODE_READ_SMILES_LAYOUT_H

#include "read/loader.h"

typedef struct {
    char delimiter;
    size_t column;
    size_t header_line; /* 0: there is none */
    bool convincing;    /* enough to take the file for molecules without --from */
} SmilesLayout;

SmilesLayout smiles_layout(const Loader *loader, Slice head);

/* Whether a row that starts with this cell is a comment. No SMILES starts with '#'. */
static inline bool is_comment_cell(Slice first) {
    return slice_is(first, "#") || slice_starts(first, "# ") || slice_starts(first, "##");
}

#endif
