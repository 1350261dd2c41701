#include "explain/narrate.h"
#include "explain/why.h"
#include "lode/notation.h"
#include "support/datasets.h"
#include "support/results.h"
#include "support/shell.h"
#include "support/small_graphs.h"

#include <string.h>

enum {
    ROUNDS = 150
};

typedef struct {
    lode_job *job;
    lode_dataset *data;
    lode_plan *plan;
    Teacher teacher;
} Class;

/* Takes over `data`. */
static void class_open(Class *class, lode_dataset *data, const lode_query *query,
                       const char *order) {
    *class = (Class){.job = lode_job_new(&(lode_job_options){.threads = 1}), .data = data};
    assert_int_equal(lode_plan_new(data, query, class->job, &class->plan), LODE_OK);
    assert_int_equal(teacher_init(&class->teacher, class->plan, order, class->job), LODE_OK);
}

static void class_open_sample(Class *class, const char *name, char *support,
                              lode_algorithm algorithm) {
    lode_query query = lode_query_default();
    query.support = support;
    query.algorithm = algorithm;
    class_open(class, dataset_of_sample(name), &query, NULL);
}

static void class_close(Class *class) {
    teacher_free(&class->teacher);
    lode_plan_free(class->plan);
    lode_dataset_free(class->data);
    lode_job_free(class->job);
}

static Trace *trace_of(const Class *class, TraceOptions options) {
    Trace *trace = NULL;
    assert_int_equal(trace_run(&class->teacher, options, class->job, &trace), LODE_OK);
    return trace;
}

static const TraceOptions WHOLE = {.moments = 100000};

/* A line for each moment of this kind. */
static char *headlines(const Trace *trace, MomentKind kind) {
    GString *text = g_string_new("");
    for (size_t i = 0; i < trace->moments->len; i++) {
        Headline headline = moment_headline(trace, i);
        if (trace_moment(trace, i)->kind == kind && headline.support != LODE_NONE) {
            g_string_append_printf(text, "%*s%s %u %s\n", (int)trace_moment(trace, i)->depth - 1,
                                   "", headline.title, headline.support, headline.verdict);
        }
        g_free(headline.title);
    }
    return g_string_free(text, FALSE);
}

/* The expected traces in this file were derived from the definitions, not copied from a run. */
static void gspan_takes_the_steps_of_the_textbook(G_GNUC_UNUSED void **state) {
    Class class;
    class_open_sample(&class, "tiny.txt", "3", LODE_AUTO);
    Trace *trace = trace_of(&class, WHOLE);
    g_autofree char *steps = headlines(trace, MOMENT_CANDIDATE);
    assert_string_equal(steps, "A 4 kept\n"
                               " (0,1,A,x,A) 3 in the result\n"
                               "  (1,2,A,y,B) 3 in the result\n"
                               "   (2,0,B,y,A) 2 infrequent\n"
                               "   (2,3,B,x,C) 2 infrequent\n"
                               "   (1,3,A,y,C) 1 infrequent\n"
                               "   (0,3,A,y,C) 1 infrequent\n"
                               "  (1,2,A,y,C) 1 infrequent\n"
                               "  (0,2,A,y,B) 3 not minimal\n"
                               "  (0,2,A,y,C) 1 infrequent\n"
                               " (0,1,A,y,B) 4 in the result\n"
                               "  (1,2,B,x,C) 3 in the result\n"
                               "   (1,3,B,y,A) 1 infrequent\n"
                               "   (0,3,A,x,A) 2 infrequent\n"
                               "  (1,2,B,y,A) 2 infrequent\n"
                               "  (0,2,A,x,A) 3 not minimal\n"
                               "  (0,2,A,y,C) 1 infrequent\n"
                               " (0,1,A,y,C) 1 infrequent\n"
                               "B 4 kept\n"
                               " (0,1,B,x,C) 3 in the result\n"
                               "  (0,2,B,y,A) 3 not minimal\n"
                               " (0,1,B,y,A) 4 not minimal\n"
                               "C 4 kept\n"
                               " (0,1,C,x,B) 3 not minimal\n"
                               " (0,1,C,y,A) 1 infrequent\n");
    trace_free(trace);
    class_close(&class);
}

