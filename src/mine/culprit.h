/* When a search explodes, says what it was busy with. */
#ifndef LODE_MINE_CULPRIT_H
#define LODE_MINE_CULPRIT_H

#include "mine/visit.h"

/* The largest pattern that a worker has reached, give or take an eighth. */
typedef struct {
    uint32_t edges, vertices, support;
    uint32_t record;  /* its largest holder */
    lode_label label; /* its commonest */
    uint32_t label_count;
} Culprit;

lode_status culprit_replace(Culprit *culprit, Visitor *visitor, uint32_t support);

static inline lode_status culprit_consider(Culprit *culprit, Visitor *visitor, uint32_t support) {
    return visitor->path.graph.edge_count > culprit->edges + culprit->edges / 8
               ? culprit_replace(culprit, visitor, support)
               : LODE_OK;
}

/* Adds a sentence on the largest of them to the job's message. */
void culprit_explain(const Culprit *culprits, unsigned count, const Setup *setup);

#endif
