#include "explain/homework.h"

#include "explain/tuples.h"
#include "model/builder.h"
#include "model/text.h"
#include "notation/pattern_reader.h"

/* The typed graph is a data set of its own, so that it can have any labels. */
typedef struct {
    GArray *tuples;
    lode_dataset *data;
    Teacher teacher;
    StepPath code, minimum;
    lode_job *job;
    Lesson *lesson;
} Homework;

static Tuple *tuple_at(const Homework *homework, guint index) {
    return &g_array_index(homework->tuples, Tuple, index);
}

G_GNUC_PRINTF(3, 4) static bool refuse(Homework *homework, guint index, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *problem = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_string_append_printf(homework->lesson->sentence,
                           "This is not a valid DFS code: in tuple %u, ", index + 1);
    text_append_safe(homework->lesson->sentence, problem);
    g_string_append_c(homework->lesson->sentence, '.');
    return false;
}

/* Some books count vertices from 1. */
static void count_from_zero(Homework *homework) {
    for (guint i = 0; i < homework->tuples->len; i++) {
        if (tuple_at(homework, i)->from == 0 || tuple_at(homework, i)->to == 0) {
            return;
        }
    }
    for (guint i = 0; i < homework->tuples->len; i++) {
        tuple_at(homework, i)->from--;
        tuple_at(homework, i)->to--;
    }
    g_string_append(homework->lesson->sentence,
                    "Vertices are numbered from 0 here, so each is one less than you typed. ");
}

/* Fills `labels`, by vertex. False, after saying why, if the tuples describe no graph. */
static bool gather_vertices(Homework *homework, GPtrArray *labels) {
    for (guint i = 0; i < 2 * homework->tuples->len; i++) {
        const Tuple *tuple = tuple_at(homework, i / 2);
        uint32_t vertex = i % 2 ? tuple->to : tuple->from;
        char *label = i % 2 ? tuple->to_label : tuple->from_label;
        if (vertex > labels->len) {
            return refuse(homework, i / 2, "the next new vertex must be numbered %u, not %u",
                          labels->len, vertex);
        }
        if (vertex == labels->len) {
            g_ptr_array_add(labels, label);
        } else if (!g_str_equal(label, labels->pdata[vertex])) {
            return refuse(homework, i / 2,
                          "vertex %u has the label \"%s\", but earlier it had \"%s\"", vertex,
                          label, (char *)labels->pdata[vertex]);
        }
    }
    return true;
}

static lode_status fill_builder(const Homework *homework, const GPtrArray *labels,
                                Builder *builder) {
    TRY(builder_init(builder, homework->job));
    TRY(builder_begin_record(builder));
    for (guint i = 0; i < labels->len; i++) {
        TRY(builder_add_vertex(builder, slice_of(labels->pdata[i])));
    }
    for (guint i = 0; i < homework->tuples->len; i++) {
        const Tuple *tuple = tuple_at(homework, i);
        TRY(builder_add_edge(builder, tuple->reversed ? tuple->to : tuple->from,
                             tuple->reversed ? tuple->from : tuple->to,
                             slice_of(tuple->edge_label)));
    }
    return LODE_OK;
}

static lode_status spell_code(Homework *homework) {
    lode_graph graph = lode_record(homework->data, 0);
    Step step = step_of_vertex(graph.labels[0]);
    bool pushed = step_path_push(homework->job, &homework->code, &step);
    for (guint i = 0; pushed && i < homework->tuples->len; i++) {
        const Tuple *tuple = tuple_at(homework, i);
        step = (Step){tuple->from,
                      tuple->to,
                      graph.labels[tuple->from],
                      graph.edges[i].label,
                      graph.labels[tuple->to],
                      tuple->reversed && tuple->from != tuple->to};
        pushed = step_path_push(homework->job, &homework->code, &step);
    }
    return pushed ? LODE_OK : LODE_OUT_OF_MEMORY;
}

static bool path_has(const GArray *path, uint32_t vertex) {
    guint at = 0;
    while (at < path->len && g_array_index(path, uint32_t, at) != vertex) {
        at++;
    }
    return at < path->len;
}

