#include "mine/schedule.h"

#include <pthread.h>
#include <string.h>

/* How much waiting output may stand before a task that runs, for each thread. */
enum {
    WINDOW_PER_THREAD = 1 << 20,
    WINDOWS_IN_ALL = 8
};

typedef struct Output {
    struct Output *next;
    Bytes bytes;
} Output;

typedef enum {
    TASK_WAITING,
    TASK_RUNNING,
    TASK_DONE
} TaskState;

struct Task {
    Task *next;
    TaskState state;
    Output *first_output, *last_output;
    size_t waiting_bytes;
    Branches branches;
};

struct Schedule {
    const Sink *sink;
    lode_job *job;
    size_t window;
    atomic_int demand;
    char padding[64]; /* every worker reads `demand` at every pattern */
    pthread_mutex_t lock;
    pthread_cond_t changed;
    Task *head;
    int idle_workers;
    size_t waiting_bytes;
    Output *spares; /* delivered, and kept for their memory */
    bool delivering, sink_failed;
    lode_status status;
};

Schedule *schedule_new(const Sink *sink, lode_job *job) {
    Schedule *schedule = job_alloc(job, 1, sizeof *schedule);
    Task *whole = job_alloc(job, 1, sizeof *whole);
    if (!schedule || !whole) {
        job_free(job, schedule);
        job_free(job, whole);
        return NULL;
    }
    schedule->sink = sink;
    schedule->job = job;
    schedule->window = MIN((size_t)WINDOW_PER_THREAD * job_threads(job),
                           job_memory_limit(job) / 4 / WINDOWS_IN_ALL);
    schedule->head = whole;
    pthread_mutex_init(&schedule->lock, NULL);
    pthread_cond_init(&schedule->changed, NULL);
    return schedule;
}

const Branches *task_branches(const Task *task) {
    return &task->branches;
}

const atomic_int *schedule_demand(const Schedule *schedule) {
    return &schedule->demand;
}

static void fail(Schedule *schedule, lode_status status) {
    if (schedule->status == LODE_OK) {
        schedule->status = status;
    }
    job_stop(schedule->job, status);
    pthread_cond_broadcast(&schedule->changed);
}

static bool congested(const Schedule *schedule) {
    return schedule->waiting_bytes > schedule->window * WINDOWS_IN_ALL;
}

/* The first task that is near enough to the head to run, and is `wanted` or else waiting. `ready`
 * counts the waiting ones passed on the way. */
static Task *find_near(const Schedule *schedule, const Task *wanted, int *ready) {
    size_t ahead = 0;
    Task *found = NULL;
    for (Task *task = schedule->head; task; task = task->next) {
        ahead += task->waiting_bytes;
        if (task != schedule->head && (ahead > schedule->window || congested(schedule))) {
            break;
        }
        *ready += task->state == TASK_WAITING;
        if (!found && (wanted ? task == wanted : task->state == TASK_WAITING)) {
            found = task;
        }
    }
    return found;
}

static void update_demand(Schedule *schedule) {
    int ready = 0;
    if (schedule->idle_workers > 0) {
        find_near(schedule, NULL, &ready);
    }
    /* A task split off the head is near only while the head's own output keeps up. */
    bool splitting_helps =
        schedule->head && !congested(schedule) && schedule->head->waiting_bytes <= schedule->window;
    int demand = splitting_helps ? MAX(schedule->idle_workers - ready, 0) : 0;
    atomic_store_explicit(&schedule->demand, demand, memory_order_relaxed);
}

static void announce(Schedule *schedule) {
    update_demand(schedule);
    pthread_cond_broadcast(&schedule->changed);
}

/* Called with the lock, which it lets go of while the sink works. */
static void deliver_one(Schedule *schedule, Task *task) {
    Output *output = task->first_output;
    task->first_output = output->next;
    if (!schedule->sink_failed) {
        pthread_mutex_unlock(&schedule->lock);
        const Sink *sink = schedule->sink;
        lode_status status = sink->deliver(sink->context, output->bytes.items, output->bytes.count);
        pthread_mutex_lock(&schedule->lock);
        if (status != LODE_OK) {
            schedule->sink_failed = true;
            schedule->status = status;
            fail(schedule, status);
        }
    }
    task->waiting_bytes -= output->bytes.count;
    schedule->waiting_bytes -= output->bytes.count;
    output->bytes.count = 0;
    output->next = schedule->spares;
    schedule->spares = output;
}

