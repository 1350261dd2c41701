/* --help and shell completion, both made from the tables. The caller frees each result. */
#ifndef LODE_CLI_HELP_H
#define LODE_CLI_HELP_H

#include "cli/commands.h"

char *help_text(const Command *command);

/* What the last of `words`, which follow the program's name, may become: one a line. Nothing means
 * that the shell should offer files. */
char *help_completions(int count, char **words);

#endif
