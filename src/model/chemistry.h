/* How atoms and bonds are spelled as labels.
 *
 * An atom is its element's symbol ("C", "Cl"; "*" for a dummy atom), in lower case if
 * --aromatic-atoms marks it as aromatic ("c", "se"), and then under --charges any charge ("N+",
 * "O-", "Fe+2", "n+"). A bond is one of bond_name's words. */
#ifndef LODE_MODEL_CHEMISTRY_H
#define LODE_MODEL_CHEMISTRY_H

#include <stdbool.h>

typedef struct {
    unsigned element; /* the atomic number; 0 for a dummy atom */
    int charge;
    bool aromatic;
} Atom;

typedef enum {
    BOND_SINGLE,
    BOND_DOUBLE,
    BOND_TRIPLE,
    BOND_AROMATIC,
    BOND_DATIVE, /* the edge runs from the donor */
    BOND_QUADRUPLE,
    BOND_KINDS
} BondKind;

enum {
    ELEMENT_COUNT = 119,
    ATOM_LABEL_SIZE = 16
};

/* `atom.element` is below ELEMENT_COUNT. */
void atom_label(Atom atom, char label[ATOM_LABEL_SIZE]);
/* Accepts just what atom_label writes. */
bool atom_of_label(const char *label, Atom *atom);

const char *bond_name(BondKind kind);
/* BOND_KINDS if `label` names no bond. */
BondKind bond_of_label(const char *label);

#endif
