#include "tui/menu.h"

#include "tui/chrome.h"
#include "tui/scroller.h"

enum {
    LONGEST_LABEL = 30
};

typedef struct {
    uint32_t value;
    char *label, *detail;
} Item;

struct Menu {
    View view;
    const char *title;
    void (*choose)(App *app, uint32_t value);
    GArray *items;
    int label_width, detail_width;
    Scroller scroller;
};

void menu_add(Menu *menu, uint32_t value, const char *label, const char *detail, bool current) {
    Item item = {value, g_strdup(label), g_strdup(detail)};
    int label_width = paint_width(label), detail_width = paint_width(detail);
    menu->label_width = CLAMP(label_width, menu->label_width, LONGEST_LABEL);
    menu->detail_width = MAX(menu->detail_width, detail_width);
    menu->scroller.cursor = current ? menu->items->len : menu->scroller.cursor;
    g_array_append_val(menu->items, item);
}

static void paint(View *view, App *app, Rect body) {
    (void)app;
    Menu *menu = (Menu *)view;
    int width = MAX(menu->label_width + menu->detail_width + 8, paint_width(menu->title) + 6);
    Rect frame = {.width = MIN(width, body.width - 4),
                  .height = MIN((int)menu->items->len + 2, body.height - 2)};
    frame.x = body.x + (body.width - frame.width) / 2;
    frame.y = body.y + MAX((body.height - frame.height) / 3, 1);
    paint_clear(rect_inset(frame, -1, 0));
    size_t end = scroller_place(&menu->scroller, menu->items->len, paint_frame(frame));
    paint_title(frame, menu->title, NULL, true);
    for (size_t row = menu->scroller.top; row < end; row++) {
        const Item *item = &g_array_index(menu->items, Item, row);
        Pen pen = scroller_pen(&menu->scroller, row);
        pen.x++;
        pen_field(&pen, STYLE_BOLD, -menu->label_width, item->label);
        pen_printf(&pen, STYLE_FAINT, "  %s", item->detail);
    }
}

static void paint_bottom(View *view, App *app, Rect line) {
    (void)view;
    (void)app;
    Pen pen = pen_at(line, 0);
    pen_hint(&pen, "↑ ↓", "move");
    pen_hint(&pen, "Enter", "choose");
    pen_hint(&pen, "Esc", "cancel");
}

static bool type(View *view, App *app, Key key) {
    Menu *menu = (Menu *)view;
    if (key == PRESS_ENTER) {
        app_close(app, view);
        menu->choose(app, g_array_index(menu->items, Item, menu->scroller.cursor).value);
    }
    return key == PRESS_ENTER;
}

static bool act(View *view, App *app, Action action) {
    (void)app;
    Menu *menu = (Menu *)view;
    return scroller_act(&menu->scroller, menu->items->len, action);
}

static bool point(View *view, App *app, Input mouse) {
    Menu *menu = (Menu *)view;
    if (scroller_click(&menu->scroller, menu->items->len, mouse) != CLICKED_NOTHING) {
        type(view, app, PRESS_ENTER);
    } else if (mouse.kind == INPUT_CLICK) {
        app_close(app, view);
    }
    return mouse.kind == INPUT_CLICK;
}

static void clear_item(gpointer item) {
    g_free(((Item *)item)->label);
    g_free(((Item *)item)->detail);
}

static void clear(View *view) {
    g_array_unref(((Menu *)view)->items);
}

Menu *menu_open(App *app, const char *title, void (*choose)(App *app, uint32_t value)) {
    static const ViewType view_type = {KEYS_MOVING, true, paint, paint_bottom,
                                       type,        act,  point, .clear = clear};
    Menu *menu = app_push(app, &view_type, sizeof *menu);
    menu->title = title;
    menu->choose = choose;
    menu->items = g_array_new(FALSE, FALSE, sizeof(Item));
    g_array_set_clear_func(menu->items, clear_item);
    return menu;
}
