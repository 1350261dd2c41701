#include "lode/match.h"
#include "lode/notation.h"
#include "match/matching.h"
#include "mine/given/batch.h"
#include "support/shell.h"
#include "support/small_graphs.h"

#include <string.h>

static const char *const letters[] = {"", "A", "B", "C", "H", NULL};
static const char *const marks[] = {"", "x", "y", NULL};

typedef struct {
    const lode_space *space;
    const lode_graph *pattern, *record;
    GHashTable *covers;
} Inspection;

/* Each match must keep the labels and the edges, and cover what no other does. */
static bool inspect(void *context, const lode_match *match) {
    Inspection *inspection = context;
    const lode_graph *pattern = inspection->pattern, *record = inspection->record;
    uint64_t cover = 0;
    for (uint32_t v = 0; v < pattern->vertex_count; v++) {
        lode_label label = record->labels[match->vertices[v]];
        assert_true(label == pattern->labels[v] || (inspection->space->wild_vertices && !label));
        cover |= (uint64_t)1 << match->vertices[v];
    }
    for (uint32_t e = 0; e < pattern->edge_count; e++) {
        uint32_t from = match->vertices[pattern->edges[e].from];
        uint32_t to = match->vertices[pattern->edges[e].to];
        if (!match->edges) {
            assert_true(from < to);
            continue;
        }
        lode_edge edge = record->edges[match->edges[e]];
        assert_true((edge.from == from && edge.to == to) ||
                    (!inspection->space->directed && edge.from == to && edge.to == from));
        cover |= (uint64_t)1 << (32 + match->edges[e]);
    }
    assert_int_equal(__builtin_popcountll(cover),
                     pattern->vertex_count + (match->edges ? pattern->edge_count : 0));
    assert_true(g_hash_table_add(inspection->covers, g_memdup2(&cover, sizeof cover)));
    return true;
}

static bool agrees_with_definition(const lode_space *space, SmallGraph small, SmallGraph large,
                                   lode_job *job) {
    lode_graph pattern = view_of(&small), record = view_of(&large);
    uint32_t expected = matches_by_definition(space, &pattern, &record);
    Inspection inspection = {space, &pattern, &record,
                             g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL)};
    for (int looks_ahead = 0; looks_ahead < 2; looks_ahead++) {
        lode_matcher *matcher = lode_matcher_new(space, &pattern, job);
        matcher->patience = looks_ahead ? 0 : matcher->patience;
        g_hash_table_remove_all(inspection.covers);
        assert_int_equal(lode_matcher_holds(matcher, &record), expected > 0);
        assert_int_equal(lode_matcher_each(matcher, &record, inspect, &inspection), expected);
        assert_int_equal(lode_matcher_each(matcher, &record, NULL, NULL), expected);
        assert_int_equal(lode_matcher_holds(matcher, &record), expected > 0);
        lode_matcher_free(matcher);
    }
    g_hash_table_destroy(inspection.covers);
    return expected > 0;
}

static void graphs_match_by_the_definition(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    lode_job *job = lode_job_new(NULL);
    lode_dataset data = dataset_of_labels(letters, marks);
    int held = 0;
    for (int round = 0; round < 6000; round++) {
        bool hard = round % 60 == 0, wild = !hard && pick(random, 0, 2) == 0;
        lode_space space = {.data = &data,
                            .directed = pick(random, 0, 2) == 0,
                            .wild_vertices = wild,
                            .wild_edges = wild && g_rand_boolean(random)};
        Recipe recipe = {.vertices = hard ? 7 : pick(random, 1, 5),
                         .highest_label = hard ? 0 : pick(random, 0, 1 + wild),
                         .connected = pick(random, 0, 2) > 0,
                         .simple = hard || g_rand_boolean(random)};
        recipe.edges = pick(random, 0, recipe.vertices + (hard ? 12 : 1));
        SmallGraph pattern = random_graph(random, recipe);
        recipe.vertices += pick(random, 0, hard ? 1 : 2);
        recipe.edges = pick(random, recipe.edges, hard ? 30 : 16);
        held += agrees_with_definition(&space, pattern, random_graph(random, recipe), job);
    }
    assert_true(held > 1500 && held < 4500);
    lode_job_free(job);
}

