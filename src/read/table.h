/* Rows of cells: CSV with any delimiter, or words between white space. */
#ifndef LODE_READ_TABLE_H
#define LODE_READ_TABLE_H

#include "read/attribute.h"
#include "read/input.h"

#include <csv.h>

/* In order of preference. A space stands for any run of white space. */
#define TABLE_DELIMITERS "\t,;| "
#define NO_COLUMN SIZE_MAX

enum {
    SAMPLED_ROWS = 50
};

typedef struct {
    lode_job *job;
    Input *input; /* or NULL, and the rows come from `sample` */
    Slice sample;
    size_t sample_line;
    char delimiter;
    size_t most_words;  /* between spaces, the last of so many cells takes the rest of the line */
    size_t width;       /* a row with more cells than this is an error; 0: no limit */
    size_t line;        /* where the current row starts */
    lode_status status; /* why there are no more rows, unless they have simply ended */

    struct csv_parser parser;
    bool row_ended;
    Bytes text;
    VECTOR(size_t) ends;
} Table;

void table_open(Table *table, Input *input, char delimiter);
/* Over the first lines of a file. A mistake in them just ends the rows. */
void table_open_sample(Table *table, Slice head, char delimiter, lode_job *job);
void table_close(Table *table);

/* Moves to the next row that has something in it. */
bool table_next_row(Table *table);
/* Moves to the row that starts on `line`, whatever the lines before it hold. */
bool table_row_at(Table *table, size_t line);

static inline size_t table_cell_count(const Table *table) {
    return table->ends.count;
}

/* Trimmed. Empty for NO_COLUMN, and past the end of the row. */
Slice table_cell(const Table *table, size_t column);

/* The current row's cell with the first of `names`, a list that ends with NULL; or NO_COLUMN. */
size_t table_find(const Table *table, const char *const *names);

/* Offers the current row's columns as table_column takes them, less the `count` in `used`. */
void table_offer_columns(const Table *table, bool is_header, const size_t *used, size_t count,
                         Attribute *attribute);

/* The column that an option picks, by its name in the current row if that is a header, or by its
 * number from 1. If there is none, a usage error that lists the columns. */
lode_status table_column(const Table *table, bool is_header, const char *option, const char *asked,
                         size_t *column);

#endif
