/* Lists of SMILES, and tables with a column of them. */
#include "read/formats.h"
#include "read/molecules.h"
#include "read/smiles_layout.h"
#include "read/table.h"

typedef struct {
    size_t smiles, name, class_value;
} Columns;

bool smiles_recognise(const Loader *loader, Slice head) {
    SmilesLayout layout = smiles_layout(loader, head);
    if (layout.headed_smiles) {
        return true;
    }
    /* So long a line is no molecule and its name, but may be a deep tree whose labels spell atoms.
     */
    if (layout.molecules == 0 || 2 * layout.molecules < layout.rows ||
        input_head_is_cut(loader->input, head)) {
        return false;
    }
    /* Short words spell molecules by chance, as in the tree `S NP -1`. */
    return layout.mean_length >= 5 ||
           (!zaki_is_likely(head) && (layout.mean_length >= 2 || layout.one_column));
}

static size_t usual_name_column(const Table *table, bool is_header, size_t smiles) {
    static const char *const names[] = {
        "name",      "compound_name",      "title",   "id",  "compound_id", "mol_id", "molecule_id",
        "chembl_id", "molecule_chembl_id", "zinc_id", "cid", "compound",    NULL};
    size_t column = is_header ? table_find(table, names) : smiles == 0 ? 1 : 0;
    return column == smiles ? NO_COLUMN : column;
}

/* The table is at its header, or without one at its first row. */
static lode_status choose_columns(Loader *loader, const Table *table, SmilesLayout layout,
                                  Columns *columns) {
    const lode_read_options *options = loader->options;
    bool is_header = layout.header_line > 0;
    *columns = (Columns){layout.column, NO_COLUMN, NO_COLUMN};
    if (options->smiles_column) {
        TRY(table_column(table, is_header, "--smiles-column", options->smiles_column,
                         &columns->smiles));
    }
    if (options->class_column) {
        TRY(table_column(table, is_header, "--class", options->class_column,
                         &columns->class_value));
        loader->record_class.found = true;
    }
    if (options->name_column) {
        TRY(table_column(table, is_header, "--name-column", options->name_column, &columns->name));
    } else {
        columns->name = usual_name_column(table, is_header, columns->smiles);
        columns->name = columns->name == columns->class_value ? NO_COLUMN : columns->name;
    }
    const size_t used[] = {columns->smiles, is_header ? columns->name : NO_COLUMN};
    table_offer_columns(table, is_header, used, G_N_ELEMENTS(used), &loader->record_class);
    if (is_header) {
        loader_assume(loader, "Line %zu is the header, and the molecules are in column '%.*s'.",
                      table->line, SHOWN(table_cell(table, columns->smiles)));
    } else {
        loader_assume(loader, "There is no header, and the molecules are in column %zu.",
                      columns->smiles + 1);
    }
    return LODE_OK;
}

/* In a plain list, a CXSMILES extension stands between the SMILES and the name. */
static Slice without_extension(Slice name) {
    if (slice_starts(name, "|") && memchr(name.start + 1, '|', name.length - 1)) {
        name = slice_after(name, 1);
        slice_until(&name, '|');
    }
    return slice_trim(name);
}

static lode_status read_rows(Table *table, SmilesLayout layout, MoleculeBatch *batch,
                             Columns columns) {
    if (layout.header_line > 0) {
        table->width = table->most_words = table_cell_count(table);
    }
    for (bool more = layout.header_line == 0 || table_next_row(table); more;
         more = table_next_row(table)) {
        Slice smiles = table_cell(table, columns.smiles), first = table_cell(table, 0);
        bool comment = columns.smiles == 0 ? slice_starts(first, "#")
                                           : is_comment_cell(first) && smiles.length == 0;
        if (!comment) {
            TRY(molecules_add(batch, smiles, without_extension(table_cell(table, columns.name)),
                              table_cell(table, columns.class_value), table->line));
        }
    }
    return table->status;
}

static lode_status read_table(Loader *loader, Table *table, SmilesLayout layout) {
    const lode_read_options *options = loader->options;
    if (layout.header_line == 0 && layout.column == 0 && !options->smiles_column &&
        !options->class_column && !options->name_column) {
        table->most_words = 2; /* all that follows the SMILES is its name */
    }
    bool found = table_row_at(table, layout.header_line);
    while (found && layout.header_line == 0 && is_comment_cell(table_cell(table, 0))) {
        found = table_next_row(table);
    }
    if (!found) {
        return table->status;
    }
    Columns columns;
    TRY(choose_columns(loader, table, layout, &columns));
    MoleculeBatch batch;
    lode_status status = molecules_open(&batch, loader, false);
    if (status == LODE_OK) {
        status = read_rows(table, layout, &batch, columns);
    }
    return molecules_close(&batch, status);
}

lode_status smiles_read(Loader *loader, Input *input) {
    SmilesLayout layout = smiles_layout(loader, input_head(input));
    Table table;
    table_open(&table, input, layout.delimiter);
    lode_status status = read_table(loader, &table, layout);
    table_close(&table);
    return status;
}
