/* What is common to all formats. tests/formats holds one set of graphs, and one of trees, in each.
 */
#include "lode/lode.h"
#include "support/reading.h"
#include "support/shell.h"
#include "support/soundness.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FORMATS LODE_SOURCE_DIR "/tests/formats/"

static const struct {
    const char *path, *format;
} saved[] = {
    {"graphs/gspan.txt", "gspan"},
    {"graphs/graphs.dot", "dot"},
    {"graphs/graphs.graphml", "graphml"},
    {"graphs/array.json", "json"},
    {"graphs/lines.jsonl", "json"},
    {"graphs/edges.csv", "edges"},
    {"graphs/tudataset", "tudataset"},
#ifdef LODE_WITH_RDKIT
    {"graphs/list.smi", "smiles"},
    {"graphs/smiles.csv", "smiles"},
    {"graphs/v2000.sdf", "sdf"},
    {"graphs/v3000.sdf", "sdf"},
#endif
    {"trees/zaki.txt", "zaki"},
    {"trees/zaki-classes.txt", "zaki"},
    {"trees/encodings.txt", "zaki"},
    {"trees/penn.ptb", "penn"},
    {"trees/newick.tre", "newick"},
    {"trees/words.conllu", "conllu"},
    {"trees/xml", "xml"},
};

typedef struct {
    const lode_plan *plan;
    GString *text;
} Answer;

static lode_status add_to_answer(void *context, const lode_found *found) {
    Answer *answer = context;
    char *pattern = lode_pattern_text(&answer->plan->space, &found->pattern);
    g_string_append(answer->text, pattern);
    for (uint32_t i = 0; i < found->record_count; i++) {
        g_string_append_printf(answer->text, " %u", found->records[i]);
    }
    g_string_append_c(answer->text, '\n');
    free(pattern);
    return LODE_OK;
}

/* Every pattern, with its records. */
static char *answer_for(const lode_dataset *data) {
    lode_query query = lode_query_default();
    query.support = "1";
    query.subtrees = data->trees ? LODE_INDUCED : LODE_SUBTREES_OF_DATA;
    query.sibling_order = data->trees ? LODE_ORDERED : LODE_ORDER_OF_DATA;
    lode_job *job = lode_job_new(&(lode_job_options){.threads = 1});
    lode_plan *plan = NULL;
    assert_int_equal(lode_plan_new(data, &query, job, &plan), LODE_OK);
    Answer answer = {plan, g_string_new("")};
    assert_int_equal(lode_mine(plan, true, add_to_answer, &answer, job), LODE_OK);
    lode_plan_free(plan);
    lode_job_free(job);
    return g_string_free(answer.text, FALSE);
}

static void every_format_gives_one_answer(void **state) {
    (void)state;
    char *answers[2] = {NULL, NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(saved); i++) {
        g_autofree char *path = g_strconcat(FORMATS, saved[i].path, NULL);
        lode_dataset *data = dataset_of_path(path, NULL);
        assert_string_equal(data->format, saved[i].format);
        assert_int_equal(data->molecules, !data->trees);
        g_autofree char *answer = answer_for(data);
        assert_non_null(strstr(answer, " 0 1 2"));
        if (!answers[data->trees]) {
            answers[data->trees] = g_strdup(answer);
        }
        assert_string_equal(answer, answers[data->trees]);
        lode_dataset_free(data);
    }
    g_free(answers[0]);
    g_free(answers[1]);
}

static void classes_are_offered_and_found(void **state) {
    (void)state;
    size_t offering = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(saved); i++) {
        g_autofree char *path = g_strconcat(FORMATS, saved[i].path, NULL);
        lode_dataset *plain = dataset_of_path(path, NULL);
        if (plain->class_choices &&
            g_strv_contains((const char *const *)plain->class_choices, "kind")) {
            lode_dataset *data =
                dataset_of_path(path, &(lode_read_options){.class_column = "kind"});
            assert_memory_equal(data->classes, ((uint32_t[]){0, 0, 1, 1}), 4 * sizeof(uint32_t));
            assert_int_equal(g_strv_length(data->class_choices),
                             g_strv_length(plain->class_choices));
            lode_dataset_free(data);
            offering++;
        }
        lode_dataset_free(plain);
    }
#ifdef LODE_WITH_RDKIT
    offering -= 3;
