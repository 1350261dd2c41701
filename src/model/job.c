#include "model/job.h"

#include "model/machine.h"

#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

enum {
    WORKER_STACK_BYTES = 4 << 20,
    HUGE_PAGE_BYTES = 2 << 20
};

struct lode_job {
    lode_job_options options;
    double started;
    _Atomic bool timed;
    _Atomic lode_status stopped;
    _Atomic bool paused;
    pthread_mutex_t lock; /* guards `message`, the notes and `resumed` */
    pthread_cond_t resumed;
    GString *message;
    /* Written often, so kept off the cache line that job_poll reads. */
    char padding[64];
    _Atomic size_t memory;
    _Atomic uint64_t records, patterns;
};

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

lode_job *job_new_unlimited(void) {
    lode_job *job = g_new0(lode_job, 1);
    job->options = (lode_job_options){.threads = 1, .memory = SIZE_MAX / 2};
    job->started = now();
    job->message = g_string_new("");
    pthread_mutex_init(&job->lock, NULL);
    pthread_cond_init(&job->resumed, NULL);
    return job;
}

lode_job *lode_job_new(const lode_job_options *options) {
    lode_job *job = job_new_unlimited();
    job->options = options ? *options : (lode_job_options){0};
    if (job->options.threads == 0) {
        job->options.threads = machine_cores();
    }
    job->options.memory = machine_memory_budget(job->options.memory);
    job->timed = job->options.time_limit > 0;
    return job;
}

void lode_job_free(lode_job *job) {
    if (job) {
        g_string_free(job->message, TRUE);
        pthread_cond_destroy(&job->resumed);
        pthread_mutex_destroy(&job->lock);
        g_free(job);
    }
}

void job_stop(lode_job *job, lode_status status) {
    lode_status running = LODE_OK;
    atomic_compare_exchange_strong(&job->stopped, &running, status);
}

void job_resume(lode_job *job) {
    job->stopped = LODE_OK;
}

void job_reopen(lode_job *job) {
    job->timed = false;
    job_resume(job);
}

void lode_job_cancel(lode_job *job) {
    job_stop(job, LODE_CANCELLED);
    /* Waking takes a lock, which a signal handler must not: a program that pauses a job cancels it
     * from a thread. */
    if (job->paused) {
        lode_job_pause(job, false);
    }
}

void lode_job_pause(lode_job *job, bool paused) {
    pthread_mutex_lock(&job->lock);
    job->paused = paused;
    pthread_cond_broadcast(&job->resumed);
    pthread_mutex_unlock(&job->lock);
}

lode_status job_poll(lode_job *job) {
    if (atomic_load_explicit(&job->paused, memory_order_relaxed)) {
        pthread_mutex_lock(&job->lock);
        while (job->paused && job->stopped == LODE_OK) {
            pthread_cond_wait(&job->resumed, &job->lock);
        }
        pthread_mutex_unlock(&job->lock);
    }
    if (job->timed && now() - job->started > job->options.time_limit) {
        job_stop(job, LODE_OUT_OF_TIME);
    }
    return atomic_load_explicit(&job->stopped, memory_order_relaxed);
}

lode_progress lode_job_progress(const lode_job *job) {
    return (lode_progress){job->records, job->patterns, job->memory, now() - job->started};
}

const char *lode_job_message(const lode_job *job) {
    static const char *const reasons[] = {
        [LODE_OUT_OF_MEMORY] = "the memory limit was reached",
        [LODE_OUT_OF_TIME] = "the time limit was reached",
        [LODE_CANCELLED] = "interrupted",
    };
    const char *reason = reasons[job->stopped];
    return job->message->len == 0 && reason ? reason : job->message->str;
}

lode_status job_fail(lode_job *job, lode_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pthread_mutex_lock(&job->lock);
    if (job->message->len == 0) {
        g_string_vprintf(job->message, format, arguments);
    }
    pthread_mutex_unlock(&job->lock);
    va_end(arguments);
    return status;
}