static void trees_match_by_the_definition(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    lode_job *job = lode_job_new(NULL);
    lode_dataset data = dataset_of_labels(letters, marks);
    data.trees = true;
    int held = 0;
    for (int round = 0; round < 4000; round++) {
        lode_space space = {.data = &data, .embedded = round & 1, .ordered = round & 2};
        Recipe recipe = {.vertices = pick(random, 1, 7), .highest_label = pick(random, 0, 2)};
        SmallGraph pattern = random_tree(random, recipe);
        recipe.vertices = pick(random, recipe.vertices, 12 + 4 * recipe.highest_label);
        held += agrees_with_definition(&space, pattern, random_tree(random, recipe), job);
    }
    assert_true(held > 1000 && held < 3000);
    lode_job_free(job);
}

enum {
    BATCH_RECORDS = 8,
    BATCH_PATTERNS = 24,
    PADDING = 70 /* lone vertices, which make a record too large for the engine's bit masks */
};

typedef struct {
    lode_dataset data;
    uint32_t vertex_starts[BATCH_RECORDS + 1], edge_starts[BATCH_RECORDS + 1];
    lode_label labels[BATCH_RECORDS * (SMALL_SIZE + PADDING)];
    lode_edge edges[BATCH_RECORDS * SMALL_SIZE];
    SmallGraph records[BATCH_RECORDS], patterns[BATCH_PATTERNS];
    uint32_t matches[BATCH_RECORDS][BATCH_PATTERNS];
} RandomBatch;

static void add_record(RandomBatch *batch, SmallGraph record, uint32_t padding) {
    uint32_t r = batch->data.record_count++;
    lode_label *labels = batch->labels + batch->vertex_starts[r];
    batch->records[r] = record;
    for (uint32_t v = 0; v < record.vertex_count + padding; v++) {
        labels[v] = v < record.vertex_count ? record.labels[v] : 4;
    }
    memcpy(batch->edges + batch->edge_starts[r], record.edges,
           record.edge_count * sizeof(lode_edge));
    batch->vertex_starts[r + 1] = batch->vertex_starts[r] + record.vertex_count + padding;
    batch->edge_starts[r + 1] = batch->edge_starts[r] + record.edge_count;
}

static void fill_batch(RandomBatch *batch, GRand *random, bool trees, lode_label highest_label) {
    *batch = (RandomBatch){.data = dataset_of_labels(letters, marks)};
    batch->data.trees = trees;
    batch->data.vertex_starts = batch->vertex_starts;
    batch->data.edge_starts = batch->edge_starts;
    batch->data.labels = batch->labels;
    batch->data.edges = batch->edges;
    SmallGraph (*make)(GRand *, Recipe) = trees ? random_tree : random_graph;
    Recipe recipe = {.highest_label = highest_label, .simple = g_rand_boolean(random)};
    for (uint32_t r = 0; r < BATCH_RECORDS; r++) {
        recipe.vertices = pick(random, 2, trees ? 12 : 6);
        recipe.edges = pick(random, 1, 10);
        add_record(batch, make(random, recipe), !trees && g_rand_boolean(random) ? PADDING : 0);
    }
    for (uint32_t p = 0; p < BATCH_PATTERNS; p++) {
        recipe.vertices = pick(random, 1, 5);
        recipe.edges = pick(random, 0, recipe.vertices);
        recipe.connected = pick(random, 0, 3) > 0;
        batch->patterns[p] = make(random, recipe);
    }
}

