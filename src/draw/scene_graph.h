/* Turns scenes into Graphviz's nodes and edges, with every position fixed. Needs graphviz_lock. */
#ifndef LODE_DRAW_SCENE_GRAPH_H
#define LODE_DRAW_SCENE_GRAPH_H

#include "draw/graphviz.h"
#include "draw/scene.h"

/* An empty graph with the default styles for figures like `sample`, which may be NULL. */
Agraph_t *scene_graph_open(const Figure *sample);

/* `corner` is where the scene's top left goes, in Graphviz's plane, where y grows upwards. `number`
 * keeps the names of its nodes apart from those of other scenes. */
void scene_graph_add(Agraph_t *graph, const Scene *scene, unsigned number, Point corner);

#endif
