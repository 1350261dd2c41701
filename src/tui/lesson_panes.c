#include "tui/lesson_panes.h"

#include "explain/why.h"
#include "tui/prompt.h"

enum {
    WHEEL_LINES = 3
};

typedef struct {
    char *text;
    Style style;
} Row;

static void add_rows(GArray *rows, const char *text, int width, int hanging, Style style) {
    g_autoptr(GPtrArray) lines = lesson_wrap(text, width, hanging);
    for (guint i = 0; i < lines->len; i++) {
        Row row = {g_steal_pointer(&lines->pdata[i]), style};
        g_array_append_val(rows, row);
    }
}

/* Returns how many lines lie below the pane. */
static int paint_words(LessonPanes *panes, const Lesson *lesson, Rect area) {
    static const Style styles[] = {
        [TONE_PLAIN] = STYLE_PLAIN, [TONE_FAINT] = STYLE_FAINT, [TONE_STRONG] = STYLE_MATCH};
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    add_rows(rows, lesson->sentence->str, area.width, 0, STYLE_BOLD);
    for (guint i = 0; i < lesson->lines->len; i++) {
        const LessonLine *line = &g_array_index(lesson->lines, LessonLine, i);
        add_rows(rows, line->text->str, area.width, LESSON_HEADING_WIDTH, styles[line->tone]);
    }
    int hidden = MAX((int)rows->len - area.height, 0);
    panes->scrolled = CLAMP(panes->scrolled, 0, hidden);
    for (int i = 0; i < (int)rows->len; i++) {
        Row row = g_array_index(rows, Row, i);
        if (i >= panes->scrolled && i < panes->scrolled + area.height) {
            Pen pen = pen_at(area, i - panes->scrolled);
            pen_write(&pen, row.style, row.text);
        }
        g_free(row.text);
    }
    return hidden - panes->scrolled;
}

void lesson_panes_paint(LessonPanes *panes, App *app, const Tutor *tutor, Rect drawing, Rect words,
                        const char *title) {
    const Lesson *lesson = tutor->lesson;
    Rect area = paint_frame(drawing);
    panes->words = words.width > 0 ? rect_inset(paint_frame(words), 1, 0) : words;
    if (tutor->drawing || tutor->teaching) {
        picture_paint(&panes->picture, app, area, tutor->drawing, NULL);
    }
    paint_title(drawing, "Drawing", lesson ? lesson->legend : NULL, panes->picture.focused);
    if (words.width == 0) {
        return;
    }
    int below = lesson ? paint_words(panes, lesson, panes->words) : 0;
    if (!lesson) {
        panes->scrolled = 0;
        paint_centred(panes->words, STYLE_FAINT,
                      tutor->teaching || tutor->tracing ? "Working it out" : "");
    }
    g_autofree char *more = g_strdup_printf("] %d more", below);
    paint_title(words, title, below > 0 ? more : panes->scrolled > 0 ? "[ back up" : NULL, false);
}

bool lesson_panes_act(LessonPanes *panes, Action action) {
    if (action == ACTION_READ_ON || action == ACTION_READ_BACK) {
        panes->scrolled += (action == ACTION_READ_ON ? 1 : -1) * MAX(panes->words.height - 1, 1);
        return true;
    }
    return picture_act(&panes->picture, action);
}

bool lesson_panes_point(LessonPanes *panes, Input mouse) {
    if (mouse.kind >= INPUT_WHEEL_UP && rect_has(panes->words, mouse.x, mouse.y)) {
        panes->scrolled += mouse.kind == INPUT_WHEEL_UP ? -WHEEL_LINES : WHEEL_LINES;
        return true;
    }
    return picture_point(&panes->picture, mouse);
}

typedef struct {
    Prompt prompt;
    View *view;
    void (*use)(View *view, App *app, const char *text);
} LessonPrompt;

static bool submit(Prompt *prompt, App *app, const char *text) {
    const LessonPrompt *self = (const LessonPrompt *)prompt;
    if (!*text) {
        return true;
    }
    lode_job *job = lode_job_new(NULL);
    bool readable = why_check_syntax(&app->explorer->binding->plan->space, text, job) == LODE_OK;
    if (readable) {
        self->use(self->view, app, text);
    } else {
        explorer_complain(app->explorer, "%s", lode_job_message(job));
    }
    lode_job_free(job);
    return readable;
}

void open_lesson_prompt(App *app, View *view, void (*use)(View *view, App *app, const char *text)) {
    static const PromptType type = {"pattern:", .submit = submit};
    const lode_space *space = &app->explorer->binding->plan->space;
    LessonPrompt *self = prompt_open(app, &type, sizeof *self, "");
    self->prompt.placeholder = space->data->trees ? "as in the list, or an encoding: A B -1 C -1"
                               : space->directed ? "as in the list, or a DFS code: (0,1,A,x,B,+) …"
                                                 : "as in the list, or a DFS code: (0,1,A,x,B) …";
    self->view = view;
    self->use = use;
}
