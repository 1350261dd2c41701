#include "filter/filter.h"
#include "lode/notation.h"
#include "model/job.h"
#include "model/query_options.h"
#include "model/sort_key.h"
#include "model/statistics.h"
#include "support/datasets.h"
#include "support/shell.h"
#include "support/small_graphs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_PATTERNS = 400
};

typedef struct {
    char *text;
    lode_graph *graph;
    uint32_t support, in_first_class;
} Pattern;

typedef struct {
    const lode_plan *plan;
    uint32_t count;
    Pattern patterns[MOST_PATTERNS];
} Result;

static lode_status collect(void *context, const lode_found *found) {
    Result *result = context;
    if (result->count == MOST_PATTERNS) {
        return LODE_CANCELLED;
    }
    result->patterns[result->count++] =
        (Pattern){lode_pattern_text(&result->plan->space, &found->pattern),
                  lode_graph_copy(&found->pattern), found->support, found->class_supports[0]};
    return LODE_OK;
}

static lode_plan *plan_of(const lode_dataset *data, lode_query query, const char *where) {
    lode_job *job = job_new_unlimited();
    lode_plan *plan = NULL;
    query.where = (char *)where;
    if (lode_plan_new(data, &query, job, &plan) != LODE_OK) {
        fail_msg("%s", lode_job_message(job));
    }
    lode_job_free(job);
    return plan;
}

static bool mine(const lode_plan *plan, Result *result) {
    lode_job *job = job_new_unlimited();
    result->plan = plan;
    result->count = 0;
    lode_status status = lode_mine(plan, false, collect, result, job);
    lode_job_free(job);
    return status == LODE_OK;
}

static void result_clear(Result *result) {
    for (uint32_t i = 0; i < result->count; i++) {
        free(result->patterns[i].text);
        lode_graph_free(result->patterns[i].graph);
    }
}

static void append_tree(GString *text, const SmallGraph *tree, uint32_t node) {
    g_string_append_printf(text, " %u", tree->labels[node]);
    for (uint32_t e = 0; e < tree->edge_count; e++) {
        if (tree->edges[e].from == node) {
            append_tree(text, tree, e + 1);
            g_string_append(text, " -1");
        }
    }
}

static lode_dataset *random_data(GRand *random, bool trees) {
    static const char *const labels[] = {"", " 1", " 2"};
    g_autoptr(GString) text = g_string_new("");
    for (uint32_t r = 0, records = pick(random, 3, 6); r < records; r++) {
        uint32_t class_name = r < 2 ? r : pick(random, 0, 1);
        Recipe recipe = {pick(random, 2, trees ? 7 : 5), pick(random, 2, 6),    trees || r % 2, 2,
                         g_rand_boolean(random),         g_rand_boolean(random)};
        SmallGraph graph = trees ? random_tree(random, recipe) : random_graph(random, recipe);
        if (trees) {
            g_string_append_printf(text, "%u %u %u %u", class_name, r, r, 2 * recipe.vertices - 1);
            append_tree(text, &graph, 0);
            g_string_append_c(text, '\n');
            continue;
        }
        g_string_append_printf(text, "t # %u %u\n", r, class_name);
        for (uint32_t v = 0; v < graph.vertex_count; v++) {
            g_string_append_printf(text, "v %u%s\n", v, labels[graph.labels[v]]);
        }
        for (const lode_edge *edge = graph.edges; edge < graph.edges + graph.edge_count; edge++) {
            g_string_append_printf(text, "e %u %u%s\n", edge->from, edge->to, labels[edge->label]);
        }
    }
    return dataset_of_text(text->str);
}

