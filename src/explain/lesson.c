#include "explain/lesson.h"

#include "model/text.h"

Lesson *lesson_new(void) {
    Lesson *lesson = g_new0(Lesson, 1);
    lesson->sentence = g_string_new("");
    lesson->lines = g_array_new(FALSE, FALSE, sizeof(LessonLine));
    return lesson;
}

void lesson_free(Lesson *lesson) {
    if (!lesson) {
        return;
    }
    for (guint i = 0; i < lesson->lines->len; i++) {
        g_string_free(g_array_index(lesson->lines, LessonLine, i).text, TRUE);
    }
    g_array_unref(lesson->lines);
    g_string_free(lesson->sentence, TRUE);
    figure_free(lesson->figure);
    g_free(lesson->legend);
    g_free(lesson);
}

GString *lesson_line(Lesson *lesson, Tone tone, const char *format, ...) {
    LessonLine line = {g_string_new(""), tone};
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(line.text, format, arguments);
    va_end(arguments);
    g_array_append_val(lesson->lines, line);
    return line.text;
}

GString *line_tab(GString *line, size_t column) {
    size_t width = text_width(line->str);
    g_string_append_printf(line, "%*s", (int)(MAX(column, width + 2) - width), "");
    return line;
}

GString *lesson_entry(Lesson *lesson, const char *heading) {
    return line_tab(lesson_line(lesson, TONE_PLAIN, "%s", heading), LESSON_HEADING_WIDTH);
}

GPtrArray *lesson_wrap(const char *text, int width, int hanging) {
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    hanging = width > 2 * hanging ? hanging : 0;
    size_t head = text_fit(text, (size_t)hanging);
    text_wrap(text + head, (size_t)MAX(width - hanging, 2), lines);
    for (guint i = 0; i < lines->len; i++) {
        g_autofree char *piece = lines->pdata[i];
        lines->pdata[i] = i == 0 ? g_strdup_printf("%.*s%s", (int)head, text, piece)
                                 : g_strdup_printf("%*s%s", hanging, "", piece);
    }
    return lines;
}

GArray *rightmost_path(const StepPath *path, size_t steps) {
    GArray *vertices = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (size_t i = 0; i < steps; i++) {
        const Step *step = &path->steps.items[i];
        uint32_t known = path->sizes.items[i];
        if (step->from == known) {
            g_array_append_val(g_array_set_size(vertices, 0), step->from);
            known++;
        }
        if (step->to == known) {
            while (vertices->len > 0 &&
                   g_array_index(vertices, uint32_t, vertices->len - 1) != step->from) {
                g_array_set_size(vertices, vertices->len - 1);
            }
            g_array_append_val(vertices, step->to);
        }
    }
    return vertices;
}

void figure_add_scopes(Figure *figure, const lode_graph *tree) {
    for (uint32_t i = 0; i < figure->vertex_count; i++) {
        uint32_t first = figure->vertices[i].source, last = first;
        while (last + 1 < tree->vertex_count && tree->edges[last].from >= first) {
            last++;
        }
        g_autofree char *scope = g_strdup_printf("[%u,%u]", first, last);
        figure_set_caption(figure, i, scope);
    }
}

static void mark_rightmost_path(Figure *figure, const StepPath *path, size_t steps) {
    g_autoptr(GArray) vertices = rightmost_path(path, steps);
    for (guint i = 0; i < vertices->len; i++) {
        uint32_t vertex = g_array_index(vertices, uint32_t, i);
        if (vertex < figure->vertex_count) {
            figure->vertices[vertex].emphasis = EMPHASIS_MATCH;
        }
    }
    for (FigureEdge *edge = figure->edges; edge < figure->edges + figure->edge_count; edge++) {
        const Step *step = &path->steps.items[edge->source + 1];
        bool forward = step->from < step->to && step->to >= path->sizes.items[edge->source + 1];
        if (forward && figure->vertices[step->to].emphasis == EMPHASIS_MATCH) {
            edge->emphasis = EMPHASIS_MATCH;
        }
    }
}

static void mark_last_step(Figure *figure, const StepPath *path) {
    for (uint32_t i = path->sizes.items[path->steps.count - 1]; i < figure->vertex_count; i++) {
        figure->vertices[i].emphasis = EMPHASIS_NEW;
    }
    FigureEdge *last = figure->edge_count > 0 ? &figure->edges[figure->edge_count - 1] : NULL;
    if (last && last->source + 2 == path->steps.count) {
        last->emphasis = EMPHASIS_NEW;
        last->stroke = figure->molecule || figure->tree ? last->stroke : STROKE_DOTTED;
    }
}

