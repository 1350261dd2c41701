#include "support/reading.h"

#define PAIR "v 0 A\nv 1 B\ne 0 1 x\n"

static void gspan_headers(void **state) {
    (void)state;
    assert_loads("t # 0\n" PAIR "t # second\nt\n", "0: A B | 0-1 x; second:; 2:", 0);
    assert_loads("# t 1\n" PAIR "# t 2\nv 0 C", "1: A B | 0-1 x; 2: C", 0);
    assert_loads("t # 0 * 94\n" PAIR "x: 1 2\n\nt # 1 * 9\nx 4\n", "0: A B | 0-1 x; 1:", 0);
    assert_loads("t # 0 -1\nv 0 A\nt # 1 1\nt # 2\nt # -1\n", "0/-1: A; 1/1:; 2:", 0);
    assert_loads("t # \"acetic acid\" weak\nt # oil of vitriol\n",
                 "acetic acid/weak:; oil of vitriol:", 0);
    assert_loads(PAIR, "0: A B | 0-1 x\nthe data is one graph", 0);
    assert_loads("t # 0\nt # 1\nt # -1\nt # 2\n", "0:; 1:\nin:3: `t # -1` ends the file", 0);
}

static void gspan_spellings(void **state) {
    (void)state;
    static const char *const texts[] = {
        "\xEF\xBB\xBFt # 0\r\nv 0 A\r\nv 1 B\r\ne 0 1 x\r\n",
        "t # 0\rv 0 A\rv 1 B\re 0 1 x\r",
        "% first\n# second\nt\t#\t0\nv\t0\tA\nv\t1\tB\ne\t0\t1\tx",
        "t # 0\n  v  1  A \nv 2 B\t\nu 1 2 x\n",
        "t # 0\nv 0 A # first\nv 1 \"B\"\t# second\ne 0 1 x #\n",
        "t # 0\nv 70 A\nv 3 B\ne 70 3 x\n",
        "t # 0\ne left right x\nv left \"A\"\nv right B\n",
        "t # 0\nv 0 A\nv 00 B\ne 0 00 x\n",
        "t # 0\nv 4294967296 A\nv 0 B\ne 4294967296 0 x\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        assert_loads(texts[i], "0: A B | 0-1 x", 0);
    }
    assert_loads("t # 0\nv 0\nv 1 two words\nv 2 \ne 0 1\ne 1 1 #\ne 0 1\n",
                 "0: _ two words _ | 0-1, 1-1 #, 0-1", 0);
    assert_loads("t # 0\nv 0 \"a # b\"\nv 1 C#N\nv 2 room #4\n", "0: a # b C#N room #4", 0);
    assert_loads("t # 0\nv 0 7\nv 1 07\nv 2 7x\nv 3 7\nd 1 0\n", "0: 7 07 7x 7 | 1>0", 0);
}

static void gspan_with_degrees(void **state) {
    (void)state;
    assert_loads("t 3 2\nv 0 7 1\nv 1 7 2\nv 2 8 1\ne 0 1\ne 1 2\nt 1 0\nv 0 7 0\n",
                 "0: 7 7 8 | 0-1, 1-2; 1: 7", 0);
    assert_loads("t 2 1\nv 0 7 1\nv 1 7 2\ne 0 1\n", "input! in:3: under `t N M`", 0);
    assert_loads("t # 0\nv 0 room 1\nv 1 hall 1\ne 0 1\n", "0: room 1 hall 1 | 0-1", 0);
    assert_loads("t 5 2\nv 0 room 1\nv 1 hall\ne 0 1\n", "5: room 1 hall | 0-1", 0);
}

static void gspan_mistakes(void **state) {
    (void)state;
    assert_loads("t # 0\n" PAIR "e 0 2 x\nt # 1\n", "input! in:5: an edge ends at '2'", 0);
    assert_loads("t # 0\n" PAIR "v 1 C\n", "input! in:5: vertex '1' is listed twice", 0);
    assert_loads("t # 0\n" PAIR "e 0\n", "input! in:5: the edge needs two ends", 0);
    assert_loads("t # 0\nv\n", "input! in:2: the vertex has no id", 0);
    assert_loads("t # 0\n" PAIR "w 1\n", "input! in:5: a line of gSpan text starts with", 0);
    assert_loads("t # 0\nv 0\nd 0 0\nu 0 0\n", "input! in:4: the data mixes directed", 0);
    assert_loads("t # 0\n" PAIR, "usage! --hydrogens does not apply to gspan", .hydrogens = true);
}

