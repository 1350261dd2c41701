/* Files that say more about records that have been read. */
#ifndef LODE_READ_SIDE_FILES_H
#define LODE_READ_SIDE_FILES_H

#include "read/loader.h"

/* --class-file: a line for each record of the input, skipped ones included. */
lode_status apply_class_file(Loader *loader);

/* --label-names or --edge-label-names: a file of "NUMBER NAME" lines, or a list such as 0=C,1=N. */
lode_status apply_label_names(Loader *loader, bool of_edges);

#endif
