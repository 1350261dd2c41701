#include "read/pile.h"
#include "read/reshape.h"

typedef struct {
    Loader *loader;
    const lode_dataset *whole;
    uint32_t record;
    uint32_t dropped; /* the vertices that are left out from the front: a tree's root */
    Pile pile;        /* of one record */
} Splitter;

static uint32_t find_leader(uint32_t *leaders, uint32_t vertex) {
    while (leaders[vertex] != vertex) {
        vertex = leaders[vertex] = leaders[leaders[vertex]];
    }
    return vertex;
}

/* Numbers the pile's components in the order of their first vertices. */
static void find_components(Pile *pile) {
    uint32_t *leaders = pile->graphs.items;
    for (size_t i = 0; i < pile->edges.count; i++) {
        uint32_t from = find_leader(leaders, pile->edges.items[i].from);
        uint32_t to = find_leader(leaders, pile->edges.items[i].to);
        leaders[MAX(from, to)] = MIN(from, to);
    }
    /* A leader comes before those it leads, so it has its component's number by their turn. */
    pile->graph_count = 0;
    for (uint32_t vertex = 0; vertex < pile->graphs.count; vertex++) {
        leaders[vertex] =
            leaders[vertex] == vertex ? pile->graph_count++ : leaders[leaders[vertex]];
    }
}

static lode_status fill_pile(Splitter *splitter) {
    const lode_dataset *whole = splitter->whole;
    Builder *builder = &splitter->loader->builder;
    lode_graph record = lode_record(whole, splitter->record);
    Pile *pile = &splitter->pile;
    uint32_t dropped = splitter->dropped;
    pile->graphs.count = pile->labels.count = pile->edges.count = 0;
    for (uint32_t vertex = dropped; vertex < record.vertex_count; vertex++) {
        lode_label label;
        TRY(interner_add(&builder->vertex_labels,
                         slice_of(whole->vertex_labels.texts[record.labels[vertex]]), &label));
        if (!VECTOR_PUSH(builder->job, &pile->graphs, vertex - dropped) ||
            !VECTOR_PUSH(builder->job, &pile->labels, label)) {
            return LODE_OUT_OF_MEMORY;
        }
    }
    for (uint32_t i = 0; i < record.edge_count; i++) {
        lode_edge edge = record.edges[i], kept = {edge.from - dropped, edge.to - dropped, 0};
        TRY(interner_add(&builder->edge_labels, slice_of(whole->edge_labels.texts[edge.label]),
                         &kept.label));
        if (edge.from >= dropped && !VECTOR_PUSH(builder->job, &pile->edges, kept)) {
            return LODE_OUT_OF_MEMORY;
        }
    }
    return LODE_OK;
}

static lode_status describe_part(void *context, uint32_t part) {
    const Splitter *splitter = context;
    const lode_dataset *whole = splitter->whole;
    Builder *builder = &splitter->loader->builder;
    lode_name_buffer buffer;
    g_autofree char *name =
        g_strdup_printf("%s/%u", lode_record_name(whole, splitter->record, &buffer), part + 1);
    TRY(builder_name_record(builder, slice_of(name)));
    uint32_t class_index = whole->classes ? whole->classes[splitter->record] : LODE_NONE;
    return class_index == LODE_NONE
               ? LODE_OK
               : builder_set_class(builder, builder_record_count(builder) - 1,
                                   slice_of(whole->class_names.texts[class_index]));
}

static lode_status describe_vertex(void *context, uint32_t vertex, uint32_t place) {
    const Splitter *splitter = context;
    Builder *builder = &splitter->loader->builder;
    uint32_t position;
    vertex += splitter->dropped;
    const char *word = lode_vertex_word(splitter->whole, splitter->record, vertex, &position);
    if (word) {
        TRY(builder_set_word(builder, place, slice_of(word), position));
    }
    lode_name_buffer buffer;
    return builder_name_vertex(
        builder, place,
        slice_of(lode_vertex_name(splitter->whole, splitter->record, vertex, &buffer)));
}

static lode_status split_all(Splitter *splitter) {
    const lode_dataset *whole = splitter->whole;
    Builder *builder = &splitter->loader->builder;
    builder_free(builder);
    TRY(builder_init(builder, splitter->loader->job));
    builder->trees = whole->trees;
    builder->directed = whole->directed;
    builder->mirrored = whole->mirrored;
    builder->prefers_induced = whole->prefers_induced;
    builder->prefers_unordered = whole->prefers_unordered;
    for (; splitter->record < whole->record_count; splitter->record++) {
        TRY(fill_pile(splitter));
        find_components(&splitter->pile);
        TRY(pile_deal(&splitter->pile, splitter->loader,
                      (PileNames){describe_part, describe_vertex, splitter}));
    }
    return LODE_OK;
}

lode_status split_records(Loader *loader) {
    lode_dataset *whole = NULL;
    TRY(builder_finish(&loader->builder, &whole));
    loader_assume(loader, whole->trees ? "Each branch under a root is a record."
                                       : "Each connected component is a record.");
    Splitter splitter = {.loader = loader, .whole = whole, .dropped = whole->trees};
    lode_status status = split_all(&splitter);
    pile_free(&splitter.pile, loader->job);
    lode_dataset_free(whole);
    return status;
}
