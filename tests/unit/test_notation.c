#include "lode/notation.h"
#include "notation/printer.h"
#include "support/shell.h"
#include "support/small_graphs.h"

#include <stdlib.h>
#include <string.h>

static const char *const letters[] = {"", "A", "B", "C", "D", NULL};
static const char *const marks[] = {"", "x", "y", NULL};
static const char *const atoms[] = {"", "C", "Cl", "Fe", "N", "O", "S", "Se", NULL};
static const char *const detailed_atoms[] = {"", "*", "C", "Fe+2", "N+", "O-", "c", "se", NULL};
static const char *const bonds[] = {"", "aromatic", "dative", "double", "single", "triple", NULL};
static const char *const awkward[] = {"",   "-1", "\x1b[0m", " a b",   "\"", "(",
                                      "+",  ",",  "@1",      "\\x41]", "_",  "a\xe2\x80\xae",
                                      "{}", "é",  NULL};

static lode_graph *parse(const lode_space *space, const char *text) {
    lode_job *job = job_new_unlimited();
    lode_graph *pattern = NULL;
    if (lode_pattern_parse(space, text, job, &pattern) != LODE_OK) {
        fail_msg("%s", lode_job_message(job));
    }
    lode_job_free(job);
    return pattern;
}

static void assert_reads_as(const lode_space *space, const char *typed, Notation notation,
                            const char *expected) {
    lode_graph *pattern = parse(space, typed);
    lode_job *job = job_new_unlimited();
    Printer *printer = printer_new(space, notation, job);
    Bytes text = {0};
    assert_int_equal(printer_append(printer, pattern, &text), LODE_OK);
    assert_string_equal(text.items, expected);
    VECTOR_FREE(job, &text);
    printer_free(printer);
    lode_job_free(job);
    lode_graph_free(pattern);
}

static void assert_mistake(const lode_space *space, const char *typed, const char *said) {
    lode_job *job = job_new_unlimited();
    lode_graph *pattern = NULL;
    assert_int_equal(lode_pattern_parse(space, typed, job, &pattern), LODE_BAD_QUERY);
    assert_contains(lode_job_message(job), said);
    lode_job_free(job);
}

/* Renumbering keeps the text, and the text gives back the pattern. So equal texts mean isomorphic
 * patterns, and the reverse. */
static void assert_canonical(GRand *random, const lode_space *space, const SmallGraph *graph) {
    lode_graph pattern = view_of(graph);
    char *text = lode_pattern_text(space, &pattern);
    assert_null(strpbrk(text, "\x1b\xae"));
    for (int round = 0; round < 3; round++) {
        SmallGraph other = shuffled(random, space, &pattern);
        lode_graph view = view_of(&other);
        char *again = lode_pattern_text(space, &view);
        assert_string_equal(again, text);
        free(again);
    }
    lode_graph *read = parse(space, text);
    assert_int_equal(read->vertex_count, pattern.vertex_count);
    assert_int_equal(read->edge_count, pattern.edge_count);
    if (pattern.vertex_count <= 6 && matches_by_definition(space, read, &pattern) != 1) {
        fail_msg("%s is read as another pattern", text);
    }
    char *reprinted = lode_pattern_text(space, read);
    assert_string_equal(reprinted, text);
    free(reprinted);
    free(text);
    lode_graph_free(read);
}

static void random_patterns_are_canonical_and_read_back(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 12000; round++) {
        uint32_t family = pick(random, 0, 3), vertices = pick(random, 1, round % 2 ? 6 : 14);
        lode_dataset data = family < 2
                                ? dataset_of_labels(awkward, awkward)
                                : dataset_of_labels(family == 2 ? atoms : detailed_atoms, bonds);
        data.trees = family == 0;
        data.molecules = family >= 2;
        lode_space space = {.data = &data,
                            .directed = !data.trees && pick(random, 0, 3) == 0,
                            .ordered = g_rand_boolean(random)};
        uint32_t highest = MIN(data.vertex_labels.count, data.edge_labels.count) - 1;
        uint32_t lowest = pick(random, data.molecules, round % 3 ? highest : 1);
        Recipe recipe = {vertices,
                         pick(random, 0, vertices + 6),
                         lowest,
                         pick(random, lowest, round % 5 ? MIN(lowest + 1, highest) : highest),
                         pick(random, 0, 3) > 0,
                         g_rand_boolean(random)};
        SmallGraph graph = data.trees ? random_tree(random, recipe) : random_graph(random, recipe);
        if (data.molecules) {
            graph.labels[0] = pick(random, 1, data.vertex_labels.count - 1);
        }
        assert_canonical(random, &space, &graph);
    }
}

