/* The graph miner against brute force, on seeded random data, in every combination of variants. */
#include "lode/mine.h"
#include "support/brute_graphs.h"
#include "support/datasets.h"
#include "support/testing.h"

#include <stdlib.h>

enum {
    DIRECTED = 1,
    MULTIGRAPH = 2,
    BLANKS = 4,
    COMPONENTS = 8,
    LIMITS = 16,
    CLASSES = 32,
    SYMMETRIC = 64,
    RING = 128,
    ALL_FEATURES = 255,
};

typedef struct {
    GRand *random;
    unsigned features;
    char *text;
    lode_dataset *data;
    lode_query query;
    char support[8];
    lode_job *job;
    lode_plan *plan;
} Case;

static uint32_t below(Case *c, uint32_t bound) {
    return (uint32_t)g_rand_int_range(c->random, 0, (gint32)bound);
}

static lode_label random_label(Case *c, uint32_t kinds) {
    return (c->features & BLANKS) && below(c, 7) == 0 ? LODE_BLANK : 1 + below(c, kinds);
}

static void add_edge(Case *c, TinyGraph *graph, lode_edge edge) {
    bool allowed = graph->edge_count < (c->features & (BLANKS | COMPONENTS) ? 6 : 8);
    if (!(c->features & MULTIGRAPH)) {
        allowed = allowed && edge.from != edge.to;
        for (uint32_t e = 0; e < graph->edge_count; e++) {
            lode_edge other = graph->edges[e];
            allowed = allowed && !(other.from == edge.from && other.to == edge.to) &&
                      !(other.from == edge.to && other.to == edge.from);
        }
    }
    if (allowed) {
        graph->edges[graph->edge_count++] = edge;
    }
}

static TinyGraph base_graph(Case *c) {
    TinyGraph graph = {.vertex_count = 4 + below(c, 4)};
    uint32_t size = graph.vertex_count, ring = c->features & RING ? size - below(c, 2) : 0;
    uint32_t vertex_kinds = c->features & SYMMETRIC ? 1 : 1 + below(c, ring ? 7 : 3);
    uint32_t edge_kinds = c->features & SYMMETRIC ? 1 : 1 + below(c, 2);
    for (uint32_t v = 0; v < size; v++) {
        graph.labels[v] = random_label(c, vertex_kinds);
        if (v < ring) {
            add_edge(c, &graph, (lode_edge){v, (v + 1) % ring, random_label(c, edge_kinds)});
        } else if (v > 0) {
            add_edge(c, &graph, (lode_edge){below(c, v), v, random_label(c, edge_kinds)});
        }
    }
    for (uint32_t more = below(c, 4); more > 0; more--) {
        add_edge(c, &graph,
                 (lode_edge){below(c, size), below(c, size), random_label(c, edge_kinds)});
    }
    return graph;
}

/* Rings that are closed in one record and open in another catch an unsound early termination. */
static TinyGraph relative_of(Case *c, const TinyGraph *base) {
    TinyGraph graph = *base;
    graph.edge_count = 0;
    for (uint32_t e = 0; e < base->edge_count; e++) {
        lode_edge edge = base->edges[e];
        uint32_t change = below(c, 14);
        if (change == 0 && graph.vertex_count < 9) {
            graph.labels[graph.vertex_count] = graph.labels[edge.to];
            edge.to = graph.vertex_count++;
        } else if (change == 1) {
            edge.to = below(c, graph.vertex_count);
        }
        if (change != 2) {
            add_edge(c, &graph, edge);
        }
    }
    return graph;
}

static void append_label(GString *text, lode_label label) {
    g_string_append_printf(text, label == LODE_BLANK ? "\n" : " %u\n", label);
}

/* Some records get lone vertices between the real ones, since large records are searched in
 * another way than small ones. */
static void append_record(Case *c, GString *text, const TinyGraph *graph, uint32_t position) {
    g_string_append_printf(text, "t # %u", position);
    append_label(text, c->features & CLASSES ? 1 + position % 2 : LODE_BLANK);
    uint32_t padding = below(c, 3) == 0 ? 31 : 0,
             shift = below(c, 2) * below(c, graph->vertex_count);
    for (uint32_t i = 0; i < graph->vertex_count; i++) {
        uint32_t v = (i + shift) % graph->vertex_count;
        g_string_append_printf(text, "v %u", v);
        append_label(text, graph->labels[v]);
        for (uint32_t lone = 0; lone < padding; lone++) {
            g_string_append_printf(text, "v %u 1\n", 100 * (i + 1) + lone);
        }
    }
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        g_string_append_printf(text, "e %u %u", graph->edges[e].from, graph->edges[e].to);
        append_label(text, graph->edges[e].label);
    }
}