void lesson_draw_code(Lesson *lesson, const lode_space *space, const StepPath *path, bool tried) {
    Figure *figure = lesson->figure = figure_of_pattern(space, &path->graph);
    for (uint32_t i = 0; figure->keyed_strokes && i < figure->edge_count; i++) {
        figure->edges[i].stroke = STROKE_SINGLE;
    }
    figure->keyed_strokes = false;
    if (figure->tree) {
        figure_add_scopes(figure, &path->graph);
    }
    for (uint32_t i = 0; !figure->tree && i < figure->vertex_count; i++) {
        g_autofree char *number = g_strdup_printf("%u", i);
        figure_set_caption(figure, i, number);
    }
    mark_rightmost_path(figure, path, path->steps.count - tried);
    if (tried) {
        mark_last_step(figure, path);
    }
    lesson->legend = g_strdup(tried ? "[ ] rightmost path, { } tried" : "[ ] rightmost path");
}

size_t codes_agree_for(const StepPath *a, const StepPath *b) {
    size_t count = 0;
    while (count < MIN(a->steps.count, b->steps.count) &&
           step_equal(&a->steps.items[count], &b->steps.items[count])) {
        count++;
    }
    return count;
}

static void say_label_order(GString *out, const lode_names *names, lode_label less,
                            lode_label more) {
    write_label(out, names, less);
    write_label(g_string_append(out, " < "), names, more);
}

/* The clause of the DFS lexicographic order that puts `less` before `more`. */
static void say_why_smaller(GString *out, const lode_dataset *data, const Step *less,
                            const Step *more, uint32_t known) {
    if (more->from == known && less->from != known) {
        g_string_append(out, "a component is finished before the next one starts");
    } else if ((less->from >= less->to) != (more->from >= more->to)) {
        g_string_append(out, less->from == less->to ? "a loop comes before a forward edge"
                                                    : "a backward edge comes before a forward one");
    } else if (less->to != more->to) {
        g_string_append(out, "a backward edge to an earlier vertex comes first");
    } else if (less->from != more->from) {
        g_string_append(out, "a forward edge from a deeper vertex comes first");
    } else if (less->edge_label != more->edge_label) {
        say_label_order(out, &data->edge_labels, less->edge_label, more->edge_label);
    } else if (less->to_label != more->to_label) {
        say_label_order(out, &data->vertex_labels, less->to_label, more->to_label);
    } else {
        g_string_append(out, "+ comes before -");
    }
}

void lesson_compare_codes(Lesson *lesson, const lode_space *space, const StepPath *code,
                          const StepPath *minimum) {
    size_t first = MAX(codes_agree_for(code, minimum), 1), column = 0;
    const Step *own = &code->steps.items[first], *less = &minimum->steps.items[first];
    uint32_t known = code->sizes.items[first];
    g_string_append_printf(lesson->sentence, " The minimum code differs at tuple %zu, where ",
                           first);
    if (own->from_label != less->from_label && own->from == less->from) {
        say_label_order(lesson->sentence, &space->data->vertex_labels, less->from_label,
                        own->from_label);
    } else {
        say_why_smaller(lesson->sentence, space->data, less, own, known);
    }
    g_string_append_c(lesson->sentence, '.');
    for (size_t i = 1; i < code->steps.count; i++) {
        g_autoptr(GString) tuple = g_string_new("");
        write_step(tuple, space, &code->steps.items[i]);
        column = MAX(column, 8 + text_width(tuple->str));
    }
    g_string_append(line_tab(lesson_line(lesson, TONE_FAINT, "      this code"), column),
                    "minimum code");
    for (size_t i = 1; i < code->steps.count; i++) {
        GString *line = lesson_line(lesson, i == first ? TONE_STRONG : TONE_PLAIN, "%c %2zu  ",
                                    i == first ? '>' : ' ', i);
        write_step(line, space, &code->steps.items[i]);
        write_step(line_tab(line, column), space, &minimum->steps.items[i]);
        g_string_append(line, i == first ? "  first difference" : "");
    }
}
