/* The words and signs of an expression. */
#ifndef LODE_FILTER_TOKENS_H
#define LODE_FILTER_TOKENS_H

#include "filter/condition.h"

typedef enum {
    TOKEN_END,
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_OPEN_STRING, /* it lacks its closing quote */
    TOKEN_COMPARISON,
    TOKEN_AND,
    TOKEN_OR,
    TOKEN_NOT,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_OTHER,
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *start, *end;
    const char *inner_start, *inner_end; /* of a string: between the quotes */
    unsigned outcomes;                   /* of a comparison */
} Token;

Token token_at(const char *text);

/* Whatever the letter case. */
bool token_is(const Token *token, const char *word);

/* The first term with the token's name, or TERM_CONSTANT. */
TermId token_term(const Token *token);

#endif
