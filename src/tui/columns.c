#include "tui/columns.h"

#include "model/statistics.h"

#include <math.h>

enum {
    LEAST_PATTERN_WIDTH = 16,
    FAIR_PATTERN_WIDTH = 24,
    LONGEST_TITLE = 10,
    RANKS = 10,
    LAST_VITAL_RANK = 2 /* up to here, columns may crowd the pattern */
};

ShortText percentage(double share) {
    ShortText out;
    double percent = 100 * share;
    if (share == 0 || share >= 1) {
        g_snprintf(out.text, sizeof out.text, "%.0f%%", percent);
    } else if (percent < 0.005) {
        g_strlcpy(out.text, "<.01%", sizeof out.text);
    } else {
        g_snprintf(out.text, sizeof out.text, "%.*f%%", percent < 0.995 ? 2 : 1,
                   fmin(percent, 99.9));
    }
    return out;
}

/* Every column there is, each with its rank: the lower, the sooner it gets room. */
typedef struct {
    Columns all;
    int ranks[MOST_COLUMNS];
} Candidates;

static void offer(Candidates *candidates, Column column, int rank) {
    /* A title is followed by the sign of the order, or by a space. */
    column.width = MAX(column.width, MIN(paint_width(column.title), LONGEST_TITLE)) + 2;
    candidates->ranks[candidates->all.count] = rank;
    candidates->all.items[candidates->all.count++] = column;
}

static void offer_classes(Candidates *candidates, const lode_plan *plan, SortKey sort) {
    const lode_names *classes = &plan->space.data->class_names;
    bool focused = plan->focus != LODE_NONE;
    if (focused) {
        offer(candidates, (Column){{.kind = SORT_OTHERS}, false, "others", 5}, 1);
    }
    for (uint32_t c = 0, offered = 0; c < classes->count; c++) {
        bool sorted = sort.kind == SORT_CLASS && sort.class_index == c;
        bool telling = !focused || (c != plan->focus && classes->count > 2);
        if (sorted || (telling && offered++ < MOST_CLASS_COLUMNS - 1)) {
            offer(candidates, (Column){{SORT_CLASS, c, false}, false, classes->texts[c], 5},
                  focused || classes->count > 2 ? 4 + 2 * focused : 2);
        }
    }
    offer(candidates, (Column){{.kind = SORT_ENRICHMENT}, false, "enrich", 5}, focused ? 2 : 6);
    offer(candidates, (Column){{.kind = SORT_P}, false, "raw p", 9}, focused ? 5 : 7);
}

static Candidates candidates_for(const lode_plan *plan, SortKey sort) {
    const lode_dataset *data = plan->space.data;
    bool focused = plan->focus != LODE_NONE;
    const char *share = focused ? data->class_names.texts[plan->focus] : "share";
    int digits = paint_width(text_thousands(plan->population).text);
    Candidates candidates = {0};
    offer(&candidates, (Column){{0}, false, "support", digits}, focused ? 4 : 0);
    offer(&candidates, (Column){{0}, true, share, 5}, focused ? 0 : 3);
    if (data->classes) {
        offer_classes(&candidates, plan, sort);
    }
    offer(&candidates, (Column){{.kind = SORT_EDGES}, false, "edges", 3},
          data->trees ? 9 : 1 + 2 * focused);
    offer(&candidates,
          (Column){{.kind = SORT_VERTICES}, false, data->trees ? "nodes" : "vertices", 3},
          data->trees ? 1 + 2 * focused : 8);
    return candidates;
}

static bool same_key(SortKey a, SortKey b) {
    return a.kind == b.kind && (a.kind != SORT_CLASS || a.class_index == b.class_index);
}

