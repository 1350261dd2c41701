#include "filter/condition.h"

static inline Range range_of(Assessment *assessment, const Operand *operand) {
    return operand->term == TERM_CONSTANT ? (Range){operand->most, operand->most}
                                          : assessment->range_of(assessment, operand);
}

static Truth assess_comparison(const Condition *condition, Assessment *assessment) {
    Range left = range_of(assessment, &condition->left);
    Range right = range_of(assessment, &condition->right);
    int lowest = compare_ratios(left.low, right.high);
    int highest = compare_ratios(left.high, right.low);
    unsigned possible = (lowest < 0 ? IS_LESS : 0) | (highest > 0 ? IS_GREATER : 0) |
                        (lowest <= 0 && highest >= 0 ? IS_EQUAL : 0);
    return (possible & condition->outcomes ? ALWAYS_TRUE : 0) |
           (possible & ~condition->outcomes ? ALWAYS_FALSE : 0);
}

/* One `decisive` part decides the whole. The cheap ones get the first chance. */
static Truth assess_parts(const Condition *condition, Assessment *assessment, Truth decisive) {
    Truth truth = UNDECIDED ^ decisive;
    for (int costly = 0; costly <= condition->costly; costly++) {
        for (const Condition *part = condition->first; part; part = part->next) {
            Truth one = part->costly == costly ? assess(part, assessment) : truth;
            if (one == decisive) {
                return decisive;
            }
            truth |= one;
        }
    }
    return truth;
}

Truth assess(const Condition *condition, Assessment *assessment) {
    Truth truth = UNDECIDED;
    switch (condition->kind) {
    case CONDITION_AND:
        return assess_parts(condition, assessment, ALWAYS_FALSE);
    case CONDITION_OR:
        truth = assess_parts(condition, assessment, ALWAYS_TRUE);
        break;
    case CONDITION_NOT:
        truth = assess(condition->first, assessment);
        truth = truth == UNDECIDED ? truth : UNDECIDED ^ truth;
        break;
    case CONDITION_COMPARISON:
        truth = assess_comparison(condition, assessment);
        break;
    }
    assessment->culprit = condition;
    return truth;
}
