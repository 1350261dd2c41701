/* Runs the real program, as a user's script would. */
#ifndef LODE_TESTS_SHELL_H
#define LODE_TESTS_SHELL_H

#include "support/testing.h"

typedef struct {
    int status;
    const char *out, *err;
} ShellRun;

/* Runs a bash script in the scratch folder, with `lode` on the path, the samples in $SAMPLES and
 * no standard input. The texts last until the next call. */
ShellRun shell_run(const char *script);

/* The same, and fails the test unless it ends with this status. */
ShellRun shell_expect(int status, const char *script);

void assert_contains(const char *text, const char *part);

#endif
