/* The graph miner on data too large for brute force: against the matcher, against itself by another
 * route, and on shapes whose answer is known. */
#include "lode/lode.h"
#include "mine/search.h"
#include "support/datasets.h"
#include "support/testing.h"

#include <stdlib.h>

typedef struct {
    lode_dataset *data;
    lode_job *job;
    lode_plan *plan;
    GString *lines; /* a pattern's support and text to a line, in search order */
    uint64_t patterns, support_sum;
    uint32_t most_edges;
} Run;

static lode_status record_pattern(void *context, const lode_found *found) {
    Run *run = context;
    char *text = lode_pattern_text(&run->plan->space, &found->pattern);
    g_string_append_printf(run->lines, "%u %s\n", found->support, text);
    free(text);
    run->patterns++;
    run->support_sum += found->support;
    run->most_edges = MAX(run->most_edges, found->pattern.edge_count);
    return LODE_OK;
}

static Run run_new(const char *text, const lode_query *query, lode_job_options options) {
    Run run = {
        .data = dataset_of_text(text), .job = lode_job_new(&options), .lines = g_string_new("")};
    assert_int_equal(lode_plan_new(run.data, query, run.job, &run.plan), LODE_OK);
    return run;
}

static Run mine(const char *text, const lode_query *query, unsigned threads) {
    Run run = run_new(text, query, (lode_job_options){.threads = threads, .memory = 256 << 20});
    assert_int_equal(lode_mine(run.plan, false, record_pattern, &run, run.job), LODE_OK);
    return run;
}

static void run_free(Run *run) {
    g_string_free(run->lines, TRUE);
    lode_plan_free(run->plan);
    lode_job_free(run->job);
    lode_dataset_free(run->data);
}

static lode_query query_of(char *support, lode_keep keep) {
    lode_query query = lode_query_default();
    query.support = support;
    query.keep = keep;
    return query;
}

/* Random graphs of many sizes and densities. `padding` lone vertices make every record too large
 * for masks, and change nothing else. */
static char *random_graphs(uint32_t seed, uint32_t records, uint32_t padding) {
    GRand *random = g_rand_new_with_seed(seed);
    GString *text = g_string_new("");
    for (uint32_t r = 0; r < records; r++) {
        gint32 size = g_rand_int_range(random, 3, r % 40 == 0 ? 70 : 22);
        g_string_append_printf(text, "t # %u\n", r);
        for (gint32 v = 0; v < size + (gint32)padding; v++) {
            g_string_append_printf(text, "v %d %s\n", v,
                                   v >= size                        ? "lone"
                                   : g_rand_int_range(random, 0, 5) ? "a"
                                                                    : "b");
        }
        for (gint32 e = 1; e < size + (r % 10 == 0 ? size / 2 : 1); e++) {
            gint32 to = e < size ? e : g_rand_int_range(random, 1, size);
            gint32 from = g_rand_int_range(random, MAX(to - 4, 0), to);
            bool flip = g_rand_int_range(random, 0, 4) == 0;
            g_string_append_printf(text, "e %d %d %s\n", flip ? to : from, flip ? from : to,
                                   g_rand_int_range(random, 0, 9) ? "x" : "y");
        }
    }
    g_rand_free(random);
    return g_string_free(text, FALSE);
}

static void batches_and_lists_find_the_same(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 6; seed++) {
        lode_query query = query_of(seed < 3 ? "5%" : "2%", seed % 3);
        query.direction = seed < 3 ? LODE_UNDIRECTED : LODE_DIRECTED;
        char *small = random_graphs(seed, 200, 0), *large = random_graphs(seed, 200, 64);
        Run batched = mine(small, &query, 1), listed = mine(large, &query, 1);
        assert_true(batched.patterns > 200);
        assert_string_equal(batched.lines->str, listed.lines->str);
        run_free(&batched);
        run_free(&listed);
        g_free(small);
        g_free(large);
    }
}

static lode_status check_holders(void *context, const lode_found *found) {
    Run *run = context;
    lode_matcher *matcher = lode_matcher_new(&run->plan->space, &found->pattern, run->job);
    uint32_t listed = 0;
    for (uint32_t r = 0; r < run->data->record_count; r++) {
        lode_graph record = lode_record(run->data, r);
        bool is_listed = listed < found->record_count && found->records[listed] == r;
        assert_int_equal(is_listed, lode_matcher_holds(matcher, &record));
        listed += is_listed;
    }
    assert_int_equal(listed, found->support);
    lode_matcher_free(matcher);
    run->patterns++;
    return LODE_OK;
}

static void holders_agree_with_the_matcher(void **state) {
    (void)state;
    char *text = random_graphs(7, 150, 0);
    lode_query query = query_of("8%", LODE_KEEP_ALL);
    Run run = run_new(text, &query, (lode_job_options){.threads = 1});
    assert_int_equal(lode_mine(run.plan, true, check_holders, &run, run.job), LODE_OK);
    assert_true(run.patterns > 100);
    run_free(&run);
    g_free(text);
}

/* The small budget leaves room for little waiting output, so tasks are put back again and again. */
static void order_is_the_same_on_any_number_of_threads(void **state) {
    (void)state;
    char *text = random_graphs(8, 30, 0);
    lode_query query = query_of("2", LODE_KEEP_ALL);
    Run alone = mine(text, &query, 1);
    assert_true(alone.patterns > 5000);
    for (unsigned threads = 2; threads < 10; threads += 3) {
        Run shared =
            run_new(text, &query,
                    (lode_job_options){.threads = threads, .memory = threads == 2 ? 8 << 20 : 0});
        assert_int_equal(lode_mine(shared.plan, false, record_pattern, &shared, shared.job),
                         LODE_OK);
        assert_string_equal(shared.lines->str, alone.lines->str);
        run_free(&shared);
    }
    run_free(&alone);
    g_free(text);
}

