#include "support/reading.h"

static void zaki_layouts(void **state) {
    (void)state;
    assert_loads("7 7 5 A B -1 C -1\r\n\r\n9 9 1 D", "7: A(B C); 9: D", 0);
    assert_loads("-1 0 0 3 1 2 -1\n1 1 1 1 4\n", "0/-1: 1(2); 1/1: 4", 0);
    assert_loads("A B -1 C -1\nD\n", "1: A(B C); 2: D", 0);
    assert_loads("43 -1 \r\n72 64 -1 -1 \r\n", "1: 43; 2: 72(64)", 0);
    assert_loads("A B -1 C D - 2\n#note\n#tag x -1\n", "1: A(B C(D)); 2: #tag(x)", 0);
    assert_loads("A B -1 - 94\nA - 95\n", "1: A(B); 2: A", 0);
    assert_loads("d e -1\ne v -1\n", "1: d(e); 2: e(v)", 0);
    assert_loads("S NP -1 C -1\nS NP -1\n", "1: S(NP C); 2: S(NP)", 0);
}

static void zaki_layout_is_chosen_for_the_whole_file(void **state) {
    (void)state;
    g_autoptr(GString) text = g_string_new("");
    for (int i = 0; i < 6000; i++) {
        g_string_append(text, "1 1 3 2 7 -1\n"); /* 2 over 7; or of class 1, just 7 */
    }
    lode_dataset *plain = dataset_of_text(text->str);
    lode_dataset *classed = dataset_of_text(g_string_append(text, "1 1 9 2 7 -1\n")->str);
    assert_int_equal(lode_record(plain, 0).vertex_count, 2);
    assert_int_equal(lode_record(classed, 0).vertex_count, 1);
    lode_dataset_free(plain);
    lode_dataset_free(classed);
}

static void zaki_mistakes(void **state) {
    (void)state;
    assert_loads("0 0 3 1 2 -1\n1 1 5 1 2 -1\n",
                 "input! in:2: the length is given as 5, but the encoding has 3", 0);
    assert_loads("0 0 5 1 2 -1\n", "input! in:1: the length is given as 5", 0);
    assert_loads("A B -1\nA B -1 -1 -1\n", "input! in:2: the tree climbs above its root at item 5",
                 0);
    assert_loads("My trees\nA B -1\nA C -1\n", "input! in:1: the tree does not come back up", 0);
    assert_loads("A -1 B -1\n", "input! in:1: the tree climbs above its root at item 2", 0);
    assert_loads("0 0 1 A\n1 1 1 A\n2 2 0\n", "input! in:3: the tree has no nodes", 0);
}

static void penn(void **state) {
    (void)state;
    const char *text =
        "# a comment\n( (S (NP-SBJ=1 (-NONE- *))\n  (VP (VB go) (, ,))) )\n(X (# #))";
    assert_loads(text, "1: S(NP(-NONE-) VP(VB ,)); 2: X(#)", 0);
    assert_loads(text, "1: S(NP-SBJ=1(-NONE-(*)) VP(VB(go) ,(,))); 2: X(#(#))", .words = true,
                 .function_tags = true);
    assert_loads("(a-1(b)(c))\t94\n((a) (b))", "1: a-1(b c); 2: _(a b)", 0);
    assert_loads("(A (B))\n(A (B)\n(A)\n", "input! in:2: the tree that starts here is not closed",
                 0);
    assert_loads("(A (B))\n(A (B)))\n", "input! in:2: ')' stands outside any tree", 0);
}

static void newick(void **state) {
    (void)state;
    assert_loads("((A,B)1e-05,(2-3,D)100/0.9);", "1: _(_(A B) _(2-3 D))", 0);
    assert_loads("[&R] ((a:1,'b''s, (c)':2e-1)x:3,,d);\ne;\n(f,g)h",
                 "1: _(x(a b's, (c)) _ d); 2: e; 3: h(f g)", 0);
    assert_loads("((a,b)95:0.1,(c,d)0.7/88);", "1: _(_(a b) _(c d))", 0);
    assert_loads("((1,2)3,4)5;", "1: 5(3(1 2) 4)", 0);
    assert_loads("(a,b);\n((a,b);\n", "input! in:2: the tree ends at ';' with a bracket open", 0);
    assert_loads("(a,b)\n(c,d)\n", "input! in:2: a '(' is out of place", 0);
    assert_loads("(a:x,b);", "input! in:1: 'x' is out of place", 0);
}

#define WORD(id, form, upos, head, deprel)                                                         \
    id "\t" form "\t_\t" upos "\t_\t_\t" head "\t" deprel "\t_\t_\n"
#define ROOT WORD("1", "go", "VERB", "0", "root")

static const char sentence[] =
    "# sent_id = s1\n# genre = chat\n" WORD("1-2", "We're", "_", "_", "_")
        WORD("1", "We", "PRON", "3", "nsubj") WORD("2", "'re", "AUX", "3", "cop")
            WORD("3", "here", "ADV", "0", "root") WORD("3.1", "x", "X", "_", "_");