static lode_status keep_hits(void *context, uint32_t record, const Hit *hits, size_t count) {
    RandomBatch *batch = context;
    for (size_t i = 0; i < count; i++) {
        assert_true(hits[i].matches > 0 && (i == 0 || hits[i - 1].pattern < hits[i].pattern));
        batch->matches[record][hits[i].pattern] = hits[i].matches;
    }
    return LODE_OK;
}

static void batches_match_by_the_definition(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autofree RandomBatch *batch = g_new(RandomBatch, 1);
    int held = 0;
    for (int round = 0; round < 150; round++) {
        bool trees = round % 3 == 0, wild = !trees && pick(random, 0, 3) == 0;
        fill_batch(batch, random, trees, pick(random, wild, 2));
        lode_space space = {.data = &batch->data,
                            .directed = !trees && pick(random, 0, 2) == 0,
                            .wild_vertices = wild,
                            .wild_edges = wild && g_rand_boolean(random),
                            .embedded = trees && g_rand_boolean(random),
                            .ordered = trees && g_rand_boolean(random)};
        lode_graph views[BATCH_PATTERNS], *patterns[BATCH_PATTERNS];
        for (size_t p = 0; p < BATCH_PATTERNS; p++) {
            views[p] = view_of(&batch->patterns[p]);
            patterns[p] = &views[p];
        }
        uint32_t most = (const uint32_t[]){1, 3, 10000}[pick(random, 0, 2)];
        lode_job *job = lode_job_new(&(lode_job_options){.threads = pick(random, 1, 2)});
        MatchBatch run = {&space, patterns, BATCH_PATTERNS, most, keep_hits, batch};
        assert_int_equal(match_batch_run(&run, job), LODE_OK);
        lode_job_free(job);
        for (size_t r = 0; r < BATCH_RECORDS; r++) {
            lode_graph record = view_of(&batch->records[r]);
            for (size_t p = 0; p < BATCH_PATTERNS; p++) {
                uint32_t expected = matches_by_definition(&space, patterns[p], &record);
                assert_int_equal(batch->matches[r][p], MIN(expected, most));
                held += expected > 0;
            }
        }
    }
    assert_true(held > 5000);
}

/* A count repeats the character or the <group> after it: H2<(-A)> is H(-A)(-A). */
static lode_graph *expand(const lode_space *space, const char *text, lode_job *job) {
    g_autoptr(GString) full = g_string_new("");
    while (*text) {
        char *end = NULL;
        uint64_t times = g_ascii_isdigit(*text) ? g_ascii_strtoull(text, &end, 10) : 1;
        text = end ? end : text;
        size_t length = *text == '<' ? strcspn(++text, ">") : 1;
        for (; times > 0; times--) {
            g_string_append_len(full, text, (gssize)length);
        }
        text += length + (text[length] == '>');
    }
    lode_graph *graph = NULL;
    assert_int_equal(lode_pattern_parse(space, full->str, job, &graph), LODE_OK);
    return graph;
}

static void assert_matches(const lode_space *space, const char *small, const char *large,
                           uint64_t expected) {
    lode_job *job = lode_job_new(NULL);
    lode_graph *pattern = expand(space, small, job), *record = expand(space, large, job);
    lode_matcher *matcher = lode_matcher_new(space, pattern, job);
    assert_int_equal(lode_matcher_holds(matcher, record), expected > 0);
    if (expected != UINT64_MAX) {
        assert_int_equal(lode_matcher_each(matcher, record, NULL, NULL), expected);
    }
    lode_matcher_free(matcher);
    lode_graph_free(pattern);
    lode_graph_free(record);
    lode_job_free(job);
}

