/* Pushing: judges a pattern, its branch of the search, or a record. */
#include "filter/condition.h"

enum {
    PASSES_FOR_GOOD = 1 /* in a memo */
};

typedef struct {
    uint64_t rejected, cut, records_dropped;
} Tally;

typedef struct {
    Ratio value;
    uint64_t round; /* in which it was measured */
} Reading;

struct FilterRun {
    Assessment assessment;
    Filter *filter;
    Gauge gauge;
    FilterMemo memo;
    uint64_t round;
    Reading *readings; /* by operand */
    Tally *tallies;    /* by condition */
};

FilterRun *filter_run_new(Filter *filter, lode_job *job) {
    FilterRun *run = g_new0(FilterRun, 1);
    run->filter = filter;
    run->assessment.culprit = filter->whole;
    run->gauge = (Gauge){.plan = filter->plan,
                         .job = job,
                         .matchers = g_new0(lode_matcher *, filter->operand_count),
                         .hosts = g_new0(Host, filter->operand_count)};
    run->readings = g_new0(Reading, filter->operand_count);
    run->tallies = g_new0(Tally, filter->conditions->len);
    return run;
}

void filter_run_free(FilterRun *run) {
    if (!run) {
        return;
    }
    for (guint i = 0; i < run->filter->conditions->len; i++) {
        Condition *condition = run->filter->conditions->pdata[i];
        condition->tally.rejected += run->tallies[i].rejected;
        condition->tally.cut += run->tallies[i].cut;
        condition->tally.records_dropped += run->tallies[i].records_dropped;
    }
    for (uint32_t i = 0; i < run->filter->operand_count; i++) {
        lode_matcher_free(run->gauge.matchers[i]);
        if (run->gauge.hosts[i].job) {
            host_free(&run->gauge.hosts[i]);
        }
    }
    VECTOR_FREE(run->gauge.job, &run->gauge.scratch);
    g_free((void *)run->gauge.matchers);
    g_free(run->gauge.hosts);
    g_free(run->readings);
    g_free(run->tallies);
    g_free(run);
}

static inline Ratio value_of(FilterRun *run, const Operand *operand) {
    const Term *term = &terms[operand->term];
    Reading *reading = &run->readings[operand->index];
    bool final_truth = term->trend == TREND_RISES;
    if (run->memo & operand->settled_bit) {
        return whole(final_truth);
    }
    if (reading->round != run->round) {
        *reading = (Reading){term->measure(&run->gauge, operand), run->round};
        run->memo |= reading->value.numerator == final_truth ? operand->settled_bit : 0;
    }
    return reading->value;
}

static Range range_in_pattern(Assessment *assessment, const Operand *operand) {
    FilterRun *run = (FilterRun *)assessment;
    const lode_found *found = run->gauge.found;
    if (operand->term == TERM_CLASS_SUPPORT && !found->class_supports) {
        uint64_t most = run->gauge.plan->focus == LODE_NONE ? found->support : UINT32_MAX;
        return (Range){whole(0), whole(MIN(most, operand->most.numerator))};
    }
    Ratio value = value_of(run, operand);
    return (Range){value, value};
}

static Ratio lesser(Ratio a, Ratio b) {
    return compare_ratios(a, b) < 0 ? a : b;
}

static Ratio greater(Ratio a, Ratio b) {
    return compare_ratios(a, b) < 0 ? b : a;
}

/* Vertices only come, and each brings a bounded number of edges. */
static Ratio density_ceiling(const FilterRun *run) {
    const lode_space *space = &run->gauge.plan->space;
    uint64_t vertices = run->gauge.graph->vertex_count, ends = space->directed ? 1 : 2;
    uint64_t edges = MIN(space->max_edges, run->filter->bounds.max_edges);
    if (vertices < 2) {
        return UNBOUNDED;
    }
    return lesser((Ratio){run->filter->most_mean_degree * ends, 2 * (vertices - 1)},
                  (Ratio){edges * ends, vertices * (vertices - 1)});
}

