/* What is in a folder, for the file picker and for completing paths. */
#ifndef LODE_EXPLORER_FOLDER_H
#define LODE_EXPLORER_FOLDER_H

#include <glib.h>

/* The names that begin with `prefix`, in the order of a file manager. Folders come first, and end
 * in a slash. Hidden names are there only for a prefix that begins with a dot. */
GPtrArray *folder_names(const char *folder, const char *prefix);

/* Puts the home folder for a leading ~. The caller frees the result with g_free. */
char *path_expand(const char *typed);

/* The same, and a relative path is taken to start in `base`. */
char *path_from(const char *base, const char *typed);

/* What may replace the bytes of `typed` from `*start` up to `cursor`. Free it with g_strfreev. */
char **path_complete(const char *base, const char *typed, size_t cursor, size_t *start);

#endif
