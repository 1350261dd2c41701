#include "notation/spelling.h"

#include "model/text.h"

#include <string.h>

Dialect dialect_of(const lode_space *space, Notation notation) {
    if (space->data->trees) {
        return notation == NOTATION_BRACKETS ? DIALECT_BRACKETS : DIALECT_TREE;
    }
    if (notation == NOTATION_SMARTS) {
        return DIALECT_SMARTS;
    }
    return space->data->molecules && !space->directed ? DIALECT_SMILES : DIALECT_PATHS;
}

/* Spaces other than the plain one would not be told from it. */
static bool is_safe_to_show(gunichar character) {
    return g_unichar_validate(character) && !text_is_harmful(character) &&
           (character == ' ' || !g_unichar_isspace(character));
}

static bool can_be_bare(Dialect dialect, gunichar character) {
    if (!is_safe_to_show(character) || character >= 0x80) {
        return is_safe_to_show(character);
    }
    if (dialect == DIALECT_PATHS) {
        return g_ascii_isalnum(character) || strchr("_.:/", (int)character);
    }
    return !strchr(dialect == DIALECT_TREE ? " (){}\"\\," : " (){}\"\\", (int)character);
}

size_t bare_label_length(Dialect dialect, const char *text) {
    const char *at = text;
    while (can_be_bare(dialect, g_utf8_get_char_validated(at, -1))) {
        at = g_utf8_next_char(at);
    }
    return (size_t)(at - text);
}

/* A double quote is escaped too, so that any pattern can stand inside contains("..."). */
static void append_enclosed(GString *out, const char *text, const char pair[2],
                            const char *hidden) {
    g_string_append_c(out, pair[0]);
    while (*text) {
        gunichar character = g_utf8_get_char_validated(text, -1);
        if (!is_safe_to_show(character) || strchr(hidden, *text)) {
            g_string_append_printf(out, "\\x%02x", (unsigned char)*text++);
            continue;
        }
        if (*text == pair[1] || *text == '\\' || *text == '"') {
            g_string_append_c(out, '\\');
        }
        g_string_append_unichar(out, character);
        text = g_utf8_next_char(text);
    }
    g_string_append_c(out, pair[1]);
}

static void spell_word(GString *out, Dialect dialect, const char *text) {
    if (!text[0]) {
        g_string_append_c(out, '_');
    } else if (!text[bare_label_length(dialect, text)] && strcmp(text, "_") != 0) {
        g_string_append(out, text);
    } else {
        /* Other readers of brackets know no quoting: to them it must still be one word. */
        append_enclosed(out, text, "{}", dialect == DIALECT_BRACKETS ? " ()" : "");
    }
}

static void spell_smarts_atom(GString *out, AtomDetail detail, Atom atom) {
    g_string_append_printf(out, "[#%u", atom.element);
    if (detail.aromaticity) {
        g_string_append(out, atom.aromatic ? ";a" : ";A");
    }
    if (detail.charges) {
        g_string_append_printf(out, ";%+d", atom.charge);
    }
    g_string_append_c(out, ']');
}

static void spell_atom(GString *out, const Spellings *spellings, const char *text,
                       Spelling *traits) {
    Atom atom = {0};
    bool smarts = spellings->dialect == DIALECT_SMARTS;
    if (!text[0]) {
        g_string_append_c(out, '*');
    } else if (!atom_of_label(text, &atom)) {
        g_string_append_c(out, '[');
        if (smarts) {
            g_string_append(out, "#0");
        } else {
            append_enclosed(out, text, "{}", "");
        }
        g_string_append_c(out, ']');
    } else if (smarts) {
        spell_smarts_atom(out, spellings->detail, atom);
    } else {
        bool bare = atom.charge == 0 && element_is_organic(atom.element) &&
                    (!atom.aromatic || element_can_be_aromatic(atom.element));
        g_string_append_printf(out, bare ? "%s" : "[%s]", text);
        traits->lower_case = atom.aromatic;
        traits->can_be_lower =
            !spellings->detail.aromaticity && element_can_be_aromatic(atom.element);
    }
}