static Range range_in_branch(Assessment *assessment, const Operand *operand) {
    FilterRun *run = (FilterRun *)assessment;
    const Term *term = &terms[operand->term];
    if (term->traits & TRAIT_COSTLY && !operand->may_cut && !(run->memo & operand->settled_bit)) {
        return (Range){whole(0), operand->most};
    }
    Range range = range_in_pattern(assessment, operand);
    if (operand->term == TERM_DENSITY) {
        return (Range){whole(0), greater(range.high, density_ceiling(run))};
    }
    if (operand->term == TERM_AVG_DEGREE) {
        /* In a connected pattern, each new vertex moves it towards 2. */
        bool connected = run->gauge.plan->space.components == 1;
        return (Range){lesser(range.low, whole(connected ? 2 : 0)),
                       greater(range.high, whole(run->filter->most_mean_degree))};
    }
    return (Range){term->trend == TREND_FALLS ? whole(0) : range.low,
                   term->trend == TREND_RISES ? greater(range.high, operand->most) : range.high};
}

static Range range_in_record(Assessment *assessment, const Operand *operand) {
    FilterRun *run = (FilterRun *)assessment;
    bool bounded = term_has_record_ceiling(operand->term, &run->gauge.plan->space) &&
                   operand->most.numerator > 0;
    return (Range){whole(0),
                   bounded ? terms[operand->term].measure(&run->gauge, operand) : operand->most};
}

static inline Truth assess_by(FilterRun *run, Range (*range_of)(Assessment *, const Operand *)) {
    run->assessment.range_of = range_of;
    return assess(run->filter->whole, &run->assessment);
}

static FilterVerdict judge_failure(FilterRun *run, bool pushing) {
    const Filter *filter = run->filter;
    const Condition *culprit = run->assessment.culprit;
    if (pushing && filter->whole->settles_in_branch & ALWAYS_FALSE &&
        assess_by(run, range_in_branch) == ALWAYS_FALSE) {
        run->tallies[run->assessment.culprit->index].cut++;
        return FILTER_CUT;
    }
    run->assessment.culprit = culprit;
    if (pushing && filter->classes_can_cut && !run->gauge.found->class_supports) {
        return FILTER_NEEDS_CLASSES;
    }
    run->tallies[culprit->index].rejected++;
    return FILTER_REJECT;
}

/* The driver does not grow a pattern that has reached the bound on edges, so that is a cut too. */
static void tally_size_cap(FilterRun *run, FilterVerdict verdict) {
    const Filter *filter = run->filter;
    if (filter->size_cap && run->gauge.graph->edge_count == filter->bounds.max_edges &&
        (verdict == FILTER_ACCEPT || verdict == FILTER_REJECT)) {
        run->tallies[filter->size_cap->index].cut++;
    }
}

FilterVerdict filter_judge(FilterRun *run, const lode_found *found, FilterMemo *memo) {
    bool pushing = run->filter->pushing && memo;
    run->memo = pushing ? *memo : 0;
    if (run->memo & PASSES_FOR_GOOD) {
        return FILTER_ACCEPT;
    }
    run->round++;
    run->gauge.found = found;
    run->gauge.graph = &found->pattern;
    Truth truth = assess_by(run, range_in_pattern);
    FilterVerdict verdict = truth == ALWAYS_TRUE ? FILTER_ACCEPT
                            : truth == UNDECIDED ? FILTER_NEEDS_CLASSES
                                                 : judge_failure(run, pushing);
    if (pushing) {
        bool for_good = verdict == FILTER_ACCEPT &&
                        run->filter->whole->settles_in_branch & ALWAYS_TRUE &&
                        assess_by(run, range_in_branch) == ALWAYS_TRUE;
        *memo = run->memo | (for_good ? PASSES_FOR_GOOD : 0);
        tally_size_cap(run, verdict);
    }
    return verdict;
}

bool filter_keeps_record(FilterRun *run, const lode_graph *record) {
    if (!run->filter->pushing || !(run->filter->whole->settles_in_record & ALWAYS_FALSE)) {
        return true;
    }
    run->gauge.found = NULL;
    run->gauge.graph = record;
    if (assess_by(run, range_in_record) != ALWAYS_FALSE) {
        return true;
    }
    run->tallies[run->assessment.culprit->index].records_dropped++;
    return false;
}

uint32_t filter_culprit(const FilterRun *run) {
    return run->assessment.culprit->index;
}
