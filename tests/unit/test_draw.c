#include "draw/drawing.h"
#include "lode/draw.h"
#include "lode/notation.h"
#include "support/datasets.h"
#include "support/shell.h"

#include <expat.h>

#include <stdlib.h>
#include <string.h>

typedef struct {
    lode_job *job;
    lode_dataset *data;
    lode_plan *plan;
} Subject;

static Subject subject_of(const char *text, lode_direction direction) {
    Subject subject = {lode_job_new(NULL), dataset_of_text(text), NULL};
    lode_query query = lode_query_default();
    query.support = "1";
    query.direction = direction;
    assert_int_equal(lode_plan_new(subject.data, &query, subject.job, &subject.plan), LODE_OK);
    return subject;
}

static void subject_free(Subject *subject) {
    lode_plan_free(subject->plan);
    lode_dataset_free(subject->data);
    lode_job_free(subject->job);
}

/* Takes over the figure. */
static char *paint(const Subject *subject, Figure *figure, int width, int height, bool ascii,
                   Viewport viewport) {
    Drawing *drawing = drawing_new(figure, ascii, subject->job);
    figure_free(figure);
    assert_non_null(drawing);
    Canvas canvas = canvas_new(width, height);
    drawing_paint(drawing, &viewport, &canvas);
    char *text = canvas_text(&canvas);
    canvas_free(&canvas);
    drawing_free(drawing);
    return text;
}

static char *paint_record(const char *input, lode_direction direction, int width, int height,
                          bool ascii) {
    Subject subject = subject_of(input, direction);
    Figure *figure = figure_of_record(&subject.plan->space, 0, NULL, NULL, subject.job);
    char *text = paint(&subject, figure, width, height, ascii, (Viewport){0});
    subject_free(&subject);
    return text;
}

static unsigned count_of(const char *text, const char *part) {
    unsigned count = 0;
    for (; (text = strstr(text, part)); text += strlen(part)) {
        count++;
    }
    return count;
}

static unsigned count_of_any(const char *text, const char *characters) {
    unsigned count = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        count += g_utf8_strchr(characters, -1, g_utf8_get_char(text)) != NULL;
    }
    return count;
}

static const char BENZENE[] = "t # 0\nv 0 C\nv 1 C\nv 2 C\nv 3 C\nv 4 C\nv 5 C\n"
                              "e 0 1 aromatic\ne 1 2 aromatic\ne 2 3 aromatic\n"
                              "e 3 4 aromatic\ne 4 5 aromatic\ne 5 0 aromatic\n";

static void a_ring_looks_like_a_ring(G_GNUC_UNUSED void **state) {
    g_autofree char *unicode = paint_record(BENZENE, LODE_UNDIRECTED, 9, 5, false);
    assert_string_equal(unicode, "  C───C\n"
                                 " ╱     ╲\n"
                                 "C   ○   C\n"
                                 " ╲     ╱\n"
                                 "  C───C\n");
    g_autofree char *ascii = paint_record(BENZENE, LODE_UNDIRECTED, 9, 5, true);
    assert_string_equal(ascii, "  C---C\n"
                               " /     \\\n"
                               "C   @   C\n"
                               " \\     /\n"
                               "  C---C\n");
}

static void each_kind_of_bond_has_its_own_line(G_GNUC_UNUSED void **state) {
    g_autofree char *text = paint_record("t # 0\nv 0 O\nv 1 C\nv 2 S\nv 3 P\nv 4 N\ne 0 1 double\n"
                                         "e 1 2 aromatic\ne 2 3 single\ne 3 4 triple\n",
                                         LODE_UNDIRECTED, 17, 1, false);
    assert_string_equal(text, "O═══C┄┄┄S───P≡≡≡N\n");
}

