#include "filter/terms.h"

#include "model/components.h"

#include <string.h>

/* As continued fractions, which cannot overflow. */
int compare_large_ratios(Ratio a, Ratio b) {
    for (int sign = 1;; sign = -sign) {
        uint64_t whole_a = a.numerator / a.denominator, whole_b = b.numerator / b.denominator;
        uint64_t rest_a = a.numerator % a.denominator, rest_b = b.numerator % b.denominator;
        if (whole_a != whole_b) {
            return whole_a > whole_b ? sign : -sign;
        }
        if (rest_a == 0 || rest_b == 0) {
            return sign * ((rest_a > 0) - (rest_b > 0));
        }
        a = (Ratio){a.denominator, rest_a};
        b = (Ratio){b.denominator, rest_b};
    }
}

/* Zeroed. A refusal stops the job, so what is measured then does not matter. */
static uint32_t *scratch(Gauge *gauge, size_t count) {
    return VECTOR_RESERVE(gauge->job, &gauge->scratch, count + 1)
               ? memset(gauge->scratch.items, 0, count * sizeof(uint32_t))
               : NULL;
}

static Ratio edges(Gauge *gauge, G_GNUC_UNUSED const Operand *operand) {
    return whole(gauge->graph->edge_count);
}

static Ratio vertices(Gauge *gauge, G_GNUC_UNUSED const Operand *operand) {
    return whole(gauge->graph->vertex_count);
}

static Ratio components(Gauge *gauge, G_GNUC_UNUSED const Operand *operand) {
    if (gauge->plan->space.data->trees || (gauge->found && gauge->plan->space.components == 1)) {
        return whole(MIN(gauge->graph->vertex_count, 1));
    }
    uint32_t *component = scratch(gauge, gauge->graph->vertex_count);
    return whole(component ? graph_components(gauge->graph, component)
                           : gauge->graph->vertex_count);
}

static Ratio cycles(Gauge *gauge, const Operand *operand) {
    const lode_graph *graph = gauge->graph;
    return whole(graph->edge_count + components(gauge, operand).numerator - graph->vertex_count);
}

static Ratio max_degree(Gauge *gauge, G_GNUC_UNUSED const Operand *operand) {
    const lode_graph *graph = gauge->graph;
    uint32_t *degrees = scratch(gauge, graph->vertex_count), most = 0;
    for (uint32_t e = 0; degrees && e < graph->edge_count; e++) {
        uint32_t from = ++degrees[graph->edges[e].from], to = ++degrees[graph->edges[e].to];
        most = MAX(most, MAX(from, to));
    }
    return whole(most);
}

static Ratio avg_degree(Gauge *gauge, G_GNUC_UNUSED const Operand *operand) {
    return (Ratio){2 * (uint64_t)gauge->graph->edge_count, MAX(gauge->graph->vertex_count, 1)};
}

static Ratio density(Gauge *gauge, G_GNUC_UNUSED const Operand *operand) {
    uint64_t count = gauge->graph->vertex_count;
    uint64_t pairs = count * (count - 1) / (gauge->plan->space.directed ? 1 : 2);
    return count < 2 ? whole(0) : (Ratio){gauge->graph->edge_count, pairs};
}

/* Takes away vertices with no edge coming in, for as long as there are any. */
static Ratio has_directed_cycle(Gauge *gauge, G_GNUC_UNUSED const Operand *operand) {
    const lode_graph *graph = gauge->graph;
    size_t count = graph->vertex_count, ready_count = 0;
    uint32_t *incoming = scratch(gauge, 3 * count + graph->edge_count);
    if (!incoming) {
        return whole(0);
    }
    /* The lists of outgoing edges hold edge numbers plus one. */
    uint32_t *ready = incoming + count, *first = ready + count, *next = first + count;
    for (uint32_t e = 0; e < graph->edge_count; e++) {
        incoming[graph->edges[e].to]++;
        next[e] = first[graph->edges[e].from];
        first[graph->edges[e].from] = e + 1;
    }
    for (uint32_t v = 0; v < count; v++) {
        if (incoming[v] == 0) {
            ready[ready_count++] = v;
        }
    }
    for (size_t i = 0; i < ready_count; i++) {
        for (uint32_t link = first[ready[i]]; link > 0; link = next[link - 1]) {
            if (--incoming[graph->edges[link - 1].to] == 0) {
                ready[ready_count++] = graph->edges[link - 1].to;
            }
        }
    }
    return whole(ready_count < count);
}

