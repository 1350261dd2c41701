#include "explorer/explorer.h"
#include "explorer/export.h"
#include "model/query_options.h"
#include "support/results.h"
#include "support/shell.h"
#include "support/small_graphs.h"

#include <poll.h>
#include <string.h>

#define SAMPLE(name) LODE_SOURCE_DIR "/samples/" name

typedef struct {
    const char *paths[2];
    ExplorerRequest request;
    Explorer *explorer;
} Session;

static bool is_busy(const Explorer *explorer) {
    return explorer->loading || explorer->exporting ||
           (explorer->binding && explorer->status.state == SEARCH_MINING);
}

static void await_news(Explorer *explorer) {
    struct pollfd wake = {tasks_descriptor(explorer->tasks), POLLIN, 0};
    assert_int_equal(poll(&wake, 1, 100000), 1);
    explorer_update(explorer);
}

static void settle(Explorer *explorer) {
    while (is_busy(explorer)) {
        await_news(explorer);
    }
}

/* `support` may be NULL. */
static Explorer *begin(Session *session, const char *path, const char *support, lode_keep keep,
                       size_t memory) {
    *session = (Session){.paths = {path, NULL}};
    session->request =
        (ExplorerRequest){session->paths, .query = lode_query_default(),
                          .job = {.threads = 2, .memory = memory ? memory : 1 << 30}};
    session->request.query.support = g_strdup(support);
    session->request.query.keep = keep;
    session->explorer = explorer_new(&session->request, false);
    settle(session->explorer);
    return session->explorer;
}

static void end(Session *session) {
    explorer_free(session->explorer);
    query_clear(&session->request.query);
}

/* The plan is made afresh from the query, as `lode mine` would. */
static void assert_equals_fresh_run(Explorer *explorer) {
    settle(explorer);
    assert_int_equal(explorer->status.state, SEARCH_COMPLETE);
    const Result *result = explorer->rows.result;
    lode_job *job = lode_job_new(&(lode_job_options){.memory = 1 << 30});
    lode_plan *plan;
    assert_int_equal(
        lode_plan_new(explorer->binding->source->data, &explorer->binding->query, job, &plan),
        LODE_OK);
    g_autofree char *fresh = result_of_mining(plan);
    g_autofree char *shown = result_of_listing(plan, result->stock->store, &result->listing);
    assert_string_equal(shown, fresh);
    lode_plan_free(plan);
    lode_job_free(job);
}

static void set_any(GRand *random, Explorer *explorer, const char *option, const char *values) {
    g_auto(GStrv) all = g_strsplit(values, "|", -1);
    explorer_set(explorer, option, all[pick(random, 0, g_strv_length(all) - 1)]);
}

static void act_at_random(GRand *random, Explorer *explorer) {
    bool trees = explorer->binding->source->data->trees;
    switch (pick(random, 0, 15)) {
    case 0:
    case 1:
        explorer_step_threshold(explorer, pick(random, 0, 2) == 0);
        break;
    case 2:
        explorer_move_threshold(explorer, pick(random, 1, 7));
        break;
    case 3:
        explorer_set_keep(explorer, pick(random, LODE_KEEP_ALL, LODE_KEEP_MAXIMAL));
        break;
    case 4:
    case 5:
        set_any(random, explorer, "where",
                "|edges <= 3|edges <= 2|edges >= 3|count(\"3\") > 0|count(\"3\") > 0 and edges < 4|"
                "count(\"2\") = 0|support(\"0\") <= 2|max_degree <= 2 or vertices = 4|edges <|"
                "support >= 5|support <= 5|not count(\"1\") > 1|support(\"1\") >= 2 and edges > 1");
        break;
    case 6:
        set_any(random, explorer, trees ? "subtrees" : "direction",
                trees ? "induced|embedded" : "directed|undirected");
        break;
    case 7:
        set_any(random, explorer, g_rand_boolean(random) ? "min-edges" : "max-edges", "|0|2|4");
        break;
    case 8:
        set_any(random, explorer, g_rand_boolean(random) ? "focus" : "top", "||1");
        break;
    case 9:
        explorer_undo(explorer);
        break;
    case 10:
        explorer_sort(explorer, (SortKey){pick(random, 0, SORT_CLASS), 0, g_rand_boolean(random)});
        break;
    case 11:
        (g_rand_boolean(random) ? explorer_pick_threshold : explorer_filter_to_limits)(explorer);
        break;
    case 12:
        explorer_cancel(explorer);
        break;
    case 13:
        set_any(random, explorer, trees ? "order" : "components",
                trees ? "ordered|unordered" : "1|1|2");
        break;
    case 14:
        set_any(random, explorer, trees && g_rand_boolean(random) ? "root" : "exclude", "||2");
        break;
    default:
        explorer_toggle_pause(explorer);
        break;
    }
}

