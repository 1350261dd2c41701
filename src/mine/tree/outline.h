/* Writes a record as the sequence by which a forest compares and lays out its trees. */
#ifndef LODE_MINE_TREE_OUTLINE_H
#define LODE_MINE_TREE_OUTLINE_H

#include "lode/query.h"
#include "model/vector.h"

typedef struct {
    uint32_t label, parent, first_child, next_sibling;
} LinkedNode;

/* Set the first four fields, and zero the rest. */
typedef struct {
    lode_job *job;
    const uint32_t *own_labels; /* a node whose label has LODE_NONE here is dropped */
    bool splices;               /* its children go to its parent; otherwise they become roots */
    bool sorts;
    VECTOR(LinkedNode) nodes;
    Numbers siblings;
    Numbers words; /* the result: each node's label and depth, in preorder */
} Outliner;

bool outline_record(Outliner *outliner, const lode_graph *record);
void outliner_free(Outliner *outliner);

#endif
