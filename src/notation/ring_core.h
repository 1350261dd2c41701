/* What is left of a connected pattern when its leaves are peeled off, again and again. */
#ifndef LODE_NOTATION_RING_CORE_H
#define LODE_NOTATION_RING_CORE_H

#include "notation/outline.h"

typedef struct {
    uint32_t from, to;
    lode_label label;
    uint64_t hash; /* of the label */
} CoreEdge;

typedef struct {
    uint32_t count, edge_count;
    bool directed;
    OutlineNode **nodes; /* each with its branches, sorted */
    CoreEdge *edges;
    uint64_t *colours; /* by vertex; isomorphisms keep them */
} RingCore;

static inline uint64_t scramble(uint64_t value) {
    value = (value ^ value >> 31) * 0x9E3779B97F4A7C15U + 0x632BE59BD9B4E019U;
    return value ^ value >> 29;
}

/* Makes the colours distinct, and their order a canonical one. False if the job stops. */
bool ring_core_colour(RingCore *core, Arena *arena);

/* Adds the core to the outline, by a depth-first search that those colours steer. */
bool ring_core_span(const RingCore *core, uint32_t entry, Arena *arena);

#endif