static lode_query random_query(GRand *random, bool trees) {
    lode_query query = lode_query_default();
    query.support = g_rand_boolean(random) ? "1" : "2";
    query.keep = (lode_keep)(pick(random, 0, 3) % 3);
    query.min_edges = pick(random, 0, 1);
    query.max_edges = pick(random, 0, 2) ? LODE_NONE : 3;
    query.focus = pick(random, 0, 3) ? NULL : "1";
    if (trees) {
        query.subtrees = g_rand_boolean(random) ? LODE_EMBEDDED : LODE_INDUCED;
        query.sibling_order = g_rand_boolean(random) ? LODE_ORDERED : LODE_UNORDERED;
    } else {
        query.direction = g_rand_boolean(random) ? LODE_DIRECTED : LODE_UNDIRECTED;
        query.components = pick(random, 0, 3) ? 1 : 2;
        query.blank = pick(random, 0, 4) ? LODE_BLANK_OWN : LODE_BLANK_ANY;
    }
    return query;
}

/* The measures of one pattern, worked out apart from the filter. */
typedef struct {
    int components, max_degree, depth, leaves, ones, edge_ones;
    bool directed_cycle;
} Measures;

static Measures measure(const lode_dataset *data, const lode_graph *graph) {
    Measures m = {0};
    uint32_t reaches[SMALL_SIZE] = {0}, joined[SMALL_SIZE] = {0};
    int degrees[SMALL_SIZE] = {0};
    for (uint32_t round = 0; round <= graph->edge_count; round++) {
        for (const lode_edge *edge = graph->edges; edge != graph->edges + graph->edge_count;
             edge++) {
            reaches[edge->from] |= reaches[edge->to] | 1U << edge->to;
            joined[edge->from] |= joined[edge->to] | 1U << edge->to | 1U << edge->from;
            joined[edge->to] |= joined[edge->from];
            degrees[edge->from] += round == 0;
            degrees[edge->to] += round == 0;
            m.edge_ones += round == 0 && strcmp(data->edge_labels.texts[edge->label], "1") == 0;
        }
    }
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        int ancestors = 0;
        for (uint32_t u = 0; u < v; u++) {
            ancestors += (int)(reaches[u] >> v & 1);
        }
        m.components += (joined[v] & ((1U << v) - 1)) == 0;
        m.max_degree = MAX(m.max_degree, degrees[v]);
        m.depth = MAX(m.depth, ancestors);
        m.leaves += reaches[v] == 0;
        m.ones += strcmp(data->vertex_labels.texts[graph->labels[v]], "1") == 0;
        m.directed_cycle |= reaches[v] >> v & 1;
    }
    return m;
}

typedef struct {
    const char *name;
    int numerator, denominator;
} Quantity;

/* The first four are compared with fractions, and the rest with whole numbers or each other. */
static Quantity quantity(const lode_plan *plan, const Pattern *pattern, uint32_t which) {
    const lode_dataset *data = plan->space.data;
    Measures m = measure(data, pattern->graph);
    int edges = (int)pattern->graph->edge_count, vertices = (int)pattern->graph->vertex_count;
    int pairs = vertices * (vertices - 1) / (plan->space.directed ? 1 : 2);
    Quantity quantities[] = {
        {"support", (int)pattern->support, (int)plan->population},
        {"support(\"0\")", (int)pattern->in_first_class, (int)data->class_sizes[0]},
        {"density", pairs ? edges : 0, MAX(pairs, 1)},
        {"avg_degree", 2 * edges, vertices},
        {"support", (int)pattern->support, 1},
        {"support('0')", (int)pattern->in_first_class, 1},
        {"edges", edges, 1},
        {"vertices", vertices, 1},
        {"components", m.components, 1},
        {"max_degree", m.max_degree, 1},
        {"count(\"1\")", m.ones, 1},
        {"count(absent)", 0, 1},
        data->trees ? (Quantity){"depth", m.depth, 1}
                    : (Quantity){"cycles", edges - vertices + m.components, 1},
        data->trees ? (Quantity){"leaves", m.leaves, 1}
                    : (Quantity){"count_edges(\"1\")", m.edge_ones, 1},
    };
    return quantities[which];
}

/* A random expression is written to `text`, and its truth for each pattern of `all` beside it. */
typedef struct {
    GRand *random;
    const Result *all;
    GString *text;
} Composer;

