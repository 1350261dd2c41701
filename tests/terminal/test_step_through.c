#include "support/tmux.h"

static void gspan_is_stepped_through_at_80_by_24(G_GNUC_UNUSED void **state) {
    tmux_start("lode $SAMPLES/tiny.txt -s 2");
    tmux_await("5 patterns");
    tmux_press("t", "n");
    tmux_await("DFS code +\\(0,1,A,x,A\\) \\(1,2,A,y,B\\)");
    tmux_await("backward +\\(2,0,B,y,A\\) +support 2, kept");
    tmux_await("\\[B₂\\]");
    tmux_press("o", "Right");
    tmux_await("\\(0,2,A,y,B\\) +\\(1,2,A,y,B\\) +first difference");
    tmux_press("Left");
    tmux_await("support 1, which is");
    tmux_press("u");
    tmux_await("gives A-\\[x\\]-A, with support 3");
    tmux_press("p", "C-[x]-B", "Enter");
    tmux_await("The forward edge \\(0,1,B,x,C\\)");
    tmux_press("l", "C", "Enter", "Enter");
    tmux_await("gives A-\\[y\\]-B, with support 4");
    tmux_press("q", "q");
    tmux_await_end(0);
}

static void both_tree_miners_are_stepped_through(G_GNUC_UNUSED void **state) {
    tmux_start("lode $SAMPLES/forest.txt -s 3 --all");
    tmux_await("4 patterns");
    tmux_press("t");
    tmux_await("\\[1,1\\] +\\[2,3\\]");
    tmux_press("p", "A(B D)", "Enter", "Left", "Left");
    tmux_await("\\(3, 1 2, \\[3,3\\]\\)");
    tmux_press("a", "End");
    tmux_await("In 4 levels, PatternMatcher");
    tmux_press("Q");
    tmux_await_end(0);
}

static void why_answers_for_a_row_and_for_a_typed_code(G_GNUC_UNUSED void **state) {
    tmux_start("lode $SAMPLES/tiny.txt -s 2");
    tmux_await("5 patterns");
    tmux_press("w");
    tmux_await("A-\\[y\\]-B is in the result");
    tmux_press("p", "A-[x]-Z", "Enter");
    tmux_await("no vertex has the label \"Z\"");
    tmux_press("q", "W", "Escape");
    tmux_await("Patterns(.|\n)*q quit");
    tmux_press("W", "(0,1,C,x", "Enter");
    tmux_await("this tuple is not closed");
    tmux_press(",B)", "Enter");
    tmux_await("valid, but not minimal");
    tmux_press("t");
    tmux_await("Step [0-9]+ of");
    tmux_await("gives B-\\[x\\]-C");
    tmux_press("Q");
    tmux_await_end(0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(gspan_is_stepped_through_at_80_by_24, tmux_stop),
        cmocka_unit_test_teardown(both_tree_miners_are_stepped_through, tmux_stop),
        cmocka_unit_test_teardown(why_answers_for_a_row_and_for_a_typed_code, tmux_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
