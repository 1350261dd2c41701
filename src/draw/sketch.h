/* A figure in Braille dots, shrunk to fit any canvas. A molecule becomes a skeletal formula. */
#ifndef LODE_DRAW_SKETCH_H
#define LODE_DRAW_SKETCH_H

#include "draw/topology.h"

typedef struct Sketch Sketch;

/* Copies what it needs. */
Sketch *sketch_new(const Topology *topology, const Point *points);
void sketch_free(Sketch *sketch);

/* The vertex label that is left unwritten, as carbon is; or NULL. */
const char *sketch_implied_label(const Sketch *sketch);

/* Whether every vertex and stroke can be told apart at this size. */
bool sketch_is_legible(const Sketch *sketch, int width, int height);

void sketch_paint(const Sketch *sketch, Canvas *canvas);

#endif