static void compose_comparison(Composer *composer, bool *truths) {
    static const char *const signs[] = {"<", "=", "<=", ">", "!=", ">="};
    const Result *all = composer->all;
    uint32_t which = pick(composer->random, 0, 13), sign = pick(composer->random, 0, 5);
    uint32_t other =
        which > 3 && pick(composer->random, 0, 5) == 0 ? pick(composer->random, 4, 13) : 0;
    int bound = (int)(which < 3    ? 25 * pick(composer->random, 0, 4)
                      : which == 3 ? 50 * pick(composer->random, 2, 5)
                                   : 100 * pick(composer->random, 0, 3));
    g_string_append_printf(composer->text, "%s %s ", quantity(all->plan, all->patterns, which).name,
                           signs[sign]);
    if (other) {
        g_string_append(composer->text, quantity(all->plan, all->patterns, other).name);
    } else if (which > 3) {
        g_string_append_printf(composer->text, "%d", bound / 100);
    } else if (which < 3 && g_rand_boolean(composer->random)) {
        g_string_append_printf(composer->text, "%d%%", bound);
    } else {
        g_string_append_printf(composer->text, "%d.%02d", bound / 100, bound % 100);
    }
    for (uint32_t i = 0; i < all->count; i++) {
        Quantity left = quantity(all->plan, &all->patterns[i], which);
        int right = other ? 100 * quantity(all->plan, &all->patterns[i], other).numerator : bound;
        int difference = 100 * left.numerator - right * left.denominator;
        truths[i] = (sign + 1) & (difference < 0 ? 1U : difference == 0 ? 2U : 4U);
    }
}

static void compose_predicate(Composer *composer, bool *truths) {
    const Result *all = composer->all;
    const lode_space *space = &all->plan->space;
    const Pattern *typed = &all->patterns[pick(composer->random, 0, all->count - 1)];
    uint32_t kind = pick(composer->random, 0, space->data->trees || space->directed ? 2 : 1);
    if (kind < 2) {
        g_string_append_printf(composer->text, "%s(\"%s\")", kind ? "within" : "contains",
                               typed->text);
    } else {
        g_string_append(composer->text, space->data->trees ? "root = \"1\"" : "has_directed_cycle");
    }
    for (uint32_t i = 0; i < all->count; i++) {
        const lode_graph *graph = all->patterns[i].graph;
        truths[i] = kind == 0   ? matches_by_definition(space, typed->graph, graph) > 0
                    : kind == 1 ? matches_by_definition(space, graph, typed->graph) > 0
                    : space->data->trees
                        ? strcmp(space->data->vertex_labels.texts[graph->labels[0]], "1") == 0
                        : measure(space->data, graph).directed_cycle;
    }
}

typedef enum {
    BY_OR,
    BY_AND,
    BY_NOT,
    ALONE
} Binding;

/* It writes only the parentheses that precedence calls for. */
static void compose(Composer *composer, int levels, Binding outer, bool *truths) {
    Binding binding = levels == 0 ? ALONE : (Binding)pick(composer->random, BY_OR, ALONE);
    bool second[MOST_PATTERNS] = {0};
    if (binding == ALONE) {
        (pick(composer->random, 0, 2) ? compose_comparison : compose_predicate)(composer, truths);
        return;
    }
    g_string_append(composer->text, binding < outer ? "(" : "");
    if (binding != BY_NOT) {
        compose(composer, levels - 1, binding, truths);
    }
    g_string_append(composer->text, binding == BY_NOT   ? "not "
                                    : binding == BY_AND ? " and "
                                                        : " or ");
    compose(composer, levels - 1, binding, second);
    g_string_append(composer->text, binding < outer ? ")" : "");
    for (uint32_t i = 0; i < composer->all->count; i++) {
        truths[i] = binding == BY_NOT   ? !second[i]
                    : binding == BY_AND ? truths[i] && second[i]
                                        : truths[i] || second[i];
    }
}

