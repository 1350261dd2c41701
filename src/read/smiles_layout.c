#include "read/smiles_layout.h"

#include "read/table.h"

typedef enum {
    NOT_SMILES,
    SPELLED_LIKE_SMILES,
    WELL_FORMED /* its brackets and ring closures pair up too */
} Likeness;

static Likeness likeness(Slice cell) {
    if (slice_contains(cell, " |") && cell.start[cell.length - 1] == '|') {
        cell = slice_word(&cell); /* less a CXSMILES extension */
    }
    if (cell.length == 0 || !strchr("BCNOPSFIbcnops[*", cell.start[0])) {
        return NOT_SMILES;
    }
    int depth = 0;
    unsigned open_rings = 0;
    bool in_brackets = false;
    for (size_t i = 0; i < cell.length; i++) {
        char c = cell.start[i];
        if (in_brackets || c == '[') {
            in_brackets = c != ']';
            if (!g_ascii_isalnum(c) && !strchr("[]@+-:*#", c)) {
                return NOT_SMILES;
            }
        } else if (is_digit(c)) {
            open_rings ^= 1U << (c - '0');
        } else if (c == '(' || c == ')') {
            depth += c == '(' ? 1 : -1;
        } else if (!strchr("BCNOPSFIbcnops*.-=#$:/\\%<>", c) &&
                   !(c == 'l' && cell.start[i - 1] == 'C') &&
                   !(c == 'r' && cell.start[i - 1] == 'B')) {
            return NOT_SMILES;
        }
    }
    return depth == 0 && open_rings == 0 && !in_brackets ? WELL_FORMED : SPELLED_LIKE_SMILES;
}

typedef enum {
    NO_HEADING,
    ANY_HEADING,
    FITTING_HEADING,
    EXACT_HEADING
} Heading;

static Heading heading(Slice cell, const char *asked) {
    if (same_name(cell, asked ? asked : "smiles")) {
        return EXACT_HEADING;
    }
    if (cell.length == 0 || cell.length > 40) {
        return NO_HEADING;
    }
    g_autofree char *lower = g_ascii_strdown(cell.start, (gssize)cell.length);
    static const char *const others[] = {"smi", "smile", "mol", "molecule", "structure", NULL};
    bool fitting =
        (strstr(lower, "smiles") && !strpbrk(lower, "\t,;|")) || g_strv_contains(others, lower);
    return fitting ? FITTING_HEADING : ANY_HEADING;
}

enum {
    SCORED_COLUMNS = 8192
};

/* Finds the column with the most text that is well-formed SMILES, and returns its score. */
static size_t best_column(const Loader *loader, Slice head, char delimiter, size_t *best) {
    size_t *scores = g_new0(size_t, SCORED_COLUMNS);
    Table table;
    table_open_sample(&table, head, delimiter, loader->job);
    *best = 0;
    for (unsigned row = 0; row < SAMPLED_ROWS && table_next_row(&table); row++) {
        size_t count = MIN(table_cell_count(&table), SCORED_COLUMNS);
        for (size_t i = 0; i < count && !is_comment_cell(table_cell(&table, 0)); i++) {
            Slice cell = table_cell(&table, i);
            Likeness like = likeness(cell);
            scores[i] += like == WELL_FORMED ? 2 * cell.length : like == SPELLED_LIKE_SMILES;
            scores[i] += heading(cell, loader->options->smiles_column) == EXACT_HEADING;
            *best = scores[i] > scores[*best] ? i : *best;
        }
    }
    table_close(&table);
    size_t score = scores[*best];
    g_free(scores);
    return score;
}

/* How well the current row would do as the header. An exact heading may be in any column. */
static Heading rate_header(const Table *table, const char *asked, size_t *column) {
    size_t exact = table_find(table, (const char *const[]){asked ? asked : "smiles", NULL});
    bool is_title =
        table_cell_count(table) <= *column || (table->delimiter == ' ' && exact != *column);
    if (exact != NO_COLUMN && !is_title) {
        *column = exact;
        return EXACT_HEADING;
    }
    if (is_comment_cell(table_cell(table, 0))) {
        return NO_HEADING;
    }
    Heading rating = heading(table_cell(table, *column), asked);
    /* In a plain list, an unknown word is more likely a broken molecule. */
    bool plain = table->delimiter == ' ' || table_cell_count(table) == 1;
    return rating == ANY_HEADING && plain ? NO_HEADING : rating;
}

/* The header is the best of the rows above the first SMILES. */
static void find_header(const Loader *loader, Slice head, SmilesLayout *layout) {
    Table table;
    table_open_sample(&table, head, layout->delimiter, loader->job);
    const size_t scored = layout->column;
    Heading best = NO_HEADING;
    size_t rows = 0, molecules = 0, characters = 0, cells = 0;
    while (rows < SAMPLED_ROWS && table_next_row(&table)) {
        size_t column = scored;
        bool comment = is_comment_cell(table_cell(&table, 0));
        if (!comment && likeness(table_cell(&table, scored)) != NOT_SMILES) {
            molecules++;
            characters += table_cell(&table, scored).length;
            cells += table_cell_count(&table);
        } else if (molecules == 0) {
            Heading rating = rate_header(&table, loader->options->smiles_column, &column);
            if (rating > best || rating == EXACT_HEADING) {
                best = rating;
                layout->header_line = table.line;
                layout->column = column;
                rows = 0;
                continue;
            }
        }
        rows += !comment;
    }
    table_close(&table);
    layout->headed_smiles = best == EXACT_HEADING;
    layout->rows = rows;
    layout->molecules = molecules;
    layout->mean_length = characters / MAX(molecules, 1);
    layout->one_column = cells == molecules;
}

SmilesLayout smiles_layout(const Loader *loader, Slice head) {
    SmilesLayout layout = {.delimiter = ' '};
    size_t best = 0;
    for (const char *delimiter = TABLE_DELIMITERS; *delimiter; delimiter++) {
        bool of_cxsmiles = *delimiter == '|' && slice_contains(head, " |");
        if (*delimiter == ' ' || (memchr(head.start, *delimiter, head.length) && !of_cxsmiles)) {
            size_t column, score = best_column(loader, head, *delimiter, &column);
            /* Splitting at spaces also splits at tabs, and finds the odd word in a name. */
            if (score > (*delimiter == ' ' && layout.column > 0 ? 2 * best : best)) {
                best = score;
                layout = (SmilesLayout){.delimiter = *delimiter, .column = column};
            }
        }
    }
    find_header(loader, head, &layout);
    return layout;
}
