#include "explorer/tutor.h"

#include "explain/narrate.h"
#include "explain/why.h"
#include "model/query_options.h"

enum {
    MOMENTS_AT_ONCE = 3000
};

static const double SECONDS_AT_ONCE = 0.4;

static void course_release(Course *course) {
    if (course && references_drop(&course->references)) {
        trace_free(course->trace);
        teacher_free(&course->teacher);
        binding_release(course->binding);
        g_free(course);
    }
}

/* One piece of background work: a trace, or a lesson. */
typedef struct {
    Source *source;
    lode_query query;
    char *label_order;
    bool ascii;
    char *text;    /* a pattern, or NULL */
    GArray *start; /* of Step, or NULL */
    size_t position;

    Course *course;
    Lesson *lesson;
    Drawing *drawing;
} Work;

static Work *work_new(const Tutor *tutor, const char *text) {
    Work *work = g_new(Work, 1);
    *work = (Work){source_hold(tutor->source), query_copy(&tutor->query),
                   g_strdup(tutor->label_order), tutor->explorer->ascii, .text = g_strdup(text)};
    return work;
}

static void work_free(void *freed) {
    Work *work = freed;
    drawing_free(work->drawing);
    lesson_free(work->lesson);
    course_release(work->course);
    g_clear_pointer(&work->start, g_array_unref);
    g_free(work->text);
    g_free(work->label_order);
    query_clear(&work->query);
    source_release(work->source);
    g_free(work);
}

static lode_status open_course(Work *work, lode_job *job) {
    Course *course = work->course = g_new0(Course, 1);
    TRY(binding_new(work->source, &work->query, job, &course->binding));
    return teacher_init(&course->teacher, course->binding->plan, work->label_order, job);
}

static lode_status write_lesson(void *running, lode_job *job) {
    Work *work = running;
    work->lesson = lesson_new();
    if (work->text) {
        TRY(open_course(work, job));
        TRY(why_explain(&work->course->teacher, work->text, job, work->lesson));
    } else {
        TRY(moment_narrate(work->course->trace, work->position, job, work->lesson));
    }
    work->drawing =
        work->lesson->figure ? drawing_new(work->lesson->figure, work->ascii, job) : NULL;
    return job_poll(job);
}

static void forget_lesson(Tutor *tutor) {
    g_clear_pointer(&tutor->lesson, lesson_free);
    g_clear_pointer(&tutor->drawing, drawing_free);
}

static bool report(Tutor *tutor, const TaskEnd *end) {
    if (end->status != LODE_OK) {
        return explorer_complain(tutor->explorer, "%s", end->message);
    }
    if (*end->notes) {
        explorer_tell(tutor->explorer, "%s", end->notes);
    }
    return true;
}

static void take_lesson(void *owner, void *finished, const TaskEnd *end) {
    Tutor *tutor = owner;
    Work *work = finished;
    if (report(tutor, end)) {
        forget_lesson(tutor);
        g_free(tutor->question);
        tutor->question = g_steal_pointer(&work->text);
        tutor->lesson = g_steal_pointer(&work->lesson);
        tutor->drawing = g_steal_pointer(&work->drawing);
    }
}

static void start_lesson(Tutor *tutor, Work *work) {
    static const TaskType type = {write_lesson, take_lesson, work_free};
    task_start(tutor->explorer->tasks, &tutor->teaching, &type, tutor, work);
}

void tutor_ask_why(Tutor *tutor, const char *text) {
    start_lesson(tutor, work_new(tutor, text));
}

static void show(Tutor *tutor, size_t position) {
    Work *work = work_new(tutor, NULL);
    work->course = tutor->course;
    references_add(&work->course->references);
    work->position = tutor->position = position;
    forget_lesson(tutor);
    start_lesson(tutor, work);
}

/* PatternMatcher cannot be steered, so its moments are looked through instead. */
static size_t find_matching(const Trace *trace, const lode_graph *wanted) {
    for (size_t i = 0; i < trace->moments->len; i++) {
        const Moment *moment = trace_moment(trace, i);
        const lode_graph *tree = moment->kind == MOMENT_MATCHING ? moment->matching->pattern : NULL;
        bool same = tree && tree->vertex_count == wanted->vertex_count;
        for (uint32_t node = 0; same && node < tree->vertex_count; node++) {
            same = tree->labels[node] == wanted->labels[node] &&
                   (node == 0 || tree->edges[node - 1].from == wanted->edges[node - 1].from);
        }
        if (same) {
            return i;
        }
    }
    return SIZE_MAX;
}

/* Where to stand in a trace that began at the start, or SIZE_MAX if it does not come so far. */
static size_t find_route(const Trace *trace, const StepPath *route) {
    if (trace->teacher->method == METHOD_PATTERNMATCHER) {
        return find_matching(trace, &route->graph);
    }
    for (size_t i = 0; i < trace->moments->len; i++) {
        const Moment *moment = trace_moment(trace, i);
        size_t depth = moment->kind == MOMENT_CANDIDATE ? moment->depth : 0;
        const TraceNode *node = &trace->nodes.items[moment->node];
        bool same = depth == route->steps.count;
        for (; same && depth > 0; node = &trace->nodes.items[node->parent]) {
            same = step_equal(&node->step, &route->steps.items[--depth]);
        }
        if (same) {
            return i;
        }
    }
    return SIZE_MAX;
}

static lode_status trace_from(Work *work, const Step *start, size_t length, lode_job *job) {
    Course *course = work->course;
    trace_free(course->trace);
    course->from_the_start = length == 0;
    TRY(trace_run(&course->teacher, (TraceOptions){MOMENTS_AT_ONCE, SECONDS_AT_ONCE, start, length},
                  job, &course->trace));
    work->position = course->trace->arrival;
    return LODE_OK;
}

