#include "tui/app.h"

#include "explorer/export.h"
#include "tui/chrome.h"
#include "tui/views.h"

enum {
    LEAST_WIDTH = 80,
    LEAST_HEIGHT = 24,
    WHEEL_ROWS = 3
};

typedef struct {
    Rect rect;
    Action action;
} Button;

static void free_view(gpointer pointer) {
    View *view = pointer;
    if (view->type->clear) {
        view->type->clear(view);
    }
    g_free(view);
}

static void free_history(gpointer history) {
    g_ptr_array_unref(history);
}

void app_init(App *app, Explorer *explorer) {
    *app = (App){explorer,
                 g_ptr_array_new_with_free_func(free_view),
                 g_ptr_array_new_with_free_func(free_view),
                 g_array_new(FALSE, FALSE, sizeof(Button)),
                 g_hash_table_new_full(NULL, NULL, NULL, free_history),
                 .folder = g_get_current_dir()};
    open_patterns(app);
}

void app_clear(App *app) {
    g_ptr_array_unref(app->views);
    g_ptr_array_unref(app->closed);
    g_array_unref(app->buttons);
    g_hash_table_destroy(app->histories);
    g_free(app->folder);
    source_release(app->source);
}

static View *top_view(const App *app) {
    return app->views->pdata[app->views->len - 1];
}

void *app_push(App *app, const ViewType *type, size_t size) {
    View *view = g_malloc0(size);
    view->type = type;
    g_ptr_array_add(app->views, view);
    return view;
}

void app_close(App *app, View *view) {
    unsigned place;
    if (g_ptr_array_find(app->views, view, &place)) {
        g_ptr_array_add(app->closed, g_ptr_array_steal_index(app->views, place));
    }
}

void app_button(App *app, Rect rect, Action action) {
    Button button = {rect, action};
    g_array_append_val(app->buttons, button);
}

static void act_on_subject(App *app, Subject *subject, Action action) {
    Explorer *explorer = app->explorer;
    Specimen *specimen = subject ? subject->specimen : NULL;
    if (action == ACTION_TYPE_PATTERN) {
        open_pattern_prompt(app);
    } else if (action == ACTION_WHY || action == ACTION_WHY_NOT) {
        open_why(app, action == ACTION_WHY ? specimen : NULL);
    } else if (action == ACTION_UNMARK_ALL) {
        g_ptr_array_set_size(explorer->marks, 0);
    } else if (action == ACTION_EXPORT || action == ACTION_EXPORT_SHOWN) {
        open_export_prompt(app, specimen, action == ACTION_EXPORT_SHOWN);
    } else if (action == ACTION_VIEW_PICTURE) {
        export_view(explorer, specimen);
    } else if (action == ACTION_MARK && specimen) {
        explorer_toggle_mark(explorer, specimen);
    } else if (action == ACTION_NEIGHBOURS && specimen) {
        open_neighbours(app, specimen);
    }
}

void app_act(App *app, Action action) {
    View *view = top_view(app);
    if (action == ACTION_NONE || (view->type->act && view->type->act(view, app, action))) {
        return;
    }
    bool at_bottom = app->views->len == 1;
    if (action == ACTION_BACK && at_bottom && app->explorer->exporting) {
        app->quits_after_export = true;
        explorer_tell(app->explorer, "Quitting once the export is written; Q quits at once");
    } else if (action == ACTION_QUIT || (action == ACTION_BACK && at_bottom)) {
        app->quitting = true;
    } else if (action == ACTION_CANCEL && (at_bottom || app->explorer->exporting)) {
        explorer_cancel(app->explorer);
    } else if (action == ACTION_BACK || action == ACTION_CANCEL) {
        app_close(app, view);
    } else if (action == ACTION_HELP) {
        open_help(app, view->type->keys);
    } else if (action == ACTION_REDRAW) {
        paint_afresh();
    } else if (view->type->subject && app->explorer->binding) {
        act_on_subject(app, view->type->subject(view, app), action);
    }
}

static void handle_mouse(App *app, Input mouse) {
    for (unsigned i = 0; i < app->buttons->len && mouse.kind == INPUT_CLICK; i++) {
        Button button = g_array_index(app->buttons, Button, i);
        if (rect_has(button.rect, mouse.x, mouse.y)) {
            app_act(app, button.action);
            return;
        }
    }
    View *view = top_view(app);
    if (view->type->point && view->type->point(view, app, mouse)) {
        return;
    }
    for (int row = 0; row < WHEEL_ROWS && mouse.kind >= INPUT_WHEEL_UP; row++) {
        app_act(app, mouse.kind == INPUT_WHEEL_UP ? ACTION_UP : ACTION_DOWN);
    }
}

void app_handle(App *app, Input input) {
    View *view = top_view(app);
    explorer_clear_message(app->explorer);
    app->quits_after_export = false;
    if (app->cramped) {
        app->quitting = input.kind == INPUT_KEY && (input.key == 'q' || input.key == 'Q');
    } else if (input.kind != INPUT_KEY) {
        handle_mouse(app, input);
    } else if (!view->type->type || !view->type->type(view, app, input.key)) {
        app_act(app, key_action(view->type->keys | KEYS_ANYWHERE, input.key));
    }
    g_ptr_array_set_size(app->closed, 0);
}

void app_update(App *app) {
    Explorer *explorer = app->explorer;
    explorer_update(explorer);
    if (explorer->binding && explorer->binding->source != app->source) {
        source_release(app->source);
        app->source = source_hold(explorer->binding->source);
        g_ptr_array_set_size(app->views, 0);
        open_patterns(app);
        if (app->offers_focus && app->source->data->classes) {
            open_focus_menu(app);
        }
    }
    if (app->quits_after_export && !explorer->exporting) {
        app->quits_after_export = false;
        app->quitting = !explorer->message_is_error;
    }
    app->offers_focus &= explorer->loading != NULL;
    if (!explorer->binding && !explorer->loading && app->views->len == 1) {
        open_files(app);
    }
}

static void paint_views(App *app, Rect body) {
    unsigned first = app->views->len - 1;
    while (((View *)app->views->pdata[first])->type->overlay) {
        first--;
    }
    for (unsigned i = first; i < app->views->len; i++) {
        View *view = app->views->pdata[i];
        g_array_set_size(app->buttons, 0);
        view->type->paint(view, app, body);
    }
}

void app_paint(App *app, Rect screen) {
    app->unfinished = app->awaits_drawing = false;
    app->cramped = screen.width < LEAST_WIDTH || screen.height < LEAST_HEIGHT;
    if (app->cramped) {
        g_autofree char *text = g_strdup_printf(
            "The terminal is too small.\nIt is %dx%d, and lode needs %dx%d.\nq quits.",
            screen.width, screen.height, LEAST_WIDTH, LEAST_HEIGHT);
        paint_centred(screen, STYLE_PLAIN, text);
        return;
    }
    View *view = top_view(app);
    Rect body = {0, HEADING_ROWS, screen.width, screen.height - HEADING_ROWS - 2};
    Rect status = {0, screen.height - 2, screen.width, 1};
    Rect bottom = {0, screen.height - 1, screen.width, 1};
    paint_views(app, body);
    paint_heading(app, (Rect){0, 0, screen.width, HEADING_ROWS}, app->views->len == 1);
    paint_status(app, status, body);
    if (view->type->paint_bottom) {
        view->type->paint_bottom(view, app, bottom);
    } else {
        bool quits = app->views->len == 1 || (!app->explorer->binding && app->views->len == 2);
        paint_hints(app, bottom, view->type->keys, quits);
    }
}
