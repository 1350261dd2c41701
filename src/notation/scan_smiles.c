/* SMILES for fragments, and the SMARTS that lode writes. RDKit cannot read these: it would refuse
 * part of an aromatic ring. What the data's labels do not record is passed over: hydrogen counts,
 * isotopes, stereochemistry, and by default charges. */
#include "notation/scanner.h"

#include <string.h>

enum {
    /* Stands for a bond that is not written, until the rings are known. */
    ASSUMED_BOND = INT32_MAX
};

typedef struct {
    bool lower_case, has_aromatic_bond, on_ring;
    uint32_t bond_before; /* the edge from the atom that it follows, or LODE_NONE */
    /* Of it and the atoms that descend from it: the last, and the extremes of their ring bonds. */
    uint32_t last, lowest, highest;
} Place;

typedef struct {
    const char *opened_at; /* NULL while the number is free */
    uint32_t atom;
    lode_label bond;
} Ring;

typedef struct {
    PatternReader *reader;
    VECTOR(Place) places;
    VECTOR(Ring) rings;
    uint32_t current;
    lode_label bond;
    const char *bond_at; /* NULL unless a written bond waits for its second atom */
} Smiles;

static uint32_t scan_number(PatternReader *reader, size_t most_digits) {
    uint32_t number = 0;
    for (; most_digits > 0 && g_ascii_isdigit(*reader->at); most_digits--) {
        number = number * 10 + (uint32_t)g_ascii_digit_value(*reader->at++);
    }
    return number;
}

static lode_status scan_bracket_atom(PatternReader *reader, Atom *atom) {
    scan_number(reader, 3);
    const char *start = reader->at;
    bool numbered = scan_take(reader, '#');
    if (numbered) {
        atom->element = scan_number(reader, 3);
    } else {
        reader->at += atom_read_symbol(reader->at, atom);
    }
    if (reader->at == start + numbered || atom->element >= ELEMENT_COUNT) {
        return scan_fail(reader, start, "an element should come here, as in [Na] or [#11]");
    }
    while (!scan_take(reader, ']')) {
        size_t charge = atom_read_charge(reader->at, atom);
        if (charge > 0) {
            reader->at += charge;
        } else if (scan_take(reader, 'H')) {
            scan_note(reader, "a count of hydrogens is passed over, so [OH] is any O; to ask for "
                              "one, give --hydrogens and write O[H]");
            scan_number(reader, 4);
        } else if (scan_take(reader, ':')) {
            scan_number(reader, 4);
        } else if (scan_take(reader, 'a')) {
            atom->aromatic = true;
        } else if (*reader->at && strchr("@;&A", *reader->at)) {
            reader->at++;
        } else {
            bool query = *reader->at && strchr("DRXrvxh,!$", *reader->at);
            return scan_fail(reader, reader->at,
                             query ? "SMARTS queries are not read; give an atom just its element"
                                   : "a ] should end the atom here");
        }
    }
    return LODE_OK;
}

static lode_status scan_bare_atom(PatternReader *reader, Atom *atom) {
    /* In Sc1ccccc1 there is no scandium. */
    bool pair = g_str_has_prefix(reader->at, "Cl") || g_str_has_prefix(reader->at, "Br");
    char symbol[] = {reader->at[0], (char)(pair ? reader->at[1] : 0), 0};
    size_t length = atom_read_symbol(symbol, atom);
    if (length == 0 || !(element_is_organic(atom->element) || atom->element == 1) ||
        (atom->aromatic && !element_can_be_aromatic(atom->element))) {
        return scan_fail(reader, reader->at,
                         "an atom should come here, as in CC(=O)O or c1ccccc1; elements other than "
                         "B, C, N, O, P, S, F, Cl, Br and I go in brackets, as [Na]");
    }
    reader->at += length;
    return LODE_OK;
}

/* Leaves its label in the reader's word. */
static lode_status scan_atom_label(PatternReader *reader, bool *lower_case) {
    Atom atom = {0};
    if (g_str_has_prefix(reader->at, "[{")) {
        reader->at++;
        TRY(scan_enclosed(reader, '}'));
        return scan_take(reader, ']') ? LODE_OK : scan_fail(reader, reader->at, "a ] is missing");
    }
    if (scan_take(reader, '[')) {
        TRY(scan_bracket_atom(reader, &atom));
    } else {
        TRY(scan_bare_atom(reader, &atom));
    }
    *lower_case = atom.aromatic;
    atom.aromatic &= reader->detail.aromaticity;
    if (atom.charge != 0 && !reader->detail.charges) {
        scan_note(reader, "the pattern's charges are left out, as the data's are; see --charges");
        atom.charge = 0;
    }
    char label[ATOM_LABEL_SIZE];
    atom_label(atom, label);
    g_string_assign(reader->word, label);
    return LODE_OK;
}

