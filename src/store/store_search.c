/* Guides the search driver: records what it visits, and steers it past what is known. */
#include "mine/search.h"
#include "store/nodes.h"

#include <string.h>

typedef struct {
    Store *store;
    uint32_t threshold, floor;
    lode_job *job;
} Recorder;

/* Marks each node that may lack a child at this threshold, and the way down to it. */
static lode_status mark_wanted(Store *store, uint32_t threshold, lode_job *job) {
    Walk walk = walk_start(store, threshold);
    do {
        Node *node = walk.node;
        node->wanted = false;
        if (node->state == NODE_PENDING || node->known_to > threshold) {
            TRY(job_poll(job));
            for (; !node->wanted; node = node_at(store, node->parent)) {
                node->wanted = true;
            }
        }
    } while (walk_next(&walk, true));
    return LODE_OK;
}

/* Of the stored children and the visit's, one list is the other's less its least frequent, so one
 * pass pairs them up. */
static lode_status merge_children(const Recorder *recorder, NodeMaker *maker, const Visit *visit) {
    Store *store = recorder->store;
    _Atomic uint32_t *link = &node_at(store, visit->node)->first_child;
    for (uint32_t i = 0; i < visit->children.count; i++) {
        Candidate *child = &visit->children.items[i];
        while (*link != ROOT && node_at(store, *link)->support < recorder->threshold) {
            link = &node_at(store, *link)->next_sibling;
        }
        if (*link != ROOT && step_equal(node_step(store, node_at(store, *link)), &child->step)) {
            child->node = node_at(store, *link)->wanted ? *link : LODE_NONE;
        } else {
            child->node = node_insert(store, maker, visit->node, link, &child->step, child->support,
                                      recorder->job);
            if (child->node == ROOT) {
                return LODE_OUT_OF_MEMORY;
            }
        }
        link = &node_at(store, *link)->next_sibling;
    }
    return LODE_OK;
}

static NodeState state_after(const Visit *visit) {
    if (visit->outcome == VISIT_COVERED || visit->outcome == VISIT_BARREN) {
        return NODE_COVERED;
    }
    return visit->outcome == VISIT_REPORTED && visit->node != ROOT ? NODE_REPORTED : NODE_FILTERED;
}

static uint32_t known_to_after(const Recorder *recorder, const Visit *visit) {
    if (visit->outcome == VISIT_CUT) {
        return 0;
    }
    /* Under the floor a best extension is only a bound, even for a pattern that may not grow. */
    bool bounded = visit->outcome == VISIT_REPORTED && visit->best_extension < recorder->floor;
    return bounded ? MAX(visit->known_to, visit->best_extension + 1) : visit->known_to;
}

static lode_status record_visit(void *context, unsigned worker, Visit *visit) {
    const Recorder *recorder = context;
    Store *store = recorder->store;
    TRY(merge_children(recorder, &store->makers[worker], visit));

    Node *node = node_at(store, visit->node);
    uint32_t known_to = known_to_after(recorder, visit);
    if (node->state != NODE_PENDING) {
        /* Both are upper bounds, so the lower is the better. */
        node->known_to = MIN(node->known_to, known_to);
        node->best_extension = MIN(node->best_extension, visit->best_extension);
        return LODE_OK;
    }
    NodeState state = state_after(visit);
    if (state == NODE_REPORTED && store->class_count > 0) {
        memcpy(node->class_supports, visit->found->class_supports,
               store->class_count * sizeof(uint32_t));
    }
    node->known_to = known_to;
    atomic_store_explicit(&node->best_extension, visit->best_extension, memory_order_relaxed);
    atomic_store_explicit(&node->state, state, memory_order_release);
    return LODE_OK;
}

lode_status store_search(Store *store, uint32_t threshold, uint32_t floor, lode_job *job) {
    if (threshold >= store->complete_to) {
        return LODE_OK;
    }
    if (!store_provide_makers(store, job)) {
        return LODE_OUT_OF_MEMORY;
    }
    store->begun_to = MIN(store->begun_to, threshold);
    TRY(mark_wanted(store, threshold, job));
    if (node_at(store, ROOT)->wanted) {
        lode_plan plan = *store->plan;
        plan.threshold = threshold;
        plan.top = LODE_NONE;
        plan.min_edges = 0;
        plan.keep = plan.keep == LODE_KEEP_ALL ? LODE_KEEP_ALL : LODE_KEEP_CLOSED;
        Recorder recorder = {store, threshold, floor, job};
        Sink sink = {.wants_class_supports = store->class_count > 0};
        SearchGuide guide = {.context = &recorder,
                             .floor = floor,
                             .wants_best_extension = plan.keep == LODE_KEEP_CLOSED,
                             .visit = record_visit};
        TRY(search_run(&plan, &sink, &guide, job));
    }
    store->complete_to = threshold;
    return LODE_OK;
}
