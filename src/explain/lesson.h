/* What is said about one step or one pattern. `lode explain` prints it and the explorer shows it.
 */
#ifndef LODE_EXPLAIN_LESSON_H
#define LODE_EXPLAIN_LESSON_H

#include "draw/figure.h"
#include "explain/teacher.h"

enum {
    LESSON_HEADING_WIDTH = 16
};

typedef enum {
    TONE_PLAIN,
    TONE_FAINT,
    TONE_STRONG
} Tone;

typedef struct {
    GString *text;
    Tone tone;
} LessonLine;

/* All its text is safe to show. */
typedef struct {
    GString *sentence;
    GArray *lines;  /* of LessonLine */
    Figure *figure; /* or NULL */
    char *legend;   /* what the figure shows, or NULL */
} Lesson;

Lesson *lesson_new(void);
void lesson_free(Lesson *lesson);

/* Starts a line, and returns it for more to be appended. */
GString *lesson_line(Lesson *lesson, Tone tone, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* A line that starts with a heading, in a column of its own. */
GString *lesson_entry(Lesson *lesson, const char *heading);
/* Appends spaces, at least two, up to this column. */
GString *line_tab(GString *line, size_t column);

/* Breaks a text to fit `width`, and indents all but its first line by `hanging`. */
GPtrArray *lesson_wrap(const char *text, int width, int hanging);

/* Draws a pattern with its DFS numbers or scopes, and with its rightmost path marked. If `tried`,
 * the last step is marked apart, and the path is that from before it. */
void lesson_draw_code(Lesson *lesson, const lode_space *space, const StepPath *path, bool tried);

/* Captions each node of a tree's figure with its scope. */
void figure_add_scopes(Figure *figure, const lode_graph *tree);

/* The vertices from the root of the last component to the last vertex, after `steps` steps. The
 * caller frees the array of uint32_t. */
GArray *rightmost_path(const StepPath *path, size_t steps);

/* Sets a graph's code beside its minimum code, and adds to the sentence what the first difference
 * is. They must differ. */
void lesson_compare_codes(Lesson *lesson, const lode_space *space, const StepPath *code,
                          const StepPath *minimum);

/* How many steps at the start of the two are the same. */
size_t codes_agree_for(const StepPath *a, const StepPath *b);

#endif
