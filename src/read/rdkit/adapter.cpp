#include "read/rdkit/adapter.h"

#include <GraphMol/FileParsers/FileParsers.h>
#include <GraphMol/MolOps.h>
#include <GraphMol/RWMol.h>
#include <GraphMol/SmilesParse/SmilesParse.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <vector>

#ifdef LODE_CHECKS_LEAKS
#include <sanitizer/lsan_interface.h>
#endif

namespace {

// RDKit's ring search cannot be interrupted, and recurses on the molecule's size.
constexpr unsigned most_atoms = 2000;
constexpr size_t longest_smiles = 50000;
// To place an aromatic ring's double bonds, it may try every subset of the ring's wildcards.
constexpr unsigned most_inner_wildcards = 12;

bool has_too_many_wildcards(const RDKit::RWMol &molecule) {
    unsigned wildcards = 0;
    bool aromatic = false;
    for (const RDKit::Atom *atom : molecule.atoms()) {
        wildcards += atom->getAtomicNum() == 0 && atom->getDegree() > 1;
        aromatic |= atom->getIsAromatic();
    }
    for (const RDKit::Bond *bond : molecule.bonds()) {
        aromatic |= bond->getBondType() == RDKit::Bond::AROMATIC;
    }
    return aromatic && wildcards > most_inner_wildcards;
}

// RDKit takes a line break, or a byte beyond ASCII, for the end, and returns the atoms before it.
// After a space comes a CXSMILES extension, which may hold any text.
bool is_plain_ascii(const std::string &smiles) {
    auto end = std::find(smiles.begin(), smiles.end(), ' ');
    return std::all_of(smiles.begin(), end, [](char c) { return c > ' ' && c <= '~'; });
}

std::unique_ptr<RDKit::RWMol> parse(const std::string &text, bool is_molfile) {
    std::unique_ptr<RDKit::RWMol> molecule;
    if (is_molfile) {
#ifdef LODE_CHECKS_LEAKS
        // RDKit loses what it has made so far when it rejects a molfile.
        const __lsan::ScopedDisabler known_leak;
#endif
        molecule.reset(RDKit::MolBlockToMol(text, false, false, true));
    } else if (text.size() > longest_smiles) {
        throw std::runtime_error("it is longer than the limit of 50,000 characters");
    } else if (!is_plain_ascii(text)) {
        throw std::runtime_error("it has a line break, or a character that is not ASCII");
    } else {
        RDKit::SmilesParserParams settings;
        settings.sanitize = settings.removeHs = false;
        // Otherwise whatever follows a space would be dropped in silence.
        settings.parseName = false;
        molecule.reset(RDKit::SmilesToMol(text, settings));
    }
    if (!molecule) {
        throw std::runtime_error(is_molfile ? "it is not a valid molfile"
                                            : "it is not valid SMILES");
    }
    if (molecule->getNumAtoms() > most_atoms) {
        throw std::runtime_error("it has more than the limit of 2,000 atoms");
    }
    if (has_too_many_wildcards(*molecule)) {
        throw std::runtime_error("it is aromatic, with more than the limit of 12 inner * atoms");
    }
    return molecule;
}

// The steps of RDKit's usual reading that decide bond types. Its valence check and its rewriting
// of bonds to metals are left out: each version rejects different real molecules by them.
void perceive(RDKit::RWMol &molecule, bool hydrogens) {
    using namespace RDKit::MolOps;
    unsigned failed_step = 0;
    sanitizeMol(molecule, failed_step,
                SANITIZE_CLEANUP | SANITIZE_SYMMRINGS | SANITIZE_KEKULIZE | SANITIZE_FINDRADICALS |
                    SANITIZE_SETAROMATICITY | SANITIZE_ADJUSTHS);
    if (hydrogens) {
        addHs(molecule);
    }
}

BondKind kind_of(const RDKit::Bond &bond) {
    switch (bond.getBondType()) {
    case RDKit::Bond::SINGLE:
        return BOND_SINGLE;
    case RDKit::Bond::DOUBLE:
        return BOND_DOUBLE;
    case RDKit::Bond::TRIPLE:
        return BOND_TRIPLE;
    case RDKit::Bond::QUADRUPLE:
        return BOND_QUADRUPLE;
    case RDKit::Bond::AROMATIC:
        return BOND_AROMATIC;
    case RDKit::Bond::DATIVE:
        return BOND_DATIVE;
    default:
        throw std::runtime_error("it has a bond of no definite type");
    }
}

template <typename Item> Item *allocate(size_t count) {
    void *items = std::calloc(count + 1, sizeof(Item));
    if (!items) {
        throw std::bad_alloc();
    }
    return static_cast<Item *>(items);
}

void describe(const RDKit::RWMol &molecule, bool hydrogens, Molecule &out) {
    constexpr unsigned dropped = ~0U;
    std::vector<unsigned> places(molecule.getNumAtoms(), dropped);
    out.atoms = allocate<NumberedAtom>(molecule.getNumAtoms());
    out.bonds = allocate<Bond>(molecule.getNumBonds());
    for (const RDKit::Atom *atom : molecule.atoms()) {
        auto element = static_cast<unsigned>(atom->getAtomicNum());
        if (element >= ELEMENT_COUNT) {
            throw std::runtime_error("it has an atom of no known element");
        }
        if (element != 1 || hydrogens) {
            places[atom->getIdx()] = out.atom_count;
            out.atoms[out.atom_count++] = {
                {element, atom->getFormalCharge(), atom->getIsAromatic()}, atom->getIdx() + 1};
        }
    }
    for (const RDKit::Bond *bond : molecule.bonds()) {
        unsigned from = places[bond->getBeginAtomIdx()], to = places[bond->getEndAtomIdx()];
        if (from != dropped && to != dropped) {
            out.bonds[out.bond_count++] = {from, to, kind_of(*bond)};
        }
    }
}

Molecule failure(const Molecule &partial, const char *problem) {
    std::free(partial.atoms);
    std::free(partial.bonds);
    Molecule result{};
    result.problem = problem ? strdup(problem) : nullptr;
    return result;
}

} // namespace

Molecule lode_rdkit_parse(const char *text, bool is_molfile, bool hydrogens) {
    Molecule result{};
    try {
        std::unique_ptr<RDKit::RWMol> molecule = parse(text, is_molfile);
        perceive(*molecule, hydrogens);
        describe(*molecule, hydrogens, result);
        return result;
    } catch (const std::bad_alloc &) {
        return failure(result, nullptr);
    } catch (const std::exception &error) {
        return failure(result, error.what());
    } catch (...) {
        return failure(result, "RDKit gave no cause");
    }
}