/* Refinement cannot tell any two vertices of a regular graph apart. */
static void regular_graphs_are_canonical(G_GNUC_UNUSED void **state) {
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    lode_dataset data = dataset_of_labels(letters, marks);
    for (int round = 0; round < 600; round++) {
        lode_space space = {.data = &data, .directed = round % 2};
        SmallGraph ring = {.vertex_count = pick(random, 3, 16)};
        for (uint32_t v = 0; v < ring.vertex_count; v++) {
            ring.edges[ring.edge_count++] = (lode_edge){v, (v + 1) % ring.vertex_count, 0};
        }
        lode_graph view = view_of(&ring);
        SmallGraph both = shuffled(random, &space, &view);
        memcpy(both.edges + both.edge_count, ring.edges, ring.edge_count * sizeof(lode_edge));
        both.edge_count += ring.edge_count;
        assert_canonical(random, &space, &both);
    }
}

static void chemists_spellings_are_understood(G_GNUC_UNUSED void **state) {
    static const char *const cases[][2] = {
        {"OC(C)=O", "CC(=O)O"},
        {"C1:C:C:C:C:C:1", "c1ccccc1"},
        {"c1ccccc1c1ccccc1", "c1ccccc1-c1ccccc1"},
        {"c1ccccc1:c1ccccc1", "c1ccccc1:c1ccccc1"},
        {"c1ccccc1c", "cc1ccccc1"},
        {"c1ccccc1S", "Sc1ccccc1"},
        {"[13CH3][N+](=O)[O-]", "CN(=O)O"},
        {"Cl/C=C\\[C@@H](N)O", "ClC=CC(N)O"},
        {"[Fe]<-N", "[Fe]{dative}N"},
        {"[#6]:[#34]", "c[se]"},
        {"C%12CC%12.O=C", "C1CC1.C=O"},
        {"C1=CCC=CC1", "C1=CCC=CC1"},
    };
    lode_dataset data = dataset_of_labels(atoms, bonds);
    data.molecules = true;
    lode_space space = {.data = &data};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        lode_graph *expected = parse(&space, cases[i][1]);
        char *text = lode_pattern_text(&space, expected);
        assert_reads_as(&space, cases[i][0], NOTATION_LINE, text);
        if (expected->edge_count < 7 && expected->edge_count < expected->vertex_count) {
            assert_string_equal(text, cases[i][1]);
        }
        free(text);
        lode_graph_free(expected);
    }
    assert_reads_as(&space, "c1ccc(cc1)c1ccccc1", NOTATION_LINE, "c1ccccc1-c1ccccc1");
    assert_reads_as(&space, "ccN->[Fe]", NOTATION_SMARTS, "[#6]:[#6]-[#7]!-&!=&!#&!$&!:[#26]");
    space.ignores_edges = true;
    assert_reads_as(&space, "OC=C", NOTATION_LINE, "C~C~O");

    data = dataset_of_labels(detailed_atoms, bonds);
    data.molecules = true;
    space.ignores_edges = false;
    assert_reads_as(&space, "c[N+]", NOTATION_SMARTS, "[#7;A;+1]-[#6;a;+0]");
}

static void kekule_rings_find_aromatic_ones(G_GNUC_UNUSED void **state) {
    if (shell_run("lode info $SAMPLES/drugs.csv").status != 0) {
        skip(); /* built without RDKit */
    }
    shell_expect(
        0, "set -e -o pipefail\n"
           "found() { lode match $1 $SAMPLES/drugs.txt | tail -n +2 | grep -v ' 0 of 100'; }\n"
           "found 'C1=CC=C2NC=CC2=C1' > kekule; found 'c1ccc2[nH]ccc2c1' > aromatic\n"
           "cmp kekule aromatic");
    assert_contains(shell_expect(0, "lode match C1=CC=CC=C1 $SAMPLES/drugs.txt").err, "Kekule");
}