static void embedded_edges_differ_from_parent_and_child(G_GNUC_UNUSED void **state) {
    Subject subject = subject_of("A B -1 C D -1 -1\n", LODE_DIRECTION_OF_DATA);
    const lode_space *space = &subject.plan->space;
    lode_graph tree = lode_record(subject.data, 0);
    g_autofree char *record = paint(&subject, figure_of_record(space, 0, NULL, NULL, subject.job),
                                    5, 5, false, (Viewport){0});
    assert_string_equal(record, "  A\n╭─┴─╮\nB   C\n    │\n    D\n");
    g_autofree char *pattern =
        paint(&subject, figure_of_pattern(space, &tree), 5, 5, false, (Viewport){0});
    assert_string_equal(pattern, "  A\n╭┄┴┄╮\nB   C\n    ┆\n    D\n");
    subject_free(&subject);
}

static void a_match_shows_without_colour(G_GNUC_UNUSED void **state) {
    Subject subject = subject_of("A B -1 C D -1 -1\n", LODE_DIRECTION_OF_DATA);
    lode_graph *pattern = NULL;
    assert_int_equal(lode_pattern_parse(&subject.plan->space, "A(D)", subject.job, &pattern),
                     LODE_OK);
    lode_match match = {(const uint32_t[]){0, 3}, NULL};
    Figure *figure = figure_of_record(&subject.plan->space, 0, pattern, &match, subject.job);
    g_autofree char *text = paint(&subject, figure, 7, 5, false, (Viewport){0});
    assert_string_equal(text, "  [A]\n ╭─┺━┓\n B   C\n     ┃\n    [D]\n");
    lode_graph_free(pattern);
    subject_free(&subject);
}

static void wide_and_unsafe_labels_keep_their_columns(G_GNUC_UNUSED void **state) {
    g_autofree char *wide =
        paint_record("名詞 x\u0301 -1 動 -1\n", LODE_DIRECTION_OF_DATA, 6, 3, false);
    assert_string_equal(wide, " 名詞\n╭─┴─╮\nx\u0301   動\n");
    g_autofree char *unsafe = paint_record("t # 0\nv 0 a\033[2Jb\n", LODE_UNDIRECTED, 20, 1, false);
    assert_contains(unsafe, "a\\x1b[2Jb");

    Canvas canvas = canvas_new(5, 1);
    canvas_write(&canvas, -1, 0, "名詞動詞", INK_PLAIN, false);
    canvas_put(&canvas, 2, 0, 'x', INK_PLAIN, false);
    g_autofree char *clipped = canvas_text(&canvas);
    assert_string_equal(clipped, "  x動\n");
    canvas_free(&canvas);
}

/* Every label is different, so that each can be looked for. */
static char *random_multigraph(GRand *random, int vertices, int edges) {
    GString *text = g_string_new("t # 0\n");
    for (int v = 0; v < vertices; v++) {
        g_string_append_printf(text, "v %d N%c\n", v, 'A' + v);
    }
    for (int e = 0; e < edges; e++) {
        int from = g_rand_int_range(random, 0, vertices),
            to = g_rand_int_range(random, 0, vertices);
        g_string_append_printf(text, "e %d %d e%c\n", from, to, 'a' + e);
    }
    return g_string_free(text, FALSE);
}

static void nothing_is_lost_from_random_multigraphs(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 80; round++) {
        int vertices = g_rand_int_range(random, 2, 9),
            edges = g_rand_int_range(random, 1, vertices + 3);
        bool directed = round % 2 == 1, ascii = round % 4 >= 2;
        g_autofree char *input = random_multigraph(random, vertices, edges);
        g_autofree char *text =
            paint_record(input, directed ? LODE_DIRECTED : LODE_UNDIRECTED, 300, 150, ascii);

        for (int v = 0; v < vertices; v++) {
            assert_int_equal(count_of(text, (char[]){'N', (char)('A' + v), 0}), 1);
        }
        for (int e = 0; e < edges; e++) {
            assert_int_equal(count_of(text, (char[]){'e', (char)('a' + e), 0}), 1);
        }
        assert_int_equal(count_of_any(text, "<>^v►↘▼↙◄↖▲↗"), directed ? edges : 0);
        assert_true(!ascii || g_str_is_ascii(text));
    }
}

