#include "support/shell.h"
#include "support/tmux.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define DRUGS "lode $SAMPLES/drugs.txt -j 2 "
/* Far more patterns than any test waits for. */
#define ENDLESS DRUGS "-s 1 --all "

static void quit(void) {
    tmux_press("Q");
    tmux_await_end(0);
}

/* Waits for the status line to give the count that `lode mine` gives. */
static void await_count_of(const char *arguments) {
    g_autofree char *script = g_strconcat("lode mine ", arguments,
                                          " --to counts | awk '/^total/ { printf \"%s\", $2 }' | ",
                                          "sed -E 's/([0-9])([0-9]{3})$/\\1,\\2/'", NULL);
    g_autofree char *pattern =
        g_strdup_printf("^ %s patterns? · complete", shell_expect(0, script).out);
    tmux_await(pattern);
}

static void the_list_follows_the_threshold_and_the_keep(void **state) {
    (void)state;
    tmux_start(DRUGS "-s 20");
    await_count_of("$SAMPLES/drugs.txt -s 20 --closed");
    tmux_await("support ≥ 20 \\(20.0%\\)");
    tmux_await("C─+C");
    tmux_press("-", "-", "+");
    await_count_of("$SAMPLES/drugs.txt -s 19 --closed");
    tmux_press("c");
    tmux_await("\\[maximal\\]");
    await_count_of("$SAMPLES/drugs.txt -s 19 --maximal");
    tmux_press("c", "s", "8%", "Enter");
    await_count_of("$SAMPLES/drugs.txt -s 8 --all");
    tmux_press("u", "u");
    await_count_of("$SAMPLES/drugs.txt -s 19 --maximal");
    tmux_press("q");
    tmux_await_end(0);
    assert_contains(tmux_run("capture-pane", "-p", "-J", NULL), "drugs.txt --support 19 --maximal");
}

static void the_filter_prompt_points_at_mistakes_completes_and_recalls(void **state) {
    (void)state;
    tmux_start(DRUGS "-s 20");
    tmux_await("complete");
    tmux_press("/", "egdes > 3", "Enter");
    tmux_await("^   egdes > 3\n   \\^");
    tmux_press("C-u", "cyc", "Tab", " <= 0", "Enter");
    await_count_of("$SAMPLES/drugs.txt -s 20 --closed --where 'cycles <= 0'");
    tmux_press("/");
    tmux_await("anti-monotone.*\\d+ cut");
    tmux_press("C-u", "Enter");
    tmux_await("where: none");
    tmux_press("/", "Up");
    tmux_await("^ where: cycles +<= 0");
    tmux_press("C-u", "contains(\"c1ccccc1\") and edges <= 5", "Enter");
    tmux_await("No closed pattern that passes(.|\n)*u +goes back");
    quit();
}

static void the_filters_examples_can_be_typed_as_they_stand(void **state) {
    (void)state;
    g_free(scratch_file("inches.txt", "t\nv 0 5\"\nv 1 5\"\ne 0 1\n"));
    tmux_start("lode inches.txt");
    tmux_await("complete");
    tmux_press("/");
    tmux_await("count\\(\"5\\\\\"\"\\) >= 2");
    tmux_press("count(\"5\\\"\") >= 2", "Enter");
    tmux_await("where: count(.|\n)*^ 1 pattern · complete(.|\n)*q quit");
    quit();
}

static void a_filter_that_needs_directions_offers_them(void **state) {
    (void)state;
    g_free(scratch_file("loops.txt", "t\nv 0 A\nv 1 B\nv 2 C\ne 0 1\ne 1 2\ne 2 0\n"
                                     "t\nv 0 A\nv 1 B\nv 2 C\ne 0 1\ne 1 2\ne 0 2\n"));
    tmux_start("lode loops.txt -s 1");
    tmux_await("undirected(.|\n)*complete");
    tmux_press("/", "has_directed_cycle", "Enter");
    tmux_await("Enter again");
    tmux_press("Enter");
    tmux_await(" directed(.|\n)*^ 1 pattern · complete");
    quit();
}

static void the_form_and_the_menus_change_the_query(void **state) {
    (void)state;
    tmux_start(DRUGS "-s 20%");
    tmux_await("complete");
    tmux_press("l", "many", "Enter");
    tmux_await("max-edges.*many(.|\n)*number");
    tmux_press("C-u", "3", "Enter");
    tmux_await("limits: max-edges 3");
    tmux_press("f", "j", "Enter");
    tmux_await("focus: natural");
    await_count_of("$SAMPLES/drugs.txt -s 20% --closed --max-edges 3 --focus natural");
    tmux_await("enrich▼");
    tmux_press("r");
    tmux_await("enrich▲");
    tmux_press("Enter");
    tmux_await("support \\d+ in natural");
    tmux_press("q", "u");
    tmux_await("focus: none(.|\n)*support▼");
    tmux_press("?");
    tmux_await("e export(.|\n)*raise or lower");
    quit();
}

