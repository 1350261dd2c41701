/* A tree pattern that grows along its rightmost path, and which ways it may grow.
 *
 * An unordered pattern is canonical when each node's subtrees ascend. Subtrees compare by their
 * nodes in preorder: at the first difference the deeper node is smaller, then the smaller label,
 * and a subtree that has ended is larger. Every prefix of a canonical pattern is canonical. */
#ifndef LODE_MINE_TREE_PATTERN_H
#define LODE_MINE_TREE_PATTERN_H

#include "mine/tree/forest.h"

typedef struct {
    uint32_t label; /* the forest's own */
    uint32_t depth;
    uint32_t parent, left_sibling, last_child; /* or LODE_NONE */
    uint32_t degree;
    /* While a subtree on the rightmost path repeats the start of its left sibling: the node of
     * that sibling that the next node must not be smaller than. Otherwise LODE_NONE. */
    uint32_t mirror;
} PatternNode;

/* In preorder. All zeros is the empty pattern. */
typedef VECTOR(PatternNode) TreePattern;

static inline bool pattern_push(lode_job *job, TreePattern *pattern, uint32_t parent,
                                uint32_t label) {
    if (!VECTOR_RESERVE(job, pattern, pattern->count + 1)) {
        return false;
    }
    PatternNode *nodes = pattern->items;
    uint32_t added = (uint32_t)pattern->count++;
    PatternNode node = {label, 0, parent, LODE_NONE, LODE_NONE, 0, LODE_NONE};
    if (parent != LODE_NONE) {
        node.depth = nodes[parent].depth + 1;
        node.left_sibling = nodes[parent].last_child;
        node.degree = 1;
        nodes[parent].last_child = added;
        nodes[parent].degree++;
        uint32_t mirror = nodes[added - 1].mirror;
        if (mirror != LODE_NONE && nodes[mirror].depth == node.depth &&
            nodes[mirror].label == label) {
            node.mirror = mirror + 1;
        } else if (node.left_sibling != LODE_NONE && nodes[node.left_sibling].label == label) {
            node.mirror = node.left_sibling + 1;
        }
    }
    nodes[added] = node;
    return true;
}

static inline void pattern_pop(TreePattern *pattern) {
    const PatternNode *last = &pattern->items[--pattern->count];
    if (last->parent != LODE_NONE) {
        pattern->items[last->parent].last_child = last->left_sibling;
        pattern->items[last->parent].degree--;
    }
}

/* The smallest label that a new last child of `parent` can have in a canonical unordered pattern,
 * or LODE_NONE if it can have none. */
static inline uint32_t pattern_least_label(const TreePattern *pattern, uint32_t parent) {
    const PatternNode *nodes = pattern->items;
    uint32_t sibling = nodes[parent].last_child, mirror = nodes[pattern->count - 1].mirror;
    uint32_t least = sibling == LODE_NONE ? 0 : nodes[sibling].label;
    if (mirror == LODE_NONE || nodes[mirror].depth > nodes[parent].depth + 1) {
        return least;
    }
    return nodes[mirror].depth <= nodes[parent].depth ? LODE_NONE : MAX(least, nodes[mirror].label);
}

/* Whether the limits on size allow one more node. */
static inline bool pattern_may_grow(const TreePattern *pattern, const lode_space *space) {
    return pattern->count < space->max_vertices && pattern->count <= space->max_edges;
}

/* Whether the limits on shape allow one more leaf under `parent`. */
static inline bool pattern_may_branch(const TreePattern *pattern, const lode_space *space,
                                      uint32_t parent) {
    const PatternNode *node = &pattern->items[parent];
    return node->depth < space->max_depth && node->degree < space->max_degree;
}

/* The step that hangs `label` under `parent`, which is LODE_NONE for the root. */
static inline Step pattern_step(const TreePattern *pattern, const Forest *forest, uint32_t parent,
                                uint32_t label) {
    bool is_root = parent == LODE_NONE;
    return (Step){.from = parent,
                  .to = (uint32_t)pattern->count,
                  .from_label = is_root ? 0 : forest->data_labels[pattern->items[parent].label],
                  .to_label = forest->data_labels[label]};
}

/* What becomes of that step, support aside. */
static inline CandidateFate pattern_judge(const TreePattern *pattern, const Forest *forest,
                                          uint32_t parent, uint32_t label) {
    const lode_space *space = forest->space;
    lode_label data_label = forest->data_labels[label];
    bool fits = parent == LODE_NONE ? !space->rooted || data_label == space->root
                                    : pattern_may_branch(pattern, space, parent);
    if (!fits || !pattern_may_grow(pattern, space) || space->excluded_vertices[data_label]) {
        return CANDIDATE_OUTSIDE_LIMITS;
    }
    if (!space->ordered && parent != LODE_NONE && label < pattern_least_label(pattern, parent)) {
        return CANDIDATE_NOT_MINIMAL;
    }
    return CANDIDATE_KEPT;
}

#endif
