/* Binds a query to a data set. */
#include "filter/filter.h"
#include "model/job.h"
#include "model/query_options.h"
#include "model/suggest.h"
#include "model/threshold.h"

#include <stdlib.h>
#include <string.h>

/* A plan with what it owns. */
typedef struct {
    lode_plan plan;
    lode_dataset view; /* shares all but the arrays below with the caller's data set */
    lode_label *labels;
    lode_edge *edges;
    uint32_t *edge_starts;
    bool *excluded_vertices, *excluded_edges;
} OwnedPlan;

static lode_status check_usage(const lode_dataset *data, const lode_query *query, lode_job *job) {
    for (const QueryOption *option = query_options; option->name; option++) {
        if (!option->reads && !query_option_is_default(option, query, NULL)) {
            TRY(query_option_check_scope(option, query, data->trees, job));
        }
    }
    if (query->top == 0 || query->components == 0) {
        return job_fail(job, LODE_BAD_QUERY, "--top and --components are at least 1");
    }
    if (query->min_edges > query->max_edges) {
        return job_fail(job, LODE_BAD_QUERY,
                        "--min-edges %u is above --max-edges %u; lower the one or raise the other",
                        query->min_edges, query->max_edges);
    }
    if (query->keep == LODE_KEEP_MAXIMAL && !query->support) {
        return job_fail(job, LODE_BAD_QUERY,
                        "--maximal needs --support, since what is maximal depends on it");
    }
    if (query->algorithm != LODE_AUTO &&
        (query->subtrees == LODE_INDUCED || query->sibling_order == LODE_UNORDERED)) {
        return job_fail(job, LODE_BAD_QUERY,
                        "TreeMiner and PatternMatcher mine embedded ordered subtrees; for other "
                        "kinds leave out --algorithm");
    }
    return LODE_OK;
}

static bool ignores_vertices(const lode_query *query) {
    return query->ignore_labels == LODE_IGNORE_VERTICES || query->ignore_labels == LODE_IGNORE_BOTH;
}

static bool ignores_edges(const lode_query *query) {
    return query->ignore_labels == LODE_IGNORE_EDGES || query->ignore_labels == LODE_IGNORE_BOTH;
}

static lode_status derive_edges(OwnedPlan *owned, bool blanks, bool unfolds, lode_job *job) {
    lode_dataset *view = &owned->view;
    size_t most = (size_t)view->edge_starts[view->record_count] * (unfolds ? 2 : 1);
    if (most >= LODE_NONE) {
        return job_fail(job, LODE_BAD_INPUT, "with both directions there are too many edges");
    }
    owned->edges = job_alloc(job, most, sizeof *owned->edges);
    owned->edge_starts = job_alloc(job, (size_t)view->record_count + 1, sizeof *owned->edge_starts);
    if (!owned->edges || !owned->edge_starts) {
        return LODE_OUT_OF_MEMORY;
    }
    uint32_t count = 0;
    for (uint32_t r = 0; r < view->record_count; r++) {
        lode_graph record = lode_record(view, r);
        for (uint32_t e = 0; e < record.edge_count; e++) {
            lode_edge edge = record.edges[e];
            edge.label = blanks ? LODE_BLANK : edge.label;
            owned->edges[count++] = edge;
            if (unfolds && edge.from != edge.to) {
                owned->edges[count++] = (lode_edge){edge.to, edge.from, edge.label};
            }
        }
        owned->edge_starts[r + 1] = count;
    }
    view->edges = owned->edges;
    view->edge_starts = owned->edge_starts;
    view->mirrored &= !unfolds;
    view->edge_labels.count = blanks ? 1 : view->edge_labels.count;
    return LODE_OK;
}

/* Makes the records as the query sees them. */
static lode_status derive_data(OwnedPlan *owned, const lode_query *query, lode_job *job) {
    lode_space *space = &owned->plan.space;
    lode_dataset *view = &owned->view;
    bool unfolds = view->mirrored && space->directed;
    if (ignores_vertices(query)) {
        owned->labels = job_alloc(job, view->vertex_starts[view->record_count], sizeof(lode_label));
        if (!owned->labels) {
            return LODE_OUT_OF_MEMORY;
        }
        view->labels = owned->labels;
        view->vertex_labels.count = 1;
        space->data = view;
    }
    if (ignores_edges(query) || unfolds) {
        TRY(derive_edges(owned, ignores_edges(query), unfolds, job));
        space->data = view;
    }
    return LODE_OK;
}

static void find_wild_labels(lode_space *space) {
    const lode_dataset *data = space->data;
    for (uint32_t v = 0; v < data->vertex_starts[data->record_count]; v++) {
        space->wild_vertices |= data->labels[v] == LODE_BLANK && data->vertex_labels.count > 1;
    }
    for (uint32_t e = 0; e < data->edge_starts[data->record_count]; e++) {
        space->wild_edges |= data->edges[e].label == LODE_BLANK && data->edge_labels.count > 1;
    }
}

