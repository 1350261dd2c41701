#include "explain/reasons.h"

#include "filter/filter.h"
#include "filter/terms.h"
#include "lode/match.h"
#include "match/neighbours.h"
#include "model/text.h"

#include <string.h>

enum {
    MOST_LARGER_TRIED = 1000,
    /* The infrequent parts of one size that are taken further apart. */
    MOST_PARTS_FOLLOWED = 24
};

static uint32_t measure(const lode_space *space, const lode_graph *pattern, TermId term,
                        lode_job *job) {
    /* The terms trust a pattern to be within the limits, and this one may not be. */
    lode_plan plan = {.space = *space};
    plan.space.components = LODE_NONE;
    Gauge gauge = {&plan, job, pattern, .found = &(lode_found){.pattern = *pattern}};
    Ratio value = terms[term].measure(&gauge, &(Operand){.term = term});
    VECTOR_FREE(job, &gauge.scratch);

    return (uint32_t)value.numerator;
}

static bool say_broken_bound(GString *out, const lode_space *space, const lode_graph *pattern,
                             lode_job *job) {
    const struct {
        TermId term;
        uint32_t most;
        const char *what, *limit;
    } bounds[] = {
        {TERM_EDGES, space->max_edges, "number of edges", "--max-edges"},
        {TERM_VERTICES, space->max_vertices, "number of vertices", "--max-vertices"},
        {TERM_MAX_DEGREE, space->max_degree, "highest degree", "--max-degree or --shape"},
        {TERM_DEPTH, space->data->trees ? space->max_depth : LODE_NONE, "depth", "--max-depth"},
        {TERM_CYCLES, space->acyclic ? 0 : LODE_NONE, "number of cycles", "--shape"},
        {TERM_COMPONENTS, space->data->trees ? LODE_NONE : space->components,
         "number of components", "--components"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(bounds); i++) {
        uint32_t value =
            bounds[i].most == LODE_NONE ? 0 : measure(space, pattern, bounds[i].term, job);
        if (value > bounds[i].most) {
            g_string_append_printf(out, "its %s is %u, and %s allows %u", bounds[i].what, value,
                                   bounds[i].limit, bounds[i].most);
            return true;
        }
    }
    return false;
}

static bool say_barred_label(GString *out, const lode_names *names, lode_label label,
                             const bool *excluded, bool wild, const char *option) {
    if (label == LODE_BLANK && wild) {
        g_string_append(out, "it has a blank label, and under --blank any patterns have none");
        return true;
    }
    if (label != LODE_NONE && excluded[label]) {
        g_string_append_printf(out, "%s bars its label ", option);
        write_label(out, names, label);
        return true;
    }
    return false;
}

bool say_broken_limit(GString *out, const lode_space *space, const lode_graph *pattern,
                      lode_job *job) {
    g_autoptr(GString) unheard = g_string_new("");
    const lode_dataset *data = space->data;
    out = out ? out : unheard;
    if (space->rooted && pattern->labels[0] != space->root) {
        g_string_append(out, "its root is not the one that --root asks for");
        return true;
    }
    bool broken = say_broken_bound(out, space, pattern, job);
    for (uint32_t i = 0; !broken && i < pattern->vertex_count; i++) {
        broken = say_barred_label(out, &data->vertex_labels, pattern->labels[i],
                                  space->excluded_vertices, space->wild_vertices, "--exclude");
    }
    for (uint32_t i = 0; !broken && !data->trees && i < pattern->edge_count; i++) {
        broken = say_barred_label(out, &data->edge_labels, pattern->edges[i].label,
                                  space->excluded_edges, space->wild_edges, "--exclude-edge");
    }
    return broken;
}

static lode_status say_culprit(GString *out, const lode_plan *plan, const lode_found *found,
                               lode_job *job) {
    FilterRun *run = filter_run_new(plan->filter, job);
    FilterMemo memo = 0;
    if (run && filter_judge(run, found, &memo) != FILTER_ACCEPT) {
        FilterCondition condition = filter_condition(plan->filter, filter_culprit(run));
        text_append_safe(g_string_append(out, "it fails the condition "), condition.text);
        g_string_append_printf(out, " (class: %s)", condition.class_name);
    }
    if (run) {
        filter_run_free(run);
    }
    return job_poll(job);
}

lode_status say_failed_condition(GString *out, const lode_plan *plan, const lode_graph *pattern,
                                 uint32_t support, lode_job *job) {
    size_t before = out->len;
    if (plan->filter) {
        Census census = {.found = {.pattern = *pattern, .support = support}};
        lode_status status = filter_uses_classes(plan->filter)
                                 ? census_take(plan, pattern, NULL, job, &census)
                                 : LODE_OK;
        if (status == LODE_OK) {
            status = say_culprit(out, plan, &census.found, job);
        }
        census_free(&census);
        TRY(status);
    }
    if (out->len == before && pattern->edge_count < plan->min_edges) {
        g_string_append_printf(out, "it has %s, and --min-edges asks for %u",
                               text_count(pattern->edge_count, "edge").text, plan->min_edges);
    }
    return LODE_OK;
}

typedef struct {
    GString *out;
    const lode_space *space;
    lode_matcher *matcher; /* of the smaller pattern */
    lode_job *job;
    bool found;
} CoverSearch;

static bool stop_at_root(void *context, const lode_match *match) {
    *(bool *)context = match->vertices[0] == 0;
    return !*(bool *)context;
}

static void consider_cover(CoverSearch *search, const lode_graph *larger, uint32_t support) {
    if (search->found || say_broken_limit(NULL, search->space, larger, search->job)) {
        return;
    }
    if (search->space->rooted) {
        lode_matcher_each(search->matcher, larger, stop_at_root, &search->found);
    } else {
        search->found = lode_matcher_holds(search->matcher, larger);
    }
    if (search->found) {
        write_pattern(search->out, search->space, larger);
        g_string_append_printf(search->out, " contains it and has support %u", support);
    }
}

static lode_status visit_cover(void *context, const lode_found *found) {
    consider_cover(context, &found->pattern, found->support);
    return LODE_OK;
}

/* For when the neighbours that were read off the data may not be all. */
static lode_status mine_cover(CoverSearch *search, lode_plan plan, uint32_t edges, uint32_t least,
                              lode_job *job) {
    if (edges > plan.space.max_edges) {
        return LODE_OK;
    }
    plan.threshold = least;
    plan.top = LODE_NONE;
    plan.keep = LODE_KEEP_ALL;
    plan.algorithm = LODE_AUTO;
    plan.filter = NULL;
    plan.min_edges = plan.space.max_edges = edges;
    return lode_mine(&plan, false, visit_cover, search, job);
}

lode_status say_larger_pattern(GString *out, const lode_plan *plan, const lode_graph *pattern,
                               uint32_t least, lode_job *job) {
    CoverSearch search = {out, &plan->space, lode_matcher_new(&plan->space, pattern, job), job,
                          false};
    Census census = {0};
    Neighbours larger = {0};
    lode_status status =
        search.matcher ? census_take(plan, pattern, NULL, job, &census) : LODE_OUT_OF_MEMORY;
    if (status == LODE_OK) {
        status = neighbours_larger(plan, pattern, &census.records, MOST_LARGER_TRIED, job, &larger);
    }
    for (size_t i = 0;
         status == LODE_OK && i < larger.list.count && larger.list.items[i].support >= least; i++) {
        consider_cover(&search, larger.list.items[i].pattern, larger.list.items[i].support);
    }
    if (status == LODE_OK && !search.found &&
        (larger.partial || larger.list.count == MOST_LARGER_TRIED)) {
        status = mine_cover(&search, *plan, pattern->edge_count + 1, least, job);
    }
    neighbours_free(&larger);
    census_free(&census);
    lode_matcher_free(search.matcher);
    return status == LODE_OK ? job_poll(job) : status;
}

/* Infrequent parts of one size, the rarest first. */
typedef struct {
    uint32_t count;
    struct Part {
        lode_graph *pattern;
        char *text;
        uint32_t support;
    } items[MOST_PARTS_FOLLOWED];
    bool overflowed;
} Parts;

static void parts_clear(Parts *parts) {
    while (parts->count > 0) {
        lode_graph_free(parts->items[--parts->count].pattern);
        g_free(parts->items[parts->count].text);
    }
}

static void parts_offer(Parts *parts, const Neighbour *part) {
    uint32_t at = 0;
    for (uint32_t i = 0; i < parts->count; i++) {
        if (strcmp(parts->items[i].text, part->text) == 0) {
            return;
        }
        at += parts->items[i].support <= part->support;
    }
    parts->overflowed |= parts->count == MOST_PARTS_FOLLOWED;
    if (at == MOST_PARTS_FOLLOWED) {
        return;
    }
    if (parts->count == MOST_PARTS_FOLLOWED) {
        lode_graph_free(parts->items[--parts->count].pattern);
        g_free(parts->items[parts->count].text);
    }
    memmove(&parts->items[at + 1], &parts->items[at], (parts->count++ - at) * sizeof *parts->items);
    parts->items[at] =
        (struct Part){lode_graph_copy(part->pattern), g_strdup(part->text), part->support};
}

static lode_status take_apart(const lode_plan *plan, const lode_graph *pattern, lode_job *job,
                              Parts *parts) {
    Neighbours smaller = {0};
    lode_status status = neighbours_smaller(plan, pattern, job, &smaller);
    for (size_t i = 0; status == LODE_OK && i < smaller.list.count; i++) {
        if (smaller.list.items[i].support < plan->threshold) {
            parts_offer(parts, &smaller.list.items[i]);
        }
    }
    neighbours_free(&smaller);
    return status;
}

/* All that lies between an infrequent part and the whole is infrequent too, so the part can be
 * reached by taking away one edge at a time. */
lode_status say_infrequent_part(GString *out, const lode_plan *plan, const lode_graph *pattern,
                                lode_job *job) {
    Parts parts = {0}, smaller = {0};
    lode_status status = take_apart(plan, pattern, job, &smaller);
    while (status == LODE_OK && smaller.count > 0) {
        parts_clear(&parts);
        parts = smaller;
        smaller.count = 0;
        for (uint32_t i = 0; status == LODE_OK && i < parts.count; i++) {
            status = take_apart(plan, parts.items[i].pattern, job, &smaller);
        }
    }
    if (parts.count > 0) {
        g_string_append_printf(out, "%s is %s, with support %u.",
                               parts.overflowed
                                   ? "An infrequent part, all of whose own parts are frequent,"
                                   : "Its smallest infrequent part",
                               parts.items[0].text, parts.items[0].support);
    } else if (pattern->edge_count > 0) {
        g_string_append(out, "Every smaller part of it is frequent.");
    }
    parts_clear(&smaller);
    parts_clear(&parts);
    return status;
}