static void treeminer_makes_the_joins_of_the_textbook(G_GNUC_UNUSED void **state) {
    Class class;
    class_open_sample(&class, "forest.txt", "3", LODE_AUTO);
    Trace *trace = trace_of(&class, WHOLE);
    g_autoptr(GString) supports = g_string_new("");
    const TracedJoin *last_frequent = NULL;
    for (size_t i = 0; i < trace->moments->len; i++) {
        const Moment *moment = trace_moment(trace, i);
        if (moment->kind == MOMENT_JOIN) {
            g_string_append_printf(supports, "%c%u ",
                                   moment->join->kind == JOIN_IN_SCOPE ? 'i' : 'o',
                                   moment->join->result.support);
            last_frequent = moment->join->result.support >= 3 ? moment->join : last_frequent;
        }
        g_string_append(supports, moment->kind == MOMENT_CLASS ? "| " : "");
    }
    assert_string_equal(supports->str, "| "
                                       "i0 i4 i3 i4 | "       /* A */
                                       "i0 o0 i1 o1 i0 o3 | " /* A(B) */
                                       "i0 o0 | "             /* A(B D) */
                                       "i0 o1 i0 o0 i2 o1 | " /* A(C) */
                                       "i0 o1 i0 o0 i0 o0 | " /* A(D) */
                                       "i1 i1 i2 i1 | "       /* B */
                                       "i0 i0 i0 i2 | "       /* C */
                                       "i0 i0 i0 i0 | ");     /* D */
    g_autofree char *triples =
        last_frequent ? g_strjoinv(" ", last_frequent->result.triples) : g_strdup("");
    assert_string_equal(triples, "(1, 0 1, [3,3]) (2, 0 1, [3,3]) (3, 1 2, [3,3])");
    trace_free(trace);
    class_close(&class);
}

static void patternmatcher_prunes_and_counts_by_level(G_GNUC_UNUSED void **state) {
    /* Candidates, pruned, frequent, and TreeMiner's joins. */
    static const uint64_t expected[][4] = {
        {4, 0, 4, 0}, {16, 0, 3, 16}, {18, 9, 1, 18}, {2, 2, 0, 2}};
    Class class;
    class_open_sample(&class, "forest.txt", "3", LODE_PATTERNMATCHER);
    Trace *trace = trace_of(&class, WHOLE);
    assert_int_equal(trace->levels->len, G_N_ELEMENTS(expected));
    for (guint i = 0; i < trace->levels->len; i++) {
        const Level *level = &g_array_index(trace->levels, Level, i);
        assert_memory_equal(
            ((uint64_t[]){level->candidates, level->pruned, level->frequent, level->joins}),
            expected[i], sizeof expected[i]);
    }
    trace_free(trace);
    class_close(&class);
}

static void a_trace_can_start_from_a_pattern_and_stop_short(G_GNUC_UNUSED void **state) {
    Class class;
    class_open_sample(&class, "tiny.txt", "3", LODE_AUTO);
    StepPath route = {0};
    assert_int_equal(why_route(&class.teacher, "C-[x]-B-[y]-A", class.job, &route), LODE_OK);
    Trace *trace = trace_of(&class, (TraceOptions){2, 0, route.steps.items, route.steps.count});
    g_autofree char *steps = headlines(trace, MOMENT_CANDIDATE);
    assert_true(g_str_has_prefix(
        steps,
        "A 4 kept\n (0,1,A,y,B) 4 in the result\n  (1,2,B,x,C) 3 in the result\n   (1,3,B,y,A) 1"));
    assert_int_equal(trace->arrival, 3);
    assert_false(trace->complete);
    assert_string_equal(
        class.data->vertex_labels.texts[trace->nodes.items[trace->next_node].step.to_label], "B");
    assert_int_equal(job_poll(class.job), LODE_OK);
    step_path_free(class.job, &route);
    trace_free(trace);
    class_close(&class);
}