static void other_spellings_are_understood(G_GNUC_UNUSED void **state) {
    lode_dataset data = dataset_of_labels(letters, marks);
    lode_space space = {.data = &data};
    assert_reads_as(&space, " C -[x]- B -- \"A\"", NOTATION_LINE, "A-B-[x]-C");
    assert_reads_as(&space, "A-B + A@a-@a", NOTATION_LINE, "A@1-@1 + A-B");
    space.directed = true;
    assert_reads_as(&space, "A<-[y]-B<--C", NOTATION_LINE, "C->B-[y]->A");

    data.trees = true;
    space = (lode_space){.data = &data};
    assert_reads_as(&space, "A(C(D), B)", NOTATION_LINE, "A(B C(D))");
    space.ordered = true;
    assert_reads_as(&space, "(A (C D) (B))", NOTATION_LINE, "A(C(D) B)");
    assert_reads_as(&space, "A C D -1 -1 B -1", NOTATION_BRACKETS, "(A (C (D)) (B))");
}

static void mistakes_get_a_caret(G_GNUC_UNUSED void **state) {
    lode_dataset data = dataset_of_labels(letters, marks);
    lode_space space = {.data = &data};
    assert_mistake(&space, "A-B-@1", "  A-B-@1\n      ^");
    assert_mistake(&space, "界-B)", "  界-B)\n      ^");
    assert_mistake(&space, "A->B", "--directed");
    assert_mistake(&space, "A-{B", "} that ends");
    assert_mistake(&space, "A(-B", ") is missing");
    assert_mistake(&space, " ", "empty");
    data.molecules = true;
    assert_mistake(&space, "C1CC", "never closed\n  C1CC\n   ^");
    assert_mistake(&space, "CC=", "missing at the end");
    assert_mistake(&space, "CZn", "in brackets");
    data.trees = true;
    assert_mistake(&space, "A(B) C", "second root");
}

typedef enum {
    STAR,
    CHAIN,
    RING,
    CLIQUE
} Shape;

static void assert_survives(const lode_space *space, Shape shape, uint32_t count) {
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(lode_edge));
    for (uint32_t v = 1; v < count + (shape == RING); v++) {
        uint32_t first = shape == STAR || shape == CLIQUE ? 0 : v - 1;
        for (uint32_t u = first; u < (shape == CLIQUE ? v : first + 1); u++) {
            g_array_append_vals(edges, &(lode_edge){u, v % count, LODE_BLANK}, 1);
        }
    }
    g_autofree lode_label *labels = g_new0(lode_label, count);
    lode_graph pattern = {count, edges->len, labels, (const lode_edge *)edges->data};
    char *text = lode_pattern_text(space, &pattern);
    assert_reads_as(space, text, NOTATION_LINE, text);
    lode_graph *read = parse(space, text);
    assert_int_equal(read->edge_count, pattern.edge_count);
    lode_graph_free(read);
    free(text);
}

static void large_and_symmetric_patterns_are_written(G_GNUC_UNUSED void **state) {
    lode_dataset data = dataset_of_labels(letters, marks);
    lode_space space = {.data = &data};
    assert_survives(&space, STAR, 10000);
    assert_survives(&space, CHAIN, 100000);
    assert_survives(&space, RING, 300);
    assert_survives(&space, CLIQUE, 30);
    data.trees = true;
    assert_survives(&space, STAR, 10000);
    assert_survives(&space, CHAIN, 100000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_patterns_are_canonical_and_read_back),
        cmocka_unit_test(regular_graphs_are_canonical),
        cmocka_unit_test(chemists_spellings_are_understood),
        cmocka_unit_test(kekule_rings_find_aromatic_ones),
        cmocka_unit_test(other_spellings_are_understood),
        cmocka_unit_test(mistakes_get_a_caret),
        cmocka_unit_test(large_and_symmetric_patterns_are_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
