/* The calls into Graphviz that layouts and pictures share. All need graphviz_lock. */
#ifndef LODE_DRAW_GRAPHVIZ_H
#define LODE_DRAW_GRAPHVIZ_H

#include "draw/geometry.h"

#include <glib.h>
#include <gvc.h>

enum {
    GRAPHVIZ_POINTS_PER_INCH = 72
};

/* Also makes sure that the context exists, which must come before any graph. */
Agraph_t *graphviz_open(const char *name, bool directed);

Agnode_t *graphviz_node(Agraph_t *graph, const char *name_format, ...) G_GNUC_PRINTF(2, 3);

/* `kind` is AGRAPH, AGNODE or AGEDGE. */
void graphviz_default(Agraph_t *graph, int kind, const char *name, const char *value);
void graphviz_set(void *object, const char *name, const char *value);
/* Numbers that read the same in every locale, separated by commas. */
void graphviz_append_numbers(GString *text, const double *numbers, unsigned count);
void graphviz_set_numbers(void *object, const char *name, const double *numbers, unsigned count);
void graphviz_set_size(Agnode_t *node, Point points);
/* A user's text, escaped so that it is drawn as it is. Line breaks stay. */
void graphviz_set_text(void *object, const char *name, const char *text);

/* After success, graphviz_forget_layout comes before agclose or another layout. */
bool graphviz_layout(Agraph_t *graph, const char *engine);
void graphviz_forget_layout(Agraph_t *graph);

/* A graph that is laid out, in one of Graphviz's formats; with a NULL format, any graph as DOT. The
 * caller frees `bytes` with free(). */
bool graphviz_render(Agraph_t *graph, const char *format, char **bytes, size_t *size);

#endif
