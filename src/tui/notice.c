#include "tui/notice.h"

#include "model/query_options.h"
#include "model/text.h"

enum {
    MOST_WAYS = 5,
    SLOW_SECONDS = 2
};

typedef struct {
    const char *key, *text;
    Action action;
} WayOut;

typedef struct {
    char *text; /* NULL: no notice */
    Style style;
    WayOut ways[MOST_WAYS];
    int way_count;
} Notice;

static void suggest(Notice *notice, bool applies, const char *key, const char *text,
                    Action action) {
    if (applies && notice->way_count < MOST_WAYS) {
        notice->ways[notice->way_count++] = (WayOut){key, text, action};
    }
}

static Notice stopped_notice(const Explorer *explorer) {
    const SearchStatus *status = &explorer->status;
    Notice notice = {.style = STYLE_RED | STYLE_BOLD};
    bool cancelled = status->cause == LODE_CANCELLED;
    notice.text = g_strdup_printf("The list is partial: %s", cancelled ? "you stopped the search."
                                                             : status->message
                                                                 ? status->message
                                                                 : "the memory limit was reached.");
    suggest(&notice, explorer->undo->len > 0, "u", "goes back to the last query", ACTION_UNDO);
    suggest(&notice, status->cause != LODE_OUT_OF_MEMORY, "Space", "goes on searching",
            ACTION_PAUSE);
    suggest(&notice, !cancelled, "s", "sets a higher support", ACTION_TYPE_SUPPORT);
    suggest(&notice, !cancelled && explorer->binding->query.keep == LODE_KEEP_ALL, "c",
            "keeps only the closed patterns, which are far fewer", ACTION_KEEP_CLOSED);
    suggest(&notice, !cancelled, "l", "limits the size or the labels of patterns", ACTION_FORM);
    return notice;
}

static Notice empty_notice(const Explorer *explorer) {
    const Result *result = explorer->rows.result;
    const lode_plan *plan = &result->plan;
    const char *keep = query_option_find("keep")->choices[plan->keep];
    Notice notice = {.style = STYLE_BOLD};
    bool hidden = result->listing.hidden > 0;
    /* A closed search skips branches, so it may not have met what it hides. */
    bool may_hide = hidden || (plan->filter && plan->keep != LODE_KEEP_ALL);
    if (hidden) {
        notice.text = g_strdup_printf("Some frequent patterns pass the filter, but none of them is "
                                      "%s: each is part of a larger one that does not pass.",
                                      keep);
    } else {
        notice.text = g_strdup_printf(
            "No %s%spattern%s is in %s or more.", may_hide ? keep : "", may_hide ? " " : "",
            plan->filter || plan->min_edges > 1 ? " that passes the filter" : "",
            text_count(plan->threshold, source_noun(explorer->binding->source)).text);
    }
    suggest(&notice, !hidden && plan->threshold > 2, "a", "looks for a support that gives some",
            ACTION_PICK_SUPPORT);
    suggest(&notice, !hidden && plan->threshold == 2, "-", "shows what is in just one",
            ACTION_LOWER);
    suggest(&notice, may_hide && plan->filter && filter_move_to_limits(plan->filter, NULL) > 0, "L",
            "turns the filter into a limit, so that larger ones do not count",
            ACTION_FILTER_TO_LIMITS);
    suggest(&notice, may_hide, "A", "shows all patterns", ACTION_KEEP_ALL);
    suggest(&notice, plan->filter != NULL, "/", "changes the filter", ACTION_FILTER);
    suggest(&notice, explorer->undo->len > 0, "u", "goes back to the last query", ACTION_UNDO);
    return notice;
}

static Notice slow_notice(const Explorer *explorer) {
    Notice notice = {.text = g_strdup("Nothing found yet. The search goes on."),
                     .style = STYLE_BOLD};
    suggest(&notice, explorer->binding->query.keep != LODE_KEEP_ALL, "A",
            "shows all patterns, of which the first come sooner", ACTION_KEEP_ALL);
    suggest(&notice, true, "l", "limits the size or the labels of patterns", ACTION_FORM);
    suggest(&notice, explorer->undo->len > 0, "u", "goes back to the last query", ACTION_UNDO);
    suggest(&notice, true, "Esc", "stops the search", ACTION_CANCEL);
    return notice;
}

static Notice notice_for(const Explorer *explorer) {
    if (explorer->status.state == SEARCH_STOPPED) {
        return stopped_notice(explorer);
    }
    bool empty = explorer->rows.result && rows_count(&explorer->rows) == 0;
    if (empty && explorer->status.state == SEARCH_MINING &&
        explorer->status.seconds > SLOW_SECONDS) {
        return slow_notice(explorer);
    }
    return empty && explorer->status.state == SEARCH_COMPLETE ? empty_notice(explorer)
                                                              : (Notice){0};
}

int notice_height(const Explorer *explorer, int width) {
    Notice notice = notice_for(explorer);
    g_autofree char *text = notice.text;
    return text ? paint_paragraph((Rect){0, 0, width, 0}, STYLE_PLAIN, text) + notice.way_count : 0;
}

void notice_paint(App *app, Rect rect) {
    Notice notice = notice_for(app->explorer);
    g_autofree char *text = notice.text;
    if (!text) {
        return;
    }
    Rect words = {rect.x, rect.y, rect.width, rect.height - notice.way_count};
    int row = paint_paragraph(words, notice.style, text);
    row = MIN(row + 1, words.height);
    for (int i = 0; i < notice.way_count; i++, row++) {
        Pen pen = pen_at(rect, row);
        pen_field(&pen, STYLE_KEY, 5, notice.ways[i].key);
        pen_printf(&pen, STYLE_PLAIN, "  %s", notice.ways[i].text);
        app_button(app, (Rect){rect.x, pen.y, pen.x - rect.x, 1}, notice.ways[i].action);
    }
}
