#include "match/graph_search.h"

#include "model/components.h"

#include <string.h>

static bool search_begin(GraphSearch *search, lode_matcher *matcher, const Host *host) {
    uint32_t count = matcher->route->count;
    bool itself = host == &matcher->pattern;
    *search = (GraphSearch){
        .matcher = matcher,
        .route = matcher->route,
        .host = host,
        .wild_vertices = matcher->space.wild_vertices && !itself,
        .wild_edges = matcher->space.wild_edges && !itself,
        .images = ARENA_NEW(&matcher->scratch, uint32_t, count),
        .cursors = ARENA_NEW(&matcher->scratch, uint32_t, count),
        .used = ARENA_NEW(&matcher->scratch, bool, host->graph.vertex_count),
    };
    if (!search->images || !search->cursors || !search->used) {
        return false;
    }
    memset(search->used, 0, host->graph.vertex_count);
    search->cursors[0] = 0;
    return true;
}

static inline uint32_t image_of_stop(const GraphSearch *search, uint32_t stop) {
    return search->images[search->route->stops[stop].vertex];
}

static inline bool can_place(const GraphSearch *search, const Stop *stop, uint32_t image) {
    if (!vertex_fits(search, stop, image) || search->used[image] ||
        (stop->twin != LODE_NONE && image < image_of_stop(search, stop->twin))) {
        return false;
    }
    for (uint32_t i = 0; i < stop->closing_count; i++) {
        const HostArc *wanted = stop->closings[i];
        uint32_t other = wanted->to == stop->vertex ? image : search->images[wanted->to];
        const HostArc *there = host_bundle(search->host, image, other);
        if (!there || !bundle_fits(wanted, there, search->wild_edges)) {
            return false;
        }
    }
    return true;
}

/* The next image for the first stop that is not placed, or LODE_NONE. */
G_ALWAYS_INLINE static inline uint32_t next_image(GraphSearch *search) {
    const Stop *stop = &search->route->stops[search->depth];
    const Host *host = search->host;
    uint32_t *cursor = &search->cursors[search->depth];
    if (!stop->approach) {
        for (uint32_t image = *cursor; image < host->graph.vertex_count; image++) {
            if (can_place(search, stop, image)) {
                *cursor = image + 1;
                return image;
            }
        }
        return LODE_NONE;
    }
    uint32_t from = image_of_stop(search, stop->anchor);
    const HostArc *first = host_arcs(host, from),
                  *end = host_arcs(host, from + 1) - stop->followers;
    for (const HostArc *arc = first + *cursor; arc < end; arc += arc->bundle) {
        if (bundle_fits(stop->approach, arc, search->wild_edges) &&
            can_place(search, stop, arc->to)) {
            *cursor = (uint32_t)(arc - first) + arc->bundle;
            return arc->to;
        }
    }
    return LODE_NONE;
}

static inline bool follows_twin(const Stop *stops, const Stop *stop) {
    return stop->twin != LODE_NONE && stop->approach && stops[stop->twin].approach &&
           stops[stop->twin].anchor == stop->anchor;
}

static inline void place(GraphSearch *search, uint32_t image) {
    const Stop *stops = search->route->stops;
    search->images[stops[search->depth].vertex] = image;
    search->used[image] = true;
    if (++search->depth < search->route->count) {
        /* Arcs are sorted, so those that a twin has passed lead to images that are too small. */
        const Stop *next = &stops[search->depth];
        search->cursors[search->depth] =
            follows_twin(stops, next) ? search->cursors[next->twin] : 0;
    }
}

static inline void unplace(GraphSearch *search) {
    search->used[image_of_stop(search, --search->depth)] = false;
}

/* Called now and then while nothing is found. Returns whether to go on. */
static bool review(GraphSearch *search) {
    lode_matcher *matcher = search->matcher;
    if (job_poll(matcher->job) != LODE_OK) {
        return false;
    }
    if (search->looks_ahead || search->fruitless_steps < patience_for(matcher, search->host)) {
        return true;
    }
    search->gave_up = !search->route->knows_twins;
    search->looks_ahead = true;
    return !search->gave_up && narrow_domains(search);
}