static void spell_edge(GString *out, Dialect dialect, const char *text) {
    char bond = bond_symbol(text);
    if (dialect != DIALECT_SMILES && dialect != DIALECT_SMARTS) {
        if (text[0]) {
            g_string_append_c(out, '-');
            append_enclosed(out, text, "[]", "");
        }
        g_string_append_c(out, '-');
    } else if (bond) {
        g_string_append_c(out, bond);
    } else if (dialect == DIALECT_SMARTS) {
        g_string_append(out, SMARTS_DATIVE_BOND);
    } else {
        append_enclosed(out, text, "{}", "");
    }
}

static uint64_t hash_text(const char *text) {
    uint64_t hash = 0;
    for (; *text; text++) {
        hash = (hash + (unsigned char)*text) * 0x9E3779B97F4A7C15U;
        hash ^= hash >> 32;
    }
    return hash;
}

static const Spelling *spell(Spellings *spellings, lode_label label, bool edge) {
    const lode_dataset *data = spellings->data;
    const lode_names *names = edge ? &data->edge_labels : &data->vertex_labels;
    const char *text = label == LODE_NONE ? "?" : names->texts[label];
    g_autoptr(GString) out = g_string_new("");
    Spelling traits = {.hash = hash_text(text)};
    if (edge) {
        spell_edge(out, spellings->dialect, text);
    } else if (spellings->dialect == DIALECT_SMILES || spellings->dialect == DIALECT_SMARTS) {
        spell_atom(out, spellings, text, &traits);
    } else {
        spell_word(out, spellings->dialect, text);
    }
    traits.length = out->len;
    Spelling *spelling = arena_take(&spellings->arena, sizeof traits + out->len + SPELLING_PADDING);
    if (spelling) {
        *spelling = traits;
        memcpy(spelling->text, out->str, out->len);
        memset(spelling->text + out->len, 0, SPELLING_PADDING);
    }
    return spelling;
}

static inline bool prepare_label(Spellings *spellings, lode_label label, bool edge,
                                 size_t *length) {
    const Spelling **slot =
        (edge ? spellings->edges : spellings->vertices) + (lode_label)(label + 1);
    if (G_UNLIKELY(!*slot)) {
        *slot = spell(spellings, label, edge);
        if (!*slot) {
            return false;
        }
    }
    *length += (*slot)->length;
    return true;
}

bool spellings_prepare(Spellings *spellings, const lode_graph *pattern, size_t *length) {
    size_t sum = 0;
    for (uint32_t v = 0; v < pattern->vertex_count; v++) {
        if (!prepare_label(spellings, pattern->labels[v], false, &sum)) {
            return false;
        }
    }
    for (uint32_t e = 0; e < pattern->edge_count; e++) {
        if (!prepare_label(spellings, pattern->edges[e].label, true, &sum)) {
            return false;
        }
    }
    *length = sum;
    return true;
}

bool spellings_init(Spellings *spellings, const lode_dataset *data, Dialect dialect,
                    lode_job *job) {
    *spellings = (Spellings){.data = data, .dialect = dialect, .arena = {.job = job}};
    if (dialect == DIALECT_SMILES || dialect == DIALECT_SMARTS) {
        spellings->detail = atom_detail(data);
    }
    spellings->vertices = job_alloc(job, (size_t)data->vertex_labels.count + 1, sizeof(Spelling *));
    spellings->edges = job_alloc(job, (size_t)data->edge_labels.count + 2, sizeof(Spelling *));
    return spellings->vertices && spellings->edges;
}

void spellings_free(Spellings *spellings) {
    job_free(spellings->arena.job, (void *)spellings->vertices);
    job_free(spellings->arena.job, (void *)spellings->edges);
    arena_free(&spellings->arena);
}
