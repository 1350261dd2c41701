/* The inside of a store. */
#ifndef LODE_STORE_NODES_H
#define LODE_STORE_NODES_H

#include "store/pool.h"
#include "store/store.h"

/* The empty pattern. It is nobody's child or sibling, so it also ends those lists. */
#define ROOT 0U

typedef enum {
    NODE_PENDING,  /* counted, but not yet visited */
    NODE_REPORTED, /* a pattern of the result */
    NODE_COVERED,  /* not closed */
    NODE_FILTERED, /* fails the store's filter */
} NodeState;

/* Storing to a link or to `state` publishes what was written before it. */
typedef struct {
    uint32_t parent;
    uint32_t step; /* in the pool of steps */
    uint32_t support;
    uint32_t known_to; /* every child with this support or more is in the list */
    _Atomic uint32_t best_extension;
    _Atomic uint32_t first_child, next_sibling; /* in search order */
    uint16_t steps;                             /* UINT16_MAX stands for that many or more */
    _Atomic uint8_t state;
    bool wanted; /* the running search has work here or below */
    uint32_t class_supports[];
} Node;

enum {
    STEP_CACHE_BITS = 14
};

/* What one thread needs to add nodes without a lock. */
typedef struct {
    PoolSupply nodes, steps;
    uint32_t recent_steps[1 << STEP_CACHE_BITS]; /* by hash; a step's number plus one */
} NodeMaker;

struct Store {
    const lode_plan *plan;
    size_t budget;
    uint32_t class_count;
    Pool nodes, steps;
    NodeMaker *makers; /* by worker */
    unsigned maker_count;
    _Atomic uint32_t complete_to, begun_to;
};

static inline Node *node_at(const Store *store, uint32_t id) {
    return pool_at(&store->nodes, id);
}

static inline const Step *node_step(const Store *store, const Node *node) {
    return pool_at(&store->steps, node->step);
}

static inline uint32_t node_step_count(const Store *store, uint32_t id) {
    uint32_t beyond = 0;
    for (; node_at(store, id)->steps == UINT16_MAX; id = node_at(store, id)->parent) {
        beyond++;
    }
    return node_at(store, id)->steps + beyond;
}

/* Puts a pending node into its parent's list at `link`. ROOT if the job refuses memory. */
uint32_t node_insert(Store *store, NodeMaker *maker, uint32_t parent, _Atomic uint32_t *link,
                     const Step *step, uint32_t support, lode_job *job);

/* Makes sure that there is a maker for each of the job's workers. */
bool store_provide_makers(Store *store, lode_job *job);

/* A place in a walk, in search order, over the nodes that reach `floor`. It starts at the root. */
typedef struct {
    const Store *store;
    uint32_t floor;
    uint32_t id, steps;
    Node *node;
} Walk;

static inline Walk walk_start(const Store *store, uint32_t floor) {
    return (Walk){store, floor, ROOT, 0, node_at(store, ROOT)};
}

/* Moves on, into the current node's branch or past it. False at the end. */
static inline bool walk_next(Walk *walk, bool descend) {
    uint32_t parent = descend ? walk->id : walk->node->parent;
    uint32_t next = descend ? walk->node->first_child : walk->node->next_sibling;
    walk->steps += descend;
    for (;;) {
        if (next != ROOT) {
            walk->node = node_at(walk->store, next);
            if (walk->node->support >= walk->floor) {
                walk->id = next;
                return true;
            }
            next = walk->node->next_sibling;
        } else if (parent == ROOT) {
            return false;
        } else {
            const Node *above = node_at(walk->store, parent);
            next = above->next_sibling;
            parent = above->parent;
            walk->steps--;
        }
    }
}

#endif
