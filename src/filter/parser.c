/* not, and, or and parentheses, by recursive descent. */
#include "filter/parser.h"

#include "model/suggest.h"

enum {
    DEEPEST_NESTING = 100
};

void parser_advance(Parser *parser) {
    parser->parsed = parser->token.end;
    parser->token = token_at(parser->token.end);
}

lode_status parser_fail(Parser *parser, Token token, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *caret = suggest_caret(parser->text, (size_t)(token.start - parser->text),
                                           (size_t)(token.end - token.start));
    return job_fail(parser->job, LODE_BAD_QUERY, "--where: %s\n%s", problem, caret);
}

static Condition *new_condition(Parser *parser, ConditionKind kind) {
    Condition *condition = g_new0(Condition, 1);
    condition->kind = kind;
    condition->left.term = condition->right.term = TERM_CONSTANT;
    g_ptr_array_add(parser->filter->owned, condition);
    return condition;
}

static lode_status parse_joined(Parser *parser, ConditionKind kind, Condition **out);

static lode_status fail_after_condition(Parser *parser, const char *ending) {
    static const char *const connectives[] = {"and", "or"};
    Token token = parser->token;
    g_autofree char *typed = g_strndup(token.start, (size_t)(token.end - token.start));
    const char *nearest = suggest_nearest(typed, connectives, G_N_ELEMENTS(connectives));
    if (token.kind == TOKEN_COMPARISON) {
        return parser_fail(parser, token,
                           "a condition has one comparison; write a range as "
                           "edges >= 3 and edges <= 8");
    }
    if (nearest) {
        return parser_fail(parser, token, "unknown word; did you mean \"%s\"?", nearest);
    }
    return parser_fail(parser, token, "\"and\", \"or\" or %s should come here", ending);
}

static lode_status parse_group(Parser *parser, Condition **out) {
    Token open = parser->token;
    parser_advance(parser);
    TRY(parse_joined(parser, CONDITION_OR, out));
    if (parser->token.kind == TOKEN_END) {
        return parser_fail(parser, open, "this ( is never closed");
    }
    if (parser->token.kind != TOKEN_CLOSE) {
        return fail_after_condition(parser, "a )");
    }
    parser_advance(parser);
    return LODE_OK;
}

static lode_status parse_factor(Parser *parser, Condition **out) {
    Token first = parser->token;
    if (++parser->nesting > DEEPEST_NESTING) {
        return parser_fail(parser, first, "conditions nest at most %d deep", DEEPEST_NESTING);
    }
    if (first.kind == TOKEN_OPEN) {
        TRY(parse_group(parser, out));
    } else {
        bool negates = first.kind == TOKEN_NOT;
        *out = new_condition(parser, negates ? CONDITION_NOT : CONDITION_COMPARISON);
        if (negates) {
            parser_advance(parser);
        }
        TRY(negates ? parse_factor(parser, &(*out)->first) : parse_comparison(parser, *out));
        (*out)->text = g_strndup(first.start, (size_t)(parser->parsed - first.start));
    }
    parser->nesting--;
    return LODE_OK;
}

static lode_status parse_part(Parser *parser, ConditionKind kind, Condition **out) {
    return kind == CONDITION_OR ? parse_joined(parser, CONDITION_AND, out)
                                : parse_factor(parser, out);
}

static lode_status parse_joined(Parser *parser, ConditionKind kind, Condition **out) {
    const char *start = parser->token.start;
    TokenKind connective = kind == CONDITION_OR ? TOKEN_OR : TOKEN_AND;
    TRY(parse_part(parser, kind, out));
    if (parser->token.kind != connective) {
        return LODE_OK;
    }
    Condition *joined = new_condition(parser, kind);
    joined->first = *out;
    *out = joined;
    for (Condition *last = joined->first; parser->token.kind == connective; last = last->next) {
        parser_advance(parser);
        TRY(parse_part(parser, kind, &last->next));
    }
    joined->text = g_strndup(start, (size_t)(parser->parsed - start));
    return LODE_OK;
}

lode_status conditions_parse(Filter *filter, const char *text, lode_job *job) {
    Parser parser = {.filter = filter, .job = job, .text = text, .token = token_at(text)};
    parser.patterns = pattern_reader_new(&filter->plan->space, job);
    lode_status status = parse_joined(&parser, CONDITION_OR, &filter->whole);
    pattern_reader_free(parser.patterns);
    if (status != LODE_OK || parser.token.kind == TOKEN_END) {
        return status;
    }
    return parser.token.kind == TOKEN_CLOSE
               ? parser_fail(&parser, parser.token, "this ) has no ( before it")
               : fail_after_condition(&parser, "the end");
}