static void assert_selects(const lode_plan *plan, const Result *all, const bool *truths) {
    static Result found;
    assert_true(mine(plan, &found));
    uint32_t wanted = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        const Pattern *expected = &all->patterns[i];
        bool present = false;
        for (const Pattern *pattern = found.patterns; pattern < found.patterns + found.count;
             pattern++) {
            present |= strcmp(pattern->text, expected->text) == 0 &&
                       pattern->support == expected->support &&
                       pattern->in_first_class == expected->in_first_class;
        }
        if (present != truths[i]) {
            fail_msg("%s is wrong about %s", filter_condition(plan->filter, 0).text,
                     expected->text);
        }
        wanted += truths[i];
    }
    assert_int_equal(found.count, wanted);
    result_clear(&found);
}

/* The class must be true of every pattern and every larger one. */
static void assert_class_holds(const Filter *filter, const Result *all, const bool *truths,
                               GRand *random) {
    const char *name = filter_condition(filter, 0).class_name;
    bool constant = g_str_has_prefix(name, "constant");
    bool anti = constant || g_str_has_prefix(name, "anti"),
         mono = constant || g_str_has_prefix(name, "mono");
    for (int round = 0; round < 30; round++) {
        uint32_t small = pick(random, 0, all->count - 1), large = pick(random, 0, all->count - 1);
        if (truths[small] != truths[large] && (truths[large] ? anti : mono)) {
            assert_int_equal(matches_by_definition(&all->plan->space, all->patterns[small].graph,
                                                   all->patterns[large].graph),
                             0);
        }
    }
}

static void check_expressions(GRand *random, const lode_dataset *data, lode_query query,
                              const Result *all) {
    bool truths[2][MOST_PATTERNS] = {{0}};
    lode_plan *plans[2] = {NULL, NULL};
    for (int round = 0; round < 8; round++) {
        int now = round % 2;
        g_autoptr(GString) text = g_string_new("");
        compose(&(Composer){random, all, text}, round % 4, BY_OR, truths[now]);
        lode_plan_free(plans[now]);
        plans[now] = plan_of(data, query, text->str);
        filter_set_pushing(plans[now]->filter, round != 7);
        assert_selects(plans[now], all, truths[now]);
        assert_class_holds(plans[now]->filter, all, truths[now], random);
        bool implied = round > 0 && filter_implies(plans[now]->filter, plans[!now]->filter);
        for (uint32_t i = 0; implied && i < all->count; i++) {
            assert_true(!truths[now][i] || truths[!now][i]);
        }
    }
    lode_plan_free(plans[0]);
    lode_plan_free(plans[1]);
}

static void pushing_gives_what_filtering_afterwards_does(G_GNUC_UNUSED void **state) {
    static Result all;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int checked = 0;
    for (int round = 0; round < 400; round++) {
        lode_dataset *data = random_data(random, round % 3 == 0);
        lode_query query = random_query(random, data->trees);
        lode_plan *plan = plan_of(data, query, NULL);
        if (mine(plan, &all) && all.count > 1) {
            check_expressions(random, data, query, &all);
            checked++;
        }
        result_clear(&all);
        lode_plan_free(plan);
        lode_dataset_free(data);
    }
    assert_true(checked > 200);
}

static const char two_graphs[] = "t # 0 yes\nv 0 A\nv 1 B\nv 2 A\ne 0 1 x\ne 1 2 x\n"
                                 "t # 1 no\nv 0 A\nv 1 C\ne 0 1 y\n";

static lode_plan *plan_for(const lode_dataset *data, const char *where) {
    lode_query query = lode_query_default();
    query.support = "1";
    return plan_of(data, query, where);
}

static void conditions_are_classed(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {
        {"edges <= 8", "anti-monotone"},
        {"3 < edges", "monotone"},
        {"edges = 3", "none of these"},
        {"cycles = 0", "anti-monotone"},
        {"density >= 0.5", "none of these"},
        {"count(\"A\") = 0", "anti-monotone, succinct"},
        {"count(\"A\") >= 1 or count_edges(\"x\") > 0", "monotone, succinct"},
        {"count(\"A\") >= 2", "monotone"},
        {"not contains(\"A-[x]-B\") and support(\"yes\") >= 50%", "anti-monotone"},
        {"support <= 1 and not within(\"A\")", "monotone"},
        {"edges <= 8 or vertices >= 2", "none of these"},
    };
    lode_dataset *data = dataset_of_text(two_graphs);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        lode_plan *plan = plan_for(data, cases[i][0]);
        assert_string_equal(filter_condition(plan->filter, 0).class_name, cases[i][1]);
        lode_plan_free(plan);
    }
    lode_dataset_free(data);
}

