#include "cli/exit_status.h"
#include "cli/help.h"
#include "cli/signals.h"
#include "model/machine.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* Prints and frees `text`. */
static int print(char *text) {
    bool printed = fputs(text, stdout) >= 0 && fflush(stdout) == 0;
    if (!printed) {
        console_say(NULL, "standard output: cannot write: ", g_strerror(errno));
    }
    g_free(text);
    return exit_status(printed ? LODE_OK : LODE_WRITE_FAILED);
}

static int refuse(const Command *command, const char *problem) {
    bool named = !command_is_explorer(command);
    console_say(NULL, "lode: ", problem);
    fprintf(stderr, "`lode %s%s--help` lists the options.\n", named ? command->name : "",
            named ? " " : "");
    return exit_status(LODE_BAD_QUERY);
}

static int run(Arguments *arguments) {
    if (arguments->help) {
        return print(help_text(arguments->command));
    }
    if (arguments->version) {
        return print(g_strdup("lode " LODE_VERSION "\n"));
    }
    return command_is_explorer(arguments->command) ? command_explore(arguments)
                                                   : session_run(arguments);
}

int main(int count, char **words) {
    /* The shells' completion scripts call this. */
    if (count > 1 && strcmp(words[1], "--complete") == 0) {
        return print(help_completions(count - 2, words + 2));
    }
    machine_fit_allocator();
    signals_catch_glib_errors();
    Arguments arguments;
    g_autofree char *problem = arguments_parse(&arguments, count, words);
    int status = problem ? refuse(arguments.command, problem) : run(&arguments);
    arguments_free(&arguments);
    return status;
}
