/* Completion for the explorer's prompt. */
#include "filter/tokens.h"

#include <string.h>

enum {
    MOST_COMPLETIONS = 1000
};

static void offer(GPtrArray *list, const char *typed, char *completion) {
    if (g_ascii_strncasecmp(completion, typed, strlen(typed)) == 0 &&
        list->len < MOST_COMPLETIONS) {
        g_ptr_array_add(list, completion);
    } else {
        g_free(completion);
    }
}

static void offer_terms(GPtrArray *list, const char *typed, const lode_space *space) {
    for (TermId term = 0; term < TERM_CONSTANT; term++) {
        const char *after = term == TERM_ROOT                       ? " = \""
                            : terms[term].argument == ARGUMENT_NONE ? " "
                                                                    : "(\"";
        if (!term_objection(term, space)) {
            offer(list, typed, g_strconcat(terms[term].name, after, NULL));
        }
    }
    offer(list, typed, g_strdup("not "));
}

static void offer_arguments(GPtrArray *list, const char *typed, const lode_dataset *data,
                            TermId term, const Token *string) {
    const lode_names *names = term == TERM_SUPPORT                          ? &data->class_names
                              : terms[term].argument == ARGUMENT_EDGE_LABEL ? &data->edge_labels
                                                                            : &data->vertex_labels;
    bool is_label = term == TERM_COUNT || term == TERM_COUNT_EDGES || term == TERM_ROOT;
    for (uint32_t i = 0; (is_label || term == TERM_SUPPORT) && i < names->count; i++) {
        GString *text = g_string_new("");
        for (const char *at = names->texts[i]; *at; at++) {
            g_string_append(text, *at == '\\' || *at == *string->start ? "\\" : "");
            g_string_append_c(text, *at);
        }
        g_string_append_c(text, *string->start == '\'' ? '\'' : '"');
        g_string_append(text, term == TERM_ROOT ? " " : ") ");
        if (names->texts[i][0]) {
            offer(list, typed, g_string_free(text, FALSE));
        } else {
            g_string_free(text, TRUE);
        }
    }
}

char **filter_complete(const lode_plan *plan, const char *text, size_t cursor, size_t *start) {
    g_autofree char *typed = g_strndup(text, cursor);
    TermId term = TERM_CONSTANT;
    Token before = {.kind = TOKEN_AND}, token = token_at(typed);
    /* Stops at the token that the cursor is in, which may be the empty one at the end. */
    while (token.kind != TOKEN_END && token.kind != TOKEN_OPEN_STRING &&
           (*token.end || !g_ascii_isalpha(*token.start))) {
        term = token.kind == TOKEN_WORD ? token_term(&token) : term;
        before = token;
        token = token_at(token.end);
    }
    GPtrArray *list = g_ptr_array_new();
    const char *prefix = token.kind == TOKEN_OPEN_STRING ? token.inner_start : token.start;
    if (token.kind == TOKEN_OPEN_STRING) {
        offer_arguments(list, prefix, plan->space.data, term, &token);
    } else if (before.kind == TOKEN_AND || before.kind == TOKEN_OR || before.kind == TOKEN_NOT ||
               before.kind == TOKEN_OPEN) {
        offer_terms(list, prefix, &plan->space);
    } else if (before.kind != TOKEN_COMPARISON &&
               (before.kind != TOKEN_WORD || term == TERM_DIRECTED_CYCLE)) {
        offer(list, prefix, g_strdup("and "));
        offer(list, prefix, g_strdup("or "));
    }
    *start = (size_t)(prefix - typed);
    g_ptr_array_add(list, NULL);
    return (char **)g_ptr_array_free(list, FALSE);
}
