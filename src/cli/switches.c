#include "cli/switches.h"

#include "cli/commands.h"
#include "model/text.h"
#include "model/threshold.h"
#include "write/format.h"

#include <math.h>
#include <string.h>

enum {
    MOST_THREADS = 1024,
    LEAST_MEMORY = 1 << 20,
};

static char *store_flag(void *field, const char *value) {
    (void)value;
    *(bool *)field = true;
    return NULL;
}

static char *store_text(void *field, const char *value) {
    g_free(*(char **)field);
    *(char **)field = g_strdup(value);
    return NULL;
}

static char *store_threads(void *field, const char *value) {
    uint32_t threads = 0;
    if (!text_parse_count(value, MOST_THREADS, &threads) || threads == 0) {
        return g_strdup_printf("give a whole number from 1 to %d", MOST_THREADS);
    }
    *(unsigned *)field = threads;
    return NULL;
}

static char *store_count(void *field, const char *value) {
    bool valid = text_parse_count(value, UINT32_MAX - 1, field) && *(uint32_t *)field > 0;
    return valid ? NULL : g_strdup("give a whole number, 1 or more");
}

/* A positive decimal number at the start of `text`, or 0. `unit` receives what follows it. */
static double leading_amount(const char *text, const char **unit) {
    char *end = NULL;
    double amount = g_ascii_strtod(text, &end);
    bool is_decimal = end == text + strspn(text, G_CSET_DIGITS ".");
    *unit = end + strspn(end, " ");
    return is_decimal && isfinite(amount) ? amount : 0;
}

static char *store_size(void *field, const char *value) {
    static const char prefixes[] = "KMGT";
    const char *unit = NULL;
    double bytes = leading_amount(value, &unit);
    const char *prefix = *unit ? strchr(prefixes, g_ascii_toupper(*unit)) : NULL;
    if (prefix) {
        bytes = ldexp(bytes, 10 * (int)(prefix - prefixes + 1));
        unit += unit[1] == 'i' ? 2 : 1;
    }
    unit += g_ascii_toupper(*unit) == 'B';
    if (*unit || bytes < LEAST_MEMORY) {
        return g_strdup("give a size of at least 1M, with its unit, such as 500M or 4G");
    }
    *(size_t *)field = (size_t)fmin(bytes, (double)(SIZE_MAX / 4));
    return NULL;
}

static char *store_seconds(void *field, const char *value) {
    const char *unit = NULL;
    double seconds = leading_amount(value, &unit);
    seconds *= *unit == 'h' ? 3600 : *unit == 'm' ? 60 : 1;
    if (seconds <= 0 || (*unit && (!strchr("smh", *unit) || unit[1]))) {
        return g_strdup("give a time above zero, such as 30, 0.5 or 10m");
    }
    *(double *)field = seconds;
    return NULL;
}

#define STORE(kind, field) .store = store_##kind, .offset = offsetof(Arguments, field)

/* The rows of a group are adjacent. */
static const Switch own_switches[] = {
    {"to", "Output", "FORMAT", "the format (default: by the ending of -o, else text)", "mine,",
     STORE(text, to)},
    {"to", "Output", "FORMAT", "gspan or zaki (default: gspan for graphs, zaki for trees)",
     "convert,", STORE(text, to)},
    {"to", "Output", "FORMAT",
     "text or jsonl by pattern; csv or libsvm, a row for each record (default: by the ending of "
     "-o, else text)",
     "match,", STORE(text, to)},
    {"output", "Output", "PATH", "write to this file; for pictures, a folder gets one each",
     "mine,", STORE(text, output), .letter = 'o'},
    {"output", "Output", "PATH", "write to this file", "match,convert,info,", STORE(text, output),
     .letter = 'o'},
    {"records", "Output", NULL, "list the records that hold each pattern", "match,mine,",
     STORE(flag, records)},
    {"embeddings", "Output", NULL, "list each match in those records", "match,mine,",
     STORE(flag, embeddings)},
    {"counts", "Output", NULL, "fill csv or libsvm with numbers of matches, not 0 and 1", "match,",
     STORE(flag, counts)},
    {"max-matches", "Output", "N", "stop counting one pattern in one record at N (default: 10,000)",
     "match,", STORE(count, max_matches)},
    {"sort", "Output", "KEY",
     "support, edges, vertices, pattern, enrichment, p, others or support:CLASS; best first, and "
     "a minus in front reverses it",
     "explore,mine,", STORE(text, sort)},
    {"number-labels", "Output", NULL, "write integers for labels, and a legend", "convert,",
     STORE(flag, number_labels)},

    {"pattern", "Explaining", "PATTERN",
     "say why this pattern is found or not; or check a DFS code", "explain,", STORE(text, pattern)},
    {"label-order", "Explaining", "LABELS",
     "the labels that come first, such as C,B,A (default: alphabetical)", "explain,",
     STORE(text, label_order)},
    {"steps", "Explaining", "N", "stop after this many steps (default: 500)", "explain,",
     STORE(text, steps)},
    {"lattice", "Explaining", NULL, "draw the lattice of patterns, not the search tree", "explain,",
     STORE(flag, lattice)},
    {"to", "Explaining", "FORMAT",
     "text, or a picture: dot, svg or png (default: by the ending of -o)", "explain,",
     STORE(text, to)},
    {"output", "Explaining", "PATH", "write to this file", "explain,", STORE(text, output),
     .letter = 'o'},

    {"threads", "Resources", "N", "how many threads work (default: one for each core)", NULL,
     STORE(threads, job.threads), .letter = 'j'},
    {"memory", "Resources", "SIZE", "stop at this much, such as 2G (default: half of what is free)",
     NULL, STORE(size, job.memory)},
    {"time-limit", "Resources", "SECONDS", "stop after this long", NULL,
     STORE(seconds, job.time_limit)},
    {"no-pushing", "Resources", NULL,
     "test --where only on finished patterns: the same result, more slowly", "mine,",
     STORE(flag, no_pushing)},
    {"no-mine-ahead", "Resources", NULL, "do not mine lower thresholds when idle", "explore,",
     STORE(flag, no_mining_ahead)},

    {"verbose", "Messages", NULL, "say more: what was read, what was pruned, how long it took",
     NULL, STORE(flag, verbose), .letter = 'v'},
    {"quiet", "Messages", NULL, "no notes and no progress; errors still show", NULL,
     STORE(flag, quiet), .letter = 'q'},
    {"help", "Messages", NULL, "show this help", NULL, STORE(flag, help), .letter = 'h'},
    {"version", "Messages", NULL, "show the version", NULL, STORE(flag, version)},
};