static void records_matches_neighbours_and_typed_patterns(void **state) {
    (void)state;
    tmux_start(DRUGS "-s 20");
    tmux_await("complete");
    tmux_press("p", "OC(=O)c1ccccc1OC(=O)C", "Enter");
    tmux_await("support 1 .*not frequent");
    tmux_await("▸ aspirin +synthetic +×1");
    tmux_await("\\[O\\]");
    tmux_press("q", "p", "C=O", "Enter");
    tmux_await("match 1 of 2");
    tmux_press("Right");
    tmux_await("match 2 of 2");
    tmux_press("c");
    tmux_await("of class nat");
    tmux_press("n");
    tmux_await("▸ this .* C=O(.|\n)*larger .* CC=O");
    tmux_press("j", "Enter");
    tmux_await("▸ this .* CC=O");
    quit();
}

static void trees_show_their_sentences(void **state) {
    (void)state;
    tmux_start("lode $SAMPLES/sentences.ptb -s 5");
    await_count_of("$SAMPLES/sentences.ptb -s 5 --closed");
    tmux_press("p", "NP(DT NN)", "Enter");
    tmux_await("▸ .*[Tt]he \\w+(.|\n)*\\[NP\\]");
    quit();
}

static void export_writes_and_asks_before_overwriting(void **state) {
    (void)state;
    tmux_start(DRUGS "-s 20");
    tmux_await("complete");
    tmux_press("e", "one.svg", "Enter");
    tmux_await("Wrote 1 pattern to one.svg");
    tmux_press("m", "m", "e", "two.dot", "Enter");
    tmux_await("Wrote 2 patterns to two.dot");
    shell_expect(0, "grep -q '<svg' one.svg && grep -q -- '--' two.dot && cp one.svg before");
    tmux_press("e", "one.svg", "Enter");
    tmux_await("Overwrite it\\?");
    shell_expect(0, "cmp one.svg before");
    tmux_press("n", "Enter", "y");
    tmux_await("Wrote 2 patterns to one.svg");
    shell_expect(1, "cmp -s one.svg before");
    tmux_press("e", "nowhere/x.csv", "Enter");
    tmux_await("No such file(.|\n)*^ export to: nowhere/x.csv");
    /* Quitting waits to see whether it works. */
    tmux_press("C-u", "one.svg/below/", "Enter", "q");
    tmux_await("Not a directory");
    tmux_press("s", "3", "Enter");
    await_count_of("$SAMPLES/drugs.txt -s 3 --closed");
    /* Quitting waits for the export. */
    tmux_press("E", "all.csv", "Enter", "q");
    tmux_await_end(0);
    shell_expect(
        0, "lode mine $SAMPLES/drugs.txt -s 3 --closed --to csv | wc -l | cmp - <(wc -l <all.csv)");
}

static void the_picture_goes_to_the_desktops_viewer(void **state) {
    (void)state;
    shell_expect(0, "mkdir desktop; printf '#!/bin/sh\\ncp \"$1\" part; mv part viewed\\n' "
                    ">desktop/xdg-open; chmod +x desktop/xdg-open");
    tmux_start("DISPLAY=none PATH=$PWD/desktop:$PATH " DRUGS "-s 20");
    tmux_await("complete");
    tmux_press("v");
    tmux_await("Sent to the desktop");
    shell_expect(0, "timeout 60 sh -c 'until grep -qs \"<svg\" viewed; do sleep 0.01; done'");
    quit();
}

static void files_are_picked_and_errors_stay_in_place(void **state) {
    (void)state;
    g_free(scratch_file("broken.txt", "t # 0\nv 0 A\ne 0 7 x\n"));
    tmux_start("lode");
    tmux_await("Samples(.|\n)*▸ +drugs.txt");
    tmux_press("/", "brok", "Tab", "Enter");
    tmux_await("broken.txt:3:");
    tmux_press("Enter");
    tmux_await("drugs.txt +100 molecules(.|\n)*complete");
    tmux_press("O", "/", "broken.txt", "Enter");
    tmux_await("drugs.txt +100 molecules(.|\n)*broken.txt:3:");
    tmux_press("j", "j", "Enter");
    tmux_await("tiny.txt +4 \\w+(.|\n)*complete");
    quit();
}

