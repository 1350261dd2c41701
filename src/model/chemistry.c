#include "model/chemistry.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static const char symbols[ELEMENT_COUNT][3] = {
    "*",  "H",  "He", "Li", "Be", "B",  "C",  "N",  "O",  "F",  "Ne", "Na", "Mg", "Al", "Si",
    "P",  "S",  "Cl", "Ar", "K",  "Ca", "Sc", "Ti", "V",  "Cr", "Mn", "Fe", "Co", "Ni", "Cu",
    "Zn", "Ga", "Ge", "As", "Se", "Br", "Kr", "Rb", "Sr", "Y",  "Zr", "Nb", "Mo", "Tc", "Ru",
    "Rh", "Pd", "Ag", "Cd", "In", "Sn", "Sb", "Te", "I",  "Xe", "Cs", "Ba", "La", "Ce", "Pr",
    "Nd", "Pm", "Sm", "Eu", "Gd", "Tb", "Dy", "Ho", "Er", "Tm", "Yb", "Lu", "Hf", "Ta", "W",
    "Re", "Os", "Ir", "Pt", "Au", "Hg", "Tl", "Pb", "Bi", "Po", "At", "Rn", "Fr", "Ra", "Ac",
    "Th", "Pa", "U",  "Np", "Pu", "Am", "Cm", "Bk", "Cf", "Es", "Fm", "Md", "No", "Lr", "Rf",
    "Db", "Sg", "Bh", "Hs", "Mt", "Ds", "Rg", "Cn", "Nh", "Fl", "Mc", "Lv", "Ts", "Og"};

void atom_label(Atom atom, char label[ATOM_LABEL_SIZE]) {
    char *end = g_stpcpy(label, symbols[atom.element]);
    if (atom.aromatic) {
        label[0] = g_ascii_tolower(label[0]);
    }
    if (atom.charge == 1 || atom.charge == -1) {
        g_stpcpy(end, atom.charge > 0 ? "+" : "-");
    } else if (atom.charge != 0) {
        g_snprintf(end, ATOM_LABEL_SIZE - 2, "%+d", atom.charge);
    }
}

bool atom_of_label(const char *label, Atom *atom) {
    size_t length = strcspn(label, "+-");
    const char *sign = label + length;
    if (length == 0 || length > 2 || strlen(sign) > 4) {
        return false;
    }
    *atom = (Atom){.aromatic = g_ascii_islower(label[0])};
    if (*sign) {
        atom->charge = sign[1] ? (int)strtol(sign, NULL, 10) : *sign == '+' ? 1 : -1;
    }
    for (; atom->element < ELEMENT_COUNT; atom->element++) {
        if (symbols[atom->element][0] == g_ascii_toupper(label[0])) {
            char spelled[ATOM_LABEL_SIZE];
            atom_label(*atom, spelled);
            if (strcmp(spelled, label) == 0) {
                return true;
            }
        }
    }
    return false;
}

const char *bond_name(BondKind kind) {
    static const char *const names[BOND_KINDS] = {"single",   "double", "triple",
                                                  "aromatic", "dative", "quadruple"};
    return names[kind];
}

BondKind bond_of_label(const char *label) {
    BondKind kind = BOND_SINGLE;
    while (kind < BOND_KINDS && strcmp(label, bond_name(kind)) != 0) {
        kind++;
    }
    return kind;
}
