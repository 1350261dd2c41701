/* The options that one subcommand takes, as they are typed: those of the query's table, and the
 * command line's own. The parser, --help and the completions all work from this list. */
#ifndef LODE_CLI_SWITCHES_H
#define LODE_CLI_SWITCHES_H

#include "cli/arguments.h"

typedef struct {
    const char *name;
    const char *group;
    const char *argument; /* NULL if it takes no value */
    const char *help;
    const char *commands; /* those that take it, each followed by a comma; NULL for all */
    /* Stores the value in the field at `offset` of the arguments. Returns NULL, or what is wrong
     * with the value, which the caller frees. */
    char *(*store)(void *field, const char *value);
    size_t offset;
    const QueryOption *option; /* in place of the last three */
    char letter;
} Switch;

/* An array of Switch, for the caller to free. */
GArray *switches_of(const Command *command);

/* The values that it can take, if they are a fixed set; else empty. Free with g_strfreev. */
char **switch_choices(const Switch *row, const Command *command);

/* Returns NULL, or what is wrong with the value, which the caller frees. */
char *switch_apply(const Switch *row, Arguments *arguments, const char *value);

/* Frees the strings that the command line's own options have stored. */
void switches_clear(Arguments *arguments);

#endif
