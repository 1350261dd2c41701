#include "model/query_options.h"

#include "model/job.h"
#include "model/text.h"

#include <string.h>

_Static_assert(sizeof(lode_keep) == sizeof(uint32_t), "enum fields are accessed as numbers");

static const char *const flag_choices[] = {"no", "yes", NULL};

lode_query lode_query_default(void) {
    return (lode_query){.top = LODE_NONE,
                        .components = 1,
                        .max_edges = LODE_NONE,
                        .max_vertices = LODE_NONE,
                        .max_degree = LODE_NONE,
                        .max_depth = LODE_NONE,
                        .min_edges = 1};
}

const QueryOption *query_option_find(const char *name) {
    for (const QueryOption *option = query_options; option->name; option++) {
        if (strcmp(option->name, name) == 0) {
            return option;
        }
    }
    return NULL;
}

static void *field_of(const QueryOption *option, const lode_query *query,
                      const lode_read_options *read) {
    return (option->reads ? (char *)read : (char *)query) + option->offset;
}

static char *set_choice(const char *const *choices, const char *text, uint32_t *choice) {
    for (uint32_t i = 0; choices[i]; i++) {
        if (!*text || g_ascii_strcasecmp(choices[i], text) == 0) {
            *choice = i;
            return NULL;
        }
    }
    g_autofree char *alternatives = text_alternatives(choices);
    return g_strconcat("give ", alternatives, NULL);
}

static char *set_number(const QueryOption *option, const char *text, uint32_t *field) {
    const lode_query defaults = lode_query_default();
    uint32_t number = *(uint32_t *)field_of(option, &defaults, NULL);
    if (*text && (!text_parse_count(text, INT32_MAX, &number) || number < option->least)) {
        return g_strdup_printf("give a whole number from %u to %s", option->least,
                               text_thousands(INT32_MAX).text);
    }
    *field = number;
    return NULL;
}

static char *set_list(const char *text, char ***field) {
    char **words = NULL;
    if (text[strspn(text, " ")] && !g_shell_parse_argv(text, NULL, &words, NULL)) {
        return g_strdup("give labels with spaces between them, and quotes round an unusual one");
    }
    g_strfreev(*field);
    *field = words;
    return NULL;
}

char *query_option_set(const QueryOption *option, lode_query *query, lode_read_options *read,
                       const char *text) {
    void *field = field_of(option, query, read);
    switch (option->kind) {
    case OPTION_FLAG: {
        uint32_t choice = *(bool *)field;
        char *problem = set_choice(flag_choices, text, &choice);
        *(bool *)field = choice;
        return problem;
    }
    case OPTION_NUMBER:
        return set_number(option, text, field);
    case OPTION_LIST:
        return set_list(text, field);
    case OPTION_TEXT: {
        char *copy = *text ? g_strdup(text) : NULL;
        g_free(*(char **)field);
        *(char **)field = copy;
        return NULL;
    }
    default:
        return set_choice(option->choices, text, field);
    }
}

void query_option_add(const QueryOption *option, lode_query *query, const char *label) {
    char ***list = field_of(option, query, NULL);
    size_t count = *list ? g_strv_length(*list) : 0;
    *list = g_renew(char *, *list, count + 2);
    (*list)[count] = g_strdup(label);
    (*list)[count + 1] = NULL;
}

/* Appends a space unless `out` is empty, then `before` and the word. */
static void append_word(GString *out, const char *before, const char *text) {
    g_autofree char *word = text_shell_word(text);
    g_string_append_printf(out, "%s%s%s", out->len > 0 ? " " : "", before, word);
}

static char *list_words(char *const *list, const char *before) {
    GString *out = g_string_new("");
    for (; list && *list; list++) {
        append_word(out, before, *list);
    }
    return g_string_free(out, FALSE);
}

char *query_option_get(const QueryOption *option, const lode_query *query,
                       const lode_read_options *read) {
    const void *field = field_of(option, query, read);
    switch (option->kind) {
    case OPTION_FLAG:
        return g_strdup(flag_choices[*(const bool *)field]);
    case OPTION_NUMBER: {
        uint32_t number = *(const uint32_t *)field;
        return number == LODE_NONE ? g_strdup("") : g_strdup_printf("%u", number);
    }
    case OPTION_LIST:
        return list_words(*(char **const *)field, "");
    case OPTION_TEXT:
        return g_strdup(*(char *const *)field ? *(char *const *)field : "");
    default:
        return g_strdup(option->choices[*(const uint32_t *)field]);
    }
}