static void conllu(void **state) {
    (void)state;
    assert_loads(sentence, "s1/chat: ADV(PRON AUX)", .class_column = "genre");
    assert_loads(sentence, "s1: root+ADV(nsubj+PRON cop+AUX)", .label = "deprel+upos");
    assert_loads(sentence, "s1: here(We 're)", .label = "form");
    assert_loads(sentence, "usage! CoNLL-U has no field 'pos'", .label = "pos");
    assert_loads(ROOT ROOT, "input! in:2: word 2 should come here", 0);
    assert_loads(ROOT WORD("2", "a", "X", "0", "root"),
                 "input! in:2: the sentence has a second root", 0);
    assert_loads(ROOT WORD("2", "a", "X", "3", "dep"), "input! in:2: the head is word 3", 0);
    assert_loads(ROOT WORD("2", "a", "X", "2", "dep"),
                 "input! in:1: the heads in this sentence run", 0);
}

static void assert_word(const lode_dataset *data, uint32_t node, const char *word, uint32_t place) {
    uint32_t position;
    assert_string_equal(lode_vertex_word(data, 0, node, &position), word);
    assert_int_equal(position, place);
}

static void treebanks_keep_words_and_set_defaults(void **state) {
    (void)state;
    lode_dataset *words = dataset_of_text(sentence),
                 *phrases = dataset_of_text("(S (A we) (B go))");
    lode_dataset *species = dataset_of_text("(a,b);"), *plain = dataset_of_text("(A (B))");
    assert_word(words, 0, "here", 2);
    assert_word(words, 1, "We", 0);
    assert_word(phrases, 2, "go", 1);
    assert_null(lode_vertex_word(phrases, 0, 0, NULL));
    assert_true(words->prefers_induced && phrases->prefers_induced && species->prefers_unordered);
    assert_false(plain->prefers_induced || species->prefers_induced || words->prefers_unordered);
    lode_dataset_free(words);
    lode_dataset_free(phrases);
    lode_dataset_free(species);
    lode_dataset_free(plain);
}

static void leaves_taken_for_words_are_noted(void **state) {
    (void)state;
    assert_loads("(A B (C D))\n(A)", "1: A(B C); 2: A\nin: in a tree such as", 0);
    assert_loads("(A B (C D))\n(A)", "1: A(B C(D)); 2: A", .words = true);
}

static void a_deep_tree_of_atoms_is_no_molecule(void **state) {
    (void)state;
    g_autoptr(GString) text = g_string_new("");
    for (int i = 0; i < 2 * 50000; i++) {
        g_string_append(text, i < 50000 ? "NP " : "-1 ");
    }
    g_autofree char *path = scratch_file("deep", text->str);
    lode_dataset *data = dataset_of_path(path, NULL);
    assert_string_equal(data->format, "zaki");
    assert_int_equal(lode_record(data, 0).vertex_count, 50000);
    lode_dataset_free(data);
}

static void xml(void **state) {
    (void)state;
    const char *text =
        "<?xml version='1.0' encoding='ISO-8859-1'?><r><a cat='\xE9'><b/></a><c/></r>";
    assert_loads(text, "1: r(a(b) c)\nthe data is one tree", 0);
    assert_loads(text, "1: r(\xC3\xA9(b) c)", .label = "cat");
    assert_loads(text, "1/1: a(b); 1/2: c", .split_components = true);
    assert_loads("<!DOCTYPE a SYSTEM 'a.dtd'><a>&uuml;<b/></a>", "1: a(b)", 0);
    assert_loads("<!DOCTYPE a [<!ENTITY c SYSTEM 'c.xml'>]>\n<a>&c;</a>",
                 "input! in:2: an entity stands for the file 'c.xml'", 0);
    assert_loads("<gexf><graph/></gexf>", "input! in:1: this is GEXF", 0);
    assert_loads("<gexf><graph/></gexf>", "1: gexf(graph)", .from = "xml");
    assert_loads("#NEXUS\nbegin trees;\ntree t = (A,B);\nend;\n", "input! in:1: this is NEXUS", 0);
}

static void deep_trees(void **state) {
    (void)state;
    enum {
        DEPTH = 100000
    };
    static const char *const spellings[][3] = {
        {"a ", "-1 ", ""}, {"(a ", ")", ""}, {"(", ")a", ";"}, {"<a>", "</a>", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        g_autoptr(GString) text = g_string_new("");
        for (int step = 0; step < 2 * DEPTH; step++) {
            g_string_append(text, spellings[i][step / DEPTH]);
        }
        lode_dataset *data = dataset_of_text(g_string_append(text, spellings[i][2])->str);
        lode_graph tree = lode_record(data, 0);
        assert_true(tree.vertex_count >= DEPTH);
        assert_int_equal(tree.edges[DEPTH - 2].from, DEPTH - 2);
        assert_string_equal(data->vertex_labels.texts[tree.labels[0]], "a");
        lode_dataset_free(data);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zaki_layouts),
        cmocka_unit_test(zaki_layout_is_chosen_for_the_whole_file),
        cmocka_unit_test(zaki_mistakes),
        cmocka_unit_test(penn),
        cmocka_unit_test(newick),
        cmocka_unit_test(conllu),
        cmocka_unit_test(treebanks_keep_words_and_set_defaults),
        cmocka_unit_test(leaves_taken_for_words_are_noted),
        cmocka_unit_test(a_deep_tree_of_atoms_is_no_molecule),
        cmocka_unit_test(xml),
        cmocka_unit_test(deep_trees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
