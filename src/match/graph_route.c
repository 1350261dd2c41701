/* The order in which a pattern's vertices are placed: whatever fails soonest goes first. */
#include "match/graph_search.h"

#include <string.h>

enum {
    MOST_COMPARED = 32 /* keeps the choice linear round a hub */
};

typedef struct {
    const lode_matcher *matcher;
    Route *route;
    uint32_t *links; /* by vertex: its placed neighbours */
    uint32_t *frontier, frontier_count;
    const HostArc **closings; /* free space */
} Planner;

static uint64_t merit(const Planner *planner, uint32_t vertex) {
    const Host *pattern = &planner->matcher->pattern;
    lode_label label = pattern->graph.labels[vertex];
    unsigned commonness = g_bit_storage(planner->matcher->frequencies[label % RARITY_BUCKETS]);
    return (uint64_t)planner->links[vertex] << 40 | (uint64_t)(16 - commonness) << 32 |
           host_degree(pattern, vertex);
}

static uint32_t take_from_frontier(Planner *planner) {
    uint32_t *frontier = planner->frontier, count = planner->frontier_count--, best = count - 1;
    for (uint32_t i = best; i-- > count - MIN(count, MOST_COMPARED);) {
        best = merit(planner, frontier[i]) > merit(planner, frontier[best]) ? i : best;
    }
    uint32_t vertex = frontier[best];
    memmove(frontier + best, frontier + best + 1, (count - 1 - best) * sizeof *frontier);
    return vertex;
}

/* A vertex that gains a link goes to the end again, where the next choice looks. */
static void link_to_frontier(Planner *planner, uint32_t vertex) {
    uint32_t *frontier = planner->frontier, place = planner->frontier_count;
    if (planner->links[vertex]++ == 0) {
        planner->frontier_count++;
    } else {
        while (frontier[--place] != vertex) {
        }
        memmove(frontier + place, frontier + place + 1,
                (planner->frontier_count - 1 - place) * sizeof *frontier);
    }
    frontier[planner->frontier_count - 1] = vertex;
}

static uint32_t best_start(const Planner *planner) {
    uint32_t best = LODE_NONE;
    for (uint32_t v = 0; v < planner->matcher->pattern.graph.vertex_count; v++) {
        if (planner->route->stop_of[v] == LODE_NONE &&
            (best == LODE_NONE || merit(planner, v) > merit(planner, best))) {
            best = v;
        }
    }
    return best;
}

static void add_stop(Planner *planner, uint32_t vertex) {
    const Host *pattern = &planner->matcher->pattern;
    Route *route = planner->route;
    const HostArc *first = host_arcs(pattern, vertex), *end = host_arcs(pattern, vertex + 1);
    uint32_t here = route->count++, anchor = here;
    route->stop_of[vertex] = here;
    for (const HostArc *arc = first; arc < end; arc += arc->bundle) {
        anchor = MIN(anchor, route->stop_of[arc->to]);
    }
    Stop *stop = &route->stops[here];
    *stop = (Stop){.vertex = vertex,
                   .label = pattern->graph.labels[vertex],
                   .degree = host_degree(pattern, vertex),
                   .anchor = anchor,
                   .closings = planner->closings,
                   .twin = LODE_NONE};
    for (const HostArc *arc = first; arc < end; arc += arc->bundle) {
        uint32_t other = route->stop_of[arc->to];
        if (other == anchor && anchor != here) {
            stop->approach = host_bundle(pattern, arc->to, vertex);
        } else if (other != LODE_NONE) {
            stop->closings[stop->closing_count++] = arc;
        } else {
            link_to_frontier(planner, arc->to);
        }
    }
    stop->waiting = planner->frontier_count;
    planner->closings += stop->closing_count;
}

Route *route_new(lode_matcher *matcher) {
    Arena *memory = &matcher->pattern_memory;
    uint32_t count = matcher->pattern.graph.vertex_count;
    Planner planner = {
        .matcher = matcher,
        .route = ARENA_NEW(memory, Route, 1),
        .links = ARENA_NEW(memory, uint32_t, count),
        .frontier = ARENA_NEW(memory, uint32_t, count),
        .closings = ARENA_NEW(memory, const HostArc *, matcher->pattern.graph.edge_count),
    };
    Stop *stops = ARENA_NEW(memory, Stop, count);
    uint32_t *stop_of = ARENA_NEW(memory, uint32_t, count);
    if (!planner.route || !planner.links || !planner.frontier || !planner.closings || !stops ||
        !stop_of) {
        return NULL;
    }
    memset(planner.links, 0, count * sizeof *planner.links);
    memset(stop_of, 0xFF, count * sizeof *stop_of);
    *planner.route = (Route){.stops = stops, .stop_of = stop_of};
    while (planner.route->count < count) {
        add_stop(&planner,
                 planner.frontier_count > 0 ? take_from_frontier(&planner) : best_start(&planner));
    }
    return planner.route;
}
