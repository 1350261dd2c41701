/* Finds the newest record's vertices by the ids that the input gives them, and holds back edges
 * that are listed before their ends. */
#ifndef LODE_READ_VERTEX_IDS_H
#define LODE_READ_VERTEX_IDS_H

#include "read/loader.h"

typedef struct {
    size_t edge, line;
    uint32_t from, to; /* in `awaited` */
} WaitingEdge;

typedef struct {
    Loader *loader;
    /* While the ids count up from `first`, as most do, `names` is not needed. */
    bool consecutive;
    uint32_t first;
    Interner names, awaited;
    VECTOR(WaitingEdge) waiting;
} VertexIds;

VertexIds vertex_ids_new(Loader *loader);
void vertex_ids_free(VertexIds *ids);

/* Fails if the id is taken. */
lode_status vertex_ids_add_vertex(VertexIds *ids, Slice id, Slice label);
lode_status vertex_ids_add_edge(VertexIds *ids, Slice from, Slice to, Slice label);
/* Fails if an edge's end never came. The ids are then ready for the next record. */
lode_status vertex_ids_end_record(VertexIds *ids);

#endif