static void any_sequence_of_changes_gives_the_fresh_result(void **state) {
    (void)state;
    for (guint32 seed = 0; seed < 24; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autofree char *text = random_records(random, seed % 2);
        g_autofree char *path = scratch_file("records", text);
        Session session;
        Explorer *explorer = begin(&session, path, seed % 3 ? "4" : NULL, LODE_KEEP_CLOSED, 0);
        for (int step = 0; step < 40; step++) {
            act_at_random(random, explorer);
            /* Now at once, now in mid-search, now when it is done. */
            g_usleep(pick(random, 0, 1) ? 0 : pick(random, 0, 400));
            explorer_update(explorer);
            rows_choose(&explorer->rows, pick(random, 0, 30));
            explorer_selected(explorer);
            if (pick(random, 0, 2) == 0) {
                for (settle(explorer); explorer->status.state != SEARCH_COMPLETE;
                     settle(explorer)) {
                    explorer_toggle_pause(explorer);
                }
                assert_equals_fresh_run(explorer);
            }
        }
        end(&session);
    }
}

static void an_open_threshold_settles_on_a_screenful(void **state) {
    (void)state;
    Session session;
    Explorer *explorer = begin(&session, SAMPLE("drugs.txt"), NULL, LODE_KEEP_CLOSED, 0);
    assert_equals_fresh_run(explorer);
    uint32_t picked = explorer_threshold(explorer);
    assert_true(rows_count(&explorer->rows) >= 30);

    assert_true(explorer_set(explorer, "where", "count(\"N\") >= 2"));
    assert_equals_fresh_run(explorer);
    assert_true(explorer_threshold(explorer) < picked && rows_count(&explorer->rows) >= 10);
    /* However many searches the way down took. */
    uint64_t dropped = explorer->rows.result->conditions[0].records_dropped;
    assert_true(dropped > 0 && dropped < 100);
    assert_true(explorer_undo(explorer));
    assert_int_equal(explorer_threshold(explorer), picked);
    end(&session);
}

static void a_higher_threshold_and_a_narrower_filter_use_the_same_store(void **state) {
    (void)state;
    Session session;
    Explorer *explorer = begin(&session, SAMPLE("drugs.txt"), "15", LODE_KEEP_CLOSED, 0);
    Stock *stock = stock_hold(explorer->rows.result->stock);
    assert_true(explorer_step_threshold(explorer, true));
    assert_true(explorer_set(explorer, "where", "edges <= 4"));
    assert_true(explorer_set_keep(explorer, LODE_KEEP_MAXIMAL));
    assert_equals_fresh_run(explorer);
    assert_int_equal(explorer_threshold(explorer), 16);
    assert_ptr_equal(explorer->rows.result->stock, stock);
    stock_release(stock);
    end(&session);
}

static void it_mines_two_steps_ahead(void **state) {
    (void)state;
    Session session;
    Explorer *explorer = begin(&session, SAMPLE("drugs.txt"), "40", LODE_KEEP_ALL, 0);
    while (explorer->rows.result->complete_to > 36) {
        await_news(explorer);
    }
    uint32_t foreseen = explorer->rows.result->listing.counts[38];
    assert_equals_fresh_run(explorer);
    assert_true(explorer_step_threshold(explorer, false));
    assert_equals_fresh_run(explorer);
    assert_int_equal(rows_count(&explorer->rows), foreseen);
    end(&session);
}

