/* Works out from a file's first lines how its SMILES are laid out. */
#ifndef LODE_READ_SMILES_LAYOUT_H
#define LODE_READ_SMILES_LAYOUT_H

#include "read/loader.h"

typedef struct {
    char delimiter;
    size_t column;
    size_t header_line; /* 0: there is none */
    bool headed_smiles; /* the header says so in as many words */
    /* Of the first rows: how many there are, how many seem to hold a SMILES, and its mean length.
     */
    size_t rows, molecules, mean_length;
    bool one_column;
} SmilesLayout;

SmilesLayout smiles_layout(const Loader *loader, Slice head);

/* Whether a row that starts with this cell is a comment. No SMILES starts with '#'. */
static inline bool is_comment_cell(Slice first) {
    return slice_is(first, "#") || slice_starts(first, "# ") || slice_starts(first, "##");
}

#endif