/* Moves to the next map of all the vertices. */
static bool next_map(GraphSearch *search) {
    for (;;) {
        if (search->fruitless_steps++ % 64 == 0 && !review(search)) {
            return false;
        }
        uint32_t image = search->depth < search->route->count ? next_image(search) : LODE_NONE;
        if (image == LODE_NONE) {
            if (search->depth == search->pinned) {
                return false;
            }
            unplace(search);
            continue;
        }
        place(search, image);
        if (search->depth == search->route->count) {
            search->fruitless_steps = 0;
            return true;
        }
        if (search->looks_ahead && !(followers_fit(search) && frontier_fits(search))) {
            unplace(search);
        }
    }
}

/* Looks for an automorphism that fixes the placed vertices and takes the next one to `image`. */
static void try_automorphism(GraphSearch *search, uint32_t image, uint32_t *orbits) {
    uint32_t depth = search->depth;
    search->pinned = depth + 1;
    place(search, image);
    if (search->depth == search->route->count || next_map(search)) {
        for (uint32_t d = depth; d < search->route->count; d++) {
            sets_join(orbits, search->route->stops[d].vertex, image_of_stop(search, d));
        }
    }
    while (search->depth > depth) {
        unplace(search);
    }
}

/* Of the automorphisms that fix all earlier stops, each stop takes the least image in its orbit.
 * Working backwards, what is found for later stops serves the earlier ones too. */
static void find_twins(lode_matcher *matcher) {
    Route *route = matcher->route;
    GraphSearch search;
    uint32_t *orbits = ARENA_NEW(&matcher->scratch, uint32_t, route->count);
    if (!orbits || !search_begin(&search, matcher, &matcher->pattern)) {
        return;
    }
    route->knows_twins = true;
    sets_init(orbits, route->count);
    for (uint32_t d = 0; d < route->count; d++) {
        place(&search, route->stops[d].vertex);
    }
    for (uint32_t d = route->count; d-- > 0 && job_poll(matcher->job) == LODE_OK;) {
        const Stop *stop = &route->stops[d];
        uint32_t followers = 0;
        unplace(&search);
        search.cursors[d] = 0;
        for (uint32_t image; (image = next_image(&search)) != LODE_NONE;) {
            if (sets_find(orbits, image) != sets_find(orbits, stop->vertex) &&
                host_degree(search.host, image) == stop->degree) {
                try_automorphism(&search, image, orbits);
            }
        }
        search.cursors[d] = 0;
        for (uint32_t image; (image = next_image(&search)) != LODE_NONE;) {
            Stop *other = &route->stops[route->stop_of[image]];
            if (other != stop && sets_find(orbits, image) == sets_find(orbits, stop->vertex)) {
                other->twin = other->twin == LODE_NONE ? d : other->twin;
                followers++;
            }
        }
        route->stops[d].followers = followers;
    }
    route->knows_twins = job_poll(matcher->job) == LODE_OK;
    for (uint32_t d = 0; d < route->count && !route->knows_twins; d++) {
        route->stops[d].twin = LODE_NONE;
        route->stops[d].followers = 0;
    }
}

static void visit_maps(GraphSearch *search, MatchSink *sink) {
    bool only_counts =
        !sink->visit && (sink->most == 1 ||
                         (search->host->simple && !search->wild_vertices && !search->wild_edges));
    EdgeChoices *choices = NULL;
    for (bool more = true; more && next_map(search);) {
        if (only_counts) {
            more = sink_take(sink, NULL);
        } else {
            choices = choices ? choices : edge_choices_new(search);
            more = choices && edge_choices_visit(choices, sink);
        }
    }
    edge_choices_free(choices);
}

void graph_find_matches(lode_matcher *matcher, const Host *host, MatchSink *sink) {
    GraphSearch search;
    /* One match needs no twins, unless the search for it drags on. */
    if (!matcher->route->knows_twins && sink->most == 1) {
        if (!search_begin(&search, matcher, host)) {
            return;
        }
        visit_maps(&search, sink);
        if (!search.gave_up) {
            return;
        }
    }
    if (!matcher->route->knows_twins) {
        find_twins(matcher);
    }
    if (matcher->route->knows_twins && search_begin(&search, matcher, host)) {
        visit_maps(&search, sink);
    }
}