static void a_runaway_stops_at_the_budget_and_undo_recovers(void **state) {
    (void)state;
    Session session;
    Explorer *explorer = begin(&session, SAMPLE("drugs.txt"), "30", LODE_KEEP_ALL, 4 << 20);
    assert_true(explorer_set_threshold(explorer, "1"));
    settle(explorer);
    assert_int_equal(explorer->status.state, SEARCH_STOPPED);
    assert_int_equal(explorer->status.cause, LODE_OUT_OF_MEMORY);
    assert_true(rows_count(&explorer->rows) > 1000 && explorer->status.stored_bytes <= 4 << 20);
    size_t found = rows_count(&explorer->rows);
    explorer_sort(explorer, (SortKey){.kind = SORT_EDGES});
    explorer_sort(explorer, (SortKey){.kind = SORT_VERTICES});
    settle(explorer);
    assert_int_equal(explorer->status.state, SEARCH_STOPPED);
    assert_int_equal(explorer->status.cause, LODE_OUT_OF_MEMORY);
    assert_int_equal(rows_count(&explorer->rows), found);
    assert_true(explorer_undo(explorer));
    assert_equals_fresh_run(explorer);
    assert_true(explorer->status.stored_bytes < 1 << 20);
    assert_true(explorer_set_threshold(explorer, "20%"));
    assert_equals_fresh_run(explorer);
    end(&session);
}

static void assert_cursor_on(Explorer *explorer, const char *text) {
    settle(explorer);
    assert_string_equal(rows_text(&explorer->rows, explorer->rows.cursor), text);
}

static void the_cursor_stays_on_its_pattern(void **state) {
    (void)state;
    Session session;
    Explorer *explorer = begin(&session, SAMPLE("drugs.txt"), "20", LODE_KEEP_CLOSED, 0);
    rows_choose(&explorer->rows, 60);
    g_autofree char *text = g_strdup(rows_text(&explorer->rows, 60));
    assert_true(explorer_set_keep(explorer, LODE_KEEP_ALL));
    assert_cursor_on(explorer, text);
    assert_true(explorer->rows.cursor > 60);
    assert_true(explorer_set_threshold(explorer, "90"));
    settle(explorer);
    assert_true(explorer->rows.cursor < rows_count(&explorer->rows));
    assert_true(explorer_set_threshold(explorer, "15"));
    assert_cursor_on(explorer, text);
    end(&session);
}

static void mistakes_lose_nothing(void **state) {
    (void)state;
    Session session;
    Explorer *explorer = begin(&session, SAMPLE("tiny.txt"), "2", LODE_KEEP_ALL, 0);
    const Binding *before = explorer->binding;
    assert_false(explorer_set(explorer, "where", "egdes > 1"));
    assert_contains(explorer->message, "^");
    assert_false(explorer_set_threshold(explorer, "many"));
    assert_false(explorer_set_threshold(explorer, "5"));
    assert_false(explorer_undo(explorer));
    g_autofree char *bad = scratch_file("bad.txt", "t # 0\nv 0 A\ne 0 7 x\n");
    explorer_open(explorer, (const char *const[]){bad, NULL}, &session.request.read,
                  &before->query);
    settle(explorer);
    assert_contains(explorer->message, "bad.txt:3");
    assert_ptr_equal(explorer->binding, before);
    assert_equals_fresh_run(explorer);
    end(&session);
}

