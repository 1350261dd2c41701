#include "explain/transcript.h"

#include "draw/drawing.h"
#include "explain/narrate.h"
#include "model/text.h"

#include <string.h>

enum {
    COLUMNS = 79,
    INDENT = 6,
    DRAWING_ROWS = 40
};

static void append_wrapped(GString *out, const char *text, int indent, int hanging) {
    g_autoptr(GPtrArray) lines = lesson_wrap(text, COLUMNS - indent, hanging);
    for (guint i = 0; i < lines->len; i++) {
        g_string_append_printf(out, "%*s%s\n", indent, "", (char *)lines->pdata[i]);
    }
}

static lode_status append_drawing(const Transcript *transcript, const Lesson *lesson, int indent,
                                  GString *out) {
    Drawing *drawing = drawing_new(lesson->figure, transcript->ascii, transcript->job);
    if (!drawing) {
        return job_poll(transcript->job);
    }
    Canvas canvas = drawing_print(drawing, COLUMNS - indent, DRAWING_ROWS);
    g_autofree char *text = canvas_text(&canvas);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_string_append_c(out, '\n');
    for (char **line = lines; *line; line++) {
        g_string_append_printf(out, "%*s%s\n", **line ? indent : 0, "", *line);
    }
    if (lesson->legend && lesson->figure->vertex_count > 1 && indent < INDENT) {
        g_string_append_printf(g_string_truncate(out, out->len - 1), "%*s%s\n\n", indent, "",
                               lesson->legend);
    }
    canvas_free(&canvas);
    drawing_free(drawing);
    return LODE_OK;
}

static lode_status write_lesson(const Transcript *transcript, const Lesson *lesson, int indent,
                                bool drawn) {
    g_autoptr(GString) out = g_string_new("");
    append_wrapped(out, lesson->sentence->str, indent, 0);
    if (drawn && lesson->figure) {
        TRY(append_drawing(transcript, lesson, indent + 2, out));
    } else if (indent == 0 && lesson->lines->len > 0) {
        g_string_append_c(out, '\n');
    }
    for (guint i = 0; i < lesson->lines->len; i++) {
        append_wrapped(out, g_array_index(lesson->lines, LessonLine, i).text->str, indent + 2,
                       LESSON_HEADING_WIDTH);
    }
    return output_text(transcript->output, out->str);
}

lode_status transcript_lesson(const Transcript *transcript, const Lesson *lesson) {
    return write_lesson(transcript, lesson, 0, true);
}

static lode_status write_moment(const Transcript *transcript, const Trace *trace, size_t index) {
    Headline headline = moment_headline(trace, index);
    g_autofree char *title = headline.title;
    TRY(output_printf(transcript->output, "%s%4zu  %s%s%s\n", index > 0 ? "\n" : "", index + 1,
                      title, *headline.verdict ? ": " : "", headline.verdict));
    Lesson *lesson = lesson_new();
    lode_status status = moment_narrate(trace, index, transcript->job, lesson);
    if (status == LODE_OK) {
        status = write_lesson(transcript, lesson, INDENT,
                              trace_moment(trace, index)->kind == MOMENT_RECORD);
    }
    lesson_free(lesson);
    return status == LODE_OK ? job_poll(transcript->job) : status;
}

static lode_status write_result(const Transcript *transcript, const Trace *trace) {
    g_autoptr(GString) list = g_string_new("");
    uint32_t count = 0;
    for (uint32_t node = trace_next_node(trace, 0); node != LODE_NONE;
         node = trace_next_node(trace, node)) {
        if (trace->nodes.items[node].fate == FATE_REPORTED) {
            StepPath path = {0};
            lode_status status = trace_path(trace, node, transcript->job, &path);
            g_string_append_printf(list, "%7u  ", trace->nodes.items[node].support);
            if (status == LODE_OK) {
                write_pattern(list, &trace->teacher->plan.space, &path.graph);
            }
            step_path_free(transcript->job, &path);
            TRY(status);
            g_string_append_c(list, '\n');
            count++;
        }
    }
    uint32_t top = trace->teacher->plan.top;
    g_autofree char *kept = count > top ? g_strdup_printf(", of which --top keeps %u", top) : NULL;
    return output_printf(transcript->output, "\nThe search is over. The result has %s%s%s\n%s",
                         text_count(count, "pattern").text, kept ? kept : "",
                         count > 0 ? ":\nsupport  pattern" : ".", list->str);
}

lode_status transcript_trace(const Transcript *transcript, const Trace *trace, size_t most) {
    size_t count = trace->moments->len;
    /* PatternMatcher's last moment sums up, however far it came. */
    size_t summary = count > 0 && trace_moment(trace, count - 1)->kind == MOMENT_WORK;
    for (size_t index = 0; index < count; index++) {
        if (index < most || index + summary == count) {
            TRY(write_moment(transcript, trace, index));
        }
    }
    if (trace->complete && count <= most + summary) {
        return write_result(transcript, trace);
    }
    g_autoptr(GString) out = g_string_new("\n");
    g_autofree char *ending =
        g_strdup_printf("%s These are only its first %s. For a smaller search, raise --support or "
                        "set --max-edges%s.",
                        count > most + summary ? "The search goes on." : trace_ending(trace),
                        text_count(MIN(most, count - summary), "step").text,
                        count >= most ? "; for more steps, raise --steps" : "");
    append_wrapped(out, ending, 0, 0);
    return output_text(transcript->output, out->str);
}
