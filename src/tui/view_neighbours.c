/* Walks the lattice of patterns, an edge at a time. */
#include "tui/views.h"

#include "explorer/neighbourhood.h"
#include "tui/columns.h"
#include "tui/picture.h"
#include "tui/scroller.h"

#include <string.h>

enum {
    KIND_WIDTH = 10,
    SMALLER_ROWS_IN_VIEW = 7
};

typedef struct {
    View view;
    Neighbourhood around;
    bool cursor_placed;
    Scroller scroller;
    Subject *selected;
    Picture picture;
} NeighboursView;

static size_t middle_row(const NeighboursView *self) {
    return self->around.smaller.list.count;
}

static Subject *current_subject(View *view, App *app) {
    NeighboursView *self = (NeighboursView *)view;
    const Specimen *centre = self->around.centre;
    const char *text = centre->text;
    lode_graph pattern = *centre->pattern;
    if (self->around.ready) {
        if (!self->cursor_placed) {
            self->scroller.cursor = middle_row(self);
            self->scroller.top = middle_row(self) - MIN(middle_row(self), SMALLER_ROWS_IN_VIEW);
            self->cursor_placed = true;
        }
        pattern = neighbourhood_row(&self->around, self->scroller.cursor, &text).pattern;
    }
    if (!self->selected || strcmp(self->selected->specimen->text, text) != 0) {
        subject_free(self->selected);
        self->selected =
            subject_new(app->explorer->tasks, specimen_new(centre->binding, &pattern, text),
                        app->explorer->ascii);
    }
    return self->selected;
}

static void paint_list(NeighboursView *self, const Explorer *explorer, Rect area) {
    const lode_plan *plan = self->around.centre->binding->plan;
    Columns columns = columns_choose(plan, (SortKey){0}, area.width - KIND_WIDTH);
    Pen titles = pen_at(area, 0);
    titles.x += KIND_WIDTH;
    columns_write_titles(&columns, NULL, &titles);
    size_t end = scroller_place(&self->scroller, neighbourhood_size(&self->around),
                                (Rect){area.x, area.y + 1, area.width, area.height - 1});
    for (size_t row = self->scroller.top; row < end; row++) {
        const char *text, *kind = row < middle_row(self) ? "smaller" : "larger";
        lode_found found = neighbourhood_row(&self->around, row, &text);
        bool middle = row == middle_row(self);
        Pen pen = scroller_pen(&self->scroller, row);
        pen_write(&pen, STYLE_YELLOW | STYLE_BOLD, explorer_is_marked(explorer, text) ? "●" : " ");
        pen_field(&pen, middle ? STYLE_MATCH : STYLE_FAINT, 2 - KIND_WIDTH, middle ? "this" : kind);
        columns_write_numbers(&columns, plan, &found, &pen);
        Style style = found.support < explorer_threshold(explorer) ? STYLE_FAINT : STYLE_PLAIN;
        pen_write(&pen, middle ? STYLE_MATCH : style, text);
    }
}

static void paint(View *view, App *app, Rect body) {
    NeighboursView *self = (NeighboursView *)view;
    const Neighbourhood *around = &self->around;
    const Subject *subject = current_subject(view, app);
    Rect list = self->picture.large ? (Rect){0} : pane_cut_left(&body, body.width * 58 / 100);
    Rect area = paint_frame(list);
    picture_paint(&self->picture, app, paint_frame(body), subject->drawing, subject->problem);
    paint_title(body, subject->specimen->text, NULL, self->picture.focused);
    self->scroller.area.width = 0;
    if (self->picture.large) {
        return;
    }
    g_autofree char *counts =
        g_strdup_printf("%zu smaller · %zu%s larger", middle_row(self), around->larger.list.count,
                        around->larger.partial ? "+" : "");
    paint_title(list, "Neighbours", around->ready ? counts : NULL, false);
    if (around->ready) {
        paint_list(self, app->explorer, area);
    } else {
        paint_centred(area, STYLE_FAINT, around->problem ? around->problem : "Looking around");
    }
}

/* The main list follows, so that the walk ends where the user has gone. */
static void go_to_selected(NeighboursView *self, App *app) {
    Specimen *specimen = current_subject(&self->view, app)->specimen;
    if (self->scroller.cursor == middle_row(self) || !self->around.ready) {
        open_records(app, specimen);
        return;
    }
    const char *text;
    uint32_t support = neighbourhood_row(&self->around, self->scroller.cursor, &text).support;
    rows_choose_pattern(&app->explorer->rows, specimen->pattern, specimen->text, support);
    neighbourhood_find(&self->around, app->explorer->tasks, specimen);
    self->cursor_placed = false;
}

static bool act(View *view, App *app, Action action) {
    NeighboursView *self = (NeighboursView *)view;
    if (action == ACTION_ENTER || action == ACTION_NEIGHBOURS) {
        if (action == ACTION_ENTER || self->scroller.cursor != middle_row(self)) {
            go_to_selected(self, app);
        }
        return true;
    }
    return picture_act(&self->picture, action) ||
           scroller_act(&self->scroller, neighbourhood_size(&self->around), action);
}

static bool point(View *view, App *app, Input mouse) {
    NeighboursView *self = (NeighboursView *)view;
    if (picture_point(&self->picture, mouse)) {
        return true;
    }
    Clicked clicked = scroller_click(&self->scroller, neighbourhood_size(&self->around), mouse);
    if (clicked == CLICKED_CURSOR) {
        go_to_selected(self, app);
    }
    return clicked != CLICKED_NOTHING;
}

static void clear(View *view) {
    NeighboursView *self = (NeighboursView *)view;
    neighbourhood_clear(&self->around);
    subject_free(self->selected);
}

void open_neighbours(App *app, Specimen *specimen) {
    static const ViewType type = {KEYS_NEIGHBOURS | KEYS_SUBJECT | KEYS_DRAWING | KEYS_MOVING,
                                  .paint = paint,
                                  .act = act,
                                  .point = point,
                                  .subject = current_subject,
                                  .clear = clear};
    NeighboursView *self = app_push(app, &type, sizeof *self);
    neighbourhood_find(&self->around, app->explorer->tasks, specimen);
}
