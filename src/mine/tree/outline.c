#include "mine/tree/outline.h"

#include <stdlib.h>

/* The node after `node` in the preorder of the subtree at `top`, or LODE_NONE. */
static uint32_t next_in_preorder(const LinkedNode *nodes, uint32_t top, uint32_t node,
                                 uint32_t *depth) {
    if (nodes[node].first_child != LODE_NONE) {
        ++*depth;
        return nodes[node].first_child;
    }
    while (node != top && nodes[node].next_sibling == LODE_NONE) {
        node = nodes[node].parent;
        --*depth;
    }
    return node == top ? LODE_NONE : nodes[node].next_sibling;
}

/* The order of pattern.h: at the first difference, the deeper node, then the smaller label. */
static int compare_subtrees(const void *left, const void *right, void *context) {
    const LinkedNode *nodes = context;
    uint32_t top_a = *(const uint32_t *)left, top_b = *(const uint32_t *)right;
    uint32_t a = top_a, b = top_b, depth_a = 0, depth_b = 0;
    while (a != LODE_NONE && depth_a == depth_b && nodes[a].label == nodes[b].label) {
        a = next_in_preorder(nodes, top_a, a, &depth_a);
        b = next_in_preorder(nodes, top_b, b, &depth_b);
    }
    if (depth_a != depth_b) {
        return depth_a > depth_b ? -1 : 1;
    }
    if (a == LODE_NONE) {
        return 0;
    }
    return nodes[a].label < nodes[b].label ? -1 : 1;
}

static void sort_children(LinkedNode *nodes, uint32_t parent, uint32_t *siblings) {
    size_t count = 0;
    bool sorted = true;
    for (uint32_t at = nodes[parent].first_child; at != LODE_NONE; at = nodes[at].next_sibling) {
        sorted = sorted && (count == 0 || compare_subtrees(&siblings[count - 1], &at, nodes) <= 0);
        siblings[count++] = at;
    }
    if (sorted) {
        return;
    }
    qsort_r(siblings, count, sizeof *siblings, compare_subtrees, nodes);
    uint32_t *link = &nodes[parent].first_child;
    for (size_t i = 0; i < count; i++) {
        *link = siblings[i];
        link = &nodes[siblings[i]].next_sibling;
    }
    *link = LODE_NONE;
}

/* Links the kept nodes, with all the roots under one more node at the end. */
static void link_nodes(Outliner *outliner, const lode_graph *record) {
    LinkedNode *nodes = outliner->nodes.items;
    uint32_t top = record->vertex_count;
    nodes[top] = (LinkedNode){0, LODE_NONE, LODE_NONE, LODE_NONE};
    for (uint32_t node = 0; node < top; node++) {
        uint32_t parent = node ? record->edges[node - 1].from : top;
        if (nodes[parent].label == LODE_NONE) {
            parent = outliner->splices ? nodes[parent].parent : top;
        }
        nodes[node] =
            (LinkedNode){outliner->own_labels[record->labels[node]], parent, LODE_NONE, LODE_NONE};
    }
    for (uint32_t node = top; node-- > 0;) {
        if (nodes[node].label != LODE_NONE) {
            if (outliner->sorts) {
                sort_children(nodes, node, outliner->siblings.items);
            }
            nodes[node].next_sibling = nodes[nodes[node].parent].first_child;
            nodes[nodes[node].parent].first_child = node;
        }
    }
}

bool outline_record(Outliner *outliner, const lode_graph *record) {
    size_t size = (size_t)record->vertex_count + 1;
    if (!VECTOR_RESERVE(outliner->job, &outliner->nodes, size) ||
        !VECTOR_RESERVE(outliner->job, &outliner->siblings, size) ||
        !VECTOR_RESERVE(outliner->job, &outliner->words, 2 * size)) {
        return false;
    }
    link_nodes(outliner, record);
    const LinkedNode *nodes = outliner->nodes.items;
    uint32_t top = record->vertex_count, depth = 0;
    uint32_t *word = outliner->words.items;
    for (uint32_t node = top; (node = next_in_preorder(nodes, top, node, &depth)) != LODE_NONE;) {
        *word++ = nodes[node].label;
        *word++ = depth - 1;
    }
    outliner->words.count = (size_t)(word - outliner->words.items);
    return true;
}

void outliner_free(Outliner *outliner) {
    VECTOR_FREE(outliner->job, &outliner->nodes);
    VECTOR_FREE(outliner->job, &outliner->siblings);
    VECTOR_FREE(outliner->job, &outliner->words);
}
