/* What every passing pattern must satisfy: suppose otherwise of one term, and see whether the
 * expression can still hold. */
#include "filter/condition.h"

typedef struct {
    Assessment assessment;
    const lode_plan *plan;
    Operand term; /* one whose measure needs no scratch */
    Range range;
} Supposition;

static bool is_size(TermId term) {
    return term == TERM_EDGES || term == TERM_VERTICES || term == TERM_COUNT ||
           term == TERM_COUNT_EDGES;
}

/* Whether the supposed size rules out containing, or lying within, the operand's pattern. */
static bool size_rules_out(const Supposition *supposed, const Operand *operand) {
    bool contained = operand->term == TERM_CONTAINS;
    Gauge gauge = {.plan = supposed->plan,
                   .graph = operand->pattern,
                   .found = contained ? &(lode_found){.support = 0} : NULL};
    Ratio size = terms[supposed->term.term].measure(&gauge, &supposed->term);
    return contained ? compare_ratios(supposed->range.high, size) < 0
                     : compare_ratios(supposed->range.low, size) > 0;
}

static Range supposed_range(Assessment *assessment, const Operand *operand) {
    const Supposition *supposed = (const Supposition *)assessment;
    TermId term = supposed->term.term;
    bool same_argument = operand->argument == supposed->term.argument;
    if (operand->term == term && (same_argument || term == TERM_CLASS_SUPPORT)) {
        return supposed->range;
    }
    Range range = {whole(0), operand->most};
    if (operand->pattern && is_size(term) && size_rules_out(supposed, operand)) {
        range.high = whole(0);
    }
    bool at_most_as_many = (operand->term == TERM_ROOT && term == TERM_COUNT && same_argument) ||
                           (operand->term == TERM_CLASS_SUPPORT && term == TERM_SUPPORT &&
                            supposed->plan->focus == LODE_NONE);
    if (at_most_as_many && compare_ratios(supposed->range.high, range.high) < 0) {
        range.high = supposed->range.high;
    }
    return range;
}

static bool can_hold(const Filter *filter, const Condition *condition, TermId term,
                     uint32_t argument, uint32_t low, uint32_t high) {
    Supposition supposed = {{.range_of = supposed_range},
                            filter->plan,
                            {.term = term, .argument = argument},
                            {whole(low), whole(high)}};
    return assess(condition, &supposed.assessment) != ALWAYS_FALSE;
}

int64_t highest_allowed(const Filter *filter, const Condition *condition, TermId term,
                        uint32_t argument) {
    int64_t allowed = -1, barred = (int64_t)LODE_NONE + 1;
    while (barred - allowed > 1) {
        int64_t middle = (allowed + barred) / 2;
        bool holds = can_hold(filter, condition, term, argument, (uint32_t)middle, LODE_NONE);
        *(holds ? &allowed : &barred) = middle;
    }
    return allowed;
}

static uint32_t lowest_support(const Filter *filter) {
    int64_t barred = -1, allowed = (int64_t)filter->plan->population + 1;
    while (allowed - barred > 1) {
        int64_t middle = (allowed + barred) / 2;
        bool holds = can_hold(filter, filter->whole, TERM_SUPPORT, 0, 0, (uint32_t)middle);
        *(holds ? &allowed : &barred) = middle;
    }
    return (uint32_t)allowed;
}

/* Returns `marks`, or NULL if no label is forbidden. */
static const bool *mark_forbidden(const Filter *filter, TermId term, uint32_t labels, bool *marks) {
    bool any = false;
    for (lode_label label = 0; label < labels; label++) {
        marks[label] = !can_hold(filter, filter->whole, term, label, 1, LODE_NONE);
        any |= marks[label];
    }
    return any ? marks : NULL;
}

