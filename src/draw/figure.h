/* What is to be drawn, in the terminal or as a picture: texts and styles, but no positions. A
 * figure owns its texts, so it may outlive the data set and move to another thread. */
#ifndef LODE_DRAW_FIGURE_H
#define LODE_DRAW_FIGURE_H

#include "draw/canvas.h"
#include "lode/match.h"
#include "model/chemistry.h"

#include <glib.h>

/* A larger graph is cut down to the surroundings of its match, or of its first vertex, and the
 * figure's note says so. This bounds the time and the memory of every layout. */
enum {
    FIGURE_MAX_VERTICES = 400,
    FIGURE_MAX_EDGES = 600,
    FIGURE_MAX_TEXT = 120, /* columns; a longer label is cut */
    /* dot takes seconds on more edges than this. */
    FIGURE_MAX_LAYERED_EDGES = 200
};

typedef enum {
    EMPHASIS_NONE,
    EMPHASIS_FADED,
    EMPHASIS_MATCH,
    EMPHASIS_NEW
} Emphasis;

typedef enum {
    STROKE_SINGLE = BOND_SINGLE,
    STROKE_DOUBLE = BOND_DOUBLE,
    STROKE_TRIPLE = BOND_TRIPLE,
    STROKE_DOTTED = BOND_AROMATIC, /* also an embedded pattern's ancestor edge */
    STROKE_COUNT
} Stroke;

typedef struct {
    const char *label;   /* "" if blank */
    const char *caption; /* or NULL */
    Ink ink;
    Emphasis emphasis;
    uint32_t source; /* its number in the graph that was given */
    bool waypoint;   /* not a vertex, but an edge's label that the edge runs through */
} FigureVertex;

typedef struct {
    uint32_t from, to;
    const char *label; /* NULL if blank, or if the stroke says it all */
    Stroke stroke;
    Emphasis emphasis;
    uint32_t source;
} FigureEdge;

typedef struct {
    bool tree; /* vertices are in preorder, and edge i leads to vertex i + 1 */
    bool directed;
    bool molecule;        /* strokes are bond types */
    bool keyed_strokes;   /* each edge label has a stroke of its own, so a legend can stand in */
    bool boxed, sideways; /* for pictures only: a diagram of boxes, which may run left to right */
    uint32_t vertex_count, edge_count;
    FigureVertex *vertices;
    FigureEdge *edges;
    const char *note; /* what was left out, or NULL */
    GStringChunk *texts;
} Figure;

/* With every field of its vertices and edges zero, for the caller to fill. */
Figure *figure_new(uint32_t vertex_count, uint32_t edge_count);

/* The figure's own copy of `text`, with control characters spelled out. */
const char *figure_text(Figure *figure, const char *text);

Figure *figure_of_pattern(const lode_space *space, const lode_graph *pattern);

/* A record of space->data, with a treebank's words as captions. `match` is one of `pattern`, and is
 * highlighted; both may be NULL. NULL if the job refuses memory. */
Figure *figure_of_record(const lode_space *space, uint32_t record, const lode_graph *pattern,
                         const lode_match *match, lode_job *job);

/* Puts a copy of `text` beside figure->vertices[vertex]. */
void figure_set_caption(Figure *figure, uint32_t vertex, const char *text);

void figure_free(Figure *figure);

Ink emphasis_ink(Emphasis emphasis, Ink plain);

#endif