static void choose_limit(Case *c) {
    static char *label[] = {"2", NULL};
    lode_query *query = &c->query;
    switch (below(c, 6)) {
    case 0:
        query->max_edges = 2 + below(c, 4);
        break;
    case 1:
        query->max_vertices = 2 + below(c, 5);
        break;
    case 2:
        query->max_degree = 1 + below(c, 3);
        break;
    case 3:
        query->shape = below(c, 2) ? LODE_SHAPE_TREE : LODE_SHAPE_PATH;
        break;
    case 4:
        query->exclude = label;
        break;
    default:
        query->exclude_edge = label;
    }
}

static void choose_query(Case *c, uint32_t records) {
    lode_query *query = &c->query;
    *query = lode_query_default();
    g_snprintf(c->support, sizeof c->support, "%u",
               1 + below(c, MIN(records, c->features & CLASSES ? 2 : 3)));
    query->support = c->support;
    query->min_edges = below(c, 3);
    query->direction = c->features & DIRECTED ? LODE_DIRECTED : LODE_UNDIRECTED;
    query->focus = c->features & CLASSES ? "1" : NULL;
    query->components = c->features & COMPONENTS ? 2 + below(c, 2) : 1;
    if (c->features & BLANKS) {
        query->blank = below(c, 4) ? LODE_BLANK_ANY : LODE_BLANK_OWN;
        query->ignore_labels = below(c, 3) ? LODE_IGNORE_NONE : 1 + below(c, 3);
    }
    for (uint32_t limits = c->features & LIMITS ? 1 + below(c, 2) : 0; limits > 0; limits--) {
        choose_limit(c);
    }
}

static void case_init(Case *c, uint32_t seed, unsigned always, unsigned sometimes) {
    *c = (Case){.random = g_rand_new_with_seed(seed * 256 + always)};
    c->features = always | (sometimes & below(c, 256) & below(c, 256));
    TinyGraph base = base_graph(c);
    GString *text = g_string_new("");
    uint32_t records = 2 + below(c, 4);
    for (uint32_t position = 0; position < records; position++) {
        TinyGraph graph = below(c, 6) == 0 ? base_graph(c) : relative_of(c, &base);
        append_record(c, text, &graph, position);
    }
    c->text = g_string_free(text, FALSE);
    c->data = dataset_of_text(c->text);
    choose_query(c, records);
    c->job = lode_job_new(&(lode_job_options){.threads = seed % 8 == 0 ? 3 : 1});
    assert_int_equal(lode_plan_new(c->data, &c->query, c->job, &c->plan), LODE_OK);
}

static void case_free(Case *c) {
    lode_plan_free(c->plan);
    lode_job_free(c->job);
    lode_dataset_free(c->data);
    g_free(c->text);
    g_rand_free(c->random);
}

static lode_status collect(void *context, const lode_found *found) {
    TinyGraph pattern = tiny_graph_of(&found->pattern);
    pattern.support = found->support;
    for (uint32_t i = 0; i < found->record_count; i++) {
        pattern.holders |= UINT64_C(1) << found->records[i];
    }
    g_array_append_vals(context, &pattern, 1);
    return LODE_OK;
}

static GArray *mine(Case *c, lode_keep keep, uint32_t top) {
    lode_plan plan = *c->plan;
    plan.keep = keep;
    plan.top = top;
    GArray *found = g_array_new(FALSE, FALSE, sizeof(TinyGraph));
    assert_int_equal(lode_mine(&plan, true, collect, found, c->job), LODE_OK);
    return found;
}

static void require(const Case *c, bool condition, const char *what, lode_keep keep) {
    if (!condition) {
        print_error("%s", c->text);
        fail_msg("%s, with features %u, keep %d and support %s", what, c->features, keep,
                 c->support);
    }
}