static void a_hub_has_room_for_all_its_edges(G_GNUC_UNUSED void **state) {
    for (int kinds = 1; kinds <= 40; kinds += 39) {
        g_autoptr(GString) input = g_string_new("t # 0\nv 0 H\n");
        for (int leaf = 1; leaf <= 40; leaf++) {
            g_string_append_printf(input, "v %d L%d\ne 0 %d\n", leaf, leaf % kinds, leaf);
        }
        g_autofree char *text = paint_record(input->str, LODE_UNDIRECTED, 300, 150, false);
        assert_int_equal(count_of(text, "L"), kinds);
        assert_int_equal(count_of(text, "L0 ×40"), kinds == 1);
        assert_null(strstr(text, "not fully shown"));
    }
}

static void a_huge_record_shows_the_surroundings_of_the_match(G_GNUC_UNUSED void **state) {
    g_autoptr(GString) chain = g_string_new("");
    for (int node = 0; node < 100000; node++) {
        g_string_append(chain, node == 50000 ? "X " : node == 90000 ? "Y " : "a ");
    }
    for (int node = 1; node < 100000; node++) {
        g_string_append(chain, "-1 ");
    }
    Subject subject = subject_of(chain->str, LODE_DIRECTION_OF_DATA);
    lode_graph *pattern = NULL;
    assert_int_equal(lode_pattern_parse(&subject.plan->space, "X(Y)", subject.job, &pattern),
                     LODE_OK);
    lode_match match = {(const uint32_t[]){50000, 90000}, NULL};
    Figure *figure = figure_of_record(&subject.plan->space, 0, pattern, &match, subject.job);
    g_autofree char *text = paint(&subject, figure, 40, 130, false, (Viewport){0});
    assert_contains(text, "[X]");
    assert_contains(text, "[Y]");
    assert_int_equal(count_of(text, "┇"), 1);
    assert_contains(text, "of 99,999 edges");
    lode_graph_free(pattern);
    subject_free(&subject);
}

static void zoom_and_pan_stay_in_range(G_GNUC_UNUSED void **state) {
    Subject subject = subject_of(BENZENE, LODE_UNDIRECTED);
    Figure *figure = figure_of_record(&subject.plan->space, 0, NULL, NULL, subject.job);
    Drawing *drawing = drawing_new(figure, false, subject.job);
    Canvas canvas = canvas_new(9, 5);
    Viewport viewport = {100, -100, 100};
    assert_true(drawing_paint(drawing, &viewport, &canvas));
    /* The largest size is 17 by 9. */
    assert_memory_equal(&viewport, (&(Viewport){2, -4, 2}), sizeof viewport);
    viewport.zoom = -100;
    assert_false(drawing_paint(drawing, &viewport, &canvas));
    assert_memory_equal(&viewport, (&(Viewport){-1, 0, 0}), sizeof viewport);
    canvas_free(&canvas);
    for (int size = 0; size < 16; size++) {
        canvas = canvas_new(size % 4, size / 4);
        drawing_paint(drawing, &(Viewport){.zoom = size % 3 - 1}, &canvas);
        canvas_free(&canvas);
    }
    drawing_free(drawing);
    lode_job_cancel(subject.job);
    assert_null(drawing_new(figure, false, subject.job));
    figure_free(figure);
    subject_free(&subject);
}

static void collect_text(void *text, const XML_Char *bytes, int length) {
    g_string_append_len(text, bytes, length);
}

static void labels_stay_text_in_svg(G_GNUC_UNUSED void **state) {
    static const char *const labels[] = {"<b>x</b>", "a&amp;b", "\\N\\n", "\"q\"\\", "&#65;", "名"};
    g_autoptr(GString) input = g_string_new("t # 0\n");
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++) {
        g_string_append_printf(input, "v %zu %s\n", i, labels[i]);
    }
    g_string_append(input, "e 0 1 <i>\ne 1 2 \uFFFE\n");
    Subject subject = subject_of(input->str, LODE_DIRECTED);
    lode_picture picture;
    assert_int_equal(lode_draw_record(&subject.plan->space, 0, NULL, NULL, LODE_PICTURE_SVG,
                                      subject.job, &picture),
                     LODE_OK);
    g_autoptr(GString) text = g_string_new("");
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, text);
    XML_SetCharacterDataHandler(parser, collect_text);
    assert_int_equal(XML_Parse(parser, picture.bytes, (int)picture.size, 1), XML_STATUS_OK);
    XML_ParserFree(parser);
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++) {
        assert_contains(text->str, labels[i]);
    }
    assert_contains(text->str, "<i>");
    free(picture.bytes);
    subject_free(&subject);
}

