#include "draw/figure.h"

#include "draw/excerpt.h"
#include "model/chemistry.h"
#include "model/text.h"

#include <string.h>

Figure *figure_new(uint32_t vertex_count, uint32_t edge_count) {
    Figure *figure = g_new0(Figure, 1);
    figure->vertex_count = vertex_count;
    figure->edge_count = edge_count;
    figure->vertices = g_new0(FigureVertex, vertex_count);
    figure->edges = g_new0(FigureEdge, (size_t)edge_count + 1); /* never NULL: loops add to it */
    figure->texts = g_string_chunk_new(256);
    return figure;
}

void figure_free(Figure *figure) {
    if (figure) {
        g_string_chunk_free(figure->texts);
        g_free(figure->edges);
        g_free(figure->vertices);
        g_free(figure);
    }
}

const char *figure_text(Figure *figure, const char *text) {
    g_autofree char *safe = text_safe(text);
    size_t length = text_fit(safe, FIGURE_MAX_TEXT);
    g_autofree char *cut = safe[length] ? g_strdup_printf("%.*s...", (int)length, safe) : NULL;
    return g_string_chunk_insert_const(figure->texts, cut ? cut : safe);
}

Ink emphasis_ink(Emphasis emphasis, Ink plain) {
    static const Ink inks[] = {
        [EMPHASIS_FADED] = INK_FADED, [EMPHASIS_MATCH] = INK_MATCH, [EMPHASIS_NEW] = INK_NEW};
    return emphasis == EMPHASIS_NONE ? plain : inks[emphasis];
}

void figure_set_caption(Figure *figure, uint32_t vertex, const char *text) {
    figure->vertices[vertex].caption = figure_text(figure, text);
}

/* A typed pattern may have a label that the data lacks. */
static const char *label_text(const lode_names *names, lode_label label) {
    return label < names->count ? names->texts[label] : "?";
}

/* Molecules saved in a general format are still drawn as molecules. */
static bool looks_chemical(const lode_dataset *data) {
    const lode_names *labels = &data->edge_labels;
    bool bonds = labels->count > 1;
    for (uint32_t label = 1; bonds && label < labels->count; label++) {
        bonds = bond_of_label(labels->texts[label]) != BOND_KINDS;
    }
    return data->molecules || bonds;
}

/* Whether the edge labels are a few numeric codes, which strokes show better than digits do. */
static bool has_few_edge_codes(const lode_dataset *data, uint32_t most) {
    const lode_names *labels = &data->edge_labels;
    bool codes = labels->count > 1 && labels->count <= most + 1;
    for (uint32_t label = 1; codes && label < labels->count; label++) {
        codes = labels->texts[label][strspn(labels->texts[label], "0123456789")] == '\0';
    }
    return codes;
}

static Ink element_ink(const char *label) {
    static const Ink inks[ELEMENT_COUNT] = {
        [7] = INK_BLUE,   [8] = INK_RED,    [9] = INK_GREEN, [16] = INK_YELLOW,
        [17] = INK_GREEN, [35] = INK_GREEN, [53] = INK_GREEN};
    Atom atom;
    if (!atom_of_label(label, &atom) || atom.element <= 1 || atom.element == 6) {
        return INK_PLAIN;
    }
    return inks[atom.element] != INK_PLAIN ? inks[atom.element] : INK_MAGENTA;
}

static FigureVertex make_vertex(Figure *figure, const lode_dataset *data, lode_label label) {
    const char *text = label_text(&data->vertex_labels, label);
    Ink ink = label == LODE_BLANK ? INK_PLAIN : INK_RED + label % (INK_COUNT - INK_RED);
    return (FigureVertex){.label = figure_text(figure, text),
                          .ink = figure->molecule ? element_ink(text) : ink};
}

static void style_edge(Figure *figure, FigureEdge *edge, const lode_dataset *data,
                       lode_label label) {
    const char *text = label_text(&data->edge_labels, label);

    if (figure->molecule && bond_of_label(text) <= BOND_AROMATIC) {
        edge->stroke = (Stroke)bond_of_label(text);
        return;
    }
    /* A plain line would be a single bond. */
    bool implied = data->edge_labels.count > 1 && figure->molecule;
    if (label == LODE_BLANK || label == LODE_NONE) {
        edge->label = label == LODE_NONE ? "?" : implied ? "_" : NULL;
        return;
    }
    edge->label = figure_text(figure, text);
    if (figure->keyed_strokes) {
        bool last = label > 1 && label + 1 == data->edge_labels.count;
        edge->stroke = last ? STROKE_DOTTED : (Stroke)(label - 1);
    }
}

static void add_graph_edges(Figure *figure, const lode_dataset *data, const lode_graph *graph,
                            const Excerpt *excerpt) {
    for (uint32_t i = 0; i < excerpt->edge_count; i++) {
        lode_label label = graph->edges[excerpt->edges[i]].label;
        figure->keyed_strokes &= label != LODE_BLANK && label != LODE_NONE;
    }
    for (uint32_t i = 0; i < excerpt->edge_count; i++) {
        const lode_edge *edge = &graph->edges[excerpt->edges[i]];
        figure->edges[i] =
            (FigureEdge){.from = excerpt_find(excerpt->vertices, excerpt->vertex_count, edge->from),
                         .to = excerpt_find(excerpt->vertices, excerpt->vertex_count, edge->to),
                         .source = excerpt->edges[i]};
        style_edge(figure, &figure->edges[i], data, edge->label);
    }
}