#endif
    assert_int_equal(offering, 5);
}

static void damage(GString *text, GRand *random) {
    static const char inserted[] = "\n\t \"'(),;:-01<>{}[]\\#\xFF";
    gint32 length = (gint32)text->len, at = g_rand_int_range(random, 0, length);
    switch (g_rand_int_range(random, 0, 3)) {
    case 0:
        g_string_insert_c(text, at, inserted[g_rand_int_range(random, 0, sizeof inserted)]);
        break;
    case 1:
        g_string_erase(text, at, g_rand_int_range(random, 0, MIN(length - at, 12)));
        break;
    default:
        g_string_truncate(text, at + 1);
    }
}

static void damaged_files_load_soundly_or_say_why_not(void **state) {
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (size_t i = 0; i < G_N_ELEMENTS(saved); i++) {
        g_autofree char *path = g_strconcat(FORMATS, saved[i].path, NULL);
        g_autofree char *whole = NULL;
        bool is_file = g_file_get_contents(path, &whole, NULL, NULL);
        for (size_t round = 0; is_file && round < 32; round++) {
            g_autoptr(GString) text = g_string_new(whole);
            damage(text, random);
            damage(text, random);
            const char *fault = fault_in_loading(text->str, text->len, NULL, round);
            if (fault) {
                fail_msg("%s, in:\n%s", fault, text->str);
            }
        }
    }
}

/* `members` is a name and a text for each, and then NULL. The format and filter go by the ending.
 */
static char *pack(const char *name, const char *const *members) {
    char *path = scratch_path(name);
    struct archive *archive = archive_write_new();
    if (archive_write_set_format_filter_by_ext(archive, name) != ARCHIVE_OK) {
        archive_write_free(archive);
        archive = archive_write_new();
        archive_write_set_format_raw(archive);
        archive_write_add_filter_by_name(archive, g_str_has_suffix(name, ".gz") ? "gzip" : "xz");
    }
    assert_int_equal(archive_write_open_filename(archive, path), ARCHIVE_OK);
    for (; *members; members += 2) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, members[0]);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, (la_int64_t)strlen(members[1]));
        assert_int_equal(archive_write_header(archive, entry), ARCHIVE_OK);
        assert_true(archive_write_data(archive, members[1], strlen(members[1])) >= 0);
        archive_entry_free(entry);
    }
    archive_write_free(archive);
    return path;
}

#define assert_packed_loads(name, expected, ...)                                                   \
    do {                                                                                           \
        g_autofree char *packed = pack(name, (const char *const[]){__VA_ARGS__, NULL});            \
        assert_true(                                                                               \
            outcome_is(outcome_of_paths((const char *const[]){packed, NULL}, NULL), expected));    \
    } while (0)

#define TWO_TREES "A B -1\nC\n"

static void archives(void **state) {
    (void)state;
    assert_packed_loads("one.gz", "1: A(B); 2: C", "", TWO_TREES);
    assert_packed_loads("one.xz", "1: A(B); 2: C", "", TWO_TREES);
    assert_packed_loads("one.zip", "1: A(B); 2: C", "__MACOSX/._a", "junk", "a", TWO_TREES,
                        "README", "(hi");
    assert_packed_loads("two.tar.gz", "a:1: A(B); a:2: C; b: D", "./d/a", TWO_TREES, "empty", "",
                        "b", "(D)");
    assert_packed_loads("set.zip", "1/x: 5 6 | 0-1", "S/S_node_labels.txt", "5\n6\n", "S/S_A.txt",
                        "1,2\n2,1\n", "S/S_graph_labels.txt", "x\n", "S/S_graph_indicator.txt",
                        "1\n1\n");
    assert_packed_loads("book.zip",
                        "input! book.zip/[Content_Types].xml: this is part of a spreadsheet",
                        "[Content_Types].xml", "<Types/>");
    assert_packed_loads("bad.tar", "input! bad.tar/b:2: the tree climbs", "a", TWO_TREES, "b",
                        "A\nA -1 -1\n");
    assert_packed_loads("mixed.tar", "input! mixed.tar/b: it holds graphs", "a", TWO_TREES, "b",
                        "t # 0\n");
    assert_packed_loads("notes.tar",
                        "1: A(B); 2: C\nFiles in no known format were left out: notes.tar/n.log",
                        "a.txt", TWO_TREES, "n.log", "hello there");
    assert_packed_loads("odd.tar", "input! odd.tar/n.txt:1: the format is not", "a.txt", TWO_TREES,
                        "n.txt", "hello there");
}