static void unused_edge_columns_are_noted(void **state) {
    (void)state;
    const char *text = "graph,from,to,type\n1,a,b,cites\n2,b,c,quotes\n";
    assert_loads(text, "1: _ _ | 0-1; 2: _ _ | 0-1\nthe edges are blank without --edge-label", 0);
    assert_loads(text, "1: _ _ | 0-1 cites; 2: _ _ | 0-1 quotes", .edge_label = "type");
}

static void reverse_edges(void **state) {
    (void)state;
    const char *text = "t # 0\n" PAIR "e 1 0 x\ne 1 1 y\ne 1 0 z\ne 0 1 z\nt # 1\nv 0 A\n";
    assert_loads(text, "0: A B | 0-1 x, 1-1 y, 0-1 z; 1: A", 0);
    assert_loads(text, "0: A B | 0-1 x, 1-0 x, 1-1 y, 1-0 z, 0-1 z; 1: A",
                 .keep_reverse_edges = true);
    assert_loads("t # 0\n" PAIR "e 1 0 y\n", "0: A B | 0-1 x, 1-0 y", 0);
    assert_loads("t # 0\n" PAIR "e 1 0 x\ne 1 0 x\n", "0: A B | 0-1 x, 1-0 x, 1-0 x", 0);
    assert_loads("t # 0\n" PAIR "e 1 0 x\nt # 1\n" PAIR, "0: A B | 0-1 x, 1-0 x; 1: A B | 0-1 x",
                 0);
    assert_loads("t # 0\nv 0\nv 1\nd 0 1\nd 1 0\n", "0: _ _ | 0>1, 1>0", 0);
    lode_dataset *merged = dataset_of_text(text), *loops = dataset_of_text("t # 0\nv 0\ne 0 0\n");
    assert_true(merged->mirrored);
    assert_false(loops->mirrored);
    lode_dataset_free(merged);
    lode_dataset_free(loops);
}

static void labels_are_in_textbook_order(void **state) {
    (void)state;
    lode_dataset *data = dataset_of_text("t # 0\nv 0 b\nv 1 10\nv 2 B\nv 3 9.5\nv 4 -2\nv 5 1a\n");
    g_autoptr(GString) order = g_string_new("");
    for (uint32_t i = 0; i < data->vertex_labels.count; i++) {
        g_string_append_printf(order, "%s,", data->vertex_labels.texts[i]);
        assert_int_equal(lode_names_find(&data->vertex_labels, data->vertex_labels.texts[i]), i);
    }
    assert_string_equal(order->str, ",-2,9.5,10,1a,B,b,");
    assert_int_equal(lode_names_find(&data->vertex_labels, "10.0"), LODE_NONE);
    lode_dataset_free(data);
}

static void vertices_keep_their_names(void **state) {
    (void)state;
    lode_dataset *data = dataset_of_text("t # 5\nv 1\nv 2\nv 9\nv x\nt # 6\nv 0\nv 1\n");
    static const char *const names[] = {"1", "2", "9", "x", "0", "1"};
    for (uint32_t i = 0; i < G_N_ELEMENTS(names); i++) {
        lode_name_buffer buffer;
        assert_string_equal(lode_vertex_name(data, i / 4, i % 4, &buffer), names[i]);
    }
    lode_dataset_free(data);
}

