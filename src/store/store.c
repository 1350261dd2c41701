#include "store/nodes.h"

#include <stdlib.h>
#include <string.h>

/* A listing sorts keys and numbers from one array into another, while the last one is on show. */
enum {
    LISTING_BYTES_PER_NODE = 2 * (sizeof(uint32_t) + sizeof(PatternId)) + sizeof(PatternId)
};

bool store_provide_makers(Store *store, lode_job *job) {
    unsigned count = job_threads(job);
    if (count > store->maker_count) {
        NodeMaker *makers = job_realloc(job, store->makers, count, sizeof *makers);
        if (!makers) {
            return false;
        }
        memset(makers + store->maker_count, 0, (count - store->maker_count) * sizeof *makers);
        store->makers = makers;
        store->maker_count = count;
    }
    return true;
}

Store *store_new(const lode_plan *plan, size_t budget, lode_job *job) {
    Store *store = g_new0(Store, 1);
    store->plan = plan;
    store->budget = budget;
    store->class_count = plan->space.data->classes ? plan->space.data->class_names.count : 0;
    store->complete_to = store->begun_to = LODE_NONE;
    size_t node_size = sizeof(Node) + store->class_count * sizeof(uint32_t);
    pool_init(&store->nodes, node_size, node_size + LISTING_BYTES_PER_NODE, budget);
    pool_init(&store->steps, sizeof(Step), sizeof(Step), budget);
    if (!store_provide_makers(store, job) ||
        pool_take(&store->nodes, &store->makers[0].nodes, job) != ROOT) {
        store_free(store);
        return NULL;
    }
    node_at(store, ROOT)->support = plan->population;
    return store;
}

void store_free(Store *store) {
    if (store) {
        pool_free(&store->nodes);
        pool_free(&store->steps);
        free(store->makers);
        g_free(store);
    }
}

uint32_t store_complete_to(const Store *store) {
    return store->complete_to;
}

uint32_t store_begun_to(const Store *store) {
    return store->begun_to;
}

size_t store_size(const Store *store) {
    return pool_capacity(&store->nodes);
}

size_t store_bytes(const Store *store) {
    return pool_capacity(&store->nodes) * store->nodes.item_cost +
           pool_capacity(&store->steps) * store->steps.item_cost;
}

/* Millions of nodes share a few thousand steps. One that drops out of the cache is stored again,
 * which costs a little memory and saves all locking. */
static uint32_t share_step(Store *store, NodeMaker *maker, const Step *step, lode_job *job) {
    const uint32_t fields[] = {step->from,       step->to,       step->from_label,
                               step->edge_label, step->to_label, step->reversed};
    uint32_t hash = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        hash = (hash + fields[i]) * 0x9e3779b1U;
    }
    uint32_t *recent = &maker->recent_steps[hash >> (32 - STEP_CACHE_BITS)];
    if (*recent == 0 || !step_equal(pool_at(&store->steps, *recent - 1), step)) {
        uint32_t number = pool_take(&store->steps, &maker->steps, job);
        if (number == LODE_NONE) {
            return LODE_NONE;
        }
        *(Step *)pool_at(&store->steps, number) = *step;
        *recent = number + 1;
    }
    return *recent - 1;
}

uint32_t node_insert(Store *store, NodeMaker *maker, uint32_t parent, _Atomic uint32_t *link,
                     const Step *step, uint32_t support, lode_job *job) {
    uint32_t shared = share_step(store, maker, step, job);
    uint32_t id = shared == LODE_NONE ? LODE_NONE : pool_take(&store->nodes, &maker->nodes, job);
    if (id == LODE_NONE) {
        return ROOT;
    }
    Node *node = node_at(store, id);
    node->parent = parent;
    node->step = shared;
    node->support = support;
    node->steps = (uint16_t)MIN(node_at(store, parent)->steps + 1, UINT16_MAX);
    atomic_store_explicit(&node->next_sibling, *link, memory_order_relaxed);
    atomic_store_explicit(link, id, memory_order_release);
    return id;
}

/* The last forward step adds the highest vertex, unless a loop has begun a component since. */
static uint32_t vertex_count(const Store *store, const Node *node) {
    const Step *step = node_step(store, node);
    uint32_t highest = step->to;
    while (step->from != LODE_NONE && step->to <= step->from) {
        node = node_at(store, node->parent);
        step = node_step(store, node);
        highest = MAX(highest, step->to);
    }
    return highest + 1;
}

lode_found store_summary(const Store *store, PatternId id) {
    const Node *node = node_at(store, id);
    return (lode_found){.pattern = {.vertex_count = vertex_count(store, node),
                                    .edge_count = node_step_count(store, id) - 1},
                        .support = node->support,
                        .class_supports = store->class_count ? node->class_supports : NULL};
}

bool store_pattern(const Store *store, PatternId id, StepPath *path, lode_job *job) {
    while (path->steps.count > 0) {
        step_path_pop(path);
    }
    const Node *node = node_at(store, id);
    uint32_t count = node_step_count(store, id);
    if (!VECTOR_RESERVE(job, &path->steps, count)) {
        return false;
    }
    /* The steps are met last first, so each is put where its push will write it again. */
    for (uint32_t i = count; i-- > 0; node = node_at(store, node->parent)) {
        path->steps.items[i] = *node_step(store, node);
    }
    for (uint32_t i = 0; i < count; i++) {
        Step step = path->steps.items[i];
        if (!step_path_push(job, path, &step)) {
            return false;
        }
    }
    return true;
}

/* Copies all but the links, and makes `known_to` own up to the children that are left behind. */
static void copy_findings(const Store *store, const Node *from, uint32_t threshold, Node *to) {
    to->known_to = from->known_to;
    for (uint32_t id = from->first_child; id != ROOT; id = node_at(store, id)->next_sibling) {
        uint32_t support = node_at(store, id)->support;
        if (support < threshold) {
            to->known_to = MAX(to->known_to, support + 1);
        }
    }
    memcpy(to->class_supports, from->class_supports, store->class_count * sizeof(uint32_t));
    atomic_init(&to->best_extension, from->best_extension);
    atomic_init(&to->state, from->state);
}

static lode_status copy_nodes(const Store *store, uint32_t threshold, Store *copy, lode_job *job) {
    Walk walk = walk_start(store, threshold);
    copy_findings(store, walk.node, threshold, node_at(copy, ROOT));
    for (uint32_t last = ROOT, last_steps = 0; walk_next(&walk, true); last_steps = walk.steps) {
        TRY(job_poll(job));
        _Atomic uint32_t *link = &node_at(copy, last)->first_child;
        for (; last_steps >= walk.steps; last_steps--) {
            link = &node_at(copy, last)->next_sibling;
            last = node_at(copy, last)->parent;
        }
        last = node_insert(copy, copy->makers, last, link, node_step(store, walk.node),
                           walk.node->support, job);
        if (last == ROOT) {
            return LODE_OUT_OF_MEMORY;
        }
        copy_findings(store, walk.node, threshold, node_at(copy, last));
    }
    return LODE_OK;
}

Store *store_copy_above(const Store *store, uint32_t threshold, lode_job *job) {
    Store *copy = store_new(store->plan, store->budget, job);
    if (!copy || copy_nodes(store, threshold, copy, job) != LODE_OK) {
        store_free(copy);
        return NULL;
    }
    copy->complete_to = MAX(store->complete_to, threshold);
    copy->begun_to = MAX(store->begun_to, threshold);
    return copy;
}
