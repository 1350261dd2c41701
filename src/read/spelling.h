/* Labels that look the same but are spelled with different bytes. */
#ifndef LODE_READ_SPELLING_H
#define LODE_READ_SPELLING_H

#include "read/loader.h"

/* Merges those that Unicode holds to be the same text, such as a letter with its accent in one
 * character or in two. Notes the first pair that differ only in case, width or a full stop. */
lode_status settle_spellings(Loader *loader, bool of_edges);

#endif