static bool lists(const char *list, const char *name) {
    size_t length = strlen(name);
    for (; *list; list = strchr(list, ',') + 1) {
        if (strncmp(list, name, length) == 0 && list[length] == ',') {
            return true;
        }
    }
    return false;
}

static void add_query_switches(GArray *switches, const QueryOption *option) {
    Switch row = {option->name, option->group,    option->argument,
                  option->help, .option = option, .letter = option->letter};
    if (option->kind != OPTION_SWITCHES) {
        row.argument = option->kind == OPTION_CHOICE ? "CHOICE" : option->argument;
        g_array_append_val(switches, row);
        return;
    }
    for (const char *const *choice = option->choices; *choice; choice++) {
        row.name = *choice;
        if (strcmp(*choice, "auto") != 0) {
            g_array_append_val(switches, row);
        }
    }
}

GArray *switches_of(const Command *command) {
    GArray *switches = g_array_new(FALSE, FALSE, sizeof(Switch));
    for (const QueryOption *option = query_options; option->name; option++) {
        if (option->reads || lists(command->query_groups, option->group)) {
            add_query_switches(switches, option);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(own_switches); i++) {
        if (!own_switches[i].commands || lists(own_switches[i].commands, command->name)) {
            g_array_append_val(switches, own_switches[i]);
        }
    }
    return switches;
}

char **switch_choices(const Switch *row, const Command *command) {
    if (row->option && row->option->kind == OPTION_CHOICE) {
        return g_strdupv((char **)row->option->choices);
    }
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (size_t i = 0; strcmp(row->name, "from") == 0 && lode_input_format(i); i++) {
        g_strv_builder_add(names, lode_input_format(i));
    }
    if (strcmp(row->name, "to") == 0 && command->run == command_mine) {
        for (const Format *format = formats; format->name; format++) {
            g_strv_builder_add(names, format->name);
        }
    }
    return g_strv_builder_end(names);
}

static char *apply_query_switch(const Switch *row, Arguments *arguments, const char *value) {
    const QueryOption *option = row->option;
    if (option->scope != FOR_ALL) {
        *(option->scope == FOR_GRAPHS ? &arguments->graph_option : &arguments->tree_option) =
            option;
    }
    if (option->kind == OPTION_LIST) {
        query_option_add(option, &arguments->query, value);
        return NULL;
    }
    /* Said now, so that a slip does not wait for the data to load. */
    uint32_t records = 0;
    const char *problem = option->letter == 's' ? threshold_parse(value, 1, &records) : NULL;
    if (problem) {
        return g_strdup(problem);
    }
    value = option->kind == OPTION_FLAG       ? "yes"
            : option->kind == OPTION_SWITCHES ? row->name
                                              : value;
    return query_option_set(option, &arguments->query, &arguments->read, value);
}

char *switch_apply(const Switch *row, Arguments *arguments, const char *value) {
    bool may_be_empty = row->option && row->option->kind == OPTION_LIST; /* the blank label */
    if (row->argument && !*value && !may_be_empty) {
        return g_strdup("the value is empty");
    }
    return row->option ? apply_query_switch(row, arguments, value)
                       : row->store((char *)arguments + row->offset, value);
}

void switches_clear(Arguments *arguments) {
    for (size_t i = 0; i < G_N_ELEMENTS(own_switches); i++) {
        if (own_switches[i].store == store_text) {
            store_text((char *)arguments + own_switches[i].offset, NULL);
        }
    }
}
