#include "filter/tokens.h"

#include <string.h>

/* Longer signs come before those that they start with. */
static const struct {
    const char *text;
    TokenKind kind;
    unsigned outcomes;
} signs[] = {
    {"<=", TOKEN_COMPARISON, IS_LESS | IS_EQUAL},
    {"≤", TOKEN_COMPARISON, IS_LESS | IS_EQUAL},
    {">=", TOKEN_COMPARISON, IS_GREATER | IS_EQUAL},
    {"≥", TOKEN_COMPARISON, IS_GREATER | IS_EQUAL},
    {"!=", TOKEN_COMPARISON, IS_LESS | IS_GREATER},
    {"<>", TOKEN_COMPARISON, IS_LESS | IS_GREATER},
    {"≠", TOKEN_COMPARISON, IS_LESS | IS_GREATER},
    {"==", TOKEN_COMPARISON, IS_EQUAL},
    {"=", TOKEN_COMPARISON, IS_EQUAL},
    {"<", TOKEN_COMPARISON, IS_LESS},
    {">", TOKEN_COMPARISON, IS_GREATER},
    {"&&", TOKEN_AND, 0},
    {"||", TOKEN_OR, 0},
    {"!", TOKEN_NOT, 0},
    {"(", TOKEN_OPEN, 0},
    {")", TOKEN_CLOSE, 0},
};

/* The curly ones come with text that was pasted from a document. */
static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};

static Token string_at(const char *text, const char *const quote[2]) {
    Token token = {.start = text, .inner_start = text + strlen(quote[0])};
    const char *at = token.inner_start;
    while (*at && !g_str_has_prefix(at, quote[1])) {
        at += at[0] == '\\' && at[1] ? 2 : 1;
    }
    token.kind = *at ? TOKEN_STRING : TOKEN_OPEN_STRING;
    token.inner_end = at;
    token.end = *at ? at + strlen(quote[1]) : at;
    return token;
}

static Token word_at(const char *text) {
    Token token = {.kind = TOKEN_WORD, .start = text};
    token.end = text + strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
    token.kind = token_is(&token, "and")   ? TOKEN_AND
                 : token_is(&token, "or")  ? TOKEN_OR
                 : token_is(&token, "not") ? TOKEN_NOT
                                           : TOKEN_WORD;
    return token;
}

Token token_at(const char *text) {
    text += strspn(text, " \t\r\n");
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        size_t length = strlen(signs[i].text);
        if (strncmp(text, signs[i].text, length) == 0) {
            return (Token){signs[i].kind, text, text + length, NULL, NULL, signs[i].outcomes};
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(quotes); i++) {
        if (strncmp(text, quotes[i][0], strlen(quotes[i][0])) == 0) {
            return string_at(text, quotes[i]);
        }
    }
    if (g_ascii_isdigit(text[0]) || (text[0] == '.' && g_ascii_isdigit(text[1]))) {
        const char *end = text + strspn(text, G_CSET_DIGITS);
        end += *end == '.' ? 1 + strspn(end + 1, G_CSET_DIGITS) : 0;
        const char *sign = end + strspn(end, " ");
        return (Token){.kind = TOKEN_NUMBER, .start = text, .end = *sign == '%' ? sign + 1 : end};
    }
    if (g_ascii_isalpha(*text) || *text == '_') {
        return word_at(text);
    }
    return (Token){.kind = *text ? TOKEN_OTHER : TOKEN_END, .start = text, .end = text + !!*text};
}

bool token_is(const Token *token, const char *word) {
    size_t length = (size_t)(token->end - token->start);
    return strlen(word) == length && g_ascii_strncasecmp(token->start, word, length) == 0;
}

TermId token_term(const Token *token) {
    TermId term = 0;
    while (term < TERM_CONSTANT && !token_is(token, terms[term].name)) {
        term++;
    }
    return term;
}
