/* TUDataset: one data set spread over files NAME_A.txt, NAME_graph_indicator.txt and so on. An
 * archive gives them in any order, so they are gathered first and joined by tudataset_finish. */
#include "read/formats.h"
#include "read/pile.h"

typedef enum {
    EDGES,
    INDICATOR,
    VERTEX_LABELS,
    EDGE_LABELS,
    CLASSES,
    UNUSED,
    NO_PART
} Part;

static const struct {
    const char *ending;
    Part part;
} endings[] = {
    {"_A.txt", EDGES},
    {"_graph_indicator.txt", INDICATOR},
    {"_node_labels.txt", VERTEX_LABELS},
    {"_edge_labels.txt", EDGE_LABELS},
    {"_graph_labels.txt", CLASSES},
    {"_node_attributes.txt", UNUSED},
    {"_edge_attributes.txt", UNUSED},
    {"_graph_attributes.txt", UNUSED},
};

struct TuDataset {
    Loader *loader;
    char *stem; /* the files' names up to their endings */
    bool seen[NO_PART];
    Pile pile;
    Numbers edge_labels, classes;
    Interner class_values;
};

static Part part_of(const char *name, size_t *stem_length) {
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        const char *ending = g_strrstr(name, endings[i].ending);
        const char *after = ending ? ending + strlen(endings[i].ending) : NULL;
        if (after && (*after == '\0' || (*after == '.' && !strchr(after, '/')))) {
            *stem_length = (size_t)(ending - name);
            return endings[i].part;
        }
    }
    return NO_PART;
}

static bool parse_edge(Slice line, lode_edge *edge) {
    Slice from = memchr(line.start, ',', line.length) ? slice_until(&line, ',') : slice_word(&line);
    return slice_number(slice_trim(from), &edge->from) && slice_number(slice_trim(line), &edge->to);
}

bool tudataset_recognise(const Loader *loader, Slice head) {
    size_t stem_length;
    Part part = part_of(loader->input->name, &stem_length);
    lode_edge edge;
    head = slice_trim(head);
    return part == EDGES ? head.length == 0 || parse_edge(slice_until(&head, '\n'), &edge)
                         : part != NO_PART;
}

static lode_status read_label(Interner *labels, Slice line, Numbers *into) {
    uint32_t label;
    TRY(interner_add(labels, line, &label));
    return VECTOR_PUSH(labels->job, into, label) ? LODE_OK : LODE_OUT_OF_MEMORY;
}

static lode_status read_line(struct TuDataset *set, Part part, Slice line) {
    Loader *loader = set->loader;
    lode_edge edge = {0};
    uint32_t graph = 0;
    switch (part) {
    case VERTEX_LABELS:
        return read_label(&loader->builder.vertex_labels, line, &set->pile.labels);
    case EDGE_LABELS:
        return read_label(&loader->builder.edge_labels, line, &set->edge_labels);
    case CLASSES:
        return read_label(&set->class_values, line, &set->classes);
    case EDGES:
        if (!parse_edge(line, &edge) || edge.from-- == 0 || edge.to-- == 0) {
            return input_fail(loader->input, "this is not an edge; write two vertex numbers that "
                                             "count from 1, as in `2, 1`");
        }
        return VECTOR_PUSH(loader->job, &set->pile.edges, edge) ? LODE_OK : LODE_OUT_OF_MEMORY;
    default:
        if (!slice_number(line, &graph) || graph == 0) {
            return input_fail(loader->input,
                              "this is not a graph's number; write one that counts from 1");
        }
        set->pile.graph_count = MAX(set->pile.graph_count, graph);
        return VECTOR_PUSH(loader->job, &set->pile.graphs, graph - 1) ? LODE_OK
                                                                      : LODE_OUT_OF_MEMORY;
    }
}

lode_status tudataset_read(Loader *loader, Input *input) {
    size_t stem_length = 0;
    Part part = part_of(input->name, &stem_length);
    if (part == NO_PART) {
        return input_fail_at(input, 0,
                             "a TUDataset's files are NAME_A.txt, NAME_graph_indicator.txt and so "
                             "on; give their folder or zip");
    }
    struct TuDataset *set = loader->tudataset;
    if (set && (!slice_is((Slice){input->name, stem_length}, set->stem) || set->seen[part])) {
        TRY(tudataset_finish(loader));
    }
    if (!loader->tudataset) {
        loader->tudataset = g_new(struct TuDataset, 1);
        *loader->tudataset = (struct TuDataset){.loader = loader,
                                                .stem = g_strndup(input->name, stem_length),
                                                .class_values.job = loader->job};
    }
    if (part == UNUSED) {
        loader_assume(loader, "The files of attributes are not used.");
        return LODE_OK;
    }
    loader->tudataset->seen[part] = true;
    Slice line;
    while (input_line(input, &line)) {
        line = slice_trim(line);
        if (line.length > 0) {
            TRY(read_line(loader->tudataset, part, line));
        }
    }
    return input->status;
}