static char *answer_to(const Class *class, const char *text) {
    Lesson *lesson = lesson_new();
    assert_int_equal(why_explain(&class->teacher, text, class->job, lesson), LODE_OK);
    GString *answer = g_string_new(lesson->sentence->str);
    for (guint i = 0; i < lesson->lines->len; i++) {
        g_string_append_printf(answer, "\n%s",
                               g_array_index(lesson->lines, LessonLine, i).text->str);
    }
    lesson_free(lesson);
    return g_string_free(answer, FALSE);
}

static void homework_is_marked(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {
        {"(0,1,X,a,X) (1,2,X,a,Y) (2,0,Y,b,X) (2,3,Y,b,Z) (3,0,Z,c,X) (2,4,Y,d,Z)",
         "is valid and minimal"},
        {"(0,1,X,a,Y) (1,2,Y,b,X) (2,0,X,a,X) (2,3,X,c,Z) (3,1,Z,b,Y) (1,4,Y,d,Z)",
         "(0,1,X,a,Y)  (0,1,X,a,X)  first difference"},
        {"(0,1,B,x,A)", "tuple 1, where A < B"},
        {"(0,1,10,x,9)", "tuple 1, where 9 < 10"},
        {"(0,1,A,x,A)(1,2,A,x,A)(2,3,A,x,A)(3,1,A,x,A)",
         "tuple 3, where a backward edge comes before"},
        {"{<1, 2, A, x, A>, <2, 3, A, y, B>}", "is valid and minimal"},
        {"((v0,v1,A,B),(v1,v2,B,\"C, D\"))", "(0,1,A,_,B) (1,2,B,_,\"C, D\")"},
        {"(0,1,A,x,A)(0,2,A,x,A)(1,3,A,x,A)",
         "tuple 3, a forward edge must leave from the rightmost path"},
        {"(0,1,A,x,A)(1,2,A,x,A)(2,3,A,x,A)(2,0,A,x,A)",
         "tuple 4, a backward edge must leave from the rightmost vertex"},
        {"(0,1,A,x,A)(0,2,A,x,A)(2,1,A,x,A)",
         "tuple 3, a backward edge must go to the rightmost path"},
        {"(0,1,A,x,A)(1,2,A,x,A)(2,3,A,x,A)(3,1,A,x,A)(3,0,A,x,A)",
         "tuple 5, backward edges go to the earliest"},
        {"(0,1,A,x,A)(1,3,A,x,A)", "tuple 2, the next new vertex must be numbered 2"},
        {"(0,1,A,x,B)(1,2,C,x,A)", "vertex 1 has the label \"C\", but earlier it had \"B\""},
        {"(0,1,A,x,B)(2,1,A,x,B)", "tuple 2, a forward edge is written with its old vertex first"},
        {"(1,0,A,x,B)", "not a valid DFS code"},
    };
    Class class;
    class_open_sample(&class, "tiny.txt", "2", LODE_AUTO);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *answer = answer_to(&class, cases[i][0]);
        assert_contains(answer, cases[i][1]);
    }
    class_close(&class);
    assert_contains(
        shell_expect(2, "lode explain $SAMPLES/tiny.txt --pattern '(0,1,A,x,B) (1,2,B'").err,
        "not closed");
    assert_contains(
        shell_expect(2, "lode explain $SAMPLES/machines.txt --pattern '(0,1,A,x,B)'").err,
        "directed");
}

static lode_query random_query(GRand *random, bool trees) {
    static char *const conditions[] = {
        NULL, NULL, "edges <= 2", "vertices >= 3", "count(\"1\") = 0", "support(\"1\") >= 2"};
    static char *const excluded[] = {"2", NULL};
    lode_query query = lode_query_default();
    query.support = pick(random, 0, 1) ? "3" : "4";
    query.keep = pick(random, LODE_KEEP_ALL, LODE_KEEP_MAXIMAL);
    query.min_edges = pick(random, 0, 2);
    query.where = conditions[pick(random, 0, G_N_ELEMENTS(conditions) - 1)];
    query.max_edges = pick(random, 0, 2) ? LODE_NONE : 2;
    query.max_degree = pick(random, 0, 3) ? LODE_NONE : 2;
    query.exclude = pick(random, 0, 5) ? NULL : (char **)excluded;
    query.focus = pick(random, 0, 5) ? NULL : "1";
    if (trees) {
        query.subtrees = pick(random, LODE_EMBEDDED, LODE_INDUCED);
        query.sibling_order = pick(random, LODE_ORDERED, LODE_UNORDERED);
        query.root = pick(random, 0, 3) ? NULL : "1";
        bool classic = query.subtrees == LODE_EMBEDDED && query.sibling_order == LODE_ORDERED;
        query.algorithm = classic ? pick(random, LODE_AUTO, LODE_PATTERNMATCHER) : LODE_AUTO;
    } else {
        query.direction = pick(random, LODE_DIRECTED, LODE_UNDIRECTED);
        query.components = pick(random, 0, 3) ? 1 : 2;
        query.shape = pick(random, 0, 5) ? LODE_SHAPE_ANY : LODE_SHAPE_TREE;
    }
    return query;
}

