#include "read/spelling.h"

#include "read/reshape.h"

enum {
    /* Shorter labels, such as c and C, differ in case on purpose. */
    SHORTEST_COMPARED = 3,
    /* Longer ones are left alone: normalising can take quadratic time. */
    LONGEST_COMPARED = 1000,
    /* Among more, such as a language's words, look-alikes are to be expected. */
    MOST_COMPARED = 2000
};

/* `context` points to the text last returned, for g_free. */
static Slice composed(void *context, Slice label) {
    char **owned = context;
    g_free(*owned);
    *owned =
        label.length > LONGEST_COMPARED ? NULL : g_utf8_normalize(label.start, -1, G_NORMALIZE_NFC);
    return *owned ? slice_of(*owned) : label;
}

static char *loose_form(Slice label) {
    label.length -= label.start[label.length - 1] == '.';
    g_autofree char *folded = g_utf8_casefold(label.start, (gssize)label.length);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_NFKC);
}

static void note_look_alikes(const Interner *labels) {
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t i = 0; i < interner_count(labels); i++) {
        Slice label = interner_text(labels, i);
        if (label.length < SHORTEST_COMPARED || label.length > LONGEST_COMPARED) {
            continue;
        }
        char *loose = loose_form(label);
        const char *other = g_hash_table_lookup(seen, loose);
        g_hash_table_insert(seen, loose, (char *)label.start);
        if (other) {
            job_note(labels->job, "'%.*s' and '%.*s' count as different labels",
                     SHOWN(slice_of(other)), SHOWN(label));
            return;
        }
    }
}

lode_status settle_spellings(Loader *loader, bool of_edges) {
    Builder *builder = &loader->builder;
    const Interner *labels = of_edges ? &builder->edge_labels : &builder->vertex_labels;
    bool ascii = true;
    for (size_t i = 0; i < labels->texts.count; i++) {
        ascii &= (labels->texts.items[i] & 0x80) == 0;
    }
    g_autofree char *owned = NULL;
    if (!ascii) {
        TRY(rename_labels(builder, of_edges, composed, &owned));
    }
    bool treebank = builder->prefers_induced;
    if (interner_count(labels) <= MOST_COMPARED && !treebank) {
        note_look_alikes(labels);
    }
    return LODE_OK;
}