static bool same_value(const QueryOption *option, const lode_query *query,
                       const lode_read_options *read, const lode_query *other_query) {
    static const lode_read_options default_read;
    g_autofree char *value = query_option_get(option, query, read);
    g_autofree char *other = query_option_get(option, other_query, &default_read);
    return strcmp(value, other) == 0;
}

bool query_option_is_default(const QueryOption *option, const lode_query *query,
                             const lode_read_options *read) {
    const lode_query defaults = lode_query_default();
    return same_value(option, query, read, &defaults);
}

/* As it is typed, such as "--max-edges 5" or "--closed". */
static char *query_option_words(const QueryOption *option, const lode_query *query,
                                const lode_read_options *read) {
    g_autofree char *value = query_option_get(option, query, read);
    if (option->kind == OPTION_FLAG || option->kind == OPTION_SWITCHES) {
        return g_strconcat("--", option->kind == OPTION_FLAG ? option->name : value, NULL);
    }
    g_autofree char *before = g_strdup_printf("--%s ", option->name);
    if (option->kind == OPTION_LIST) {
        return list_words(*(char ***)field_of(option, query, read), before);
    }
    return list_words((char *[]){value, NULL}, before);
}

lode_status query_option_check_scope(const QueryOption *option, const lode_query *query, bool trees,
                                     lode_job *job) {
    if (scope_includes(option->scope, trees)) {
        return LODE_OK;
    }
    g_autofree char *words = query_option_words(option, query, NULL);
    return job_fail(job, LODE_BAD_QUERY, "%s is for %s, and these records are %s; leave it out%s",
                    words, trees ? "graphs" : "trees", trees ? "trees" : "graphs",
                    trees ? ", or make graphs of them with `lode convert --to gspan`" : "");
}

/* Gives `query` or `read`, whichever is not NULL, strings of its own, or frees them. */
static void visit_strings(lode_query *query, lode_read_options *read, bool copying) {
    for (const QueryOption *option = query_options; option->name; option++) {
        if (option->reads ? !read : !query) {
            continue;
        }
        char **text = field_of(option, query, read), ***list = field_of(option, query, read);
        if (option->kind == OPTION_TEXT) {
            *text = copying ? g_strdup(*text) : (g_free(*text), NULL);
        } else if (option->kind == OPTION_LIST) {
            *list = copying ? g_strdupv(*list) : (g_strfreev(*list), NULL);
        }
    }
}

lode_query query_copy(const lode_query *query) {
    lode_query copy = *query;
    visit_strings(&copy, NULL, true);
    return copy;
}

bool query_equal(const lode_query *a, const lode_query *b) {
    for (const QueryOption *option = query_options; option->name; option++) {
        if (!option->reads && !same_value(option, a, NULL, b)) {
            return false;
        }
    }
    return true;
}

void query_clear(lode_query *query) {
    visit_strings(query, NULL, false);
    *query = lode_query_default();
}

lode_read_options read_options_copy(const lode_read_options *read) {
    lode_read_options copy = *read;
    visit_strings(NULL, &copy, true);
    return copy;
}

void read_options_clear(lode_read_options *read) {
    visit_strings(NULL, read, false);
    *read = (lode_read_options){0};
}

char *query_command(const char *const *paths, const lode_query *query,
                    const lode_read_options *read) {
    GString *command = g_string_new("lode mine");
    for (; *paths; paths++) {
        bool looks_like_option = (*paths)[0] == '-' && (*paths)[1];
        append_word(command, looks_like_option ? "./" : "", *paths);
    }
    for (const QueryOption *option = query_options; option->name; option++) {
        if ((read || !option->reads) && !query_option_is_default(option, query, read)) {
            g_autofree char *words = query_option_words(option, query, read);
            g_string_append_printf(command, " %s", words);
        }
    }
    return g_string_free(command, FALSE);
}
