/* Room in which to build a pattern from a part of another, or of a record. */
#ifndef LODE_MATCH_CANDIDATE_H
#define LODE_MATCH_CANDIDATE_H

#include "lode/query.h"

typedef struct {
    lode_graph graph; /* its arrays are the two below */
    lode_label *labels;
    lode_edge *edges;
    uint32_t *scratch;
} Candidate;

/* It can be one edge and two vertices larger than `pattern`. */
Candidate candidate_new(const lode_graph *pattern);
void candidate_free(Candidate *candidate);

/* Makes it the tree that these nodes of `tree` form, each under its nearest ancestor among them.
 * They are ascending. False if they do not form one tree, or not one that the space's kind of
 * subtree would find there. */
bool candidate_take_nodes(Candidate *candidate, const lode_space *space, const lode_graph *tree,
                          const uint32_t *nodes, uint32_t count);

/* A graph shrinks by losing an edge, and a tree a node. The pattern has two edges or more. */
uint32_t ways_to_shrink(const lode_space *space, const lode_graph *pattern);

/* Makes it the pattern, shrunk in one of those ways. False if that is no pattern of the space. */
bool candidate_shrink(Candidate *candidate, const lode_space *space, const lode_graph *pattern,
                      uint32_t way);

#endif
