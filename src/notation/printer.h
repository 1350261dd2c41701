/* Writes patterns as text, without allocating for each one. One thread uses a printer at a time. */
#ifndef LODE_NOTATION_PRINTER_H
#define LODE_NOTATION_PRINTER_H

#include "lode/query.h"
#include "model/vector.h"

typedef enum {
    NOTATION_LINE,     /* the one-line form */
    NOTATION_BRACKETS, /* trees, as a treebank has them: (A (B) (C (D))) */
    NOTATION_SMARTS,   /* molecules; it cannot say which way an edge points */
} Notation;

typedef struct Printer Printer;

/* `space` outlives the printer. NULL if the job refuses the memory. */
Printer *printer_new(const lode_space *space, Notation notation, lode_job *job);
void printer_free(Printer *printer);

/* Appends the text to `out`, which grows with the printer's job. A NUL follows the text and is not
 * counted. Isomorphic patterns give the same text, and it has no control characters. */
lode_status printer_append(Printer *printer, const lode_graph *pattern, Bytes *out);

#endif
