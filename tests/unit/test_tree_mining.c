/* The tree engines against brute force, against each other, and on shapes that make miners explode.
 * LODE_TREE_CASES sets how many random cases each test tries. */
#include "mine/search.h"
#include "mine/tree/observer.h"
#include "model/builder.h"
#include "support/results.h"
#include "support/testing.h"
#include "support/tree_oracle.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const lode_plan *plan;
    GPtrArray *lines;
} Result;

static lode_status add_line(void *context, const lode_found *found) {
    Result *result = context;
    g_ptr_array_add(result->lines, tree_result_line(result->plan, found));
    return LODE_OK;
}

static lode_plan *plan_of(const lode_dataset *data, const lode_query *query) {
    lode_job *job = lode_job_new(NULL);
    lode_plan *plan = NULL;
    assert_int_equal(lode_plan_new(data, query, job, &plan), LODE_OK);
    lode_job_free(job);
    return plan;
}

/* NULL if the memory runs out. */
static char *mine_with(const lode_dataset *data, const lode_query *query, bool with_records,
                       lode_job_options options) {
    lode_job *job = lode_job_new(&options);
    lode_plan *plan = plan_of(data, query);
    Result result = {plan, g_ptr_array_new_with_free_func(g_free)};
    lode_status status = lode_mine(plan, with_records, add_line, &result, job);
    assert_true(status == LODE_OK || status == LODE_OUT_OF_MEMORY);
    assert_int_equal(lode_job_progress(job).memory, 0);
    lode_plan_free(plan);
    lode_job_free(job);
    char *text = join_sorted(result.lines);
    if (status != LODE_OK) {
        g_clear_pointer(&text, g_free);
    }
    return text;
}

/* The memory limit is what fails a search that explodes. */
static char *mine(const lode_dataset *data, const lode_query *query, unsigned threads) {
    char *text =
        mine_with(data, query, true, (lode_job_options){.threads = threads, .memory = 64 << 20});
    assert_non_null(text);
    return text;
}

static lode_query query_of_kind(int kind, const char *support) {
    lode_query query = lode_query_default();
    query.subtrees = kind & 1 ? LODE_INDUCED : LODE_EMBEDDED;
    query.sibling_order = kind & 2 ? LODE_UNORDERED : LODE_ORDERED;
    query.support = (char *)support;
    return query;
}

static int case_count(int usual) {
    const char *wanted = g_getenv("LODE_TREE_CASES");
    return wanted ? (int)strtol(wanted, NULL, 10) : usual;
}

static uint32_t roll(GRand *dice, int low, int high) {
    return (uint32_t)g_rand_int_range(dice, low, high + 1);
}

/* Writes a tree from `shape`, and lets `dice` drop or relabel one node in `rarity`. Trees from one
 * shape share large patterns, as closed ones need. */
static void append_tree(GString *text, GRand *shape, GRand *dice, int size, int labels,
                        int rarity) {
    GString *kept = g_string_new("");
    for (int node = 0; node < size; node++) {
        uint32_t climb = roll(shape, 0, 4) / 2 + (roll(shape, 0, 5) == 0);
        for (; climb > 0 && kept->len > 1; climb--) {
            g_string_append(text, kept->str[kept->len - 1] == 'y' ? "." : "");
            g_string_truncate(kept, kept->len - 1);
        }
        uint32_t label = roll(shape, 0, labels - 1), fate = roll(dice, 0, 2 * rarity - 1);
        bool keeps = node == 0 || fate != 0;
        if (keeps) {
            g_string_append_printf(text, "%c", 'a' + (fate == 1 ? roll(dice, 0, labels) : label));
        }
        g_string_append_c(kept, keeps ? 'y' : 'n');
    }
    g_string_append_c(text, '\n');
    g_string_free(kept, TRUE);
}

