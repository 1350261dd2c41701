/* A query set up as textbooks have it, and the textbooks' ways of writing patterns. */
#ifndef LODE_EXPLAIN_TEACHER_H
#define LODE_EXPLAIN_TEACHER_H

#include "mine/engine.h"

typedef enum {
    METHOD_GSPAN,
    METHOD_TREEMINER,
    METHOD_PATTERNMATCHER,
    METHOD_TREE_GROWTH /* rightmost extension, for induced or unordered subtrees */
} Method;

/* Read-only once made, so threads may share it. */
typedef struct {
    lode_plan plan; /* a copy, which borrows all that the original points to */
    Method method;
    char **label_order; /* the labels that come first; ends with NULL */
    uint32_t *vertex_ranks, *edge_ranks;
} Teacher;

/* `label_order` is a list such as "C,B,A", or NULL. The teacher is to be freed however this ends.
 */
lode_status teacher_init(Teacher *teacher, const lode_plan *plan, const char *label_order,
                         lode_job *job);
/* The same order of labels, for another data set. */
lode_status teacher_init_like(Teacher *teacher, const Teacher *model, const lode_dataset *data,
                              lode_job *job);
void teacher_free(Teacher *teacher);

/* minimum_code, in the teacher's order of labels. */
lode_status teacher_spell(const Teacher *teacher, const lode_graph *pattern, lode_job *job,
                          StepPath *code);

const char *method_name(Method method);

/* The algorithm, the threshold and the order of labels. The caller frees it with g_free. */
char *teacher_preamble(const Teacher *teacher);

/* These append safe text. A blank label is _, and one that could be misread is quoted. */
void write_label(GString *out, const lode_names *names, lode_label label);
void write_record_name(GString *out, const lode_dataset *data, uint32_t record);
/* (i,j,label of i,edge label,label of j), and + or - if the graphs are directed. A lone vertex is
 * its label, and a tree's step is the element (label,position). */
void write_step(GString *out, const lode_space *space, const Step *step);
/* A graph's DFS code, or a tree's string encoding. */
void write_code(GString *out, const lode_space *space, const StepPath *path);
void write_encoding(GString *out, const lode_dataset *data, const lode_graph *tree);
void write_pattern(GString *out, const lode_space *space, const lode_graph *pattern);

#endif
