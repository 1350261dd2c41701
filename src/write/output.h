/* Where bytes go: standard output, or a file that takes its name only once it is whole. */
#ifndef LODE_WRITE_OUTPUT_H
#define LODE_WRITE_OUTPUT_H

#include "lode/write.h"
#include "model/job.h"

typedef struct Output Output;

/* `path` NULL or "-" is standard output. Devices and pipes are written in place, and a symbolic
 * link is written through. It refuses to replace one of `inputs` (NULL, or a list that ends with
 * NULL) or a file in a folder among them. */
lode_status output_open(const char *path, const char *const *inputs, lode_job *job, Output **out);

/* The same, with the path, the inputs and the `on_start` of `options`. */
lode_status output_open_for(const lode_write_options *options, lode_job *job, Output **out);

/* Buffered. A failure sticks: later calls give it again, and so does output_close. */
lode_status output_write(Output *output, const void *bytes, size_t size);
lode_status output_text(Output *output, const char *text);
lode_status output_printf(Output *output, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Shows what is buffered now, if a person is watching. */
lode_status output_show(Output *output);

/* Says that what is written is only part of a result, and so must not replace an earlier file. */
void output_mark_partial(Output *output);

/* Puts the file in place if `status` is LODE_OK, and otherwise removes it. Returns `status`, or the
 * output's own failure. `output` may be NULL. */
lode_status output_close(Output *output, lode_status status);

/* Open, write and close. */
lode_status output_save(const char *path, const char *const *inputs, const void *bytes, size_t size,
                        lode_job *job);

#endif
