#include "support/tree_oracle.h"

#include "lode/notation.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_NODES = 16,
    MOST_RECORDS = 32
};

typedef struct {
    lode_graph *graph;
    uint32_t holders; /* a bit for each record */
    uint32_t support;
    bool covered;
    char *text;
} Pattern;

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static char *subtree_text(const lode_space *space, const lode_graph *tree, uint32_t top) {
    GPtrArray *children = g_ptr_array_new_with_free_func(g_free);
    for (uint32_t i = top; i < tree->edge_count; i++) {
        if (tree->edges[i].from == top) {
            g_ptr_array_add(children, subtree_text(space, tree, i + 1));
        }
    }
    if (!space->ordered) {
        g_ptr_array_sort(children, compare_texts);
    }
    GString *text = g_string_new(space->data->vertex_labels.texts[tree->labels[top]]);
    for (guint i = 0; i < children->len; i++) {
        g_string_append(text, i == 0 ? "(" : "");
        g_string_append(text, children->pdata[i]);
    }
    g_string_append(text, children->len > 0 ? ")" : "");
    g_ptr_array_unref(children);
    return g_string_free(text, FALSE);
}

char *tree_result_line(const lode_plan *plan, const lode_found *found) {
    char *text = subtree_text(&plan->space, &found->pattern, 0);
    GString *line = g_string_new(text);
    g_string_append_printf(line, " %u records", found->support);
    for (uint32_t i = 0; i < found->record_count; i++) {
        g_string_append_printf(line, " %u", found->records[i]);
    }
    for (uint32_t i = 0; found->class_supports && i < plan->space.data->class_names.count; i++) {
        g_string_append_printf(line, "%s %u", i == 0 ? " classes" : "", found->class_supports[i]);
    }
    g_free(text);
    return g_string_free(line, FALSE);
}

/* The subtree that the nodes in `chosen` form, if they form one. */
typedef struct {
    lode_graph graph;
    lode_label labels[MOST_NODES];
    lode_edge edges[MOST_NODES];
} Part;

static bool take_part(const lode_space *space, const lode_graph *tree, uint32_t chosen, Part *out) {
    uint32_t count = 0, numbers[MOST_NODES] = {0};
    for (uint32_t node = 0; node < tree->vertex_count; node++) {
        if (!(chosen >> node & 1)) {
            continue;
        }
        if (count > 0) {
            uint32_t above = tree->edges[node - 1].from;
            while (space->embedded && above > 0 && !(chosen >> above & 1)) {
                above = tree->edges[above - 1].from;
            }
            if (!(chosen >> above & 1)) {
                return false;
            }
            out->edges[count - 1] = (lode_edge){numbers[above], count, LODE_BLANK};
        }
        out->labels[count] = tree->labels[node];
        numbers[node] = count++;
    }
    out->graph = (lode_graph){count, count - 1, out->labels, out->edges};
    return count > 0;
}

static bool is_in_space(const lode_space *space, const lode_graph *tree) {
    uint32_t depths[MOST_NODES] = {0}, degrees[MOST_NODES] = {0};
    for (uint32_t i = 0; i < tree->edge_count; i++) {
        depths[i + 1] = depths[tree->edges[i].from] + 1;
        degrees[tree->edges[i].from]++;
        degrees[i + 1]++;
    }
    bool fits = tree->edge_count <= space->max_edges && tree->vertex_count <= space->max_vertices &&
                (!space->rooted || tree->labels[0] == space->root);
    for (uint32_t node = 0; node < tree->vertex_count; node++) {
        fits = fits && depths[node] <= space->max_depth && degrees[node] <= space->max_degree &&
               !space->excluded_vertices[tree->labels[node]];
    }
    return fits;
}

static void pattern_free(void *pattern) {
    lode_graph_free(((Pattern *)pattern)->graph);
    free(((Pattern *)pattern)->text);
    g_free(pattern);
}

