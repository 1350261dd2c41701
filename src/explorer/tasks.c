#include "explorer/tasks.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

struct Tasks {
    lode_job_options limits;
    int pipe[2];
    GPtrArray *running;
};

struct Task {
    Tasks *tasks;
    Task **slot; /* NULL once cancelled */
    const TaskType *type;
    void *owner, *work;
    lode_job *job;
    GString *notes;
    pthread_t thread;
    bool has_thread;
    lode_status status;
    _Atomic bool ended;
};

void gather_note(void *context, const char *text) {
    GString *notes = context;
    g_string_append_printf(notes, "%s%s", notes->len ? "\n" : "", text);
}

Tasks *tasks_new(const lode_job_options *limits) {
    Tasks *tasks = g_new0(Tasks, 1);
    if (pipe2(tasks->pipe, O_NONBLOCK | O_CLOEXEC) != 0) {
        g_free(tasks);
        return NULL;
    }
    tasks->limits = (lode_job_options){.threads = limits->threads, .memory = limits->memory};
    tasks->running = g_ptr_array_new();
    return tasks;
}

static void *run_task(void *argument) {
    Task *task = argument;
    task->status = task->type->run(task->work, task->job);
    task->ended = true;
    tasks_wake(task->tasks);
    return NULL;
}

static void end_task(Task *task) {
    if (task->has_thread) {
        pthread_join(task->thread, NULL);
    }
    if (task->slot) {
        *task->slot = NULL;
        TaskEnd end = {task->status, lode_job_message(task->job), task->notes->str};
        task->type->finish(task->owner, task->work, &end);
    }
    task->type->free(task->work);
    lode_job_free(task->job);
    g_string_free(task->notes, TRUE);
    g_free(task);
}

void tasks_free(Tasks *tasks) {
    for (unsigned i = 0; i < tasks->running->len; i++) {
        Task *task = tasks->running->pdata[i];
        task_cancel(task->slot ? task->slot : &task);
    }
    for (unsigned i = 0; i < tasks->running->len; i++) {
        end_task(tasks->running->pdata[i]);
    }
    g_ptr_array_free(tasks->running, TRUE);
    close(tasks->pipe[0]);
    close(tasks->pipe[1]);
    g_free(tasks);
}

void task_start(Tasks *tasks, Task **slot, const TaskType *type, void *owner, void *work) {
    task_cancel(slot);
    Task *task = *slot = g_new(Task, 1);
    *task = (Task){tasks, slot, type, owner, work, .notes = g_string_new("")};
    lode_job_options options = tasks->limits;
    options.note = gather_note;
    options.context = task->notes;
    task->job = lode_job_new(&options);
    g_ptr_array_add(tasks->running, task);
    task->has_thread = pthread_create(&task->thread, NULL, run_task, task) == 0;
    if (!task->has_thread) {
        task->status = job_fail(task->job, LODE_OUT_OF_MEMORY, "no thread could be started");
        task->ended = true;
        tasks_wake(tasks);
    }
}

void task_cancel(Task **slot) {
    if (*slot) {
        lode_job_cancel((*slot)->job);
        (*slot)->slot = NULL;
        *slot = NULL;
    }
}

lode_progress task_progress(const Task *task) {
    return lode_job_progress(task->job);
}

int tasks_descriptor(const Tasks *tasks) {
    return tasks->pipe[0];
}

void tasks_wake(const Tasks *tasks) {
    int saved = errno;
    /* It fails only if the pipe is full, and then the reader wakes anyway. */
    if (write(tasks->pipe[1], "", 1) < 0) {
        errno = saved;
    }
}

void tasks_collect(Tasks *tasks) {
    char wakes[256];
    while (read(tasks->pipe[0], wakes, sizeof wakes) > 0) {
    }
    for (unsigned i = 0; i < tasks->running->len;) {
        Task *task = tasks->running->pdata[i];
        if (task->ended) {
            end_task(g_ptr_array_steal_index(tasks->running, i));
        } else {
            i++;
        }
    }
}
