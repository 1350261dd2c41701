/* Data sets for tests. A load that fails, fails the test. The caller frees each result with
 * lode_dataset_free. To make one in code, see model/builder.h. */
#ifndef LODE_TESTS_DATASETS_H
#define LODE_TESTS_DATASETS_H

#include "lode/read.h"

/* `text` may be in any format that is recognised by content. */
lode_dataset *dataset_of_text(const char *text);
/* `options` may be NULL. */
lode_dataset *dataset_of_text_with(const char *text, const lode_read_options *options);
lode_dataset *dataset_of_path(const char *path, const lode_read_options *options);
/* `name` is a file in samples/. */
lode_dataset *dataset_of_sample(const char *name);

#endif