static void a_search_that_explodes_stops_at_the_budget(void **state) {
    (void)state;
    char *text = random_graphs(9, 41, 0);
    lode_query query = query_of("1", LODE_KEEP_ALL);
    query.components = 3;
    Run run = run_new(text, &query, (lode_job_options){.threads = 2, .memory = 2 << 20});
    Sink sink = {0};
    assert_int_equal(search_run(run.plan, &sink, NULL, run.job), LODE_OUT_OF_MEMORY);
    assert_non_null(strstr(lode_job_message(run.job), "the search had reached patterns of"));
    run_free(&run);
    g_free(text);
}

typedef enum {
    STAR,
    SPIDER,
    RING,
    BINARY_TREE,
    CLIQUE,
    WEB
} Shape;

static void append_edges(GString *text, Shape shape, uint32_t size, uint32_t v) {
    for (uint32_t u = 0; u < v; u++) {
        bool joined = shape == STAR          ? u == 0
                      : shape == SPIDER      ? u == (v % 2 ? 0 : v - 1)
                      : shape == BINARY_TREE ? u == (v - 1) / 2
                      : shape == RING        ? u + 1 == v || (u == 0 && v + 1 == size)
                      : shape == WEB         ? u + 1 == v || u == v * 7 % 11 + v / 2 - 12
                                             : true;
        if (joined) {
            g_string_append_printf(text, "e %u %u\n", u, v);
        }
    }
}

/* Two records with the same shape. Each has a pendant edge of its own, so they are not equal. */
static char *two_copies(Shape shape, uint32_t size) {
    GString *text = g_string_new("");
    for (uint32_t copy = 0; copy < 2; copy++) {
        g_string_append_printf(text, "t # %u\nv %u own%u\n", copy, size, copy);
        for (uint32_t v = 0; v < size; v++) {
            g_string_append_printf(text, "v %u %u\n", v, shape == WEB ? v : 0);
            append_edges(text, shape, size, v);
        }
        g_string_append_printf(text, "e 0 %u\n", size);
    }
    return g_string_free(text, FALSE);
}

static void check_shape(Shape shape, uint32_t size, lode_keep keep, uint64_t patterns,
                        uint32_t most_edges) {
    char *text = two_copies(shape, size);
    lode_query query = query_of("2", keep);
    Run run = mine(text, &query, 1);
    assert_int_equal(run.patterns, patterns);
    assert_int_equal(run.most_edges,
                     most_edges ? most_edges : lode_record(run.data, 0).edge_count - 1);
    run_free(&run);
    g_free(text);
}

static void symmetric_and_large_patterns_do_not_explode(void **state) {
    (void)state;
    check_shape(STAR, 101, LODE_KEEP_ALL, 100, 100);
    check_shape(STAR, 101, LODE_KEEP_CLOSED, 1, 100);
    check_shape(SPIDER, 41, LODE_KEEP_CLOSED, 1, 40);
    check_shape(BINARY_TREE, 127, LODE_KEEP_CLOSED, 1, 126);
    check_shape(RING, 80, LODE_KEEP_ALL, 80, 80);
    check_shape(RING, 300, LODE_KEEP_CLOSED, 1, 300);
    check_shape(CLIQUE, 6, LODE_KEEP_ALL, 1 + 2 + 6 + 21 + 112, 15);
    check_shape(CLIQUE, 8, LODE_KEEP_MAXIMAL, 1, 28);
    check_shape(WEB, 160, LODE_KEEP_CLOSED, 1, 0);
}

/* No symmetry of the data relates the hub's leaves, so stars have too many embeddings to list. */
static void hubs_fall_back_on_the_matcher(void **state) {
    (void)state;
    enum {
        LEAVES = 30
    };
    GString *text = g_string_new("");
    for (uint32_t copy = 0; copy < 2; copy++) {
        g_string_append_printf(text, "t # %u\nv hub hub\n", copy);
        for (uint32_t v = 0; v < LEAVES; v++) {
            g_string_append_printf(text, "v l%u leaf\nv t%u tag%u.%u\ne hub l%u\ne l%u t%u\n", v, v,
                                   copy, v, v, v, v);
        }
        g_string_append_printf(text, "e l%u l%u\n", copy * (LEAVES - 2), copy * (LEAVES - 2) + 1);
    }
    lode_query query = query_of("2", LODE_KEEP_ALL);
    Run run = mine(text->str, &query, 1);
    /* Stars; stars with a tail or a triangle; and the edge between two leaves. */
    assert_int_equal(run.patterns, LEAVES + 2 * (LEAVES - 1) + 1);
    run_free(&run);
    query.keep = LODE_KEEP_CLOSED;
    run = mine(text->str, &query, 1);
    assert_int_equal(run.patterns, 1);
    assert_int_equal(run.most_edges, LEAVES + 1);
    run_free(&run);
    g_string_free(text, TRUE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(batches_and_lists_find_the_same),
        cmocka_unit_test(holders_agree_with_the_matcher),
        cmocka_unit_test(order_is_the_same_on_any_number_of_threads),
        cmocka_unit_test(a_search_that_explodes_stops_at_the_budget),
        cmocka_unit_test(symmetric_and_large_patterns_do_not_explode),
        cmocka_unit_test(hubs_fall_back_on_the_matcher),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
