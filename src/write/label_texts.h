/* A table of labels as one format writes them, escaped once so that writing one is a copy. */
#ifndef LODE_WRITE_LABEL_TEXTS_H
#define LODE_WRITE_LABEL_TEXTS_H

#include "lode/dataset.h"
#include "model/vector.h"
#include "write/escape.h"

typedef struct {
    Bytes text;
    VECTOR(size_t) starts; /* by label, and one more */
} LabelTexts;

/* `escape` gives each label its spelling; with NULL it is the label's number. Unless the escape
 * `is_reversible`, a label that it changes is kept apart from all others, and a note tells of it.
 */
lode_status label_texts_init(LabelTexts *labels, const lode_names *names, Escape escape,
                             bool is_reversible, lode_job *job);
void label_texts_free(LabelTexts *labels, lode_job *job);

#endif
