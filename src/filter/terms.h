/* The terms of the language. Each is a number; one that is true or false is 1 or 0. */
#ifndef LODE_FILTER_TERMS_H
#define LODE_FILTER_TERMS_H

#include "lode/mine.h"
#include "match/matcher.h"

/* An exact number. */
typedef struct {
    uint64_t numerator, denominator;
} Ratio;

#define UNBOUNDED ((Ratio){UINT32_MAX, 1})

static inline Ratio whole(uint64_t number) {
    return (Ratio){number, 1};
}

int compare_large_ratios(Ratio a, Ratio b);

static inline int compare_ratios(Ratio a, Ratio b) {
    if ((a.numerator | a.denominator | b.numerator | b.denominator) > UINT32_MAX) {
        return compare_large_ratios(a, b);
    }
    uint64_t left = a.numerator * b.denominator, right = b.numerator * a.denominator;
    return (left > right) - (left < right);
}

typedef struct {
    Ratio low, high;
} Range;

typedef enum {
    TERM_EDGES,
    TERM_VERTICES,
    TERM_COMPONENTS,
    TERM_MAX_DEGREE,
    TERM_AVG_DEGREE,
    TERM_CYCLES,
    TERM_DIRECTED_CYCLE,
    TERM_DENSITY,
    TERM_DEPTH,
    TERM_LEAVES,
    TERM_ROOT,
    TERM_COUNT,
    TERM_COUNT_EDGES,
    TERM_CONTAINS,
    TERM_WITHIN,
    TERM_SUPPORT,
    TERM_CLASS_SUPPORT,
    TERM_CONSTANT,
} TermId;

typedef enum {
    ARGUMENT_NONE,
    ARGUMENT_VERTEX_LABEL,
    ARGUMENT_EDGE_LABEL,
    ARGUMENT_PATTERN,
    ARGUMENT_CLASS,
} ArgumentKind;

/* What a term can do as the search goes from a pattern to its descendants. */
typedef enum {
    TREND_FIXED = 0,
    TREND_RISES = 1,
    TREND_FALLS = 2,
    TREND_EITHER = TREND_RISES | TREND_FALLS,
} Trend;

enum {
    TRAIT_TRUTH = 1,  /* true or false */
    TRAIT_COSTLY = 2, /* so evaluated last, and remembered once settled */
    TRAIT_READS_STRUCTURE = 4,
    TRAIT_RECORD_CEILING = 8, /* no pattern has more of it than a record that holds the pattern */
    TRAIT_TREES_ONLY = 16,
    TRAIT_GRAPHS_ONLY = 32,
};

/* One side of a comparison. */
typedef struct {
    TermId term;
    uint32_t argument;    /* a label or a class; LODE_NONE for a label that the data lacks */
    char *argument_text;  /* as typed, or NULL */
    lode_graph *pattern;  /* or NULL */
    Ratio most;           /* a constant's value; a term's highest anywhere in the space */
    uint32_t index;       /* among the filter's terms */
    uint64_t settled_bit; /* in a FilterMemo, or 0 */
    bool may_cut;
} Operand;

/* What is being measured, and one thread's means to do it. */
typedef struct {
    const lode_plan *plan;
    lode_job *job;
    const lode_graph *graph;
    const lode_found *found; /* NULL if the graph is a record: terms then give their ceilings */
    Numbers scratch;
    /* By operand, made on first use: contains() keeps its pattern and within() its host. */
    lode_matcher **matchers;
    Host *hosts;
} Gauge;

typedef struct {
    const char *name;
    ArgumentKind argument;
    Trend trend;
    unsigned traits;
    Ratio (*measure)(Gauge *gauge, const Operand *operand);
} Term;

extern const Term terms[TERM_CONSTANT + 1];

/* Why the term makes no sense in this space, or NULL. */
const char *term_objection(TermId term, const lode_space *space);

/* The highest value that the operand has for any pattern of the plan. */
Ratio operand_ceiling(const Operand *operand, const lode_plan *plan);

/* Whether TRAIT_RECORD_CEILING holds in this space. */
bool term_has_record_ceiling(TermId term, const lode_space *space);

#endif