typedef struct {
    const lode_space *space;
    GHashTable *supports; /* by text */
} Mined;

static lode_status collect(void *context, const lode_found *found) {
    Mined *mined = context;
    g_hash_table_insert(mined->supports, lode_pattern_text(mined->space, &found->pattern),
                        GUINT_TO_POINTER(found->support)); // NOLINT(performance-no-int-to-ptr)
    return LODE_OK;
}

/* Returns whether the trace reports this node. */
static bool check_node(const Class *class, const Trace *trace, uint32_t number,
                       const Mined *mined) {
    const TraceNode *node = &trace->nodes.items[number];
    StepPath path = {0}, route = {0};
    assert_int_equal(trace_path(trace, number, class->job, &path), LODE_OK);
    g_autofree char *text = lode_pattern_text(mined->space, &path.graph);
    uint32_t support = GPOINTER_TO_UINT(g_hash_table_lookup(mined->supports, text));
    assert_true(node->fate != FATE_REPORTED || node->support == support);
    if (node->fate != FATE_INFREQUENT || number % 8 == 0) {
        g_autofree char *answer = answer_to(class, text);
        assert_contains(answer,
                        support > 0 ? " is in the result" : " is not in the result. It is ");
    }
    if (fate_is_kept(node->fate) || node->fate == FATE_NOT_MINIMAL) {
        assert_int_equal(why_route(&class->teacher, text, class->job, &route), LODE_OK);
        assert_int_equal(codes_agree_for(&path, &route) == path.steps.count,
                         fate_is_kept(node->fate));
    }
    if (node->fate == FATE_NOT_MINIMAL && !class->data->trees) {
        g_autoptr(GString) code = g_string_new("");
        write_code(code, mined->space, &path);
        g_autofree char *answer = answer_to(class, code->str);
        assert_contains(answer, "valid, but not minimal");
    }
    step_path_free(class->job, &route);
    step_path_free(class->job, &path);
    return node->fate == FATE_REPORTED;
}

/* A reason that was not found would leave a gap in the sentence. */
static void check_sentences(const Class *class, const Trace *trace) {
    for (size_t i = 0; i < trace->moments->len; i++) {
        Lesson *lesson = lesson_new();
        assert_int_equal(moment_narrate(trace, i, class->job, lesson), LODE_OK);
        const char *sentence = lesson->sentence->str;
        if (!g_str_has_suffix(sentence, ".") || strstr(sentence, " .") || strstr(sentence, " ;") ||
            strstr(sentence, " :")) {
            fail_msg("%s", sentence);
        }
        lesson_free(lesson);
    }
}

