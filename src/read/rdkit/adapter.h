/* The C face of the module that calls RDKit. */
#ifndef LODE_READ_RDKIT_ADAPTER_H
#define LODE_READ_RDKIT_ADAPTER_H

#include "model/chemistry.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    unsigned from, to;
    BondKind kind;
} Bond;

typedef struct {
    Atom atom;
    unsigned number; /* its place in the input, from 1 */
} NumberedAtom;

/* The caller frees the three pointers with free(). If all are NULL, memory ran out. */
typedef struct {
    char *problem; /* why the text is no molecule */
    NumberedAtom *atoms;
    Bond *bonds;
    unsigned atom_count, bond_count;
} Molecule;

/* Reads a SMILES or a molfile, with all of its hydrogens or none. Thread-safe. */
typedef Molecule MoleculeParser(const char *text, bool is_molfile, bool hydrogens);
MoleculeParser lode_rdkit_parse;

#ifdef __cplusplus
}
#endif

#endif
