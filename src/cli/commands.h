/* The table of subcommands. */
#ifndef LODE_CLI_COMMANDS_H
#define LODE_CLI_COMMANDS_H

#include "cli/session.h"

struct Command {
    const char *name; /* "explore" is what runs when none is named */
    const char *operands;
    const char *summary;
    const char *examples;
    /* The groups of query options that it takes, each followed by a comma. All take the options on
     * reading. */
    const char *query_groups;
    unsigned least_operands;
    /* The caller reports the job's message and turns the status into an exit status. */
    lode_status (*run)(Session *session);
};

/* The explorer's row comes first. Ends with a row that has no name. */
extern const Command commands[];

const Command *command_find(const char *name);

static inline bool command_is_explorer(const Command *command) {
    return command == &commands[0];
}

/* Returns the exit status. */
int command_explore(const Arguments *arguments);

lode_status command_mine(Session *session);
lode_status command_info(Session *session);
lode_status command_match(Session *session);
lode_status command_explain(Session *session);
lode_status command_convert(Session *session);

#endif
