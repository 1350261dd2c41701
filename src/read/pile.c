#include "read/pile.h"

/* Each graph's items as a linked list. Links are one more than an index, and 0 ends a list. */
typedef struct {
    uint32_t *first; /* by graph */
    uint32_t *next;  /* by item */
} Lists;

static void prepend(Lists lists, uint32_t graph, size_t item) {
    lists.next[item] = lists.first[graph];
    lists.first[graph] = (uint32_t)item + 1;
}

static lode_status deal(const Pile *pile, Loader *loader, PileNames names, Lists vertices,
                        Lists edges) {
    for (size_t i = pile->graphs.count; i-- > 0;) {
        prepend(vertices, pile->graphs.items[i], i);
    }
    for (size_t i = pile->edges.count; i-- > 0;) {
        prepend(edges, pile->graphs.items[pile->edges.items[i].from], i);
    }
    Builder *builder = &loader->builder;
    uint32_t *places = vertices.next; /* once a link is followed, its vertex's place replaces it */
    for (uint32_t graph = 0; graph < pile->graph_count; graph++) {
        TRY(loader_begin_record(loader));
        TRY(names.describe_graph(names.context, graph));
        for (uint32_t link = vertices.first[graph]; link != 0;) {
            uint32_t vertex = link - 1;
            link = vertices.next[vertex];
            places[vertex] = builder_vertex_count(builder);
            TRY(builder_push_vertex(builder, pile->labels.items[vertex]));
            TRY(names.describe_vertex(names.context, vertex, places[vertex]));
        }
        for (uint32_t link = edges.first[graph]; link != 0; link = edges.next[link - 1]) {
            lode_edge edge = pile->edges.items[link - 1];
            TRY(builder_push_edge(builder,
                                  (lode_edge){places[edge.from], places[edge.to], edge.label}));
        }
    }
    return LODE_OK;
}

lode_status pile_deal(const Pile *pile, Loader *loader, PileNames names) {
    size_t graphs = pile->graph_count;
    uint32_t *links =
        job_alloc(loader->job, 2 * graphs + pile->graphs.count + pile->edges.count, sizeof *links);
    if (!links) {
        return LODE_OUT_OF_MEMORY;
    }
    Lists vertices = {links, links + 2 * graphs};
    Lists edges = {links + graphs, vertices.next + pile->graphs.count};
    lode_status status = deal(pile, loader, names, vertices, edges);
    job_free(loader->job, links);
    return status;
}

void pile_free(Pile *pile, lode_job *job) {
    VECTOR_FREE(job, &pile->graphs);
    VECTOR_FREE(job, &pile->labels);
    VECTOR_FREE(job, &pile->edges);
}
