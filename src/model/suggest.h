/* Help with a mistake in what the user typed. */
#ifndef LODE_MODEL_SUGGEST_H
#define LODE_MODEL_SUGGEST_H

#include "lode/dataset.h"

/* The name that `typed` is most likely a slip for, or NULL if none is close. */
const char *suggest_nearest(const char *typed, const char *const *names, size_t count);

/* The end of a sentence about a name that is not among `names`: `; did you mean "x"?`, or else
 * `; the choices are ...` with the first few. Empty if there are none. The caller frees it. */
char *suggest_hint(const char *typed, const char *const *names, size_t count);
char *suggest_hint_from(const char *typed, const lode_names *names);

/* Two indented lines with no newline after them: `text`, or the part of a long one round the
 * mistake, and carets under its `length` bytes from `offset`. The caller frees it. */
char *suggest_caret(const char *text, size_t offset, size_t length);

#endif
