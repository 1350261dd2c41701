/* The state of parsing one expression. */
#ifndef LODE_FILTER_PARSER_H
#define LODE_FILTER_PARSER_H

#include "filter/tokens.h"
#include "notation/pattern_reader.h"

typedef struct {
    Filter *filter;
    lode_job *job;
    PatternReader *patterns;
    const char *text;
    Token token;        /* the next one */
    const char *parsed; /* the end of the one before */
    unsigned nesting;
} Parser;

void parser_advance(Parser *parser);

/* Fails with carets under the token. */
lode_status parser_fail(Parser *parser, Token token, const char *format, ...) G_GNUC_PRINTF(3, 4);

lode_status parse_comparison(Parser *parser, Condition *condition);

#endif