/* Whether a depth-first traversal could have given this tuple next. */
static bool is_rightmost_extension(Homework *homework, guint index) {
    const Step *step = &homework->code.steps.items[index + 1], *before = step - 1;
    uint32_t known = homework->code.sizes.items[index + 1];
    g_autoptr(GArray) path = rightmost_path(&homework->code, index + 1);
    if (step->from == known) {
        return step->to >= known ||
               refuse(homework, index, "a forward edge is written with its old vertex first");
    }
    if (step->to == known) {
        return path_has(path, step->from) || refuse(homework, index,
                                                    "a forward edge must leave from the rightmost "
                                                    "path, and vertex %u is no longer on it",
                                                    step->from);
    }
    if (step->from != known - 1) {
        return refuse(homework, index,
                      "a backward edge must leave from the rightmost vertex, which is %u",
                      known - 1);
    }
    if (!path_has(path, step->to)) {
        return refuse(homework, index,
                      "a backward edge must go to the rightmost path, and vertex %u is not on it",
                      step->to);
    }
    return index == 0 || before->from != step->from || before->to <= step->to ||
           refuse(homework, index,
                  "backward edges go to the earliest vertex first, so this belongs before tuple %u",
                  index);
}

static void mark(Homework *homework) {
    const lode_space *space = &homework->teacher.plan.space;
    Lesson *lesson = homework->lesson;
    bool valid = true;
    for (guint i = 0; valid && i < homework->tuples->len; i++) {
        valid = is_rightmost_extension(homework, i);
    }
    if (valid &&
        codes_agree_for(&homework->code, &homework->minimum) < homework->code.steps.count) {
        g_string_append(lesson->sentence, "This DFS code is valid, but not minimal.");
        lesson_compare_codes(lesson, space, &homework->code, &homework->minimum);
    } else {
        g_string_append(lesson->sentence, valid ? "This DFS code is valid and minimal." : "");
        write_code(lesson_entry(lesson, "minimum code"), space, &homework->minimum);
    }
    lesson_draw_code(lesson, space, valid ? &homework->code : &homework->minimum, false);
}

static lode_graph *translate(const Homework *homework, const lode_space *space) {
    lode_graph own = lode_record(homework->data, 0), *pattern = lode_graph_copy(&own);
    PatternReader *reader = pattern_reader_new(space, homework->job);
    for (uint32_t i = 0; i < own.vertex_count; i++) {
        ((lode_label *)pattern->labels)[i] =
            pattern_reader_label(reader, homework->data->vertex_labels.texts[own.labels[i]], false);
    }
    for (uint32_t i = 0; i < own.edge_count; i++) {
        ((lode_edge *)pattern->edges)[i].label = pattern_reader_label(
            reader, homework->data->edge_labels.texts[own.edges[i].label], true);
    }
    pattern_reader_free(reader);
    return pattern;
}

static lode_status check(Homework *homework, const Teacher *teacher, const char *text,
                         lode_graph **pattern) {
    g_autoptr(GPtrArray) labels = g_ptr_array_new();
    TRY(tuples_read(text, teacher->plan.space.directed, homework->job, &homework->tuples));
    count_from_zero(homework);
    if (!gather_vertices(homework, labels)) {
        return LODE_OK;
    }
    Builder builder;
    lode_status status = fill_builder(homework, labels, &builder);
    if (status == LODE_OK) {
        status = builder_finish(&builder, &homework->data);
    }
    builder_free(&builder);
    TRY(status);
    TRY(teacher_init_like(&homework->teacher, teacher, homework->data, homework->job));
    TRY(spell_code(homework));
    TRY(teacher_spell(&homework->teacher, &homework->code.graph, homework->job,
                      &homework->minimum));
    mark(homework);
    *pattern = translate(homework, &teacher->plan.space);
    return LODE_OK;
}

lode_status homework_check(const Teacher *teacher, const char *text, lode_job *job, Lesson *lesson,
                           lode_graph **pattern) {
    Homework homework = {.job = job, .lesson = lesson};
    *pattern = NULL;
    lode_status status = check(&homework, teacher, text, pattern);
    step_path_free(job, &homework.minimum);
    step_path_free(job, &homework.code);
    teacher_free(&homework.teacher);
    lode_dataset_free(homework.data);
    g_array_unref(homework.tuples);
    return status;
}
