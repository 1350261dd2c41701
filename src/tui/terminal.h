/* Owns the terminal and the signals, and gives the terminal back however the program ends. */
#ifndef LODE_TUI_TERMINAL_H
#define LODE_TUI_TERMINAL_H

#include <stdbool.h>

/* Call it before any thread starts. Returns NULL, or a constant text that says what is wrong. */
const char *terminal_open(void);
void terminal_close(void);

/* For a crash, or a library that ends the program: it uses only what is safe in a signal handler.
 * It does nothing unless the terminal is taken. */
void terminal_give_back_in_haste(void);

/* Waits for input, a signal, or `descriptor` to be readable, for at most `milliseconds` unless that
 * is negative. It deals with resizing and Ctrl-Z itself. Returns 0, or the signal that asks the
 * program to end; a closed terminal counts as SIGHUP. */
int terminal_wait(int descriptor, int milliseconds);

#endif
