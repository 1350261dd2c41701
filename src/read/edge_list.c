/* A table with a row for each edge. The rows of one graph need not be together. */
#include "read/formats.h"
#include "read/pile.h"
#include "read/table.h"

typedef enum {
    GRAPH,
    SOURCE,
    TARGET,
    SOURCE_LABEL,
    TARGET_LABEL,
    EDGE_LABEL,
    DIRECTION,
    CLASS,
    COLUMN_KINDS
} ColumnKind;

typedef struct {
    const char *option, *asked;
    const char *usual[5];
} ColumnRule;

static ColumnRule column_rule(const lode_read_options *options, ColumnKind kind) {
    const ColumnRule rules[COLUMN_KINDS] = {
        {"--graph-column", options->graph_column, {"graph", "graph_id", "graph_name"}},
        {"--source-column", options->source_column, {"source", "source_id", "src", "from"}},
        {"--target-column", options->target_column, {"target", "target_id", "dst", "to"}},
        {"--source-label-column", options->source_label_column, {"source_label"}},
        {"--target-label-column", options->target_label_column, {"target_label"}},
        {"--edge-label", options->edge_label, {"label", "edge_label"}},
        {NULL, NULL, {"type"}},
        {"--class", options->class_column, {NULL}},
    };
    return rules[kind];
}

typedef struct {
    Loader *loader;
    Table table;
    size_t columns[COLUMN_KINDS];
    bool ids_are_labels;
    Pile pile;
    Interner graph_names;
    Interner vertices; /* by the bytes of the graph's number, followed by the id */
    Bytes key;
    TextColumn classes; /* by graph */
    Numbers class_lines;
    size_t total_line; /* the last row, if it looks like a spreadsheet's sums; or 0 */
} EdgeListReader;

static bool has_column(const Table *table, ColumnRule rule) {
    uint32_t number;
    if (rule.asked && slice_number(slice_of(rule.asked), &number)) {
        return number <= table_cell_count(table);
    }
    return table_find(table, rule.asked ? (const char *const[]){rule.asked, NULL} : rule.usual) !=
           NO_COLUMN;
}

/* The line of the first row with both ends' columns, or 0. */
static size_t find_header(const Loader *loader, Slice head, char *delimiter) {
    for (const char *tried = TABLE_DELIMITERS; *tried; tried++) {
        Table table;
        table_open_sample(&table, head, *tried, loader->job);
        size_t line = 0;
        for (unsigned row = 0; line == 0 && row < SAMPLED_ROWS && table_next_row(&table); row++) {
            /* Between spaces, "from" and "to" turn up in any sentence. */
            bool prose = *tried == ' ' && !loader->options->source_column &&
                         table_find(&table, (const char *const[]){"source", NULL}) > 1;
            if (!prose && has_column(&table, column_rule(loader->options, SOURCE)) &&
                has_column(&table, column_rule(loader->options, TARGET))) {
                line = table.line;
            }
        }
        table_close(&table);
        if (line > 0) {
            *delimiter = *tried;
            return line;
        }
    }
    return 0;
}

bool edge_list_recognise(const Loader *loader, Slice head) {
    char delimiter;
    size_t line = find_header(loader, head, &delimiter);
    if (line == 0 || loader->options->source_column) {
        return line > 0;
    }
    /* A table of molecules may well give each one's source, and its target. */
    static const char *const of_molecules[] = {"smiles", "canonical_smiles", "isomeric_smiles",
                                               NULL};
    Table table;
    table_open_sample(&table, head, delimiter, loader->job);
    bool molecules = table_row_at(&table, line) && table_find(&table, of_molecules) != NO_COLUMN;
    table_close(&table);
    return !molecules && !loader->options->smiles_column;
}

/* --label NAME means source_NAME and target_NAME, or failing those the edges' column NAME. */
static lode_status apply_label_option(EdgeListReader *reader, const char *label) {
    const Table *table = &reader->table;
    size_t *columns = reader->columns;
    g_autofree char *source = g_strconcat("source_", label, NULL);
    g_autofree char *target = g_strconcat("target_", label, NULL);
    size_t of_source = table_find(table, (const char *const[]){source, NULL});
    reader->ids_are_labels = strcmp(label, "id") == 0;
    if (of_source != NO_COLUMN || reader->ids_are_labels || strcmp(label, "none") == 0) {
        columns[SOURCE_LABEL] = of_source;
        columns[TARGET_LABEL] = table_find(table, (const char *const[]){target, NULL});
        return LODE_OK;
    }
    return table_column(table, true, "--label", label, &columns[EDGE_LABEL]);
}

