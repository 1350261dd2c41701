/* The output formats, through the real program, and lists through the library. */
#include "lode/lode.h"
#include "support/datasets.h"
#include "support/shell.h"

#include <jansson.h>
#include <string.h>

static int write_inputs(void **state) {
    (void)state;
    g_free(scratch_file("g.txt", "t # a yes\nv p A\nv q B\nv r\ne p q x\ne q r\n"
                                 "t # b no\nv 0 B\n"
                                 "t # c yes\nv s B\nv t A\ne s t x\n"));
    g_free(scratch_file("t.txt", "A B C -1 -1 D -1\nA B C -1 -1 D -1\n"));
    g_free(scratch_file("odd.txt", "t # =1+1\nv 0 \"q\\,\nv 1 \033[2J\ne 0 1 @x\n"));
    return 0;
}

static void jsonl_has_every_field(void **state) {
    (void)state;
    assert_string_equal(
        shell_expect(0, "lode mine g.txt -s 2 --to jsonl --embeddings").out,
        "{\"id\":0,\"support\":2,\"pattern\":\"A-[x]-B\",\"vertices\":[\"A\",\"B\"],"
        "\"edges\":[[0,1,\"x\"]],\"class_supports\":{\"no\":0,\"yes\":2},\"class\":\"yes\","
        "\"enrichment\":1.5,\"p_uncorrected\":0.333,\"records\":[0,2],"
        "\"record_names\":[\"a\",\"c\"],\"embeddings\":["
        "{\"record\":0,\"record_name\":\"a\",\"vertices\":[\"p\",\"q\"]},"
        "{\"record\":2,\"record_name\":\"c\",\"vertices\":[\"t\",\"s\"]}]}\n");
    assert_contains(shell_expect(0, "lode mine g.txt -s 1 --to jsonl").out, ",null]]");
}

static void the_plain_formats_are_as_documented(void **state) {
    (void)state;
    assert_string_equal(shell_expect(0, "lode mine g.txt -s 1 --min-edges 0 --to counts").out,
                        "0\t3\t6\n1\t2\t3\n2\t1\t1\ntotal\t6\t10\n");
    assert_string_equal(shell_expect(0, "lode mine g.txt -s 2 --to gspan --records").out,
                        "t # 0 * 2\nv 0 A\nv 1 B\ne 0 1 x\nx 0 2\n\n");
    assert_string_equal(shell_expect(0, "lode mine t.txt -s 2 --closed --to zaki").out,
                        "A B C -1 -1 D -1 - 2\n");
    assert_string_equal(shell_expect(0, "lode mine t.txt -s 2 --closed --to brackets").out,
                        "(A (B (C)) (D))\t2\n");
    assert_string_equal(
        shell_expect(0, "lode mine g.txt -s 100% --focus yes --records -o a.CSV && cat a.CSV").out,
        "id,support,percent,support:no,percent:no,enrichment,p_uncorrected,vertices,edges,pattern,"
        "records\n0,2,100.000,0,0.000,1.5,0.333,2,1,A-[x]-B,\"a, c\"\n");
    assert_string_equal(shell_expect(0, "lode mine t.txt -s 2 --closed --records").out,
                        "     id  support       %  vertices  edges  pattern\n"
                        "      0        2  100.0%         4      3  A(B(C) D)\n"
                        "         in 1, 2\n\n1 closed pattern in at least 2 of 2 trees.\n");
}

static void matches_are_listed_under_the_table_and_obey_the_time_limit(void **state) {
    (void)state;
    assert_contains(shell_expect(0, "lode mine g.txt -s 2 --embeddings").out,
                    "A-[x]-B\n         in a: p q\n         in c: t s\n");
    ShellRun hub = shell_expect(
        3, "{ echo t; echo v 0 A; for v in {1..40}; do echo v $v B; echo e 0 $v; done; } |\n"
           "lode mine - -s 1 --min-edges 20 --embeddings --time-limit 0.4");
    assert_contains(hub.out, "PARTIAL");
}

static void labels_stay_text(void **state) {
    (void)state;
    ShellRun all = shell_expect(0, "for to in text csv jsonl gspan; do "
                                   "lode mine odd.txt --embeddings --to $to || "
                                   "lode mine odd.txt --records --to $to || exit; done; "
                                   "lode info odd.txt && lode convert odd.txt");
    assert_null(strchr(all.out, '\033'));
    assert_null(strchr(all.err, '\033'));
    assert_contains(all.out, ",'=1+1\n");
    json_t *row = json_loads(shell_expect(0, "lode mine odd.txt --to jsonl").out, 0, NULL);
    const char *first = NULL, *second = NULL;
    assert_int_equal(json_unpack(row, "{s[ss]}", "vertices", &first, &second), 0);
    assert_string_equal(MIN(*first, *second) == *first ? first : second, "\033[2J");
    assert_string_equal(MIN(*first, *second) == *first ? second : first, "\"q\\,");
    json_decref(row);
}

