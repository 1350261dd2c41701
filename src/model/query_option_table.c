#include "model/query_options.h"

#define QUERY(field, of_kind) .offset = offsetof(lode_query, field), .kind = OPTION_##of_kind
#define READ(field, of_kind)                                                                       \
    .offset = offsetof(lode_read_options, field), .kind = OPTION_##of_kind, .reads = true
#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})

const QueryOption query_options[] = {
    {"support", "Threshold", "N", "the least support: 21 (records), 5% or 0.05",
     QUERY(support, TEXT), .letter = 's'},
    {"top", "Threshold", "K", "keep the K patterns of highest support", QUERY(top, NUMBER),
     .least = 1},
    {"keep", "Threshold", NULL,
     "every frequent pattern; those that no larger one matches in support; or those that no "
     "larger frequent one contains",
     QUERY(keep, SWITCHES), CHOICES("all", "closed", "maximal")},

    {"direction", "Graphs", NULL, "whether edges have a direction (default: as the file says)",
     QUERY(direction, SWITCHES), CHOICES("auto", "directed", "undirected"), .scope = FOR_GRAPHS},
    {"ignore-labels", "Graphs", NULL, "treat these labels as blank", QUERY(ignore_labels, CHOICE),
     CHOICES("none", "vertices", "edges", "both"), .scope = FOR_GRAPHS},
    {"blank", "Graphs", NULL, "a missing label is a label of its own, or matches any",
     QUERY(blank, CHOICE), CHOICES("own", "any"), .scope = FOR_GRAPHS},
    {"components", "Graphs", "K", "allow patterns of up to K separate parts",
     QUERY(components, NUMBER), .least = 1, .scope = FOR_GRAPHS},

    {"subtrees", "Trees", NULL, "an edge joins an ancestor (embedded) or a parent (induced)",
     QUERY(subtrees, CHOICE), CHOICES("auto", "embedded", "induced"), .scope = FOR_TREES},
    {"order", "Trees", NULL, "whether the order of siblings matters",
     QUERY(sibling_order, SWITCHES), CHOICES("auto", "ordered", "unordered"), .scope = FOR_TREES},
    {"algorithm", "Trees", NULL, "the fast engine, or one of the two that are taught",
     QUERY(algorithm, CHOICE), CHOICES("auto", "treeminer", "patternmatcher"), .scope = FOR_TREES},

    {"max-edges", "Limits", "N", "at most N edges", QUERY(max_edges, NUMBER)},
    {"max-vertices", "Limits", "N", "at most N vertices", QUERY(max_vertices, NUMBER)},
    {"max-degree", "Limits", "N", "at most N edges at a vertex", QUERY(max_degree, NUMBER)},
    {"max-depth", "Limits", "N", "at most N levels under the root", QUERY(max_depth, NUMBER),
     .scope = FOR_TREES},
    {"root", "Limits", "LABEL", "only trees with this root", QUERY(root, TEXT), .scope = FOR_TREES},
    {"shape", "Limits", NULL, "tree forbids cycles; path forbids branches too",
     QUERY(shape, CHOICE), CHOICES("any", "tree", "path")},
    {"exclude", "Limits", "LABEL", "leave out vertices with this label", QUERY(exclude, LIST)},
    {"exclude-edge", "Limits", "LABEL", "leave out edges with this label",
     QUERY(exclude_edge, LIST), .scope = FOR_GRAPHS},

    {"min-edges", "Filter", "N", "at least N edges; 0 adds single vertices",
     QUERY(min_edges, NUMBER)},
    {"where", "Filter", "EXPRESSION",
     "keep the patterns that meet a condition, such as 'cycles >= 1 and count(\"N\") > 0'",
     QUERY(where, TEXT)},

    {"class", "Classes", "COLUMN", "the column or field that holds each record's class",
     READ(class_column, TEXT)},
    {"class-cutoff", "Classes", "NUMBER", "split a numeric class into high and low at this value",
     READ(class_cutoff, TEXT)},
    {"class-file", "Classes", "FILE", "the classes, one line a record", READ(class_file, TEXT)},
    {"focus", "Classes", "CLASS", "mine this class, and count each pattern in the others",
     QUERY(focus, TEXT)},

    {"from", "Input", "FORMAT", "the format (default: by content)", READ(from, TEXT)},
    {"encoding", "Input", "NAME", "the text encoding, such as latin1", READ(encoding, TEXT)},
    {"label", "Input", "FIELD", "the attribute that labels vertices, or id, or none",
     READ(label, TEXT)},
    {"edge-label", "Input", "FIELD", "the attribute that labels edges", READ(edge_label, TEXT)},
    {"label-names", "Input", "FILE", "names for numeric vertex labels, or a list such as 0=C,1=N",
     READ(label_names, TEXT)},
    {"edge-label-names", "Input", "FILE", "names for numeric edge labels",
     READ(edge_label_names, TEXT)},
    {"keep-reverse-edges", "Input", NULL, "an edge that is listed both ways is two edges",
     READ(keep_reverse_edges, FLAG)},
    {"split-components", "Input", NULL, "each connected component is a record",
     READ(split_components, FLAG)},
    {"skip-bad", "Input", NULL, "skip records that cannot be read, and list them",
     READ(skip_bad, FLAG)},

    {"smiles-column", "Molecules", "COLUMN", "the column of SMILES", READ(smiles_column, TEXT)},
    {"name-column", "Molecules", "COLUMN", "the column of names", READ(name_column, TEXT)},
    {"hydrogens", "Molecules", NULL, "keep hydrogen atoms", READ(hydrogens, FLAG)},
    {"aromatic-atoms", "Molecules", NULL, "label aromatic atoms apart: c is not C",
     READ(aromatic_atoms, FLAG)},
    {"charges", "Molecules", NULL, "add each atom's charge to its label", READ(charges, FLAG)},

    {"graph-column", "Edge lists", "COLUMN", "says which graph an edge is in",
     READ(graph_column, TEXT)},
    {"source-column", "Edge lists", "COLUMN", "the vertex that an edge leaves",
     READ(source_column, TEXT)},
    {"target-column", "Edge lists", "COLUMN", "the vertex that it reaches",
     READ(target_column, TEXT)},
    {"source-label-column", "Edge lists", "COLUMN", "the source's label",
     READ(source_label_column, TEXT)},
    {"target-label-column", "Edge lists", "COLUMN", "the target's label",
     READ(target_label_column, TEXT)},

    {"words", "Treebanks", NULL, "keep the words as leaves", READ(words, FLAG)},
    {"function-tags", "Treebanks", NULL, "keep function tags: NP-SBJ is not NP",
     READ(function_tags, FLAG)},
    {0},
};
