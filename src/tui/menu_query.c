/* The menus for the order and for the focus. */
#include "tui/menu.h"

#include "explorer/folder.h"
#include "model/text.h"
#include "tui/prompt.h"
#include "tui/views.h"

/* A value is a SortKind, or SORT_CLASS plus a class. */
static void choose_sort(App *app, uint32_t value) {
    SortKind kind = MIN(value, SORT_CLASS);
    explorer_sort(app->explorer, (SortKey){kind, value - kind, false});
}

void open_sort_menu(App *app) {
    static const char *const kinds[][2] = {
        [SORT_SUPPORT] = {"support", "the commonest first"},
        [SORT_EDGES] = {"edges", "the largest first"},
        [SORT_VERTICES] = {"vertices", "the largest first"},
        [SORT_PATTERN] = {"pattern", "by its text"},
        [SORT_ENRICHMENT] = {"enrichment", "the most typical of one class first"},
        [SORT_P] = {"p", "Fisher's exact test, uncorrected; the smallest first"},
        [SORT_OTHERS] = {"others", "the rarest in the other classes first"},
    };
    const lode_dataset *data = app->explorer->binding->source->data;
    SortKey now = app->explorer->sort;
    Menu *menu = menu_open(app, "Order the rows by", choose_sort);
    for (uint32_t kind = 0; kind < (data->classes ? SORT_CLASS : SORT_ENRICHMENT); kind++) {
        menu_add(menu, kind, kinds[kind][0], kinds[kind][1], kind == now.kind);
    }
    for (uint32_t c = 0; data->classes && c < data->class_names.count; c++) {
        menu_add(menu, SORT_CLASS + c, data->class_names.texts[c],
                 "the commonest in this class first",
                 now.kind == SORT_CLASS && now.class_index == c);
    }
}

/* Reads the data again, with its classes from one of these. */
static bool take_classes(App *app, char *column, char *file) {
    const Binding *binding = app->explorer->binding;
    lode_read_options read = binding->source->read;
    lode_query query = binding->query;
    read.class_column = column;
    read.class_file = file;
    read.class_cutoff = query.focus = NULL;
    return app->offers_focus = explorer_reread(app->explorer, &read, &query);
}

static bool submit_class_file(Prompt *prompt, App *app, const char *text) {
    (void)prompt;
    g_autofree char *path = path_expand(text);
    return !*text || take_classes(app, NULL, path);
}

static void choose_class_column(App *app, uint32_t value) {
    static const PromptType type = {"class file:", .submit = submit_class_file,
                                    .complete = prompt_complete_path};
    if (value != LODE_NONE) {
        take_classes(app, app->explorer->binding->source->data->class_choices[value], NULL);
        return;
    }
    Prompt *prompt = prompt_open(app, &type, sizeof *prompt, "");
    prompt->placeholder = "a line for each record";
}

static void open_class_column_menu(App *app) {
    char *const *choices = app->explorer->binding->source->data->class_choices;
    Menu *menu = menu_open(app, "Take each record's class from", choose_class_column);
    for (uint32_t i = 0; choices && choices[i]; i++) {
        menu_add(menu, i, choices[i], "in the data", false);
    }
    menu_add(menu, LODE_NONE, "a file…", "with a line for each record", false);
}

/* The value after the last class stands for taking the classes from elsewhere. */
static void choose_focus(App *app, uint32_t value) {
    const lode_names *classes = &app->explorer->binding->source->data->class_names;
    if (value == classes->count) {
        open_class_column_menu(app);
    } else if (explorer_set(app->explorer, "focus",
                            value == LODE_NONE ? "" : classes->texts[value])) {
        /* Whoever picks a class wants to see what is typical of it. */
        explorer_sort(app->explorer,
                      (SortKey){.kind = value == LODE_NONE ? SORT_SUPPORT : SORT_ENRICHMENT});
    }
}

void open_focus_menu(App *app) {
    const Binding *binding = app->explorer->binding;
    const lode_dataset *data = binding->source->data;
    if (!data->classes) {
        open_class_column_menu(app);
        return;
    }
    const char *noun = source_noun(binding->source);
    Menu *menu = menu_open(app, "Find the patterns of", choose_focus);
    menu_add(menu, LODE_NONE, "every class", text_count(data->record_count, noun).text, true);
    for (uint32_t c = 0; c < data->class_names.count; c++) {
        menu_add(menu, c, data->class_names.texts[c], text_count(data->class_sizes[c], noun).text,
                 c == binding->plan->focus);
    }
    menu_add(menu, data->class_names.count, "other classes…", "from another column or a file",
             false);
}
