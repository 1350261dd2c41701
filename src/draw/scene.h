/* A figure laid out for a picture, in points. */
#ifndef LODE_DRAW_SCENE_H
#define LODE_DRAW_SCENE_H

#include "draw/topology.h"

enum {
    VERTEX_FONT_POINTS = 13,
    SMALL_FONT_POINTS = 10
};

typedef struct {
    Point centre, size;
    bool unmarked; /* a carbon that shows as a corner */
} SceneVertex;

typedef struct {
    GArray *curve; /* of Point: cubic Bezier pieces, end to end */
    Point tip;     /* of the arrowhead, if the figure is directed */
    Point label;
    bool circled;
} SceneEdge;

typedef struct {
    Point centre;
    double radius;
} SceneCircle;

typedef struct {
    Figure *figure;
    Point corner, size; /* the top left, and the room that it takes */
    SceneVertex *vertices;
    SceneEdge *edges;
    GArray *circles; /* of SceneCircle, in aromatic rings */
} Scene;

/* Takes over `figure`. With `skeletal`, a molecule has unmarked carbons and circled rings. False if
 * Graphviz fails or the job stops; the scene is to be freed either way. */
bool scene_init(Scene *scene, Figure *figure, bool skeletal, lode_job *job);
void scene_free(Scene *scene);

/* A generous estimate, since the viewer's font is not known. */
double scene_text_width(const char *text, double font_points);

#endif
