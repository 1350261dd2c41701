/* The outline of a pattern: a spanning tree with its children in order, and the edges left over.
 * Isomorphic patterns have equal outlines, so writing one down gives a canonical text. */
#ifndef LODE_NOTATION_OUTLINE_H
#define LODE_NOTATION_OUTLINE_H

#include "notation/spelling.h"

typedef struct OutlineNode OutlineNode;

/* An edge outside the spanning tree, from a node back to an ancestor or to itself. */
typedef struct Closure {
    struct Closure *next_opened, *next_closed;
    OutlineNode *opener; /* the ancestor */
    lode_label label;
    bool points_back; /* directed towards the opener */
    uint32_t number;  /* the writer's */
} Closure;

struct OutlineNode {
    OutlineNode *parent, *child, *sibling;
    Closure *opened, *closed;
    lode_label label, edge_label; /* the edge is the one to the parent */
    uint32_t height, size;        /* of what hangs here with no ring in it; 0 in a tree pattern */
    uint32_t number;              /* scratch for each stage in turn */
    bool points_down;             /* directed from the parent */
    bool on_ring, below_bridge;   /* the second is only set in the ring core */
    bool aromatic;                /* the writer's */
};

/* A total order on ordered subtrees, with the edges above them. O(the smaller one). */
int outline_compare(const OutlineNode *a, const OutlineNode *b);

/* The root of the outline, and in `nodes` its nodes by vertex. The pattern is connected and not
 * empty, and its labels are spelt. NULL if the arena's job stops. */
OutlineNode *outline_of_tree(const lode_graph *pattern, bool ordered, Arena *arena);
OutlineNode *outline_of_graph(const lode_graph *pattern, bool directed, const Spellings *spellings,
                              Arena *arena, OutlineNode **nodes);

#endif
