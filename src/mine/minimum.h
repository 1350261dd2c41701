/* The one way in which the search reaches a pattern. */
#ifndef LODE_MINE_MINIMUM_H
#define LODE_MINE_MINIMUM_H

#include "mine/engine.h"

typedef struct {
    const lode_space *space;
    const uint32_t *vertex_ranks, *edge_ranks; /* as in Textbook */
    /* The code breaks off at this length, or once its start has more embeddings than this in the
     * pattern itself. LODE_NONE for no limit. */
    uint32_t most_edges, most_embeddings;
    bool with_symmetric; /* embeddings count even if a symmetry of the pattern makes them alike */
} CodeRequest;

/* Fills the empty `code` with a graph's minimum DFS code, or with a tree's nodes in preorder,
 * unordered siblings in their canonical order. The cost does not grow with the number of labels. */
lode_status minimum_code(const CodeRequest *request, const lode_graph *pattern, lode_job *job,
                         StepPath *code);

/* Why minimum_code cannot take this pattern, or NULL. */
const char *minimum_code_obstacle(const lode_graph *pattern);

#endif