/* Takes each of `found` out of `expected`, where it must be. */
static void cross_off(const Case *c, const GArray *found, GArray *expected, lode_keep keep) {
    for (guint i = 0; i < found->len; i++) {
        const TinyGraph *pattern = &g_array_index(found, TinyGraph, i);
        guint j = 0;
        for (; j < expected->len; j++) {
            const TinyGraph *other = &g_array_index(expected, TinyGraph, j);
            if (pattern->holders == other->holders && pattern->support == other->support &&
                tiny_graphs_isomorphic(pattern, other, c->plan->space.directed)) {
                break;
            }
        }
        require(c, j < expected->len, "a pattern is wrong or repeated", keep);
        g_array_remove_index_fast(expected, j);
    }
}

static bool is_better(const TinyGraph *a, const TinyGraph *b) {
    return a->support != b->support ? a->support > b->support : a->edge_count < b->edge_count;
}

static void check_top(Case *c, lode_keep keep, GArray *expected) {
    uint32_t top = 1 + below(c, expected->len + 1);
    GArray *found = mine(c, keep, top);
    require(c, found->len == MIN(top, expected->len), "top-K has the wrong size", keep);
    cross_off(c, found, expected, keep);
    g_array_append_vals(found, expected->data, expected->len);
    for (guint i = 1; i < found->len; i++) {
        const TinyGraph *patterns = &g_array_index(found, TinyGraph, 0);
        require(c, !is_better(&patterns[i], &patterns[MIN(i, top) - 1]), "top-K is out of order",
                keep);
    }
    g_array_unref(found);
}

/* LODE_TEST_ROUNDS makes a longer run. */
static uint32_t rounds(uint32_t usual) {
    const char *factor = getenv("LODE_TEST_ROUNDS");
    return usual * (factor ? (uint32_t)strtoul(factor, NULL, 10) : 1);
}

static void check_family(unsigned always, unsigned sometimes, uint32_t cases) {
    for (uint32_t seed = 0; seed < rounds(cases); seed++) {
        Case c;
        case_init(&c, seed, always, sometimes);
        for (lode_keep keep = LODE_KEEP_ALL; keep <= LODE_KEEP_MAXIMAL; keep++) {
            GArray *expected = brute_force_graphs(c.plan, keep);
            GArray *left = g_array_copy(expected);
            GArray *found = mine(&c, keep, LODE_NONE);
            cross_off(&c, found, left, keep);
            require(&c, left->len == 0, "a pattern is missing", keep);
            if (seed % 3 == keep) {
                check_top(&c, keep, expected);
            }
            g_array_unref(found);
            g_array_unref(left);
            g_array_unref(expected);
        }
        case_free(&c);
    }
}

static void plain_graphs_match_brute_force(void **state) {
    (void)state;
    check_family(0, SYMMETRIC, 100);
    check_family(RING, SYMMETRIC, 150);
}

static void each_variant_matches_brute_force(void **state) {
    (void)state;
    for (unsigned feature = DIRECTED; feature <= CLASSES; feature *= 2) {
        check_family(feature, SYMMETRIC | RING, 60);
    }
}

static void mixed_variants_match_brute_force(void **state) {
    (void)state;
    check_family(0, ALL_FEATURES, 200);
    check_family(MULTIGRAPH | BLANKS, ALL_FEATURES, 30);
}

static void closed_patterns_give_every_support(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < rounds(100); seed++) {
        Case c;
        case_init(&c, seed, 0, ALL_FEATURES);
        GArray *frequent = mine(&c, LODE_KEEP_ALL, LODE_NONE);
        GArray *closed = mine(&c, LODE_KEEP_CLOSED, LODE_NONE);
        for (guint i = 0; i < frequent->len; i++) {
            const TinyGraph *pattern = &g_array_index(frequent, TinyGraph, i);
            uint32_t support = 0;
            for (guint j = 0; j < closed->len; j++) {
                const TinyGraph *larger = &g_array_index(closed, TinyGraph, j);
                if (larger->support > support &&
                    tiny_graph_contains(larger, pattern, c.plan->space.directed)) {
                    support = larger->support;
                }
            }
            assert_int_equal(support, pattern->support);
        }
        g_array_unref(closed);
        g_array_unref(frequent);
        case_free(&c);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_graphs_match_brute_force),
        cmocka_unit_test(each_variant_matches_brute_force),
        cmocka_unit_test(mixed_variants_match_brute_force),
        cmocka_unit_test(closed_patterns_give_every_support),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