/* Sorting packs each pattern and defeats the prefix cache, so the two paths check each other. */
static void order_and_threads_change_no_pattern(void **state) {
    (void)state;
    shell_expect(0, "m() { lode mine $SAMPLES/drugs.txt -s 12 --records \"$@\"; }\n"
                    "rows() { cut -d, -f2- | sort; }\n"
                    "m -j 1 -o one.jsonl && m -j 3 -o three.jsonl && m --sort p -o p.jsonl &&\n"
                    "test $(wc -l <one.jsonl) -gt 100 && cmp one.jsonl three.jsonl &&\n"
                    "! cmp -s one.jsonl p.jsonl && cmp <(rows <one.jsonl) <(rows <p.jsonl)");
    shell_expect(0, "m() { lode mine $SAMPLES/drugs.txt -s 12 --to csv --sort $1 | tail -n +2; }\n"
                    "m support | sort -c -s -t, -k2,2nr -k12,12n &&\n"
                    "m -edges | sort -c -s -t, -k12,12n &&\n"
                    "m support:natural | sort -c -s -t, -k4,4nr");
}

static void converted_data_gives_the_same_answer(void **state) {
    (void)state;
    shell_expect(0, "m() { lode mine \"$@\" -s 10% --max-edges 4 --to csv --sort pattern; }\n"
                    "lode convert $SAMPLES/drugs.txt --number-labels -o n.txt &&\n"
                    "! grep '^[ve] .*[A-Za-z]' n.txt &&\n"
                    "cmp <(m $SAMPLES/drugs.txt) <(m n.txt --label-names n.txt.labels "
                    "--edge-label-names n.txt.edge-labels)");
    assert_string_equal(shell_expect(0, "lode convert t.txt | lode convert - --to zaki").out,
                        "0 0 7 A B C -1 -1 D -1\n1 1 7 A B C -1 -1 D -1\n");
    assert_contains(shell_expect(0, "lode convert t.txt --to gspan").err, "--directed");
    assert_contains(shell_expect(2, "lode convert g.txt --to zaki").err, "for trees");
}

static void labels_that_are_respelt_stay_distinct(void **state) {
    (void)state;
    g_free(scratch_file("tabs.txt", "t # 0\nv 0 a\033b\nv 1 a\\x1bb\ne 0 1\n"));
    assert_contains(shell_expect(0, "lode convert tabs.txt | lode info -").out, "2 vertex labels");
    const char *quoted = "t # \"a b\" c\nv 0 \" x\"\nv 1 \"\"y\"\"\nv 2 \"\n";
    g_free(scratch_file("quoted.txt", quoted));
    assert_string_equal(shell_expect(0, "lode convert quoted.txt").out, quoted);
}

static lode_status give_pattern(void *context, size_t index, lode_found *found) {
    (void)index;
    *found = (lode_found){.pattern = *(const lode_graph *)context, .support = 2};
    return LODE_OK;
}

static void a_list_gets_its_records_and_classes_by_matching(void **state) {
    (void)state;
    g_autofree char *input = scratch_path("g.txt"), *path = scratch_path("list.csv");
    lode_dataset *data = dataset_of_path(input, NULL);
    lode_job *job = lode_job_new(NULL);
    lode_query query = lode_query_default();
    lode_plan *plan = NULL;
    assert_int_equal(lode_plan_new(data, &query, job, &plan), LODE_OK);
    lode_graph pattern = lode_record(data, 2);
    lode_pattern_list list = {.count = 1, .get = give_pattern, .context = &pattern};
    lode_write_options options = {.path = path, .records = true};
    assert_int_equal(lode_write(plan, &list, &options, job), LODE_OK);
    lode_job_cancel(job);
    assert_int_equal(lode_write(plan, &list, &options, job), LODE_CANCELLED);
    assert_contains(shell_expect(0, "cat list.csv").out,
                    "\n0,2,66.667,0,0.000,2,100.000,yes,1.5,0.333,2,1,A-[x]-B,\"a, c\"\n");
    lode_plan_free(plan);
    lode_job_free(job);
    lode_dataset_free(data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jsonl_has_every_field),
        cmocka_unit_test(the_plain_formats_are_as_documented),
        cmocka_unit_test(matches_are_listed_under_the_table_and_obey_the_time_limit),
        cmocka_unit_test(labels_stay_text),
        cmocka_unit_test(order_and_threads_change_no_pattern),
        cmocka_unit_test(converted_data_gives_the_same_answer),
        cmocka_unit_test(labels_that_are_respelt_stay_distinct),
        cmocka_unit_test(a_list_gets_its_records_and_classes_by_matching),
    };
    return cmocka_run_group_tests(tests, write_inputs, NULL);
}
