/* Parses one comparison: terms, their arguments and numbers. */
#include "filter/parser.h"

#include "model/suggest.h"

#include <string.h>

/* Without quotes, an argument runs to the space or the parenthesis that ends it. */
static Token bare_argument(const char *start) {
    const char *end = start;
    for (size_t open = 0; *end && (open > 0 || !strchr(") \t\r\n", *end)); end++) {
        open += (size_t)(*end == '(') - (size_t)(*end == ')');
    }
    return (Token){TOKEN_WORD, start, end, start, end, 0};
}

static void unescape(char *text) {
    char *out = text;
    for (; *text; text++) {
        text += text[0] == '\\' && text[1] && strchr("\\\"'", text[1]);
        *out++ = *text;
    }
    *out = '\0';
}

static lode_status bind_class(Parser *parser, Operand *operand) {
    const lode_plan *plan = parser->filter->plan;
    const lode_names *classes = &plan->space.data->class_names;
    operand->argument = lode_names_find(classes, operand->argument_text);
    if (operand->argument == LODE_NONE) {
        g_autofree char *hint = suggest_hint_from(operand->argument_text, classes);
        return parser_fail(parser, parser->token, "there is no class \"%s\"%s",
                           operand->argument_text, hint);
    }
    if (operand->argument == plan->focus) {
        operand->term = TERM_SUPPORT;
        operand->argument = 0;
    }
    return LODE_OK;
}

static void bind_label(Parser *parser, Operand *operand, bool of_edge) {
    const lode_space *space = &parser->filter->plan->space;
    const char *text = operand->argument_text;
    if (text[0] && (of_edge ? space->ignores_edges : space->ignores_vertices)) {
        job_note(parser->job, "--where: labels are ignored, so no pattern has \"%s\"", text);
        operand->argument = LODE_NONE;
    } else {
        operand->argument = pattern_reader_label(parser->patterns, text, of_edge);
    }
}

static lode_status parse_argument(Parser *parser, Operand *operand) {
    if (parser->token.kind == TOKEN_OPEN_STRING) {
        return parser_fail(parser, parser->token, "the closing quote is missing");
    }
    if (parser->token.kind != TOKEN_STRING) {
        parser->token = bare_argument(parser->token.start);
    }
    Token token = parser->token;
    ArgumentKind kind = terms[operand->term].argument;
    if (token.start == token.end) {
        return parser_fail(parser, token, "a %s in quotes should come here",
                           kind == ARGUMENT_PATTERN ? "pattern"
                           : kind == ARGUMENT_CLASS ? "class"
                                                    : "label");
    }
    char *text = g_strndup(token.inner_start, (size_t)(token.inner_end - token.inner_start));
    operand->argument_text = text;
    if (kind == ARGUMENT_PATTERN) {
        /* A pattern has its own escapes, the one for a quote among them. */
        TRY(pattern_reader_read(parser->patterns, text, "--where: ", &operand->pattern));
    } else if (kind == ARGUMENT_CLASS) {
        unescape(text);
        TRY(bind_class(parser, operand));
    } else {
        unescape(text);
        bind_label(parser, operand, kind == ARGUMENT_EDGE_LABEL);
    }
    parser_advance(parser);
    return LODE_OK;
}

static lode_status fail_unknown_term(Parser *parser) {
    const char *names[TERM_CONSTANT];
    size_t count = 0;
    for (TermId term = 0; term < TERM_CLASS_SUPPORT; term++) {
        if (!term_objection(term, &parser->filter->plan->space)) {
            names[count++] = terms[term].name;
        }
    }
    Token token = parser->token;
    g_autofree char *typed = g_strndup(token.start, (size_t)(token.end - token.start));
    g_autofree char *hint = suggest_hint(typed, names, count);
    return parser_fail(parser, token, "unknown term \"%s\"%s", typed, hint);
}

static lode_status parse_term(Parser *parser, Operand *operand) {
    Token name = parser->token;
    operand->term = token_term(&name);
    if (operand->term == TERM_CONSTANT) {
        return fail_unknown_term(parser);
    }
    parser_advance(parser);
    if (operand->term == TERM_SUPPORT && parser->token.kind == TOKEN_OPEN) {
        operand->term = TERM_CLASS_SUPPORT;
    }
    const Term *term = &terms[operand->term];
    const char *objection = term_objection(operand->term, &parser->filter->plan->space);
    if (objection) {
        return parser_fail(parser, name, "%s %s", term->name, objection);
    }
    if (term->argument == ARGUMENT_NONE || operand->term == TERM_ROOT) {
        return LODE_OK;
    }
    if (parser->token.kind != TOKEN_OPEN) {
        return parser_fail(parser, parser->token, "write it as %s(\"...\")", term->name);
    }
    parser_advance(parser);
    TRY(parse_argument(parser, operand));
    if (parser->token.kind != TOKEN_CLOSE) {
        return parser_fail(parser, parser->token, "a ) should come here");
    }
    parser_advance(parser);
    return LODE_OK;
}