static lode_status check_count(const struct TuDataset *set, Part part, size_t lines, size_t needed,
                               const char *things) {
    if (!set->seen[part] || lines == needed) {
        return LODE_OK;
    }
    return job_fail(set->loader->job, LODE_BAD_INPUT,
                    "%s%s: it has %zu lines, but there are %zu %s; give each one line", set->stem,
                    endings[part].ending, lines, needed, things);
}

static lode_status check_parts(struct TuDataset *set) {
    lode_job *job = set->loader->job;
    Pile *pile = &set->pile;
    for (Part part = EDGES; part <= INDICATOR; part++) {
        if (!set->seen[part]) {
            return job_fail(job, LODE_BAD_INPUT,
                            "%s%s: a TUDataset needs this file; give the whole folder or zip",
                            set->stem, endings[part].ending);
        }
    }
    if (!set->seen[CLASSES] && pile->graph_count > 2 * pile->graphs.count) {
        return job_fail(job, LODE_BAD_INPUT,
                        "%s%s: it names graph %u, but has few vertices; number the graphs from 1",
                        set->stem, endings[INDICATOR].ending, pile->graph_count);
    }
    TRY(check_count(set, VERTEX_LABELS, pile->labels.count, pile->graphs.count, "vertices"));
    TRY(check_count(set, EDGE_LABELS, set->edge_labels.count, pile->edges.count, "edges"));
    TRY(check_count(set, CLASSES, set->classes.count, pile->graph_count, "graphs"));
    for (size_t i = 0; i < pile->edges.count; i++) {
        lode_edge *edge = &pile->edges.items[i];
        if (MAX(edge->from, edge->to) >= pile->graphs.count ||
            pile->graphs.items[edge->from] != pile->graphs.items[edge->to]) {
            return job_fail(job, LODE_BAD_INPUT,
                            "%s%s:%zu: vertices %u and %u are not in one graph; correct this edge "
                            "or the graph indicator",
                            set->stem, endings[EDGES].ending, i + 1, edge->from + 1, edge->to + 1);
        }
        edge->label = set->seen[EDGE_LABELS] ? set->edge_labels.items[i] : LODE_BLANK;
    }
    return LODE_OK;
}

static lode_status describe_graph(void *context, uint32_t graph) {
    struct TuDataset *set = context;
    lode_name_buffer digits;
    TRY(loader_name_record(set->loader, slice_of(spell_number(graph + 1, &digits))));
    if (!set->seen[CLASSES]) {
        return LODE_OK;
    }
    return loader_set_class(
        set->loader, interner_text(&set->class_values, set->classes.items[graph]), graph + 1);
}

static lode_status describe_vertex(void *context, uint32_t vertex, uint32_t place) {
    const struct TuDataset *set = context;
    return builder_number_vertex(&set->loader->builder, place, vertex + 1);
}

static lode_status join(struct TuDataset *set) {
    Loader *loader = set->loader;
    TRY(check_parts(set));
    if (!set->seen[VERTEX_LABELS]) {
        loader_assume(loader, "There is no file of node labels, so the vertices are blank.");
        TRY(numbers_set(loader->job, &set->pile.labels, set->pile.graphs.count, LODE_BLANK,
                        LODE_BLANK));
    }
    if (set->seen[CLASSES] && !loader->options->class_file) {
        loader_assume(loader, "The graph labels are the classes.");
    }
    g_autofree char *name = g_strconcat(set->stem, endings[CLASSES].ending, NULL);
    Input classes = {.job = loader->job, .name = name}, *current = loader->input;
    loader->input = &classes; /* for a message about a class */
    lode_status status =
        pile_deal(&set->pile, loader, (PileNames){describe_graph, describe_vertex, set});
    loader->input = current;
    return status;
}

void tudataset_discard(Loader *loader) {
    struct TuDataset *set = g_steal_pointer(&loader->tudataset);
    if (set) {
        pile_free(&set->pile, loader->job);
        VECTOR_FREE(loader->job, &set->edge_labels);
        VECTOR_FREE(loader->job, &set->classes);
        interner_free(&set->class_values);
        g_free(set->stem);
        g_free(set);
    }
}

lode_status tudataset_finish(Loader *loader) {
    lode_status status = loader->tudataset ? join(loader->tudataset) : LODE_OK;
    tudataset_discard(loader);
    return status;
}
