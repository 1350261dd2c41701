/* The class of each condition, and what can be done with it. */
#include "filter/condition.h"

#include "model/text.h"

/* The class speaks of all larger patterns, and not only of those that the search goes on to. */
static Trend trend_of(const Operand *operand, const lode_space *space) {
    if (operand->term == TERM_COMPONENTS && space->components == 1) {
        return TREND_FIXED;
    }
    /* An edge can join components, a new node can adopt siblings, and a new root can go on top. */
    bool wanders = operand->term == TERM_COMPONENTS ||
                   (operand->term == TERM_MAX_DEGREE && space->embedded) ||
                   (operand->term == TERM_ROOT && !space->rooted);
    return wanders ? TREND_EITHER : terms[operand->term].trend;
}

/* No term is negative, so = 0 is <= 0 and != 0 is > 0. */
static unsigned effective_outcomes(const Condition *condition) {
    bool zero = condition->right.term == TERM_CONSTANT && condition->right.most.numerator == 0;
    unsigned outcomes = condition->outcomes;
    return zero ? (outcomes & ~IS_LESS) | (outcomes & IS_EQUAL ? IS_LESS : 0) : outcomes;
}

static bool asks_only_for_presence(const Condition *condition) {
    TermId term = condition->left.term;
    if ((term != TERM_COUNT && term != TERM_COUNT_EDGES) ||
        condition->right.term != TERM_CONSTANT) {
        return term == TERM_ROOT;
    }
    int order = compare_ratios(condition->right.most, whole(1));
    unsigned from_one = condition->outcomes & (IS_EQUAL | IS_GREATER);
    return order < 0 || (order == 0 && (from_one == 0 || from_one == (IS_EQUAL | IS_GREATER)));
}

static unsigned class_of_comparison(const Condition *condition, const lode_space *space) {
    Trend left = trend_of(&condition->left, space), right = trend_of(&condition->right, space);
    bool rises = left & TREND_RISES || right & TREND_FALLS;
    bool falls = left & TREND_FALLS || right & TREND_RISES;
    unsigned outcomes = effective_outcomes(condition);
    /* Whether the truth can be lost, or gained, as the difference of the sides goes up. */
    bool lost = (outcomes & ~(outcomes >> 1)) & (IS_LESS | IS_EQUAL);
    bool gained = (~outcomes & outcomes >> 1) & (IS_LESS | IS_EQUAL);
    return ((rises && gained) || (falls && lost) ? 0 : CLASS_ANTI_MONOTONE) |
           ((rises && lost) || (falls && gained) ? 0 : CLASS_MONOTONE) |
           (asks_only_for_presence(condition) ? CLASS_SUCCINCT : 0);
}

typedef struct {
    bool floor, ceiling;
} Known;

static Known known_in_branch(const Operand *operand) {
    Trend trend = terms[operand->term].trend;
    bool capped = compare_ratios(operand->most, UNBOUNDED) < 0 &&
                  (!(terms[operand->term].traits & TRAIT_TRUTH) || operand->most.numerator == 0);
    return (Known){.floor = trend != TREND_FALLS && operand->term != TERM_DENSITY,
                   .ceiling = trend != TREND_RISES || capped};
}

static Known known_in_record(const Operand *operand, const lode_space *space) {
    bool constant = operand->term == TERM_CONSTANT;
    return (Known){constant, constant || term_has_record_ceiling(operand->term, space)};
}

static unsigned settled_truths(const Condition *condition, Known left, Known right) {
    unsigned outcomes = effective_outcomes(condition), truths = 0;
    if (left.floor && right.ceiling) {
        truths |= outcomes & IS_GREATER ? ALWAYS_TRUE : ALWAYS_FALSE;
    }
    if (left.ceiling && right.floor) {
        truths |= outcomes & IS_LESS ? ALWAYS_TRUE : ALWAYS_FALSE;
    }
    return truths;
}

static void enrol_operand(Filter *filter, Operand *operand) {
    if (operand->term == TERM_CONSTANT) {
        return;
    }
    const lode_space *space = &filter->plan->space;
    operand->most = operand_ceiling(operand, filter->plan);
    operand->index = filter->operand_count++;
    /* Bit 0 is the whole expression's. */
    if (terms[operand->term].traits & TRAIT_COSTLY && operand->index < 63) {
        operand->settled_bit = (FilterMemo)2 << operand->index;
    }
    bool counts_components = operand->term == TERM_COMPONENTS || operand->term == TERM_CYCLES;
    filter->uses_classes |= operand->term == TERM_CLASS_SUPPORT;
    filter->reads_structure |= terms[operand->term].traits & TRAIT_READS_STRUCTURE ||
                               (counts_components && space->components > 1);
}

