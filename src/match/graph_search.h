/* Subgraph isomorphism by backtracking: the pattern's vertices are placed along a fixed route. */
#ifndef LODE_MATCH_GRAPH_SEARCH_H
#define LODE_MATCH_GRAPH_SEARCH_H

#include "match/matching.h"

typedef struct {
    uint32_t vertex;
    lode_label label;
    uint32_t degree;
    /* The bundle that leads here from the earlier stop `anchor`; NULL at a component's start. */
    const HostArc *approach;
    uint32_t anchor;
    /* Its other bundles to earlier stops, and its loops. */
    const HostArc **closings;
    uint32_t closing_count;
    /* An earlier stop whose image must be the smaller, or LODE_NONE. These conditions let through
     * one of each set of maps that differ by an automorphism of the pattern. */
    uint32_t twin;
    uint32_t followers; /* the rest of its orbit: so many later stops like it need larger images */
    uint32_t waiting;   /* how many later stops have their anchors at this one or before */
} Stop;

typedef struct Route {
    uint32_t count;
    Stop *stops;
    uint32_t *stop_of; /* by vertex */
    bool knows_twins;
} Route;

typedef struct {
    lode_matcher *matcher;
    const Route *route;
    const Host *host;
    bool wild_vertices, wild_edges;
    uint32_t *images;  /* by pattern vertex */
    uint32_t *cursors; /* by stop: the next arc or vertex to try */
    bool *used;        /* by host vertex */
    uint32_t depth;    /* the stops that are placed */
    uint32_t pinned;   /* those that backtracking must not move */
    uint64_t fruitless_steps;
    bool looks_ahead, gave_up;
    bool *domains; /* when looking ahead: [pattern vertex][host vertex] may match; may be NULL */
} GraphSearch;

bool bundle_fits_bundle(const HostArc *wanted, const HostArc *there, bool wild);

static inline bool arc_fits(const HostArc *wanted, const HostArc *there, bool wild) {
    return there->kind == wanted->kind || (wild && there->kind == wanted->kind % 2);
}

static inline bool bundle_fits(const HostArc *wanted, const HostArc *there, bool wild) {
    return (wanted->bundle | there->bundle) == 1 ? arc_fits(wanted, there, wild)
                                                 : bundle_fits_bundle(wanted, there, wild);
}

static inline bool vertex_fits(const GraphSearch *search, const Stop *stop, uint32_t image) {
    const Host *host = search->host;
    lode_label label = host->graph.labels[image];
    return (label == stop->label || (search->wild_vertices && label == LODE_BLANK)) &&
           host_degree(host, image) >= stop->degree &&
           (!search->domains ||
            search->domains[(size_t)stop->vertex * host->graph.vertex_count + image]);
}

/* Rules out images whose neighbourhoods cannot take the vertex's own. False if that leaves no
 * match, or the job stops. */
bool narrow_domains(GraphSearch *search);

/* Whether enough larger images are left for the followers of the stop just placed. */
bool followers_fit(const GraphSearch *search);

/* Whether the vertices next to those placed can all still have images of their own. */
bool frontier_fits(GraphSearch *search);

typedef struct EdgeChoices EdgeChoices;

/* Turns maps of the vertices into matches: parallel edges give several, and with wild blanks two
 * maps may give the same one. */
EdgeChoices *edge_choices_new(const GraphSearch *search);
bool edge_choices_visit(EdgeChoices *choices, MatchSink *sink);
void edge_choices_free(EdgeChoices *choices);

#endif
