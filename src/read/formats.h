/* The input formats. To add one, write its two functions and give it a row in formats.c. */
#ifndef LODE_READ_FORMATS_H
#define LODE_READ_FORMATS_H

#include "read/loader.h"

/* The format that --from names; a usage error if there is none. */
lode_status format_named(const char *name, lode_job *job, const InputFormat **format);
/* The format of the loader's current file, by its content; NULL if none fits. */
const InputFormat *format_of_content(const Loader *loader);
/* "gspan, zaki, ...", for g_free. */
char *format_names(void);

bool gspan_recognise(const Loader *loader, Slice head);
lode_status gspan_read(Loader *loader, Input *input);

bool zaki_recognise(const Loader *loader, Slice head);
lode_status zaki_read(Loader *loader, Input *input);

#endif