static char *random_forest(GRand *dice, int records, int largest, int most_labels) {
    GString *text = g_string_new("");
    int labels = (int)roll(dice, 1, most_labels), shapes = (int)roll(dice, 1, records);
    guint32 seed = g_rand_int(dice);
    for (int record = 0; record < records; record++) {
        GRand *shape = g_rand_new_with_seed(seed + roll(dice, 1, shapes));
        append_tree(text, shape, dice, (int)roll(shape, largest / 3, largest), labels, 6);
        g_rand_free(shape);
    }
    return g_string_free(text, FALSE);
}

/* A line for each tree, in which a letter steps down and a dot steps back up. With classes, every
 * third record is in y and the others in x. */
static lode_dataset *forest_of(const char *text, bool with_classes) {
    lode_job *job = lode_job_new(NULL);
    Builder builder;
    assert_int_equal(builder_init(&builder, job), LODE_OK);
    builder.trees = true;
    for (uint32_t record = 0; *text; text++, record++) {
        assert_int_equal(builder_begin_record(&builder), LODE_OK);
        for (uint32_t node = LODE_NONE; *text != '\n'; text++) {
            if (*text == '.') {
                builder_ascend(&builder, &node);
            } else {
                assert_int_equal(builder_descend(&builder, &node, (Slice){text, 1}), LODE_OK);
            }
        }
        Slice name = {record % 3 == 1 ? "y" : "x", 1};
        assert_true(!with_classes || builder_set_class(&builder, record, name) == LODE_OK);
    }
    lode_dataset *data = NULL;
    assert_int_equal(builder_finish(&builder, &data), LODE_OK);
    builder_free(&builder);
    lode_job_free(job);
    return data;
}

static void add_random_limit(GRand *dice, lode_query *query) {
    static char *excluded[] = {"b", NULL};
    switch (roll(dice, 0, 15)) {
    case 0:
        query->max_edges = roll(dice, 1, 6);
        break;
    case 1:
        query->max_vertices = roll(dice, 2, 7);
        break;
    case 2:
        query->max_degree = roll(dice, 1, 3);
        break;
    case 3:
        query->max_depth = roll(dice, 1, 3);
        break;
    case 4:
        query->shape = LODE_SHAPE_PATH;
        break;
    case 5:
        query->exclude = excluded;
        break;
    case 6:
        query->root = "a";
        break;
    default:
        break;
    }
}

static lode_query random_query(GRand *dice, int kind) {
    static const char *const supports[] = {"1", "2", "2", "3"};
    lode_query query = query_of_kind(kind, supports[roll(dice, 0, 3)]);
    query.keep = (lode_keep)(roll(dice, 0, 4) % 3);
    query.min_edges = roll(dice, 0, 1);
    query.top = roll(dice, 0, 5) == 0 ? roll(dice, 1, 20) : LODE_NONE;
    query.focus = roll(dice, 0, 3) == 0 ? "x" : NULL;
    add_random_limit(dice, &query);
    add_random_limit(dice, &query);
    return query;
}

/* Frees `found`. */
static void check_result(char *found, const char *expected, int seed, const char *forest) {
    assert_non_null(found);
    size_t line = 0, at = 0;
    for (; found[at] && found[at] == expected[at]; at++) {
        line = found[at] == '\n' ? at + 1 : line;
    }
    if (found[at] != expected[at]) {
        fail_msg("seed %d: expected\n%.200s\n\nfound\n%.200s\n\nin\n%s", seed, expected + line,
                 found + line, forest);
    }
    g_free(found);
}

