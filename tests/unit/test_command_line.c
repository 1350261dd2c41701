/* Usage, notes, and how the program ends when something goes wrong. */
#include "cli/commands.h"
#include "cli/switches.h"
#include "support/shell.h"

#include <string.h>

/* endless.txt is a complete graph with distinct labels: each connected subgraph is a pattern. */
static int write_inputs(void **state) {
    (void)state;
    return shell_run("cp $SAMPLES/{tiny,forest,drugs}.txt . && { echo 't # clique'\n"
                     "for a in {0..13}; do echo v $a L$a; done\n"
                     "for a in {0..13}; do for ((b = 0; b < a; b++)); do echo e $a $b; done; done\n"
                     "} >endless.txt")
        .status;
}

static void usage_errors_say_what_to_do(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"lode mine", "FILE"},
        {"lode mien tiny.txt", "did you mean mine?"},
        {"lode -s 2 mine tiny.txt", "comes first"},
        {"lode mine tiny.txt --closd", "did you mean --closed?"},
        {"lode tiny.txt -o x", "an option of `lode mine`"},
        {"lode mine tiny.txt --top", "needs a value"},
        {"lode mine tiny.txt --top -3", "whole number"},
        {"lode mine absent.txt -s 2x", "percentage"},
        {"lode mine absent.txt --to jsnl", "did you mean jsonl?"},
        {"lode mine tiny.txt --memory 500", "unit"},
        {"lode mine tiny.txt --time-limit nan", "above zero"},
        {"lode mine tiny.txt --shape ring", "any, tree or path"},
        {"lode mine tiny.txt --closed --all", "contradict"},
        {"lode mine tiny.txt --maximal", "needs --support"},
        {"lode mine tiny.txt --min-edges 3 --max-edges 2", "above --max-edges"},
        {"lode mine tiny.txt --algorithm auto", "is for trees"},
        {"lode mine forest.txt --directed", "is for graphs"},
        {"lode mine forest.txt --unordered --algorithm treeminer", "embedded ordered"},
        {"lode mine tiny.txt --to smarts", "for molecules"},
        {"lode mine drugs.txt --focus natral", "did you mean \"natural\"?"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        ShellRun run = shell_expect(2, cases[i][0]);
        assert_string_equal(run.out, "");
        assert_contains(run.err, cases[i][1]);
    }
}

static void notes_go_to_standard_error(void **state) {
    (void)state;
    ShellRun run = shell_expect(0, "lode mine drugs.txt --exclude CL --to jsonl | wc -l");
    assert_string_equal(run.out, "100\n");
    assert_contains(run.err, "top 100");
    assert_contains(run.err, "did you mean \"Cl\"?");
    run = shell_expect(0, "lode mine tiny.txt -s 4 --min-edges 2 --to counts");
    assert_string_equal(run.out, "total\t0\t0\n");
    assert_contains(run.err, "highest that gives something is --support 3");
    assert_contains(shell_expect(0, "lode mine tiny.txt -s 2 --min-edges 50").err, "any support");
    assert_contains(shell_expect(0, "lode mine drugs.txt --class-file <(seq 100)").err,
                    "100 classes; if they are measurements, --class-cutoff");
    assert_string_equal(shell_expect(0, "lode mine -q -- tiny.txt").err, "");
}

static void a_misleading_file_name_is_noted(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"lode mine tiny.txt -o x.pdf", "written as text"},
        {"lode explain tiny.txt -o x.pdf", "written as text"},
        {"lode match A tiny.txt -o x.svg", "written as text"},
        {"lode convert tiny.txt -o x.graphml", "written as gspan"},
        {"for k in 3 2; do lode mine tiny.txt --top $k --to dot -o some/; done",
         "pattern-0002.dot and any after it are from an earlier run"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_contains(shell_expect(0, cases[i][0]).err, cases[i][1]);
    }
    assert_string_equal(shell_expect(0, "lode convert tiny.txt -o x.txt").err, "");
}

