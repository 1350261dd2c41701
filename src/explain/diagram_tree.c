#include "explain/diagram.h"

#include "draw/sheet.h"
#include "explain/narrate.h"

static lode_status describe(const Trace *trace, uint32_t number, Figure *figure, FigureVertex *box,
                            lode_job *job) {
    const TraceNode *node = &trace->nodes.items[number];
    g_autoptr(GString) name = g_string_new(number == 0 ? "start" : "");
    StepPath path = {0};
    lode_status status = trace_path(trace, number, job, &path);
    if (status == LODE_OK && number != 0) {
        write_pattern(name, &trace->teacher->plan.space, &path.graph);
        g_autofree char *caption =
            g_strdup_printf("support %u, %s", node->support, node_verdict(trace, node));
        box->caption = figure_text(figure, caption);
    }
    step_path_free(job, &path);
    box->label = figure_text(figure, name->str);
    box->ink = node->fate == FATE_REPORTED && number != 0            ? INK_GREEN
               : node->fate == FATE_NOT_MINIMAL                      ? INK_YELLOW
               : node->fate == FATE_CUT || node->fate == FATE_BARREN ? INK_RED
                                                                     : INK_PLAIN;
    box->emphasis = node->fate == FATE_INFREQUENT || node->fate == FATE_OUTSIDE_LIMITS
                        ? EMPHASIS_FADED
                        : EMPHASIS_NONE;
    return status;
}

/* `above` has, by depth, the box of the latest node there. */
static void connect(const Trace *trace, uint32_t number, Figure *figure, uint32_t *above) {
    const TraceNode *node = &trace->nodes.items[number];
    above[node->depth] = figure->vertex_count++;
    if (number == 0) {
        return;
    }
    g_autoptr(GString) step = g_string_new("");
    write_step(step, &trace->teacher->plan.space, &node->step);
    figure->edges[figure->edge_count++] =
        (FigureEdge){above[node->depth - 1], above[node->depth],
                     .label = node->depth > 1 ? figure_text(figure, step->str) : NULL,
                     .emphasis = fate_is_kept(node->fate) ? EMPHASIS_NONE : EMPHASIS_FADED};
}

lode_status diagram_search_tree(const Trace *trace, lode_picture_format format, lode_job *job,
                                lode_picture *out) {
    Figure *figure = figure_new(MOST_DIAGRAM_NODES, MOST_DIAGRAM_NODES);
    figure->vertex_count = figure->edge_count = 0;
    figure->boxed = figure->sideways = true;
    uint32_t above[MOST_DIAGRAM_NODES], next = 0;
    lode_status status = LODE_OK;
    for (; status == LODE_OK && next != trace->next_node && next != LODE_NONE &&
           figure->vertex_count < MOST_DIAGRAM_NODES;
         next = trace_next_node(trace, next)) {
        status = describe(trace, next, figure, &figure->vertices[figure->vertex_count], job);
        connect(trace, next, figure, above);
    }
    if (next != LODE_NONE || !trace->complete) {
        g_autofree char *note =
            g_strdup_printf("only the first %u candidates are drawn", figure->vertex_count - 1);
        figure->note = figure_text(figure, note);
        job_note(job, "%s; raise --support, or set --max-edges", note);
    }
    if (status != LODE_OK) {
        figure_free(figure);
        return status;
    }
    g_autofree char *preamble = teacher_preamble(trace->teacher);
    return sheet_of_one(figure, preamble, format, job, out);
}