static void a_typed_path_starts_in_the_folder_on_show(void **state) {
    (void)state;
    shell_expect(0, "mkdir -p top/below; cp $SAMPLES/tiny.txt top/beside.txt; "
                    "cp $SAMPLES/forest.txt top/-");
    tmux_start("cd top/below; lode; cd ../..");
    tmux_await("Samples");
    tmux_press("Left", "/", "bes", "Tab", "Enter");
    tmux_await("beside.txt +4 graphs");
    /* As standard input, it would take the keys for data. */
    tmux_press("O", "/", "-", "Enter");
    tmux_await("- +4 trees");
    quit();
}

static void a_search_pauses_stops_and_can_be_left(void **state) {
    (void)state;
    tmux_start(ENDLESS "--memory 1G");
    tmux_await("[1-9][\\d,]* patterns · mining");
    tmux_press("Space");
    tmux_await("· paused");
    tmux_press("j");
    tmux_await("Pattern ([2-9]|\\d[\\d,]+) ");
    tmux_press("Escape");
    tmux_await("· stopped");
    tmux_press("s", "30", "Enter");
    await_count_of("$SAMPLES/drugs.txt -s 30");
    quit();
}

static void the_memory_budget_stops_a_search_with_a_way_out(void **state) {
    (void)state;
    tmux_start(DRUGS "-s 30 --all --memory 8M");
    tmux_await("complete");
    tmux_press("s", "1", "Enter");
    tmux_await("memory limit(.|\n)*u +goes back(.|\n)*· stopped");
    tmux_press("u");
    await_count_of("$SAMPLES/drugs.txt -s 30");
    quit();
}

static void the_mouse_selects_sorts_and_drags_the_threshold(void **state) {
    (void)state;
    /* These two speak of the mouse in different encodings. */
    const char *const scripts[] = {"TERM=screen " DRUGS "-s 20", "TERM=xterm " DRUGS "-s 20"};
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
        tmux_start(scripts[i]);
        tmux_await("complete");
        tmux_click(10, 8);
        tmux_await("Pattern 5 ");
        tmux_click(14, 3);
        tmux_await("edges▼");
        tmux_drag(2, 14, 18);
        tmux_await("support ≥ 51 ");
        tmux_press("u");
        tmux_await("support ≥ 20 ");
        tmux_click(60, 0);
        tmux_await("\\[all\\]");
        quit();
    }
}

static void classes_are_chosen_without_leaving(void **state) {
    (void)state;
    g_free(scratch_file("edges.csv", "graph,source,target,kind\n1,a,b,x\n2,a,b,y\n3,a,b,y\n"));
    tmux_start("lode edges.csv");
    tmux_await("focus: none(.|\n)*complete");
    tmux_press("f");
    tmux_await("▸ kind");
    tmux_press("Enter");
    tmux_await("y +2 graphs");
    tmux_press("j", "j", "Enter");
    tmux_await("focus: y");
    quit();
}

static void it_follows_the_size_of_the_terminal(void **state) {
    (void)state;
    tmux_start("COLUMNS=70 LINES=20 " DRUGS "-s 20");
    tmux_await("complete");
    tmux_run("resize-window", "-x", "60", "-y", "15", NULL);
    tmux_await("too small(.|\n)*60x15");
    tmux_run("resize-window", "-x", "150", "-y", "45", NULL);
    tmux_await("^┌.{148}┐$(.|\n)*complete");
    tmux_press("/");
    tmux_await("^ where:");
    tmux_run("resize-window", "-x", "60", "-y", "15", NULL);
    tmux_await("q quits");
    tmux_press("q");
    tmux_await_end(0);
}

static void keys_that_the_terminal_does_not_list_change_nothing(void **state) {
    (void)state;
    tmux_start("TERM=screen " DRUGS "-s 20");
    tmux_await("complete");
    /* These end in A and D, which are keys of the list. */
    tmux_press("S-Up", "C-Left", "+");
    tmux_await("100 molecules +all \\[closed\\](.|\n)*support ≥ 21 ");
    quit();
}

static void leaving_says_that_an_export_is_unfinished(void **state) {
    (void)state;
    tmux_start(ENDLESS "--memory 8M");
    tmux_await("\\d,\\d+ patterns · stopped");
    tmux_press("E");
    tmux_await("rows are missing");
    tmux_press("pictures/", "Enter", "Q");
    tmux_await("ended with 0\nlode: the export was not finished");
}

static pid_t program_id(void) {
    return (pid_t)strtol(shell_expect(0, "cat pid").out, NULL, 10);
}

#define WITH_PID(command) "sh -c 'echo $$ >pid; exec " command "'"

