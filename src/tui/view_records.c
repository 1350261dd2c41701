/* The records that hold a pattern, each drawn with a match highlighted. */
#include "tui/views.h"

#include "explorer/exhibit.h"
#include "model/statistics.h"
#include "tui/columns.h"
#include "tui/picture.h"
#include "tui/record_rows.h"
#include "tui/scroller.h"

typedef struct {
    View view;
    Subject *subject;
    uint32_t class_index; /* the one that is listed, or LODE_NONE for all */
    GArray *records;      /* NULL until the holders are known */
    Scroller scroller;
    uint32_t match;
    uint32_t shown_record, shown_match; /* what `exhibit` is for */
    Exhibit exhibit;
    Picture picture, pattern_picture;
} RecordsView;

static const lode_plan *plan_of(const RecordsView *self) {
    return self->subject->specimen->binding->plan;
}

static size_t record_count(const RecordsView *self) {
    return self->records ? self->records->len : 0;
}

static const uint32_t *record_at(const RecordsView *self, size_t row) {
    return &g_array_index(self->records, uint32_t, row);
}

static const Sighting *current_sighting(const RecordsView *self) {
    return record_count(self) > 0
               ? subject_sighting(self->subject, *record_at(self, self->scroller.cursor))
               : NULL;
}

static void paint_summary(const RecordsView *self, const Explorer *explorer, Rect line) {
    const Subject *subject = self->subject;
    const lode_plan *plan = plan_of(self);
    Pen pen = pen_at(rect_inset(line, 1, 0), 0);
    if (subject->counted) {
        uint32_t support = subject->census.found.support;
        const char *focus = subject->specimen->binding->query.focus;
        g_autofree char *text = g_strdup_printf(
            "  support %s%s%s (%s)%s", text_thousands(support).text, focus ? " in " : "",
            focus ? focus : "", percentage(share_of(support, plan->population)).text,
            support < explorer_threshold(explorer) ? ", not frequent" : "");
        pen_write_last(&pen, STYLE_PLAIN, text);
    }
    bool marked = explorer_is_marked(explorer, subject->specimen->text);
    pen_printf(&pen, marked ? STYLE_YELLOW | STYLE_BOLD : STYLE_MATCH, "%s%s", marked ? "● " : "",
               subject->specimen->text);
}

static void paint_list(RecordsView *self, Rect frame) {
    const lode_dataset *data = plan_of(self)->space.data;
    bool all = self->class_index == LODE_NONE;
    g_autofree char *title = g_strdup_printf(
        "Found in %s%s%s", text_thousands(record_count(self)).text, all ? "" : " of class ",
        all ? "" : data->class_names.texts[self->class_index]);
    g_autofree char *classes = holders_by_class(self->subject);
    paint_title(frame, title, all ? classes : NULL, false);
    Rect area = rect_inset(frame, 1, 1);
    size_t end = scroller_place(&self->scroller, record_count(self), area);
    size_t top = self->scroller.top;
    RecordRows rows =
        record_rows_prepare(self->subject, record_at(self, top), end - top, area.width - 2);
    for (size_t row = top; row < end; row++) {
        Pen pen = scroller_pen(&self->scroller, row);
        pen.x++;
        record_rows_write(&rows, *record_at(self, row), &pen);
    }
}

static char *match_text(const RecordsView *self) {
    const Sighting *sighting = current_sighting(self);
    if (!sighting) {
        return NULL;
    }
    return g_strdup_printf("match %u of %u%s", self->match + 1, sighting->match_count,
                           sighting->match_count >= MOST_MATCHES ? "+" : "");
}

/* A bare number would not say what it is. */
static char *record_title(const RecordsView *self, uint32_t record) {
    lode_name_buffer buffer;
    const char *name = lode_record_name(plan_of(self)->space.data, record, &buffer);
    const char *noun = source_noun(self->subject->specimen->binding->source);
    return g_ascii_isdigit(name[0]) ? g_strconcat(noun, " ", name, NULL) : g_strdup(name);
}

static void paint_record(RecordsView *self, App *app, Rect frame) {
    const lode_dataset *data = plan_of(self)->space.data;
    uint32_t record = *record_at(self, self->scroller.cursor);
    if (record != self->shown_record || self->match != self->shown_match) {
        exhibit_show(&self->exhibit, app->explorer->tasks, self->subject->specimen, record,
                     self->match, app->explorer->ascii);
        self->shown_record = record;
        self->shown_match = self->match;
    }
    subject_want_sightings(self->subject, &record, 1);
    g_autofree char *match = match_text(self);
    g_autofree char *title = record_title(self, record);
    paint_title(frame, title, match, self->picture.focused);
    Rect area = rect_inset(frame, 1, 1);
    if (record_has_words(data, record) && (self->picture.large || area.height > 16)) {
        Pen pen = pen_at(rect_inset(area, 1, 0), --area.height);
        write_sentence(&pen, self->subject->specimen, record, self->exhibit.vertices);
    }
    picture_paint(&self->picture, app, area, self->exhibit.drawing, self->exhibit.problem);
}

