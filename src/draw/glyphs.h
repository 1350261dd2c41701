/* The characters that figures are drawn with. */
#ifndef LODE_DRAW_GLYPHS_H
#define LODE_DRAW_GLYPHS_H

#include "draw/figure.h"
#include "draw/geometry.h"

/* Clockwise from the right; the odd ones are diagonal. */
typedef enum {
    EAST,
    SOUTH_EAST,
    SOUTH,
    SOUTH_WEST,
    WEST,
    NORTH_WEST,
    NORTH,
    NORTH_EAST,
    HEADING_COUNT
} Heading;

static inline Heading heading_opposite(Heading heading) {
    return (heading + HEADING_COUNT / 2) % HEADING_COUNT;
}

static inline Spot spot_towards(Spot spot, Heading heading) {
    static const Spot steps[HEADING_COUNT] = {{1, 0},  {1, 1},   {0, 1},  {-1, 1},
                                              {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};
    return (Spot){spot.x + steps[heading].x, spot.y + steps[heading].y};
}

typedef struct {
    Stroke stroke;
    bool heavy, ascii;
    Ink ink;
} Brush;

Brush brush_of(const FigureEdge *edge, bool ascii);
void brush_put(Brush brush, Canvas *canvas, Spot spot, uint32_t code);

uint32_t glyph_line(Brush brush, Heading heading);
/* Whether a line of this kind is drawn as two of glyph_line side by side. */
bool glyph_line_is_paired(Brush brush, Heading heading);
uint32_t glyph_arrow(Brush brush, Heading heading);

/* The weight of a line that leaves a cell. */
typedef enum {
    ARM_NONE,
    ARM_LIGHT,
    ARM_HEAVY
} Arm;

typedef struct {
    Arm east, south, west, north;
} Arms;

/* A corner, junction or crossing of two or more arms. */
uint32_t glyph_joint(Brush brush, Arms arms);

/* A vertex as it is written. */
typedef struct {
    char *label, *caption; /* with any brackets; the caption may be "" */
    Ink ink;
    bool bold;
} Tag;

typedef struct {
    int longest;   /* cells; a longer text is cut */
    int narrowest; /* a vertex is padded to this, in parentheses */
    bool ascii;
    bool parentheses; /* so that vertices stand out from edge labels */
} Lettering;

/* `text` cut to length, and in ASCII if need be. The caller frees it with g_free. */
char *lettering_text(Lettering lettering, const char *text);

Tag tag_new(const FigureVertex *vertex, Lettering lettering);
void tag_free(Tag *tag);

#endif
