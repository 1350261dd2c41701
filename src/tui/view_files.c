/* The samples and a file picker, in one list. */
#include "tui/views.h"

#include "explorer/folder.h"
#include "model/text.h"
#include "tui/prompt.h"
#include "tui/scroller.h"

#include <string.h>
#include <sys/stat.h>

enum {
    NAME_WIDTH = 16
};

typedef enum {
    PLACE_HEADING,
    PLACE_FOLDER, /* to go into */
    PLACE_DATA,
} PlaceKind;

typedef struct {
    PlaceKind kind;
    char *name, *path;
    char *about; /* NULL: its size */
} Place;

typedef struct {
    View view;
    GArray *places;
    Scroller scroller;
} FilesView;

static const Place *place_at(const FilesView *self, size_t row) {
    return &g_array_index(self->places, Place, row);
}

/* Takes over `path`. */
static void add_place(FilesView *self, PlaceKind kind, const char *name, char *path,
                      const char *about) {
    Place place = {kind, g_strdup(name), path, g_strdup(about)};
    g_array_append_val(self->places, place);
}

/* The samples' README has a table row for each: | `name` | what it is | ... */
static void add_samples(FilesView *self, const char *folder) {
    g_autofree char *readme = g_build_filename(folder, "README.md", NULL), *text = NULL;
    if (!g_file_get_contents(readme, &text, NULL, NULL)) {
        return;
    }
    add_place(self, PLACE_HEADING, "Samples", NULL, "");
    g_auto(GStrv) pieces = g_strsplit(text, "`", -1);
    g_autofree char *plain = g_strjoinv("", pieces);
    g_auto(GStrv) lines = g_strsplit(plain, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, "|", -1);
        g_autofree char *path =
            g_strv_length(cells) > 3 ? g_build_filename(folder, g_strstrip(cells[1]), NULL) : NULL;
        if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
            add_place(self, PLACE_DATA, cells[1], g_steal_pointer(&path), g_strstrip(cells[2]));
        }
    }
    add_place(self, PLACE_HEADING, "", NULL, "");
}

static void list_places(FilesView *self, const App *app, bool start_in_folder) {
    g_array_set_size(self->places, 0);
    if (app->explorer->request->samples) {
        add_samples(self, app->explorer->request->samples);
    }
    self->scroller.top = start_in_folder ? self->places->len : 0;
    self->scroller.cursor = self->scroller.top + 1;
    add_place(self, PLACE_HEADING, app->folder, NULL, "");
    add_place(self, PLACE_FOLDER, "../", g_path_get_dirname(app->folder), "");
    g_autoptr(GPtrArray) names = folder_names(app->folder, "");
    for (unsigned i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        bool folder = g_str_has_suffix(name, "/");
        add_place(self, folder ? PLACE_FOLDER : PLACE_DATA, name,
                  g_canonicalize_filename(name, app->folder), folder ? "" : NULL);
    }
    add_place(self, PLACE_DATA, "./", g_strdup(app->folder), "this whole folder, as one data set");
}

static void paint_place(const FilesView *self, size_t row) {
    const Place *place = place_at(self, row);
    Pen pen = scroller_pen(&self->scroller, row);
    if (place->kind == PLACE_HEADING) {
        pen_write(&pen, STYLE_KEY, place->name);
        return;
    }
    int start = pen.x += 2;
    pen_write(&pen, place->kind == PLACE_FOLDER ? STYLE_BLUE | STYLE_BOLD : STYLE_BOLD,
              place->name);
    pen.x = MAX(pen.x + 2, start + (place->about ? NAME_WIDTH : 2 * NAME_WIDTH));
    struct stat facts;
    if (place->about) {
        pen_write(&pen, STYLE_PLAIN, place->about);
    } else if (stat(place->path, &facts) == 0) {
        pen_field(&pen, STYLE_FAINT, 10, text_size((size_t)facts.st_size).text);
    }
}