/* Against a support, a percentage or a number with a point is a share of the records. */
static lode_status read_number(Parser *parser, Token token, const Operand *other, Ratio *value) {
    const lode_plan *plan = parser->filter->plan;
    bool percent = token.end[-1] == '%', point = false, fits = true;
    *value = (Ratio){0, percent ? 100 : 1};
    for (const char *at = token.start; at < token.end; at++) {
        point |= *at == '.';
        if (g_ascii_isdigit(*at)) {
            fits &= value->numerator < UINT64_MAX / 100 && value->denominator < UINT64_MAX / 100;
            value->numerator = value->numerator * 10 + (uint64_t)(*at - '0');
            value->denominator *= point ? 10 : 1;
        }
    }
    bool of_support = other->term == TERM_SUPPORT || other->term == TERM_CLASS_SUPPORT;
    if (fits && of_support && (percent || point)) {
        if (value->numerator > value->denominator) {
            return parser_fail(
                parser, token,
                "a share is at most 100%%, or 1.0; a number of records has no point");
        }
        uint32_t records = other->term == TERM_SUPPORT
                               ? plan->population
                               : plan->space.data->class_sizes[other->argument];
        fits = g_uint64_checked_mul(&value->numerator, value->numerator, records);
    }
    if (percent && !of_support && other->term != TERM_DENSITY) {
        return parser_fail(parser, token, "only support and density can be percentages");
    }
    return fits ? LODE_OK : parser_fail(parser, token, "this number has too many digits");
}

/* A number is left for later, since the other side says what it means. */
static lode_status parse_side(Parser *parser, Operand *operand, const char *expected) {
    if (parser->token.kind == TOKEN_WORD) {
        return parse_term(parser, operand);
    }
    if (parser->token.kind != TOKEN_NUMBER) {
        return parser_fail(parser, parser->token, "%s should come here", expected);
    }
    parser_advance(parser);
    return LODE_OK;
}

/* root = "S", or a term that is true or false, perhaps with = true or = false after it. */
static lode_status parse_truth(Parser *parser, Condition *condition) {
    bool root = condition->left.term == TERM_ROOT;
    Token sign = parser->token;
    bool holds = true;
    if (sign.kind == TOKEN_COMPARISON || root) {
        holds = sign.outcomes == IS_EQUAL;
        parser_advance(parser);
        bool literal = token_is(&parser->token, "true") || token_is(&parser->token, "false");
        if ((!holds && sign.outcomes != (IS_LESS | IS_GREATER)) || !(root || literal)) {
            return parser_fail(parser, sign, "%s",
                               root ? "write root = \"S\" or root != \"S\""
                                    : "this term is true or false; write it alone, or after not");
        }
        if (root) {
            TRY(parse_argument(parser, &condition->left));
        } else {
            holds = holds == token_is(&parser->token, "true");
            parser_advance(parser);
        }
    }
    condition->right.most = whole(1);
    condition->outcomes = holds ? IS_EQUAL | IS_GREATER : IS_LESS;
    return LODE_OK;
}

lode_status parse_comparison(Parser *parser, Condition *condition) {
    Token first = parser->token;
    TRY(parse_side(parser, &condition->left, "a condition, such as edges >= 3,"));
    if (terms[condition->left.term].traits & TRAIT_TRUTH) {
        return parse_truth(parser, condition);
    }
    if (parser->token.kind != TOKEN_COMPARISON) {
        return parser_fail(parser, parser->token, "one of < <= = != >= > should come here");
    }
    condition->outcomes = parser->token.outcomes;
    parser_advance(parser);
    Token second = parser->token;
    TRY(parse_side(parser, &condition->right, "a number, 0 or more,"));
    if (terms[condition->right.term].traits & TRAIT_TRUTH) {
        return parser_fail(parser, second, "this term is not a number");
    }
    if (first.kind == TOKEN_NUMBER && second.kind == TOKEN_NUMBER) {
        return parser_fail(parser, first, "a term, such as edges, should come here");
    }
    if (first.kind == TOKEN_NUMBER) {
        condition->left = condition->right;
        condition->right = (Operand){.term = TERM_CONSTANT};
        condition->outcomes = mirrored_outcomes(condition->outcomes);
        second = first;
    }
    return second.kind == TOKEN_NUMBER
               ? read_number(parser, second, &condition->left, &condition->right.most)
               : LODE_OK;
}
