/* The two panes that show a tutor's lesson: its drawing, and its words. */
#ifndef LODE_TUI_LESSON_PANES_H
#define LODE_TUI_LESSON_PANES_H

#include "explorer/tutor.h"
#include "tui/picture.h"

typedef struct {
    Picture picture;
    Rect words;   /* where they were last painted */
    int scrolled; /* lines */
} LessonPanes;

/* Frames and fills both, and gives them their titles. `words` may be empty. */
void lesson_panes_paint(LessonPanes *panes, App *app, const Tutor *tutor, Rect drawing, Rect words,
                        const char *title);

/* These are false for what is not the panes' business. */
bool lesson_panes_act(LessonPanes *panes, Action action);
bool lesson_panes_point(LessonPanes *panes, Input mouse);

/* Asks for a pattern or a DFS code until it can be read, and gives it to `use` with `view`. That is
 * the view under the prompt, or NULL. */
void open_lesson_prompt(App *app, View *view, void (*use)(View *view, App *app, const char *text));

#endif
