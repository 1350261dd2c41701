#include "cli/signals.h"

#include "cli/exit_status.h"
#include "tui/terminal.h"

#include <glib.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    SIGNAL_EXIT_BASE = 128,
    /* timeout(1) and some shells deliver one request twice. */
    SAME_REQUEST_MILLISECONDS = 200,
    GRACE_SECONDS = 2,
};

static lode_job *_Atomic protected_job;
static atomic_int received;
static atomic_llong received_at;
static atomic_bool pipe_closed;

static void end_with(const char *message, int status) {
    ssize_t written = write(STDERR_FILENO, message, strlen(message));
    (void)written; /* there is nowhere else to say it */
    _exit(status);
}

static void end_now(int number) {
    end_with("\nlode: interrupted; any output is partial\n",
             SIGNAL_EXIT_BASE + (received ? received : number));
}

/* Refused memory or a thread, GLib cannot go on, and would end with a trap. */
static void on_glib_error(const char *domain, GLogLevelFlags level, const char *message,
                          void *context) {
    terminal_give_back_in_haste();
    if (strstr(message, "failed to allocate") || strstr(message, "creating thread")) {
        end_with("\nlode: the system refused more memory; any output is partial\n",
                 exit_status(LODE_OUT_OF_MEMORY));
    }
    g_log_default_handler(domain, level, message, context);
}

static void on_stop_request(int number) {
    lode_job *job = protected_job;
    if (!job) {
        end_now(number);
    }
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    long long now = time.tv_sec * 1000LL + time.tv_nsec / 1000000;
    if (atomic_exchange(&received, number) != 0) {
        if (now - received_at < SAME_REQUEST_MILLISECONDS) {
            return;
        }
        alarm(GRACE_SECONDS);
    }
    received_at = now;
    lode_job_cancel(job);
}

static void on_closed_pipe(int number) {
    (void)number;
    pipe_closed = true;
}

static void handle(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigfillset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

void signals_install(void) {
    handle(SIGINT, on_stop_request);
    handle(SIGTERM, on_stop_request);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) { /* nohup */
        handle(SIGHUP, on_stop_request);
    }
    handle(SIGALRM, end_now);
    handle(SIGPIPE, on_closed_pipe);
    handle(SIGXFSZ, SIG_IGN); /* the write then fails, and says why */
}

void signals_catch_glib_errors(void) {
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_glib_error, NULL);
}

void signals_protect(lode_job *job) {
    protected_job = job;
}

int signals_received(void) {
    return received;
}

bool signals_saw_closed_pipe(void) {
    return pipe_closed;
}
