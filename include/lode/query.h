/* A query as it is asked, and the plan that binds it to one data set. */
#ifndef LODE_QUERY_H
#define LODE_QUERY_H

#include "lode/dataset.h"

typedef enum {
    LODE_KEEP_ALL,
    LODE_KEEP_CLOSED,
    LODE_KEEP_MAXIMAL
} lode_keep;
typedef enum {
    LODE_DIRECTION_OF_DATA,
    LODE_DIRECTED,
    LODE_UNDIRECTED
} lode_direction;
typedef enum {
    LODE_IGNORE_NONE,
    LODE_IGNORE_VERTICES,
    LODE_IGNORE_EDGES,
    LODE_IGNORE_BOTH
} lode_ignore;
typedef enum {
    LODE_BLANK_OWN,
    LODE_BLANK_ANY
} lode_blank;
typedef enum {
    LODE_SUBTREES_OF_DATA,
    LODE_EMBEDDED,
    LODE_INDUCED
} lode_subtrees;
typedef enum {
    LODE_ORDER_OF_DATA,
    LODE_ORDERED,
    LODE_UNORDERED
} lode_sibling_order;
typedef enum {
    LODE_AUTO,
    LODE_TREEMINER,
    LODE_PATTERNMATCHER
} lode_algorithm;
typedef enum {
    LODE_SHAPE_ANY,
    LODE_SHAPE_TREE,
    LODE_SHAPE_PATH
} lode_shape;

/* Start from lode_query_default(). Planning copies what it needs of the strings. */
typedef struct {
    char *support; /* "21", "5%" or "0.05"; NULL with `top` */
    uint32_t top;  /* LODE_NONE: every pattern */
    lode_keep keep;

    lode_direction direction;
    lode_ignore ignore_labels;
    lode_blank blank;
    uint32_t components;

    lode_subtrees subtrees;
    lode_sibling_order sibling_order;
    lode_algorithm algorithm;

    uint32_t max_edges, max_vertices, max_degree, max_depth; /* LODE_NONE: no limit */
    lode_shape shape;
    char *root;
    char **exclude, **exclude_edge; /* NULL, or lists that end with NULL */

    uint32_t min_edges;
    char *where;
    char *focus;
} lode_query;

lode_query lode_query_default(void);

/* The variants and the limits, which together say what a pattern is and when a record holds it. */
typedef struct {
    /* The records as the query sees them. Ignored labels are blank, and gone from the label
     * tables; a mirrored data set that is read as directed has both edges of each pair again. */
    const lode_dataset *data;
    bool directed;
    /* --blank any, where the data has both blank and real labels of that sort: a blank in the data
     * matches any label, and mined patterns have no blanks. */
    bool wild_vertices, wild_edges;
    bool ignores_vertices, ignores_edges; /* --ignore-labels, which typed patterns follow too */
    uint32_t components;
    bool embedded, ordered;

    uint32_t max_edges, max_vertices, max_degree, max_depth; /* --shape path is in max_degree */
    bool acyclic;
    bool rooted; /* --root; `root` is LODE_NONE if the data lacks that label */
    lode_label root;
    const bool *excluded_vertices, *excluded_edges; /* by label; never NULL */
} lode_space;

/* Read-only once made, so threads may share it. It borrows the data set. */
typedef struct {
    lode_space space;
    uint32_t threshold; /* in records, at least 1 */
    uint32_t top;
    lode_keep keep;
    lode_algorithm algorithm;
    uint32_t min_edges;
    uint32_t focus;             /* a class, or LODE_NONE */
    uint32_t population;        /* the records that support is counted in */
    struct lode_filter *filter; /* NULL without --where */
} lode_plan;

/* Fails with LODE_BAD_QUERY on a usage error. Labels that the data lacks become notes. */
lode_status lode_plan_new(const lode_dataset *data, const lode_query *query, lode_job *job,
                          lode_plan **out);
void lode_plan_free(lode_plan *plan);

#endif
