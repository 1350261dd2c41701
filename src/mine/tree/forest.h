/* The records of one search, laid out for it.
 *
 * Nodes are numbered through the whole forest, so that both kinds of subtree come down to ranges of
 * numbers. A node has a room, where the images of a pattern node's children may lie, and an extent,
 * which the images of its pattern siblings must keep out of.
 *
 *              numbering       room          extent
 *   embedded   preorder        descendants   itself and its descendants
 *   induced    level by level  children      itself
 */
#ifndef LODE_MINE_TREE_FOREST_H
#define LODE_MINE_TREE_FOREST_H

#include "mine/engine.h"

/* Rows are copied several items at a time, so this many may be read past the end of an array. */
enum {
    OVERREAD = 8
};

/* The numbers from `first` up to, but without, `end`. */
typedef struct {
    uint32_t first, end;
} Range;

typedef struct {
    uint32_t after; /* the end of its extent, and so its next sibling if it has one */
    Range room;
} Node;

/* What is left of some equal records. It may have several roots. */
typedef struct {
    Range nodes;
    uint32_t first_record, weight; /* its part of `records` */
} Tree;

typedef struct {
    const uint32_t *items; /* ascending */
    uint32_t count;
} TreeList;

typedef struct {
    const lode_space *space;
    uint32_t tree_count, node_count, label_count;
    uint32_t largest_record; /* in nodes, before any were dropped */
    Tree *trees;
    uint32_t *records;
    Node *nodes;
    uint32_t *labels;         /* by node; the forest's own, which are dense and in search order */
    uint32_t *parents;        /* by node; LODE_NONE for a root */
    uint32_t *ranks;          /* induced; by node: how many earlier ones have its label */
    lode_label *data_labels;  /* by own label */
    uint32_t *own_labels;     /* by the data's label; LODE_NONE if dropped */
    uint32_t *label_supports; /* by own label */
} Forest;

typedef enum {
    /* A tree for each record, in their order, with every node. */
    FOREST_VERBATIM,
    /* Without the nodes whose label is excluded or below the floor; unordered siblings sorted as in
     * a canonical pattern; equal trees merged; small trees first, as they fail a pattern soonest.
     */
    FOREST_REDUCED,
} ForestForm;

/* Free it even after a failure. */
bool forest_build(Forest *forest, const EngineSpec *spec, ForestForm form);
void forest_free(Forest *forest, lode_job *job);

/* Writes the records behind `trees`, and returns how many. */
uint32_t forest_list_records(const Forest *forest, TreeList trees, uint32_t *records);

#endif