static lode_status choose_columns(EdgeListReader *reader) {
    Loader *loader = reader->loader;
    const Table *table = &reader->table;
    size_t *columns = reader->columns;
    for (ColumnKind kind = 0; kind < COLUMN_KINDS; kind++) {
        ColumnRule rule = column_rule(loader->options, kind);
        columns[kind] = rule.asked ? NO_COLUMN : table_find(table, rule.usual);
        if (rule.asked && strcmp(rule.asked, "none") != 0) {
            TRY(table_column(table, true, rule.option, rule.asked, &columns[kind]));
        }
    }
    if (loader->options->label) {
        TRY(apply_label_option(reader, loader->options->label));
    } else if (columns[SOURCE_LABEL] == NO_COLUMN && columns[TARGET_LABEL] == NO_COLUMN) {
        loader_assume(loader, "The vertices have no labels; --label id would use their ids.");
    }
    if (columns[GRAPH] == NO_COLUMN) {
        loader_assume(loader, "With no column 'graph' or --graph-column, a file is one graph.");
    }
    table_offer_columns(table, true, columns, CLASS, &loader->record_class);
    loader->edge_label.found |= columns[EDGE_LABEL] != NO_COLUMN;
    table_offer_columns(table, true, columns, COLUMN_KINDS, &loader->edge_label);
    loader->vertex_label.found = loader->record_class.found = true;
    return LODE_OK;
}

static Slice cell(const EdgeListReader *reader, ColumnKind kind) {
    return table_cell(&reader->table, reader->columns[kind]);
}

/* A spreadsheet or pandas may save the 2 of one column as 2.0 or 2E+00 in another. A name such
 * as 2E5 has neither a point nor a sign. */
static Slice plain_id(Slice id, lode_name_buffer *digits) {
    if (id.length >= sizeof digits->text || !is_digit(id.start[0]) ||
        !(slice_contains(id, ".") || slice_contains(id, "+"))) {
        return id;
    }
    char *end = NULL;
    memcpy(digits->text, id.start, id.length);
    digits->text[id.length] = '\0';
    double value = g_ascii_strtod(digits->text, &end);
    bool whole = *end == '\0' && value < 1e9 && value == (uint32_t)value;
    return whole ? slice_of(spell_number((uint32_t)value, digits)) : id;
}

static lode_status find_vertex(EdgeListReader *reader, uint32_t graph, Slice id, Slice label,
                               uint32_t *vertex) {
    lode_job *job = reader->loader->job;
    Interner *labels = &reader->loader->builder.vertex_labels;
    Pile *pile = &reader->pile;
    lode_name_buffer digits;
    id = plain_id(id, &digits);
    reader->key.count = 0;
    if (!bytes_append(job, &reader->key, &graph, sizeof graph) ||
        !bytes_append(job, &reader->key, id.start, id.length)) {
        return LODE_OUT_OF_MEMORY;
    }
    lode_label given;
    TRY(interner_add(&reader->vertices, slice_of_bytes(&reader->key), vertex));
    TRY(interner_add(labels, reader->ids_are_labels ? id : label, &given));
    if (*vertex == pile->graphs.count &&
        (!VECTOR_PUSH(job, &pile->graphs, graph) || !VECTOR_PUSH(job, &pile->labels, given))) {
        return LODE_OUT_OF_MEMORY;
    }
    lode_label *known = &pile->labels.items[*vertex];
    if (*known != LODE_BLANK && given != LODE_BLANK && given != *known) {
        return input_fail_at(reader->loader->input, reader->table.line,
                             "vertex '%.*s' is labelled '%.*s' here, but '%.*s' in an earlier row; "
                             "make them agree",
                             SHOWN(id), SHOWN(label), SHOWN(interner_text(labels, *known)));
    }
    *known = MAX(*known, given);
    return LODE_OK;
}

static lode_status note_class(EdgeListReader *reader, uint32_t graph) {
    Loader *loader = reader->loader;
    Slice value = cell(reader, CLASS);
    const char *known = text_column_get(&reader->classes, graph);
    if (value.length == 0 || (known && slice_is(value, known))) {
        return LODE_OK;
    }
    if (known) {
        return input_fail_at(loader->input, reader->table.line,
                             "the graph's class is '%.*s' here, but '%.*s' in an earlier row; make "
                             "them agree",
                             SHOWN(value), SHOWN(slice_of(known)));
    }
    TRY(numbers_set(loader->job, &reader->class_lines, graph, (uint32_t)reader->table.line, 0));
    return text_column_set(loader->job, &reader->classes, graph, value);
}

