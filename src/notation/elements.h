/* The labels of molecules: "C", "Cl", "c", "N+", "Fe+2". */
#ifndef LODE_NOTATION_ELEMENTS_H
#define LODE_NOTATION_ELEMENTS_H

#include "lode/dataset.h"

typedef struct {
    unsigned element; /* the atomic number */
    bool aromatic;    /* written in lower case */
    int charge;
} Atom;

typedef struct {
    char text[20];
} AtomLabel;

/* NULL if there is no such element. */
const char *element_symbol(unsigned element);
/* Whether SMILES writes it without brackets, and whether it has a lower-case form. */
bool element_is_organic(unsigned element);
bool element_can_be_aromatic(unsigned element);

/* Reads the longest symbol that starts `text`, and returns its length, or 0. */
size_t atom_read_symbol(const char *text, Atom *atom);
/* Reads a charge such as +, --, or +2, if there is one, and returns its length. */
size_t atom_read_charge(const char *text, Atom *atom);

AtomLabel label_of_atom(Atom atom);
/* False unless label_of_atom gives exactly `label` for some atom. */
bool atom_from_label(const char *label, Atom *atom);

/* What the data's atom labels tell apart beside the element. */
typedef struct {
    bool aromaticity, charges;
} AtomDetail;

AtomDetail atom_detail(const lode_dataset *data);

typedef struct {
    const char *label;
    char symbol;
} Bond;

/* SMARTS's own dative bond has a direction, which a pattern's has not. */
#define SMARTS_DATIVE_BOND "!-&!=&!#&!:"

/* The bonds that SMILES has a symbol for, the blank among them. NULL for any other. */
const Bond *bond_from_label(const char *label);
const Bond *bond_from_symbol(char symbol);

#endif