/* Plain backtracking would not finish any of these. UINT64_MAX: too many to count. */
static void hubs_and_chains_do_not_explode(G_GNUC_UNUSED void **state) {
    lode_dataset data = dataset_of_labels(letters, marks);
    lode_space space = {.data = &data};
    assert_matches(&space, "H40<(-A)>", "H40<(-A)>", 1);
    assert_matches(&space, "H40<(-A)>", "H42<(-A)>", 861);
    assert_matches(&space, "H40<(-A)>", "H39<(-A)>9<(-B-A)>", 0);
    assert_matches(&space, "H30<(-A-B)>", "H29<(-A-B)>30<(-A-C-B)>", 0);
    assert_matches(&space, "H30<(-A)>30<(-A-B)>", "H30<(-A-B)>30<(-A)>", 1);
    assert_matches(&space, "H20<(-A)>-A-A-A", "H40<(-A-A)>", 0);
    assert_matches(&space, "29<A-A+>A-A", "30<A-A+>A-A", 31);
    assert_matches(&space, "H@h40<(-A-A-@h)>", "H@h41<(-A-A-@h)>", 41);
    assert_matches(&space, "A300<-A>", "A2299<-A>", 2000);

    data.trees = true;
    for (int kind = 0; kind < 4; kind++) {
        space = (lode_space){.data = &data, .embedded = kind & 1, .ordered = kind & 2};
        assert_matches(&space, "H(60<A >)", "H(62<A >)", 1891);
        assert_matches(&space, "H(30<A >B(C))", "H(60<A >B C)", 0);
        assert_matches(&space, "H(30<A(B) >C)", "H(29<A(B B) >30<A >C)", 0);
        assert_matches(&space, "20<A(>A(A A)20)", "99999<A(>A99999)", 0);
        assert_matches(&space, "50000<A(>A50000)", "99999<A(>A99999)", UINT64_MAX);
    }
}

static void mined_patterns_are_read_in_every_format(G_GNUC_UNUSED void **state) {
    shell_expect(0, "set -e -o pipefail\n"
                    "supports() { grep -o '\"support\":[0-9]*' | sort; }\n"
                    "check() { data=$SAMPLES/$1; variant=$2; shift 2\n"
                    "  lode mine $data $variant --top 60 --to jsonl | supports > expected\n"
                    "  test -s expected\n"
                    "  for format; do lode mine $data $variant --top 60 --to $format |\n"
                    "    lode match - $data $variant --to jsonl | supports | cmp - expected\n"
                    "  done; }\n"
                    "check drugs.txt '' text 'text --records' csv jsonl gspan smarts\n"
                    "check drugs.txt '--ignore-labels both' text gspan\n"
                    "check machines.txt --directed csv gspan\n"
                    "check offices.txt '--blank any --components 2' text gspan\n"
                    "check sessions.txt --unordered text zaki brackets gspan\n");
}

static void feature_tables_allow_for_unknown_labels(G_GNUC_UNUSED void **state) {
    g_free(scratch_file("test.txt", "t # =a yes\nv p A\nv q B\nv r B\ne p q\ne p r\n"
                                    "t # b no\nv 0 A\nv 1 A\ne 0 1\n"));
    g_free(scratch_file("patterns", "\xef\xbb\xbf# mine\r\nA-B\r\n\r\nA-Z\r\nA"));
    ShellRun run = shell_expect(0, "lode match patterns test.txt --to csv --counts");
    assert_string_equal(run.out, "record,class,A-B,A-Z,A\n'=a,yes,2,0,1\nb,no,0,0,2\n");
    assert_contains(run.err, "\"Z\"");
    run = shell_expect(0, "lode match patterns test.txt -o out.svm --focus yes && cat out.svm");
    assert_string_equal(run.out, "+1 1:1 3:1\n-1 3:1\n");
    run = shell_expect(0, "lode match B-A test.txt --embeddings");
    assert_contains(run.out, "  in =a: q p\n  in =a: r p\n");
    run = shell_expect(0, "lode match B-A test.txt --max-matches 1");
    assert_contains(run.out, "in =a: over 1 match");
    assert_contains(run.err, "--max-matches");
    assert_contains(shell_expect(1, "printf 'A\\nA-(' | lode match - test.txt").err, ":2: ");
    assert_contains(shell_expect(1, "lode match missing.jsonl test.txt").err, "missing.jsonl");
    shell_expect(2, "lode match A- test.txt");
    assert_contains(shell_expect(2, "lode match '[CX3]' $SAMPLES/drugs.txt").err, "SMARTS queries");
    assert_contains(shell_expect(0, "lode match 'C~N' $SAMPLES/drugs.txt").err, "~ is no wildcard");
    shell_expect(1, "lode match patterns test.txt -o patterns");
}