static lode_space space_of(const lode_dataset *data, const lode_query *query) {
    /* The taught algorithms know one kind of subtree, so asking for one asks for that kind. */
    bool follows_data = query->algorithm == LODE_AUTO;
    bool induced = query->subtrees == LODE_SUBTREES_OF_DATA ? follows_data && data->prefers_induced
                                                            : query->subtrees == LODE_INDUCED;
    bool unordered = query->sibling_order == LODE_ORDER_OF_DATA
                         ? follows_data && data->prefers_unordered
                         : query->sibling_order == LODE_UNORDERED;
    bool directed = query->direction == LODE_DIRECTION_OF_DATA ? data->directed
                                                               : query->direction == LODE_DIRECTED;
    return (lode_space){
        .data = data,
        .ignores_vertices = ignores_vertices(query),
        .ignores_edges = ignores_edges(query),
        .directed = directed,
        .components = query->components,
        .embedded = data->trees && !induced,
        .ordered = data->trees && !unordered,
        .max_edges = query->max_edges,
        .max_vertices = query->max_vertices,
        .max_degree = MIN(query->max_degree, query->shape == LODE_SHAPE_PATH ? 2 : LODE_NONE),
        .max_depth = query->max_depth,
        .acyclic = query->shape != LODE_SHAPE_ANY,
        .rooted = query->root != NULL,
        .root = LODE_NONE,
    };
}

/* The label's index, or LODE_NONE after a note. */
static lode_label find_label(const lode_names *names, const char *text, const char *option,
                             lode_job *job) {
    lode_label label = lode_names_find(names, text);
    if (label == LODE_NONE) {
        g_autofree char *hint = suggest_hint_from(text, names);
        job_note(job, "%s: no label \"%s\" in the data%s", option, text, hint);
    }
    return label;
}

static bool *mark_labels(const lode_names *names, char *const *texts, const char *option,
                         lode_job *job) {
    bool *marks = job_alloc(job, names->count, sizeof *marks);
    for (; marks && texts && *texts; texts++) {
        lode_label label = find_label(names, *texts, option, job);
        if (label != LODE_NONE) {
            marks[label] = true;
        }
    }
    return marks;
}

static lode_status bind_labels(OwnedPlan *owned, const lode_query *query, lode_job *job) {
    lode_space *space = &owned->plan.space;
    const lode_dataset *data = space->data;
    if (query->blank == LODE_BLANK_ANY) {
        find_wild_labels(space);
    }
    if (query->root) {
        space->root = find_label(&data->vertex_labels, query->root, "--root", job);
    }
    space->excluded_vertices = owned->excluded_vertices =
        mark_labels(&data->vertex_labels, query->exclude, "--exclude", job);
    space->excluded_edges = owned->excluded_edges =
        mark_labels(&data->edge_labels, query->exclude_edge, "--exclude-edge", job);
    return space->excluded_vertices && space->excluded_edges ? LODE_OK : LODE_OUT_OF_MEMORY;
}

static lode_status bind_focus(lode_plan *plan, const char *focus, lode_job *job) {
    const lode_dataset *data = plan->space.data;
    const lode_names *classes = &data->class_names;
    if (!data->classes) {
        return job_fail(job, LODE_BAD_QUERY,
                        "--focus needs classes; give --class COLUMN or --class-file FILE");
    }
    plan->focus = lode_names_find(classes, focus);
    if (plan->focus != LODE_NONE) {
        plan->population = data->class_sizes[plan->focus];
        return LODE_OK;
    }
    g_autofree char *hint = suggest_hint_from(focus, classes);
    return job_fail(job, LODE_BAD_QUERY, "--focus: there is no class \"%s\"%s", focus, hint);
}

static lode_status bind_query(OwnedPlan *owned, const lode_query *query, lode_job *job) {
    lode_plan *plan = &owned->plan;
    if (query->focus) {
        TRY(bind_focus(plan, query->focus, job));
    }
    const char *problem =
        query->support ? threshold_parse(query->support, plan->population, &plan->threshold) : NULL;
    if (problem) {
        return job_fail(job, LODE_BAD_QUERY, "--support %s: %s", query->support, problem);
    }
    TRY(derive_data(owned, query, job));
    TRY(bind_labels(owned, query, job));
    bool filtered = query->where && query->where[strspn(query->where, " ")];
    return filtered ? filter_parse(plan, query->where, job, &plan->filter) : LODE_OK;
}

lode_status lode_plan_new(const lode_dataset *data, const lode_query *query, lode_job *job,
                          lode_plan **out) {
    *out = NULL;
    TRY(check_usage(data, query, job));
    OwnedPlan *owned = g_new0(OwnedPlan, 1);
    owned->view = *data;
    owned->plan = (lode_plan){.space = space_of(data, query),
                              .threshold = 1,
                              .top = query->top,
                              .keep = query->keep,
                              .algorithm = query->algorithm,
                              .min_edges = query->min_edges,
                              .focus = LODE_NONE,
                              .population = data->record_count};
    lode_status status = bind_query(owned, query, job);
    if (status != LODE_OK) {
        lode_plan_free(&owned->plan);
        return status;
    }
    *out = &owned->plan;
    return LODE_OK;
}

void lode_plan_free(lode_plan *plan) {
    if (!plan) {
        return;
    }
    OwnedPlan *owned = (OwnedPlan *)plan;
    filter_free(plan->filter);
    free(owned->labels);
    free(owned->edges);
    free(owned->edge_starts);
    free(owned->excluded_vertices);
    free(owned->excluded_edges);
    g_free(owned);
}
