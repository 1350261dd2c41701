#include "tui/chrome.h"

#include "model/query_options.h"
#include "model/statistics.h"
#include "model/text.h"
#include "tui/columns.h"

#include <string.h>

static void add_button(App *app, bool live, const Pen *pen, int start, Action action) {
    if (live) {
        app_button(app, (Rect){start, pen->y, pen->x - start, 1}, action);
    }
}

static void write_keep(App *app, Pen *line, bool live) {
    static const Action actions[] = {ACTION_KEEP_ALL, ACTION_KEEP_CLOSED, ACTION_KEEP_MAXIMAL};
    const char *const *names = query_option_find("keep")->choices;
    Pen pen = *line;
    pen.x = line->end -= (int)strlen(" all  closed  maximal ");
    for (unsigned keep = 0; keep < G_N_ELEMENTS(actions); keep++) {
        int start = pen.x;
        if (keep == app->explorer->binding->query.keep) {
            pen_printf(&pen, STYLE_KEY, "[%s]", names[keep]);
        } else {
            pen_printf(&pen, STYLE_FAINT, " %s ", names[keep]);
        }
        add_button(app, live, &pen, start, actions[keep]);
    }
}

static void write_data(Pen *pen, const Binding *binding) {
    const lode_space *space = &binding->plan->space;
    g_autofree char *size = g_strconcat(
        "  ", text_count(space->data->record_count, source_noun(binding->source)).text, NULL);
    Pen title = *pen;
    title.end -= paint_width(size) + 1;
    pen_write(&title, STYLE_BOLD, binding->source->title);
    pen->x = title.x;
    pen_write(pen, STYLE_PLAIN, size);
    if (space->data->trees) {
        pen_printf(pen, STYLE_FAINT, "  %s%s", space->embedded ? "embedded" : "induced",
                   space->ordered ? "" : ", unordered");
    } else if (space->directed || !space->data->molecules) {
        pen_write(pen, STYLE_FAINT, space->directed ? "  directed" : "  undirected");
    }
}

/* With `keyed`, its first letter is the key that changes it. */
static void write_name(Pen *pen, const char *name, bool keyed) {
    pen_printf(pen, keyed ? STYLE_ACCENT | STYLE_UNDERLINE : STYLE_FAINT, "%c", name[0]);
    pen_write(pen, STYLE_FAINT, name + 1);
}

static void write_threshold(Pen *pen, const Explorer *explorer) {
    const lode_plan *plan = explorer->binding->plan;
    uint32_t threshold = explorer_threshold(explorer);
    if (plan->top != LODE_NONE) {
        pen_write(pen, STYLE_FAINT, "top ");
        pen_printf(pen, STYLE_BOLD, "%s  ", text_thousands(plan->top).text);
    }
    write_name(pen, "support", true);
    pen_write(pen, STYLE_FAINT, paint_is_ascii() ? " >= " : " ≥ ");
    pen_write(pen, STYLE_BOLD, text_thousands(threshold).text);
    pen_printf(pen, STYLE_PLAIN, " (%s)", percentage(share_of(threshold, plan->population)).text);
}

/* The options that the rest of the heading does not show. */
static char *other_options(const lode_query *query) {
    static const char *const shown[] = {"support",   "top",      "keep",  "where", "focus",
                                        "direction", "subtrees", "order", NULL};
    GString *words = g_string_new("");
    for (const QueryOption *option = query_options; option->name; option++) {
        if (!option->reads && !g_strv_contains(shown, option->name) &&
            !query_option_is_default(option, query, NULL)) {
            g_autofree char *value = query_option_get(option, query, NULL);
            g_string_append_printf(words, "%s%s %s", words->len ? ", " : "", option->name, value);
        }
    }
    return g_string_free(words, FALSE);
}

static void write_query(App *app, Pen *pen, bool live) {
    const Binding *binding = app->explorer->binding;
    g_autofree char *limits = other_options(&binding->query);
    const struct {
        const char *name, *value;
        Action action;
        bool applies;
    } parts[] = {
        {"focus", binding->query.focus, ACTION_FOCUS, source_can_have_classes(binding->source)},
        {"limits", *limits ? limits : NULL, ACTION_FORM, true},
        {"where", binding->query.where, ACTION_FILTER, true},
    };
    int start = pen->x, needed = 0;
    write_threshold(pen, app->explorer);
    add_button(app, live, pen, start, ACTION_TYPE_SUPPORT);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        needed += parts[i].applies * paint_width(parts[i].value ? parts[i].value : "none") +
                  parts[i].applies * (paint_width(parts[i].name) + 5);
    }
    bool roomy = needed <= pen->end - pen->x;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        if (parts[i].applies && (parts[i].value || roomy)) {
            start = pen->x;
            pen_write(pen, STYLE_PLAIN, roomy ? "   " : "  ");
            write_name(pen, parts[i].name,
                       key_action(KEYS_PATTERNS, (Key)parts[i].name[0]) == parts[i].action);
            pen_write(pen, STYLE_FAINT, ": ");
            pen_write(pen, parts[i].value ? STYLE_BOLD : STYLE_FAINT,
                      parts[i].value ? parts[i].value : "none");
            add_button(app, live, pen, start, parts[i].action);
        }
    }
}

void paint_heading(App *app, Rect rect, bool live) {
    Pen pen = pen_at(rect, 0);
    pen_write(&pen, STYLE_KEY | STYLE_REVERSE, " lode ");
    pen_write(&pen, STYLE_PLAIN, " ");
    if (!app->explorer->binding) {
        pen_write(&pen, STYLE_PLAIN, "finds the patterns that many of your graphs or trees share");
        return;
    }
    write_keep(app, &pen, live);
    write_data(&pen, app->explorer->binding);
    pen = pen_at(rect_inset(rect, 1, 0), 1);
    write_query(app, &pen, live);
}
