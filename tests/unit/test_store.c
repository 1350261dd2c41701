#include "lode/notation.h"
#include "match/neighbours.h"
#include "model/query_options.h"
#include "support/datasets.h"
#include "support/results.h"
#include "support/small_graphs.h"
#include "support/testing.h"

#include <stdlib.h>

enum {
    PLENTY = 1 << 30
};

static lode_job *new_job(size_t memory) {
    return lode_job_new(&(lode_job_options){.threads = 2, .memory = memory});
}

/* `options` is names and values in turn, with spaces between. */
static lode_plan *plan_for(const lode_dataset *data, const char *options) {
    lode_query query = lode_query_default();
    g_autofree char *all = g_strconcat("support 1 ", options, NULL);
    g_auto(GStrv) words = g_strsplit(g_strstrip(all), " ", -1);
    for (char **word = words; *word; word += 2) {
        assert_null(query_option_set(query_option_find(word[0]), &query, NULL, word[1]));
    }
    lode_job *job = new_job(PLENTY);
    lode_plan *plan;
    assert_int_equal(lode_plan_new(data, &query, job, &plan), LODE_OK);
    lode_job_free(job);
    query_clear(&query);
    return plan;
}

static Store *new_store(const lode_plan *plan) {
    lode_job *job = new_job(PLENTY);
    Store *store = store_new(plan, PLENTY, job);
    lode_job_free(job);
    return store;
}

static lode_status search(Store *store, uint32_t threshold, uint32_t floor, size_t memory) {
    lode_job *job = new_job(memory);
    lode_status status = store_search(store, threshold, floor, job);
    lode_job_free(job);
    return status;
}

static Listing list(const Store *store, const lode_plan *plan, SortKey sort) {
    lode_job *job = new_job(PLENTY);
    Listing listing;
    assert_int_equal(listing_make(store, &(ListingSpec){plan, sort, 1}, job, &listing), LODE_OK);
    lode_job_free(job);
    return listing;
}

static void assert_answers(const Store *store, const lode_plan *plan) {
    Listing listing = list(store, plan, (SortKey){0});
    g_autofree char *stored = result_of_listing(plan, store, &listing);
    g_autofree char *fresh = result_of_mining(plan);
    assert_string_equal(stored, fresh);
    if (plan->top == LODE_NONE && plan->threshold <= plan->population) {
        assert_int_equal(listing.counts[plan->threshold], listing.rows.count);
    }
    listing_free(&listing);
}

static const char *any_of(GRand *random, const char *const *texts) {
    return texts[pick(random, 0, g_strv_length((char **)texts) - 1)];
}

static lode_plan *random_plan(GRand *random, const lode_dataset *data) {
    static const char *const for_graphs[] = {"",
                                             "",
                                             "direction directed ",
                                             "components 2 max-edges 3 ",
                                             "shape tree ",
                                             "ignore-labels edges ",
                                             "exclude 2 ",
                                             NULL};
    static const char *const for_trees[] = {"",
                                            "subtrees induced ",
                                            "order unordered ",
                                            "subtrees induced order unordered ",
                                            "root 1 ",
                                            "algorithm treeminer ",
                                            "algorithm patternmatcher ",
                                            NULL};
    static const char *const for_both[] = {"",
                                           "",
                                           "max-edges 3 ",
                                           "focus 1 ",
                                           "where edges<=2 ",
                                           "where count(\"3\")>0 ",
                                           "where count(\"2\")=0 ",
                                           "where support(\"0\")>=2 ",
                                           "where support>=3 ",
                                           NULL};
    g_autofree char *options =
        g_strconcat(any_of(random, data->trees ? for_trees : for_graphs), any_of(random, for_both),
                    g_rand_boolean(random) ? "keep closed" : "keep all", NULL);
    return plan_for(data, options);
}

/* A small budget breaks a search off at some allocation, deep inside it. */
static unsigned wander(GRand *random, Store **store, const lode_plan *plan) {
    unsigned broken_off = 0;
    for (uint32_t threshold = plan->population; threshold >= 2; threshold -= pick(random, 1, 2)) {
        uint32_t rash = pick(random, 1, threshold);
        if (pick(random, 0, 2) == 0) {
            broken_off += search(*store, rash, rash, pick(random, 1000, 60000)) != LODE_OK;
        }
        if (pick(random, 0, 5) == 0) {
            lode_job *job = new_job(PLENTY);
            Store *copy = store_copy_above(*store, pick(random, 1, plan->population), job);
            lode_job_free(job);
            store_free(*store);
            *store = copy;
        }
        assert_int_equal(search(*store, threshold, pick(random, 1, threshold), PLENTY), LODE_OK);
        lode_plan asked = *plan;
        asked.threshold = threshold + pick(random, 0, 1);
        asked.min_edges = pick(random, 0, 2);
        asked.top = pick(random, 0, 4) == 0 ? pick(random, 1, 12) : LODE_NONE;
        if (plan->keep == LODE_KEEP_CLOSED && g_rand_boolean(random)) {
            asked.keep = LODE_KEEP_MAXIMAL;
        }
        assert_answers(*store, &asked);
    }
    return broken_off;
}

static void any_sequence_of_searches_gives_the_fresh_result(void **state) {
    (void)state;
    unsigned broken_off = 0;
    for (guint32 seed = 0; seed < 240; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autofree char *text = random_records(random, seed % 2);
        lode_dataset *data = dataset_of_text(text);
        lode_plan *plan = random_plan(random, data);
        Store *store = new_store(plan);
        broken_off += wander(random, &store, plan);
        store_free(store);
        lode_plan_free(plan);
        lode_dataset_free(data);
    }
    assert_true(broken_off > 20);
}

