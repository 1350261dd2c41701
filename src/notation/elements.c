#include "notation/elements.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static const char symbols[][3] = {
    "",   "H",  "He", "Li", "Be", "B",  "C",  "N",  "O",  "F",  "Ne", "Na", "Mg", "Al", "Si",
    "P",  "S",  "Cl", "Ar", "K",  "Ca", "Sc", "Ti", "V",  "Cr", "Mn", "Fe", "Co", "Ni", "Cu",
    "Zn", "Ga", "Ge", "As", "Se", "Br", "Kr", "Rb", "Sr", "Y",  "Zr", "Nb", "Mo", "Tc", "Ru",
    "Rh", "Pd", "Ag", "Cd", "In", "Sn", "Sb", "Te", "I",  "Xe", "Cs", "Ba", "La", "Ce", "Pr",
    "Nd", "Pm", "Sm", "Eu", "Gd", "Tb", "Dy", "Ho", "Er", "Tm", "Yb", "Lu", "Hf", "Ta", "W",
    "Re", "Os", "Ir", "Pt", "Au", "Hg", "Tl", "Pb", "Bi", "Po", "At", "Rn", "Fr", "Ra", "Ac",
    "Th", "Pa", "U",  "Np", "Pu", "Am", "Cm", "Bk", "Cf", "Es", "Fm", "Md", "No", "Lr", "Rf",
    "Db", "Sg", "Bh", "Hs", "Mt", "Ds", "Rg", "Cn", "Nh", "Fl", "Mc", "Lv", "Ts", "Og",
};

static const Bond bonds[] = {
    {"single", '-'},    {"double", '='},   {"triple", '#'},
    {"quadruple", '$'}, {"aromatic", ':'}, {"", '~'},
};

const char *element_symbol(unsigned element) {
    return element > 0 && element < G_N_ELEMENTS(symbols) ? symbols[element] : NULL;
}

bool element_is_organic(unsigned element) {
    static const char *const organic[] = {"B", "C", "N", "O", "P", "S", "F", "Cl", "Br", "I", NULL};
    return g_strv_contains(organic, symbols[element]);
}

bool element_can_be_aromatic(unsigned element) {
    static const char *const aromatic[] = {"B", "C", "N", "O", "P", "S", "Si", "As", "Se", "Te", 0};
    return g_strv_contains(aromatic, symbols[element]);
}

size_t atom_read_symbol(const char *text, Atom *atom) {
    size_t longest = 0;
    bool lower = g_ascii_islower(text[0]);
    for (unsigned element = 1; element < G_N_ELEMENTS(symbols); element++) {
        const char *symbol = symbols[element];
        size_t length = symbol[1] ? 2 : 1;
        if (symbol[0] == g_ascii_toupper(text[0]) && (length == 1 || symbol[1] == text[1]) &&
            length > longest && (!lower || element_can_be_aromatic(element))) {
            longest = length;
            *atom = (Atom){.element = element, .aromatic = lower};
        }
    }
    return longest;
}

size_t atom_read_charge(const char *text, Atom *atom) {
    if (text[0] != '+' && text[0] != '-') {
        return 0;
    }
    size_t length = 1;
    int size = 0;
    for (; length < 3 && g_ascii_isdigit(text[length]); length++) {
        size = size * 10 + g_ascii_digit_value(text[length]);
    }
    if (length == 1) {
        while (length < 9 && text[length] == text[0]) {
            length++;
        }
        size = (int)length;
    }
    atom->charge = text[0] == '+' ? size : -size;
    return length;
}

AtomLabel label_of_atom(Atom atom) {
    AtomLabel label;
    const char *symbol = symbols[atom.element];
    if (abs(atom.charge) > 1) {
        g_snprintf(label.text, sizeof label.text, "%s%+d", symbol, atom.charge);
    } else {
        g_stpcpy(g_stpcpy(label.text, symbol), atom.charge > 0 ? "+" : atom.charge ? "-" : "");
    }
    if (atom.aromatic) {
        label.text[0] = g_ascii_tolower(label.text[0]);
    }
    return label;
}

bool atom_from_label(const char *label, Atom *atom) {
    size_t length = atom_read_symbol(label, atom);
    if (length == 0) {
        return false;
    }
    atom_read_charge(label + length, atom);
    AtomLabel written = label_of_atom(*atom);
    return strcmp(written.text, label) == 0;
}

AtomDetail atom_detail(const lode_dataset *data) {
    AtomDetail detail = {0};
    for (uint32_t label = 0; label < data->vertex_labels.count; label++) {
        const char *text = data->vertex_labels.texts[label];
        detail.aromaticity |= g_ascii_islower(text[0]);
        detail.charges |= strpbrk(text, "+-") != NULL;
    }
    return detail;
}

const Bond *bond_from_label(const char *label) {
    for (size_t i = 0; i < G_N_ELEMENTS(bonds); i++) {
        if (strcmp(bonds[i].label, label) == 0) {
            return &bonds[i];
        }
    }
    return NULL;
}

const Bond *bond_from_symbol(char symbol) {
    for (size_t i = 0; i < G_N_ELEMENTS(bonds); i++) {
        if (bonds[i].symbol == symbol) {
            return &bonds[i];
        }
    }
    return NULL;
}