static void bounds_and_limits_are_derived(G_GNUC_UNUSED void **state) {
    lode_dataset *data = dataset_of_text(two_graphs);
    lode_query query = lode_query_default();
    lode_plan *plan = plan_for(data, "not edges > 4.5 and (support > 50% or support = 2) and "
                                     "count(C) < 1 and contains(A-[x]-B)");
    FilterBounds bounds = filter_bounds(plan->filter);
    assert_int_equal(bounds.max_edges, 4);
    assert_int_equal(bounds.min_support, 2);
    assert_int_equal(bounds.required_label, lode_names_find(&data->vertex_labels, "B"));
    assert_true(bounds.forbidden_vertices[lode_names_find(&data->vertex_labels, "C")]);
    assert_null(bounds.forbidden_edges);

    assert_int_equal(filter_move_to_limits(plan->filter, &query), 2);
    assert_int_equal(query.max_edges, 4);
    assert_string_equal(query.exclude[0], "C");
    assert_string_equal(query.where, "(support > 50% or support = 2) and contains(A-[x]-B)");

    lode_plan *wider = plan_for(data, "edges < 6 and (cycles = 1 or contains('A-[x]-B'))");
    assert_true(filter_implies(plan->filter, wider->filter));
    assert_false(filter_implies(wider->filter, plan->filter));
    lode_plan_free(wider);
    lode_plan_free(plan);
    query_clear(&query);
    lode_dataset_free(data);
}

static void assert_completes(const lode_plan *plan, const char *typed, const char *expected) {
    size_t start = 0;
    g_auto(GStrv) completions = filter_complete(plan, typed, strlen(typed), &start);
    g_autofree char *joined = g_strjoinv("|", completions);
    g_autofree char *line = g_strdup_printf("%.*s%s", (int)start, typed, joined);
    assert_string_equal(line, expected);
}

static void the_prompt_completes_terms_and_labels(G_GNUC_UNUSED void **state) {
    lode_dataset *data = dataset_of_text(two_graphs);
    lode_plan *plan = plan_for(data, NULL);
    assert_completes(plan, "not (de", "not (density ");
    assert_completes(plan, "edges > 1 ", "edges > 1 and |or ");
    assert_completes(plan, "count_edges(\"", "count_edges(\"x\") |y\") ");
    assert_completes(plan, "support('y", "support('yes') ");
    assert_completes(plan, "edges > ", "edges > ");
    lode_plan_free(plan);
    lode_dataset_free(data);
}

static void mistakes_get_a_caret_and_a_suggestion(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {
        {"edges > 1 and cylces = 0",
         "\"cycles\"?\n  edges > 1 and cylces = 0\n                ^^^^^^"},
        {"edges > 1 adn edges < 3", "\"and\"?"},
        {"depth < 2", "is for trees"},
        {"support(\"yess\") > 1", "\"yes\"?"},
        {"support > 150%", "at most 100%"},
        {"edges > 5%", "percentages"},
        {"(edges > 1", "never closed"},
        {"1 < edges < 3", "range"},
        {"count(\"A) > 1", "quote"},
        {"contains(\"A-\")", "  A-\n    ^"},
        {"edges > 123456789012345678901234567890", "too many digits"},
    };
    lode_dataset *data = dataset_of_text(two_graphs);
    lode_plan *plan = plan_for(data, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        lode_job *job = job_new_unlimited();
        Filter *filter = NULL;
        assert_int_equal(filter_parse(plan, cases[i][0], job, &filter), LODE_BAD_QUERY);
        assert_contains(lode_job_message(job), cases[i][1]);
        lode_job_free(job);
    }
    lode_plan_free(plan);
    lode_dataset_free(data);
}