static Ratio depth(Gauge *gauge, G_GNUC_UNUSED const Operand *operand) {
    const lode_graph *tree = gauge->graph;
    uint32_t *depths = scratch(gauge, tree->vertex_count), most = 0;
    for (uint32_t e = 0; depths && e < tree->edge_count; e++) {
        depths[e + 1] = depths[tree->edges[e].from] + 1;
        most = MAX(most, depths[e + 1]);
    }
    return whole(most);
}

static Ratio leaves(Gauge *gauge, G_GNUC_UNUSED const Operand *operand) {
    uint32_t count = gauge->graph->vertex_count;
    for (uint32_t e = 0; e < gauge->graph->edge_count; e++) {
        count -= gauge->graph->edges[e].from == e;
    }
    return whole(count);
}

static Ratio count(Gauge *gauge, const Operand *operand) {
    bool wild = !gauge->found && gauge->plan->space.wild_vertices;
    lode_label also = wild ? LODE_BLANK : operand->argument;
    uint32_t found = 0;
    for (uint32_t v = 0; v < gauge->graph->vertex_count; v++) {
        found += gauge->graph->labels[v] == operand->argument || gauge->graph->labels[v] == also;
    }
    return whole(operand->argument == LODE_NONE ? 0 : found);
}

static Ratio count_edges(Gauge *gauge, const Operand *operand) {
    bool wild = !gauge->found && gauge->plan->space.wild_edges;
    lode_label also = wild ? LODE_BLANK : operand->argument;
    uint32_t found = 0;
    for (uint32_t e = 0; e < gauge->graph->edge_count; e++) {
        lode_label label = gauge->graph->edges[e].label;
        found += label == operand->argument || label == also;
    }
    return whole(operand->argument == LODE_NONE ? 0 : found);
}

static Ratio root(Gauge *gauge, const Operand *operand) {
    return whole(gauge->found ? gauge->graph->labels[0] == operand->argument &&
                                    operand->argument != LODE_NONE
                              : count(gauge, operand).numerator > 0);
}

static Ratio contains(Gauge *gauge, const Operand *operand) {
    lode_matcher **matcher = &gauge->matchers[operand->index];
    if (!*matcher) {
        *matcher = lode_matcher_new(&gauge->plan->space, operand->pattern, gauge->job);
    }
    return whole(lode_matcher_holds(*matcher, gauge->graph));
}

static Ratio within(Gauge *gauge, const Operand *operand) {
    lode_matcher **matcher = &gauge->matchers[operand->index];
    Host *host = &gauge->hosts[operand->index];
    if (gauge->graph->edge_count > operand->pattern->edge_count) {
        return whole(0);
    }
    if (!*matcher) {
        host->job = gauge->job;
        if (!host_set(host, &gauge->plan->space, operand->pattern)) {
            return whole(0);
        }
        *matcher = lode_matcher_new(&gauge->plan->space, &(lode_graph){0}, gauge->job);
    }
    return whole(matcher_set_pattern(*matcher, gauge->graph) && matcher_holds(*matcher, host));
}

static Ratio support(Gauge *gauge, G_GNUC_UNUSED const Operand *operand) {
    return whole(gauge->found->support);
}

static Ratio class_support(Gauge *gauge, const Operand *operand) {
    return whole(gauge->found->class_supports[operand->argument]);
}

enum {
    STRUCTURAL = TRAIT_READS_STRUCTURE | TRAIT_RECORD_CEILING,
    SEARCHED = TRAIT_TRUTH | TRAIT_COSTLY | TRAIT_READS_STRUCTURE,
};

