#include "explorer/miner_thread.h"

#include "model/machine.h"

#include <pthread.h>
#include <time.h>

struct Miner {
    MinerSettings settings;
    const Tasks *tasks;
    pthread_t thread, search_thread;
    SearchOrder order;
    bool has_search_thread;

    pthread_mutex_t lock; /* guards all that follows */
    pthread_cond_t changed;
    Question waiting; /* asked, and not yet taken up */
    bool quitting;
    SearchState wish;
    gint64 started, paused_at; /* in microseconds */
    lode_job *own_job, *search_job;
    bool own_job_is_interim, search_ended, seen_paused;
    lode_status search_status;
    Result *fresh;
    SearchStatus status;
};

static bool superseded(const Miner *miner) {
    return miner->waiting.binding || miner->quitting;
}

/* Brings the running jobs into line with what is wanted now. */
static void steer_jobs(Miner *miner) {
    if (miner->own_job &&
        (superseded(miner) || (miner->own_job_is_interim && miner->search_ended))) {
        lode_job_cancel(miner->own_job);
    }
    if (miner->search_job && (superseded(miner) || miner->wish == SEARCH_STOPPED)) {
        lode_job_cancel(miner->search_job);
    } else if (miner->search_job) {
        lode_job_pause(miner->search_job, miner->wish == SEARCH_PAUSED);
    }
    pthread_cond_broadcast(&miner->changed);
}

static Question take_question(Miner *miner) {
    pthread_mutex_lock(&miner->lock);
    while (!superseded(miner)) {
        pthread_cond_wait(&miner->changed, &miner->lock);
    }
    Question question = miner->waiting;
    miner->waiting.binding = NULL;
    pthread_mutex_unlock(&miner->lock);
    return question;
}

static void *run_miner(void *argument) {
    Miner *miner = argument;
    Shelf shelf = {0};
    for (Question question; (question = take_question(miner)).binding;) {
        answer_question(miner, &miner->settings, &shelf, &question);
        binding_release(question.binding);
    }
    shelf_clear(&shelf);
    return NULL;
}

static void destroy(Miner *miner) {
    result_release(miner->fresh);
    g_free(miner->status.message);
    pthread_cond_destroy(&miner->changed);
    pthread_mutex_destroy(&miner->lock);
    g_free(miner);
}

Miner *miner_new(const lode_job_options *limits, bool mines_ahead, const Tasks *tasks) {
    Miner *miner = g_new0(Miner, 1);
    miner->settings = (MinerSettings){machine_memory_budget(limits->memory), limits->threads,
                                      limits->time_limit, mines_ahead};
    miner->tasks = tasks;
    pthread_mutex_init(&miner->lock, NULL);
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&miner->changed, &attributes);
    pthread_condattr_destroy(&attributes);
    if (pthread_create(&miner->thread, NULL, run_miner, miner) != 0) {
        destroy(miner);
        return NULL;
    }
    return miner;
}

void miner_free(Miner *miner) {
    pthread_mutex_lock(&miner->lock);
    miner->quitting = true;
    steer_jobs(miner);
    pthread_mutex_unlock(&miner->lock);
    pthread_join(miner->thread, NULL);
    destroy(miner);
}

static bool has_ended(const SearchStatus *status) {
    return status->state == SEARCH_COMPLETE || status->state == SEARCH_STOPPED;
}

static double seconds_spent(const Miner *miner) {
    gint64 until = miner->wish == SEARCH_PAUSED ? miner->paused_at : g_get_monotonic_time();
    return (double)(until - miner->started) / G_USEC_PER_SEC;
}

static void replace_question(Miner *miner, const Question *question, bool reorders) {
    pthread_mutex_lock(&miner->lock);
    Binding *unanswered = miner->waiting.binding;
    Result *unseen = g_steal_pointer(&miner->fresh);
    miner->waiting = (Question){binding_hold(question->binding), question->sort};
    if (!reorders) {
        miner->wish = SEARCH_MINING;
        miner->status.cause = LODE_OK;
        g_free(g_steal_pointer(&miner->status.message));
    } else if (miner->status.state == SEARCH_STOPPED) {
        miner->wish = SEARCH_STOPPED;
    }
    miner->started = miner->paused_at = g_get_monotonic_time();
    miner->status.state = SEARCH_MINING;
    miner->status.ahead = 0;
    steer_jobs(miner);
    pthread_mutex_unlock(&miner->lock);
    binding_release(unanswered);
    result_release(unseen);
}

void miner_ask(Miner *miner, const Question *question) {
    replace_question(miner, question, false);
}

void miner_reorder(Miner *miner, const Question *question) {
    replace_question(miner, question, true);
}

void miner_steer(Miner *miner, SearchState state) {
    pthread_mutex_lock(&miner->lock);
    if (!has_ended(&miner->status) && miner->wish != SEARCH_STOPPED) {
        gint64 now = g_get_monotonic_time();
        miner->started += miner->wish == SEARCH_PAUSED ? now - miner->paused_at : 0;
        miner->paused_at = now;
        miner->wish = state;
        miner->seen_paused = false;
        steer_jobs(miner);
    }
    pthread_mutex_unlock(&miner->lock);
}

Result *miner_collect(Miner *miner, SearchStatus *status) {
    g_free(status->message);
    pthread_mutex_lock(&miner->lock);
    *status = miner->status;
    status->message = g_strdup(miner->status.message);
    status->budget = miner->settings.budget;
    if (!has_ended(status)) {
        status->seconds = seconds_spent(miner);
        status->state = miner->wish == SEARCH_PAUSED ? SEARCH_PAUSED : SEARCH_MINING;
    }
    Result *result = g_steal_pointer(&miner->fresh);
    pthread_mutex_unlock(&miner->lock);
    return result;
}