static void dot(void **state) {
    (void)state;
    assert_loads("/* a */ // b\ndigraph one { a [label=\"x\\\\y\"]; a -> b -> a [label=e]; }\n"
                 "digraph { node [label=N]; subgraph s { c } c -> c; c -> c }",
                 "one: x\\y _ | 0>1 e, 1>0 e; 2: N | 0>0, 0>0", 0);
    assert_loads("graph { a -- b }", "1: a b | 0-1", .label = "id");
    assert_loads("graph { \"%a\" }", "input! in:1: Graphviz forgets", .label = "id");
    assert_loads("graph { k=yes; a [color=red]; a -- b [w=2] }", "1/yes: red _ | 0-1 2",
                 .label = "color", .edge_label = "w", .class_column = "k");
    assert_loads("graph { a [color=red] }",
                 "input! in: the vertices have no attribute 'label', so "
                 "name one with --label; the choices are \"color\"",
                 0);
    assert_loads("graph { a }\ngraph {\n a -> b }\n", "input! in:3: Graphviz reports: syntax", 0);
    assert_loads("graph { 2a }", "input! in:1: Graphviz reports", 0);
    assert_loads("graph { a }\ndigraph { a }", "input! in:2: the data mixes", 0);
    assert_loads("graph { a\n2a\nb }", "input! in:2: Graphviz reports: syntax ambiguity", 0);
    assert_loads("graph { a }\n@\ngraph { b }", "input! in:2: Graphviz", 0);
}

static void dot_with_long_words(void **state) {
    (void)state;
    g_autofree char *digits = g_strnfill(1000000, '1');
    g_autofree char *fair = g_strdup_printf("graph { a [label=A, image=\"%s\"] }", digits);
    g_autofree char *broken = g_strdup_printf("graph { %.3000sx }", digits);
    assert_loads(fair, "1: A", 0);
    assert_loads(broken, "input! in:1: Graphviz reports: syntax ambiguity", 0);
}

static void dot_recovers_from_an_unclosed_file(void **state) {
    (void)state;
    static const char *const texts[] = {"graph { a } /* open", "graph { a } \"open",
                                        "graph { a } <<<open", "graph { a [label=\"open",
                                        "graph { subgraph { a"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        assert_loads(texts[i], "input! in:", 0);
        assert_loads("graph { a -- b }", "1: _ _ | 0-1", 0);
    }
}

#define GRAPHML(keys, graph)                                                                       \
    "<graphml>" keys "<graph edgedefault='directed'>\n" graph "</graph></graphml>"

static void graphml(void **state) {
    (void)state;
    assert_loads("<!DOCTYPE graphml SYSTEM 'g.dtd'><graphml><graph><node id='a'>"
                 "<data key='label'>f&uuml;r</data></node></graph></graphml>",
                 "1: f&uuml;r", 0);
    const char *keyed =
        GRAPHML("<key id='d0' for='node' attr.name='kind'><default>K</default></key>",
                "<edge source='b' target='a'/><node id='a'/>"
                "<node id='b'><data key='d0'> a&amp;b </data></node>");
    assert_loads(keyed, "1: K a&b | 1>0", .label = "kind");
    assert_loads(keyed, "1: _ _ | 1>0", .label = "none");
    assert_loads(keyed, "input! in: the vertices have no attribute 'label'", 0);
    assert_loads(keyed, "usage! in: there is no 'kinds' for --label; did you mean \"kind\"?",
                 .label = "kinds");
    assert_loads(
        GRAPHML("<key id='g' for='node' yfiles.type='nodegraphics'/>",
                "<node id='a'><data key='g'><y:Shape><y:NodeLabel>L<y:Model/>\n</y:NodeLabel>"
                "</y:Shape></data><graph><node id='b'/></graph></node>"
                "<edge source='a' target='b' directed='false'/>"),
        "1: L _ | 0-1", 0);
    assert_loads(GRAPHML("", "<node id='a'/>\n<edge source='a' target='z'/>"),
                 "input! in:3: an edge ends at 'z'", 0);
    assert_loads("\n" GRAPHML("", "<node id='a'>"), "input! in:3: the XML is broken", 0);
}

