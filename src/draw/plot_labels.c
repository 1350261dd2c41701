#include "draw/plotter.h"

#include "model/text.h"

/* Where a label of this width can interrupt the edge at this stride. */
static bool fits_on_line(const Plotter *plotter, const GArray *path, guint at, int width,
                         Spot *start) {
    const Stride *strides = &g_array_index(path, Stride, 0);
    *start = (Spot){strides[at].spot.x - (width - 1) / 2, strides[at].spot.y};
    if (strides[at].in % 4 != EAST) {
        Spot spot = strides[at].spot;
        Ground ground = router_ground(&plotter->router, spot);
        return ground != GROUND_TAKEN &&
               router_is_free(&plotter->router, (Spot){start->x - 1, spot.y},
                              spot.x - start->x + 1) &&
               router_is_free(&plotter->router, (Spot){spot.x + 1, spot.y},
                              start->x + width - spot.x);
    }
    for (int x = start->x; x < start->x + width; x++) {
        if (router_ground(&plotter->router, (Spot){x, start->y}) != GROUND_ACROSS) {
            return false;
        }
    }
    return true;
}

static bool fits_beside(const Plotter *plotter, const GArray *path, guint at, int width,
                        Spot *start) {
    const Stride *stride = &g_array_index(path, Stride, at);
    Spot spot = stride->spot;
    const Spot upright[] = {{spot.x + 1, spot.y}, {spot.x - width, spot.y}};
    const Spot level[] = {{spot.x - (width - 1) / 2, spot.y - 1},
                          {spot.x - (width - 1) / 2, spot.y + 1}};
    bool is_level = stride->in == stride->out && stride->in % 4 == EAST;
    /* A blank on the far side keeps the label from belonging to a neighbour. */
    for (int side = 0; side < 2; side++) {
        *start = is_level ? level[side] : upright[side];
        int before = is_level || side == 1, after = is_level || side == 0;
        if (router_is_free(&plotter->router, (Spot){start->x - before, start->y},
                           width + before + after)) {
            return true;
        }
    }
    return false;
}

/* On the line if possible, and as near its middle as possible. */
static bool find_label_room(const Plotter *plotter, const GArray *path, int width, Spot *start) {
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < path->len; i++) {
            guint middle = (path->len - 1) / 2, at = i % 2 ? middle + (i + 1) / 2 : middle - i / 2;
            if ((pass == 0 ? fits_on_line : fits_beside)(plotter, path, at, width, start)) {
                return true;
            }
        }
    }
    return false;
}

static bool path_has(const GArray *path, Spot spot) {
    for (guint i = 0; i < path->len; i++) {
        Spot passed = g_array_index(path, Stride, i).spot;
        if (passed.x == spot.x && passed.y == spot.y) {
            return true;
        }
    }
    return false;
}

static bool is_other_line(const Plotter *plotter, const GArray *path, Spot spot) {
    return router_ground(&plotter->router, spot) > GROUND_VERTEX && !path_has(path, spot);
}

bool plot_label_is_doubtful(const Plotter *plotter, uint32_t edge) {
    const GArray *path = plotter->paths[edge];
    const Box *box = &plotter->label_boxes[edge];
    if (box->left == 0) {
        return false;
    }
    Spot left = {box->left - 1, box->centre.y}, right = {box->right + 1, box->centre.y};
    bool beside = path_has(path, left) || path_has(path, right), doubtful = false;
    for (int x = box->left; x <= box->right; x++) {
        beside |= path_has(path, (Spot){x, left.y});
        doubtful |= is_other_line(plotter, path, (Spot){x, left.y - 1}) ||
                    is_other_line(plotter, path, (Spot){x, left.y + 1});
    }
    return (doubtful && !beside) || is_other_line(plotter, path, left) ||
           is_other_line(plotter, path, right);
}

void plot_edge_label(Plotter *plotter, uint32_t edge) {
    const char *label = plotter->edge_labels[edge];
    if (!label) {
        return;
    }
    int width = (int)text_width(label);
    Spot start;
    if (!find_label_room(plotter, plotter->paths[edge], width, &start)) {
        plotter->plot.missing += plotter->paths[edge]->len > 0;
        return;
    }
    plotter->label_boxes[edge] = (Box){start, start.x, start.x + width - 1};
    Brush brush = brush_of(&plotter->figure->edges[edge], false);
    canvas_write(&plotter->plot.canvas, start.x, start.y, label,
                 brush.ink == INK_EDGE ? INK_EDGE_LABEL : brush.ink, false);
    for (Spot spot = start; spot.x < start.x + width; spot.x++) {
        router_take(&plotter->router, spot, GROUND_TAKEN);
    }
}
