/* What the shape of one record lets the search skip: its rings and its symmetries. */
#ifndef LODE_MINE_GRAPH_STRUCTURE_H
#define LODE_MINE_GRAPH_STRUCTURE_H

#include "mine/graph/index.h"
#include "model/arena.h"

/* A record while it is being indexed. Vertices count from 0, and so do `starts`. */
typedef struct {
    uint32_t vertex_count;
    Vertex *vertices;
    const uint32_t *starts;  /* of each vertex's arcs, and the end of the last */
    const uint32_t *sources; /* by arc */
    Arc *arcs;
    bool connected;
} LocalGraph;

/* Sets ARC_IN_RING and `connected`. O(arcs). */
bool mark_rings(LocalGraph *graph, Arena *scratch);

/* Sorts each vertex's arcs by kind, and sets ARC_TWIN and `mirrors_earlier`; rings must be marked.
 * Every symmetry is verified, and some may be missed; all are, if the spec counts embeddings.
 * O(arcs log degree). */
bool mark_symmetries(LocalGraph *graph, const EngineSpec *spec, Arena *scratch);

#endif