static void json(void **state) {
    (void)state;
    assert_loads("{\"directed\":true,\"nodes\":[{\"id\":\"a}\\\"\",\"label\":6},{\"id\":[0,1]}],\n"
                 "\"links\":[{\"source\":[0,1],\"target\":\"a}\\\"\",\"label\":0.5}]}",
                 "1: 6 _ | 1>0 0.5", 0);
    assert_loads("{\"graphs\":[{\"y\":1,\"nodes\":[{\"el\":\"C\"},{\"el\":\"O\"}],"
                 "\"edges\":[{\"source\":0,\"target\":1}]}]}",
                 "1/1: C O | 0-1", .label = "el", .class_column = "y");
    assert_loads("[{\"nodes\":[],\"links\":[]},\n{\"nodes\":\n[,]}]",
                 "input! in:3: the JSON is broken", 0);
    assert_loads("[{\"nodes\":[],\"links\":[]},\n",
                 "input! in:2: the array of graphs is not closed", 0);
    assert_loads("{\"nodes\":[{\"label\":\"\\\" NaN\",\"w\":NaN},{\"label\":-Infinity},"
                 "{\"label\":18446744073709551615,\"w\":0.12345678901234567890}],\"links\":[]}",
                 "1: \" NaN -Infinity 18446744073709551615", 0);
    assert_loads("\n{\"atoms\":[]}", "input! in:2: this is not a node-link graph", 0);
}

static void edge_lists(void **state) {
    (void)state;
    static const char *const texts[] = {
        "graph,source,target,label,source_label,target_label\ng,1,2,x,A,B\nh,1,,,C,\ng,2,3,,,C\n",
        "My \"networks\n\nGraph;SOURCE;Target;Label;Source Label;Target Label\r\n;;;;;\r\n"
        "g;1;2;x;A;B\r\n\r\nh;1;;;C;\r\ng;2;3;;B;C",
        "target_label\tsource_"
        "label\tlabel\ttarget\tsource\tgraph\nB\tA\tx\t2\t1\tg\n\tC\t\t\t1\th\n"
        "\"C\"\tB\t\t3\t2\tg\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        assert_loads(texts[i], "g: A B C | 0-1 x, 1-2; h: C", 0);
    }
    assert_loads("case,a,b,y\n7,p,q,2\n7,q,p,2\n", "7/2: p q | 0-1", .graph_column = "case",
                 .source_column = "a", .target_column = "b", .class_column = "y", .label = "id");
    assert_loads("\"source\",\"target\"\r\n\"a\",\"b\"\r\n", "1: a b | 0-1", .label = "id");
    assert_loads("Source,Target,Type\na,b,Directed\nb,a,Directed\n", "1: _ _ | 0>1, 1>0", 0);
    assert_loads("source,target,source_label\na,b,A\na,c,B\n",
                 "input! in:3: vertex 'a' is labelled 'B'", 0);
    assert_loads("source,target\na,b,c\n", "input! in:2: the row has more cells", 0);
    assert_loads("source,target\n\"a,b\nc,\"d\"\n", "input! in:2: a quoted cell is not closed", 0);
    assert_loads("source\ttarget\na\t\"\nb\tc\nd\t\"\n", "input! in:2: a quoted cell is not", 0);
    assert_loads("source\ttarget\na\t\"b\nc\"\n", "1: a b\nc | 0-1", .label = "id");
    assert_loads("source,target\n1,2.0\n2,2.5\n3,\n", "1: _ _ _ _ | 0-1, 1-2", 0);
    assert_loads("source,target\n20,2E+01\n2E1,2.0e+01\n", "1: _ _ | 0-0, 1-0", 0);
    assert_loads("source,target,label\n1,,x\n", "input! in:2: the edge has a label but lacks", 0);
    assert_loads("graph,source,target\ng,1,2\nTotal,1,2\n", "input! in:3: the last row looks", 0);
    assert_loads("a,b\n1,2\n", "input! in:1: the format is not recognised", 0);
}

static char *outcome_of_tudataset(const char *folder, const char *edges, const char *indicator,
                                  const char *labels) {
    const char *parts[][2] = {
        {"A", edges}, {"graph_indicator", indicator}, {"node_labels", labels}};
    g_autofree char *path = scratch_path(folder);
    assert_int_equal(g_mkdir_with_parents(path, 0700), 0);
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *name = g_strdup_printf("%s/DS_%s.txt", folder, parts[i][0]);
        g_free(parts[i][1] ? scratch_file(name, parts[i][1]) : NULL);
    }
    return outcome_of_paths((const char *const[]){path, NULL}, NULL);
}

