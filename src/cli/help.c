#include "cli/help.h"

#include "cli/switches.h"
#include "write/format.h"

#include <string.h>

enum {
    HELP_COLUMN = 29,
    LINE_WIDTH = 79,
};

/* `term` at the left, and `text` wrapped in the column beside it. */
static void append_entry(GString *out, const char *term, const char *text) {
    g_string_append_printf(out, "  %s", term);
    size_t column = 2 + strlen(term);
    bool starts_line = true;
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++) {
        if (starts_line ? column + 2 > HELP_COLUMN : column + 1 + strlen(*word) > LINE_WIDTH) {
            g_string_append_c(out, '\n');
            column = 0;
        }
        size_t gap = column < HELP_COLUMN ? HELP_COLUMN - column : 1;
        g_string_append_printf(out, "%*s%s", (int)gap, "", *word);
        column += gap + strlen(*word);
        starts_line = false;
    }
    g_string_append_c(out, '\n');
}

static void append_term(GString *term, const Switch *row) {
    if (row->letter) {
        g_string_append_printf(term, "-%c, ", row->letter);
    }
    g_string_append_printf(term, "--%s", row->name);
    if (row->option && row->option->kind == OPTION_CHOICE) {
        g_autofree char *choices = g_strjoinv("|", (char **)row->option->choices);
        g_string_append_printf(term, " %s", choices);
    } else if (row->argument) {
        g_string_append_printf(term, " %s", row->argument);
    }
}

static char *describe(const Switch *row, const Command *command) {
    g_auto(GStrv) choices = switch_choices(row, command);
    g_autofree char *joined = g_strjoinv(", ", choices);
    if (strcmp(row->name, "from") == 0) {
        return g_strconcat(row->help, ": ", joined, NULL);
    }
    bool repeats = row->option && row->option->kind == OPTION_LIST;
    return g_strconcat(row->help, repeats ? " (repeatable)" : "", NULL);
}

static void append_options(GString *out, const Command *command) {
    g_autoptr(GArray) switches = switches_of(command);
    g_autoptr(GString) term = g_string_new("");
    const Switch *rows = &g_array_index(switches, Switch, 0);
    for (guint i = 0; i < switches->len; i++) {
        if (i == 0 || strcmp(rows[i].group, rows[i - 1].group) != 0) {
            g_string_append_printf(out, "\n%s:\n", rows[i].group);
        }
        append_term(term, &rows[i]);
        if (i + 1 < switches->len && rows[i].option && rows[i].option == rows[i + 1].option) {
            g_string_append(term, ", ");
            continue;
        }
        g_autofree char *description = describe(&rows[i], command);
        append_entry(out, term->str, description);
        g_string_truncate(term, 0);
    }
}

static void append_overview(GString *out) {
    g_string_append(out, "lode finds the patterns that recur in a collection of graphs or trees.\n"
                         "\nUsage:\n");
    for (const Command *command = commands; command->name; command++) {
        g_autofree char *term =
            command_is_explorer(command)
                ? g_strconcat("lode ", command->operands, NULL)
                : g_strconcat("lode ", command->name, " ", command->operands, NULL);
        append_entry(out, term, command->summary);
    }
}

char *help_text(const Command *command) {
    GString *out = g_string_new("");
    if (command_is_explorer(command)) {
        append_overview(out);
    } else {
        g_string_append_printf(out, "Usage: lode %s %s [OPTIONS]\n%c%s.\n", command->name,
                               command->operands, g_ascii_toupper(command->summary[0]),
                               command->summary + 1);
    }
    g_string_append_printf(out,
                           "\nFILE is a file, a folder, an archive or - for standard input.\n"
                           "\nExamples:\n%s",
                           command->examples);
    append_options(out, command);
    if (command->run == command_mine) {
        g_string_append(out, "\nFormats of --to:\n");
        for (const Format *format = formats; format->name; format++) {
            append_entry(out, format->name, format->help);
        }
    }
    g_string_append(out, command_is_explorer(command)
                             ? "\n`lode mine --help` and the like give each subcommand's options; "
                               "see also lode(1).\n"
                             : "\nExit status: 0 complete, 1 bad input or a failed write, 2 bad "
                               "usage, 3 stopped\nby a limit, 130 by Ctrl-C. See also lode(1).\n");
    return g_string_free(out, FALSE);
}

static void offer(GString *out, const char *typed, const char *before, const char *word) {
    g_autofree char *candidate = g_strconcat(before, word, NULL);
    if (g_str_has_prefix(candidate, typed)) {
        g_string_append_printf(out, "%s\n", candidate);
    }
}

char *help_completions(int count, char **words) {
    const char *typed = count > 0 ? words[count - 1] : "";
    const char *previous = count > 1 ? words[count - 2] : "";
    const Command *named = count > 1 ? command_find(words[0]) : NULL;
    const Command *command = named ? named : &commands[0];
    GString *out = g_string_new("");
    g_autoptr(GArray) switches = switches_of(command);
    for (guint i = 0; i < switches->len; i++) {
        const Switch *row = &g_array_index(switches, Switch, i);
        if (typed[0] == '-') {
            offer(out, typed, "--", row->name);
        } else if (g_str_has_prefix(previous, "--") && strcmp(previous + 2, row->name) == 0) {
            g_auto(GStrv) choices = switch_choices(row, command);
            for (char **choice = choices; *choice; choice++) {
                offer(out, typed, "", *choice);
            }
        }
    }
    for (const Command *other = commands + 1; count <= 1 && other->name; other++) {
        offer(out, typed, "", other->name);
    }
    return g_string_free(out, FALSE);
}
