#ifndef LODE_CLI_EXIT_STATUS_H
#define LODE_CLI_EXIT_STATUS_H

#include "lode/job.h"

/* The process's exit status for how a command ended. */
int exit_status(lode_status status);

#endif