static void add_parts(const lode_plan *plan, uint32_t record, GHashTable *patterns) {
    const lode_space *space = &plan->space;
    lode_graph tree = lode_record(space->data, record);
    g_assert(tree.vertex_count <= MOST_NODES && record < MOST_RECORDS);
    Part part;
    for (uint32_t chosen = 1; chosen < 1U << tree.vertex_count; chosen++) {
        if (!take_part(space, &tree, chosen, &part) || !is_in_space(space, &part.graph)) {
            continue;
        }
        char *key = subtree_text(space, &part.graph, 0);
        Pattern *pattern = g_hash_table_lookup(patterns, key);
        if (!pattern) {
            pattern = g_new0(Pattern, 1);
            pattern->graph = lode_graph_copy(&part.graph);
            g_hash_table_insert(patterns, g_strdup(key), pattern);
        }
        bool counts = plan->focus == LODE_NONE || space->data->classes[record] == plan->focus;
        pattern->support += counts && !(pattern->holders >> record & 1);
        pattern->holders |= 1U << record;
        g_free(key);
    }
}

static void cover_parts(const lode_plan *plan, const Pattern *larger, GHashTable *patterns) {
    Part part;
    for (uint32_t chosen = 1; chosen + 1 < 1U << larger->graph->vertex_count; chosen++) {
        if ((plan->space.rooted && !(chosen & 1)) ||
            !take_part(&plan->space, larger->graph, chosen, &part)) {
            continue;
        }
        char *key = subtree_text(&plan->space, &part.graph, 0);
        Pattern *smaller = g_hash_table_lookup(patterns, key);
        if (smaller && (plan->keep == LODE_KEEP_MAXIMAL || smaller->support == larger->support)) {
            smaller->covered = true;
        }
        g_free(key);
    }
}

static int compare_merits(const void *left, const void *right) {
    const Pattern *a = *(Pattern *const *)left, *b = *(Pattern *const *)right;
    if (a->support != b->support) {
        return a->support > b->support ? -1 : 1;
    }
    if (a->graph->edge_count != b->graph->edge_count) {
        return a->graph->edge_count < b->graph->edge_count ? -1 : 1;
    }
    return strcmp(a->text, b->text);
}

static char *line_of(const lode_plan *plan, const Pattern *pattern) {
    const lode_dataset *data = plan->space.data;
    uint32_t records[MOST_RECORDS], class_supports[MOST_RECORDS] = {0};
    lode_found found = {*pattern->graph, pattern->support, data->classes ? class_supports : NULL,
                        records, 0};
    for (uint32_t record = 0; record < data->record_count; record++) {
        if (pattern->holders >> record & 1) {
            records[found.record_count++] = record;
            class_supports[data->classes ? data->classes[record] : 0]++;
        }
    }
    return tree_result_line(plan, &found);
}

GPtrArray *tree_oracle_mine(const lode_plan *plan) {
    GHashTable *patterns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, pattern_free);
    for (uint32_t record = 0; record < plan->space.data->record_count; record++) {
        add_parts(plan, record, patterns);
    }
    GList *all = g_hash_table_get_values(patterns);
    for (GList *at = all; at && plan->keep != LODE_KEEP_ALL; at = at->next) {
        if (((Pattern *)at->data)->support >= plan->threshold) {
            cover_parts(plan, at->data, patterns);
        }
    }
    GPtrArray *kept = g_ptr_array_new(), *lines = g_ptr_array_new_with_free_func(g_free);
    for (GList *at = all; at; at = at->next) {
        Pattern *pattern = at->data;
        if (pattern->support >= plan->threshold && !pattern->covered &&
            pattern->graph->edge_count >= plan->min_edges) {
            g_ptr_array_add(kept, pattern);
            pattern->text =
                plan->top == LODE_NONE ? NULL : lode_pattern_text(&plan->space, pattern->graph);
        }
    }
    if (plan->top != LODE_NONE) {
        g_ptr_array_sort(kept, compare_merits);
    }
    for (guint i = 0; i < MIN(kept->len, plan->top); i++) {
        g_ptr_array_add(lines, line_of(plan, kept->pdata[i]));
    }
    g_ptr_array_unref(kept);
    g_list_free(all);
    g_hash_table_unref(patterns);
    return lines;
}