static void tudataset(void **state) {
    (void)state;
    assert_true(outcome_is(outcome_of_tudataset("a", "1, 3\n3, 1\n", "1\n2\n1\n", NULL),
                           "1: _ _ | 0-1; 2: _"));
    assert_true(outcome_is(outcome_of_tudataset("b", "1, 3\n1, 2\n", "1\n2\n1\n", NULL),
                           "input! b/DS_A.txt:2: vertices 1 and 2 are not in one graph"));
    assert_true(
        outcome_is(outcome_of_tudataset("c", "1,2\n", "1\n1\n", "5\n"),
                   "input! c/DS_node_labels.txt: it has 1 lines, but there are 2 vertices"));
    assert_true(outcome_is(outcome_of_tudataset("d", "1,2\n", NULL, NULL),
                           "input! d/DS_graph_indicator.txt: a TUDataset needs this file"));
}

#ifdef LODE_WITH_RDKIT
static void smiles_tables(void **state) {
    (void)state;
    static const char *const texts[] = {
        "CO wood spirit\n\n# a comment\n[H]C#N prussic\n",
        "SMILES Name\nCO wood spirit\nC#N prussic\n",
        "CO |$;$| wood spirit\r\nC#N prussic",
        "CO\twood spirit\nC#N\tprussic\n",
        "wood spirit,0,CO\nprussic,1,C#N\n",
        "Two SMILES, for a test\n\nNAME;Canonical Smiles\n;\n\"wood spirit\";CO\nprussic;C#N\n",
        "sep=,\nname,structure,note\nwood spirit,CO,\"two\nlines\"\nprussic,C#N\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        assert_loads(texts[i], "wood spirit: C O | 0-1 single; prussic: C N | 0-1 triple", 0);
    }
    assert_loads("CCCCO -1\n", "-1: C C C C O | 0-1 single, 1-2 single, 2-3 single, 3-4 single", 0);
    assert_loads("source,target,smiles\nplant,COX,O\n", "1: O", 0);
    assert_loads("CC -1\nCO 1\n", "1/-1: C C | 0-1 single; 2/1: C O | 0-1 single",
                 .class_column = "2");
    assert_loads("smiles,product\nCCC,O\n", "1: O", .smiles_column = "product");
}

static void molecule_labels(void **state) {
    (void)state;
    const char *furan =
        "1: C C C O C | 0-1 aromatic, 1-2 aromatic, 2-3 aromatic, 3-4 aromatic, 4-0 aromatic";
    assert_loads("C1C=COC=1", furan, 0);
    assert_loads("c1ccoc1", furan, 0);
    assert_loads("C1=C[CH+]1.[Fe+2]", "1: c c c+ Fe+2 | 0-1 aromatic, 1-2 aromatic, 2-0 aromatic",
                 .charges = true, .aromatic_atoms = true);
    assert_loads("O[2H]", "1: O H H | 0-1 single, 0-2 single", .hydrogens = true);
    assert_loads("N->[Pt]", "1: N Pt | 0-1 dative", 0);
    assert_loads("FCl(F)F", "1: F Cl F F | 0-1 single, 1-2 single, 1-3 single", 0);
}

static void molecule_classes(void **state) {
    (void)state;
    const char *table = "smiles;IC50\nC;5,5\nN;\nO;12\nS;NA\n";
    assert_loads(table, "1/5,5: C; 2: N; 3/12: O; 4/NA: S", .class_column = "ic50");
    assert_loads(table, "1/low: C; 2: N; 3/high: O; 4: S", .class_column = "IC50",
                 .class_cutoff = "12");
    assert_loads(table, "usage! in: there is no column 'IC5' for --class; did you mean",
                 .class_column = "IC5");
    assert_loads("smiles;y\nC;1,234\n", "input! in:2: --class-cutoff needs plain numbers",
                 .class_column = "y", .class_cutoff = "2");
}

