/* The order in which the engine compares labels.
 *
 * A DFS code's tuple is (from, to, label of from, edge label, label of to, direction). Where two
 * codes first differ they agree on the label of `from`, so the last three fields decide. They are
 * numbered together as a kind, and the engine compares only kinds. Any order gives a canonical
 * form; rarest first gives the fewest embeddings. */
#ifndef LODE_MINE_GRAPH_KINDS_H
#define LODE_MINE_GRAPH_KINDS_H

#include "mine/engine.h"

enum {
    MOST_KINDS = 1 << 28
};

/* An edge as it is seen from one end. */
typedef struct {
    lode_label edge_label, to_label;
    uint32_t reversed;
} KindKey;

typedef struct {
    KindKey key;
    uint32_t to_rank;
    _Atomic bool leads_on; /* some edge of this kind ends at a vertex that has another */
    uint64_t occurrences;
    uint64_t order;
} Kind;

typedef struct {
    VECTOR(Kind) kinds; /* in order, once sorted */
    uint32_t *table;    /* open addressing; LODE_NONE is empty */
    size_t mask;
    uint32_t label_count;
    uint32_t *rank_of_label;
    lode_label *label_of_rank;
    uint32_t *most_uses; /* by rank: no more vertices than this can take the label */
} KindTable;

static inline uint32_t *kind_table_slot(const KindTable *table, KindKey key) {
    uint64_t packed =
        ((uint64_t)key.edge_label << 33) + ((uint64_t)key.to_label << 1) + key.reversed;
    for (size_t at = packed * UINT64_C(0x9E3779B97F4A7C15) >> 32;; at++) {
        uint32_t *slot = &table->table[at & table->mask];
        if (*slot == LODE_NONE) {
            return slot;
        }
        const KindKey *there = &table->kinds.items[*slot].key;
        if (there->edge_label == key.edge_label && there->to_label == key.to_label &&
            there->reversed == key.reversed) {
            return slot;
        }
    }
}

/* LODE_NONE if the data has no such edge. */
static inline uint32_t kind_find(const KindTable *table, KindKey key) {
    return *kind_table_slot(table, key);
}

/* Ranks the vertex labels, and makes the table ready for kind_tally. */
lode_status kind_table_init(KindTable *table, const EngineSpec *spec);
lode_status kind_add(KindTable *table, KindKey key, lode_job *job);

static inline lode_status kind_tally(KindTable *table, KindKey key, lode_job *job) {
    uint32_t kind = kind_find(table, key);
    if (kind == LODE_NONE) {
        return kind_add(table, key, job);
    }
    table->kinds.items[kind].occurrences++;
    return LODE_OK;
}

/* Numbers the kinds in order, once they have all been tallied. */
lode_status kind_table_sort(KindTable *table, const EngineSpec *spec);
void kind_table_free(KindTable *table, lode_job *job);

#endif
