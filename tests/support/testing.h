/* What every test includes: cmocka with the headers that it needs, and small shared helpers. */
#ifndef LODE_TESTS_TESTING_H
#define LODE_TESTS_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

/* A path in a folder that is removed when the test program ends. The caller frees the string. */
char *scratch_path(const char *name);

/* Writes `text` to scratch_path(name), and returns that path. */
char *scratch_file(const char *name, const char *text);

#endif
