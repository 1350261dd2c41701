#include "notation/pattern_reader.h"

#include "lode/notation.h"
#include "model/suggest.h"
#include "notation/scanner.h"

enum {
    MOST_LABEL_NOTES = 8
};

PatternReader *pattern_reader_new(const lode_space *space, lode_job *job) {
    PatternReader *reader = g_new0(PatternReader, 1);
    reader->space = space;
    reader->job = job;
    reader->dialect = dialect_of(space, NOTATION_LINE);
    if (space->data->molecules) {
        reader->detail = atom_detail(space->data);
    }
    reader->noted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    reader->word = g_string_new("");
    return reader;
}

void pattern_reader_free(PatternReader *reader) {
    if (reader) {
        g_hash_table_destroy(reader->noted);
        g_string_free(reader->word, TRUE);
        VECTOR_FREE(reader->job, &reader->labels);
        VECTOR_FREE(reader->job, &reader->edges);
        VECTOR_FREE(reader->job, &reader->branches);
        g_free(reader);
    }
}

static bool has_blank(const lode_dataset *data, bool of_edge) {
    uint32_t count = (of_edge ? data->edge_starts : data->vertex_starts)[data->record_count];
    for (uint32_t i = 0; i < count; i++) {
        if ((of_edge ? data->edges[i].label : data->labels[i]) == LODE_BLANK) {
            return true;
        }
    }
    return false;
}

static void note_if_missing(PatternReader *reader, const char *text, bool of_edge) {
    const lode_dataset *data = reader->space->data;
    const lode_names *names = of_edge ? &data->edge_labels : &data->vertex_labels;
    const char *sort = of_edge ? "edge" : data->trees ? "node" : "vertex";
    if (reader->missing_labels > MOST_LABEL_NOTES ||
        !g_hash_table_add(reader->noted, g_strconcat(sort, ":", text, NULL)) ||
        (!text[0] && has_blank(data, of_edge))) {
        return;
    }
    if (reader->missing_labels++ == MOST_LABEL_NOTES) {
        job_note(reader->job, "the data lacks more of the patterns' labels than those");
        return;
    }
    g_autofree char *hint = suggest_hint_from(text, names);
    if (reader->dialect != DIALECT_PATHS && data->molecules &&
        (!text[0] || strcmp(text, "*") == 0)) {
        job_note(reader->job, "%s is no wildcard without --ignore-labels %s%s", of_edge ? "~" : "*",
                 of_edge ? "edges" : "vertices", hint);
    } else if (text[0]) {
        job_note(reader->job, "no %s has the label \"%s\"%s", sort, text, hint);
    } else {
        bool example = of_edge && reader->dialect == DIALECT_PATHS;
        job_note(reader->job, "no %s is blank, so give its label%s%s", sort,
                 example ? ", as in A-[label]-B" : "", hint);
    }
}

lode_label pattern_reader_label(PatternReader *reader, const char *text, bool of_edge) {
    const lode_space *space = reader->space;
    const lode_names *names = of_edge ? &space->data->edge_labels : &space->data->vertex_labels;
    if (of_edge ? space->ignores_edges : space->ignores_vertices) {
        return LODE_BLANK;
    }
    lode_label label = lode_names_find(names, text);
    if (label == LODE_NONE || (label == LODE_BLANK && names->count > 1)) {
        note_if_missing(reader, text, of_edge);
    }
    return label;
}

lode_graph *pattern_reader_adopt(PatternReader *reader, const lode_dataset *source,
                                 const lode_graph *graph) {
    lode_graph *copy = lode_graph_copy(graph);
    lode_label *labels = (lode_label *)copy->labels;
    lode_edge *edges = (lode_edge *)copy->edges;
    for (uint32_t v = 0; v < copy->vertex_count; v++) {
        labels[v] = pattern_reader_label(reader, source->vertex_labels.texts[labels[v]], false);
    }
    for (uint32_t e = 0; e < copy->edge_count && !source->trees; e++) {
        edges[e].label =
            pattern_reader_label(reader, source->edge_labels.texts[edges[e].label], true);
    }
    return copy;
}

void pattern_reader_take_literally(PatternReader *reader, bool literally) {
    reader->literal = literally;
}

lode_status pattern_reader_read(PatternReader *reader, const char *text, const char *origin,
                                lode_graph **out) {
    *out = NULL;
    reader->text = reader->at = text;
    reader->origin = origin;
    reader->labels.count = reader->edges.count = reader->branches.count = 0;
    scan_spaces(reader);
    if (!*reader->at) {
        return job_fail(reader->job, LODE_BAD_QUERY, "%sthe pattern is empty", origin);
    }
    TRY(reader->dialect == DIALECT_TREE     ? scan_tree(reader)
        : reader->dialect == DIALECT_SMILES ? scan_smiles(reader)
                                            : scan_paths(reader));
    if (reader->branches.count > 0) {
        return scan_fail(reader, reader->at, "a ) is missing");
    }
    *out =
        lode_graph_copy(&(lode_graph){(uint32_t)reader->labels.count, (uint32_t)reader->edges.count,
                                      reader->labels.items, reader->edges.items});
    if (reader->dialect == DIALECT_SMILES && !reader->literal) {
        aromatise(reader, out);
    }
    return LODE_OK;
}

lode_status lode_pattern_parse(const lode_space *space, const char *text, lode_job *job,
                               lode_graph **out) {
    PatternReader *reader = pattern_reader_new(space, job);
    lode_status status = pattern_reader_read(reader, text, "", out);
    pattern_reader_free(reader);
    return status;
}