static void every_engine_agrees_with_brute_force(void **state) {
    (void)state;
    size_t compared = 0;
    for (int seed = 0; seed < case_count(800); seed++) {
        GRand *dice = g_rand_new_with_seed((guint32)seed);
        lode_query query = random_query(dice, seed % 4);
        char *text = random_forest(dice, (int)roll(dice, 2, 7), seed % 4 % 2 ? 11 : 8, 5);
        lode_dataset *data = forest_of(text, query.focus != NULL);
        lode_plan *plan = plan_of(data, &query);
        char *expected = join_sorted(tree_oracle_mine(plan));
        compared += expected[0] != '\0';
        int last = seed % 4 == 0 ? LODE_PATTERNMATCHER : LODE_AUTO;
        for (int algorithm = LODE_AUTO; algorithm <= last; algorithm++) {
            query.algorithm = (lode_algorithm)algorithm;
            check_result(mine(data, &query, seed % 5 == 0 ? 3 : 1), expected, seed, text);
        }
        g_free(expected);
        lode_plan_free(plan);
        lode_dataset_free(data);
        g_free(text);
        g_rand_free(dice);
    }
    assert_true(compared > (size_t)case_count(800) / 2);
}

static lode_status encode_line(void *context, unsigned worker, const lode_found *found,
                               Bytes *out) {
    (void)worker;
    (void)out;
    return add_line(context, found);
}

static lode_status visit_everything(void *context, unsigned worker, Visit *visit) {
    (void)worker;
    size_t *fates = context;
    for (uint32_t i = 0; i < visit->children.count; i++) {
        fates[visit->children.items[i].fate]++;
    }
    return LODE_OK;
}

/* `fates` counts the candidates by their fate. */
static char *mine_by_the_book(const lode_dataset *data, const lode_query *query,
                              const Textbook *textbook, size_t *fates) {
    lode_job *job = lode_job_new(NULL);
    lode_plan *plan = plan_of(data, query);
    Result result = {plan, g_ptr_array_new_with_free_func(g_free)};
    Sink sink = {&result, true, true, encode_line, NULL};
    SearchGuide guide = {.context = fates, .visit = visit_everything, .textbook = textbook};
    assert_int_equal(search_run(plan, &sink, &guide, job), LODE_OK);
    lode_plan_free(plan);
    lode_job_free(job);
    return join_sorted(result.lines);
}

/* Too large for brute force, and large enough for the shortcuts, which a textbook search lacks. */
static void shortcuts_change_no_result(void **state) {
    (void)state;
    for (int seed = 0; seed < case_count(800) / 15; seed++) {
        GRand *dice = g_rand_new_with_seed((guint32)seed);
        bool wide = seed / 4 % 2;
        lode_query query = query_of_kind(seed % 4, wide ? "40%" : "60%");
        query.max_edges = wide ? 5 : 4 + 2 * (seed % 2);
        query.focus = seed % 3 ? NULL : "x";
        char *text = wide ? random_forest(dice, (int)roll(dice, 20, 150), 14, 20)
                          : random_forest(dice, 4, 70, 2);
        lode_dataset *data = forest_of(text, query.focus != NULL);
        uint32_t reversed[32];
        for (uint32_t label = 0; label < data->vertex_labels.count; label++) {
            reversed[label] = data->vertex_labels.count - 1 - label;
        }
        size_t fates[4] = {0};
        char *expected = mine_by_the_book(data, &query, &(Textbook){reversed, NULL, NULL}, fates);
        check_result(mine(data, &query, 1 + (seed % 7 == 0)), expected, seed, text);
        g_free(expected);
        lode_dataset_free(data);
        g_free(text);
        g_rand_free(dice);
    }
}

/* A textbook search surveys every holder. Wide trees have more skips than there are bits. */
static void skips_change_no_result(void **state) {
    (void)state;
    for (int seed = 0; seed < case_count(800) / 20; seed++) {
        GRand *dice = g_rand_new_with_seed((guint32)seed);
        bool large = seed / 4 % 2;
        lode_query query = query_of_kind(seed % 4, large ? "3" : "20%");
        query.keep = roll(dice, 0, 1) ? LODE_KEEP_CLOSED : LODE_KEEP_MAXIMAL;
        query.max_edges = large ? 2 + 4 * ((uint32_t)seed % 2) : LODE_NONE;
        char *text = large ? random_forest(dice, 5, 120, 25) : random_forest(dice, 40, 13, 12);
        lode_dataset *data = forest_of(text, false);
        size_t fates[4] = {0};
        char *expected = mine_by_the_book(data, &query, &(Textbook){0}, fates);
        check_result(mine(data, &query, 1 + (seed % 7 == 0)), expected, seed, text);
        g_free(expected);
        lode_dataset_free(data);
        g_free(text);
        g_rand_free(dice);
    }
}