static void bad_molecules(void **state) {
    (void)state;
    const char *list = "CC\nC1C\nc1cccc1\nO\n";
    assert_loads(list, "input! in:2: the molecule 'C1C' cannot be read", 0);
    assert_loads("oops\nCC\nCO\n", "input! in:1: the molecule 'oops' cannot be read", 0);
    assert_loads("smiles\nCC\u2013O\n", "input! in:2: the molecule 'CC\u2013O' cannot be read", 0);
    assert_loads("smiles,name\n\"CC\nO\",a\n", "input! in:2: the molecule 'CC\nO' cannot be read",
                 0);
    assert_loads("name,smiles\na,\n", "input! in:2: the molecule cannot be read: it is missing", 0);
    assert_loads("CC\nN0c=O**************OccnCnnnnn-*************s-c-0\n",
                 "input! in:2: the molecule 'N0c=O**************OccnCnnnnn-*************s-c-0' "
                 "cannot be read: it is aromatic",
                 0);
    g_autofree char *classes = scratch_file("classes", "a\nb\nc\nd\n");
    assert_loads(list,
                 "1/a: C C | 0-1 single; 4/d: O\nin:2: skipped: the molecule 'C1C' cannot be "
                 "read: it is not valid SMILES\nin:3: skipped",
                 .skip_bad = true, .class_file = classes);
}

#define MOLFILE(title, element)                                                                    \
    title "\n\n\n  1  0  0  0  0  0  0  0  0  0999 V2000\n"                                        \
          "    0.0000    0.0000    0.0000 " element "   0  0\nM  END\n"

static void sdf(void **state) {
    (void)state;
    const char *two = MOLFILE("", "C") ">  <Id> (1)\n>5\n\n$$$$\n\n" MOLFILE("water", "O");
    assert_loads(two, "1/>5: C; water: O", .class_column = "id");
    assert_loads(two, "usage! in: there is no 'y' for --class", .class_column = "y");
    assert_loads(MOLFILE("a", "C") "$$$$\n" MOLFILE("b", "J"),
                 "input! in:8: the molecule 'b' cannot", 0);
    assert_loads(MOLFILE("a", "C") MOLFILE("b", "C"), "input! in:12: a second molecule", 0);
}

static void batches_keep_their_order(void **state) {
    (void)state;
    g_autoptr(GString) text = g_string_new("");
    for (int i = 0; i < 5000; i++) {
        g_string_append_printf(text, "%.*s\n", 1 + i % 3, "CCC");
    }
    lode_dataset *data = dataset_of_text(text->str);
    assert_true(data->molecules);
    assert_int_equal(data->record_count, 5000);
    for (uint32_t i = 0; i < data->record_count; i++) {
        assert_int_equal(lode_record(data, i).vertex_count, 1 + i % 3);
    }
    lode_dataset_free(data);
}
#else
static void molecules_need_rdkit(void **state) {
    (void)state;
    assert_loads("CCO\nCCN\n", "input! in: reading molecules needs RDKit", 0);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gspan_headers),
        cmocka_unit_test(gspan_spellings),
        cmocka_unit_test(gspan_with_degrees),
        cmocka_unit_test(gspan_mistakes),
        cmocka_unit_test(unused_edge_columns_are_noted),
        cmocka_unit_test(reverse_edges),
        cmocka_unit_test(labels_are_in_textbook_order),
        cmocka_unit_test(vertices_keep_their_names),
        cmocka_unit_test(dot),
        cmocka_unit_test(dot_with_long_words),
        cmocka_unit_test(dot_recovers_from_an_unclosed_file),
        cmocka_unit_test(graphml),
        cmocka_unit_test(json),
        cmocka_unit_test(edge_lists),
        cmocka_unit_test(tudataset),
#ifdef LODE_WITH_RDKIT
        cmocka_unit_test(smiles_tables),
        cmocka_unit_test(molecule_labels),
        cmocka_unit_test(molecule_classes),
        cmocka_unit_test(bad_molecules),
        cmocka_unit_test(sdf),
        cmocka_unit_test(batches_keep_their_order),
#else
        cmocka_unit_test(molecules_need_rdkit),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
