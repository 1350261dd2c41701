/* The columns of a list of patterns: which ones fit, and what is in them. */
#ifndef LODE_TUI_COLUMNS_H
#define LODE_TUI_COLUMNS_H

#include "model/sort_key.h"
#include "model/text.h"
#include "tui/paint.h"

typedef struct {
    SortKey key; /* never reversed */
    bool share;  /* the support as a percentage */
    const char *title;
    int width; /* the space after it included */
} Column;

enum {
    MOST_CLASS_COLUMNS = 12,
    MOST_COLUMNS = MOST_CLASS_COLUMNS + 8
};

/* From left to right. The pattern is the last, and takes the rest of the line. */
typedef struct {
    Column items[MOST_COLUMNS];
    int count;
} Columns;

/* The most telling that fit in `width`; the one that `sort` is on always does. */
Columns columns_choose(const lode_plan *plan, SortKey sort, int width);

/* The first that is on this key, or -1. */
int columns_find(const Columns *columns, SortKey key);
/* The one at this many cells from the first. */
int columns_at(const Columns *columns, int offset);

/* `sort` may be NULL. */
void columns_write_titles(const Columns *columns, const SortKey *sort, Pen *pen);
/* All but the pattern. It reads only the two counts of `found`'s pattern. */
void columns_write_numbers(const Columns *columns, const lode_plan *plan, const lode_found *found,
                           Pen *pen);

/* As in 5.0%. What is not quite none or all never reads as 0% or 100%. */
ShortText percentage(double share);

#endif
