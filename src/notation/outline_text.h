/* Writes an outline down. */
#ifndef LODE_NOTATION_OUTLINE_TEXT_H
#define LODE_NOTATION_OUTLINE_TEXT_H

#include "notation/outline.h"

enum {
    /* The most bytes that a vertex or an edge takes beside its label. */
    MOST_PUNCTUATION = 32
};

/* Each writes at `at`, where there is room, and returns the end of the text. */
char *write_tree_outline(char *at, const Spellings *spellings, const OutlineNode *root);
char *write_path_outline(char *at, const Spellings *spellings, OutlineNode *root, bool directed);
/* `numbers_in_use` is zeroed, with room for one more than the closures. */
char *write_molecule_outline(char *at, const Spellings *spellings, const OutlineNode *root,
                             bool *numbers_in_use);

#endif