static void every_option_is_in_the_help_the_completions_and_the_manual(void **state) {
    (void)state;
    g_autofree char *manual = NULL;
    assert_true(g_file_get_contents(LODE_SOURCE_DIR "/man/lode.1.md", &manual, NULL, NULL));
    for (const Command *command = commands; command->name; command++) {
        g_autofree char *ask = g_strdup_printf("lode %s --help", command->name);
        g_autofree char *help = g_strdup(shell_expect(0, ask).out);
        g_autofree char *complete = g_strdup_printf("lode --complete %s --", command->name);
        const char *offers = shell_expect(0, complete).out;
        g_autoptr(GArray) switches = switches_of(command);
        for (guint i = 0; i < switches->len; i++) {
            g_autofree char *word =
                g_strconcat("--", g_array_index(switches, Switch, i).name, NULL);
            assert_contains(help, word);
            assert_contains(offers, word);
            assert_contains(manual, word);
        }
    }
    assert_contains(shell_expect(0, "lode help info").out, "Usage: lode info");
    assert_string_equal(shell_expect(0, "lode --complete mine x --shape p").out, "path\n");
}

static void an_input_is_never_overwritten(void **state) {
    (void)state;
    shell_expect(0, "ln -s tiny.txt alias && mkdir set && cp tiny.txt set/a && seq 4 >classes");
    static const char *const scripts[] = {
        "lode mine tiny.txt -o ./tiny.txt", "lode convert tiny.txt -o alias",
        "lode mine - -o tiny.txt <tiny.txt", "lode mine set -o set/a",
        "lode mine tiny.txt --class-file classes -o classes"};
    for (size_t i = 0; i < G_N_ELEMENTS(scripts); i++) {
        assert_contains(shell_expect(1, scripts[i]).err, "never overwrites");
    }
    shell_expect(0, "cmp tiny.txt $SAMPLES/tiny.txt && cmp set/a tiny.txt");
}

static void links_pipes_and_modes_survive(void **state) {
    (void)state;
    shell_expect(0, "set -e; m() { lode mine tiny.txt -s 2 \"$@\"; }; m >want\n"
                    "echo old >real; chmod 600 real; ln -s real link; m -o link\n"
                    "test -L link; cmp real want; test $(stat -c %a real) = 600\n"
                    "mkfifo pipe; cat pipe >got & m -o pipe; wait; test -p pipe; cmp got want\n"
                    "echo first >log; m -o /dev/stdout >>log; cmp log <(echo first; cat want)");
}

static void a_failed_write_keeps_the_earlier_file(void **state) {
    (void)state;
    assert_contains(shell_expect(1, "lode mine tiny.txt >/dev/full").err, "No space left");
    assert_contains(shell_expect(1, "lode mine tiny.txt -o absent/x").err, "absent/x: ");
    ShellRun run = shell_expect(1, "mkdir small; echo good >small/x.gspan; ulimit -f 8\n"
                                   "lode mine endless.txt -s 1 -o small/x.gspan");
    assert_contains(run.err, "cannot write");
    assert_string_equal(shell_expect(0, "ls -A small; cat small/*").out, "x.gspan\ngood\n");
    run = shell_expect(1, "lode mine endless.txt -q -s 1 --to gspan | head -c 3");
    assert_string_equal(run.err, "");
}

static void a_limit_gives_a_whole_partial_result(void **state) {
    (void)state;
    ShellRun run = shell_expect(3, "lode mine endless.txt -s 1 --to counts --time-limit 0.4");
    assert_contains(run.out, "total\t");
    assert_contains(run.err, "time limit");
    assert_contains(run.err, "partial");
    run =
        shell_expect(3, "echo good >kept.txt; lode mine endless.txt -s 1 --memory 8M -o kept.txt");
    assert_contains(run.err, "memory limit");
    assert_contains(run.err, "record \"clique\"");
    assert_contains(run.err, "--max-edges");
    assert_contains(shell_expect(0, "cat kept.txt; tail -n 1 kept.partial.txt").out,
                    "good\nPARTIAL");
}

static void a_png_keeps_within_the_memory_limit(void **state) {
    (void)state;
    ShellRun run = shell_expect(0, "lode mine drugs.txt --top 150 --memory 24M -o small.png");
    assert_contains(run.err, "drawn smaller");
    /* The width and the height are the first fields of the header. */
    shell_expect(0, "read w h < <(od -An -j16 -N8 -tu4 --endian=big small.png); "
                    "((w > 0 && 4 * w * h < 24 << 20))");
}

