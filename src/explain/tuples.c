#include "explain/tuples.h"

#include "model/suggest.h"
#include "model/text.h"

#include <string.h>

enum {
    MOST_TUPLES = 10000
};

typedef struct {
    const char *text, *at;
    lode_job *job;
} Reader;

static const char *const BRACKETS[][2] = {{"(", ")"}, {"<", ">"}, {"[", "]"}, {"⟨", "⟩"}};
/* What may stand between tuples, and round the whole code. */
static const char FILLER[] = " \t\r\n,;{}";

static const char *take_opening(const char **at) {
    for (size_t i = 0; i < G_N_ELEMENTS(BRACKETS); i++) {
        if (g_str_has_prefix(*at, BRACKETS[i][0])) {
            *at += strlen(BRACKETS[i][0]);
            return BRACKETS[i][1];
        }
    }
    return NULL;
}

bool tuples_start(const char *text) {
    return g_regex_match_simple("^[\\s{]*([(<\\[]|⟨)+\\s*v?\\d+\\s*,\\s*v?\\d+\\s*,", text,
                                G_REGEX_RAW, 0);
}

static lode_status fail(const Reader *reader, const char *start, const char *problem) {
    g_autofree char *caret = suggest_caret(reader->text, (size_t)(start - reader->text),
                                           MAX((size_t)(reader->at - start), 1));
    return job_fail(reader->job, LODE_BAD_QUERY, "%s\n%s", problem, caret);
}

/* In quotes, a doubled quote is one. Without them, _ is the blank. */
static char *take_field(Reader *reader, const char *closing) {
    GString *field = g_string_new("");
    const char *at = reader->at + strspn(reader->at, " ");
    bool quoted = *at == '"';
    for (at += quoted; *at && quoted && (*at != '"' || at[1] == '"'); at += 1 + (*at == '"')) {
        g_string_append_c(field, *at);
    }
    for (at += quoted && *at; *at && *at != ',' && !g_str_has_prefix(at, closing); at++) {
        g_string_append_len(field, at, !quoted || *at != ' ');
    }
    reader->at = at;
    if (!quoted && strcmp(g_strchomp(field->str), "_") == 0) {
        g_string_truncate(field, 0);
    }
    return g_string_free(field, FALSE);
}

static bool read_number(const char *field, uint32_t *number) {
    return text_parse_count(field + (*field == 'v'), 2 * MOST_TUPLES, number);
}

static const char *fill_tuple(Tuple *tuple, char **fields, guint count, bool directed) {
    if (directed ? count != 6 : count != 4 && count != 5) {
        return directed ? "these graphs are directed, so a tuple is (i,j,label,edge label,label,+) "
                          "or ends in -"
               : count == 6
                   ? "a tuple has a direction only if the graphs are directed; add --directed"
                   : "a tuple is (i,j,label of i,edge label,label of j)";
    }
    if (!read_number(fields[0], &tuple->from) || !read_number(fields[1], &tuple->to)) {
        return "a tuple starts with the numbers of its two vertices";
    }
    tuple->reversed = directed && g_strv_contains((const char *[]){"-", "-1", NULL}, fields[5]);
    if (directed && !tuple->reversed &&
        !g_strv_contains((const char *[]){"+", "+1", "1", NULL}, fields[5])) {
        return "the direction is + from i to j, or - from j to i";
    }
    tuple->from_label = g_strdup(fields[2]);
    tuple->edge_label = g_strdup(count > 4 ? fields[3] : "");
    tuple->to_label = g_strdup(fields[count > 4 ? 4 : 3]);
    return NULL;
}

static lode_status read_tuple(Reader *reader, bool directed, Tuple *tuple) {
    const char *start = reader->at, *closing = take_opening(&reader->at);
    if (!closing) {
        return fail(reader, start, "a tuple such as (0,1,A,x,B) should start here");
    }
    g_autoptr(GPtrArray) fields = g_ptr_array_new_with_free_func(g_free);
    do {
        g_ptr_array_add(fields, take_field(reader, closing));
    } while (*reader->at == ',' && reader->at++);
    if (!*reader->at) {
        return fail(reader, start, "this tuple is not closed");
    }
    reader->at += strlen(closing);
    const char *problem = fill_tuple(tuple, (char **)fields->pdata, fields->len, directed);
    return problem ? fail(reader, start, problem) : LODE_OK;
}

static void tuple_clear(void *cleared) {
    Tuple *tuple = cleared;
    g_free(tuple->from_label);
    g_free(tuple->edge_label);
    g_free(tuple->to_label);
}

lode_status tuples_read(const char *text, bool directed, lode_job *job, GArray **out) {
    Reader reader = {text, text + strspn(text, FILLER), job};
    *out = g_array_new(FALSE, FALSE, sizeof(Tuple));
    g_array_set_clear_func(*out, tuple_clear);
    if (!g_utf8_validate(text, -1, NULL)) {
        return job_fail(job, LODE_BAD_QUERY, "the code is not UTF-8 text");
    }
    /* The whole code may be in brackets too. */
    const char *inner = reader.at, *end = take_opening(&inner), *probe = inner;
    end = end && take_opening(&probe) ? end : "";
    reader.at = *end ? inner : reader.at;
    while (*reader.at && !(*end && g_str_has_prefix(reader.at, end))) {
        Tuple tuple = {0};
        if ((*out)->len == MOST_TUPLES) {
            return fail(&reader, reader.at, "a code may have at most 10,000 tuples");
        }
        TRY(read_tuple(&reader, directed, &tuple));
        g_array_append_val(*out, tuple);
        reader.at += strspn(reader.at, FILLER);
    }
    reader.at += *reader.at ? strlen(end) : 0;
    reader.at += strspn(reader.at, FILLER);
    return *reader.at || (*out)->len == 0
               ? fail(&reader, reader.at, "a tuple such as (0,1,A,x,B) should start here")
               : LODE_OK;
}
