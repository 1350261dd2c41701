#include "mine/walk.h"

#include "mine/culprit.h"
#include "mine/schedule.h"

enum {
    OUTPUT_BATCH_BYTES = 60 << 10,
    VISITS_PER_CHECK = 32
};

/* A slow search still hands in its output this often. */
static const double OUTPUT_SECONDS = 0.05;

/* A pattern on the worker's path, and how far its children have been dealt with. */
typedef struct {
    CandidateList children;
    uint32_t next, end; /* what this worker has yet to visit */
    FilterMemo memo;
} Level;

typedef struct {
    const Pass *pass;
    Schedule *schedule;
    Culprit *culprits; /* by worker */
} Team;

typedef struct {
    Visitor visitor;
    Schedule *schedule;
    lode_job *job;
    Task *task;
    VECTOR(Level) levels; /* one for the empty pattern, and one for each step */
    size_t base;          /* the level that the task starts from */
    uint32_t visits;
    double last_output;
    Culprit *culprit;
} Worker;

static Level *top(Worker *worker) {
    return &worker->levels.items[worker->levels.count - 1];
}

static lode_status descend(Worker *worker, const Candidate *child) {
    Visitor *visitor = &worker->visitor;
    Level level = {.memo = top(worker)->memo};
    if (!VECTOR_PUSH(worker->job, &worker->levels, level) ||
        !step_path_push(worker->job, &visitor->path, &child->step)) {
        return LODE_OUT_OF_MEMORY;
    }
    return visitor->engine->push(visitor->cursor, child);
}

static void ascend(Worker *worker) {
    Visitor *visitor = &worker->visitor;
    worker->levels.count--;
    visitor->engine->pop(visitor->cursor);
    step_path_pop(&visitor->path);
    holders_retreat(&visitor->holders, visitor->path.steps.count);
}

static uint32_t find_child(const CandidateList *children, const Step *step) {
    uint32_t i = 0;
    while (i < children->count && !step_equal(&children->items[i].step, step)) {
        i++;
    }
    g_assert(i < children->count); /* engines give every worker the same tree */
    return i;
}

/* Moves to the pattern that `branches` start from, keeping the part of the path that is shared. */
static lode_status replay(Worker *worker, const Branches *branches) {
    const StepPath *path = &worker->visitor.path;
    size_t shared = 0;
    while (shared < MIN(path->steps.count, branches->step_count) &&
           step_equal(&path->steps.items[shared], &branches->steps[shared])) {
        shared++;
    }
    while (path->steps.count > shared) {
        ascend(worker);
    }
    if (!top(worker)->children.items) {
        TRY(visit_children_again(&worker->visitor, &top(worker)->children));
    }
    for (size_t i = shared; i < branches->step_count; i++) {
        const CandidateList *children = &top(worker)->children;
        TRY(descend(worker, &children->items[find_child(children, &branches->steps[i])]));
        TRY(visit_children_again(&worker->visitor, &top(worker)->children));
    }
    Level *level = top(worker);
    level->memo = branches->memo;
    level->next = find_child(&level->children, &branches->children.items[0].step);
    level->end = level->next + branches->children.count;
    for (uint32_t i = 0; i < branches->children.count; i++) {
        level->children.items[level->next + i].node = branches->children.items[i].node;
    }
    return LODE_OK;
}

/* Hands the children of level `depth` from `first` on to another task. */
static lode_status split_level(Worker *worker, size_t depth, uint32_t first) {
    Level *level = &worker->levels.items[depth];
    Branches branches = {worker->visitor.path.steps.items,
                         (uint32_t)depth,
                         level->memo,
                         {level->children.items + first, level->end - first}};
    level->end = first;
    return schedule_split(worker->schedule, worker->task, &branches);
}

/* Gives away the later half of the shallowest work, which is likely the largest. With `all`, gives
 * away everything. */
static lode_status share_work(Worker *worker, bool all) {
    for (size_t depth = worker->base; depth < worker->levels.count; depth++) {
        Level *level = &worker->levels.items[depth];
        while (level->end > level->next &&
               level->children.items[level->end - 1].node == LODE_NONE) {
            level->end--;
        }
        uint32_t left = level->end - level->next;
        if (all && left > 0) {
            TRY(split_level(worker, depth, level->next));
        } else if (left > (depth + 1 == worker->levels.count)) {
            return split_level(worker, depth, level->next + left / 2);
        }
    }
    return LODE_OK;
}

static void count_reported(Worker *worker) {
    job_count_patterns(worker->job, worker->visitor.reported);
    worker->visitor.reported = 0;
}

