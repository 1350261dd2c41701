#include "tui/prompt.h"

#include "explorer/folder.h"
#include "tui/chrome.h"

#include <string.h>

enum {
    COMPLETION_ROWS = 5
};

typedef struct {
    char *term, *text;
} Advice;

static void clear_advice(gpointer advice) {
    g_free(((Advice *)advice)->term);
    g_free(((Advice *)advice)->text);
}

void prompt_advise(Prompt *prompt, const char *term, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Advice advice = {g_strdup(term), g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    g_array_append_val(prompt->advice, advice);
}

static GPtrArray *history_of(const Prompt *prompt, App *app) {
    GPtrArray *history = g_hash_table_lookup(app->histories, prompt->type);
    if (!history) {
        history = g_ptr_array_new_with_free_func(g_free);
        g_hash_table_insert(app->histories, (gpointer)prompt->type, history);
    }
    return history;
}

/* Lays the advice out in `area`, and returns the rows that it needs. */
static int paint_advice(const Prompt *prompt, Rect area) {
    int term_width = 0, row = 0;
    for (unsigned i = 0; i < prompt->advice->len; i++) {
        const char *term = g_array_index(prompt->advice, Advice, i).term;
        int width = term ? paint_width(term) + 2 : 0;
        term_width = CLAMP(width, term_width, area.width / 2);
    }
    for (unsigned i = 0; i < prompt->advice->len; i++) {
        const Advice *advice = &g_array_index(prompt->advice, Advice, i);
        int indent = advice->term ? term_width : 0;
        if (advice->term && row < area.height) {
            Pen pen = pen_at(area, row);
            pen_field(&pen, STYLE_ACCENT, 2 - indent, advice->term);
        }
        Rect rest = {area.x + indent, area.y + row, area.width - indent, area.height - row};
        int rows = paint_paragraph(rest, advice->term ? STYLE_PLAIN : STYLE_FAINT, advice->text);
        row += MAX(rows, 1);
    }
    return row;
}

static void paint_completions(const Prompt *prompt, Rect body) {
    unsigned count = g_strv_length(prompt->completions);
    int width = 1;
    for (unsigned i = 0; i < count; i++) {
        int needed = paint_width(prompt->completions[i]) + 2;
        width = CLAMP(needed, width, body.width - 2);
    }
    unsigned across = (unsigned)((body.width - 2) / width), page = across * COMPLETION_ROWS;
    unsigned first = (MAX(prompt->next_completion, 1) - 1) / page * page;
    unsigned shown = MIN(count - first, page);
    Rect area = paint_drawer(body, (int)((shown + across - 1) / across), "Tab takes the next");
    for (unsigned i = 0; i < shown; i++) {
        Pen pen = pen_at(area, (int)(i / across));
        pen.x += (int)(i % across) * width;
        pen.selected = first + i + 1 == prompt->next_completion;
        pen_write(&pen, STYLE_PLAIN, prompt->completions[first + i]);
    }
}

static void paint(View *view, App *app, Rect body) {
    Prompt *prompt = (Prompt *)view;
    const char *message = app->explorer->message;
    if (prompt->completions) {
        paint_completions(prompt, body);
    } else if (prompt->type->advise && !(message && strchr(message, '\n'))) {
        g_array_set_size(prompt->advice, 0);
        prompt->type->advise(prompt, app);
        int rows = paint_advice(prompt, (Rect){0, 0, body.width - 2, 0});
        paint_advice(prompt, paint_drawer(body, rows, prompt->type->title));
    }
}

static void paint_line(View *view, App *app, Rect line) {
    (void)app;
    const Prompt *prompt = (const Prompt *)view;
    Pen pen = pen_at(line, 0);
    pen_printf(&pen, STYLE_KEY, " %s ", prompt->type->label);
    editor_paint(&prompt->editor, &pen);
    if (prompt->editor.text->len == 0 && prompt->placeholder) {
        pen_write(&pen, STYLE_FAINT, prompt->placeholder);
    }
    pen_write_last(&pen, STYLE_FAINT,
                   prompt->type->complete ? "   Tab completes · Esc cancels " : "   Esc cancels ");
}

/* The first Tab goes as far as all completions agree, and later ones take each in turn. */
static void complete(Prompt *prompt, App *app) {
    Editor *editor = &prompt->editor;
    if (prompt->completions) {
        prompt->next_completion *= prompt->completions[prompt->next_completion] != NULL;
        editor_replace(editor, prompt->completion_start,
                       prompt->completions[prompt->next_completion++]);
        return;
    }
    size_t start = 0;
    g_auto(GStrv) found = prompt->type->complete(app, editor->text->str, editor->cursor, &start);
    if (!found || !found[0]) {
        return;
    }
    g_autofree char *shared = g_strdup(found[0]);
    for (char **other = found + 1; *other; other++) {
        while (!g_str_has_prefix(*other, shared)) {
            char *last = g_utf8_find_prev_char(shared, shared + strlen(shared));
            *(last ? last : shared) = '\0';
        }
    }
    if (strlen(shared) >= editor->cursor - start) {
        editor_replace(editor, start, shared);
    }
    prompt->completions = found[1] ? g_steal_pointer(&found) : NULL;
    prompt->completion_start = start;
    prompt->next_completion = 0;
}

char **prompt_complete_path(App *app, const char *text, size_t cursor, size_t *start) {
    (void)app;
    return path_complete(".", text, cursor, start);
}

static void recall(Prompt *prompt, const GPtrArray *history, bool earlier) {
    if (earlier ? prompt->recalled == history->len : prompt->recalled == 0) {
        return;
    }
    if (prompt->recalled == 0) {
        g_free(prompt->draft);
        prompt->draft = g_strdup(prompt->editor.text->str);
    }
    prompt->recalled = earlier ? prompt->recalled + 1 : prompt->recalled - 1;
    const char *text =
        prompt->recalled ? history->pdata[history->len - prompt->recalled] : prompt->draft;
    bool unchanged = strcmp(text, prompt->editor.text->str) == 0;
    editor_set(&prompt->editor, text);
    if (unchanged && earlier && prompt->recalled < history->len) {
        editor_set(&prompt->editor, history->pdata[history->len - ++prompt->recalled]);
    }
}

static void submit(Prompt *prompt, App *app) {
    g_autofree char *text = g_strstrip(g_strdup(prompt->editor.text->str));
    if (!prompt->type->submit(prompt, app, text)) {
        return;
    }
    GPtrArray *history = history_of(prompt, app);
    unsigned place;
    if (g_ptr_array_find_with_equal_func(history, text, g_str_equal, &place)) {
        g_ptr_array_remove_index(history, place);
    }
    if (*text) {
        g_ptr_array_add(history, g_steal_pointer(&text));
    }
    app_close(app, &prompt->view);
}

static bool type(View *view, App *app, Key key) {
    Prompt *prompt = (Prompt *)view;
    if (key != PRESS_TAB) {
        g_clear_pointer(&prompt->completions, g_strfreev);
    }
    if (prompt->type->type && prompt->type->type(prompt, app, key)) {
        return true;
    }
    if (key == PRESS_ENTER) {
        submit(prompt, app);
    } else if (key == PRESS_ESCAPE || key == CONTROL('g')) {
        app_close(app, view);
    } else if (key == PRESS_TAB && prompt->type->complete) {
        complete(prompt, app);
    } else if (key == PRESS_UP || key == PRESS_DOWN) {
        recall(prompt, history_of(prompt, app), key == PRESS_UP);
    } else {
        return editor_type(&prompt->editor, key);
    }
    return true;
}

static void clear(View *view) {
    Prompt *prompt = (Prompt *)view;
    if (prompt->type->clear) {
        prompt->type->clear(prompt);
    }
    editor_clear(&prompt->editor);
    g_free(prompt->draft);
    g_strfreev(prompt->completions);
    g_array_unref(prompt->advice);
}

void *prompt_open(App *app, const PromptType *prompt_type, size_t size, const char *text) {
    static const ViewType view_type = {
        .overlay = true, .paint = paint, .paint_bottom = paint_line, .type = type, .clear = clear};
    Prompt *prompt = app_push(app, &view_type, size);
    prompt->type = prompt_type;
    prompt->advice = g_array_new(FALSE, FALSE, sizeof(Advice));
    g_array_set_clear_func(prompt->advice, clear_advice);
    editor_set(&prompt->editor, text);
    return prompt;
}