static void the_report_counts_what_was_pruned(G_GNUC_UNUSED void **state) {
    g_free(scratch_file("two.txt", two_graphs));
    ShellRun run = shell_expect(
        0, "lode mine two.txt -s 1 -v --where 'count(B) > 0 and max_degree < 2 and count(b) = 0'");
    assert_contains(run.out, "A-[x]-B\n\n1 ");
    assert_contains(run.err, "did you mean \"B\"?");
    assert_contains(run.err,
                    "[monotone, succinct]  drops records that lack it; records dropped: 1");
    assert_contains(run.err, "max_degree < 2  [anti-monotone]  cuts branches; branches cut: 1");
}

static double choose(uint32_t n, uint32_t k) {
    return k > n ? 0 : k == 0 ? 1 : choose(n - 1, k - 1) * n / k;
}

static void p_values_are_fishers(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (int round = 0; round < 3000; round++) {
        Contrast table = {.size = pick(random, 0, 20), .other_size = pick(random, 0, 20)};
        table.support = pick(random, 0, table.size);
        table.other_support = pick(random, 0, table.other_size);
        uint32_t holders = table.support + table.other_support;
        double observed =
            choose(table.size, table.support) * choose(table.other_size, table.other_support);
        double mass = 0;
        for (uint32_t k = 0; k <= holders; k++) {
            double ways = choose(table.size, k) * choose(table.other_size, holders - k);
            mass += ways <= observed ? ways : 0;
        }
        double expected = log10(mass / choose(table.size + table.other_size, holders));
        assert_true(fabs(contrast_log10_p(&table) - expected) < 1e-9);
    }
    /* 2 over (400,000 choose 200,000), which Stirling's formula puts at 1.59e-120409. */
    assert_string_equal(
        p_value_text(contrast_log10_p(&(Contrast){0, 200000, 200000, 0, 200000})).text,
        "1.59e-120409");
}

static void sort_keys_put_the_best_first(G_GNUC_UNUSED void **state) {
    static const struct {
        const char *text;
        bool rare_first;
    } cases[] = {{"support", false},   {"-support", true},      {"p", false},
                 {"enrichment", true}, {"support:no", false},   {"support(\"no\"):asc", true},
                 {"edges", true},      {"vertices:asc", false}, {"others", true}};
    lode_dataset *data = dataset_of_text(two_graphs);
    lode_plan *plan = plan_for(data, NULL);
    lode_job *job = job_new_unlimited();
    lode_found rare = {{3, 2, NULL, NULL}, 1, (uint32_t[]){0, 1}, NULL, 0};
    lode_found common = {{1, 0, NULL, NULL}, 2, (uint32_t[]){1, 1}, NULL, 0};
    SortKey key, again;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_int_equal(sort_key_parse(plan, cases[i].text, job, &key), LODE_OK);
        assert_int_equal(sort_key_value(plan, key, &rare) < sort_key_value(plan, key, &common),
                         cases[i].rare_first);
        g_autofree char *text = sort_key_text(plan, key);
        assert_int_equal(sort_key_parse(plan, text, job, &again), LODE_OK);
        assert_true(again.kind == key.kind && again.reversed == key.reversed);
    }
    assert_int_equal(sort_key_parse(plan, "suport", job, &key), LODE_BAD_QUERY);
    assert_contains(lode_job_message(job), "\"support\"?");
    lode_job_free(job);
    lode_plan_free(plan);
    lode_dataset_free(data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pushing_gives_what_filtering_afterwards_does),
        cmocka_unit_test(conditions_are_classed),
        cmocka_unit_test(bounds_and_limits_are_derived),
        cmocka_unit_test(the_prompt_completes_terms_and_labels),
        cmocka_unit_test(mistakes_get_a_caret_and_a_suggestion),
        cmocka_unit_test(the_report_counts_what_was_pruned),
        cmocka_unit_test(p_values_are_fishers),
        cmocka_unit_test(sort_keys_put_the_best_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
