#include "explain/recorder.h"

#include <stdlib.h>

enum {
    MOST_RECORDS_SHOWN = 6
};

void recorder_stop(Recorder *recorder) {
    if (job_poll(recorder->job) == LODE_OK) {
        recorder->stopped = true;
        job_stop(recorder->job, LODE_CANCELLED);
    }
}

lode_status recorder_search(Recorder *recorder, const lode_plan *plan, const SearchGuide *guide) {
    recorder->stopped = false;
    lode_status status = search_run(plan, &(Sink){0}, guide, recorder->job);
    if (recorder->stopped) {
        job_resume(recorder->job);
    }
    return recorder->stopped ? LODE_OK : status;
}

uint32_t trace_after_branch(const Trace *trace, uint32_t node) {
    const TraceNode *nodes = trace->nodes.items;
    for (; node != 0; node = nodes[node].parent) {
        const TraceNode *parent = &nodes[nodes[node].parent];
        if (node + 1 < parent->first_child + parent->child_count) {
            return node + 1;
        }
    }
    return LODE_NONE;
}

uint32_t trace_next_node(const Trace *trace, uint32_t node) {
    const TraceNode *at = &trace->nodes.items[node];
    return at->child_count > 0 ? at->first_child : trace_after_branch(trace, node);
}

/* PatternMatcher has told its story before the first visit, and TreeMiner's joins tell of the
 * infrequent candidates. */
static void add_candidate_moment(Recorder *recorder, uint32_t node, bool always) {
    const TraceNode *at = &recorder->trace->nodes.items[node];
    Method method = recorder->trace->teacher->method;
    bool told = method == METHOD_TREEMINER && at->fate == FATE_INFREQUENT && at->depth > 1;
    if (method != METHOD_PATTERNMATCHER && (always || !told)) {
        Moment moment = {MOMENT_CANDIDATE, at->depth, .node = node};
        g_array_append_val(recorder->trace->moments, moment);
    }
    recorder->latest = node;
}

/* The candidates that were cut get their turns between the visits. */
static void catch_up(Recorder *recorder, uint32_t node) {
    uint32_t next = trace_next_node(recorder->trace, recorder->latest);
    for (; next != node && next != LODE_NONE; next = trace_next_node(recorder->trace, next)) {
        add_candidate_moment(recorder, next, false);
    }
}

static Fate fate_of(const Candidate *candidate, uint32_t threshold) {
    if (candidate->fate == CANDIDATE_OUTSIDE_LIMITS) {
        return FATE_OUTSIDE_LIMITS;
    }
    if (candidate->support < threshold) {
        return FATE_INFREQUENT;
    }
    return candidate->fate == CANDIDATE_NOT_MINIMAL ? FATE_NOT_MINIMAL : FATE_UNVISITED;
}

static lode_status add_children(Recorder *recorder, Visit *visit) {
    Trace *trace = recorder->trace;
    size_t first = trace->nodes.count;
    if (!VECTOR_RESERVE(recorder->job, &trace->nodes, first + visit->children.count)) {
        return LODE_OUT_OF_MEMORY;
    }
    TraceNode *parent = &trace->nodes.items[visit->node];
    parent->fate = (Fate)visit->outcome;
    parent->cause = visit->barren_cause;
    parent->first_child = (uint32_t)first;
    parent->child_count = visit->children.count;
    for (uint32_t i = 0; i < visit->children.count; i++) {
        Candidate *child = &visit->children.items[i];
        child->node = (uint32_t)trace->nodes.count++;
        trace->nodes.items[child->node] =
            (TraceNode){.parent = visit->node,
                        .depth = parent->depth + 1,
                        .step = child->step,
                        .support = child->support,
                        .fate = fate_of(child, trace->teacher->plan.threshold)};
    }
    return LODE_OK;
}

static void arrive(Recorder *recorder) {
    recorder->approaching = false;
    recorder->first_counted = recorder->trace->moments->len;
    recorder->trace->arrival = MAX(recorder->trace->moments->len, 1) - 1;
    recorder->began = lode_job_progress(recorder->job).seconds;
}

/* Skips the branches before the next step to the start. Where that step leads nowhere, the
 * recording begins. */
static void approach(Recorder *recorder, Visit *visit) {
    const Step *wanted = &recorder->options.start[visit->path->steps.count];
    Candidate *children = visit->children.items;
    uint32_t found = 0;
    while (found < visit->children.count && !step_equal(&children[found].step, wanted)) {
        found++;
    }
    if (found == visit->children.count) {
        arrive(recorder);
        return;
    }
    for (uint32_t i = 0; i < found; i++) {
        children[i].node = LODE_NONE;
    }
    g_array_set_size(recorder->events, 0);
    if (!fate_is_kept(recorder->trace->nodes.items[children[found].node].fate)) {
        add_candidate_moment(recorder, children[found].node, true);
        arrive(recorder);
    }
}

