#include "read/verdict.h"

#include "model/text.h"
#include "read/formats.h"

enum {
    MOST_USUAL_CLASSES = 30
};

lode_status reject_foreign_format(Input *input) {
    static const struct {
        const char *start, *mark, *name, *instead;
    } foreign[] = {
        {"<", "<gexf", "GEXF", "GraphML"},
        {"<", "<gxl", "GXL", "GraphML"},
        {"<", "cs.rpi.edu/XGMML", "XGMML", "GraphML"},
        {"<", "<phyloxml", "phyloXML", "Newick"},
        {"<", "<nex:nexml", "NeXML", "Newick"},
        {"<", "xml-cml.org", "CML", "SDF"},
        {"#NEXUS", "", "NEXUS", "Newick"},
        {"graph [", "node [", "GML", "GraphML"},
        {"*Vertices", "", "Pajek's format", "GraphML"},
        {"", "@<TRIPOS>MOLECULE", "MOL2", "SDF"},
    };
    Slice head = slice_trim(input_head(input));
    for (size_t i = 0; i < G_N_ELEMENTS(foreign); i++) {
        if (slice_starts(head, foreign[i].start) && slice_contains(head, foreign[i].mark)) {
            return input_fail_at(input, 1, "this is %s, which lode does not read; save it as %s%s",
                                 foreign[i].name, foreign[i].instead,
                                 *foreign[i].start == '<'
                                     ? ", or give --from xml for the tree of its elements"
                                     : "");
        }
    }
    return LODE_OK;
}

lode_status reject_unknown_format(Input *input) {
    TRY(reject_foreign_format(input));
    Slice head = input_head(input);
    bool columns =
        slice_contains(head, ",") || slice_contains(head, ";") || slice_contains(head, "\t");
    /* If the bytes are not text, taking them as lines says so. */
    Slice line;
    while (input->line < 100 && input_line(input, &line)) {
    }
    TRY(input->status);
    g_autofree char *names = format_names();
    return input_fail_at(input, 1, "the format is not recognised; name it with --from (%s)%s",
                         names,
                         columns ? ". A table needs a column of SMILES, or columns called source "
                                   "and target, or --source-column and --target-column"
                                 : "");
}

lode_status check_records(const Loader *loader, const char *name) {
    if (builder_record_count(&loader->builder) > 0) {
        return LODE_OK;
    }
    return job_fail(loader->job, LODE_BAD_INPUT,
                    "%s: there is no graph or tree in it%s; check that this is the right input",
                    name, loader->skipped.count > 0 ? " that can be read" : "");
}

lode_status check_options(const Loader *loader, unsigned traits, const char *format) {
    const lode_read_options *options = loader->options;
    const struct {
        const char *name;
        bool given;
        unsigned needs;
        const char *advice;
    } rules[] = {
        {"--label", options->label != NULL, TAKES_LABEL, NULL},
        {"--edge-label", options->edge_label != NULL, TAKES_EDGE_LABEL, NULL},
        {"--class", options->class_column != NULL, TAKES_CLASS, "use --class-file"},
        {"--smiles-column", options->smiles_column != NULL, TAKES_MOLECULE_OPTIONS, NULL},
        {"--name-column", options->name_column != NULL, TAKES_MOLECULE_OPTIONS, NULL},
        {"--hydrogens", options->hydrogens, TAKES_MOLECULE_OPTIONS, NULL},
        {"--aromatic-atoms", options->aromatic_atoms, TAKES_MOLECULE_OPTIONS, NULL},
        {"--charges", options->charges, TAKES_MOLECULE_OPTIONS, NULL},
        {"--graph-column", options->graph_column != NULL, TAKES_EDGE_COLUMNS, NULL},
        {"--source-column", options->source_column != NULL, TAKES_EDGE_COLUMNS, NULL},
        {"--target-column", options->target_column != NULL, TAKES_EDGE_COLUMNS, NULL},
        {"--source-label-column", options->source_label_column != NULL, TAKES_EDGE_COLUMNS, NULL},
        {"--target-label-column", options->target_label_column != NULL, TAKES_EDGE_COLUMNS, NULL},
        {"--words", options->words, TAKES_WORDS, NULL},
        {"--function-tags", options->function_tags, TAKES_WORDS, NULL},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        if (rules[i].given && !(traits & rules[i].needs)) {
            return job_fail(loader->job, LODE_BAD_QUERY, "%s does not apply to %s input; %s",
                            rules[i].name, format,
                            rules[i].advice ? rules[i].advice : "leave it out");
        }
    }
    return LODE_OK;
}

lode_status check_attributes(Loader *loader, unsigned traits, const char *name) {
    static const char *const label_extras[] = {"id", "none", NULL};
    Attribute *vertex = &loader->vertex_label, *edge = &loader->edge_label;
    TRY(attribute_require(vertex, name, loader->builder.trees ? NULL : label_extras));
    TRY(attribute_require(edge, name, label_extras + 1));
    TRY(attribute_require(&loader->record_class, name, NULL));
    if ((traits & TAKES_LABEL) && vertex->wanted && !vertex->found) {
        if (interner_count(&vertex->offered) > 0) {
            g_autofree char *hint = attribute_hint(vertex, label_extras);
            return job_fail(
                loader->job, LODE_BAD_INPUT,
                "%s: the vertices have no attribute 'label', so name one with --label%s", name,
                hint);
        }
        loader_assume(loader, "The vertices have no labels; --label id would use their ids.");
    }
    if (!edge->found && interner_count(&edge->offered) > 0) {
        g_autofree char *hint = attribute_hint(edge, NULL);
        loader_assume(loader, "The edges are blank without --edge-label%s.", hint);
        job_note(loader->job, "the edges are blank without --edge-label%s", hint);
    }
    return LODE_OK;
}

lode_status check_classes(Loader *loader) {
    const lode_read_options *options = loader->options;
    if (options->class_column && options->class_file) {
        return job_fail(loader->job, LODE_BAD_QUERY, "give --class or --class-file, not both");
    }
    if (options->class_cutoff && interner_count(&loader->builder.class_names) == 0) {
        return job_fail(loader->job, LODE_BAD_QUERY,
                        "--class-cutoff has no numbers to cut; give --class or --class-file");
    }
    uint32_t classes = interner_count(&loader->builder.class_names);
    if (classes > MOST_USUAL_CLASSES) {
        job_note(loader->job,
                 "there are %s classes; if they are measurements, --class-cutoff "
                 "splits them into high and low",
                 text_thousands(classes).text);
    }
    if (options->class_cutoff) {
        loader_assume(loader, "Class 'high' is %s or more, and class 'low' is less.",
                      options->class_cutoff);
    }
    return LODE_OK;
}

void remark_on_records(Loader *loader) {
    if (loader->skipped.count > 0) {
        loader_assume(loader, "%s could not be read, and %s left out.",
                      text_count(loader->skipped.count, "record").text,
                      loader->skipped.count == 1 ? "was" : "were");
    }
    if (builder_record_count(&loader->builder) == 1 && !loader->options->split_components) {
        job_note(loader->job,
                 "the data is one %s, and support counts records, so it is never more than 1; "
                 "--split-components makes a record of each %s",
                 loader->builder.trees ? "tree" : "graph",
                 loader->builder.trees ? "branch under the root" : "connected component");
    }
}