static void traces_and_answers_agree_with_the_miner(G_GNUC_UNUSED void **state) {
    unsigned patterns = 0;
    for (uint32_t seed = 0; seed < ROUNDS; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autofree char *records = random_records(random, seed % 2 == 1);
        lode_query query = random_query(random, seed % 2 == 1);
        Class class;
        class_open(&class, dataset_of_text(records), &query, seed % 3 == 0 ? "3,1" : NULL);
        Mined mined = {&class.plan->space,
                       g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
        assert_int_equal(lode_mine(class.plan, false, collect, &mined, class.job), LODE_OK);
        Trace *trace = trace_of(&class, WHOLE);
        assert_true(trace->complete);
        unsigned reported = 0;
        for (uint32_t node = 1; node < trace->nodes.count; node++) {
            reported += check_node(&class, trace, node, &mined);
        }
        assert_int_equal(reported, g_hash_table_size(mined.supports));
        check_sentences(&class, trace);
        patterns += reported;
        g_hash_table_unref(mined.supports);
        trace_free(trace);
        class_close(&class);
    }
    assert_true(patterns > 100);
}

static void each_reason_is_named(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {
        {"tiny.txt -s 2 --pattern 'A-[x]-A-[y]-C'", "smallest infrequent part is A-[y]-C"},
        {"tiny.txt -s 2 --maximal --pattern 'A-[y]-B'",
         "It is not maximal: A-[x]-A-[y]-B contains it"},
        {"tiny.txt -s 2 --exclude C --pattern 'B-[x]-C'", "--exclude bars its label C"},
        {"tiny.txt -s 2 --pattern 'A-[x]-A + B-[x]-C'", "--components allows 1"},
        {"tiny.txt -s 2 --where 'edges > 0 and cycles > 0' --pattern 'B-[x]-C'",
         "cycles > 0 (class: monotone)"},
        {"tiny.txt --top 1 --pattern 'B-[x]-C'", "not among the top 1, which end at support 4"},
        {"tiny.txt --top 2", "5 patterns, of which --top keeps 2:"},
        {"tiny.txt -s 2 --pattern 'B-[x]-Q'", "a label that the data lacks"},
        {"offices.txt -s 6 --blank any --closed --pattern 'router-[fibre]-switch'",
         "pc-[copper]-switch-[fibre]-router contains it and has support 7"},
        {"forest.txt -s 2 --root B --pattern 'A C -1'", "--root"},
        {"sentences.ptb -s 10 --closed", "room for one more node NP above node 0"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *script =
            g_strdup_printf("lode explain $SAMPLES/%s | tr -s ' \\n' ' '", cases[i][0]);
        assert_contains(shell_expect(0, script).out, cases[i][1]);
    }
}

static void pictures_mark_fates_and_say_when_they_are_cut(G_GNUC_UNUSED void **state) {
    ShellRun run = shell_expect(0, "lode explain $SAMPLES/tiny.txt -s 2 --lattice --to dot >l.dot;"
                                   "grep -c 'support' l.dot; grep -c ', closed' l.dot; grep -c ', "
                                   "maximal' l.dot; grep -c -e '->' l.dot");
    /* Eight patterns and three single vertices, of which C is closed. */
    assert_string_equal(run.out, "11\n4\n2\n14\n");
    run = shell_expect(0, "lode explain $SAMPLES/tiny.txt -s 3 --to svg | grep -c 'not minimal'");
    assert_string_equal(run.out, "5\n");
    assert_contains(shell_expect(0, "lode explain $SAMPLES/drugs.txt -s 5 -o t.dot").err,
                    "only the first 149");
    assert_contains(shell_expect(0, "lode explain $SAMPLES/drugs.txt -s 5 --lattice -o l.dot").err,
                    "only the patterns of up to");
    run = shell_expect(0, "lode explain $SAMPLES/drugs.txt -s 5 --steps 7");
    assert_contains(run.out, "only its first 7 steps");
    assert_null(strstr(run.out, "\n   8  "));
    run = shell_expect(
        0, "(printf 'a %.0s' $(seq 9000); printf -- '-1 %.0s' $(seq 8999)) | lode explain - -s 1");
    assert_contains(run.out, "Labels repeat so much here");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gspan_takes_the_steps_of_the_textbook),
        cmocka_unit_test(treeminer_makes_the_joins_of_the_textbook),
        cmocka_unit_test(patternmatcher_prunes_and_counts_by_level),
        cmocka_unit_test(a_trace_can_start_from_a_pattern_and_stop_short),
        cmocka_unit_test(homework_is_marked),
        cmocka_unit_test(traces_and_answers_agree_with_the_miner),
        cmocka_unit_test(each_reason_is_named),
        cmocka_unit_test(pictures_mark_fates_and_say_when_they_are_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