static void every_picture_format_is_written(G_GNUC_UNUSED void **state) {
    const char *out = shell_expect(0, "lode mine $SAMPLES/tiny.txt -s 3 --to svg").out;
    assert_int_equal(count_of(out, "support "), 5 + 1); /* once in the command */
    assert_contains(out, "5 patterns in at least 3 of 4 graphs.");
    out = shell_expect(0, "lode mine $SAMPLES/tiny.txt -s 3 -o each/ --to dot && ls each && "
                          "lode info each/pattern-0000.dot")
              .out;
    assert_int_equal(count_of(out, "pattern-000"), 5);
    out = shell_expect(0, "lode mine $SAMPLES/forest.txt -s 4 -o a.png && head -c4 a.png").out;
    assert_string_equal(out, "\x89PNG");
    out = shell_expect(0, "lode mine $SAMPLES/tiny.txt -s 9 --to svg").out;
    assert_contains(out, "0 patterns");
    shell_expect(0, "for j in 1 2; do lode mine $SAMPLES/machines.txt -s 4 -j$j --to dot >$j.dot; "
                    "done; cmp 1.dot 2.dot");
}

static void the_gallery_is_self_contained_and_safe(G_GNUC_UNUSED void **state) {
    g_free(scratch_file("hostile.txt", "t # <u> yes\nv 0 <script>\nv 1 id=\"x\"\ne 0 1\n"
                                       "t # b no\nv 0 <script>\n"));
    ShellRun run = shell_expect(0, "lode mine hostile.txt -s 1 --records --to html");
    /* The thread sanitizer's symbolizer may grumble at the font library. */
    assert_int_equal(count_of(run.err, "\n"), count_of(run.err, "LLVMSymbolizer: "));
    assert_int_equal(count_of(run.out, "<svg"), 1);
    assert_int_equal(count_of(run.out, "<script>"), 1);
    assert_contains(run.out, ">id=&quot;x&quot;</text>");
    assert_contains(run.out, "lode mine hostile.txt");
    assert_contains(run.out, "100.0%");
    assert_null(strstr(run.out, "<u>"));
    assert_null(strstr(run.out, "http"));
}

static void too_many_drawings_are_cut_with_a_note(G_GNUC_UNUSED void **state) {
    ShellRun run =
        shell_expect(0, "(echo 't # 0'; for v in $(seq 2001); do echo v $v L$v; done) >many.txt;"
                        "lode mine many.txt -s 1 --min-edges 0 --to dot");
    assert_contains(run.err, "only the first 2,000 of 2,001 patterns are drawn");
    assert_contains(run.out, "#1999 ");
    assert_null(strstr(run.out, "#2000 "));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ring_looks_like_a_ring),
        cmocka_unit_test(each_kind_of_bond_has_its_own_line),
        cmocka_unit_test(embedded_edges_differ_from_parent_and_child),
        cmocka_unit_test(a_match_shows_without_colour),
        cmocka_unit_test(wide_and_unsafe_labels_keep_their_columns),
        cmocka_unit_test(nothing_is_lost_from_random_multigraphs),
        cmocka_unit_test(a_hub_has_room_for_all_its_edges),
        cmocka_unit_test(a_huge_record_shows_the_surroundings_of_the_match),
        cmocka_unit_test(zoom_and_pan_stay_in_range),
        cmocka_unit_test(labels_stay_text_in_svg),
        cmocka_unit_test(every_picture_format_is_written),
        cmocka_unit_test(the_gallery_is_self_contained_and_safe),
        cmocka_unit_test(too_many_drawings_are_cut_with_a_note),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
