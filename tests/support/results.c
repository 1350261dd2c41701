#include "support/results.h"

#include "lode/notation.h"
#include "support/small_graphs.h"
#include "support/testing.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const lode_plan *plan;
    GPtrArray *lines;
} Lines;

static lode_status add_line(void *context, const lode_found *found) {
    const Lines *lines = context;
    char *text = lode_pattern_text(&lines->plan->space, &found->pattern);
    GString *line = g_string_new(text);
    free(text);
    g_string_append_printf(line, " %u", found->support);
    for (uint32_t c = 0; c < lines->plan->space.data->class_names.count; c++) {
        g_string_append_printf(line, " %u", found->class_supports[c]);
    }
    g_ptr_array_add(lines->lines, g_string_free(line, FALSE));
    return LODE_OK;
}

static int compare_lines(gconstpointer a, gconstpointer b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

char *join_sorted(GPtrArray *lines) {
    g_ptr_array_sort(lines, compare_lines);
    g_ptr_array_add(lines, NULL);
    char *text = g_strjoinv("\n", (char **)lines->pdata);
    g_ptr_array_unref(lines);
    return text;
}

char *result_of_mining(const lode_plan *plan) {
    Lines lines = {plan, g_ptr_array_new_with_free_func(g_free)};
    lode_job *job = lode_job_new(&(lode_job_options){.threads = 1, .memory = 1 << 30});
    assert_int_equal(lode_mine(plan, false, add_line, &lines, job), LODE_OK);
    lode_job_free(job);
    return join_sorted(lines.lines);
}

char *result_of_listing(const lode_plan *plan, const Store *store, const Listing *listing) {
    Lines lines = {plan, g_ptr_array_new_with_free_func(g_free)};
    lode_job *job = lode_job_new(&(lode_job_options){.threads = 1, .memory = 1 << 30});
    StepPath path = {0};
    for (size_t row = 0; row < listing->rows.count; row++) {
        lode_found found = store_summary(store, listing->rows.items[row]);
        assert_true(store_pattern(store, listing->rows.items[row], &path, job));
        assert_int_equal(found.pattern.vertex_count, path.graph.vertex_count);
        assert_int_equal(found.pattern.edge_count, path.graph.edge_count);
        found.pattern = path.graph;
        add_line(&lines, &found);
    }
    step_path_free(job, &path);
    lode_job_free(job);
    return join_sorted(lines.lines);
}

static void append_graph(GString *text, GRand *random, uint32_t number) {
    SmallGraph graph = random_graph(random, (Recipe){pick(random, 3, 6), pick(random, 4, 7), 1,
                                                     pick(random, 1, 3), true, false});
    g_string_append_printf(text, "t # %u %c\n", number, "01"[number % 2]);
    for (uint32_t v = 0; v < graph.vertex_count; v++) {
        g_string_append_printf(text, "v %u %u\n", v, graph.labels[v]);
    }
    for (uint32_t e = 0; e < graph.edge_count; e++) {
        const lode_edge *edge = &graph.edges[e];
        g_string_append_printf(text, "e %u %u %u\n", edge->from, edge->to, edge->label / 3);
    }
}

static void append_tree(GString *text, GRand *random, uint32_t number) {
    uint32_t count = pick(random, 3, 7), depth = 0, length = 1;
    g_autoptr(GString) encoding = g_string_new("");
    g_string_append_printf(encoding, "%u", pick(random, 1, 3));
    for (uint32_t node = 1; node < count; node++, depth++, length++) {
        for (uint32_t up = pick(random, 0, depth); up > 0; up--, depth--, length++) {
            g_string_append(encoding, " -1");
        }
        g_string_append_printf(encoding, " %u", pick(random, 1, 3));
    }
    g_string_append_printf(text, "%u %u %u %u %s\n", number % 2, number, number, length,
                           encoding->str);
}

char *random_records(GRand *random, bool trees) {
    GString *text = g_string_new("");
    for (uint32_t number = 0, count = pick(random, 8, 14); number < count; number++) {
        (trees ? append_tree : append_graph)(text, random, number);
    }
    return g_string_free(text, FALSE);
}
