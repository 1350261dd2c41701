#include "tui/editor.h"

#include <string.h>

void editor_set(Editor *editor, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    editor->text = editor->text ? g_string_assign(editor->text, valid) : g_string_new(valid);
    editor->cursor = editor->text->len;
}

void editor_clear(Editor *editor) {
    if (editor->text) {
        g_string_free(g_steal_pointer(&editor->text), TRUE);
    }
}

static void erase(Editor *editor, size_t start, size_t end) {
    g_string_erase(editor->text, (gssize)start, (gssize)(end - start));
    editor->cursor = start;
}

void editor_replace(Editor *editor, size_t start, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    erase(editor, start, editor->cursor);
    g_string_insert(editor->text, (gssize)start, valid);
    editor->cursor += strlen(valid);
}

static size_t before(const Editor *editor) {
    const char *text = editor->text->str;
    return editor->cursor > 0 ? (size_t)(g_utf8_prev_char(text + editor->cursor) - text) : 0;
}

static size_t after(const Editor *editor) {
    const char *text = editor->text->str, *here = text + editor->cursor;
    return (size_t)((*here ? g_utf8_next_char(here) : here) - text);
}

static size_t word_start(const Editor *editor) {
    const char *text = editor->text->str;
    size_t start = editor->cursor;
    while (start > 0 && strchr(" /", text[start - 1])) {
        start--;
    }
    while (start > 0 && !strchr(" /", text[start - 1])) {
        start--;
    }
    return start;
}

bool editor_type(Editor *editor, Key key) {
    if (key == PRESS_LEFT || key == CONTROL('b')) {
        editor->cursor = before(editor);
    } else if (key == PRESS_RIGHT || key == CONTROL('f')) {
        editor->cursor = after(editor);
    } else if (key == PRESS_HOME || key == CONTROL('a')) {
        editor->cursor = 0;
    } else if (key == PRESS_END || key == CONTROL('e')) {
        editor->cursor = editor->text->len;
    } else if (key == PRESS_BACKSPACE) {
        erase(editor, before(editor), editor->cursor);
    } else if (key == PRESS_DELETE || key == CONTROL('d')) {
        erase(editor, editor->cursor, after(editor));
    } else if (key == CONTROL('u')) {
        erase(editor, 0, editor->cursor);
    } else if (key == CONTROL('k')) {
        erase(editor, editor->cursor, editor->text->len);
    } else if (key == CONTROL('w')) {
        erase(editor, word_start(editor), editor->cursor);
    } else if (g_unichar_validate(key) && !g_unichar_iscntrl(key)) {
        char character[8] = {0};
        g_unichar_to_utf8(key, character);
        editor_replace(editor, editor->cursor, character);
    } else {
        return false;
    }
    return true;
}

void editor_paint(const Editor *editor, Pen *pen) {
    const char *text = editor->text->str, *start = text + editor->cursor;
    int width = 0;
    while (start > text) {
        const char *earlier = g_utf8_prev_char(start);
        g_autofree char *character = g_strndup(earlier, (size_t)(start - earlier));
        if (width + paint_width(character) > pen->end - pen->x - 2) {
            break;
        }
        width += paint_width(character);
        start = earlier;
    }
    pen_write(pen, STYLE_FAINT, start > text ? "…" : "");
    paint_cursor(pen->x + width, pen->y);
    pen_write(pen, STYLE_PLAIN, start);
}