/* The first `size` nodes. The caller frees it. */
static char *prefix_text(const lode_graph *pattern, uint32_t size) {
    GString *text = g_string_new("");
    for (uint32_t node = 0; node < size; node++) {
        g_string_append_printf(text, "%u/%u ", pattern->labels[node],
                               node ? pattern->edges[node - 1].from : 0);
    }
    return g_string_free(text, FALSE);
}

/* Keeps, by pattern, the support down to which it is barren. */
static lode_status note_barren(void *context, unsigned worker, Visit *visit) {
    (void)worker;
    const lode_graph *pattern = &visit->found->pattern;
    if (visit->outcome == VISIT_BARREN) {
        g_hash_table_insert(context, prefix_text(pattern, pattern->vertex_count),
                            g_memdup2(&visit->known_to, sizeof visit->known_to));
    }
    return LODE_OK;
}

static lode_status check_no_prefix_is_barren(void *context, const lode_found *found) {
    for (uint32_t size = 1; size <= found->pattern.vertex_count; size++) {
        char *prefix = prefix_text(&found->pattern, size);
        const uint32_t *known_to = g_hash_table_lookup(context, prefix);
        assert_true(!known_to || found->support < *known_to);
        g_free(prefix);
    }
    return LODE_OK;
}

/* The explorer searches such a branch again only when the threshold goes below that support. */
static void a_branch_that_was_cut_is_barren_as_far_as_it_says(void **state) {
    (void)state;
    size_t cuts = 0;
    lode_job *job = lode_job_new(&(lode_job_options){.threads = 1});
    for (int seed = 0; seed < case_count(800); seed++) {
        GRand *dice = g_rand_new_with_seed((guint32)seed);
        char *text = random_forest(dice, 5, 10, 9);
        lode_dataset *data = forest_of(text, false);
        lode_query query = query_of_kind(seed % 4, seed % 8 < 4 ? "3" : "2");
        query.keep = LODE_KEEP_CLOSED;
        add_random_limit(dice, &query);
        lode_plan *high = plan_of(data, &query);
        query.support = "1";
        lode_plan *low = plan_of(data, &query);
        GHashTable *barren = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        SearchGuide guide = {.context = barren, .floor = roll(dice, 0, 2), .visit = note_barren};
        assert_int_equal(search_run(high, &(Sink){0}, &guide, job), LODE_OK);
        assert_int_equal(lode_mine(low, false, check_no_prefix_is_barren, barren, job), LODE_OK);
        cuts += g_hash_table_size(barren);
        g_hash_table_unref(barren);
        lode_plan_free(low);
        lode_plan_free(high);
        lode_dataset_free(data);
        g_free(text);
        g_rand_free(dice);
    }
    assert_true(cuts > (size_t)case_count(800));
    lode_job_free(job);
}

/* Without records to report, equal trees are merged; and in little memory the memo soon fills. */
static void counting_alone_changes_no_result(void **state) {
    (void)state;
    for (int seed = 0; seed < case_count(800) / 50; seed++) {
        GRand *dice = g_rand_new_with_seed((guint32)seed);
        lode_query query = query_of_kind(seed % 4, seed % 2 ? "1%" : "6%");
        query.max_edges = 6;
        char *text = random_forest(dice, 400, 13, 9);
        lode_dataset *data = forest_of(text, false);
        char *with_records = mine(data, &query, 1), *kept = with_records;
        for (const char *at = with_records; *at;) {
            bool ends = at[0] == 's' && at[1] == ' ';
            *kept++ = *at;
            at += ends ? strcspn(at, "\n") : 1;
        }
        *kept = '\0';
        check_result(
            mine_with(data, &query, false, (lode_job_options){.threads = 1, .memory = 2 << 20}),
            with_records, seed, text);
        g_free(with_records);
        lode_dataset_free(data);
        g_free(text);
        g_rand_free(dice);
    }
}

