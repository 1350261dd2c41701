/* What the search driver asks of an engine. An engine knows one family of patterns: it moves a
 * cursor through their search tree, and counts. Threads, order, the filter, top-K and reporting
 * are the driver's.
 *
 * The shape of the search tree and the order of siblings depend on the spec alone, not on any
 * floor or threshold. So a worker can reach any node by replaying its steps, and a later search at
 * a lower threshold meets the same nodes again. */
#ifndef LODE_MINE_ENGINE_H
#define LODE_MINE_ENGINE_H

#include "lode/query.h"
#include "model/step.h"

/* Settings for showing the search as it is taught. Shortcuts are off, and every candidate that
 * occurs is listed with its exact support. */
typedef struct {
    /* By label, a permutation that orders them. NULL: the order of the label table. */
    const uint32_t *vertex_ranks, *edge_ranks;
    const struct TreeObserver *tree_observer; /* may be NULL */
} Textbook;

typedef struct {
    const lode_space *space; /* the engine applies its limits */
    const uint32_t *records; /* the ones to count in, ascending */
    uint32_t record_count;
    uint32_t floor; /* no call will ask about a support below this */
    /* Every wanted pattern has a vertex with this label, or LODE_NONE. An engine may use it to
     * leave out branches that lack it. */
    lode_label required_label;
    /* Nothing asks about larger patterns, and `holders` is called only for an example: it may give
     * some holders again in place of others. */
    bool only_counts;
    bool only_follows;        /* the cursors will not expand */
    bool counts_embeddings;   /* so none may be left out for a symmetry of the record */
    bool keeps_every_code;    /* graphs: none is tested for being minimal */
    const Textbook *textbook; /* NULL in ordinary searches */
    lode_job *job;
} EngineSpec;

/* `none` is false for every label, of vertices and of edges. */
static inline lode_space space_without_limits(lode_space space, uint32_t components,
                                              const bool *none) {
    space.components = components;
    space.max_edges = space.max_vertices = space.max_degree = space.max_depth = LODE_NONE;
    space.acyclic = space.rooted = false;
    space.excluded_vertices = space.excluded_edges = none;
    return space;
}

typedef enum {
    CANDIDATE_KEPT,
    CANDIDATE_INFREQUENT,
    CANDIDATE_NOT_MINIMAL,
    CANDIDATE_OUTSIDE_LIMITS,
} CandidateFate;

typedef struct {
    Step step;
    uint32_t support;
    CandidateFate fate; /* always kept, but for a textbook search */
    uint32_t handle;    /* the engine's own */
    uint32_t node;      /* the guide's own; see SearchGuide */
} Candidate;

typedef struct {
    Candidate *items;
    uint32_t count;
} CandidateList;

/* `index` is shared and read-only. A `cursor` belongs to one thread, and starts at the empty
 * pattern. Calls poll the job, and after one fails the cursor is only freed. */
typedef struct {
    lode_status (*index_new)(const EngineSpec *spec, void **index);
    void (*index_free)(void *index);
    lode_status (*cursor_new)(const void *index, void **cursor);
    void (*cursor_free)(void *cursor);

    /* Lists the current pattern's children that have a support of at least `floor`, in search
     * order. The list lasts until this pattern is popped, and is the caller's to rewrite. Called at
     * most once for a push, and never with a floor below that of an ancestor. */
    lode_status (*expand)(void *cursor, uint32_t floor, CandidateList *children);
    /* Moves to one of those children. Any of them, in any order. */
    lode_status (*push)(void *cursor, const Candidate *child);
    /* Moves one step on without expanding, and counts the result, which may be 0. The steps are
     * ones that this engine gave for other records, or that minimum_code gave. */
    lode_status (*follow)(void *cursor, const Step *step, uint32_t *support);
    void (*pop)(void *cursor);

    /* Fills `records` with the holders of the current pattern, in any order. */
    void (*holders)(void *cursor, uint32_t *records);
    /* For each of those, in that order: the number of ways to map the pattern's vertices, none
     * of which leaves a choice of edges; or 0 if it is not at hand. Without `counts_embeddings`
     * some symmetric ones are left out. May be NULL. */
    lode_status (*count_embeddings)(void *cursor, uint32_t *counts);

    /* Early termination. Sets `barren` if it can show that neither the current pattern nor any
     * below it is closed; in a textbook search `cause` is then the extension that shows it. Called
     * after push and before expand. May be NULL. */
    lode_status (*terminates_early)(void *cursor, bool *barren, Step *cause);
    /* Its answer holds for the patterns that reach the parent's floor, and not below that. */
    bool terminates_above_floor;
    /* Raises `best` to the highest support of a pattern in the space that is one edge larger than
     * the current one, wherever that edge goes. Supports that are at most `best` to begin with do
     * not matter, and it may stop on reaching `enough`. Called with or without an expand before it,
     * and with `best` at least the floor less one. */
    lode_status (*best_extension)(void *cursor, uint32_t enough, uint32_t *best);
} Engine;

extern const Engine graph_engine;

/* LODE_AUTO gives the one that can follow. */
const Engine *tree_engine(const lode_space *space, lode_algorithm algorithm);

#endif
