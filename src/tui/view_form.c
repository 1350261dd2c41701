/* One form for every option in the table, as far as it suits the data. */
#include "tui/views.h"

#include "model/query_options.h"
#include "tui/chrome.h"
#include "tui/editor.h"
#include "tui/scroller.h"

#include <string.h>

enum {
    GROUP_WIDTH = 12,
    NAME_WIDTH = 21,
    VALUE_WIDTH = 44
};

typedef struct {
    const QueryOption *option;
    Editor editor;
    char *before; /* its text when the form opened */
} Field;

typedef struct {
    View view;
    bool retries; /* it is for a file that failed to load */
    GArray *fields;
    Scroller scroller;
} FormView;

static Field *field_at(const FormView *self, size_t row) {
    return &g_array_index(self->fields, Field, row);
}

/* NULL for an option that is typed. */
static const char *const *choices_of(const QueryOption *option) {
    static const char *const no_and_yes[] = {"no", "yes", NULL};
    return option->kind == OPTION_FLAG ? no_and_yes : option->choices;
}

static void paint_value(const Field *field, bool current, Pen *pen) {
    const char *value = field->editor.text->str;
    const char *const *choices = choices_of(field->option);
    for (size_t i = 0; choices && choices[i]; i++) {
        bool chosen = strcmp(choices[i], value) == 0;
        pen_printf(pen, chosen ? STYLE_KEY : STYLE_FAINT, chosen ? "[%s]" : " %s ", choices[i]);
    }
    if (!choices) {
        pen->x++;
        if (current) {
            editor_paint(&field->editor, pen);
        } else {
            pen_write(pen, STYLE_KEY, value);
        }
        pen_write(pen, STYLE_FAINT, *value ? "" : "·");
    }
}

static void paint_field(const FormView *self, size_t row) {
    const Field *field = field_at(self, row);
    const char *group = field->option->group;
    bool current = row == self->scroller.cursor;
    bool leads = row == self->scroller.top || strcmp(group, field[-1].option->group) != 0;
    bool changed = strcmp(field->before, field->editor.text->str) != 0;
    Pen pen = pen_at(self->scroller.area, (int)(row - self->scroller.top));
    pen.x++;
    pen_field(&pen, STYLE_BOLD, -GROUP_WIDTH, leads ? group : "");
    pen.selected = current;
    pen_write(&pen, STYLE_BOLD, current ? "▸" : " ");
    pen_field(&pen, changed ? STYLE_YELLOW | STYLE_BOLD : STYLE_PLAIN, 1 - NAME_WIDTH,
              field->option->name);
    pen.selected = false;
    Pen help = pen;
    help.x += VALUE_WIDTH;
    if (help.end - help.x >= 40) {
        pen.end = help.x - 1;
        pen_write(&help, STYLE_FAINT, field->option->help);
    }
    paint_value(field, current, &pen);
}

static void paint(View *view, App *app, Rect body) {
    (void)app;
    FormView *self = (FormView *)view;
    Rect help = paint_frame(pane_cut_bottom(&body, 4));
    size_t end = scroller_place(&self->scroller, self->fields->len, paint_frame(body));
    paint_title(body, self->retries ? "How to read the file" : "Limits and variants", NULL, false);
    for (size_t row = self->scroller.top; row < end; row++) {
        paint_field(self, row);
    }
    const QueryOption *option = field_at(self, self->scroller.cursor)->option;
    g_autofree char *text = g_strconcat(
        option->help, option->kind == OPTION_LIST ? "; put spaces between labels" : "",
        option->reads && !self->retries ? " (a change reads the data again)" : "", NULL);
    paint_paragraph(rect_inset(help, 1, 0), STYLE_PLAIN, text);
}

static void paint_bottom(View *view, App *app, Rect line) {
    (void)app;
    const FormView *self = (const FormView *)view;
    Pen pen = pen_at(line, 0);
    pen_hint(&pen, "↑ ↓", "move");
    if (choices_of(field_at(self, self->scroller.cursor)->option)) {
        pen_hint(&pen, "← →", "choose");
    } else {
        pen_hint(&pen, "Ctrl-U", "clear");
    }
    pen_hint(&pen, "Enter", "apply");
    pen_hint(&pen, "Esc", "cancel");
}

/* Sets what has changed. On a mistake the cursor goes to it. */
static bool read_fields(FormView *self, Explorer *explorer, lode_query *query,
                        lode_read_options *read, bool *rereads) {
    for (size_t row = 0; row < self->fields->len; row++) {
        const Field *field = field_at(self, row);
        g_autofree char *text = g_strstrip(g_strdup(field->editor.text->str));
        if (strcmp(field->editor.text->str, field->before) == 0) {
            continue;
        }
        g_autofree char *problem = query_option_set(field->option, query, read, text);
        if (problem) {
            self->scroller.cursor = row;
            return explorer_complain(explorer, "%s", problem);
        }
        *rereads |= field->option->reads;
    }
    return true;
}

