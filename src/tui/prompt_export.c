#include "tui/prompt.h"

#include "explorer/export.h"
#include "explorer/folder.h"
#include "model/text.h"
#include "tui/views.h"
#include "write/format.h"

#include <string.h>

enum {
    SCOPE_COUNT = EXPORT_SHOWN + 1
};

typedef struct {
    Prompt prompt;
    ExportOrder order;
    char *to_replace; /* the path that the user is being asked about, or NULL */
} ExportPrompt;

static size_t count_in(const ExportPrompt *self, const Explorer *explorer, ExportScope scope) {
    ExportOrder order = self->order;
    order.scope = scope;
    return export_count(explorer, &order);
}

static const char *default_path(const ExportPrompt *self) {
    return self->order.scope == EXPORT_CURRENT ? "pattern.svg" : "patterns.csv";
}

static char *endings_for(const lode_dataset *data) {
    GString *endings = g_string_new("");
    for (const Format *format = formats; format->name; format++) {
        if (format->scope == WRITES_ANYTHING || (format->scope == WRITES_TREES && data->trees) ||
            (format->scope == WRITES_MOLECULES && data->molecules)) {
            g_string_append_len(endings, format->endings,
                                (gssize)strcspn(format->endings, " ") + 1);
        }
    }
    return g_string_free(endings, FALSE);
}

static void advise(Prompt *prompt, App *app) {
    ExportPrompt *self = (ExportPrompt *)prompt;
    if (self->order.scope == EXPORT_SHOWN && app->explorer->status.state != SEARCH_COMPLETE) {
        prompt_advise(prompt, "partial", "the search is not finished, so rows are missing");
    }
    if (self->to_replace) {
        prompt_advise(prompt, NULL, "%s exists already. Overwrite it?", self->to_replace);
        prompt_advise(prompt, "y", "overwrites it");
        prompt_advise(prompt, "n", "goes back to the name");
        return;
    }
    static const char *const names[] = {"this pattern", "marked", "all shown"};
    g_autoptr(GString) scopes = g_string_new("");
    for (unsigned scope = 0; scope < SCOPE_COUNT; scope++) {
        size_t count = count_in(self, app->explorer, scope);
        bool chosen = scope == self->order.scope;
        if (count > 0) {
            g_string_append_printf(scopes, "%s%s%s%s%s ", chosen ? "[" : " ", names[scope],
                                   scope ? ": " : "", scope ? text_thousands(count).text : "",
                                   chosen ? "]" : " ");
        }
    }
    g_autofree char *endings = endings_for(app->explorer->binding->plan->space.data);
    prompt_advise(prompt, "↑ ↓", "%s", scopes->str);
    prompt_advise(prompt, "Ctrl-R", "%s list the records that hold each",
                  self->order.records ? "[x]" : "[ ]");
    prompt_advise(prompt, "endings", "%sor / for a folder of pictures", endings);
    prompt->placeholder = default_path(self);
}

static bool replaces_something(const char *path) {
    if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
        return g_file_test(path, G_FILE_TEST_EXISTS);
    }
    g_autoptr(GPtrArray) names = folder_names(path, "");
    for (unsigned i = 0; i < names->len; i++) {
        if (g_str_has_suffix(names->pdata[i], ".svg")) {
            return true;
        }
    }
    return false;
}

static bool submit(Prompt *prompt, App *app, const char *text) {
    ExportPrompt *self = (ExportPrompt *)prompt;
    g_autofree char *path = path_expand(*text ? text : default_path(self));
    ExportOrder order = self->order;
    order.path = path;
    if (!export_check(app->explorer, &order)) {
        return false;
    }
    if (replaces_something(path)) {
        self->to_replace = g_steal_pointer(&path);
        return false;
    }
    return export_start(app->explorer, &order);
}

static void answer_question(ExportPrompt *self, App *app, Key key) {
    ExportOrder order = self->order;
    order.path = self->to_replace;
    if ((key == 'y' || key == 'Y') && export_start(app->explorer, &order)) {
        app_close(app, &self->prompt.view);
    }
    if (key != PRESS_ENTER) {
        g_clear_pointer(&self->to_replace, g_free);
    }
}

static bool type(Prompt *prompt, App *app, Key key) {
    ExportPrompt *self = (ExportPrompt *)prompt;
    if (self->to_replace) {
        answer_question(self, app, key);
    } else if (key == CONTROL('r')) {
        self->order.records = !self->order.records;
    } else if (key == PRESS_UP || key == PRESS_DOWN) {
        for (int tries = 0; tries < SCOPE_COUNT; tries++) {
            self->order.scope = (self->order.scope + (key == PRESS_UP ? 2 : 1)) % SCOPE_COUNT;
            if (export_count(app->explorer, &self->order) > 0) {
                break;
            }
        }
    } else {
        return false;
    }
    return true;
}

static void clear(Prompt *prompt) {
    ExportPrompt *self = (ExportPrompt *)prompt;
    specimen_release(self->order.current);
    g_free(self->to_replace);
}

void open_export_prompt(App *app, Specimen *current, bool all_rows) {
    static const PromptType prompt_type = {"export to:",         "Export", submit, advise,
                                           prompt_complete_path, type,     clear};
    ExportOrder order = {app->explorer->marks->len ? EXPORT_MARKED : EXPORT_CURRENT,
                         .current = current};
    order.scope = all_rows ? EXPORT_SHOWN : order.scope;
    if (export_count(app->explorer, &order) == 0) {
        explorer_complain(app->explorer, "There is no pattern to export");
        return;
    }
    ExportPrompt *self = prompt_open(app, &prompt_type, sizeof *self, "");
    self->order = order;
    if (current) {
        specimen_hold(current);
    }
}