/* A row with one end is a vertex on its own. */
static lode_status read_row(EdgeListReader *reader) {
    Loader *loader = reader->loader;
    Slice name = cell(reader, GRAPH), source = cell(reader, SOURCE), target = cell(reader, TARGET);
    if (name.length == 0 && reader->columns[GRAPH] != NO_COLUMN) {
        return input_fail_at(loader->input, reader->table.line,
                             "the row names no graph; fill in its graph cell");
    }
    if ((source.length == 0 || target.length == 0) && cell(reader, EDGE_LABEL).length > 0) {
        return input_fail_at(
            loader->input, reader->table.line,
            "the edge has a label but lacks an end; fill in its source and its target");
    }
    uint32_t graph;
    lode_edge edge = {0};
    uint32_t graphs_before = interner_count(&reader->graph_names);
    TRY(interner_add(&reader->graph_names, name, &graph));
    bool total = graph == graphs_before && graph > 0 && slice_spells(name, "total");
    reader->total_line = total ? reader->table.line : 0;
    TRY(note_class(reader, graph));
    if (source.length > 0) {
        TRY(find_vertex(reader, graph, source, cell(reader, SOURCE_LABEL), &edge.from));
    }
    if (target.length > 0) {
        TRY(find_vertex(reader, graph, target, cell(reader, TARGET_LABEL), &edge.to));
    }
    if (source.length == 0 || target.length == 0) {
        return LODE_OK;
    }
    Slice direction = cell(reader, DIRECTION);
    if (slice_spells(direction, "directed") || slice_spells(direction, "undirected")) {
        TRY(loader_state_direction(loader, slice_spells(direction, "directed")));
    } else if (direction.length > 0) {
        attribute_offer(&loader->edge_label, slice_of("type"));
    }
    TRY(interner_add(&loader->builder.edge_labels, cell(reader, EDGE_LABEL), &edge.label));
    return VECTOR_PUSH(loader->job, &reader->pile.edges, edge) ? LODE_OK : LODE_OUT_OF_MEMORY;
}

static lode_status describe_graph(void *context, uint32_t graph) {
    EdgeListReader *reader = context;
    TRY(loader_name_record(reader->loader, interner_text(&reader->graph_names, graph)));
    const char *value = text_column_get(&reader->classes, graph);
    return value
               ? loader_set_class(reader->loader, slice_of(value), reader->class_lines.items[graph])
               : LODE_OK;
}

static lode_status describe_vertex(void *context, uint32_t vertex, uint32_t place) {
    const EdgeListReader *reader = context;
    Slice id = slice_after(interner_text(&reader->vertices, vertex), sizeof(uint32_t));
    return builder_name_vertex(&reader->loader->builder, place, id);
}

static lode_status read_rows(EdgeListReader *reader, size_t header_line) {
    Table *table = &reader->table;
    if (!table_row_at(table, header_line)) {
        return table->status;
    }
    TRY(choose_columns(reader));
    table->width = table->most_words = table_cell_count(table);
    while (table_next_row(table)) {
        bool comment = slice_starts(table_cell(table, 0), "#") && table_cell_count(table) == 1;
        bool header_again = slice_spells(cell(reader, SOURCE), "source") &&
                            slice_spells(cell(reader, TARGET), "target") &&
                            slice_spells(cell(reader, GRAPH), "graph");
        if (comment || header_again) {
            continue;
        }
        if (table_cell_count(table) <= MAX(reader->columns[SOURCE], reader->columns[TARGET])) {
            return input_fail_at(table->input, table->line,
                                 "the row has too few cells for an edge; give it the header's "
                                 "columns, or remove it");
        }
        TRY(read_row(reader));
    }
    TRY(table->status);
    if (reader->total_line > 0) {
        return input_fail_at(
            table->input, reader->total_line,
            "the last row looks like totals; remove it, or if it is an edge, rename its graph");
    }
    reader->pile.graph_count = interner_count(&reader->graph_names);
    return pile_deal(&reader->pile, reader->loader,
                     (PileNames){describe_graph, describe_vertex, reader});
}

lode_status edge_list_read(Loader *loader, Input *input) {
    char delimiter = ',';
    size_t header_line = find_header(loader, input_head(input), &delimiter);
    if (header_line == 0) {
        return input_fail_at(input, 1,
                             "an edge list needs a header with the columns source and target; add "
                             "one, or name them with --source-column and --target-column");
    }
    lode_job *job = loader->job;
    EdgeListReader reader = {.loader = loader, .graph_names.job = job, .vertices.job = job};
    table_open(&reader.table, input, delimiter);
    lode_status status = read_rows(&reader, header_line);
    table_close(&reader.table);
    pile_free(&reader.pile, job);
    interner_free(&reader.graph_names);
    interner_free(&reader.vertices);
    VECTOR_FREE(job, &reader.key);
    text_column_free(job, &reader.classes);
    VECTOR_FREE(job, &reader.class_lines);
    return status;
}
