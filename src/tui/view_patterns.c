/* The main view: the list, the current pattern's drawing and records, and the histogram. */
#include "tui/views.h"

#include "tui/columns.h"
#include "tui/histogram.h"
#include "tui/notice.h"
#include "tui/picture.h"
#include "tui/record_rows.h"
#include "tui/scroller.h"

enum {
    MARGIN = 2, /* the signs of the cursor and of a mark */
    SIDEWAYS_STEP = 8,
    TEXT_MICROSECONDS = 12000 /* of one frame; rows that are left get their text in the next */
};

typedef struct {
    View view;
    Scroller scroller;
    Columns columns;
    size_t sideways, widest_text;
    Picture picture;
    Histogram histogram;
    bool histogram_focused;
    unsigned undo_before_drag;
    Rect holders_pane;
} PatternsView;

/* When the cursor's pattern moves in the list, it keeps its place on the screen. */
static void follow_cursor(PatternsView *self, const Rows *rows) {
    Scroller *scroller = &self->scroller;
    size_t place = scroller->cursor - MIN(scroller->top, scroller->cursor);
    scroller->top = rows->cursor - MIN(place, rows->cursor);
    scroller->cursor = rows->cursor;
}

static void paint_row(PatternsView *self, Explorer *explorer, size_t row, const char *text) {
    Pen pen = scroller_pen(&self->scroller, row);
    lode_found found = rows_summary(&explorer->rows, row);
    bool marked = text && explorer_is_marked(explorer, text);
    pen_write(&pen, STYLE_YELLOW | STYLE_BOLD, marked ? "●" : " ");
    columns_write_numbers(&self->columns, &explorer->rows.result->plan, &found, &pen);
    if (text) {
        self->widest_text = MAX(self->widest_text, text_width(text));
        pen_printf(&pen, marked ? STYLE_YELLOW | STYLE_BOLD : STYLE_PLAIN, "%s%s",
                   self->sideways ? "…" : "", text + text_fit(text, self->sideways));
    }
}

static void paint_list(PatternsView *self, App *app, Rect frame) {
    Rows *rows = &app->explorer->rows;
    Rect area = rect_inset(frame, 1, 1);
    const Result *result = rows->result;
    self->columns = columns_choose(&result->plan, result->question.sort, area.width - MARGIN);
    Pen titles = pen_at(area, 0);
    titles.x += MARGIN;
    columns_write_titles(&self->columns, &result->question.sort, &titles);

    follow_cursor(self, rows);
    size_t end = scroller_place(&self->scroller, rows_count(rows),
                                (Rect){area.x, area.y + 1, area.width, area.height - 1});
    gint64 deadline = g_get_monotonic_time() + TEXT_MICROSECONDS;
    self->widest_text = 0;
    for (size_t row = self->scroller.top; row < end; row++) {
        bool in_time = row == self->scroller.top || g_get_monotonic_time() < deadline;
        const char *text = in_time ? rows_text(rows, row) : rows_known_text(rows, row);
        app->unfinished |= text == NULL;
        paint_row(self, app->explorer, row, text);
    }
}

static void paint_drawing(PatternsView *self, App *app, Rect frame, const Subject *subject) {
    const Rows *rows = &app->explorer->rows;
    const lode_graph *pattern = subject->specimen->pattern;
    bool trees = rows->result->plan.space.data->trees;
    g_autofree char *title = g_strdup_printf("Pattern %s", text_thousands(rows->cursor + 1).text);
    g_autofree char *size =
        self->picture.large
            ? g_strdup_printf("support %s · ↑ ↓ for others",
                              text_thousands(rows_summary(rows, rows->cursor).support).text)
            : g_strdup(trees ? text_count(pattern->vertex_count, "node").text
                             : text_count(pattern->edge_count, "edge").text);
    paint_title(frame, title, size, self->picture.focused);
    Rect area = rect_inset(frame, 1, 1);
    if (area.height >= 18) {
        Rect caption = rect_inset((Rect){area.x, area.y + area.height - 2, area.width, 2}, 1, 0);
        paint_centred(caption, STYLE_FAINT, subject->specimen->text);
        area.height -= caption.height;
    }
    picture_paint(&self->picture, app, area, subject->drawing, subject->problem);
}

