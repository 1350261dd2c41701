#include "mine/visit.h"

/* Moves the children that reach the threshold to the front, and shows only those to the guide. */
static void sort_out_children(const Pass *pass, CandidateList *children, Visit *visit) {
    bool textbook = pass->guide && pass->guide->textbook;
    uint32_t kept = 0;
    visit->known_to = pass->floor;
    for (uint32_t i = 0; i < children->count; i++) {
        Candidate *child = &children->items[i];
        child->node = 0;
        if (child->support >= pass->threshold || textbook) {
            if (kept++ != i) {
                children->items[kept - 1] = *child;
            }
        } else {
            visit->known_to = MAX(visit->known_to, child->support + 1);
        }
    }
    children->count = kept;
    visit->children = (CandidateList){children->items, kept};
}

static lode_status expand(Visitor *visitor, CandidateList *children, Visit *visit) {
    const Pass *pass = visitor->pass;
    if (visitor->path.steps.count > 0 &&
        visitor->path.graph.edge_count >= pass->setup->bounds.max_edges) {
        return LODE_OK;
    }
    TRY(visitor->engine->expand(visitor->cursor, pass->floor, children));
    sort_out_children(pass, children, visit);
    return LODE_OK;
}

lode_status visit_children_again(Visitor *visitor, CandidateList *children) {
    Visit unused = {0};
    return expand(visitor, children, &unused);
}

/* Decides whether a larger pattern keeps this one from being closed, or maximal. */
static lode_status test_cover(Visitor *visitor, Visit *visit, bool *covered) {
    const Pass *pass = visitor->pass;
    const lode_plan *plan = pass->setup->plan;
    bool wants_best = pass->guide && pass->guide->wants_best_extension;
    if (plan->keep == LODE_KEEP_ALL && !wants_best) {
        return LODE_OK;
    }
    uint32_t covering = plan->keep == LODE_KEEP_MAXIMAL ? plan->threshold : visit->found->support;
    uint32_t best = wants_best ? MAX(visit->known_to, pass->floor) - 1 : covering - 1;
    for (uint32_t i = 0; i < visit->children.count; i++) {
        const Candidate *child = &visit->children.items[i];
        best = child->fate == CANDIDATE_KEPT ? MAX(best, child->support) : best;
    }
    if (best < covering) {
        TRY(visitor->engine->best_extension(visitor->cursor, covering, &best));
    }
    visit->best_extension = best;
    *covered = plan->keep != LODE_KEEP_ALL && best >= covering;
    return LODE_OK;
}

static lode_status report(Visitor *visitor, const lode_found *found) {
    const Sink *sink = visitor->pass->sink;
    if (sink->encode) {
        size_t before = visitor->output.count;
        lode_status status = sink->encode(sink->context, visitor->number, found, &visitor->output);
        if (status != LODE_OK) {
            visitor->output.count = before;
            return status;
        }
    }
    visitor->reported++;
    return LODE_OK;
}

/* For a pattern that the filter has not turned down so far. Classes are counted last, since that is
 * the dearest step. */
static lode_status report_if_wanted(Visitor *visitor, FilterVerdict verdict, FilterMemo *memo,
                                    lode_found *found, Visit *visit) {
    bool covered = false;
    TRY(test_cover(visitor, visit, &covered));
    if (covered) {
        visit->outcome = VISIT_COVERED;
        return LODE_OK;
    }
    const Sink *sink = visitor->pass->sink;
    bool classed = visitor->pass->setup->space.data->classes != NULL;
    if (sink->wants_records || (classed && sink->wants_class_supports) ||
        verdict == FILTER_NEEDS_CLASSES) {
        TRY(holders_find(&visitor->holders, visitor->cursor, &visitor->path, sink->wants_records,
                         found));
    }
    if (verdict == FILTER_NEEDS_CLASSES) {
        verdict = filter_judge(visitor->filter, found, memo);
    }
    /* A matcher that was interrupted gives no verdict to rely on. */
    if (visitor->filter) {
        TRY(job_poll(visitor->pass->setup->job));
    }
    if (verdict == FILTER_ACCEPT) {
        visit->outcome = VISIT_REPORTED;
        return report(visitor, found);
    }
    visit->outcome = verdict == FILTER_CUT ? VISIT_CUT : VISIT_FILTERED;
    return LODE_OK;
}

static lode_status examine(Visitor *visitor, FilterMemo *memo, lode_found *found,
                           CandidateList *children, Visit *visit) {
    const lode_plan *plan = visitor->pass->setup->plan;
    FilterVerdict verdict =
        visitor->filter ? filter_judge(visitor->filter, found, memo) : FILTER_ACCEPT;
    if (verdict == FILTER_CUT) {
        visit->outcome = VISIT_CUT;
        return LODE_OK;
    }
    if (plan->keep != LODE_KEEP_ALL && visitor->engine->terminates_early) {
        bool barren = false;
        TRY(visitor->engine->terminates_early(visitor->cursor, &barren, &visit->barren_cause));
        if (barren) {
            visit->outcome = VISIT_BARREN;
            visit->known_to = visitor->engine->terminates_above_floor ? visitor->pass->floor : 1;
            return LODE_OK;
        }
    }
    TRY(expand(visitor, children, visit));
    if (verdict == FILTER_REJECT || found->pattern.edge_count < plan->min_edges) {
        return LODE_OK;
    }
    TRY(report_if_wanted(visitor, verdict, memo, found, visit));
    if (visit->outcome == VISIT_CUT) {
        visit->children.count = children->count = 0;
        visit->known_to = 1;
    }
    return LODE_OK;
}

lode_status visit_pattern(Visitor *visitor, const Candidate *arrival, FilterMemo *memo,
                          CandidateList *children) {
    const Pass *pass = visitor->pass;
    lode_found found = {.pattern = visitor->path.graph,
                        .support = arrival ? arrival->support : pass->setup->plan->population};
    Visit visit = {.node = arrival ? arrival->node : 0,
                   .path = &visitor->path,
                   .found = &found,
                   .outcome = VISIT_FILTERED,
                   .known_to = 1};
    *children = (CandidateList){0};
    TRY(arrival ? examine(visitor, memo, &found, children, &visit)
                : expand(visitor, children, &visit));
    if (!pass->guide) {
        return LODE_OK;
    }
    TRY(job_poll(pass->setup->job));
    for (uint32_t i = 0; pass->guide->textbook && i < children->count; i++) {
        Candidate *child = &children->items[i];
        if (child->fate == CANDIDATE_KEPT && child->support < pass->threshold) {
            child->fate = CANDIDATE_INFREQUENT;
        }
    }
    visit.known_to = MIN(visit.known_to, pass->setup->plan->threshold);
    TRY(pass->guide->visit(pass->guide->context, visitor->number, &visit));
    for (uint32_t i = 0; i < children->count; i++) {
        if (children->items[i].fate != CANDIDATE_KEPT) {
            children->items[i].node = LODE_NONE;
        }
    }
    return LODE_OK;
}