static bool apply(FormView *self, Explorer *explorer) {
    const Source *source = self->retries ? explorer->opening : explorer->binding->source;
    lode_query query =
        query_copy(self->retries ? &explorer->opening_query : &explorer->binding->query);
    lode_read_options read = read_options_copy(&source->read);
    bool rereads = false, applied = read_fields(self, explorer, &query, &read, &rereads);
    if (applied && self->retries) {
        explorer_open(explorer, (const char *const *)source->paths, &read, &query);
    } else if (applied && rereads) {
        applied = explorer_reread(explorer, &read, &query);
    } else if (applied && !query_equal(&query, &explorer->binding->query)) {
        applied = explorer_ask(explorer, &query);
    }
    query_clear(&query);
    read_options_clear(&read);
    return applied;
}

static void step_choice(Field *field, bool forward) {
    const char *const *choices = choices_of(field->option);
    unsigned count = 0, now = 0;
    for (; choices[count]; count++) {
        now = strcmp(choices[count], field->editor.text->str) == 0 ? count : now;
    }
    if (count > 0) {
        editor_set(&field->editor, choices[(now + (forward ? 1 : count - 1)) % count]);
    }
}

static bool type(View *view, App *app, Key key) {
    FormView *self = (FormView *)view;
    Field *field = field_at(self, self->scroller.cursor);
    if (key == PRESS_ENTER) {
        if (apply(self, app->explorer)) {
            app_close(app, view);
        }
    } else if (key == PRESS_TAB || key == PRESS_SHIFT_TAB) {
        app_act(app, key == PRESS_TAB ? ACTION_DOWN : ACTION_UP);
    } else if (!choices_of(field->option)) {
        return editor_type(&field->editor, key);
    } else if (key == PRESS_LEFT || key == PRESS_RIGHT || key == ' ') {
        step_choice(field, key != PRESS_LEFT);
    } else {
        return false;
    }
    return true;
}

static bool act(View *view, App *app, Action action) {
    (void)app;
    FormView *self = (FormView *)view;
    return scroller_act(&self->scroller, self->fields->len, action);
}

static bool point(View *view, App *app, Input mouse) {
    (void)app;
    FormView *self = (FormView *)view;
    Clicked clicked = scroller_click(&self->scroller, self->fields->len, mouse);
    Field *field = field_at(self, self->scroller.cursor);
    if (clicked == CLICKED_CURSOR && choices_of(field->option)) {
        step_choice(field, true);
    }
    return clicked != CLICKED_NOTHING;
}

static void clear_field(gpointer field) {
    editor_clear(&((Field *)field)->editor);
    g_free(((Field *)field)->before);
}

static void clear(View *view) {
    g_array_unref(((FormView *)view)->fields);
}

/* Without data, only the read options. */
static bool suits(const QueryOption *option, const lode_dataset *data) {
    if (!data) {
        return option->reads;
    }
    const char *group = option->group;
    bool of_graphs = strcmp(group, "Molecules") == 0 || strcmp(group, "Edge lists") == 0;
    return scope_includes(option->scope, data->trees) &&
           !(data->trees ? of_graphs : strcmp(group, "Treebanks") == 0);
}

static void open_for(App *app, const Source *source, const lode_query *query, bool retries) {
    static const ViewType view_type = {KEYS_MOVING, false, paint, paint_bottom,
                                       type,        act,   point, .clear = clear};
    FormView *self = app_push(app, &view_type, sizeof *self);
    self->retries = retries;
    self->fields = g_array_new(FALSE, FALSE, sizeof(Field));
    g_array_set_clear_func(self->fields, clear_field);
    for (const QueryOption *option = query_options; option->name; option++) {
        if (suits(option, retries ? NULL : source->data)) {
            g_autofree char *text = query_option_get(option, query, &source->read);
            Field field = {.option = option};
            editor_set(&field.editor, text);
            field.before = g_strdup(field.editor.text->str);
            if (strcmp(option->name, retries ? "from" : "max-edges") == 0) {
                self->scroller.cursor = self->fields->len;
            }
            g_array_append_val(self->fields, field);
        }
    }
}

void open_form(App *app) {
    open_for(app, app->explorer->binding->source, &app->explorer->binding->query, false);
}

void open_retry_form(App *app) {
    open_for(app, app->explorer->opening, &app->explorer->opening_query, true);
}
