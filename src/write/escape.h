/* Users' text as a value in an output format. Each function appends to `out`, and leaves nothing
 * that a terminal would act on. */
#ifndef LODE_WRITE_ESCAPE_H
#define LODE_WRITE_ESCAPE_H

#include <glib.h>

typedef void (*Escape)(GString *out, const char *text);

/* A string, with its quotes. */
void escape_json(GString *out, const char *text);

/* A cell. One that a spreadsheet would take for a formula gets an apostrophe in front. */
void escape_csv(GString *out, const char *text);

/* The last field of a line. It gets quotes if a reader would drop what is at its ends. */
void escape_field(GString *out, const char *text);

/* One token of a line: every space becomes an underscore, and so does the empty text. */
void escape_token(GString *out, const char *text);

#endif
