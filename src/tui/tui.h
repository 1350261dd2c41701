/* The terminal explorer; see lode-explorer(7). */
#ifndef LODE_TUI_TUI_H
#define LODE_TUI_TUI_H

#include "explorer/request.h"

/* Runs until the user leaves, and returns the process's exit status. It reports its own errors,
 * and refuses if standard output is not a terminal. */
int tui_run(const ExplorerRequest *request);

#endif
