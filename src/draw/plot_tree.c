/* Trees are laid out in whole cells here: rounding another layout would put parents off centre and
 * let the bars over two families run into each other. */
#include "draw/plot.h"

#include "model/text.h"

typedef struct {
    Tag tag;
    int width, level;
    int x; /* of its middle: first from its parent's, later from the left */
    uint32_t first_child, next_sibling; /* 0 if there is none */
    /* The subtree's outline: for each level from its own, the cells that it takes, from its x. */
    int depth, *lefts, *rights;
} Node;

typedef struct {
    const Figure *figure;
    PlotStyle style;
    Node nodes[FIGURE_MAX_VERTICES];
    int rows[FIGURE_MAX_VERTICES + 1]; /* where each level starts */
    Canvas canvas;
} TreePlotter;

static void read_nodes(TreePlotter *plotter) {
    const Figure *figure = plotter->figure;
    Lettering lettering = {.longest = plotter->style.longest, .ascii = plotter->style.ascii};
    for (uint32_t i = 0; i < figure->vertex_count; i++) {
        Node *node = &plotter->nodes[i];
        node->tag = tag_new(&figure->vertices[i], lettering);
        /* Room for brackets keeps the drawing still from one match to the next. */
        size_t brackets = figure->vertices[i].emphasis == EMPHASIS_FADED ? 2 : 0;
        node->width =
            (int)MAX(text_width(node->tag.label) + brackets, text_width(node->tag.caption));
        node->level = i > 0 ? plotter->nodes[figure->edges[i - 1].from].level + 1 : 0;
    }
    for (uint32_t i = figure->vertex_count - 1; i > 0; i--) {
        Node *parent = &plotter->nodes[figure->edges[i - 1].from];
        plotter->nodes[i].next_sibling = parent->first_child;
        parent->first_child = i;
        parent->depth = MAX(parent->depth, plotter->nodes[i].depth + 1);
    }
}

/* Packs the children's outlines from left to right, and centres the node over them. */
static void outline(TreePlotter *plotter, Node *node) {
    node->lefts = g_new0(int, node->depth + 1);
    node->rights = g_new0(int, node->depth + 1);
    int filled = 0, last_x = 0;
    for (uint32_t i = node->first_child; i != 0; i = plotter->nodes[i].next_sibling) {
        Node *child = &plotter->nodes[i];
        for (int level = 0; level <= child->depth && level < filled; level++) {
            child->x = MAX(child->x, node->rights[level + 1] + plotter->style.step.x + 1 -
                                         child->lefts[level]);
        }
        /* An even span has a middle cell. */
        child->x += child->next_sibling == 0 && child->x % 2 == 1;
        for (int level = 0; level <= child->depth; level++) {
            if (level >= filled) {
                node->lefts[level + 1] = child->x + child->lefts[level];
            }
            node->rights[level + 1] = child->x + child->rights[level];
        }
        filled = MAX(filled, child->depth + 1);
        last_x = child->x;
    }
    for (uint32_t i = node->first_child; i != 0; i = plotter->nodes[i].next_sibling) {
        plotter->nodes[i].x -= last_x / 2;
    }
    for (int level = 1; level <= node->depth; level++) {
        node->lefts[level] -= last_x / 2;
        node->rights[level] -= last_x / 2;
    }
    node->lefts[0] = -(node->width - 1) / 2;
    node->rights[0] = node->width / 2;
}

static Spot place_nodes(TreePlotter *plotter) {
    const Figure *figure = plotter->figure;
    Node *root = &plotter->nodes[0];
    bool captioned[FIGURE_MAX_VERTICES] = {false};
    int right = 0;
    for (uint32_t i = figure->vertex_count; i-- > 0;) {
        outline(plotter, &plotter->nodes[i]);
        captioned[plotter->nodes[i].level] |= *plotter->nodes[i].tag.caption != '\0';
    }
    for (int level = 0; level <= root->depth; level++) {
        root->x = MAX(root->x, -root->lefts[level]);
        right = MAX(right, root->rights[level]);
        plotter->rows[level + 1] = plotter->rows[level] + captioned[level] + plotter->style.step.y;
    }
    for (uint32_t i = 1; i < figure->vertex_count; i++) {
        plotter->nodes[i].x += plotter->nodes[figure->edges[i - 1].from].x;
    }
    return (Spot){root->x + right + 1, plotter->rows[root->depth + 1] - plotter->style.step.y + 1};
}