static lode_label take_bond(Smiles *smiles) {
    lode_label bond = smiles->bond_at ? smiles->bond : ASSUMED_BOND;
    smiles->bond_at = NULL;
    return bond;
}

static lode_status scan_atom(Smiles *smiles) {
    PatternReader *reader = smiles->reader;
    uint32_t atom = (uint32_t)reader->labels.count;
    Place place = {.bond_before = LODE_NONE, .last = atom, .lowest = atom, .highest = atom};
    TRY(scan_atom_label(reader, &place.lower_case));
    if (smiles->current != LODE_NONE) {
        place.bond_before = (uint32_t)reader->edges.count;
        TRY(scan_add_edge(reader, smiles->current, atom, take_bond(smiles)));
    }
    smiles->current = atom;
    lode_label label = pattern_reader_label(reader, reader->word->str, false);
    bool added = VECTOR_PUSH(reader->job, &reader->labels, label) &&
                 VECTOR_PUSH(reader->job, &smiles->places, place);
    return added ? LODE_OK : LODE_OUT_OF_MEMORY;
}

static bool starts_bond(const char *text) {
    return bond_label(*text) || strchr("/\\{<!", *text);
}

static lode_status scan_bond(Smiles *smiles) {
    static const char *const dative[] = {SMARTS_DATIVE_BOND, "->", "<-"};
    PatternReader *reader = smiles->reader;
    const char *start = reader->at;
    if (smiles->bond_at || smiles->current == LODE_NONE) {
        return scan_fail(reader, start, "an atom should come before this bond");
    }
    for (size_t i = 0; i < G_N_ELEMENTS(dative) && reader->at == start; i++) {
        reader->at += g_str_has_prefix(start, dative[i]) ? strlen(dative[i]) : 0;
    }
    const char *bond = bond_label((char)(strchr("/\\", *start) ? '-' : *start));
    if (reader->at > start) {
        g_string_assign(reader->word, "dative");
    } else if (*start == '{') {
        TRY(scan_enclosed(reader, '}'));
    } else if (bond) {
        g_string_assign(reader->word, bond);
        reader->at++;
    } else {
        return scan_fail(reader, start, "a bond is one of - = # : and ->");
    }
    smiles->bond = pattern_reader_label(reader, reader->word->str, true);
    smiles->bond_at = start;
    return LODE_OK;
}

static lode_status scan_ring_number(PatternReader *reader, uint32_t *number) {
    const char *start = reader->at;
    bool percent = scan_take(reader, '%'), enclosed = percent && scan_take(reader, '(');
    bool has_digit = g_ascii_isdigit(*reader->at);
    *number = scan_number(reader, enclosed ? 6 : 1 + (size_t)percent);
    if (!has_digit || (enclosed && !scan_take(reader, ')'))) {
        return scan_fail(reader, start, "a ring number is written 1, %12 or %(123)");
    }
    return LODE_OK;
}

static void reach(Place *place, uint32_t lowest, uint32_t highest) {
    place->lowest = MIN(place->lowest, lowest);
    place->highest = MAX(place->highest, highest);
}

static lode_status scan_ring_bond(Smiles *smiles) {
    PatternReader *reader = smiles->reader;
    const char *start = reader->at;
    uint32_t number = 0, atom = smiles->current;
    if (atom == LODE_NONE) {
        return scan_fail(reader, start, "an atom should come before this ring number");
    }
    TRY(scan_ring_number(reader, &number));
    while (smiles->rings.count <= number) {
        if (!VECTOR_PUSH(reader->job, &smiles->rings, (Ring){0})) {
            return LODE_OUT_OF_MEMORY;
        }
    }
    Ring *ring = &smiles->rings.items[number];
    lode_label bond = take_bond(smiles);
    smiles->places.items[atom].on_ring = true;
    if (!ring->opened_at) {
        *ring = (Ring){start, atom, bond};
        return LODE_OK;
    }
    if (bond != ring->bond && bond != ASSUMED_BOND && ring->bond != ASSUMED_BOND) {
        return scan_fail(reader, start, "this ring was opened with a different bond");
    }
    ring->opened_at = NULL;
    reach(&smiles->places.items[atom], ring->atom, ring->atom);
    reach(&smiles->places.items[ring->atom], atom, atom);
    return scan_add_edge(reader, ring->atom, atom, bond == ASSUMED_BOND ? ring->bond : bond);
}

