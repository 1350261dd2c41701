#include "read/formats.h"

enum {
    TAKES_ATTRIBUTES = TAKES_LABEL | TAKES_EDGE_LABEL | TAKES_CLASS
};

/* They are tried in this order, so those that are surest of themselves come first. */
static const InputFormat formats[] = {
    {"tudataset", SPANS_FILES | MAY_LIST_REVERSE_EDGES, tudataset_recognise, tudataset_read,
     tudataset_finish},
    {"graphml", TAKES_ATTRIBUTES, graphml_recognise, graphml_read, NULL},
    {"xml", HOLDS_TREES | TAKES_LABEL | TAKES_CLASS, xml_tree_recognise, xml_tree_read, NULL},
    {"json", TAKES_ATTRIBUTES, json_recognise, json_read, NULL},
    {"sdf", TAKES_MOLECULE_OPTIONS | TAKES_CLASS, sdf_recognise, sdf_read, NULL},
    {"dot", TAKES_ATTRIBUTES, dot_recognise, dot_read, NULL},
    {"gspan", MAY_LIST_REVERSE_EDGES, gspan_recognise, gspan_read, NULL},
    {"newick", HOLDS_TREES, newick_recognise, newick_read, newick_finish},
    {"penn", HOLDS_TREES | TAKES_WORDS, penn_recognise, penn_read, NULL},
    {"conllu", HOLDS_TREES | TAKES_LABEL | TAKES_CLASS, conllu_recognise, conllu_read, NULL},
    {"edges", TAKES_ATTRIBUTES | TAKES_EDGE_COLUMNS | MAY_LIST_REVERSE_EDGES, edge_list_recognise,
     edge_list_read, NULL},
    {"smiles", TAKES_MOLECULE_OPTIONS | TAKES_CLASS, smiles_recognise, smiles_read, NULL},
    {"zaki", HOLDS_TREES, zaki_recognise, zaki_read, NULL},
};

const char *lode_input_format(size_t index) {
    return index < G_N_ELEMENTS(formats) ? formats[index].name : NULL;
}

char *format_names(void) {
    GString *names = g_string_new(formats[0].name);
    for (size_t i = 1; i < G_N_ELEMENTS(formats); i++) {
        g_string_append_printf(names, ", %s", formats[i].name);
    }
    return g_string_free(names, FALSE);
}

lode_status format_named(const char *name, lode_job *job, const InputFormat **format) {
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (g_ascii_strcasecmp(name, formats[i].name) == 0) {
            *format = &formats[i];
            return LODE_OK;
        }
    }
    g_autofree char *names = format_names();
    return job_fail(job, LODE_BAD_QUERY, "--from knows no format '%s'; choose from %s", name,
                    names);
}

const InputFormat *format_of_content(const Loader *loader) {
    Slice head = input_head(loader->input);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (formats[i].recognise(loader, head)) {
            return &formats[i];
        }
    }
    return NULL;
}