static void other_classes_keep_what_still_suits_of_the_query(void **state) {
    (void)state;
    shell_expect(0, "seq 100 | sed 's/.*[05]$/fifth/; s/[0-9].*/rest/' >classes");
    Session session;
    Explorer *explorer = begin(&session, SAMPLE("drugs.txt"), "20%", LODE_KEEP_ALL, 0);
    assert_true(explorer_set(explorer, "focus", "natural"));
    assert_true(explorer_set(explorer, "where", "edges <= 2"));
    g_autofree char *path = scratch_path("classes");
    lode_read_options read = {.class_file = path};
    assert_true(explorer_reread(explorer, &read, &explorer->binding->query));
    assert_equals_fresh_run(explorer);
    assert_contains(explorer->message, "without that focus");
    assert_string_equal(explorer->binding->query.where, "edges <= 2");
    assert_int_equal(explorer_threshold(explorer), 20);

    assert_true(explorer_set(explorer, "focus", "fifth"));
    assert_true(explorer_set_threshold(explorer, "3"));
    lode_query unfocused = explorer->binding->query;
    unfocused.focus = NULL;
    assert_true(explorer_reread(explorer, &session.request.read, &unfocused));
    settle(explorer);
    assert_true(explorer->picked);
    end(&session);
}

static void it_knows_when_closed_hides_what_the_filter_asks_for(void **state) {
    (void)state;
    g_autofree char *path = scratch_file("alcohols", "t\nv 0 C\nv 1 O\nv 2 H\ne 0 1\ne 1 2\n"
                                                     "t\nv 0 C\nv 1 O\nv 2 H\ne 0 1\ne 1 2\n");
    Session session;
    Explorer *explorer = begin(&session, path, "2", LODE_KEEP_CLOSED, 0);
    assert_true(explorer_set(explorer, "where", "count(\"H\") = 0"));
    settle(explorer);
    assert_int_equal(rows_count(&explorer->rows), 0);
    assert_true(explorer->rows.result->listing.hidden > 0);
    assert_true(explorer_filter_to_limits(explorer));
    settle(explorer);
    assert_int_equal(rows_count(&explorer->rows), 1);
    end(&session);
}

static void the_command_gives_what_the_export_has(void **state) {
    (void)state;
    Session session;
    Explorer *explorer = begin(&session, SAMPLE("drugs.txt"), NULL, LODE_KEEP_CLOSED, 0);
    assert_true(explorer_set(explorer, "focus", "natural"));
    assert_true(explorer_set(explorer, "where", "count(\"O\") >= 1"));
    explorer_sort(explorer, (SortKey){.kind = SORT_ENRICHMENT});
    settle(explorer);
    g_autofree char *path = scratch_path("shown.csv");
    assert_true(export_start(explorer, &(ExportOrder){EXPORT_SHOWN, .path = path}));
    settle(explorer);
    g_autofree char *command = explorer_command(explorer);
    g_autofree char *script = g_strconcat(command, " --to csv | diff - shown.csv", NULL);
    shell_expect(0, script);
    end(&session);
}

static void rows_are_exported_with_the_query_that_made_them(void **state) {
    (void)state;
    Session session;
    Explorer *explorer = begin(&session, SAMPLE("tiny.txt"), "3", LODE_KEEP_ALL, 0);
    /* Until the next update, the rows are those of the old threshold. */
    assert_true(explorer_set_threshold(explorer, "2"));
    g_autofree char *path = scratch_path("shown.html");
    assert_true(export_start(explorer, &(ExportOrder){EXPORT_SHOWN, .path = path}));
    settle(explorer);
    assert_contains(shell_expect(0, "grep 'lode mine' shown.html").out, "--support 3");
    end(&session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_sequence_of_changes_gives_the_fresh_result),
        cmocka_unit_test(an_open_threshold_settles_on_a_screenful),
        cmocka_unit_test(a_higher_threshold_and_a_narrower_filter_use_the_same_store),
        cmocka_unit_test(it_mines_two_steps_ahead),
        cmocka_unit_test(a_runaway_stops_at_the_budget_and_undo_recovers),
        cmocka_unit_test(the_cursor_stays_on_its_pattern),
        cmocka_unit_test(mistakes_lose_nothing),
        cmocka_unit_test(other_classes_keep_what_still_suits_of_the_query),
        cmocka_unit_test(it_knows_when_closed_hides_what_the_filter_asks_for),
        cmocka_unit_test(the_command_gives_what_the_export_has),
        cmocka_unit_test(rows_are_exported_with_the_query_that_made_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
