/* Turns a path into the files behind it: it walks folders, and unpacks archives and compression,
 * which are recognised by content. */
#ifndef LODE_READ_SOURCES_H
#define LODE_READ_SOURCES_H

#include "read/input.h"

#define STANDARD_INPUT "standard input"

/* `found` says that the file was met in a folder or an archive, and not named by the user. */
typedef lode_status (*SourceVisitor)(void *context, Input *input, bool found);

/* Visits a folder's files in the order of their names, leaving out hidden ones. "-" is standard
 * input. */
lode_status sources_visit(const char *path, const char *encoding, SourceVisitor visit,
                          void *context, lode_job *job);

/* The part of a name after its last slash. */
const char *source_base_name(const char *name);

#endif