static void add_events(Recorder *recorder, uint32_t node) {
    gsize count = 0;
    g_autofree Moment *events = g_array_steal(recorder->events, &count);
    for (gsize i = 0; i < count; i++) {
        events[i].node = node;
        events[i].depth = recorder->trace->nodes.items[node].depth + 1;
    }
    g_array_append_vals(recorder->trace->moments, events, (guint)count);
}

static bool has_had_enough(const Recorder *recorder) {
    double seconds = lode_job_progress(recorder->job).seconds - recorder->began;
    return !recorder->approaching && recorder->trace->teacher->method != METHOD_PATTERNMATCHER &&
           (recorder->trace->moments->len - recorder->first_counted >= recorder->options.moments ||
            (recorder->options.seconds > 0 && seconds > recorder->options.seconds));
}

static lode_status record_visit(void *context, G_GNUC_UNUSED unsigned worker, Visit *visit) {
    Recorder *recorder = context;
    if (visit->node != 0 && !recorder->approaching) {
        catch_up(recorder, visit->node);
        if (has_had_enough(recorder)) {
            recorder->trace->next_node = visit->node;
            recorder_stop(recorder);
            return LODE_CANCELLED;
        }
    }
    TRY(add_children(recorder, visit));
    add_candidate_moment(recorder, visit->node, true);
    if (recorder->approaching && visit->path->steps.count == recorder->options.start_length) {
        arrive(recorder);
    } else if (recorder->approaching) {
        approach(recorder, visit);
    }
    add_events(recorder, visit->node);
    return LODE_OK;
}

static void add_records(Trace *trace) {
    const lode_plan *plan = &trace->teacher->plan;
    const lode_dataset *data = plan->space.data;
    for (uint32_t r = 0; r < data->record_count && trace->moments->len < MOST_RECORDS_SHOWN; r++) {
        if (plan->focus == LODE_NONE || data->classes[r] == plan->focus) {
            Moment moment = {MOMENT_RECORD, .record = r};
            g_array_append_val(trace->moments, moment);
        }
    }
}

static GArray *moments_new(void) {
    GArray *moments = g_array_new(FALSE, FALSE, sizeof(Moment));
    g_array_set_clear_func(moments, moment_clear);
    return moments;
}

static lode_status record(Recorder *recorder) {
    Trace *trace = recorder->trace;
    const Teacher *teacher = trace->teacher;
    TreeObserver observer = tree_events_observer(recorder);
    Textbook textbook = {teacher->vertex_ranks, teacher->edge_ranks, &observer};
    SearchGuide guide = {.context = recorder, .visit = record_visit, .textbook = &textbook};
    if (!VECTOR_PUSH(recorder->job, &trace->nodes,
                     (TraceNode){.support = teacher->plan.population})) {
        return LODE_OUT_OF_MEMORY;
    }
    bool few = teacher->plan.population <= MOST_RECORDS_SHOWN;
    if ((few || teacher->method == METHOD_TREEMINER) && !recorder->approaching) {
        add_records(trace);
    }
    TRY(recorder_search(recorder, &teacher->plan, &guide));
    if (!recorder->stopped) {
        trace->complete = true;
        catch_up(recorder, LODE_NONE);
    }
    if (teacher->method == METHOD_PATTERNMATCHER) {
        TRY(tree_events_finish_levels(recorder));
    } else if (teacher->plan.population == 0) {
        add_candidate_moment(recorder, 0, true);
    }
    return LODE_OK;
}

lode_status trace_run(const Teacher *teacher, TraceOptions options, lode_job *job, Trace **out) {
    Trace *trace = g_new(Trace, 1);
    *trace = (Trace){.teacher = teacher,
                     .moments = moments_new(),
                     .levels = g_array_new(FALSE, FALSE, sizeof(Level)),
                     .next_node = LODE_NONE};
    Recorder recorder = {.trace = trace,
                         .options = options,
                         .job = job,
                         .approaching =
                             options.start_length > 0 && teacher->method != METHOD_PATTERNMATCHER,
                         .began = lode_job_progress(job).seconds,
                         .events = moments_new()};
    lode_status status = record(&recorder);
    g_array_unref(recorder.events);

    *out = trace;
    return status;
}

void trace_free(Trace *trace) {
    if (trace) {
        g_array_unref(trace->levels);
        g_array_unref(trace->moments);
        free(trace->nodes.items);
        g_free(trace);
    }
}

GArray *trace_steps(const Trace *trace, uint32_t node) {
    const TraceNode *nodes = trace->nodes.items;
    GArray *steps = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(Step)), nodes[node].depth);
    for (; node != 0; node = nodes[node].parent) {
        g_array_index(steps, Step, nodes[node].depth - 1) = nodes[node].step;
    }
    return steps;
}

lode_status trace_path(const Trace *trace, uint32_t node, lode_job *job, StepPath *path) {
    g_autoptr(GArray) steps = trace_steps(trace, node);
    for (guint i = 0; i < steps->len; i++) {
        if (!step_path_push(job, path, &g_array_index(steps, Step, i))) {
            return LODE_OUT_OF_MEMORY;
        }
    }
    return LODE_OK;
}