static void a_search_that_fills_the_memory_is_still_drawn(void **state) {
    (void)state;
    assert_contains(shell_expect(3, "lode mine endless.txt -s 1 --memory 8M -o full.dot").err,
                    "only the first");
    shell_expect(0, "grep -q PARTIAL full.dot");
}

static void the_time_limit_covers_the_telling_of_steps(void **state) {
    (void)state;
    shell_expect(3, "lode explain drugs.txt -s 2 --steps 200000 --time-limit 0.5 -o steps.txt");
    shell_expect(0, "test -s steps.txt && ! grep -q '^200000 ' steps.txt");
}

static void past_the_time_limit_few_pictures_are_drawn(void **state) {
    (void)state;
    ShellRun run = shell_expect(3, "lode mine endless.txt -s 1 --time-limit 1 -o late.html");
    assert_contains(run.err, "partial");
    shell_expect(0, "n=$(grep -c '^<article' late.html); ((n >= 50 && n < 2000)) &&\n"
                    "grep -q \"<h1>PARTIAL.*Only the first\" late.html");
}

static void a_partial_picture_replaces_no_earlier_one(void **state) {
    (void)state;
    shell_expect(3, "mkdir each; echo good >each/pattern-0000.dot\n"
                    "lode mine endless.txt -s 1 --time-limit 1 --to dot -o each");
    shell_expect(0, "grep -qx good each/pattern-0000.dot && grep -q PARTIAL each/*0.partial.dot");
}

/* The note on the threshold shows that the data has been read. */
static void a_signal_keeps_the_steps_so_far(void **state) {
    (void)state;
    ShellRun run = shell_expect(
        130, "mkfifo notes; lode explain endless.txt --steps 1000000 -o told.txt 2>notes &\n"
             "exec <notes; grep -m 1 threshold; kill -INT $!; cat >&2; wait $!");
    assert_contains(run.err, "partial");
    shell_expect(0, "grep -q '^   1  ' told.txt");
}

static void a_pipe_with_no_reader_does_not_outlast_the_time_limit(void **state) {
    (void)state;
    shell_expect(3, "mkfifo unread; lode mine tiny.txt -s 2 --time-limit 0.2 -o unread");
}

static void a_signal_leaves_whole_lines(void **state) {
    (void)state;
    static const char script[] =
        "mkfifo s%d; lode mine endless.txt -s 1 --to csv >s%d & exec <s%d\n"
        "read -r; kill -%d $!; tail -n 1 | grep -E '^[0-9]+,1,' | wc -l; wait $!";
    for (int number = SIGINT; number <= SIGTERM; number += SIGTERM - SIGINT) {
        g_autofree char *filled = g_strdup_printf(script, number, number, number, number);
        ShellRun run = shell_expect(128 + number, filled);
        assert_string_equal(run.out, "1\n");
        assert_contains(run.err, "partial");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(usage_errors_say_what_to_do),
        cmocka_unit_test(notes_go_to_standard_error),
        cmocka_unit_test(a_misleading_file_name_is_noted),
        cmocka_unit_test(every_option_is_in_the_help_the_completions_and_the_manual),
        cmocka_unit_test(an_input_is_never_overwritten),
        cmocka_unit_test(links_pipes_and_modes_survive),
        cmocka_unit_test(a_failed_write_keeps_the_earlier_file),
        cmocka_unit_test(a_limit_gives_a_whole_partial_result),
        cmocka_unit_test(a_png_keeps_within_the_memory_limit),
        cmocka_unit_test(a_search_that_fills_the_memory_is_still_drawn),
        cmocka_unit_test(the_time_limit_covers_the_telling_of_steps),
        cmocka_unit_test(past_the_time_limit_few_pictures_are_drawn),
        cmocka_unit_test(a_partial_picture_replaces_no_earlier_one),
        cmocka_unit_test(a_signal_keeps_the_steps_so_far),
        cmocka_unit_test(a_pipe_with_no_reader_does_not_outlast_the_time_limit),
        cmocka_unit_test(a_signal_leaves_whole_lines),
    };
    return cmocka_run_group_tests(tests, write_inputs, NULL);
}
