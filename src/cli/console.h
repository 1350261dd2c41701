/* Standard error: messages, and on a terminal a line of progress that they do not disturb. */
#ifndef LODE_CLI_CONSOLE_H
#define LODE_CLI_CONSOLE_H

#include "lode/job.h"

#include <pthread.h>

typedef struct {
    pthread_mutex_t lock; /* guards standard error and the fields below */
    pthread_cond_t woken;
    pthread_t thread;
    const lode_job *job; /* NULL while no progress is shown */
    const char *activity;
    bool line_shown;
} Console;

void console_init(Console *console);
void console_free(Console *console);

/* These two do nothing unless standard error is a terminal. A quick job shows no progress. */
void console_start_progress(Console *console, const lode_job *job);
void console_stop_progress(Console *console);

/* One constant word, such as "reading". */
void console_set_activity(Console *console, const char *activity);

/* Shows a message, made safe for the terminal. `console` may be NULL. */
void console_say(Console *console, const char *prefix, const char *text);

#endif