/* A zip marks its names as UTF-8 if it is written in such a locale. */
static void members_keep_names_beyond_ascii(void **state) {
    (void)state;
    assert_non_null(setlocale(LC_CTYPE, "C.UTF-8"));
    g_autofree char *path =
        pack("accents.zip", (const char *const[]){"d/\u00e9", "(A)", "\u00e9/.old", "(B)",
                                                  "\u00e9/c", "(C)", NULL});
    assert_non_null(setlocale(LC_CTYPE, "C"));
    assert_true(
        outcome_is(outcome_of_paths((const char *const[]){path, NULL}, NULL), "\u00e9: A; c: C"));
}

static void a_cut_archive_is_an_error(void **state) {
    (void)state;
    g_autoptr(GString) text = g_string_new("");
    for (int i = 0; i < 20000; i++) {
        g_string_append_printf(text, "A %d -1\n", i);
    }
    g_autofree char *path = pack("cut.gz", (const char *const[]){"", text->str, NULL});
    assert_int_equal(truncate(path, 40000), 0);
    assert_true(outcome_is(outcome_of_paths((const char *const[]){path, NULL}, NULL),
                           "input! cut.gz: cannot be unpacked"));
    g_autofree char *tar = pack("cut.tar", (const char *const[]){"a", "(A)", "b", "(B)", NULL});
    assert_int_equal(truncate(tar, 1024), 0); /* one header and one block */
    assert_true(outcome_is(outcome_of_paths((const char *const[]){tar, NULL}, NULL),
                           "input! cut.tar: cannot be unpacked (it ends early)"));
}

static void gzip_is_checked_to_its_end(void **state) {
    (void)state;
    shell_expect(0, "set -e; echo 'A B -1' >t; gzip <t >t.gz; tar czf t.tar.gz t\n"
                    "{ cat t.gz t.gz; head -c 9 /dev/zero; } | lode convert - | wc -l | grep -x 2\n"
                    "spoil() { head -c -8 $1; printf XXXX; tail -c 4 $1; }\n"
                    "spoil t.gz >bad.gz; spoil t.tar.gz >bad.tar.gz; tar cf outer.tar bad.gz");
    assert_contains(shell_expect(1, "lode info bad.gz").err, "bad.gz: cannot be unpacked");
    assert_contains(shell_expect(1, "lode info bad.tar.gz").err, "damaged");
    assert_contains(shell_expect(1, "lode info outer.tar").err, "outer.tar/bad.gz: cannot");
}

static void missing_and_empty_input(void **state) {
    (void)state;
    g_autofree char *path = scratch_path("absent");
    assert_true(outcome_is(outcome_of_paths((const char *const[]){path, NULL}, NULL),
                           "input! absent: cannot be read"));
    assert_loads("", "input! in: there is no graph or tree in it", 0);
    assert_loads("\n \n", "input! in: there is no graph or tree in it", .from = "gspan");
    assert_loads(TWO_TREES, "usage! --from knows no format 'tree'", .from = "tree");
}

static void encodings(void **state) {
    (void)state;
    const char *text = "A B -1\ncaf\xE9\n";
    assert_loads(text, "input! in:2: this is not UTF-8 text", 0);
    assert_loads(text, "1: A(B); 2: caf\xC3\xA9", .encoding = "windows-1252");
    assert_loads(text, "input! in:2: this is not ASCII text", .encoding = "ASCII");
    assert_loads(text, "usage! there is no encoding called 'elvish'", .encoding = "elvish");
}

static void look_alike_labels(void **state) {
    (void)state;
    assert_loads("caf\xC3\xA9\nA cafe\xCC\x81 -1\n", "1: caf\xC3\xA9; 2: A(caf\xC3\xA9)", 0);
    assert_loads("home\nA Home. -1\n",
                 "1: home; 2: A(Home.)\n'home' and 'Home.' count as different", 0);
}