static void paint(View *view, App *app, Rect body) {
    FilesView *self = (FilesView *)view;
    const char *error = app->explorer->load_error;
    if (error && !app->explorer->message) {
        int rows = paint_paragraph((Rect){.width = body.width - 4}, STYLE_PLAIN, error);
        Rect frame = pane_cut_bottom(&body, MIN(rows + 2, body.height / 2));
        paint_paragraph(rect_inset(paint_frame(frame), 1, 0), STYLE_RED | STYLE_BOLD, error);
        paint_frame(body);
        paint_title(frame, "It could not be read", "l tries other options", false);
    } else {
        paint_frame(body);
    }
    paint_title(body, "Open", "graphs, molecules or trees, in most formats", false);
    size_t end = scroller_place(&self->scroller, self->places->len, rect_inset(body, 1, 1));
    for (size_t row = self->scroller.top; row < end; row++) {
        paint_place(self, row);
    }
}

/* The command line's options are for the first file that opens, and no other. */
static void open_path(App *app, const char *path) {
    const ExplorerRequest *request = app->explorer->request;
    bool first = !app->explorer->binding;
    lode_query query = explorer_plain_query();
    explorer_open(app->explorer, (const char *const[]){path, NULL},
                  first ? &request->read : &(lode_read_options){0},
                  first ? &request->query : &query);
}

static void go_to_folder(FilesView *self, App *app, char *folder) {
    g_free(app->folder);
    app->folder = folder;
    list_places(self, app, true);
}

static bool submit_path(Prompt *prompt, App *app, const char *text) {
    (void)prompt;
    g_autofree char *path = path_from(app->folder, text);
    if (*text) {
        open_path(app, path);
    }
    return true;
}

static char **complete_path(App *app, const char *text, size_t cursor, size_t *start) {
    return path_complete(app->folder, text, cursor, start);
}

static bool move_cursor(FilesView *self, Action action) {
    Scroller *scroller = &self->scroller;
    size_t before = scroller->cursor;
    if (!scroller_act(scroller, self->places->len, action)) {
        return false;
    }
    bool up = scroller->cursor < before;
    while (place_at(self, scroller->cursor)->kind == PLACE_HEADING) {
        up &= scroller->cursor > 0;
        scroller->top = MIN(scroller->top, scroller->cursor);
        scroller->cursor = up ? scroller->cursor - 1 : scroller->cursor + 1;
    }
    return true;
}

static bool act(View *view, App *app, Action action) {
    static const PromptType path_prompt = {"open:", .submit = submit_path,
                                           .complete = complete_path};
    FilesView *self = (FilesView *)view;
    Explorer *explorer = app->explorer;
    const Place *place = place_at(self, self->scroller.cursor);
    if (action == ACTION_ENTER && place->kind == PLACE_DATA) {
        open_path(app, place->path);
    } else if ((action == ACTION_ENTER || action == ACTION_RIGHT) && place->kind == PLACE_FOLDER) {
        go_to_folder(self, app, g_strdup(place->path));
    } else if (action == ACTION_LEFT) {
        go_to_folder(self, app, g_path_get_dirname(app->folder));
    } else if (action == ACTION_TYPE_PATH) {
        prompt_open(app, &path_prompt, sizeof(Prompt), "");
    } else if (action == ACTION_FORM && explorer->load_error) {
        open_retry_form(app);
    } else if (action == ACTION_CANCEL && (explorer->loading || !explorer->binding)) {
        explorer_cancel(explorer);
    } else if (action == ACTION_BACK && !explorer->binding) {
        app->quitting = true;
    } else {
        return move_cursor(self, action);
    }
    return true;
}

static bool point(View *view, App *app, Input mouse) {
    FilesView *self = (FilesView *)view;
    size_t before = self->scroller.cursor;
    Clicked clicked = scroller_click(&self->scroller, self->places->len, mouse);
    if (clicked == CLICKED_CURSOR) {
        act(view, app, ACTION_ENTER);
    } else if (place_at(self, self->scroller.cursor)->kind == PLACE_HEADING) {
        self->scroller.cursor = before;
    }
    return clicked != CLICKED_NOTHING;
}

static void clear_place(gpointer pointer) {
    Place *place = pointer;
    g_free(place->name);
    g_free(place->path);
    g_free(place->about);
}

static void clear(View *view) {
    g_array_unref(((FilesView *)view)->places);
}

void open_files(App *app) {
    static const ViewType type = {KEYS_FILES | KEYS_MOVING, .paint = paint, .act = act,
                                  .point = point, .clear = clear};
    FilesView *self = app_push(app, &type, sizeof *self);
    self->places = g_array_new(FALSE, FALSE, sizeof(Place));
    g_array_set_clear_func(self->places, clear_place);
    list_places(self, app, false);
}
