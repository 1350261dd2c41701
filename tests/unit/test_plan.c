/* Thresholds, text for people, the option table and the plan. */
#include "model/query_options.h"
#include "model/text.h"
#include "model/threshold.h"
#include "support/datasets.h"
#include "support/shell.h"

#include <string.h>

static uint32_t threshold_of(const char *text, uint32_t population) {
    uint32_t records = 0;
    return threshold_parse(text, population, &records) ? 0 : records;
}

static void shares_round_up_exactly(void **state) {
    (void)state;
    assert_int_equal(threshold_of("5%", 422), 22);
    assert_int_equal(threshold_of("0.07", 100), 7);
    assert_int_equal(threshold_of("0.0700000000000000000000000001", 100), 8);
    assert_int_equal(threshold_of(" .5 % ", 1000), 5);
    assert_int_equal(threshold_of("1.0", 9), 9);
    assert_int_equal(threshold_of("1", 9), 1);
    assert_int_equal(threshold_of("99999999999999999999999", 9), UINT32_MAX - 1);
    for (uint32_t tenths = 1; tenths <= 1000; tenths++) {
        g_autofree char *text = g_strdup_printf("%u.%u%%", tenths / 10, tenths % 10);
        for (uint32_t population = 1; population < 1200; population += 33) {
            assert_int_equal(threshold_of(text, population), (tenths * population + 999) / 1000);
        }
    }
}

static void malformed_thresholds_are_refused(void **state) {
    (void)state;
    const char *texts[] = {"", "0", "0.0%", "-1", "1e3", "1,000", "100.1%", "21.0", ".", "5%%"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        assert_int_equal(threshold_of(texts[i], 100), 0);
    }
}

static void text_is_shown_and_never_sent(void **state) {
    (void)state;
    g_autofree char *safe = text_safe("a\033[2J\n\xc2\x9b\xff\xc3\xa9\xe2\x80");
    assert_string_equal(safe, "a\\x1b[2J\\n\\u009b\\xff\xc3\xa9\\xe2\\x80");
    assert_int_equal(text_width("e\xcc\x81\xe6\x9c\xa8"), 3);
    assert_int_equal(text_fit("a\xe6\x9c\xa8", 2), 1);
    assert_string_equal(text_thousands(1002003).text, "1,002,003");
    assert_string_equal(text_count(1, "edge").text, "1 edge");
}

static void shell_words_come_back_unchanged(void **state) {
    (void)state;
    const char *texts[] = {"plain", "", "a b", "it's", "$HOME `x`", "~", "a\033b'\\\n", "\xff!"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *word = text_shell_word(texts[i]);
        g_autofree char *script = g_strconcat("printf %s ", word, NULL);
        assert_null(strchr(word, '\033'));
        assert_string_equal(shell_expect(0, script).out, texts[i]);
    }
}

static void every_option_gives_back_what_it_was_set_to(void **state) {
    (void)state;
    const char *values[] = {[OPTION_FLAG] = "yes",
                            [OPTION_NUMBER] = "7",
                            [OPTION_TEXT] = "a b",
                            [OPTION_LIST] = "H 'a b' ''"};
    for (const QueryOption *option = query_options; option->name; option++) {
        lode_query query = lode_query_default(), defaults = query;
        lode_read_options read = {0};
        const char *value = option->choices ? option->choices[1] : values[option->kind];
        assert_true(query_option_is_default(option, &query, &read));
        assert_null(query_option_set(option, &query, &read, value));
        lode_query copy = query_copy(&query);
        lode_read_options read_copy = read_options_copy(&read);
        query_clear(&query);
        read_options_clear(&read);
        g_autofree char *got = query_option_get(option, &copy, &read_copy);
        assert_string_equal(got, value);
        assert_int_equal(query_equal(&copy, &defaults), option->reads);
        assert_null(query_option_set(option, &copy, &read_copy, ""));
        assert_true(query_option_is_default(option, &copy, &read_copy));
    }
}

static void the_command_says_only_what_differs(void **state) {
    (void)state;
    lode_query query = lode_query_default();
    query.support = "5%";
    query.keep = LODE_KEEP_CLOSED;
    query.exclude = (char *[]){"H", "a b", NULL};
    g_autofree char *command = query_command((const char *[]){"-x y", NULL}, &query,
                                             &(lode_read_options){.hydrogens = true});
    assert_string_equal(command, "lode mine ./'-x y' --support 5% --closed --exclude H "
                                 "--exclude 'a b' --hydrogens");
}

static lode_plan *plan_of(const lode_dataset *data, const lode_query *query) {
    lode_job *job = lode_job_new(NULL);
    lode_plan *plan = NULL;
    assert_int_equal(lode_plan_new(data, query, job, &plan), LODE_OK);
    lode_job_free(job);
    return plan;
}

static void labels_are_blanked_before_they_are_excluded(void **state) {
    (void)state;
    lode_dataset *data = dataset_of_text("t # 0\nv 0 A\nv 1\ne 0 1 x\n");
    lode_query query = lode_query_default();
    query.ignore_labels = LODE_IGNORE_VERTICES;
    query.blank = LODE_BLANK_ANY;
    query.exclude = (char *[]){"A", NULL};
    lode_plan *plan = plan_of(data, &query);
    assert_int_equal(plan->space.data->labels[0], LODE_BLANK);
    assert_int_equal(plan->space.data->vertex_labels.count, 1);
    assert_int_equal(plan->space.data->edge_labels.count, 2);
    assert_false(plan->space.excluded_vertices[LODE_BLANK] || plan->space.wild_vertices);
    assert_int_not_equal(data->labels[0], LODE_BLANK);
    lode_plan_free(plan);
    lode_dataset_free(data);
}

static void mirrored_edges_return_when_read_as_directed(void **state) {
    (void)state;
    lode_dataset *data = dataset_of_text("t # 0\nv 0 A\nv 1 B\ne 0 1 x\ne 1 0 x\ne 1 1 y\n"
                                         "t # 1\nv 0 A\nv 1 B\ne 0 1 x\ne 1 0 x\n");
    lode_query query = lode_query_default();
    query.direction = LODE_DIRECTED;
    lode_plan *plan = plan_of(data, &query);
    assert_int_equal(lode_record(data, 0).edge_count, 2);
    assert_int_equal(lode_record(plan->space.data, 0).edge_count, 3);
    lode_graph second = lode_record(plan->space.data, 1);
    assert_int_equal(second.edges[0].from, second.edges[1].to);
    lode_plan_free(plan);
    lode_dataset_free(data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shares_round_up_exactly),
        cmocka_unit_test(malformed_thresholds_are_refused),
        cmocka_unit_test(text_is_shown_and_never_sent),
        cmocka_unit_test(shell_words_come_back_unchanged),
        cmocka_unit_test(every_option_gives_back_what_it_was_set_to),
        cmocka_unit_test(the_command_says_only_what_differs),
        cmocka_unit_test(labels_are_blanked_before_they_are_excluded),
        cmocka_unit_test(mirrored_edges_return_when_read_as_directed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
