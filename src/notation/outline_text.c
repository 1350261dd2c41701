#include "notation/outline_text.h"

#include <string.h>

static inline char *put(char *at, const Spelling *spelling) {
    if (G_LIKELY(spelling->length <= SPELLING_PADDING)) {
        memcpy(at, spelling->text, SPELLING_PADDING);
    } else {
        memcpy(at, spelling->text, spelling->length);
    }
    return at + spelling->length;
}

/* Without a branch, which the processor could not predict. */
static inline char *put_if(char *at, bool wanted, char character) {
    *at = character;
    return at + wanted;
}

static char *put_number(char *at, uint32_t number) {
    if (number >= 10) {
        at = put_number(at, number / 10);
    }
    *at = (char)('0' + number % 10);
    return at + 1;
}

char *write_tree_outline(char *at, const Spellings *spellings, const OutlineNode *root) {
    bool brackets = spellings->dialect == DIALECT_BRACKETS;
    for (const OutlineNode *node = root;;) {
        at = put(put_if(at, brackets, '('), vertex_spelling(spellings, node->label));
        if (node->child) {
            *at++ = brackets ? ' ' : '(';
            node = node->child;
            continue;
        }
        at = put_if(at, brackets, ')');
        for (; !node->sibling; node = node->parent) {
            if (!node->parent) {
                return at;
            }
            *at++ = ')';
        }
        *at++ = ' ';
        node = node->sibling;
    }
}

/* Steps to the next node in preorder, or NULL. Every child but the last is in parentheses. */
static inline OutlineNode *advance(char **at, const OutlineNode *node) {
    OutlineNode *next = node->child;
    if (!next) {
        while (node && !node->sibling) {
            node = node->parent;
        }
        if (!node) {
            return NULL;
        }
        *(*at)++ = ')';
        next = node->sibling;
    }
    *at = put_if(*at, next->sibling != NULL, '(');
    return next;
}

static inline char *put_arrow(char *at, const Spelling *edge, bool directed, bool forward) {
    return put_if(put(put_if(at, directed && !forward, '<'), edge), directed && forward, '>');
}

char *write_path_outline(char *at, const Spellings *spellings, OutlineNode *root, bool directed) {
    uint32_t marks = 0;
    for (OutlineNode *node = root; node; node = advance(&at, node)) {
        if (node != root) {
            at = put_arrow(at, edge_spelling(spellings, node->edge_label), directed,
                           node->points_down);
        }
        at = put(at, vertex_spelling(spellings, node->label));
        if (node->opened) {
            node->number = ++marks;
            at = put_number(put_if(at, true, '@'), node->number);
        }
        for (const Closure *closure = node->closed; closure; closure = closure->next_closed) {
            bool branches = node->child || closure->next_closed;
            at = put_arrow(put_if(at, branches, '('), edge_spelling(spellings, closure->label),
                           directed, closure->points_back);
            at = put_number(put_if(at, true, '@'), closure->opener->number);
            at = put_if(at, branches, ')');
        }
    }
    return at;
}

/* SMILES leaves out the bond that its reader assumes. Between aromatic atoms that is an aromatic
 * one, except from one ring system to another, where chemists mean a single bond. */
static inline char *put_bond(char *at, const Spellings *spellings, lode_label label, bool aromatic,
                             bool joins_rings) {
    const Spelling *bond = edge_spelling(spellings, label);
    bool assumed = bond->text[0] == (aromatic ? ':' : '-') && !(aromatic && joins_rings);
    char *end = put(at, bond);
    return assumed && spellings->dialect == DIALECT_SMILES ? at : end;
}

static char *put_ring_number(char *at, uint32_t number) {
    at = put_if(put_if(at, number >= 10, '%'), number >= 100, '(');
    return put_if(put_number(at, number), number >= 100, ')');
}

char *write_molecule_outline(char *at, const Spellings *spellings, const OutlineNode *root,
                             bool *numbers_in_use) {
    for (const OutlineNode *node = root; node; node = advance(&at, node)) {
        const OutlineNode *parent = node->parent;
        if (parent) {
            at = put_bond(at, spellings, node->edge_label, node->aromatic & parent->aromatic,
                          node->below_bridge & node->on_ring & parent->on_ring);
        }
        char *atom = at;
        at = put(at, vertex_spelling(spellings, node->label));
        atom += *atom == '[';
        *atom = (char)(*atom | (node->aromatic ? 'a' - 'A' : 0));

        for (Closure *closure = node->opened; closure; closure = closure->next_opened) {
            for (closure->number = 1; numbers_in_use[closure->number]; closure->number++) {
            }
            numbers_in_use[closure->number] = true;
            at = put_ring_number(at, closure->number);
        }
        for (const Closure *closure = node->closed; closure; closure = closure->next_closed) {
            at = put_bond(at, spellings, closure->label, node->aromatic & closure->opener->aromatic,
                          false);
            at = put_ring_number(at, closure->number);
            numbers_in_use[closure->number] = false;
        }
    }
    return at;
}
