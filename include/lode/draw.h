/* Pictures of patterns, made through Graphviz. lode_write makes whole sheets and galleries. */
#ifndef LODE_DRAW_H
#define LODE_DRAW_H

#include "lode/match.h"

typedef enum {
    LODE_PICTURE_DOT,
    LODE_PICTURE_SVG,
    LODE_PICTURE_PNG
} lode_picture_format;

/* The caller frees `bytes` with free(). A NUL follows them, and is not counted. */
typedef struct {
    char *bytes;
    size_t size;
} lode_picture;

/* Any thread may call these, but Graphviz is not thread-safe: the program must make no calls of
 * its own to it at the same time. `caption` may be NULL. Of a graph with more than 400 vertices or
 * 600 edges only a part is drawn, and the picture says so. */
lode_status lode_draw_pattern(const lode_space *space, const lode_graph *pattern,
                              const char *caption, lode_picture_format format, lode_job *job,
                              lode_picture *out);

/* A record, with one match of `pattern` highlighted. Both `pattern` and `match` may be NULL. */
lode_status lode_draw_record(const lode_space *space, uint32_t record, const lode_graph *pattern,
                             const lode_match *match, lode_picture_format format, lode_job *job,
                             lode_picture *out);

#endif