static void classify_comparison(Filter *filter, Condition *condition, bool negated) {
    const lode_space *space = &filter->plan->space;
    Operand *left = &condition->left, *right = &condition->right;
    enrol_operand(filter, left);
    enrol_operand(filter, right);
    condition->costly = terms[left->term].traits & TRAIT_COSTLY;
    condition->classes = class_of_comparison(condition, space);
    condition->settles_in_branch =
        settled_truths(condition, known_in_branch(left), known_in_branch(right));
    condition->settles_in_record =
        settled_truths(condition, known_in_record(left, space), known_in_record(right, space));
    left->may_cut = condition->settles_in_branch & (negated ? ALWAYS_TRUE : ALWAYS_FALSE);
}

/* Swaps the two lowest bits: true with false, and anti-monotone with monotone. */
static unsigned opposite(unsigned bits) {
    return (bits & ~3U) | (bits & 1) << 1 | (bits & 2) >> 1;
}

/* One part is enough for the decisive truth, and the other takes all of them. */
static unsigned joined(unsigned truths, unsigned more, Truth decisive) {
    return ((truths | more) & decisive) | (truths & more);
}

static void classify(Filter *filter, Condition *condition, bool negated) {
    condition->index = filter->conditions->len;
    g_ptr_array_add(filter->conditions, condition);
    if (condition->kind == CONDITION_COMPARISON) {
        classify_comparison(filter, condition, negated);
        return;
    }
    Truth decisive = condition->kind == CONDITION_OR ? ALWAYS_TRUE : ALWAYS_FALSE;
    condition->classes = CLASS_ANTI_MONOTONE | CLASS_MONOTONE | CLASS_SUCCINCT;
    condition->settles_in_branch = condition->settles_in_record = UNDECIDED ^ decisive;
    for (Condition *part = condition->first; part; part = part->next) {
        part->depth = condition->depth + 1;
        part->conjunct = condition->conjunct && condition->kind == CONDITION_AND;
        classify(filter, part, negated != (condition->kind == CONDITION_NOT));
        condition->costly |= part->costly;
        condition->classes &= part->classes;
        condition->settles_in_branch =
            joined(condition->settles_in_branch, part->settles_in_branch, decisive);
        condition->settles_in_record =
            joined(condition->settles_in_record, part->settles_in_record, decisive);
    }
    if (condition->kind == CONDITION_NOT) {
        condition->classes = opposite(condition->classes);
        condition->settles_in_branch = opposite(condition->settles_in_branch);
        condition->settles_in_record = opposite(condition->settles_in_record);
    }
}

void conditions_classify(Filter *filter) {
    filter->whole->conjunct = true;
    classify(filter, filter->whole, false);
}

const char *class_name_of(unsigned classes) {
    static const char *const names[] = {
        "none of these", "anti-monotone",           "monotone",           "constant",
        "succinct",      "anti-monotone, succinct", "monotone, succinct", "constant, succinct",
    };
    return names[classes];
}

static void add_action(GString *actions, bool applies, const char *action) {
    if (applies) {
        g_string_append_printf(actions, "%s%s", actions->len > 0 ? ", " : "", action);
    }
}

static char *action_of(const Filter *filter, const Condition *condition) {
    if (!condition->conjunct) {
        return g_strdup("part of the condition above");
    }
    const FilterBounds *bounds = &filter->bounds;
    bool cuts = condition->settles_in_branch & ALWAYS_FALSE;
    bool anti = condition->classes & CLASS_ANTI_MONOTONE,
         mono = condition->classes & CLASS_MONOTONE;
    bool succinct = condition->classes & CLASS_SUCCINCT;
    bool removes = (bounds->forbidden_vertices || bounds->forbidden_edges) &&
                   filter->plan->keep == LODE_KEEP_ALL;
    GString *actions = g_string_new("");
    if (condition == filter->size_cap) {
        g_string_printf(actions, "stops growth at %s", text_count(bounds->max_edges, "edge").text);
        cuts = false;
    } else if (condition->left.term == TERM_SUPPORT && condition->right.term == TERM_CONSTANT &&
               anti) {
        g_string_printf(actions, "searches only where support is at least %s",
                        text_thousands(bounds->min_support).text);
        cuts = false;
    }
    add_action(actions, succinct && anti && removes, "takes the label out of the data");
    add_action(actions, cuts,
               anti || succinct || condition->kind == CONDITION_AND ? "cuts branches"
                                                                    : "cuts branches by a bound");
    add_action(actions, condition->settles_in_record & ALWAYS_FALSE, "drops records that lack it");
    add_action(actions, mono && (condition->costly || condition == filter->whole),
               "not tested again once true");
    add_action(actions, actions->len == 0, "tested on each pattern");
    return g_string_free(actions, FALSE);
}

void conditions_describe(Filter *filter) {
    for (guint i = 0; i < filter->conditions->len; i++) {
        Condition *condition = filter->conditions->pdata[i];
        condition->action = action_of(filter, condition);
    }
}