void job_explain(lode_job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pthread_mutex_lock(&job->lock);
    if (job->message->len == 0) {
        g_string_assign(job->message, lode_job_message(job));
    }
    g_string_append_vprintf(job->message, format, arguments);
    pthread_mutex_unlock(&job->lock);
    va_end(arguments);
}

void job_note(lode_job *job, const char *format, ...) {
    if (!job->options.note) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    pthread_mutex_lock(&job->lock);
    job->options.note(job->options.context, text);
    pthread_mutex_unlock(&job->lock);
    g_free(text);
}

unsigned job_threads(const lode_job *job) {
    return job->options.threads;
}

size_t job_memory_limit(const lode_job *job) {
    return job->options.memory;
}

double job_time_limit(const lode_job *job) {
    return job->options.time_limit;
}

void job_count_records(lode_job *job, uint64_t more) {
    job->records += more;
}

void job_count_patterns(lode_job *job, int64_t more) {
    job->patterns += (uint64_t)more;
}

bool job_charge(lode_job *job, size_t bytes) {
    size_t used = job->memory;
    do {
        if (used > job->options.memory || bytes > job->options.memory - used) {
            job_stop(job, LODE_OUT_OF_MEMORY);
            return false;
        }
    } while (!atomic_compare_exchange_weak(&job->memory, &used, used + bytes));
    return true;
}

void job_refund(lode_job *job, size_t bytes) {
    /* A block may have been charged to an earlier job. */
    size_t used = job->memory;
    while (!atomic_compare_exchange_weak(&job->memory, &used, used - MIN(used, bytes))) {
    }
}

/* The miners read large arrays at random, which on small pages costs a TLB miss each time. */
static void prefer_huge_pages(void *block, size_t bytes) {
    if (bytes >= HUGE_PAGE_BYTES * (size_t)2) {
        size_t offset = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)block - offset, malloc_usable_size(block) + offset, MADV_HUGEPAGE);
    }
}

static void *resize(lode_job *job, void *block, size_t count, size_t size, bool zeroed) {
    size_t bytes = 0, had = malloc_usable_size(block);
    if (!g_size_checked_mul(&bytes, count, size)) {
        bytes = SIZE_MAX;
    }
    bytes = MAX(bytes, 1);
    size_t more = bytes > had ? bytes - had : 0;
    if (!job_charge(job, more)) {
        return NULL;
    }
    void *resized = zeroed ? calloc(1, bytes) : realloc(block, bytes);
    if (!resized) {
        job_refund(job, more);
        job_stop(job, LODE_OUT_OF_MEMORY);
        return NULL;
    }
    prefer_huge_pages(resized, bytes);
    job->memory += malloc_usable_size(resized);
    job_refund(job, had + more);
    return resized;
}

void *job_alloc(lode_job *job, size_t count, size_t size) {
    return resize(job, NULL, count, size, true);
}

void *job_realloc(lode_job *job, void *block, size_t count, size_t size) {
    return resize(job, block, count, size, false);
}

void job_free(lode_job *job, void *block) {
    job_refund(job, malloc_usable_size(block));
    free(block);
}

typedef struct {
    void (*work)(void *context, unsigned worker);
    void *context;
    unsigned number;
    pthread_t thread;
} Helper;

static void *run_helper(void *argument) {
    Helper *helper = argument;
    helper->work(helper->context, helper->number);
    return NULL;
}

void job_run_parallel(unsigned count, void (*work)(void *context, unsigned worker), void *context) {
    Helper *helpers = g_new(Helper, count);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, WORKER_STACK_BYTES);
    unsigned started = 1;
    for (; started < count; started++) {
        helpers[started] = (Helper){.work = work, .context = context, .number = started};
        if (pthread_create(&helpers[started].thread, &attributes, run_helper, &helpers[started])) {
            break;
        }
    }
    pthread_attr_destroy(&attributes);
    work(context, 0);
    for (unsigned i = 1; i < started; i++) {
        pthread_join(helpers[i].thread, NULL);
    }
    g_free(helpers);
}