static lode_status scan_token(Smiles *smiles) {
    PatternReader *reader = smiles->reader;
    char next = *reader->at;
    if (starts_bond(reader->at)) {
        return scan_bond(smiles);
    }
    if (g_ascii_isdigit(next) || next == '%') {
        return scan_ring_bond(smiles);
    }
    if (!strchr("().", next)) {
        return scan_atom(smiles);
    }
    if (smiles->bond_at || (next != '(' && smiles->current == LODE_NONE)) {
        return scan_fail(reader, reader->at, "an atom should come here");
    }
    if (scan_take(reader, '.')) {
        smiles->current = LODE_NONE;
        return LODE_OK;
    }
    return scan_branch(reader, &smiles->current);
}

static bool follows_bridge(const Place *places, uint32_t atom) {
    return places[atom].lowest >= atom && places[atom].highest <= places[atom].last;
}

static void find_rings(Smiles *smiles) {
    Place *places = smiles->places.items;
    for (uint32_t atom = (uint32_t)smiles->places.count; atom-- > 0;) {
        if (places[atom].bond_before != LODE_NONE) {
            Place *before = &places[smiles->reader->edges.items[places[atom].bond_before].from];
            reach(before, places[atom].lowest, places[atom].highest);
            before->last = MAX(before->last, places[atom].last);
            if (!follows_bridge(places, atom)) {
                before->on_ring = places[atom].on_ring = true;
            }
        }
    }
}

/* Between lower-case atoms the bond is aromatic, unless it joins two rings, as in biphenyl. */
static void assume_bonds(Smiles *smiles) {
    PatternReader *reader = smiles->reader;
    Place *places = smiles->places.items;
    lode_label aromatic = lode_names_find(&reader->space->data->edge_labels, "aromatic");
    for (uint32_t e = 0; e < reader->edges.count; e++) {
        lode_edge *edge = &reader->edges.items[e];
        Place *from = &places[edge->from], *to = &places[edge->to];
        if (edge->label == ASSUMED_BOND) {
            bool joins_rings = to->bond_before == e && follows_bridge(places, edge->to) &&
                               from->on_ring && to->on_ring;
            bool lower = from->lower_case && to->lower_case && !joins_rings;
            edge->label = pattern_reader_label(reader, lower ? "aromatic" : "single", true);
        }
        from->has_aromatic_bond |= edge->label == aromatic;
        to->has_aromatic_bond |= edge->label == aromatic;
    }
    for (size_t atom = 0; atom < smiles->places.count; atom++) {
        if (places[atom].lower_case && !places[atom].has_aromatic_bond &&
            !reader->detail.aromaticity && aromatic != LODE_NONE) {
            scan_note(reader, "a lower-case atom with no aromatic bond in the pattern matches any "
                              "atom of its element; --aromatic-atoms tells them apart");
        }
    }
}

static lode_status scan_tokens(Smiles *smiles) {
    PatternReader *reader = smiles->reader;
    for (; *reader->at; scan_spaces(reader)) {
        TRY(scan_token(smiles));
        if (g_ascii_isspace(*reader->at) && reader->at[strspn(reader->at, " \t\r\n")]) {
            return scan_fail(reader, reader->at, "SMILES has no spaces");
        }
    }
    if (smiles->bond_at || smiles->current == LODE_NONE) {
        return scan_fail(reader, reader->at, "an atom is missing at the end");
    }
    for (size_t number = 0; number < smiles->rings.count; number++) {
        if (smiles->rings.items[number].opened_at) {
            return scan_fail(reader, smiles->rings.items[number].opened_at,
                             "this ring is never closed");
        }
    }
    find_rings(smiles);
    assume_bonds(smiles);
    return LODE_OK;
}

lode_status scan_smiles(PatternReader *reader) {
    Smiles smiles = {.reader = reader, .current = LODE_NONE};
    lode_status status = scan_tokens(&smiles);
    VECTOR_FREE(reader->job, &smiles.places);
    VECTOR_FREE(reader->job, &smiles.rings);
    return status;
}
