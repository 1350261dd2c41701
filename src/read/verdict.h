/* What the user is told about the input as a whole. `name` stands for it in messages, and `traits`
 * are those that any of its formats has. */
#ifndef LODE_READ_VERDICT_H
#define LODE_READ_VERDICT_H

#include "read/loader.h"

/* Always fails, with the likeliest cause. */
lode_status reject_unknown_format(Input *input);
/* Fails only for a well-known format that lode does not read. Those in XML would pass for trees. */
lode_status reject_foreign_format(Input *input);

/* There must be a record. */
lode_status check_records(const Loader *loader, const char *name);
/* An option that no format heeded is a usage error. */
lode_status check_options(const Loader *loader, unsigned traits, const char *format);
/* The attributes for labels and classes must have been found, unless there were none to choose. */
lode_status check_attributes(Loader *loader, unsigned traits, const char *name);
lode_status check_classes(Loader *loader);

void remark_on_records(Loader *loader);

#endif