static void running_out_of_memory_anywhere_is_clean(void **state) {
    (void)state;
    GRand *dice = g_rand_new_with_seed(5);
    char *text = random_forest(dice, 6, 20, 3);
    lode_dataset *data = forest_of(text, true);
    for (int variant = 0; variant < 6; variant++) {
        lode_query query = query_of_kind(variant < 4 ? variant : 0, "3");
        query.algorithm = variant < 4 ? LODE_AUTO : (lode_algorithm)(variant - 3);
        query.keep = LODE_KEEP_CLOSED;
        query.max_depth = 2;
        query.focus = "x";
        char *expected = mine(data, &query, 1), *found = NULL;
        size_t memory = 256;
        for (; !found; memory += memory / 64) {
            found =
                mine_with(data, &query, true, (lode_job_options){.threads = 1, .memory = memory});
        }
        assert_true(memory > 4096);
        check_result(found, expected, variant, text);
        g_free(expected);
    }
    lode_dataset_free(data);
    g_free(text);
    g_rand_free(dice);
}

static char *repeat(const char *start, const char *part, int times, const char *end, int copies) {
    GString *text = g_string_new("");
    for (int copy = 0; copy < copies; copy++) {
        g_string_append(text, start);
        for (int i = 0; i < times; i++) {
            g_string_append(text, part);
        }
        g_string_append(text, end);
    }
    return g_string_free(text, FALSE);
}

static void check_count(const lode_dataset *data, const lode_query *query, size_t expected) {
    char *result = mine(data, query, 1);
    size_t lines = result[0] != '\0';
    for (const char *at = result; (at = strchr(at, '\n')); at++) {
        lines++;
    }
    assert_int_equal(lines, expected);
    g_free(result);
}

static void sixty_equal_children_do_not_explode(void **state) {
    (void)state;
    char *text = repeat("r", "a.", 60, "\n", 2);
    lode_dataset *data = forest_of(text, false);
    for (int kind = 0; kind < 4; kind++) {
        lode_query query = query_of_kind(kind, "2");
        check_count(data, &query, 60);
        query.keep = LODE_KEEP_CLOSED;
        check_count(data, &query, 1);
    }
    lode_dataset_free(data);
    g_free(text);
}

static void a_very_deep_chain_does_not_explode(void **state) {
    (void)state;
    char *text = repeat("", "a", 100000, "\n", 1);
    lode_dataset *data = forest_of(text, false);
    for (int kind = 0; kind < 4; kind++) {
        lode_query query = query_of_kind(kind, "1");
        query.max_edges = 3;
        check_count(data, &query, 3);
        query.keep = LODE_KEEP_MAXIMAL;
        check_count(data, &query, 1);
    }
    lode_dataset_free(data);
    g_free(text);
}

static void two_copies_of_a_large_tree_have_one_closed_pattern(void **state) {
    (void)state;
    GString *text = g_string_new("");
    for (int copy = 0; copy < 2; copy++) {
        GRand *dice = g_rand_new_with_seed(7);
        append_tree(text, dice, dice, 100, 3, 1000);
        g_rand_free(dice);
    }
    lode_dataset *data = forest_of(text->str, false);
    for (int kind = 0; kind < 4; kind++) {
        lode_query query = query_of_kind(kind, "2");
        query.keep = LODE_KEEP_CLOSED;
        check_count(data, &query, 1);
    }
    lode_dataset_free(data);
    g_string_free(text, TRUE);
}

static const char small_forest[] = "ab.c\nabc\nab.c.d\n";

typedef struct {
    const lode_dataset *data;
    GString *text;
} Trace;

static const char *name_of(const Trace *trace, lode_label label) {
    return trace->data->vertex_labels.texts[label];
}