/* Their codes break off, and the matcher takes over among the holders of the start. */
static void symmetric_patterns_are_counted_in_a_batch(G_GNUC_UNUSED void **state) {
    ShellRun run = shell_expect(
        0, "star() { echo 't # 0'; echo 'v 0 H'; for i in $(seq $1); do\n"
           "  echo \"v $i A\"; echo \"e 0 $i\"; done; }\n"
           "for leaves in $(seq 13 20); do star $leaves; done > stars\n"
           "{ star 19; star 14; } | lode match stars - --to libsvm --counts --max-matches 30000");
    assert_string_equal(run.out, "0 1:27132 2:11628 3:3876 4:969 5:171 6:19 7:1\n0 1:14 2:1\n");
}

static void wild_blanks_among_many_labels_take_little_memory(G_GNUC_UNUSED void **state) {
    ShellRun run =
        shell_expect(0, "{ echo 't # 0'; echo 'v 0'; for i in $(seq 500); do\n"
                        "  echo \"v $i V$i\"; echo \"e 0 $i e$i\"; done\n"
                        "  echo 't # 1'; echo 'v 0'; for i in $(seq 20); do\n"
                        "  echo \"v $i\"; echo \"e 0 $i\"; done; } > blanks\n"
                        "for i in $(seq 8); do echo \"V1-[e$i]-V2\"; done |\n"
                        "  lode match - blanks --blank any --to libsvm --counts --memory 32M");
    assert_string_equal(run.out, "0 1:1 2:1\n0 1:20 2:20 3:20 4:20 5:20 6:20 7:20 8:20\n");
}

static void threads_do_not_change_the_table(G_GNUC_UNUSED void **state) {
    shell_expect(0, "set -e; lode mine $SAMPLES/drugs.txt -s 10 -o mined.csv\n"
                    "for j in 1 3; do\n"
                    "  lode match mined.csv $SAMPLES/drugs.txt --counts -j $j -o $j.csv; done\n"
                    "cmp 1.csv 3.csv");
}

/* The lists have larger patterns before their parts, and the data fills more than one block. */
static void patterns_and_their_parts_are_found_where_they_were_mined(G_GNUC_UNUSED void **state) {
    shell_expect(
        0, "set -e -o pipefail\n"
           "holders() { grep -o '\"records\":[^]]*'; }\n"
           "check() { data=$SAMPLES/$1; data=\"$data $data $data $data $data $data $2\"\n"
           "  lode mine $data --top 300 --to jsonl --records | tac > mined\n"
           "  test -s mined\n"
           "  lode match mined $data --to jsonl -j 1 | holders | cmp - <(holders < mined); }\n"
           "check drugs.txt; check machines.txt '--components 2'\n"
           "check offices.txt '--blank any'; check sessions.txt --unordered\n"
           "check sentences.ptb; check sentences.ptb '--subtrees embedded'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(graphs_match_by_the_definition),
        cmocka_unit_test(trees_match_by_the_definition),
        cmocka_unit_test(batches_match_by_the_definition),
        cmocka_unit_test(hubs_and_chains_do_not_explode),
        cmocka_unit_test(mined_patterns_are_read_in_every_format),
        cmocka_unit_test(feature_tables_allow_for_unknown_labels),
        cmocka_unit_test(patterns_and_their_parts_are_found_where_they_were_mined),
        cmocka_unit_test(symmetric_patterns_are_counted_in_a_batch),
        cmocka_unit_test(wild_blanks_among_many_labels_take_little_memory),
        cmocka_unit_test(threads_do_not_change_the_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