static void deliver_in_order(Schedule *schedule) {
    if (schedule->delivering) {
        return;
    }
    schedule->delivering = true;
    for (Task *head; (head = schedule->head) && (head->first_output || head->state == TASK_DONE);) {
        if (head->first_output) {
            deliver_one(schedule, head);
        } else {
            schedule->head = head->next;
            job_free(schedule->job, head);
        }
        announce(schedule);
    }
    schedule->delivering = false;
}

Task *schedule_take(Schedule *schedule) {
    pthread_mutex_lock(&schedule->lock);
    Task *task = NULL;
    schedule->idle_workers++;
    while (schedule->head && schedule->status == LODE_OK) {
        int ready = 0;
        task = find_near(schedule, NULL, &ready);
        if (task) {
            task->state = TASK_RUNNING;
            break;
        }
        update_demand(schedule);
        pthread_cond_wait(&schedule->changed, &schedule->lock);
    }
    schedule->idle_workers--;
    update_demand(schedule);
    pthread_mutex_unlock(&schedule->lock);
    return task;
}

lode_status schedule_split(Schedule *schedule, Task *task, const Branches *branches) {
    size_t step_bytes = branches->step_count * sizeof(Step);
    size_t child_bytes = branches->children.count * sizeof(Candidate);
    Task *later = job_alloc(schedule->job, 1, sizeof *later + child_bytes + step_bytes);
    if (!later) {
        return LODE_OUT_OF_MEMORY;
    }
    char *copies = (char *)(later + 1);
    later->branches = *branches;
    later->branches.children.items = memcpy(copies, branches->children.items, child_bytes);
    if (step_bytes > 0) {
        later->branches.steps = memcpy(copies + child_bytes, branches->steps, step_bytes);
    }
    pthread_mutex_lock(&schedule->lock);
    later->next = task->next;
    task->next = later;
    announce(schedule);
    pthread_mutex_unlock(&schedule->lock);
    return LODE_OK;
}

static void queue_output(Schedule *schedule, Task *task, Bytes *bytes) {
    Output *output = schedule->spares;
    if (output) {
        schedule->spares = output->next;
    } else {
        /* Outside the budget, so that a search that has run out can still hand in what it found. */
        output = g_new0(Output, 1);
    }
    Bytes spare = output->bytes;
    *output = (Output){.bytes = *bytes};
    *bytes = spare;
    *(task->first_output ? &task->last_output->next : &task->first_output) = output;
    task->last_output = output;
    task->waiting_bytes += output->bytes.count;
    schedule->waiting_bytes += output->bytes.count;
}

bool schedule_emit(Schedule *schedule, Task *task, Bytes *output) {
    pthread_mutex_lock(&schedule->lock);
    queue_output(schedule, task, output);
    deliver_in_order(schedule);
    /* While another worker is held up in a slow sink, this one would only pile up more. */
    while (schedule->delivering && schedule->status == LODE_OK &&
           (task->waiting_bytes > schedule->window || congested(schedule))) {
        update_demand(schedule);
        pthread_cond_wait(&schedule->changed, &schedule->lock);
    }
    int ready = 0;
    bool near = find_near(schedule, task, &ready) != NULL;
    pthread_mutex_unlock(&schedule->lock);
    return near;
}

/* Tasks that left no output need no place in the order. */
static void drop_empty_tasks(Schedule *schedule) {
    for (Task *task = schedule->head; task && task->next;) {
        Task *next = task->next;
        if (next->state == TASK_DONE && !next->first_output) {
            task->next = next->next;
            job_free(schedule->job, next);
        } else {
            task = next;
        }
    }
}

void schedule_finish(Schedule *schedule, Task *task, lode_status status) {
    pthread_mutex_lock(&schedule->lock);
    task->state = TASK_DONE;
    if (status != LODE_OK) {
        fail(schedule, status);
    }
    drop_empty_tasks(schedule);
    deliver_in_order(schedule);
    pthread_mutex_unlock(&schedule->lock);
}

lode_status schedule_close(Schedule *schedule) {
    pthread_mutex_lock(&schedule->lock);
    for (Task *task = schedule->head; task; task = task->next) {
        task->state = TASK_DONE;
    }
    deliver_in_order(schedule);
    pthread_mutex_unlock(&schedule->lock);
    while (schedule->spares) {
        Output *spare = schedule->spares;
        schedule->spares = spare->next;
        VECTOR_FREE(schedule->job, &spare->bytes);
        g_free(spare);
    }
    lode_status status = schedule->status;
    pthread_cond_destroy(&schedule->changed);
    pthread_mutex_destroy(&schedule->lock);
    job_free(schedule->job, schedule);
    return status;
}
