/* What Ctrl-C, SIGTERM, a closed terminal and a closed pipe do to a batch command, and a failed
 * allocation to any. */
#ifndef LODE_CLI_SIGNALS_H
#define LODE_CLI_SIGNALS_H

#include "lode/job.h"

/* From now on a signal ends the process at once, as there is nothing to save. */
void signals_install(void);

/* From now on an allocation that GLib is refused ends the process as the memory limit does. */
void signals_catch_glib_errors(void);

/* From now on a signal cancels `job`, so that what it has can be written. A second one cancels the
 * writing, and ends the process if that is stuck. NULL goes back to ending at once. */
void signals_protect(lode_job *job);

/* The signal that cancelled the job, or 0. */
int signals_received(void);

bool signals_saw_closed_pipe(void);

#endif