static void paint_holders(Rect frame, Subject *subject) {
    if (!subject->counted) {
        paint_title(frame, "Found in", NULL, false);
        return;
    }
    g_autofree char *title =
        g_strdup_printf("Found in %s", text_thousands(subject->census.records.count).text);
    g_autofree char *classes = holders_by_class(subject);
    paint_title(frame, title, classes, false);
    Rect area = rect_inset(frame, 2, 1);
    g_autoptr(GArray) records = subject_records(subject, LODE_NONE, (size_t)area.height);
    const uint32_t *numbers = (const uint32_t *)(const void *)records->data;
    RecordRows rows = record_rows_prepare(subject, numbers, records->len, area.width);
    for (unsigned i = 0; i < records->len; i++) {
        Pen pen = pen_at(area, (int)i);
        record_rows_write(&rows, numbers[i], &pen);
    }
}

/* With no rows, one pane says why. */
static void paint_empty(PatternsView *self, App *app, Rect body, int low_height) {
    Rect histogram = pane_cut_bottom(&body, low_height);
    Rect area = rect_inset(paint_frame(body), (body.width - 74) / 2, 0);
    paint_frame(histogram);
    paint_title(body, "Patterns", NULL, false);
    histogram_paint(&self->histogram, app->explorer, histogram, self->histogram_focused);
    int height = notice_height(app->explorer, area.width);
    if (height > 0) {
        notice_paint(app, rect_inset(area, 0, MAX(area.height - height - 1, 0) / 2));
    } else if (app->explorer->status.seconds > 0.2) {
        paint_centred(area, STYLE_FAINT, "Nothing found yet");
    }
}

static void paint_panes(PatternsView *self, App *app, Rect body, int low_height, Subject *subject) {
    int notice_rows = MIN(notice_height(app->explorer, body.width - 4), body.height / 2);
    Rect notice = notice_rows ? pane_cut_bottom(&body, notice_rows + 2) : (Rect){0};
    bool has_low_panes = body.height >= 18;
    Rect list = pane_cut_left(&body, body.width * (body.width < 120 ? 56 : 52) / 100);
    Rect histogram = has_low_panes ? pane_cut_bottom(&list, low_height) : (Rect){0};
    /* On a small screen the drawing needs the rows more than the records do. */
    Rect holders =
        has_low_panes ? pane_cut_bottom(&body, body.height < 26 ? 4 : low_height) : (Rect){0};
    const Rect frames[] = {list, body, histogram, holders, notice};
    for (size_t i = 0; i < G_N_ELEMENTS(frames); i++) {
        paint_frame(frames[i]);
    }
    paint_title(list, "Patterns", NULL, false);
    paint_list(self, app, list);
    paint_drawing(self, app, body, subject);
    if (has_low_panes) {
        histogram_paint(&self->histogram, app->explorer, histogram, self->histogram_focused);
        paint_holders(holders, subject);
        self->holders_pane = holders;
    }
    notice_paint(app, rect_inset(notice, 2, 1));
}

static void paint(View *view, App *app, Rect body) {
    PatternsView *self = (PatternsView *)view;
    Explorer *explorer = app->explorer;
    int low_height = CLAMP(body.height / 4 + 1, 6, 11);
    self->holders_pane = self->histogram.area = self->picture.area = (Rect){0};
    self->scroller.area.width = 0;
    if (!explorer->binding) {
        g_autofree char *text =
            explorer->opening ? g_strdup_printf("Reading %s", explorer->opening->title) : NULL;
        paint_centred(paint_frame(body), STYLE_PLAIN, text ? text : "");
        return;
    }
    Subject *subject = explorer_selected(explorer);
    if (!subject) {
        paint_empty(self, app, body, low_height);
    } else if (self->picture.large) {
        paint_frame(body);
        paint_drawing(self, app, body, subject);
    } else {
        paint_panes(self, app, body, low_height, subject);
    }
}

