/* Turns conditions into limits, which change what is closed or maximal. */
#include "filter/condition.h"

#include "model/query_options.h"

static bool lower_to(uint32_t *limit, int64_t most, uint32_t least) {
    if (most < least || most >= LODE_NONE) {
        return false;
    }
    *limit = MIN(*limit, (uint32_t)most);
    return true;
}

static bool move_root(const Condition *comparison, bool negated, lode_query *query) {
    if (negated != (comparison->outcomes == IS_LESS) || query->root) {
        return false;
    }
    query->root = g_strdup(comparison->left.argument_text);
    return true;
}

static bool move_to_limit(const Filter *filter, const Condition *conjunct, lode_query *query) {
    const Condition *comparison = conjunct->kind == CONDITION_NOT ? conjunct->first : conjunct;
    const Operand *term = &comparison->left;
    if (term->term == TERM_ROOT) {
        return move_root(comparison, comparison != conjunct, query);
    }
    if (term->term == TERM_CONSTANT || comparison->right.term != TERM_CONSTANT ||
        !(conjunct->classes & CLASS_ANTI_MONOTONE) || term->argument == LODE_NONE) {
        return false;
    }
    int64_t most = highest_allowed(filter, conjunct, term->term, term->argument);
    bool graphs = !filter->plan->space.data->trees;
    switch (term->term) {
    case TERM_EDGES:
        return lower_to(&query->max_edges, most, query->min_edges);
    case TERM_VERTICES:
        return lower_to(&query->max_vertices, most, 1);
    case TERM_DEPTH:
        return lower_to(&query->max_depth, most, 0);
    case TERM_MAX_DEGREE:
        return graphs && lower_to(&query->max_degree, most, 0);
    case TERM_CYCLES:
        if (graphs && most == 0 && query->shape == LODE_SHAPE_ANY) {
            query->shape = LODE_SHAPE_TREE;
        }
        return graphs && most == 0;
    case TERM_COUNT:
    case TERM_COUNT_EDGES:
        if (most == 0) {
            const char *option = term->term == TERM_COUNT ? "exclude" : "exclude-edge";
            query_option_add(query_option_find(option), query, term->argument_text);
        }
        return most == 0;
    default:
        return false;
    }
}

uint32_t filter_move_to_limits(const Filter *filter, lode_query *query) {
    lode_query trial = lode_query_default();
    lode_query *target = query ? query : &trial;
    GString *rest = g_string_new("");
    uint32_t moved = 0;
    for (guint i = 0; i < filter->conditions->len; i++) {
        const Condition *condition = filter->conditions->pdata[i];
        if (!condition->conjunct || condition->kind == CONDITION_AND) {
            continue;
        }
        if (move_to_limit(filter, condition, target)) {
            moved++;
        } else {
            g_string_append(rest, rest->len > 0 ? " and " : "");
            g_string_append_printf(rest, condition->kind == CONDITION_OR ? "(%s)" : "%s",
                                   condition->text);
        }
    }
    if (moved > 0) {
        g_free(target->where);
        target->where = rest->len > 0 ? g_strdup(rest->str) : NULL;
    }
    g_string_free(rest, TRUE);
    query_clear(&trial);
    return moved;
}
