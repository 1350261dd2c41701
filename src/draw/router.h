/* Finds each edge a way across a grid of cells, round labels and earlier edges. */
#ifndef LODE_DRAW_ROUTER_H
#define LODE_DRAW_ROUTER_H

#include "draw/glyphs.h"

typedef enum {
    GROUND_FREE,
    GROUND_VERTEX,
    GROUND_ACROSS, /* straight lines, which others may cross */
    GROUND_DOWN,
    GROUND_FALLING,
    GROUND_RISING,
    GROUND_TAKEN
} Ground;

/* A vertex's cells: `left` to `right` inclusive, in the row of `centre`. */
typedef struct {
    Spot centre;
    int left, right;
} Box;

/* One cell of an edge, with the ways in which the edge enters and leaves it. */
typedef struct {
    Spot spot;
    Heading in, out;
} Stride;

typedef struct {
    int width, height;
    uint8_t *ground; /* a Ground for each cell */
    bool directed;   /* the last cell must be straight, to hold an arrowhead */
    bool square;     /* corners are better than diagonals */
    size_t effort;   /* the steps that it has tried */
    GArray *costs, *before, *heap;
} Router;

Router router_new(int width, int height);
void router_free(Router *router);

/* GROUND_TAKEN outside the grid. */
Ground router_ground(const Router *router, Spot spot);
/* `width` cells from `spot` to the right. */
bool router_is_free(const Router *router, Spot spot, int width);
void router_take(Router *router, Spot spot, Ground ground);

/* Fills `path`, an array of Stride, and takes its cells. `from` and `to` are the same for a loop.
 * False if there is no way, or if the grid has taken too much effort already. */
bool router_connect(Router *router, const Box *from, const Box *to, GArray *path);

#endif