const Term terms[] = {
    [TERM_EDGES] = {"edges", ARGUMENT_NONE, TREND_RISES, TRAIT_RECORD_CEILING, edges},
    [TERM_VERTICES] = {"vertices", ARGUMENT_NONE, TREND_RISES, TRAIT_RECORD_CEILING, vertices},
    [TERM_COMPONENTS] = {"components", ARGUMENT_NONE, TREND_RISES, 0, components},
    [TERM_MAX_DEGREE] = {"max_degree", ARGUMENT_NONE, TREND_RISES, STRUCTURAL, max_degree},
    [TERM_AVG_DEGREE] = {"avg_degree", ARGUMENT_NONE, TREND_EITHER, 0, avg_degree},
    [TERM_CYCLES] = {"cycles", ARGUMENT_NONE, TREND_RISES, TRAIT_RECORD_CEILING, cycles},
    [TERM_DIRECTED_CYCLE] = {"has_directed_cycle", ARGUMENT_NONE, TREND_RISES,
                             SEARCHED | TRAIT_RECORD_CEILING | TRAIT_GRAPHS_ONLY,
                             has_directed_cycle},
    [TERM_DENSITY] = {"density", ARGUMENT_NONE, TREND_EITHER, 0, density},
    [TERM_DEPTH] = {"depth", ARGUMENT_NONE, TREND_RISES, STRUCTURAL | TRAIT_TREES_ONLY, depth},
    [TERM_LEAVES] = {"leaves", ARGUMENT_NONE, TREND_RISES, STRUCTURAL | TRAIT_TREES_ONLY, leaves},
    [TERM_ROOT] = {"root", ARGUMENT_VERTEX_LABEL, TREND_FIXED,
                   STRUCTURAL | TRAIT_TRUTH | TRAIT_TREES_ONLY, root},
    [TERM_COUNT] = {"count", ARGUMENT_VERTEX_LABEL, TREND_RISES, STRUCTURAL, count},
    [TERM_COUNT_EDGES] = {"count_edges", ARGUMENT_EDGE_LABEL, TREND_RISES,
                          STRUCTURAL | TRAIT_GRAPHS_ONLY, count_edges},
    [TERM_CONTAINS] = {"contains", ARGUMENT_PATTERN, TREND_RISES, SEARCHED | TRAIT_RECORD_CEILING,
                       contains},
    [TERM_WITHIN] = {"within", ARGUMENT_PATTERN, TREND_FALLS, SEARCHED, within},
    [TERM_SUPPORT] = {"support", ARGUMENT_NONE, TREND_FALLS, 0, support},
    [TERM_CLASS_SUPPORT] = {"support", ARGUMENT_CLASS, TREND_FALLS, 0, class_support},
    [TERM_CONSTANT] = {"", ARGUMENT_NONE, TREND_FIXED, 0, NULL},
};

const char *term_objection(TermId term, const lode_space *space) {
    if (terms[term].traits & TRAIT_TREES_ONLY && !space->data->trees) {
        return "is for trees, and these records are graphs";
    }
    if (terms[term].traits & TRAIT_GRAPHS_ONLY && space->data->trees) {
        return "is for graphs, and these records are trees";
    }
    if (term == TERM_DIRECTED_CYCLE && !space->directed) {
        return "is for directed graphs; give --directed, or ask for cycles >= 1";
    }
    if (term == TERM_CLASS_SUPPORT && !space->data->classes) {
        return "of a class needs classes; give --class COLUMN or --class-file FILE";
    }
    return NULL;
}

static bool can_be_mined(const lode_graph *pattern, const lode_space *space) {
    bool possible = pattern->edge_count <= space->max_edges;
    for (uint32_t v = 0; v < pattern->vertex_count; v++) {
        possible &= pattern->labels[v] != LODE_NONE;
    }
    for (uint32_t e = 0; e < pattern->edge_count; e++) {
        possible &= pattern->edges[e].label != LODE_NONE;
    }
    return possible;
}

Ratio operand_ceiling(const Operand *operand, const lode_plan *plan) {
    const lode_space *space = &plan->space;
    switch (operand->term) {
    case TERM_EDGES:
        return whole(space->max_edges);
    case TERM_VERTICES:
        return whole(space->max_vertices);
    case TERM_COMPONENTS:
        return whole(space->components);
    case TERM_CYCLES:
        return space->acyclic || space->data->trees ? whole(0) : UNBOUNDED;
    case TERM_COUNT:
    case TERM_COUNT_EDGES:
        return operand->argument == LODE_NONE ? whole(0) : UNBOUNDED;
    case TERM_CONTAINS:
        return whole(can_be_mined(operand->pattern, space));
    case TERM_CLASS_SUPPORT:
        return whole(space->data->class_sizes[operand->argument]);
    default:
        return terms[operand->term].traits & TRAIT_TRUTH ? whole(1) : UNBOUNDED;
    }
}

bool term_has_record_ceiling(TermId term, const lode_space *space) {
    /* An embedded pattern can gather a node's grandchildren under it. */
    return terms[term].traits & TRAIT_RECORD_CEILING &&
           !(term == TERM_MAX_DEGREE && space->embedded);
}