/* What is done between two patterns, besides mining. */
static lode_status cooperate(Worker *worker) {
    Bytes *output = &worker->visitor.output;
    bool due = output->count >= OUTPUT_BATCH_BYTES;
    if (++worker->visits % VISITS_PER_CHECK == 0) {
        TRY(job_poll(worker->job));
        if (output->count > 0 || worker->visitor.reported > 0) {
            double seconds = lode_job_progress(worker->job).seconds;
            if (seconds - worker->last_output > OUTPUT_SECONDS) {
                worker->last_output = seconds;
                due = output->count > 0;
                count_reported(worker);
            }
        }
    }
    if (due && !schedule_emit(worker->schedule, worker->task, output)) {
        return share_work(worker, true);
    }
    const atomic_int *demand = schedule_demand(worker->schedule);
    return atomic_load_explicit(demand, memory_order_relaxed) ? share_work(worker, false) : LODE_OK;
}

static lode_status visit(Worker *worker, const Candidate *arrival) {
    Level *level = top(worker);
    if (arrival) {
        TRY(culprit_consider(worker->culprit, &worker->visitor, arrival->support));
    }
    TRY(visit_pattern(&worker->visitor, arrival, &level->memo, &level->children));
    level->end = level->children.count;
    return cooperate(worker);
}

static lode_status run_task(Worker *worker) {
    const Branches *branches = task_branches(worker->task);
    worker->base = branches->step_count;
    TRY(branches->children.count > 0 ? replay(worker, branches) : visit(worker, NULL));
    for (;;) {
        Level *level = top(worker);
        if (level->next < level->end) {
            const Candidate *child = &level->children.items[level->next++];
            if (child->node != LODE_NONE) {
                TRY(descend(worker, child));
                TRY(visit(worker, child));
            }
        } else if (worker->levels.count - 1 > worker->base) {
            ascend(worker);
        } else {
            return LODE_OK;
        }
    }
}

static lode_status worker_start(Worker *worker) {
    Visitor *visitor = &worker->visitor;
    const Setup *setup = visitor->pass->setup;
    if (setup->plan->filter) {
        visitor->filter = filter_run_new(setup->plan->filter, setup->job);
    }
    if ((setup->plan->filter && !visitor->filter) ||
        !VECTOR_PUSH(worker->job, &worker->levels, (Level){0})) {
        return LODE_OUT_OF_MEMORY;
    }
    return visitor->engine->cursor_new(setup->mined.index, &visitor->cursor);
}

static void worker_free(Worker *worker) {
    Visitor *visitor = &worker->visitor;
    if (visitor->cursor) {
        visitor->engine->cursor_free(visitor->cursor);
    }
    if (visitor->filter) {
        filter_run_free(visitor->filter);
    }
    holders_free(&visitor->holders);
    step_path_free(worker->job, &visitor->path);
    VECTOR_FREE(worker->job, &visitor->output);
    VECTOR_FREE(worker->job, &worker->levels);
}

static void work(void *context, unsigned number) {
    Team *team = context;
    const Setup *setup = team->pass->setup;
    Worker worker = {.visitor = {.pass = team->pass,
                                 .number = number,
                                 .engine = setup->mined.engine,
                                 .holders = {.setup = setup}},
                     .schedule = team->schedule,
                     .job = setup->job,
                     .culprit = &team->culprits[number]};
    while ((worker.task = schedule_take(team->schedule))) {
        lode_status status = worker.visitor.cursor ? LODE_OK : worker_start(&worker);
        if (status == LODE_OK) {
            status = run_task(&worker);
        }
        count_reported(&worker);
        if (worker.visitor.output.count > 0) {
            schedule_emit(team->schedule, worker.task, &worker.visitor.output);
        }
        schedule_finish(team->schedule, worker.task, status);
    }
    worker_free(&worker);
}

lode_status walk_search_tree(const Pass *pass) {
    const Setup *setup = pass->setup;
    if (!setup->mined.index) {
        return LODE_OK;
    }
    unsigned threads = pass->guide && pass->guide->textbook ? 1 : job_threads(setup->job);
    Team team = {pass, schedule_new(pass->sink, setup->job), NULL};
    if (!team.schedule) {
        return LODE_OUT_OF_MEMORY;
    }
    team.culprits = g_new0(Culprit, threads);
    job_run_parallel(threads, work, &team);
    lode_status status = schedule_close(team.schedule);
    if (status == LODE_OUT_OF_MEMORY || status == LODE_OUT_OF_TIME) {
        culprit_explain(team.culprits, threads, setup);
    }
    g_free(team.culprits);
    return status;
}
