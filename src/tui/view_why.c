/* Why a pattern is in the result or is not, and whether a DFS code is right. */
#include "tui/views.h"

#include "tui/lesson_panes.h"

typedef struct {
    View view;
    Tutor tutor;
    LessonPanes panes;
} WhyView;

static void paint(View *view, App *app, Rect body) {
    WhyView *self = (WhyView *)view;
    Rect words =
        self->panes.picture.large ? (Rect){0} : pane_cut_bottom(&body, MIN(body.height / 2, 18));
    lesson_panes_paint(&self->panes, app, &self->tutor, body, words, "Why");
}

static void ask_again(View *view, G_GNUC_UNUSED App *app, const char *text) {
    tutor_ask_why(&((WhyView *)view)->tutor, text);
}

static bool act(View *view, App *app, Action action) {
    WhyView *self = (WhyView *)view;
    if (lesson_panes_act(&self->panes, action)) {
        return true;
    }
    if (action == ACTION_TYPE_PATTERN) {
        open_lesson_prompt(app, view, ask_again);
    } else if (action == ACTION_STEPS) {
        open_steps_at(app, self->tutor.question, true);
    } else if (action == ACTION_UP || action == ACTION_DOWN) {
        self->panes.scrolled += action == ACTION_DOWN ? 1 : -1;
    } else {
        return false;
    }
    return true;
}

static bool point(View *view, G_GNUC_UNUSED App *app, Input mouse) {
    return lesson_panes_point(&((WhyView *)view)->panes, mouse);
}

static void clear(View *view) {
    tutor_clear(&((WhyView *)view)->tutor);
}

static void open_on(G_GNUC_UNUSED View *under, App *app, const char *text) {
    static const ViewType type = {KEYS_WHY | KEYS_LESSON | KEYS_DRAWING | KEYS_MOVING,
                                  .paint = paint, .act = act, .point = point, .clear = clear};
    WhyView *self = app_push(app, &type, sizeof *self);
    tutor_init(&self->tutor, app->explorer);
    tutor_ask_why(&self->tutor, text);
}

void open_why(App *app, const Specimen *specimen) {
    if (specimen) {
        open_on(NULL, app, specimen->text);
    } else {
        open_lesson_prompt(app, NULL, open_on);
    }
}