static void sort_by_column(const PatternsView *self, Explorer *explorer, int index) {
    SortKey key = self->columns.items[index].key;
    bool again = columns_find(&self->columns, key) == columns_find(&self->columns, explorer->sort);
    key.reversed = again && !explorer->sort.reversed;
    explorer_sort(explorer, key);
}

static void sort_by_next_column(const PatternsView *self, Explorer *explorer, int direction) {
    const Columns *columns = &self->columns;
    int now = columns_find(columns, explorer->sort), next = MAX(now, 0);
    if (columns->count < 2) {
        return;
    }
    do {
        next = (next + direction + columns->count) % columns->count;
    } while (columns_find(columns, columns->items[next].key) == now);
    sort_by_column(self, explorer, next);
}

static bool change_query(Explorer *explorer, Action action) {
    switch (action) {
    case ACTION_RAISE:
    case ACTION_LOWER:
        explorer_step_threshold(explorer, action == ACTION_RAISE);
        return true;
    case ACTION_PICK_SUPPORT:
        explorer_pick_threshold(explorer);
        return true;
    case ACTION_NEXT_KEEP:
        explorer_set_keep(explorer, (explorer->binding->query.keep + 1) % (LODE_KEEP_MAXIMAL + 1));
        return true;
    case ACTION_KEEP_ALL:
    case ACTION_KEEP_CLOSED:
    case ACTION_KEEP_MAXIMAL:
        explorer_set_keep(explorer, (lode_keep)(action - ACTION_KEEP_ALL));
        return true;
    case ACTION_FILTER_TO_LIMITS:
        explorer_filter_to_limits(explorer);
        return true;
    case ACTION_SWITCH_VARIANT:
        explorer_switch_variant(explorer);
        return true;
    case ACTION_UNDO:
        explorer_undo(explorer);
        return true;
    case ACTION_PAUSE:
        explorer_toggle_pause(explorer);
        return true;
    case ACTION_REVERSE:
        explorer_sort(explorer, (SortKey){explorer->sort.kind, explorer->sort.class_index,
                                          !explorer->sort.reversed});
        return true;
    default:
        return false;
    }
}

static void show_command(App *app) {
    g_autofree char *command = explorer_command(app->explorer);
    explorer_tell(app->explorer, "This gives the same rows, and is printed when you leave:\n%s",
                  command);
}

static void open_selected_records(App *app) {
    const Subject *subject = explorer_selected(app->explorer);
    if (subject) {
        rows_choose(&app->explorer->rows, app->explorer->rows.cursor);
        open_records(app, subject->specimen);
    }
}

static bool open_view(App *app, Action action) {
    static const struct {
        Action action;
        void (*open)(App *app);
    } openers[] = {
        {ACTION_ENTER, open_selected_records},
        {ACTION_TYPE_SUPPORT, open_support_prompt},
        {ACTION_FILTER, open_filter_prompt},
        {ACTION_FORM, open_form},
        {ACTION_FOCUS, open_focus_menu},
        {ACTION_SORT, open_sort_menu},
        {ACTION_COMMAND, show_command},
        {ACTION_INFO, open_info},
        {ACTION_STEPS, open_steps},
        {ACTION_OPEN, open_files},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(openers); i++) {
        if (openers[i].action == action) {
            openers[i].open(app);
            return true;
        }
    }
    return false;
}

static bool move_cursor(PatternsView *self, Rows *rows, Action action) {
    follow_cursor(self, rows);
    if (!scroller_act(&self->scroller, rows_count(rows), action)) {
        return false;
    }
    rows_choose(rows, self->scroller.cursor);
    return true;
}

/* Tab goes round the list, the drawing and the histogram. */
static bool move_focus(PatternsView *self, Action action) {
    bool leaves = self->histogram_focused && action != ACTION_LEFT && action != ACTION_RIGHT &&
                  action >= ACTION_UP && action <= ACTION_ENLARGE;
    if (leaves || (self->histogram_focused && action == ACTION_CANCEL)) {
        self->histogram_focused = false;
        return action == ACTION_NEXT_PANE || action == ACTION_CANCEL;
    }
    if (action == ACTION_NEXT_PANE && self->picture.focused && !self->picture.large) {
        self->histogram_focused = true;
    }
    return false;
}

