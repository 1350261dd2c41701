/* Drives the real program in a terminal. Nothing sleeps for a fixed time: a test waits for what it
 * expects, and fails with the screen if that does not come. */
#ifndef LODE_TESTS_TMUX_H
#define LODE_TESTS_TMUX_H

#include "support/testing.h"

/* Starts a bash script in an 80x24 terminal, in the scratch folder, with `lode` on the path and the
 * samples in $SAMPLES. When it ends, the screen says "ended with STATUS", and then "restored" if
 * the terminal's modes are as they were. It replaces the last terminal. */
void tmux_start(const char *script);

/* Keys as tmux names them; any other word is typed. */
#define tmux_press(...) tmux_run("send-keys", "--", __VA_ARGS__, NULL)
/* Presses the button at one column, moves a cell at a time to another, and lets go. */
void tmux_drag(int from_x, int to_x, int y);
#define tmux_click(x, y) tmux_drag(x, x, y)

/* Waits until the screen matches a regular expression. */
void tmux_await(const char *pattern);
/* Waits for the script to end so, with the terminal as it was and nothing on standard error. */
void tmux_await_end(int status);

/* Runs a tmux command, and returns what it prints. That lasts until the next call. */
const char *tmux_run(const char *word, ...) G_GNUC_NULL_TERMINATED;

/* A cmocka teardown. */
int tmux_stop(void **state);

#endif