static void trace_join(void *context, const ScopeJoin *join) {
    Trace *trace = context;
    if (join->result->support == 0) {
        return;
    }
    g_string_append_printf(trace->text, "%s %s %s:", name_of(trace, join->x->label),
                           join->kind == JOIN_IN_SCOPE ? "over" : "before",
                           name_of(trace, join->y->label));
    for (size_t i = 0; i < join->result->scopes.count; i++) {
        const ScopeTriple *triple = &join->result->scopes.items[i];
        g_string_append_printf(trace->text, " %u,%u,[%u,%u]", triple->record,
                               triple->match->scope.first, triple->scope.first, triple->scope.last);
    }
    g_string_append(trace->text, join->frequent ? "\n" : " rare\n");
}

static void trace_candidate(void *context, const LevelCandidate *candidate) {
    Trace *trace = context;
    if (candidate->pattern->vertex_count == 3) {
        g_string_append_printf(trace->text, "%s under %u after %s: %s %u of %u\n",
                               name_of(trace, candidate->pattern->labels[2]),
                               candidate->pattern->edges[1].from,
                               name_of(trace, candidate->pattern->labels[1]),
                               candidate->infrequent_part ? "pruned" : "in", candidate->support,
                               candidate->trees_matched);
    }
}

static void check_trace(lode_algorithm algorithm, const char *expected, size_t infrequent) {
    lode_dataset *data = forest_of(small_forest, false);
    Trace trace = {data, g_string_new("")};
    TreeObserver observer = {.context = &trace, .join = trace_join, .candidate = trace_candidate};
    lode_query query = query_of_kind(0, "2");
    query.algorithm = algorithm;
    size_t fates[4] = {0};
    char *result = mine_by_the_book(data, &query, &(Textbook){.tree_observer = &observer}, fates);
    assert_string_equal(result, "a(b) 3 records 0 1 2\na(bc) 2 records 0 2\na(c) 3 records 0 1 2");
    assert_string_equal(trace.text->str, expected);
    assert_int_equal(fates[CANDIDATE_INFREQUENT], infrequent);
    g_free(result);
    g_string_free(trace.text, TRUE);
    lode_dataset_free(data);
}

static void treeminer_shows_its_joins(void **state) {
    (void)state;
    check_trace(LODE_TREEMINER,
                "a over b: 0,0,[1,1] 1,0,[1,2] 2,0,[1,1]\n"
                "a over c: 0,0,[2,2] 1,0,[2,2] 2,0,[2,2]\n"
                "b over c: 1,1,[2,2] rare\n"
                "b before c: 0,1,[2,2] 2,1,[2,2]\n"
                "b over c: 1,1,[2,2] rare\n",
                3);
}

static void patternmatcher_shows_what_it_prunes(void **state) {
    (void)state;
    check_trace(LODE_PATTERNMATCHER,
                "b under 1 after b: pruned 0 of 0\nb under 0 after b: in 0 of 3\n"
                "c under 1 after b: pruned 0 of 0\nc under 0 after b: in 2 of 3\n"
                "b under 1 after c: pruned 0 of 0\nb under 0 after c: in 0 of 3\n"
                "c under 1 after c: pruned 0 of 0\nc under 0 after c: in 0 of 3\n",
                2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_engine_agrees_with_brute_force),
        cmocka_unit_test(shortcuts_change_no_result),
        cmocka_unit_test(skips_change_no_result),
        cmocka_unit_test(a_branch_that_was_cut_is_barren_as_far_as_it_says),
        cmocka_unit_test(counting_alone_changes_no_result),
        cmocka_unit_test(running_out_of_memory_anywhere_is_clean),
        cmocka_unit_test(sixty_equal_children_do_not_explode),
        cmocka_unit_test(a_very_deep_chain_does_not_explode),
        cmocka_unit_test(two_copies_of_a_large_tree_have_one_closed_pattern),
        cmocka_unit_test(treeminer_shows_its_joins),
        cmocka_unit_test(patternmatcher_shows_what_it_prunes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
