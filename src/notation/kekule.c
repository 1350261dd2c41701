/* The data's aromatic rings have aromatic bonds, however its file spelt them. So must a pattern's,
 * or C1=CC=CC=C1 would find no benzene. The reader of the data decides which rings those are. */
#include "lode/match.h"
#include "notation/scanner.h"
#include "read/loader.h"

static bool may_be_kekule(const PatternReader *reader, const lode_graph *pattern) {
    const lode_names *bonds = &reader->space->data->edge_labels;
    lode_label aromatic = lode_names_find(bonds, bond_name(BOND_AROMATIC));
    return aromatic != LODE_NONE && pattern->edge_count > 2 && strchr(reader->text, '=') &&
           strpbrk(reader->text, G_CSET_DIGITS) && !strstr(reader->text, "[#");
}

static lode_status supply_text(void *context, char *bytes, size_t *size) {
    Slice *rest = context;
    *size = MIN(*size, rest->length);
    memcpy(bytes, rest->start, *size);
    *rest = slice_after(*rest, *size);
    return LODE_OK;
}

/* NULL if it is no whole molecule, or RDKit is missing. */
static lode_dataset *read_as_molecule(const PatternReader *reader) {
    lode_job *job = job_new_unlimited();
    lode_read_options options = {.from = "smiles",
                                 .aromatic_atoms = reader->detail.aromaticity,
                                 .charges = reader->detail.charges};
    Slice text = slice_of(reader->text);
    lode_dataset *molecule = NULL;
    Input input;
    if (input_open(&input, "pattern", supply_text, &text, NULL, job) == LODE_OK) {
        load_input(&input, &options, &molecule);
    }
    input_close(&input);
    lode_job_free(job);
    return molecule;
}

static uint32_t aromatic_bonds(const lode_dataset *data, const lode_graph *graph) {
    lode_label aromatic = lode_names_find(&data->edge_labels, bond_name(BOND_AROMATIC));
    uint32_t count = 0;
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        count += graph->edges[e].label == aromatic;
    }
    return count;
}

static bool occurs(const PatternReader *reader, const lode_graph *pattern) {
    const lode_dataset *data = reader->space->data;
    lode_matcher *matcher = lode_matcher_new(reader->space, pattern, reader->job);
    bool found = false;
    for (uint32_t r = 0; r < data->record_count && !found && job_poll(reader->job) == LODE_OK;
         r++) {
        lode_graph record = lode_record(data, r);
        found = lode_matcher_holds(matcher, &record);
    }
    lode_matcher_free(matcher);
    return found;
}

void aromatise(PatternReader *reader, lode_graph **pattern) {
    lode_dataset *molecule = may_be_kekule(reader, *pattern) ? read_as_molecule(reader) : NULL;
    if (!molecule) {
        return;
    }
    lode_graph read = lode_record(molecule, 0);
    /* One that occurs as it is written may be one that lode printed, and so means what it says. */
    if (read.vertex_count == (*pattern)->vertex_count &&
        read.edge_count == (*pattern)->edge_count &&
        aromatic_bonds(molecule, &read) > aromatic_bonds(reader->space->data, *pattern) &&
        !occurs(reader, *pattern)) {
        lode_graph_free(*pattern);
        *pattern = pattern_reader_adopt(reader, molecule, &read);
        scan_note(reader, "a ring typed in Kekule form is read as aromatic, as the data's are");
    }
    lode_dataset_free(molecule);
}
