/* Where a figure's vertices go. Each function fills one entry a vertex. */
#ifndef LODE_DRAW_LAYOUT_H
#define LODE_DRAW_LAYOUT_H

#include "draw/topology.h"

/* By Graphviz's neato, so that rings are round. Edges are about 1 long, each component lies
 * lengthwise, and the components stand side by side. False if Graphviz fails. */
bool layout_springs(const Topology *topology, Point *points, lode_job *job);

/* Lattices have two columns from one vertex to the next in a row, so that a vertex can stand
 * midway between two others. */

/* By Graphviz's dot, so that edges point down, but for those that are `upward`, which may be NULL.
 * False if Graphviz fails. */
bool layout_layers(const Figure *figure, const bool *upward, Spot *spots);

/* The lattice drawing that is most like `points` while its edges run straight along rows, columns
 * and diagonals. It tries to be at most `columns` wide. */
void layout_lattice(const Topology *topology, const Point *points, int columns, Spot *spots,
                    lode_job *job);

/* Moves the components into rows of about this width, `gap` apart. */
void layout_shelve(const Topology *topology, Point *points, Point gap, double width);

/* Pulls one component's rings into regular polygons, and a molecule's bonds to 120 degrees.
 * `members` are in breadth-first order. */
void layout_regularise(const Topology *topology, const uint32_t *members, uint32_t count,
                       Point *points);

#endif
