#include "cli/arguments.h"

#include "cli/commands.h"
#include "cli/switches.h"
#include "model/suggest.h"
#include "model/text.h"

#include <getopt.h>
#include <string.h>

enum {
    OPERAND = 1,     /* what getopt gives for a word that is no option */
    FIRST_CODE = 256 /* of the long options: past every letter */
};

typedef struct {
    Arguments *arguments;
    GArray *switches;
    GHashTable *chosen; /* for each set of switches such as --all and --closed, the one given */
} Parser;

static const Switch *switch_at(const GArray *switches, size_t index) {
    return &g_array_index(switches, Switch, index);
}

static const Switch *switch_of_code(const GArray *switches, int code) {
    for (guint i = 0; i < switches->len && code > 0; i++) {
        if (code == FIRST_CODE + (int)i || code == switch_at(switches, i)->letter) {
            return switch_at(switches, i);
        }
    }
    return NULL;
}

static const Command *other_command_with(const char *name, int letter) {
    for (const Command *command = commands; command->name; command++) {
        g_autoptr(GArray) switches = switches_of(command);
        for (guint i = 0; i < switches->len; i++) {
            const Switch *row = switch_at(switches, i);
            if (letter ? row->letter == letter : strcmp(row->name, name) == 0) {
                return command;
            }
        }
    }
    return NULL;
}

static char *describe_unknown(const Parser *parser, const char *word, int letter) {
    g_autofree char *typed =
        letter ? g_strdup_printf("-%c", letter) : g_strndup(word, strcspn(word, "="));
    const char *name = typed + strspn(typed, "-");
    const Command *owner = other_command_with(name, letter);
    if (owner) {
        return g_strdup_printf("%s is an option of `lode%s%s`", typed,
                               command_is_explorer(owner) ? "" : " ",
                               command_is_explorer(owner) ? "" : owner->name);
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < parser->switches->len && !letter; i++) {
        g_ptr_array_add(names, (void *)switch_at(parser->switches, i)->name);
    }
    const char *nearest = suggest_nearest(name, (const char *const *)names->pdata, names->len);
    return nearest ? g_strdup_printf("there is no option %s; did you mean --%s?", typed, nearest)
                   : g_strdup_printf("there is no option %s", typed);
}

static char *apply(Parser *parser, const Switch *row, const char *value) {
    if (row->option && row->option->kind == OPTION_SWITCHES) {
        const Switch *earlier = g_hash_table_lookup(parser->chosen, row->option);
        if (earlier && earlier != row) {
            return g_strdup_printf("--%s and --%s contradict each other; give one", earlier->name,
                                   row->name);
        }
        g_hash_table_insert(parser->chosen, (void *)row->option, (void *)row);
    }
    g_autofree char *problem = switch_apply(row, parser->arguments, value);
    g_autofree char *word = problem ? text_shell_word(value) : NULL;
    return problem ? g_strdup_printf("--%s %s: %s", row->name, word, problem) : NULL;
}

/* Deals with one answer of getopt. `word` is the last that it has finished. */
static char *take(Parser *parser, int code, const char *word) {
    if (code == OPERAND) {
        g_ptr_array_add(parser->arguments->operand_list, g_strdup(optarg));
        return NULL;
    }
    bool is_mistake = code == ':' || code == '?';
    const Switch *row = switch_of_code(parser->switches, is_mistake ? optopt : code);
    if (!row) {
        return describe_unknown(parser, word, optopt);
    }
    if (is_mistake) {
        return g_strdup_printf(code == ':' ? "--%s needs a value" : "--%s takes no value",
                               row->name);
    }
    return apply(parser, row, optarg ? optarg : "");
}

static char *parse_words(Parser *parser, int count, char **words) {
    g_autoptr(GArray) long_options = g_array_new(TRUE, FALSE, sizeof(struct option));
    g_autoptr(GString) letters = g_string_new("-:");
    for (guint i = 0; i < parser->switches->len; i++) {
        const Switch *row = switch_at(parser->switches, i);
        struct option option = {row->name, row->argument ? required_argument : no_argument, NULL,
                                FIRST_CODE + (int)i};
        g_array_append_val(long_options, option);
        if (row->letter) {
            g_string_append_printf(letters, "%c%s", row->letter, row->argument ? ":" : "");
        }
    }
    const struct option *options = &g_array_index(long_options, struct option, 0);
    optind = 0; /* starts getopt afresh */
    for (int code; (code = getopt_long(count, words, letters->str, options, NULL)) != -1;) {
        char *problem = take(parser, code, words[optind - 1]);
        if (problem) {
            return problem;
        }
    }
    for (int i = optind; i < count; i++) {
        g_ptr_array_add(parser->arguments->operand_list, g_strdup(words[i]));
    }
    return NULL;
}

/* The explorer would take a mistyped or misplaced subcommand for a missing file. */
static char *check_for_subcommand(const char *word) {
    if (g_file_test(word, G_FILE_TEST_EXISTS) || strpbrk(word, "./-")) {
        return NULL;
    }
    if (command_find(word)) {
        return g_strdup_printf("the subcommand comes first, as in `lode %s FILE`", word);
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const Command *command = commands; command->name; command++) {
        g_ptr_array_add(names, (void *)command->name);
    }
    const char *nearest = suggest_nearest(word, (const char *const *)names->pdata, names->len);
    return nearest ? g_strdup_printf("\"%s\" is neither a file nor a subcommand; did you mean %s?",
                                     word, nearest)
                   : NULL;
}

static char *check_operands(const Arguments *arguments) {
    const Command *command = arguments->command;
    bool runs = !arguments->help && !arguments->version;
    if (runs && arguments->operand_list->len - 1 < command->least_operands) {
        return g_strdup_printf("something is missing from `lode %s %s`", command->name,
                               command->operands);
    }
    return NULL;
}

char *arguments_parse(Arguments *arguments, int count, char **words) {
    const Command *named = count > 1 ? command_find(words[1]) : NULL;
    *arguments = (Arguments){.command = named ? named : &commands[0],
                             .operand_list = g_ptr_array_new_with_free_func(g_free),
                             .query = lode_query_default()};
    if (command_is_explorer(arguments->command)) {
        arguments->query.keep = LODE_KEEP_CLOSED;
    }
    if (count > 1 && strcmp(words[1], "help") == 0 && !g_file_test("help", G_FILE_TEST_EXISTS)) {
        const Command *topic = count > 2 ? command_find(words[2]) : NULL;
        arguments->command = topic ? topic : arguments->command;
        arguments->help = true;
        return NULL;
    }
    char *problem = !named && count > 1 ? check_for_subcommand(words[1]) : NULL;
    if (problem) {
        return problem;
    }
    g_autoptr(GArray) switches = switches_of(arguments->command);
    g_autoptr(GHashTable) chosen = g_hash_table_new(NULL, NULL);
    problem = parse_words(&(Parser){arguments, switches, chosen}, count - (named != NULL),
                          words + (named != NULL));
    g_ptr_array_add(arguments->operand_list, NULL);
    arguments->operands = (const char *const *)arguments->operand_list->pdata;
    if (!problem && !named && arguments->operands[0]) {
        problem = check_for_subcommand(arguments->operands[0]);
    }
    return problem ? problem : check_operands(arguments);
}

void arguments_free(Arguments *arguments) {
    g_ptr_array_unref(arguments->operand_list);
    query_clear(&arguments->query);
    read_options_clear(&arguments->read);
    switches_clear(arguments);
}
