/* A sound but incomplete test, by the shapes of the two expressions. */
#include "filter/condition.h"

enum {
    MOST_STEPS = 100000
};

/* A condition or its negation, with no `not` at its top. */
typedef struct {
    const Condition *condition;
    bool negated;
} Claim;

static Claim claim_of(const Condition *condition, bool negated) {
    for (; condition->kind == CONDITION_NOT; condition = condition->first) {
        negated = !negated;
    }
    return (Claim){condition, negated};
}

static bool is_joined_by(Claim claim, ConditionKind kind) {
    return claim.condition->kind != CONDITION_COMPARISON &&
           (claim.condition->kind == kind) != claim.negated;
}

static bool same_term(const Operand *a, const Operand *b) {
    return a->term == b->term && a->argument == b->argument &&
           (!a->pattern || g_str_equal(a->argument_text, b->argument_text));
}

static bool comparison_implies(Claim narrow, Claim wide) {
    const Condition *a = narrow.condition, *b = wide.condition;
    if (!same_term(&a->left, &b->left) || !same_term(&a->right, &b->right)) {
        return false;
    }
    /* Where the values that pass the first may lie, relative to the second's bound. */
    unsigned outcomes = a->outcomes ^ (narrow.negated ? IS_ANY : 0);
    int order = a->right.term == TERM_CONSTANT ? compare_ratios(a->right.most, b->right.most) : 0;
    if (order > 0) {
        outcomes = outcomes & IS_LESS ? IS_ANY : IS_GREATER;
    } else if (order < 0) {
        outcomes = outcomes & IS_GREATER ? IS_ANY : IS_LESS;
    }
    return !(outcomes & ~(b->outcomes ^ (wide.negated ? IS_ANY : 0)));
}

static bool implies(Claim narrow, Claim wide, unsigned *steps);

/* Whether it holds with all, or with any, of one side's parts in that side's place. */
static bool implies_by_parts(Claim narrow, Claim wide, bool of_narrow, bool all, unsigned *steps) {
    Claim joined = of_narrow ? narrow : wide;
    for (const Condition *part = joined.condition->first; part; part = part->next) {
        Claim claim = claim_of(part, joined.negated);
        if (implies(of_narrow ? claim : narrow, of_narrow ? wide : claim, steps) != all) {
            return !all;
        }
    }
    return all;
}

static bool implies(Claim narrow, Claim wide, unsigned *steps) {
    if (++*steps > MOST_STEPS) {
        return false;
    }
    if (is_joined_by(wide, CONDITION_AND)) {
        return implies_by_parts(narrow, wide, false, true, steps);
    }
    if (is_joined_by(narrow, CONDITION_OR)) {
        return implies_by_parts(narrow, wide, true, true, steps);
    }
    bool several = is_joined_by(narrow, CONDITION_AND), options = is_joined_by(wide, CONDITION_OR);
    if (several || options) {
        return (several && implies_by_parts(narrow, wide, true, false, steps)) ||
               (options && implies_by_parts(narrow, wide, false, false, steps));
    }
    return comparison_implies(narrow, wide);
}

bool filter_implies(const Filter *narrow, const Filter *wide) {
    unsigned steps = 0;
    return !wide || (narrow &&
                     implies(claim_of(narrow->whole, false), claim_of(wide->whole, false), &steps));
}
