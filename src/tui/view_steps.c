/* The step-through: the search tree, a drawing of the current step, and what happened in it. */
#include "tui/views.h"

#include "explain/narrate.h"
#include "model/text.h"
#include "tui/lesson_panes.h"
#include "tui/prompt.h"
#include "tui/scroller.h"

#include <string.h>

enum {
    VERDICT_WIDTH = 14,
    /* Deeper rows push the indentation out to the left. */
    DEEPEST_INDENT = 6,
    MOST_WAITING = 16
};

typedef struct {
    View view;
    Tutor tutor;
    char *chosen; /* the pattern that the list was on, or NULL */
    Scroller scroller;
    LessonPanes panes;
    /* Moves that were typed while the search was being traced. */
    Action waiting[MOST_WAITING];
    unsigned waiting_count;
} StepsView;

static void paint_row(const Trace *trace, size_t row, uint32_t outdent, Pen pen) {
    static const Style styles[] = {
        [TONE_PLAIN] = STYLE_PLAIN, [TONE_FAINT] = STYLE_FAINT, [TONE_STRONG] = STYLE_GREEN};
    Headline headline = moment_headline(trace, row);
    Style style = styles[headline.tone];
    uint32_t depth = trace_moment(trace, row)->depth;
    g_autofree char *verdict =
        headline.support == LODE_NONE
            ? g_strdup_printf(" %-*s", VERDICT_WIDTH - 1, headline.verdict)
            : g_strdup_printf(" %u %-*s", headline.support, VERDICT_WIDTH - 1, headline.verdict);
    if (*headline.verdict) {
        pen_write_last(&pen, style, verdict);
    }
    pen_repeat(&pen, STYLE_FAINT, "·", (int)MIN(depth - MIN(depth, outdent), 2 * DEEPEST_INDENT));
    pen_write(&pen, style, headline.title);
    g_free(headline.title);
}

static void paint_tree(StepsView *self, Rect area) {
    const Trace *trace = self->tutor.course->trace;
    uint32_t depth = trace_moment(trace, self->tutor.position)->depth;
    self->scroller.cursor = self->tutor.position;
    size_t end = scroller_place(&self->scroller, trace->moments->len, area);
    for (size_t row = self->scroller.top; row < end; row++) {
        paint_row(trace, row, depth - MIN(depth, DEEPEST_INDENT),
                  scroller_pen(&self->scroller, row));
    }
}

static char *step_title(const Tutor *tutor) {
    const Course *course = tutor->course;
    if (!course) {
        return g_strdup("Step");
    }
    return g_strdup_printf("Step %s of %s%s%s", text_thousands(tutor->position + 1).text,
                           text_thousands(course->trace->moments->len).text,
                           course->trace->complete ? "" : " so far",
                           course->from_the_start ? "" : ", after skipping ahead");
}

static bool is_move(Action action) {
    return (action >= ACTION_UP && action <= ACTION_LAST) ||
           (action >= ACTION_STEP_OVER && action <= ACTION_SWITCH_METHOD);
}

static void move(StepsView *self, Action action) {
    Tutor *tutor = &self->tutor;
    if (action == ACTION_STEP_OVER) {
        tutor_step_over(tutor);
    } else if (action == ACTION_STEP_OUT) {
        tutor_step_out(tutor);
    } else if (action == ACTION_NEXT_RESULT) {
        tutor_next_result(tutor);
    } else if (action == ACTION_SWITCH_METHOD) {
        tutor_switch_method(tutor);
    } else if (action == ACTION_RIGHT || action == ACTION_DOWN) {
        tutor_go(tutor, tutor->position + 1);
    } else if (action == ACTION_FIRST && !tutor->course->from_the_start) {
        tutor_trace(tutor, NULL);
    } else {
        self->scroller.cursor = tutor->position;
        scroller_act(&self->scroller, tutor->course->trace->moments->len,
                     action == ACTION_LEFT ? ACTION_UP : action);
        tutor_go(tutor, self->scroller.cursor);
    }
}