static void class_files(void **state) {
    (void)state;
    g_autofree char *path = scratch_file("classes", "3\r\n\r\n\r\n");
    assert_loads(TWO_TREES, "1/3: A(B); 2: C", .class_file = path);
    assert_loads("x 0 0 1 A\nx 1 1 1 B\n", "0/high: A; 1: B", .class_file = path,
                 .class_cutoff = "2.5");
    assert_loads(TWO_TREES TWO_TREES, "input! classes:4: there are 3 lines of classes for 4",
                 .class_file = path);
    g_free(scratch_file("classes", "class\na\nb"));
    assert_loads(TWO_TREES, "input! classes:3: there are 3 lines of classes for 2",
                 .class_file = path);
}

static void label_names(void **state) {
    (void)state;
    const char *text = "t # 0\nv 0 0\nv 1 1\nv 2 2\ne 0 1 0\nt # 1\n";
    g_autofree char *path = scratch_file("names", "Node labels:\n\n  0  C\n1,O\n2: \"O\"\n");
    assert_loads(text, "0: C O O | 0-1 double; 1:", .label_names = path,
                 .edge_label_names = "0=double");
    assert_loads(text, "0: 0 x 2 | 0-1 0; 1:\n1=x has no name for 2 of the 3",
                 .label_names = "1=x");
    assert_loads(text, "input! 9=x: it names none", .label_names = "9=x");
}

static void components_become_records(void **state) {
    (void)state;
    assert_loads("t # g c\nv 0 A\nv 1 B\nv 2 C\nv 3 D\nv 4 E\ne 3 4 y\ne 4 0 x\ne 2 2\n",
                 "g/1/c: A D E | 1-2 y, 2-0 x; g/2/c: B; g/3/c: C | 0-0", .split_components = true);
}

static void many_labels(void **state) {
    (void)state;
    g_autoptr(GString) text = g_string_new("t # 0\n");
    for (int i = 0; i < 100000; i++) {
        g_string_append_printf(text, "v %d %s%d\n", i, i % 2 ? "a long label " : "", i);
    }
    lode_dataset *data = dataset_of_text(text->str);
    assert_int_equal(data->vertex_labels.count, 100001);
    assert_string_equal(data->vertex_labels.texts[data->labels[99998]], "99998");
    assert_string_equal(data->vertex_labels.texts[data->labels[99999]], "a long label 99999");
    lode_dataset_free(data);
}

/* Raises the budget a little at a time, so that each allocation in turn is the one refused. */
static void running_out_of_memory_is_clean(void **state) {
    (void)state;
    for (size_t i = 0; i < G_N_ELEMENTS(saved); i++) {
        g_autofree char *path = g_strconcat(FORMATS, saved[i].path, NULL);
        lode_status status = LODE_OUT_OF_MEMORY;
        for (size_t budget = 1; status == LODE_OUT_OF_MEMORY;) {
            lode_job *job = lode_job_new(&(lode_job_options){.threads = 1, .memory = budget});
            lode_dataset *data = NULL;
            status = lode_load((const char *const[]){path, NULL}, NULL, job, &data);
            assert_int_equal(data != NULL, status == LODE_OK);
            budget += budget < 8000 ? 2000 : budget < 64000 || budget > 170000 ? 30000 : 700;
            lode_dataset_free(data);
            lode_job_free(job);
        }
        assert_int_equal(status, LODE_OK);
    }
}

static void a_cancelled_job_loads_nothing(void **state) {
    (void)state;
    lode_job *job = lode_job_new(NULL);
    lode_job_cancel(job);
    lode_dataset *data = NULL;
    assert_int_equal(lode_load((const char *const[]){FORMATS "trees", NULL}, NULL, job, &data),
                     LODE_CANCELLED);
    assert_null(data);
    lode_job_free(job);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_gives_one_answer),
        cmocka_unit_test(classes_are_offered_and_found),
        cmocka_unit_test(damaged_files_load_soundly_or_say_why_not),
        cmocka_unit_test(archives),
        cmocka_unit_test(members_keep_names_beyond_ascii),
        cmocka_unit_test(a_cut_archive_is_an_error),
        cmocka_unit_test(gzip_is_checked_to_its_end),
        cmocka_unit_test(missing_and_empty_input),
        cmocka_unit_test(encodings),
        cmocka_unit_test(look_alike_labels),
        cmocka_unit_test(class_files),
        cmocka_unit_test(label_names),
        cmocka_unit_test(components_become_records),
        cmocka_unit_test(many_labels),
        cmocka_unit_test(running_out_of_memory_is_clean),
        cmocka_unit_test(a_cancelled_job_loads_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
