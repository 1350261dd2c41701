#include "cli/console.h"

#include "model/text.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    TICK_NANOSECONDS = 250 * 1000 * 1000,
    SECOND_NANOSECONDS = 1000 * 1000 * 1000,
};

void console_init(Console *console) {
    *console = (Console){.activity = "working"};
    pthread_mutex_init(&console->lock, NULL);
    pthread_cond_init(&console->woken, NULL);
}

void console_free(Console *console) {
    console_stop_progress(console);
    pthread_cond_destroy(&console->woken);
    pthread_mutex_destroy(&console->lock);
}

static void clear_line(Console *console) {
    if (console->line_shown) {
        fputs("\r\033[K", stderr);
        console->line_shown = false;
    }
}

static void show_line(Console *console) {
    lode_progress progress = lode_job_progress(console->job);
    ShortText amount = progress.patterns > 0 ? text_count(progress.patterns, "pattern")
                                             : text_count(progress.records, "record");
    fprintf(stderr, "\r%s: %s, %.0f s, %s\033[K", console->activity, amount.text, progress.seconds,
            text_size(progress.memory).text);
    console->line_shown = true;
}

static void *tick(void *context) {
    Console *console = context;
    pthread_mutex_lock(&console->lock);
    while (console->job) {
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_nsec += TICK_NANOSECONDS;
        until.tv_sec += until.tv_nsec / SECOND_NANOSECONDS;
        until.tv_nsec %= SECOND_NANOSECONDS;
        pthread_cond_timedwait(&console->woken, &console->lock, &until);
        bool in_foreground = tcgetpgrp(STDERR_FILENO) == getpgrp();
        if (console->job && in_foreground) {
            show_line(console);
        }
    }
    clear_line(console);
    pthread_mutex_unlock(&console->lock);
    return NULL;
}

void console_start_progress(Console *console, const lode_job *job) {
    if (!isatty(STDERR_FILENO) || g_strcmp0(g_getenv("TERM"), "dumb") == 0) {
        return;
    }
    console->job = job;
    if (pthread_create(&console->thread, NULL, tick, console) != 0) {
        console->job = NULL;
    }
}

void console_stop_progress(Console *console) {
    pthread_mutex_lock(&console->lock);
    bool running = console->job != NULL;
    console->job = NULL;
    pthread_cond_signal(&console->woken);
    pthread_mutex_unlock(&console->lock);
    if (running) {
        pthread_join(console->thread, NULL);
    }
}

void console_set_activity(Console *console, const char *activity) {
    pthread_mutex_lock(&console->lock);
    console->activity = activity;
    pthread_mutex_unlock(&console->lock);
}

void console_say(Console *console, const char *prefix, const char *text) {
    g_autofree char *safe = text_safe_lines(text);
    if (console) {
        pthread_mutex_lock(&console->lock);
        clear_line(console);
    }
    fprintf(stderr, "%s%s\n", prefix, g_strchomp(safe));
    if (console) {
        pthread_mutex_unlock(&console->lock);
    }
}