static lode_status find_required_label(Filter *filter, lode_job *job) {
    const lode_dataset *data = filter->plan->space.data;
    uint32_t *uses = NULL;
    lode_label *rarest = &filter->bounds.required_label;
    for (lode_label label = 0; label < data->vertex_labels.count; label++) {
        if (can_hold(filter, filter->whole, TERM_COUNT, label, 0, 0)) {
            continue;
        }
        if (!uses) {
            uses = job_alloc(job, data->vertex_labels.count, sizeof *uses);
            if (!uses) {
                return LODE_OUT_OF_MEMORY;
            }
            for (uint32_t v = 0; v < data->vertex_starts[data->record_count]; v++) {
                uses[data->labels[v]]++;
            }
        }
        *rarest = *rarest == LODE_NONE || uses[label] < uses[*rarest] ? label : *rarest;
    }
    job_free(job, uses);
    return LODE_OK;
}

static uint32_t most_mean_degree(const lode_plan *plan, lode_job *job) {
    const lode_space *space = &plan->space;
    if (space->data->trees || space->acyclic) {
        return 2;
    }
    Gauge gauge = {.plan = plan, .job = job};
    uint64_t most = 0;
    for (uint32_t r = 0; r < space->data->record_count; r++) {
        lode_graph record = lode_record(space->data, r);
        gauge.graph = &record;
        Ratio degree = terms[TERM_MAX_DEGREE].measure(&gauge, NULL);
        most = MAX(most, degree.numerator);
    }
    VECTOR_FREE(job, &gauge.scratch);
    return (uint32_t)MIN(most, space->max_degree);
}

static bool mentions_a_ratio(const Filter *filter) {
    for (guint i = 0; i < filter->conditions->len; i++) {
        const Condition *condition = filter->conditions->pdata[i];
        if (terms[condition->left.term].trend == TREND_EITHER ||
            terms[condition->right.term].trend == TREND_EITHER) {
            return true;
        }
    }
    return false;
}

static const Condition *find_size_cap(const Filter *filter) {
    for (guint i = 0; i < filter->conditions->len && filter->bounds.max_edges != LODE_NONE; i++) {
        const Condition *condition = filter->conditions->pdata[i];
        if (condition->conjunct && condition->left.term == TERM_EDGES &&
            highest_allowed(filter, condition, TERM_EDGES, 0) == filter->bounds.max_edges) {
            return condition;
        }
    }
    return NULL;
}

lode_status bounds_derive(Filter *filter, lode_job *job) {
    const lode_dataset *data = filter->plan->space.data;
    FilterBounds *bounds = &filter->bounds;
    uint32_t vertex_labels = data->vertex_labels.count, edge_labels = data->edge_labels.count;
    int64_t edges = highest_allowed(filter, filter->whole, TERM_EDGES, 0);
    int64_t vertices = highest_allowed(filter, filter->whole, TERM_VERTICES, 0);
    *bounds = (FilterBounds){.min_support = lowest_support(filter),
                             .max_edges = (uint32_t)MAX(edges, 0),
                             .max_vertices = (uint32_t)MAX(vertices, 1),
                             .required_label = LODE_NONE};
    filter->forbidden = job_alloc(job, (size_t)vertex_labels + edge_labels, sizeof(bool));
    if (!filter->forbidden) {
        return LODE_OUT_OF_MEMORY;
    }
    bounds->forbidden_vertices =
        mark_forbidden(filter, TERM_COUNT, vertex_labels, filter->forbidden);
    if (!data->trees) {
        bounds->forbidden_edges = mark_forbidden(filter, TERM_COUNT_EDGES, edge_labels,
                                                 filter->forbidden + vertex_labels);
    }
    filter->size_cap = find_size_cap(filter);
    filter->classes_can_cut =
        filter->uses_classes && !can_hold(filter, filter->whole, TERM_CLASS_SUPPORT, 0, 0, 0);
    filter->most_mean_degree = mentions_a_ratio(filter) ? most_mean_degree(filter->plan, job) : 0;
    TRY(find_required_label(filter, job));
    return job_poll(job);
}
