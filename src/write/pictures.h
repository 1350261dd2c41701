/* The formats that draw: DOT, SVG and PNG, and the HTML gallery. */
#ifndef LODE_WRITE_PICTURES_H
#define LODE_WRITE_PICTURES_H

#include "write/format.h"

lode_status dot_write_list(const Report *report, const lode_pattern_list *list);
lode_status svg_write_list(const Report *report, const lode_pattern_list *list);
lode_status png_write_list(const Report *report, const lode_pattern_list *list);
lode_status html_write_list(const Report *report, const lode_pattern_list *list);

/* What the list is, and how much of it is drawn; if not all, a note says so too. The caller frees
 * it with g_free. */
char *pictures_summary(const Report *report, const lode_pattern_list *list, size_t drawn);

#endif
