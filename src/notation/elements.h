/* Atoms and bonds as SMILES writes them. */
#ifndef LODE_NOTATION_ELEMENTS_H
#define LODE_NOTATION_ELEMENTS_H

#include "lode/dataset.h"
#include "model/chemistry.h"

/* Whether it goes without brackets, and whether it has a lower-case form. */
bool element_is_organic(unsigned element);
bool element_can_be_aromatic(unsigned element);

/* Reads the longest symbol that starts `text`, and returns its length, or 0. */
size_t atom_read_symbol(const char *text, Atom *atom);
/* Reads a charge such as +, --, or +2, if there is one, and returns its length. */
size_t atom_read_charge(const char *text, Atom *atom);

/* What the data's atom labels tell apart beside the element. */
typedef struct {
    bool aromaticity, charges;
} AtomDetail;

AtomDetail atom_detail(const lode_dataset *data);

/* SMARTS gives a dative bond a direction, which a pattern's has not, and RDKit takes "->,<-" for
 * one direction only. So it is written as none of the others. */
#define SMARTS_DATIVE_BOND "!-&!=&!#&!$&!:"

/* The blank is ~. A label with no symbol gives 0, and a symbol of no bond gives NULL. */
char bond_symbol(const char *label);
const char *bond_label(char symbol);

#endif
