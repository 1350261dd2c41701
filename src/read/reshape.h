/* Changes to the records as a whole, made once all are read. */
#ifndef LODE_READ_RESHAPE_H
#define LODE_READ_RESHAPE_H

#include "read/loader.h"

/* If the edges other than loops pair off with reverses of equal label, keeps one of each pair and
 * sets `mirrored`. Adding each one's reverse gives the same edges back. */
lode_status merge_reverse_edges(Builder *builder);

/* Gives each vertex label, or each edge label, the text that `rename` returns for it. */
typedef Slice (*Renamer)(void *context, Slice label);
lode_status rename_labels(Builder *builder, bool of_edges, Renamer rename, void *context);

/* Replaces each graph with its connected components, and each tree with the branches under its
 * root. */
lode_status split_records(Loader *loader);

#endif
