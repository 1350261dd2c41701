/* The one table of query and read options. The command line's parser, --help, the completions, the
 * explorer's form and the printed command all read it. */
#ifndef LODE_MODEL_QUERY_OPTIONS_H
#define LODE_MODEL_QUERY_OPTIONS_H

#include "lode/query.h"
#include "lode/read.h"

typedef enum {
    OPTION_FLAG,     /* a bool; as text, "yes" or "no" */
    OPTION_CHOICE,   /* an enum, given as --name CHOICE */
    OPTION_SWITCHES, /* an enum, given as --CHOICE; "auto" has no switch */
    OPTION_NUMBER,   /* a uint32_t; LODE_NONE is the empty text */
    OPTION_TEXT,     /* a string; NULL is the empty text */
    OPTION_LIST,     /* strings, one for each use of the option; as text, shell words */
} OptionKind;

typedef enum {
    FOR_ALL,
    FOR_GRAPHS,
    FOR_TREES,
} OptionScope;

typedef struct {
    const char *name;     /* without the dashes */
    const char *group;    /* its heading; the rows of a group are adjacent */
    const char *argument; /* what --help calls the value; NULL for flags and choices */
    const char *help;
    const char *const *choices; /* by enum value, and then NULL */
    OptionKind kind;
    OptionScope scope;
    size_t offset;  /* of its field */
    uint32_t least; /* of a number */
    bool reads;     /* the field is in lode_read_options, not in lode_query */
    char letter;    /* the short form, or 0 */
} QueryOption;

/* Ends with a row that has no name. */
extern const QueryOption query_options[];

const QueryOption *query_option_find(const char *name);

static inline bool scope_includes(OptionScope scope, bool trees) {
    return scope != (trees ? FOR_GRAPHS : FOR_TREES);
}

/* Below, whichever of `query` and `read` the option does not use may be NULL. Those that are
 * changed own their strings. The caller frees each `char *` result with g_free. */

/* Returns NULL, or what is wrong with `text`; nothing is changed then. The empty text gives the
 * default. */
char *query_option_set(const QueryOption *option, lode_query *query, lode_read_options *read,
                       const char *text);
/* Adds one label to a list. */
void query_option_add(const QueryOption *option, lode_query *query, const char *label);
/* A text that query_option_set takes back. */
char *query_option_get(const QueryOption *option, const lode_query *query,
                       const lode_read_options *read);
bool query_option_is_default(const QueryOption *option, const lode_query *query,
                             const lode_read_options *read);

/* LODE_BAD_QUERY if the option is for graphs and the data are trees, or the reverse. */
lode_status query_option_check_scope(const QueryOption *option, const lode_query *query, bool trees,
                                     lode_job *job);

lode_query query_copy(const lode_query *query);
bool query_equal(const lode_query *a, const lode_query *b);
/* Frees the strings, and leaves the defaults. */
void query_clear(lode_query *query);

lode_read_options read_options_copy(const lode_read_options *read);
void read_options_clear(lode_read_options *read);

/* The `lode mine` command that gives this query, safe to show and to paste. `paths` ends with
 * NULL, and `read` may be NULL. */
char *query_command(const char *const *paths, const lode_query *query,
                    const lode_read_options *read);

#endif
