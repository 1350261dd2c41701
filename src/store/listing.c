#include "store/listing.h"

#include "store/nodes.h"
#include "store/order.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_ROWS_TIED_BY_TEXT = 4000,
    MOST_ROWS_RESERVED = 1 << 23 /* larger blocks grow in place */
};

/* What is settled on the way from the root to a node. */
typedef struct {
    FilterMemo memo;
    uint32_t vertex_count;
} Level;

typedef struct {
    const Store *store;
    const lode_plan *plan;
    lode_job *job;
    Listing *listing;
    FilterRun *run; /* NULL without a filter */
    bool reads_structure;
    Level level;
    VECTOR(Level) above; /* from the root down to the parent */
    StepPath path;       /* kept only if the filter reads it */
} Gatherer;

static lode_status enter(Gatherer *gatherer, const Walk *walk) {
    const Step *step = node_step(walk->store, walk->node);
    while (gatherer->above.count > 0 && gatherer->above.count >= walk->steps) {
        gatherer->level = gatherer->above.items[--gatherer->above.count];
    }
    if (!VECTOR_PUSH(gatherer->job, &gatherer->above, gatherer->level)) {
        return LODE_OUT_OF_MEMORY;
    }
    gatherer->level.vertex_count = MAX(gatherer->level.vertex_count, step->to + 1);
    if (!gatherer->reads_structure) {
        return LODE_OK;
    }
    while (gatherer->path.steps.count >= walk->steps) {
        step_path_pop(&gatherer->path);
    }
    return step_path_push(gatherer->job, &gatherer->path, step) ? LODE_OK : LODE_OUT_OF_MEMORY;
}

static FilterVerdict judge(Gatherer *gatherer, const Walk *walk, bool with_classes) {
    if (!gatherer->run) {
        return FILTER_ACCEPT;
    }
    Level *level = &gatherer->level;
    lode_found found = {.pattern = gatherer->path.graph,
                        .support = walk->node->support,
                        .class_supports = with_classes ? walk->node->class_supports : NULL};
    found.pattern.vertex_count = level->vertex_count;
    found.pattern.edge_count = walk->steps - 1;
    return filter_judge(gatherer->run, &found, &level->memo);
}

/* A pattern is in the result at the thresholds above `below`, up to its support. The counts hold
 * differences until the walk ends. */
static lode_status admit(Gatherer *gatherer, const Walk *walk) {
    Listing *listing = gatherer->listing;
    uint32_t support = walk->node->support, threshold = gatherer->plan->threshold;
    uint32_t below = gatherer->plan->keep == LODE_KEEP_MAXIMAL ? walk->node->best_extension : 0;
    listing->counts[support]++;
    listing->counts[MIN(below, support)]--;
    if (support < threshold) {
        return LODE_OK;
    }
    if (below >= threshold) {
        listing->hidden++;
        return LODE_OK;
    }
    return VECTOR_PUSH(gatherer->job, &listing->rows, walk->id) ? LODE_OK : LODE_OUT_OF_MEMORY;
}

/* Walks the nodes that are in `state`. Reported ones become rows; covered ones are only counted. */
static lode_status gather(Gatherer *gatherer, NodeState state, uint32_t floor) {
    bool with_classes = state == NODE_REPORTED && gatherer->store->class_count > 0;
    FilterVerdict verdict = FILTER_ACCEPT;
    Walk walk = walk_start(gatherer->store, floor);
    for (size_t seen = 0; walk_next(&walk, verdict != FILTER_CUT); seen++) {
        if (seen % 64 == 0) {
            TRY(job_poll(gatherer->job));
        }
        if (gatherer->run) {
            TRY(enter(gatherer, &walk));
        }
        bool eligible = walk.node->state == state && walk.steps > gatherer->plan->min_edges;
        verdict = eligible ? judge(gatherer, &walk, with_classes) : FILTER_REJECT;
        gatherer->listing->filter_cuts |= verdict == FILTER_CUT;
        if (verdict == FILTER_ACCEPT && state == NODE_REPORTED) {
            TRY(admit(gatherer, &walk));
        } else if (verdict == FILTER_ACCEPT) {
            gatherer->listing->hidden++;
        }
    }
    /* A matcher that is stopped answers early, and perhaps wrongly. */
    return job_poll(gatherer->job);
}

static lode_status fill(Gatherer *gatherer, const ListingSpec *spec) {
    Listing *listing = gatherer->listing;
    const lode_plan *plan = spec->plan;
    listing->counts = job_alloc(gatherer->job, (size_t)plan->population + 1, sizeof(uint32_t));
    /* Growing step by step would leave as much again behind in the heap. */
    size_t most_rows = MIN(store_size(gatherer->store), MOST_ROWS_RESERVED);
    if (!listing->counts || !VECTOR_RESERVE(gatherer->job, &listing->rows, most_rows)) {
        return LODE_OUT_OF_MEMORY;
    }
    if (plan->filter) {
        gatherer->run = filter_run_new(plan->filter, gatherer->job);
        gatherer->reads_structure = filter_reads_structure(plan->filter);
        if (!gatherer->run) {
            return LODE_OUT_OF_MEMORY;
        }
    }
    TRY(gather(gatherer, NODE_REPORTED, listing->count_floor));
    for (uint32_t threshold = plan->population; threshold > 1; threshold--) {
        listing->counts[threshold - 1] += listing->counts[threshold];
    }
    if (listing->rows.count == 0) {
        return plan->keep == LODE_KEEP_ALL ? LODE_OK
                                           : gather(gatherer, NODE_COVERED, plan->threshold);
    }
    return order_rows(gatherer->store, spec, listing->rows.count <= MOST_ROWS_TIED_BY_TEXT, listing,
                      gatherer->job);
}

lode_status listing_make(const Store *store, const ListingSpec *spec, lode_job *job, Listing *out) {
    *out = (Listing){.count_floor = MAX(MIN(spec->count_floor, spec->plan->threshold), 1),
                     .population = spec->plan->population};
    Gatherer gatherer = {.store = store, .plan = spec->plan, .job = job, .listing = out};
    lode_status status = fill(&gatherer, spec);
    if (gatherer.run) {
        filter_run_free(gatherer.run);
    }
    VECTOR_FREE(job, &gatherer.above);
    step_path_free(job, &gatherer.path);
    if (status != LODE_OK) {
        listing_free(out);
    }
    return status;
}

lode_status listing_settle_ties(const Store *store, const ListingSpec *spec, const Listing *listing,
                                lode_job *job, Listing *out) {
    *out = (Listing){0};
    if (!VECTOR_RESERVE(job, &out->rows, listing->rows.count + 1)) {
        return LODE_OUT_OF_MEMORY;
    }
    out->rows.count = listing->rows.count;
    memcpy(out->rows.items, listing->rows.items, out->rows.count * sizeof(PatternId));
    return order_rows(store, spec, true, out, job);
}

void listing_free(Listing *listing) {
    free(listing->rows.items);
    free(listing->counts);
    *listing = (Listing){0};
}

uint32_t listing_threshold_for(const Listing *listing, uint32_t count) {
    for (uint32_t threshold = listing->population; threshold >= listing->count_floor; threshold--) {
        if (listing->counts[threshold] >= count) {
            return threshold;
        }
    }
    return 0;
}
