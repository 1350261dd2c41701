#include "notation/elements.h"

#include <glib.h>
#include <string.h>

static const char bond_symbols[BOND_KINDS] = {[BOND_SINGLE] = '-',
                                              [BOND_DOUBLE] = '=',
                                              [BOND_TRIPLE] = '#',
                                              [BOND_AROMATIC] = ':',
                                              [BOND_QUADRUPLE] = '$'};

static bool is_among(unsigned element, const char *const *symbols) {
    char symbol[ATOM_LABEL_SIZE];
    atom_label((Atom){.element = element}, symbol);
    return g_strv_contains(symbols, symbol);
}

bool element_is_organic(unsigned element) {
    static const char *const organic[] = {"*", "B", "C",  "N",  "O", "P",
                                          "S", "F", "Cl", "Br", "I", NULL};
    return is_among(element, organic);
}

bool element_can_be_aromatic(unsigned element) {
    static const char *const aromatic[] = {"B",  "C",  "N",  "O",  "P", "S",
                                           "Si", "As", "Se", "Te", NULL};
    return is_among(element, aromatic);
}

size_t atom_read_symbol(const char *text, Atom *atom) {
    for (size_t length = text[0] && g_ascii_islower(text[1]) ? 2 : 1; length > 0; length--) {
        char symbol[] = {text[0], (char)(length > 1 ? text[1] : 0), 0};
        Atom read;
        if (atom_of_label(symbol, &read)) {
            *atom = read;
            return length;
        }
    }
    return 0;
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

AtomDetail atom_detail(const lode_dataset *data) {
    AtomDetail detail = {data->marks_aromatic_atoms, data->marks_charges};
    for (uint32_t label = 0; label < data->vertex_labels.count; label++) {
        const char *text = data->vertex_labels.texts[label];
        detail.aromaticity |= g_ascii_islower(text[0]);
        detail.charges |= strpbrk(text, "+-") != NULL;
    }
    return detail;
}

char bond_symbol(const char *label) {
    BondKind kind = bond_of_label(label);
    return (char)(kind < BOND_KINDS ? bond_symbols[kind] : label[0] ? 0 : '~');
}

const char *bond_label(char symbol) {
    const char *found = symbol ? memchr(bond_symbols, symbol, BOND_KINDS) : NULL;
    return found ? bond_name((BondKind)(found - bond_symbols)) : symbol == '~' ? "" : NULL;
}
