/* A parsed expression. It is evaluated over ranges, so the one evaluator serves for a pattern, for
 * all its descendants, for all that a record holds, and for all patterns of some size. */
#ifndef LODE_FILTER_CONDITION_H
#define LODE_FILTER_CONDITION_H

#include "filter/filter.h"
#include "filter/terms.h"

#include <stdatomic.h>

typedef enum {
    CONDITION_COMPARISON,
    CONDITION_NOT,
    CONDITION_AND,
    CONDITION_OR,
} ConditionKind;

/* A comparison is the set of outcomes that it accepts. */
enum {
    IS_LESS = 1,
    IS_EQUAL = 2,
    IS_GREATER = 4,
    IS_ANY = 7
};

static inline unsigned mirrored_outcomes(unsigned outcomes) {
    return (outcomes & IS_EQUAL) | (outcomes & IS_LESS) << 2 | (outcomes & IS_GREATER) >> 2;
}

/* What a condition may come to. */
typedef enum {
    ALWAYS_FALSE = 1,
    ALWAYS_TRUE = 2,
    UNDECIDED = ALWAYS_FALSE | ALWAYS_TRUE,
} Truth;

enum {
    CLASS_ANTI_MONOTONE = 1,
    CLASS_MONOTONE = 2,
    CLASS_SUCCINCT = 4
};

typedef struct {
    _Atomic uint64_t rejected, cut, records_dropped;
} SharedTally;

typedef struct Condition {
    ConditionKind kind;
    struct Condition *first, *next; /* its parts, and the next part of its parent */
    Operand left, right;            /* the left one is never a constant */
    unsigned outcomes;

    char *text;
    uint32_t index, depth;
    bool costly;
    bool conjunct; /* the whole expression fails if it does */
    unsigned classes;
    /* The truths that it can have for a whole branch, and for all that a record holds. */
    unsigned settles_in_branch, settles_in_record;
    char *action;
    SharedTally tally;
} Condition;

struct lode_filter {
    const lode_plan *plan;
    Condition *whole;
    GPtrArray *owned;      /* every condition */
    GPtrArray *conditions; /* those of the expression, in preorder */
    uint32_t operand_count;
    bool pushing, uses_classes, reads_structure;
    bool classes_can_cut;
    FilterBounds bounds;
    bool *forbidden;
    const Condition *size_cap; /* the conjunct behind the bound on edges, or NULL */
    uint32_t most_mean_degree; /* of any pattern; only if a term needs it */
};

/* Fills `whole` and `owned`. */
lode_status conditions_parse(Filter *filter, const char *text, lode_job *job);

/* Numbers and classes the conditions. */
void conditions_classify(Filter *filter);
const char *class_name_of(unsigned classes);
/* Once the bounds are known. */
void conditions_describe(Filter *filter);

lode_status bounds_derive(Filter *filter, lode_job *job);
/* The highest value of a term with which the condition can hold. LODE_NONE if it has none, and -1
 * if the condition never holds. */
int64_t highest_allowed(const Filter *filter, const Condition *condition, TermId term,
                        uint32_t argument);

typedef struct Assessment Assessment;
struct Assessment {
    Range (*range_of)(Assessment *assessment, const Operand *operand);
    const Condition *culprit; /* after ALWAYS_FALSE: the smallest conjunct that is */
};

Truth assess(const Condition *condition, Assessment *assessment);

#endif
