/* What TreeMiner and PatternMatcher show of their work, through Textbook.tree_observer.
 *
 * Labels are the data set's. Nodes of patterns and of records are preorder numbers from 0. What a
 * call receives lasts only for that call. Any member may be NULL. Observe on one thread. */
#ifndef LODE_MINE_TREE_OBSERVER_H
#define LODE_MINE_TREE_OBSERVER_H

#include "lode/graph.h"

#include <stddef.h>

typedef struct {
    uint32_t first, last; /* a node, and its last descendant */
} Scope;

/* One embedding of an element. */
typedef struct ScopeTriple {
    /* The prefix's match: this gives its last node as `scope.first`, and links to the nodes before
     * it in the same way. NULL for the empty prefix. */
    const struct ScopeTriple *match;
    uint32_t record;
    Scope scope; /* of the element's own node */
} ScopeTriple;

typedef struct {
    const ScopeTriple *items; /* by record, then by match */
    size_t count;
} ScopeList;

/* The element (label, position) of a prefix class. */
typedef struct {
    lode_label label;
    uint32_t position; /* the prefix's node that it hangs under; LODE_NONE for the empty prefix */
    uint32_t support;
    ScopeList scopes; /* empty in PatternMatcher */
} ClassElement;

/* What (x, i) and (y, j) add to the class of prefix + x, in which x is node n. */
typedef enum {
    RULE_EMPTY_PREFIX, /* (y, n) */
    RULE_SAME_PLACE,   /* i = j: (y, n) and (y, j) */
    RULE_HIGHER_PLACE, /* i > j: (y, j) */
    RULE_LOWER_PLACE,  /* i < j: nothing */
} ExtensionRule;

typedef enum {
    JOIN_IN_SCOPE,  /* y lies under x */
    JOIN_OUT_SCOPE, /* y comes after x */
} JoinKind;

typedef struct {
    JoinKind kind;
    const ClassElement *x, *y;
    const ClassElement *result; /* its triples' matches point into x's list */
    bool frequent;
    uint64_t comparisons; /* the work: pairs of scopes compared */
} ScopeJoin;

typedef struct {
    const lode_graph *pattern;
    /* If it was pruned, the subtree with one node less that is not frequent. Otherwise NULL. */
    const lode_graph *infrequent_part;
    uint32_t support; /* 0 if it was pruned */
    bool frequent;
    /* The work: the trees that it was matched against, and their nodes times its own. */
    uint32_t trees_matched;
    uint64_t comparisons;
} LevelCandidate;

typedef struct TreeObserver {
    void *context;

    /* TreeMiner, as it expands the pattern prefix + x. For each frequent y in the prefix's class
     * comes `rule`, and then that rule's joins. Last comes `prefix_class`, with the new class: the
     * expanded pattern and its frequent elements. The empty pattern has only that last call. */
    void (*rule)(void *context, const ClassElement *x, const ClassElement *y, ExtensionRule rule);
    void (*join)(void *context, const ScopeJoin *join);
    void (*prefix_class)(void *context, const lode_graph *prefix, const ClassElement *elements,
                         size_t count);

    /* PatternMatcher, all before the first pattern is visited. `level` starts the candidates that
     * have `nodes` nodes. */
    void (*level)(void *context, uint32_t nodes);
    void (*candidate)(void *context, const LevelCandidate *candidate);
} TreeObserver;

#endif