static bool act(View *view, App *app, Action action) {
    PatternsView *self = (PatternsView *)view;
    Explorer *explorer = app->explorer;
    if (!explorer->binding) {
        if (action > ACTION_REDRAW) {
            explorer_tell(explorer, "Still loading");
        }
        return false;
    }
    if (move_focus(self, action) || picture_act(&self->picture, action)) {
        return true;
    }
    if (action == ACTION_LEFT || action == ACTION_RIGHT) {
        if (self->histogram_focused) {
            explorer_step_threshold(explorer, action == ACTION_LEFT);
        } else if (action == ACTION_LEFT) {
            self->sideways -= MIN(self->sideways, SIDEWAYS_STEP);
        } else if (self->sideways + SIDEWAYS_STEP < self->widest_text) {
            self->sideways += SIDEWAYS_STEP;
        }
        return true;
    }
    if (action == ACTION_SORT_LEFT || action == ACTION_SORT_RIGHT) {
        sort_by_next_column(self, explorer, action == ACTION_SORT_LEFT ? -1 : 1);
        return true;
    }
    if (action == ACTION_MARK && explorer_selected(explorer)) {
        explorer_toggle_mark(explorer, explorer->selected->specimen);
        action = ACTION_DOWN;
    }
    return move_cursor(self, &explorer->rows, action) || change_query(explorer, action) ||
           open_view(app, action);
}

static bool point_at_histogram(PatternsView *self, Explorer *explorer, Input mouse) {
    Histogram *histogram = &self->histogram;
    bool inside = rect_has(histogram->area, mouse.x, mouse.y);
    if (mouse.kind != INPUT_DRAG) {
        histogram->held = inside && mouse.kind == INPUT_CLICK;
        self->undo_before_drag = explorer->undo->len;
    }
    if (inside && mouse.kind >= INPUT_WHEEL_UP) {
        explorer_step_threshold(explorer, mouse.kind == INPUT_WHEEL_UP);
        return true;
    }
    if (histogram->held &&
        histogram_threshold_at(histogram, mouse.x) != explorer_threshold(explorer)) {
        explorer_move_threshold(explorer, histogram_threshold_at(histogram, mouse.x));
        explorer_merge_undo(explorer, self->undo_before_drag + 1);
    }
    return histogram->held;
}

static bool point(View *view, App *app, Input mouse) {
    PatternsView *self = (PatternsView *)view;
    Explorer *explorer = app->explorer;
    if (!explorer->binding || picture_point(&self->picture, mouse) ||
        point_at_histogram(self, explorer, mouse)) {
        return true;
    }
    if (mouse.kind != INPUT_CLICK) {
        return false;
    }
    Rect list = self->scroller.area;
    Clicked clicked = scroller_click(&self->scroller, rows_count(&explorer->rows), mouse);
    if (clicked == CLICKED_ROW) {
        rows_choose(&explorer->rows, self->scroller.cursor);
    } else if (clicked == CLICKED_CURSOR || rect_has(self->holders_pane, mouse.x, mouse.y)) {
        open_selected_records(app);
    } else if (rect_has((Rect){list.x, list.y - 1, list.width, 1}, mouse.x, mouse.y)) {
        sort_by_column(self, explorer, columns_at(&self->columns, mouse.x - list.x - MARGIN));
    }
    return true;
}

static bool type(View *view, App *app, Key key) {
    (void)app;
    (void)key;
    ((PatternsView *)view)->histogram.held = false;
    return false;
}

static Subject *current_subject(View *view, App *app) {
    (void)view;
    return explorer_selected(app->explorer);
}

void open_patterns(App *app) {
    static const ViewType view_type = {KEYS_PATTERNS | KEYS_SUBJECT | KEYS_DRAWING | KEYS_MOVING,
                                       .paint = paint,
                                       .type = type,
                                       .act = act,
                                       .point = point,
                                       .subject = current_subject};
    app_push(app, &view_type, sizeof(PatternsView));
}