static void draw_upright(TreePlotter *plotter, Brush brush, int x, int top, int end) {
    for (Spot spot = {x, top}; spot.y < end; spot.y++) {
        brush_put(brush, &plotter->canvas, spot, glyph_line(brush, SOUTH));
    }
}

/* Lays one child's edge along the bar. Where edges share a cell, the highlighted one shows. */
static void trace_edge(Arms *bar, Brush *brushes, Brush brush, int from, int to) {
    Arm weight = brush.heavy ? ARM_HEAVY : ARM_LIGHT;
    int left = MIN(from, to), right = MAX(from, to);
    bar[from].north = MAX(bar[from].north, weight);
    bar[to].south = weight;
    for (int x = left; x <= right; x++) {
        bar[x].west = MAX(bar[x].west, x > left ? weight : ARM_NONE);
        bar[x].east = MAX(bar[x].east, x < right ? weight : ARM_NONE);
        brushes[x] = brushes[x].heavy ? brushes[x] : brush;
    }
}

static void draw_family(TreePlotter *plotter, const Node *parent) {
    Arms *bar = g_new0(Arms, plotter->canvas.width);
    Brush *brushes = g_new0(Brush, plotter->canvas.width);
    int next_level = plotter->rows[parent->level + 1], y = next_level - plotter->style.step.y + 1;
    for (uint32_t i = parent->first_child; i != 0; i = plotter->nodes[i].next_sibling) {
        Brush brush = brush_of(&plotter->figure->edges[i - 1], plotter->style.ascii);
        trace_edge(bar, brushes, brush, parent->x, plotter->nodes[i].x);
        draw_upright(plotter, brush, plotter->nodes[i].x, y + 1, next_level);
    }
    draw_upright(plotter, brushes[parent->x], parent->x,
                 plotter->rows[parent->level] + 1 + (*parent->tag.caption != '\0'), y);
    for (Spot spot = {0, y}; spot.x < plotter->canvas.width; spot.x++) {
        Arms arms = bar[spot.x];
        Brush brush = brushes[spot.x];
        bool level = arms.east || arms.west, upright = arms.north || arms.south;
        if (level || upright) {
            brush_put(brush, &plotter->canvas, spot,
                      level && upright ? glyph_joint(brush, arms)
                                       : glyph_line(brush, level ? EAST : SOUTH));
        }
    }
    g_free(brushes);
    g_free(bar);
}

static void write_centred(Canvas *canvas, int x, int y, const char *text, Ink ink, bool bold) {
    canvas_write(canvas, x - ((int)text_width(text) - 1) / 2, y, text, ink, bold);
}

Plot plot_tree(const Figure *figure, PlotStyle style, Point *points) {
    TreePlotter *plotter = g_new0(TreePlotter, 1);
    plotter->figure = figure;
    plotter->style = style;
    read_nodes(plotter);
    Spot size = place_nodes(plotter);
    plotter->canvas = canvas_new(size.x, size.y);
    for (uint32_t i = 0; i < figure->vertex_count; i++) {
        Node *node = &plotter->nodes[i];
        int y = plotter->rows[node->level];
        points[i] = (Point){node->x, y};
        write_centred(&plotter->canvas, node->x, y, node->tag.label, node->tag.ink, node->tag.bold);
        write_centred(&plotter->canvas, node->x, y + 1, node->tag.caption,
                      figure->vertices[i].emphasis == EMPHASIS_NONE ? INK_CAPTION : node->tag.ink,
                      false);
        if (node->first_child != 0) {
            draw_family(plotter, node);
        }
        tag_free(&node->tag);
        g_free(node->lefts);
        g_free(node->rights);
    }
    Point focus = points[0];
    plot_focus(figure, points, &focus);
    Plot plot = {.canvas = plotter->canvas, .focus = {(int)focus.x, (int)focus.y}};
    g_free(plotter);
    return plot;
}
