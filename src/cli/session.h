/* What every batch command needs round its own work: a job with its limits, signals, progress,
 * notes, the data and the plan, and the last word on standard error. */
#ifndef LODE_CLI_SESSION_H
#define LODE_CLI_SESSION_H

#include "cli/arguments.h"
#include "cli/console.h"

typedef struct {
    Arguments *arguments;
    lode_job *job;
    lode_dataset *data; /* these two are freed with the session */
    lode_plan *plan;
    /* From the arguments. Pass them to output_open_for, and progress makes way for the output. */
    lode_write_options write;
    char ending[128]; /* if set, said after a limit or a signal has stopped the job */
    Console console;
    GPtrArray *inputs;
} Session;

/* Runs the command that the arguments name, and returns the exit status. */
int session_run(Arguments *arguments);

/* Sets `data`. `paths` ends with NULL. */
lode_status session_load(Session *session, const char *const *paths);

/* Sets `plan`, from the arguments' query and the loaded data. */
lode_status session_plan(Session *session);

/* Shown only under --verbose. */
void session_detail(Session *session, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Refuses to send a binary format to a terminal. */
lode_status session_check_destination(const Session *session, const char *format);

#endif
