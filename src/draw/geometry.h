/* Points and segments in the plane. y grows downwards. */
#ifndef LODE_DRAW_GEOMETRY_H
#define LODE_DRAW_GEOMETRY_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double x, y;
} Point;

/* A place on a grid. */
typedef struct {
    int x, y;
} Spot;

typedef struct {
    Point low, high;
} Extent;

static inline double point_distance(Point a, Point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/* Positive if `c` lies to one side of the line from `a` to `b`, negative if to the other. */
static inline double point_side(Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* Segments that only touch do not cross. */
static inline bool segments_cross(Point a, Point b, Point c, Point d) {
    return point_side(a, b, c) * point_side(a, b, d) < 0 &&
           point_side(c, d, a) * point_side(c, d, b) < 0;
}

static inline Point point_turned(Point point, double angle) {
    return (Point){point.x * cos(angle) - point.y * sin(angle),
                   point.x * sin(angle) + point.y * cos(angle)};
}

static inline Extent extent_with(Extent extent, Point point) {
    return (Extent){{fmin(extent.low.x, point.x), fmin(extent.low.y, point.y)},
                    {fmax(extent.high.x, point.x), fmax(extent.high.y, point.y)}};
}

static inline Extent extent_of(const Point *points, uint32_t count) {
    Extent extent = count > 0 ? (Extent){points[0], points[0]} : (Extent){{0, 0}, {0, 0}};
    for (uint32_t i = 1; i < count; i++) {
        extent = extent_with(extent, points[i]);
    }
    return extent;
}

#endif