static void the_terminal_is_restored_however_it_ends(void **state) {
    (void)state;
    tmux_start(ENDLESS "--memory 1G");
    tmux_await("patterns · mining");
    tmux_press("C-c");
    tmux_await_end(128 + SIGINT);

    const int signals[] = {SIGTERM, SIGXCPU};
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        tmux_start(WITH_PID(DRUGS));
        tmux_await("complete");
        assert_int_equal(kill(program_id(), signals[i]), 0);
        tmux_await_end(128 + signals[i]);
    }

    tmux_start("ulimit -c 0; { " WITH_PID(DRUGS) "; } 2>/dev/null");
    tmux_await("complete");
    assert_int_equal(kill(program_id(), SIGABRT), 0);
    tmux_await_end(128 + SIGABRT);
}

static void it_can_be_suspended(void **state) {
    (void)state;
    tmux_start("HISTFILE= PS1='ready ' bash --norc -i 2>&1");
    tmux_await("^ready");
    tmux_press(DRUGS "-s 20", "Enter");
    tmux_await("complete");
    tmux_press("C-z");
    tmux_await("Stopped(.|\n)*^ready");
    tmux_press("fg; exit", "Enter");
    tmux_await("complete");
    tmux_press("+");
    tmux_await("support ≥ 21");
    quit();
}

static void it_ends_when_the_terminal_closes(void **state) {
    tmux_start(WITH_PID(ENDLESS "--memory 1G"));
    tmux_await("patterns · mining");
    tmux_stop(state);
    /* Where nobody collects orphans, what has ended stays as a zombie. */
    shell_expect(0, "timeout 60 bash -c 'while grep -qs \"^State:.[^Z]\" /proc/$(cat pid)/status; "
                    "do sleep 0.01; done'");
}

static void it_is_plain_where_the_terminal_is(void **state) {
    (void)state;
    tmux_start("LC_ALL=C NO_COLOR=1 " DRUGS "-s 20");
    tmux_await("support >= 20(.|\n)*C-+C(.|\n)*complete");
    const char *screen = tmux_run("capture-pane", "-p", "-e", NULL);
    assert_true(g_str_is_ascii(screen));
    assert_false(g_regex_match_simple("\033\\[(\\d+;)*[34][0-8][;m]", screen, 0, 0));
    quit();
}

static void labels_are_shown_and_never_sent(void **state) {
    (void)state;
    g_free(scratch_file("odd.txt", "t # \033[2Jx\nv 0 漢字\nv 1 a\033]0;b\007\ne 0 1\n"
                                   "t # y\nv 0 漢字\nv 1 a\033]0;b\007\ne 0 1\n"));
    tmux_start("cat odd.txt | lode - -s 2");
    tmux_await("▸.*漢字(.|\n)*\\\\x1b\\[2Jx(.|\n)*1 pattern · complete");
    assert_string_not_equal(tmux_run("display", "-p", "#{pane_title}", NULL), "b\n");
    quit();
}

static void it_refuses_a_pipe(void **state) {
    (void)state;
    ShellRun run = shell_expect(2, DRUGS);
    assert_string_equal(run.out, "");
    assert_contains(run.err, "lode mine");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_list_follows_the_threshold_and_the_keep),
        cmocka_unit_test(the_filter_prompt_points_at_mistakes_completes_and_recalls),
        cmocka_unit_test(the_filters_examples_can_be_typed_as_they_stand),
        cmocka_unit_test(a_filter_that_needs_directions_offers_them),
        cmocka_unit_test(the_form_and_the_menus_change_the_query),
        cmocka_unit_test(records_matches_neighbours_and_typed_patterns),
        cmocka_unit_test(trees_show_their_sentences),
        cmocka_unit_test(export_writes_and_asks_before_overwriting),
        cmocka_unit_test(the_picture_goes_to_the_desktops_viewer),
        cmocka_unit_test(files_are_picked_and_errors_stay_in_place),
        cmocka_unit_test(a_typed_path_starts_in_the_folder_on_show),
        cmocka_unit_test(a_search_pauses_stops_and_can_be_left),
        cmocka_unit_test(the_memory_budget_stops_a_search_with_a_way_out),
        cmocka_unit_test(the_mouse_selects_sorts_and_drags_the_threshold),
        cmocka_unit_test(classes_are_chosen_without_leaving),
        cmocka_unit_test(it_follows_the_size_of_the_terminal),
        cmocka_unit_test(keys_that_the_terminal_does_not_list_change_nothing),
        cmocka_unit_test(leaving_says_that_an_export_is_unfinished),
        cmocka_unit_test(the_terminal_is_restored_however_it_ends),
        cmocka_unit_test(it_can_be_suspended),
        cmocka_unit_test(it_ends_when_the_terminal_closes),
        cmocka_unit_test(it_is_plain_where_the_terminal_is),
        cmocka_unit_test(labels_are_shown_and_never_sent),
        cmocka_unit_test(it_refuses_a_pipe),
    };
    return cmocka_run_group_tests(tests, NULL, tmux_stop);
}
