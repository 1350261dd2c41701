/* Small records as bit masks. In a small record a set of vertices is one word, and the ways to grow
 * an embedding are neighbours & label & ~used, with no loop and no branch.
 *
 * Only the commonest labels get masks. A record with any other label, with more vertices, or with
 * two equal edges between the same ends is searched through its adjacency lists instead. */
#ifndef LODE_MINE_GRAPH_MASKS_H
#define LODE_MINE_GRAPH_MASKS_H

#include "mine/graph/structure.h"

#include <string.h>

enum {
    MASKED_RELATIONS = 8,
    MASKED_VERTICES = 61, /* so that a sum of one set for each relation cannot overflow */
    MASKED_LABELS = 32,
    NOT_MASKED = 0xFF,
    /* So much may be read below any record's place, and beyond its last entry. */
    MASK_MARGIN_BEFORE = 64,
    MASK_MARGIN_AFTER = 8 * ((MASKED_RELATIONS + 1) * 8 + 1),
};

/* A relation is an edge label with a direction. */
typedef struct {
    uint8_t relation, label; /* or NOT_MASKED */
} MaskedKind;

/* The search spends its time waiting for these, so each record's lie together in few cache lines,
 * around the record's `place`. Below it are whole words: the record's vertices, those that do not
 * mirror an earlier one, and those of each label. From it on, each vertex has an entry: its
 * neighbours by each relation, its twins, and a byte for its label. Those sets take only as many
 * bytes as the record needs, so they are read with stray bits above its vertices. */
typedef struct Masks {
    uint32_t relation_count, label_count;
    MaskedKind *of_kind;
    uint8_t *label_of_rank;
    uint32_t kinds[MASKED_RELATIONS][MASKED_LABELS];
    unsigned char *bytes;
    size_t size;
    uint32_t *places; /* by record; 0 if it is not masked */
} Masks;

enum {
    WORD_OF_ALL = 1,
    WORD_OF_ORBITS,
    WORD_OF_LABELS
};

static inline uint32_t mask_width(uint32_t vertex_count) {
    return (vertex_count + 7) / 8;
}

static inline uint64_t mask_at(const unsigned char *bytes) {
    uint64_t set = 0;
    memcpy(&set, bytes, sizeof set);
    return GUINT64_FROM_LE(set);
}

static inline uint64_t mask_word(const unsigned char *place, size_t word) {
    return mask_at(place - word * sizeof(uint64_t));
}

/* Among a vertex's neighbours of one kind, those that are in its twins are alike; see ARC_TWIN. */
static inline uint32_t mask_entry_size(uint32_t relation_count, uint32_t width) {
    return (relation_count + 1) * width + 1;
}

/* Chooses the labels and makes room, once the index's records are laid out. */
lode_status masks_new(const GraphIndex *index, Masks **out);
void masks_free(Masks *masks, lode_job *job);

/* Threads may add different records at once. */
void masks_add_record(Masks *masks, const GraphIndex *index, uint32_t record,
                      const LocalGraph *graph);

#endif
