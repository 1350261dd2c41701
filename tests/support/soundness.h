/* What must hold of anything that is loaded, however odd the input. The fuzzers use it too. */
#ifndef LODE_TESTS_SOUNDNESS_H
#define LODE_TESTS_SOUNDNESS_H

#include "lode/read.h"

/* Loads `size` bytes with options that vary with `variety`, and returns NULL if that gave a sound
 * data set or a failure with a message; otherwise what is wrong. `from` may be NULL. With
 * "tudataset", the bytes are its files with a form feed between them. */
const char *fault_in_loading(const void *bytes, size_t size, const char *from, size_t variety);

#endif