Columns columns_choose(const lode_plan *plan, SortKey sort, int width) {
    Candidates candidates = candidates_for(plan, sort);
    const Columns *all = &candidates.all;
    int sorted = columns_find(all, sort);
    if (sorted >= 0 && sort.kind != SORT_SUPPORT) {
        candidates.ranks[sorted] = 0;
    }
    bool chosen[MOST_COLUMNS] = {false};
    int room = width;
    for (int rank = 0; rank < RANKS; rank++) {
        int for_pattern =
            rank <= LAST_VITAL_RANK ? LEAST_PATTERN_WIDTH : MAX(FAIR_PATTERN_WIDTH, width / 3);
        for (int i = 0; i < all->count; i++) {
            if (candidates.ranks[i] == rank) {
                room -= all->items[i].width;
                chosen[i] = room >= for_pattern || rank == 0;
            }
        }
    }
    Columns columns = {0};
    for (int i = 0; i < all->count; i++) {
        if (chosen[i]) {
            columns.items[columns.count++] = all->items[i];
        }
    }
    columns.items[columns.count++] = (Column){{.kind = SORT_PATTERN}, false, "pattern", 0};
    return columns;
}

int columns_find(const Columns *columns, SortKey key) {
    for (int i = 0; i < columns->count; i++) {
        if (same_key(columns->items[i].key, key)) {
            return i;
        }
    }
    return -1;
}

int columns_at(const Columns *columns, int offset) {
    int index = 0;
    while (index < columns->count - 1 && offset >= columns->items[index].width) {
        offset -= columns->items[index++].width;
    }
    return index;
}

void columns_write_titles(const Columns *columns, const SortKey *sort, Pen *pen) {
    int sorted = sort ? columns_find(columns, *sort) : -1;
    for (int i = 0; i < columns->count; i++) {
        const Column *column = &columns->items[i];
        Style style = i == sorted ? STYLE_KEY : STYLE_FAINT;
        pen_field(pen, style, column->width ? column->width - 2 : paint_width(column->title),
                  column->title);
        const char *sign = sort && sort_key_descends(*sort) ? "▼" : "▲";
        pen_field(pen, style, -2, i == sorted ? sign : "");
    }
}

static ShortText contrast_text(SortKind kind, const Contrast *contrast) {
    ShortText out;
    if (kind == SORT_OTHERS) {
        return percentage(share_of(contrast->other_support, contrast->other_size));
    }
    if (kind == SORT_P) {
        g_strlcpy(out.text, p_value_text(contrast_log10_p(contrast)).text, sizeof out.text);
    } else {
        double fold = contrast_enrichment(contrast);
        g_snprintf(out.text, sizeof out.text, "%.*f×", (fold < 9.995) + (fold < 999.5), fold);
    }
    return out;
}

static ShortText cell_text(const Column *column, const lode_plan *plan, const lode_found *found) {
    uint32_t class_index = column->key.class_index;
    switch (column->key.kind) {
    case SORT_SUPPORT:
        return column->share ? percentage(share_of(found->support, plan->population))
                             : text_thousands(found->support);
    case SORT_EDGES:
        return text_thousands(found->pattern.edge_count);
    case SORT_VERTICES:
        return text_thousands(found->pattern.vertex_count);
    case SORT_CLASS:
        return percentage(share_of(found->class_supports[class_index],
                                   plan->space.data->class_sizes[class_index]));
    default:
        break;
    }
    Contrast contrast = contrast_of(plan, found->class_supports);
    return contrast_text(column->key.kind, &contrast);
}

void columns_write_numbers(const Columns *columns, const lode_plan *plan, const lode_found *found,
                           Pen *pen) {
    for (int i = 0; i < columns->count - 1; i++) {
        const Column *column = &columns->items[i];
        bool size = column->key.kind == SORT_EDGES || column->key.kind == SORT_VERTICES;
        pen_field(pen, size ? STYLE_FAINT : STYLE_PLAIN, column->width - 2,
                  cell_text(column, plan, found).text);
        pen_write(pen, STYLE_PLAIN, "  ");
    }
}