static void make_waiting_moves(StepsView *self) {
    while (self->waiting_count > 0 && self->tutor.course && !self->tutor.tracing) {
        move(self, self->waiting[0]);
        memmove(self->waiting, self->waiting + 1, --self->waiting_count * sizeof *self->waiting);
    }
}

static void paint(View *view, App *app, Rect body) {
    StepsView *self = (StepsView *)view;
    make_waiting_moves(self);
    const Tutor *tutor = &self->tutor;
    bool large = self->panes.picture.large;
    Rect words = large ? (Rect){0} : pane_cut_bottom(&body, MIN(body.height / 2, 18));
    Rect tree = large ? (Rect){0} : pane_cut_left(&body, MIN(body.width * 53 / 100, 64));
    Rect area = paint_frame(tree);
    g_autofree char *title = step_title(tutor);
    lesson_panes_paint(&self->panes, app, tutor, body, words, title);
    self->scroller.area.width = 0;
    if (!large) {
        paint_title(tree, tutor->course ? method_name(tutor->course->teacher.method) : "Search",
                    tutor->tracing ? "searching" : "search tree", false);
    }
    if (!large && tutor->course) {
        paint_tree(self, area);
    }
}

typedef struct {
    Prompt prompt;
    Tutor *tutor;
} OrderPrompt;

static bool submit_order(Prompt *prompt, G_GNUC_UNUSED App *app, const char *text) {
    tutor_set_label_order(((OrderPrompt *)prompt)->tutor, text);
    return true;
}

static void open_order_prompt(App *app, Tutor *tutor) {
    static const PromptType type = {"label order:", .submit = submit_order};
    OrderPrompt *self =
        prompt_open(app, &type, sizeof *self, tutor->label_order ? tutor->label_order : "");
    self->prompt.placeholder = "the labels that come first, such as C,B,A";
    self->tutor = tutor;
}

static void trace_from(View *view, G_GNUC_UNUSED App *app, const char *text) {
    tutor_trace(&((StepsView *)view)->tutor, text);
}

static bool act(View *view, App *app, Action action) {
    StepsView *self = (StepsView *)view;
    if (lesson_panes_act(&self->panes, action)) {
        return true;
    }
    if (action == ACTION_TYPE_PATTERN || (action == ACTION_ENTER && !self->chosen)) {
        open_lesson_prompt(app, view, trace_from);
    } else if (action == ACTION_ENTER) {
        tutor_trace(&self->tutor, self->chosen);
    } else if (action == ACTION_LABEL_ORDER) {
        open_order_prompt(app, &self->tutor);
    } else if (!is_move(action)) {
        return false;
    } else if (self->waiting_count < MOST_WAITING) {
        self->waiting[self->waiting_count++] = action;
        make_waiting_moves(self);
    }
    return true;
}

static bool point(View *view, G_GNUC_UNUSED App *app, Input mouse) {
    StepsView *self = (StepsView *)view;
    if (lesson_panes_point(&self->panes, mouse)) {
        return true;
    }
    if (!self->tutor.course ||
        scroller_click(&self->scroller, self->tutor.course->trace->moments->len, mouse) ==
            CLICKED_NOTHING) {
        return false;
    }
    tutor_go(&self->tutor, self->scroller.cursor);
    return true;
}

static void clear(View *view) {
    StepsView *self = (StepsView *)view;
    tutor_clear(&self->tutor);
    g_free(self->chosen);
}

void open_steps_at(App *app, const char *chosen, bool at_once) {
    static const ViewType type = {KEYS_STEPS | KEYS_LESSON | KEYS_DRAWING | KEYS_MOVING,
                                  .paint = paint, .act = act, .point = point, .clear = clear};
    StepsView *self = app_push(app, &type, sizeof *self);
    self->chosen = g_strdup(chosen);
    tutor_init(&self->tutor, app->explorer);
    tutor_trace(&self->tutor, at_once ? chosen : NULL);
}

void open_steps(App *app) {
    const Subject *subject = explorer_selected(app->explorer);
    open_steps_at(app, subject ? subject->specimen->text : NULL, false);
}
