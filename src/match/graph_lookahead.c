/* Counting arguments for hard cases. Round a hub, backtracking would try every subset of the
 * neighbours before it learnt that there are too few. */
#include "match/graph_search.h"

enum {
    MOST_DOMAIN_CELLS = 1 << 24,
    MOST_STOPS_AHEAD = 256
};

static bool neighbours_fit(GraphSearch *search, uint32_t vertex, uint32_t image) {
    const Host *pattern = &search->matcher->pattern, *host = search->host;
    Assignment *assignment = &search->matcher->assignment;
    assignment_begin(assignment, host_degree(pattern, vertex), host->graph.vertex_count);
    for (const HostArc *wanted = host_arcs(pattern, vertex);
         wanted < host_arcs(pattern, vertex + 1); wanted += wanted->bundle) {
        const bool *domain = search->domains + (size_t)wanted->to * host->graph.vertex_count;
        for (const HostArc *there = host_arcs(host, image); there < host_arcs(host, image + 1);
             there += there->bundle) {
            if (domain[there->to] && (wanted->to == vertex) == (there->to == image) &&
                bundle_fits(wanted, there, search->wild_edges) &&
                !assignment_offer(assignment, there->to)) {
                break;
            }
        }
        if (!assignment_next(assignment)) {
            return false;
        }
    }
    return assignment_exists(assignment);
}

static bool domains_suffice(GraphSearch *search) {
    uint32_t size = search->host->graph.vertex_count;
    Assignment *assignment = &search->matcher->assignment;
    assignment_begin(assignment, search->route->count, size);
    for (size_t vertex = 0; vertex < search->route->count; vertex++) {
        for (uint32_t image = 0; image < size; image++) {
            if (search->domains[vertex * size + image] && !assignment_offer(assignment, image)) {
                break;
            }
        }
        assignment_next(assignment);
    }
    return assignment_exists(assignment);
}

static bool sweep(GraphSearch *search, bool towards_start) {
    size_t count = search->route->count, size = search->host->graph.vertex_count;
    for (size_t step = 0; step < count; step++) {
        uint32_t vertex = search->route->stops[towards_start ? count - 1 - step : step].vertex;
        for (uint32_t image = 0; image < size; image++) {
            bool *cell = &search->domains[vertex * size + image];
            *cell = *cell && neighbours_fit(search, vertex, image);
        }
        if (job_poll(search->matcher->job) != LODE_OK) {
            return false;
        }
    }
    return true;
}

bool narrow_domains(GraphSearch *search) {
    const Route *route = search->route;
    size_t size = search->host->graph.vertex_count;
    if (size * route->count > MOST_DOMAIN_CELLS) {
        return true;
    }
    bool *domains = ARENA_NEW(&search->matcher->scratch, bool, size * route->count);
    if (!domains) {
        return false;
    }
    for (const Stop *stop = route->stops; stop < route->stops + route->count; stop++) {
        for (uint32_t image = 0; image < size; image++) {
            domains[stop->vertex * size + image] = vertex_fits(search, stop, image);
        }
    }
    search->domains = domains;
    /* A sweep carries what a branch needs all the way along it, in one direction. */
    return sweep(search, true) && sweep(search, false) && sweep(search, true) &&
           domains_suffice(search);
}

bool followers_fit(const GraphSearch *search) {
    const Stop *stops = search->route->stops, *stop = &stops[search->depth - 1];
    const Host *host = search->host;
    uint32_t cursor = search->cursors[search->depth - 1], left = 0;
    uint32_t from = search->images[stops[stop->anchor].vertex];
    uint32_t end = stop->approach ? host_degree(host, from) : host->graph.vertex_count;
    for (; cursor < end && left < stop->followers; cursor++) {
        uint32_t image = stop->approach ? host_arcs(host, from)[cursor].to : cursor;
        left += !search->used[image] && vertex_fits(search, stop, image);
    }
    return left == stop->followers;
}

static uint32_t least_image(const GraphSearch *search, const Stop *stop) {
    const Stop *stops = search->route->stops;
    while (stop->twin != LODE_NONE && stop->twin >= search->depth) {
        stop = &stops[stop->twin];
    }
    return stop->twin == LODE_NONE ? 0 : search->images[stops[stop->twin].vertex];
}

bool frontier_fits(GraphSearch *search) {
    const Stop *stops = search->route->stops;
    const Host *host = search->host;
    uint32_t waiting = stops[search->depth - 1].waiting;
    if (waiting < 3) {
        return true;
    }
    Assignment *assignment = &search->matcher->assignment;
    assignment_begin(assignment, MIN(waiting, MOST_STOPS_AHEAD), host->graph.vertex_count);
    const Stop *end = stops + MIN(search->route->count, search->depth + MOST_STOPS_AHEAD);
    for (const Stop *stop = stops + search->depth; stop < end; stop++) {
        if (stop->anchor >= search->depth) {
            continue;
        }
        uint32_t from = search->images[stops[stop->anchor].vertex];
        uint32_t least = least_image(search, stop);
        for (const HostArc *arc = host_arcs(host, from); arc < host_arcs(host, from + 1);
             arc += arc->bundle) {
            if (arc->to >= least && !search->used[arc->to] && vertex_fits(search, stop, arc->to) &&
                bundle_fits(stop->approach, arc, search->wild_edges) &&
                !assignment_offer(assignment, arc->to)) {
                break;
            }
        }
        if (!assignment_next(assignment)) {
            return false;
        }
    }
    return assignment_exists(assignment);
}