bool miner_superseded(Miner *miner) {
    return !miner_rest(miner, 0);
}

static struct timespec time_after(double seconds) {
    gint64 then = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
    return (struct timespec){then / G_USEC_PER_SEC, then % G_USEC_PER_SEC * 1000};
}

bool miner_rest(Miner *miner, double seconds) {
    struct timespec deadline = time_after(seconds);
    pthread_mutex_lock(&miner->lock);
    while (seconds > 0 && !superseded(miner) &&
           pthread_cond_timedwait(&miner->changed, &miner->lock, &deadline) == 0) {
    }
    bool rested = !superseded(miner);
    pthread_mutex_unlock(&miner->lock);
    return rested;
}

double miner_seconds(Miner *miner) {
    pthread_mutex_lock(&miner->lock);
    double seconds = seconds_spent(miner);
    pthread_mutex_unlock(&miner->lock);
    return seconds;
}

static lode_job *new_job(const Miner *miner, size_t memory, double time_limit) {
    return lode_job_new(&(lode_job_options){
        .threads = miner->settings.threads, .memory = MAX(memory, 1), .time_limit = time_limit});
}

lode_job *miner_begin_job(Miner *miner, size_t memory, bool interim) {
    lode_job *job = new_job(miner, memory, 0);
    pthread_mutex_lock(&miner->lock);
    miner->own_job = job;
    miner->own_job_is_interim = interim;
    steer_jobs(miner);
    pthread_mutex_unlock(&miner->lock);
    return job;
}

void miner_end_job(Miner *miner) {
    pthread_mutex_lock(&miner->lock);
    lode_job_free(g_steal_pointer(&miner->own_job));
    pthread_mutex_unlock(&miner->lock);
}

static void note_search_end(Miner *miner, lode_status status) {
    pthread_mutex_lock(&miner->lock);
    miner->search_status = status;
    miner->search_ended = true;
    steer_jobs(miner);
    pthread_mutex_unlock(&miner->lock);
}

static void *run_search(void *argument) {
    Miner *miner = argument;
    const SearchOrder *order = &miner->order;
    note_search_end(miner,
                    store_search(order->store, order->threshold, order->floor, miner->search_job));
    return NULL;
}

void miner_begin_search(Miner *miner, const SearchOrder *order) {
    lode_job *job = new_job(miner, order->memory, order->time_limit);
    miner->order = *order;
    pthread_mutex_lock(&miner->lock);
    miner->search_job = job;
    miner->search_ended = miner->seen_paused = false;
    steer_jobs(miner);
    pthread_mutex_unlock(&miner->lock);
    miner->has_search_thread = pthread_create(&miner->search_thread, NULL, run_search, miner) == 0;
    if (!miner->has_search_thread) {
        note_search_end(miner, job_fail(job, LODE_OUT_OF_MEMORY, "no thread could be started"));
    }
}

bool miner_await_search(Miner *miner, double seconds) {
    struct timespec deadline = time_after(seconds);
    pthread_mutex_lock(&miner->lock);
    while (!miner->search_ended && miner->wish != SEARCH_PAUSED &&
           pthread_cond_timedwait(&miner->changed, &miner->lock, &deadline) == 0) {
    }
    /* A paused search is looked at straight away, just once, and then costs nothing. */
    while (!miner->search_ended && miner->wish == SEARCH_PAUSED && miner->seen_paused) {
        pthread_cond_wait(&miner->changed, &miner->lock);
    }
    miner->seen_paused = miner->wish == SEARCH_PAUSED;
    bool running = !miner->search_ended;
    pthread_mutex_unlock(&miner->lock);
    return running;
}

lode_status miner_end_search(Miner *miner, char **message) {
    pthread_mutex_lock(&miner->lock);
    if (!miner->search_ended) {
        lode_job_cancel(miner->search_job);
    }
    pthread_mutex_unlock(&miner->lock);
    if (miner->has_search_thread) {
        pthread_join(miner->search_thread, NULL);
    }
    pthread_mutex_lock(&miner->lock);
    lode_job *job = g_steal_pointer(&miner->search_job);
    lode_status status = miner->search_status;
    pthread_mutex_unlock(&miner->lock);
    g_free(*message);
    *message = g_strdup(lode_job_message(job));
    lode_job_free(job);
    return status;
}

static void take_status(Miner *miner, const SearchStatus *status) {
    SearchStatus last = miner->status;
    /* A new order does not change why the search was stopped. */
    const SearchStatus *reason =
        last.cause != LODE_OK && status->state != SEARCH_COMPLETE ? &last : status;
    miner->status = *status;
    miner->status.cause = reason->cause;
    miner->status.message = g_strdup(reason->message);
    miner->status.seconds = has_ended(&last) ? last.seconds : seconds_spent(miner);
    g_free(last.message);
    if (status->state == SEARCH_COMPLETE) {
        miner->wish = SEARCH_MINING;
    }
}

void miner_publish(Miner *miner, Result *result, const SearchStatus *status) {
    Result *unseen = result;
    pthread_mutex_lock(&miner->lock);
    if (!superseded(miner)) {
        if (result) {
            unseen = miner->fresh;
            miner->fresh = result;
        }
        take_status(miner, status);
    }
    pthread_mutex_unlock(&miner->lock);
    result_release(unseen);
    tasks_wake(miner->tasks);
}