/* The whole search is kept if it comes to the pattern soon, so that one can step back from it. */
static lode_status trace_route(Work *work, StepPath *route, lode_job *job) {
    Course *course = work->course;
    TRY(why_route(&course->teacher, work->text, job, route));
    TRY(trace_from(work, NULL, 0, job));
    work->position = find_route(course->trace, route);
    if (work->position != SIZE_MAX) {
        return LODE_OK;
    }
    if (course->teacher.method == METHOD_PATTERNMATCHER) {
        return job_fail(job, LODE_BAD_QUERY, "that is not among the candidates that are shown");
    }
    TRY(trace_from(work, route->steps.items, route->steps.count, job));
    if (find_route(course->trace, route) == SIZE_MAX) {
        job_note(job, "The search never comes to that pattern; this is the nearest step to it.");
    }
    return LODE_OK;
}

static lode_status run_trace(void *running, lode_job *job) {
    Work *work = running;
    TRY(open_course(work, job));
    if (!work->text) {
        return work->start
                   ? trace_from(work, &g_array_index(work->start, Step, 0), work->start->len, job)
                   : trace_from(work, NULL, 0, job);
    }
    StepPath route = {0};
    lode_status status = trace_route(work, &route, job);
    step_path_free(job, &route);
    return status;
}

static void take_trace(void *owner, void *finished, const TaskEnd *end) {
    Tutor *tutor = owner;
    Work *work = finished;
    if (!report(tutor, end)) {
        return;
    }
    course_release(tutor->course);
    tutor->course = g_steal_pointer(&work->course);
    show(tutor, work->position);
}

static void start_trace(Tutor *tutor, Work *work) {
    static const TaskType type = {run_trace, take_trace, work_free};
    task_start(tutor->explorer->tasks, &tutor->tracing, &type, tutor, work);
}

void tutor_trace(Tutor *tutor, const char *text) {
    start_trace(tutor, work_new(tutor, text));
}

void tutor_init(Tutor *tutor, Explorer *explorer) {
    *tutor = (Tutor){explorer, source_hold(explorer->binding->source),
                     .query = query_copy(&explorer->binding->query)};
    if (!tutor->query.support) {
        tutor->query.support = g_strdup_printf("%u", MAX(explorer_threshold(explorer), 1));
    }
}

void tutor_clear(Tutor *tutor) {
    task_cancel(&tutor->tracing);
    task_cancel(&tutor->teaching);
    forget_lesson(tutor);
    course_release(tutor->course);
    g_free(tutor->question);
    g_free(tutor->label_order);
    query_clear(&tutor->query);
    source_release(tutor->source);
}

static void trace_on(Tutor *tutor, uint32_t node) {
    const Trace *trace = tutor->course->trace;
    if (node == LODE_NONE && trace->next_node != LODE_NONE) {
        explorer_tell(tutor->explorer, "No branch comes after this one.");
    } else if (node == LODE_NONE || trace->complete) {
        explorer_tell(tutor->explorer, "%s%s", trace_ending(trace),
                      trace->complete ? "" : " Raise the support to see all of it.");
    } else if (!tutor->tracing) {
        Work *work = work_new(tutor, NULL);
        work->start = trace_steps(trace, node);
        start_trace(tutor, work);
    }
}

void tutor_go(Tutor *tutor, size_t position) {
    const Trace *trace = tutor->course->trace;
    if (position >= trace->moments->len) {
        trace_on(tutor, trace->next_node);
    } else if (position != tutor->position) {
        show(tutor, position);
    }
}

void tutor_step_over(Tutor *tutor) {
    const Trace *trace = tutor->course->trace;
    const Moment *moment = trace_moment(trace, tutor->position);
    size_t next = tutor->position + 1;
    while (next < trace->moments->len && trace_moment(trace, next)->depth > moment->depth) {
        next++;
    }
    if (next == trace->moments->len && moment->kind == MOMENT_CANDIDATE) {
        trace_on(tutor, trace_after_branch(trace, moment->node));
    } else {
        tutor_go(tutor, next);
    }
}

void tutor_step_out(Tutor *tutor) {
    const Trace *trace = tutor->course->trace;
    uint32_t depth = trace_moment(trace, tutor->position)->depth;
    size_t above = tutor->position;
    while (above > 0 && depth > 0 && trace_moment(trace, above)->depth >= depth) {
        above--;
    }
    tutor_go(tutor, above);
}

void tutor_next_result(Tutor *tutor) {
    const Trace *trace = tutor->course->trace;
    size_t next = tutor->position + 1;
    for (; next < trace->moments->len; next++) {
        const Moment *moment = trace_moment(trace, next);
        if (moment->kind == MOMENT_MATCHING
                ? moment->matching->frequent
                : moment->kind == MOMENT_CANDIDATE && moment->node != 0 &&
                      trace->nodes.items[moment->node].fate == FATE_REPORTED) {
            break;
        }
    }
    tutor_go(tutor, next);
}

void tutor_switch_method(Tutor *tutor) {
    Method method = tutor->course->teacher.method;
    if (method != METHOD_TREEMINER && method != METHOD_PATTERNMATCHER) {
        explorer_complain(tutor->explorer,
                          "TreeMiner and PatternMatcher mine embedded ordered subtrees only.");
        return;
    }
    tutor->query.algorithm = method == METHOD_TREEMINER ? LODE_PATTERNMATCHER : LODE_TREEMINER;
    tutor_trace(tutor, NULL);
}

void tutor_set_label_order(Tutor *tutor, const char *order) {
    g_free(tutor->label_order);
    tutor->label_order = g_strdup(order);
    tutor_trace(tutor, NULL);
}
