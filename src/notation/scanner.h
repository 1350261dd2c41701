/* What the readers of the three notations share. */
#ifndef LODE_NOTATION_SCANNER_H
#define LODE_NOTATION_SCANNER_H

#include "notation/pattern_reader.h"
#include "notation/spelling.h"

struct PatternReader {
    const lode_space *space;
    lode_job *job;
    Dialect dialect;
    AtomDetail detail;
    bool literal;
    GHashTable *noted;
    unsigned missing_labels;

    /* The pattern being read. */
    const char *text, *at, *origin;
    GString *word;
    Numbers labels;
    VECTOR(lode_edge) edges;
    Numbers branches; /* the vertex before each open parenthesis */
};

/* Fails with a caret under `place`. */
lode_status scan_fail(PatternReader *reader, const char *place, const char *problem);

/* Gives a note unless it has been given. */
void scan_note(PatternReader *reader, const char *note);

void scan_spaces(PatternReader *reader);
/* Steps over `expected` if it comes next. */
bool scan_take(PatternReader *reader, char expected);

/* Reads into `word` the escaped text that starts here with a bracket and ends with `closer`. */
lode_status scan_enclosed(PatternReader *reader, char closer);

/* Reads a bare or quoted label, and adds a vertex with it. */
lode_status scan_vertex(PatternReader *reader);

lode_status scan_add_edge(PatternReader *reader, uint32_t from, uint32_t to, lode_label label);

/* Deals with a parenthesis, which saves or restores the `current` vertex. */
lode_status scan_branch(PatternReader *reader, uint32_t *current);

lode_status scan_tree(PatternReader *reader);
lode_status scan_paths(PatternReader *reader);
lode_status scan_smiles(PatternReader *reader);

/* Replaces the SMILES just read, if its rings are aromatic ones in Kekule form. */
void aromatise(PatternReader *reader, lode_graph **pattern);

#endif