static void a_step_above_the_floor_skips_known_branches(void **state) {
    (void)state;
    lode_dataset *data = dataset_of_sample("drugs.txt");
    /* The filter tallies each visit to a small pattern. */
    lode_plan *plan = plan_for(data, "where edges>=3");
    Store *store = new_store(plan);
    assert_int_equal(search(store, 20, 18, PLENTY), LODE_OK);
    uint64_t fresh = filter_condition(plan->filter, 0).rejected;
    assert_int_equal(search(store, 25, 25, PLENTY), LODE_OK);
    assert_int_equal(filter_condition(plan->filter, 0).rejected, fresh);
    assert_int_equal(search(store, 19, 17, PLENTY), LODE_OK);
    uint64_t again = filter_condition(plan->filter, 0).rejected - fresh;
    assert_true(again > 0 && again < fresh);
    store_free(store);
    lode_plan_free(plan);
    lode_dataset_free(data);
}

static void every_key_puts_the_rows_in_its_order(void **state) {
    (void)state;
    lode_dataset *data = dataset_of_sample("drugs.txt");
    lode_plan *plan = plan_for(data, "support 12 focus natural");
    Store *store = new_store(plan);
    assert_int_equal(search(store, 12, 12, PLENTY), LODE_OK);
    for (unsigned i = 0; i < 2 * (SORT_CLASS + 1); i++) {
        SortKey sort = {i / 2, 1, i % 2};
        Listing listing = list(store, plan, sort);
        assert_true(listing.rows.count > 100);
        for (size_t row = 1; row < listing.rows.count && sort.kind != SORT_PATTERN; row++) {
            lode_found a = store_summary(store, listing.rows.items[row - 1]);
            lode_found b = store_summary(store, listing.rows.items[row]);
            double before = sort_key_value(plan, sort, &a), after = sort_key_value(plan, sort, &b);
            assert_true(before < after || (before == after && a.support >= b.support));
        }
        listing_free(&listing);
    }
    store_free(store);
    lode_plan_free(plan);
    lode_dataset_free(data);
}

typedef struct {
    const lode_plan *plan;
    const Neighbour *centre;
    GHashTable *expected; /* "text support" */
} Lattice;

static lode_status add_if_adjacent(void *context, const lode_found *found) {
    const Lattice *lattice = context;
    const lode_graph *small = lattice->centre->pattern, *large = &found->pattern;
    if (large->edge_count < small->edge_count) {
        large = small;
        small = &found->pattern;
    }
    if (large->edge_count == small->edge_count + 1 &&
        matches_by_definition(&lattice->plan->space, small, large) > 0) {
        char *text = lode_pattern_text(&lattice->plan->space, &found->pattern);
        g_hash_table_add(lattice->expected, g_strdup_printf("%s %u", text, found->support));
        free(text);
    }
    return LODE_OK;
}

/* Checks both lists of `centre`, and leaves the larger ones in `larger`. */
static void assert_neighbours(const lode_plan *plan, const Neighbour *centre, Neighbours *larger) {
    lode_job *job = new_job(PLENTY);
    lode_plan near = *plan;
    near.space.max_edges = centre->pattern->edge_count + 1;
    Lattice lattice = {plan, centre, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    assert_int_equal(lode_mine(&near, false, add_if_adjacent, &lattice, job), LODE_OK);
    Census census = {0};
    Neighbours smaller = {0};
    assert_int_equal(census_take(plan, centre->pattern, NULL, job, &census), LODE_OK);
    assert_int_equal(neighbours_smaller(plan, centre->pattern, job, &smaller), LODE_OK);
    assert_int_equal(
        neighbours_larger(plan, centre->pattern, &census.records, SIZE_MAX, job, larger), LODE_OK);
    size_t count = smaller.list.count + larger->list.count;
    for (size_t i = 0; i < count; i++) {
        const Neighbour *found = i < smaller.list.count
                                     ? &smaller.list.items[i]
                                     : &larger->list.items[i - smaller.list.count];
        g_autofree char *line = g_strdup_printf("%s %u", found->text, found->support);
        assert_true(g_hash_table_remove(lattice.expected, line));
    }
    assert_int_equal(g_hash_table_size(lattice.expected), 0);
    g_hash_table_destroy(lattice.expected);
    neighbours_free(&smaller);
    census_free(&census);
    lode_job_free(job);
}

static void neighbours_are_the_mined_patterns_one_edge_away(void **state) {
    (void)state;
    static const char *const variants[][3] = {
        {"min-edges 0", "min-edges 0 direction directed", "min-edges 0 components 2"},
        {"min-edges 0", "min-edges 0 subtrees induced", "min-edges 0 order unordered"}};
    for (guint32 seed = 0; seed < 30; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autofree char *text = random_records(random, seed % 2);
        lode_dataset *data = dataset_of_text(text);
        lode_plan *plan = plan_for(data, variants[seed % 2][seed % 3]);
        Neighbours steps[4] = {0};
        Neighbour start = {.pattern = &(lode_graph){1, 0, data->labels, NULL}};
        const Neighbour *centre = &start;
        for (size_t i = 0; i < G_N_ELEMENTS(steps) && centre; i++) {
            assert_neighbours(plan, centre, &steps[i]);
            uint32_t count = (uint32_t)steps[i].list.count;
            centre = count ? &steps[i].list.items[pick(random, 0, count / 2)] : NULL;
        }
        for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
            neighbours_free(&steps[i]);
        }
        lode_plan_free(plan);
        lode_dataset_free(data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_sequence_of_searches_gives_the_fresh_result),
        cmocka_unit_test(a_step_above_the_floor_skips_known_branches),
        cmocka_unit_test(every_key_puts_the_rows_in_its_order),
        cmocka_unit_test(neighbours_are_the_mined_patterns_one_edge_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
