#include "tui/picture.h"

enum {
    PAN_COLUMNS = 6,
    PAN_ROWS = 2
};

void picture_paint(Picture *picture, App *app, Rect area, const Drawing *drawing,
                   const char *problem) {
    picture->area = area;
    if (!drawing) {
        picture->viewport.pan_x = picture->viewport.pan_y = 0;
        app->awaits_drawing |= !problem;
        paint_centred(area, STYLE_RED, problem ? problem : "");
        return;
    }
    Canvas canvas = canvas_new(area.width, area.height);
    drawing_paint(drawing, &picture->viewport, &canvas);
    paint_canvas(area, &canvas);
    canvas_free(&canvas);
}

static Action as_panning(Action action) {
    bool arrow = action >= ACTION_UP && action <= ACTION_RIGHT;
    return arrow ? ACTION_PAN_UP + (action - ACTION_UP) : action;
}

bool picture_act(Picture *picture, Action action) {
    Viewport *viewport = &picture->viewport;
    action = picture->focused ? as_panning(action) : action;
    switch (action) {
    case ACTION_ZOOM_IN:
    case ACTION_ZOOM_OUT:
        viewport->zoom += action == ACTION_ZOOM_IN ? 1 : -1;
        return true;
    case ACTION_PAN_UP:
    case ACTION_PAN_DOWN:
        viewport->pan_y += action == ACTION_PAN_DOWN ? PAN_ROWS : -PAN_ROWS;
        return true;
    case ACTION_PAN_LEFT:
    case ACTION_PAN_RIGHT:
        viewport->pan_x += action == ACTION_PAN_RIGHT ? PAN_COLUMNS : -PAN_COLUMNS;
        return true;
    case ACTION_NEXT_PANE:
        picture->focused = !picture->focused;
        return true;
    case ACTION_ENLARGE:
        picture->large = !picture->large;
        picture->focused = false;
        return true;
    case ACTION_BACK:
    case ACTION_CANCEL:
        if (!picture->large && !(picture->focused && action == ACTION_CANCEL)) {
            return false;
        }
        picture->large = picture->focused = false;
        return true;
    default:
        return false;
    }
}

bool picture_point(Picture *picture, Input mouse) {
    bool inside = rect_has(picture->area, mouse.x, mouse.y);
    if (mouse.kind == INPUT_WHEEL_UP || mouse.kind == INPUT_WHEEL_DOWN) {
        return inside && picture_act(picture, mouse.kind == INPUT_WHEEL_UP ? ACTION_ZOOM_IN
                                                                           : ACTION_ZOOM_OUT);
    }
    if (mouse.kind == INPUT_CLICK) {
        picture->held = inside;
    } else if (picture->held) {
        picture->viewport.pan_x += picture->held_x - mouse.x;
        picture->viewport.pan_y += picture->held_y - mouse.y;
    }
    picture->held_x = mouse.x;
    picture->held_y = mouse.y;
    return picture->held;
}
