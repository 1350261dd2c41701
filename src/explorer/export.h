/* Writes patterns from the explorer, in the background. How it went becomes the message. */
#ifndef LODE_EXPLORER_EXPORT_H
#define LODE_EXPLORER_EXPORT_H

#include "explorer/explorer.h"

typedef enum {
    EXPORT_CURRENT,
    EXPORT_MARKED,
    EXPORT_SHOWN,
} ExportScope;

typedef struct {
    ExportScope scope;
    Specimen *current; /* for EXPORT_CURRENT */
    const char *path;  /* its ending gives the format; a folder gets a picture a pattern */
    bool records;      /* list each pattern's holders */
} ExportOrder;

/* How many patterns it would write. */
size_t export_count(const Explorer *explorer, const ExportOrder *order);

/* Whether it can be tried. If not, there is a message. It does not mind a file being replaced. */
bool export_check(Explorer *explorer, const ExportOrder *order);
bool export_start(Explorer *explorer, const ExportOrder *order);

/* Draws the marked patterns, or else `current`, as SVG and opens that in the desktop's viewer. */
bool export_view(Explorer *explorer, Specimen *current);
void export_remove_views(Explorer *explorer);

#endif