/* Each node hangs under its nearest ancestor in the excerpt, by a dotted edge if some are left out
 * between them. */
static void add_tree_edges(Figure *figure, const lode_graph *tree, const Excerpt *excerpt) {
    for (uint32_t i = 1; i < excerpt->vertex_count; i++) {
        uint32_t node = excerpt->vertices[i], above = LODE_NONE, climbed = 0;
        for (; above == LODE_NONE; climbed++) {
            node = tree->edges[node - 1].from;
            above = excerpt_find(excerpt->vertices, i, node);
        }
        figure->edges[i - 1] = (FigureEdge){.from = above,
                                            .to = i,
                                            .stroke = climbed > 1 ? STROKE_DOTTED : STROKE_SINGLE,
                                            .source = excerpt->vertices[i] - 1};
    }
}

static Figure *figure_of_excerpt(const lode_space *space, const lode_graph *graph,
                                 const Excerpt *excerpt) {
    const lode_dataset *data = space->data;
    uint32_t vertex_count = excerpt->vertex_count;
    Figure *figure =
        figure_new(vertex_count, data->trees ? MAX(vertex_count, 1) - 1 : excerpt->edge_count);
    figure->tree = data->trees;
    figure->directed = space->directed && !data->trees;
    figure->molecule = looks_chemical(data);
    figure->keyed_strokes =
        !figure->molecule && has_few_edge_codes(data, figure->directed ? 2 : STROKE_COUNT);
    for (uint32_t i = 0; i < vertex_count; i++) {
        figure->vertices[i] = make_vertex(figure, data, graph->labels[excerpt->vertices[i]]);
        figure->vertices[i].source = excerpt->vertices[i];
    }
    if (data->trees) {
        add_tree_edges(figure, graph, excerpt);
    } else {
        add_graph_edges(figure, data, graph, excerpt);
    }
    if (vertex_count < graph->vertex_count || figure->edge_count < graph->edge_count) {
        g_autofree char *note = g_strdup_printf("showing %u of %s", figure->edge_count,
                                                text_count(graph->edge_count, "edge").text);
        figure->note = figure_text(figure, note);
    }
    return figure;
}

Figure *figure_of_pattern(const lode_space *space, const lode_graph *pattern) {
    Excerpt excerpt;
    excerpt_start(&excerpt, pattern);
    Figure *figure = figure_of_excerpt(space, pattern, &excerpt);
    for (uint32_t i = 0; figure->tree && space->embedded && i < figure->edge_count; i++) {
        figure->edges[i].stroke = STROKE_DOTTED;
    }
    return figure;
}

/* An edge of an embedded pattern may stand for a whole path. */
static void highlight_paths(Figure *figure, const Excerpt *excerpt, const lode_graph *pattern,
                            const lode_match *match) {
    for (uint32_t i = 0; i < pattern->edge_count; i++) {
        uint32_t top = match->vertices[pattern->edges[i].from];
        uint32_t node = excerpt_find(excerpt->vertices, excerpt->vertex_count,
                                     match->vertices[pattern->edges[i].to]);
        while (node != LODE_NONE && node > 0 && figure->vertices[node].source != top) {
            figure->edges[node - 1].emphasis = EMPHASIS_MATCH;
            node = figure->edges[node - 1].from;
        }
    }
}

static void highlight(Figure *figure, const Excerpt *excerpt, const lode_graph *pattern,
                      const lode_match *match) {
    for (uint32_t i = 0; i < figure->vertex_count; i++) {
        figure->vertices[i].emphasis = EMPHASIS_FADED;
    }
    for (uint32_t i = 0; i < figure->edge_count; i++) {
        figure->edges[i].emphasis = EMPHASIS_FADED;
    }
    for (uint32_t i = 0; i < pattern->vertex_count; i++) {
        uint32_t at = excerpt_find(excerpt->vertices, excerpt->vertex_count, match->vertices[i]);
        if (at != LODE_NONE) {
            figure->vertices[at].emphasis = EMPHASIS_MATCH;
        }
    }
    if (figure->tree) {
        highlight_paths(figure, excerpt, pattern, match);
        return;
    }
    for (uint32_t i = 0; i < pattern->edge_count; i++) {
        uint32_t at = excerpt_find(excerpt->edges, excerpt->edge_count, match->edges[i]);
        if (at != LODE_NONE) {
            figure->edges[at].emphasis = EMPHASIS_MATCH;
        }
    }
}

Figure *figure_of_record(const lode_space *space, uint32_t record, const lode_graph *pattern,
                         const lode_match *match, lode_job *job) {
    lode_graph graph = lode_record(space->data, record);
    Excerpt excerpt;
    if (!excerpt_around(&excerpt, &graph, pattern, match, job)) {
        return NULL;
    }
    Figure *figure = figure_of_excerpt(space, &graph, &excerpt);
    for (uint32_t i = 0; i < figure->vertex_count; i++) {
        uint32_t position = 0;
        const char *word = lode_vertex_word(space->data, record, excerpt.vertices[i], &position);
        if (word) {
            figure_set_caption(figure, i, word);
        }
    }
    if (match) {
        highlight(figure, &excerpt, pattern, match);
    }
    return figure;
}
