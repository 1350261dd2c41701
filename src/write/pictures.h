/* The formats that draw: DOT, SVG and PNG, and the HTML gallery. */
#ifndef LODE_WRITE_PICTURES_H
#define LODE_WRITE_PICTURES_H

#include "write/format.h"

Outcome dot_write_list(const Report *report, const lode_pattern_list *list);
Outcome svg_write_list(const Report *report, const lode_pattern_list *list);
Outcome png_write_list(const Report *report, const lode_pattern_list *list);
Outcome html_write_list(const Report *report, const lode_pattern_list *list);

/* Whether to draw another after `outcome->count`, leaving `reserved` seconds before the deadline.
 * If not, the outcome says that the time ran out. The first few are always drawn. */
bool pictures_have_time(const Report *report, double reserved, Outcome *outcome);

/* What the list is, and how much of it is drawn; if not all, a note says so too. The caller frees
 * it with g_free. */
char *pictures_summary(const Report *report, const lode_pattern_list *list, size_t drawn);

#endif