static void paint_without_records(RecordsView *self, App *app, Rect body) {
    const Subject *subject = self->subject;
    const char *title = subject->counted ? "No record holds it" : "Looking for it";
    Rect area = paint_frame(body);
    paint_title(body, subject->problem ? subject->problem : title, NULL, false);
    picture_paint(&self->picture, app, area, subject->drawing, subject->problem);
}

static void paint(View *view, App *app, Rect body) {
    RecordsView *self = (RecordsView *)view;
    if (!self->records && self->subject->counted) {
        self->records = subject_records(self->subject, self->class_index, SIZE_MAX);
    }
    paint_summary(self, app->explorer, (Rect){body.x, body.y++, body.width, 1});
    body.height--;
    self->scroller.area.width = 0;
    if (record_count(self) == 0) {
        paint_without_records(self, app, body);
        return;
    }
    Rect list = {0}, pattern = {0};
    if (self->picture.large) {
        paint_frame(body);
        paint_record(self, app, body);
        return;
    }
    if (record_has_words(plan_of(self)->space.data, *record_at(self, 0))) {
        /* Sentences and their trees are both wide. */
        list = body;
        body = pane_cut_bottom(&list, list.height * 2 / 3 + 1);
    } else {
        list = pane_cut_left(&body, CLAMP(body.width / 3, 30, 50));
        pattern = list.height >= 30 ? pane_cut_bottom(&list, list.height / 2) : pattern;
    }
    paint_frame(list);
    paint_frame(body);
    if (pattern.height > 0) {
        picture_paint(&self->pattern_picture, app, paint_frame(pattern), self->subject->drawing,
                      self->subject->problem);
        paint_title(pattern, "Pattern", NULL, false);
    }
    paint_list(self, list);
    paint_record(self, app, body);
}

/* Classes with no holder are passed over. */
static void list_next_class(RecordsView *self, Explorer *explorer) {
    const uint32_t *supports = self->subject->census.found.class_supports;
    uint32_t count = plan_of(self)->space.data->class_names.count;
    if (!supports) {
        explorer_tell(explorer, "These records have no classes");
        return;
    }
    uint32_t next = self->class_index == LODE_NONE ? 0 : self->class_index + 1;
    while (next < count && supports[next] == 0) {
        next++;
    }
    self->class_index = next < count ? next : LODE_NONE;
    g_clear_pointer(&self->records, g_array_unref);
    self->scroller.cursor = self->match = 0;
}

static bool act(View *view, App *app, Action action) {
    RecordsView *self = (RecordsView *)view;
    if (picture_act(&self->picture, action)) {
        return true;
    }
    if (scroller_act(&self->scroller, record_count(self), action)) {
        self->match = 0;
        return true;
    }
    const Sighting *sighting = current_sighting(self);
    uint32_t count = sighting ? MAX(sighting->match_count, 1) : 1;
    if (action == ACTION_LEFT || action == ACTION_RIGHT) {
        self->match = (self->match + (action == ACTION_RIGHT ? 1 : count - 1)) % count;
        return true;
    }
    if (action == ACTION_NEXT_CLASS && self->subject->counted) {
        list_next_class(self, app->explorer);
        return true;
    }
    return false;
}

static bool point(View *view, App *app, Input mouse) {
    RecordsView *self = (RecordsView *)view;
    if (picture_point(&self->picture, mouse)) {
        return true;
    }
    Clicked clicked = scroller_click(&self->scroller, record_count(self), mouse);
    if (clicked == CLICKED_CURSOR) {
        app_act(app, ACTION_RIGHT);
    } else if (clicked == CLICKED_ROW) {
        self->match = 0;
    }
    return clicked != CLICKED_NOTHING;
}

static Subject *current_subject(View *view, App *app) {
    (void)app;
    return ((RecordsView *)view)->subject;
}

static void clear(View *view) {
    RecordsView *self = (RecordsView *)view;
    exhibit_clear(&self->exhibit);
    subject_free(self->subject);
    g_clear_pointer(&self->records, g_array_unref);
}

void open_records(App *app, Specimen *specimen) {
    static const ViewType type = {KEYS_RECORDS | KEYS_SUBJECT | KEYS_DRAWING | KEYS_MOVING,
                                  .paint = paint,
                                  .act = act,
                                  .point = point,
                                  .subject = current_subject,
                                  .clear = clear};
    RecordsView *self = app_push(app, &type, sizeof *self);
    self->subject =
        subject_new(app->explorer->tasks, specimen_hold(specimen), app->explorer->ascii);
    self->class_index = self->shown_record = LODE_NONE;
}
