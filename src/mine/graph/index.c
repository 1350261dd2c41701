#include "mine/graph/index.h"

#include "mine/graph/masks.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum {
    RECORDS_PER_BATCH = 128,
    LARGE_RECORD = 256
};

typedef struct {
    uint32_t source, target;
    KindKey key;
    uint32_t flags;
} LooseArc;

typedef VECTOR(LooseArc) LooseArcs;

/* The labels that `label` can be read as: itself, or every real one for a wild blank. */
static void readings(lode_label label, bool wild, const lode_names *all, lode_label range[2]) {
    bool any = wild && label == LODE_BLANK;
    range[0] = any ? 1 : label;
    range[1] = any ? all->count : label + 1;
}

static bool is_excluded(const lode_space *space, lode_label label) {
    return space->excluded_vertices[label] && !(space->wild_vertices && label == LODE_BLANK);
}

static bool list_readings(const EngineSpec *spec, const lode_graph *record, LooseArc arc,
                          LooseArcs *arcs) {
    const lode_space *space = spec->space;
    if (is_excluded(space, record->labels[arc.source])) {
        return true;
    }
    lode_label edges[2], targets[2];
    readings(arc.key.edge_label, space->wild_edges, &space->data->edge_labels, edges);
    readings(record->labels[arc.target], space->wild_vertices, &space->data->vertex_labels,
             targets);
    arc.flags = edges[0] != arc.key.edge_label ? ARC_WILD : 0;
    for (arc.key.edge_label = edges[0]; arc.key.edge_label < edges[1]; arc.key.edge_label++) {
        for (arc.key.to_label = targets[0]; arc.key.to_label < targets[1]; arc.key.to_label++) {
            if (!space->excluded_edges[arc.key.edge_label] &&
                !space->excluded_vertices[arc.key.to_label] && !VECTOR_PUSH(spec->job, arcs, arc)) {
                return false;
            }
        }
    }
    return true;
}

static lode_status list_arcs(const EngineSpec *spec, uint32_t position, LooseArcs *arcs) {
    lode_graph record = lode_record(spec->space->data, position);
    const lode_space *space = spec->space;
    arcs->count = 0;
    if (!VECTOR_RESERVE(spec->job, arcs, 2 * (size_t)record.edge_count + 1) || !arcs->items) {
        return LODE_OUT_OF_MEMORY;
    }
    bool wild = space->wild_vertices || space->wild_edges;
    for (uint32_t e = 0; e < record.edge_count; e++) {
        lode_edge edge = record.edges[e];
        lode_label from = record.labels[edge.from], to = record.labels[edge.to];
        LooseArc out = {edge.from, edge.to, {edge.label, to, 0}, 0};
        LooseArc back = {edge.to, edge.from, {edge.label, from, space->directed}, 0};
        if (wild) {
            if (!list_readings(spec, &record, out, arcs) ||
                (edge.from != edge.to && !list_readings(spec, &record, back, arcs))) {
                return LODE_OUT_OF_MEMORY;
            }
        } else if (!space->excluded_edges[edge.label] && !space->excluded_vertices[from] &&
                   !space->excluded_vertices[to]) {
            arcs->items[arcs->count] = out;
            arcs->items[arcs->count + 1] = back;
            arcs->count += edge.from == edge.to ? 1 : 2;
        }
    }
    return job_poll(spec->job);
}

static int compare_sizes(const void *a, const void *b) {
    const Record *first = a, *second = b;
    if (first->vertex_count != second->vertex_count) {
        return first->vertex_count < second->vertex_count ? -1 : 1;
    }
    return first->position < second->position ? -1 : 1;
}

/* Tallies the kinds. Until the records are laid out, `first_arc` is the number of arcs. */
static lode_status measure_records(GraphIndex *index, LooseArcs *arcs) {
    const EngineSpec *spec = &index->spec;
    uint64_t all_arcs = 0;
    for (uint32_t i = 0; i < spec->record_count; i++) {
        TRY(list_arcs(spec, spec->records[i], arcs));
        for (size_t a = 0; a < arcs->count; a++) {
            TRY(kind_tally(&index->table, arcs->items[a].key, spec->job));
        }
        all_arcs += arcs->count;
        if (all_arcs >= UINT32_MAX) {
            return job_fail(
                spec->job, LODE_BAD_INPUT,
                "the data has over two billion edges, counting each reading of a blank");
        }
        lode_graph record = lode_record(spec->space->data, spec->records[i]);
        index->records[i] = (Record){.vertex_count = record.vertex_count,
                                     .first_arc = (uint32_t)arcs->count,
                                     .position = spec->records[i]};
        index->most_vertices = MAX(index->most_vertices, record.vertex_count);
        index->most_edges = MAX(index->most_edges, record.edge_count);
    }
    return kind_table_sort(&index->table, spec);
}

/* One more record marks the end. */
static void lay_out(GraphIndex *index) {
    qsort(index->records, index->spec.record_count, sizeof(Record), compare_sizes);
    uint32_t vertices = 0, arcs = 0;
    for (Record *record = index->records; record <= index->records + index->spec.record_count;
         record++) {
        uint32_t arc_count = record->first_arc;
        record->first_vertex = vertices;
        record->first_arc = arcs;
        vertices += record->vertex_count;
        arcs += arc_count;
    }
}

typedef struct {
    GraphIndex *index;
    atomic_size_t next_record;
    atomic_bool has_parallel_arcs;
} Construction;

typedef struct {
    Construction *shared;
    LooseArcs loose;
    Arena scratch;
    uint32_t *label_counts; /* all zeros between records */
} Builder;

static void label_vertices(Builder *builder, const lode_graph *record, Vertex *vertices) {
    const GraphIndex *index = builder->shared->index;
    const lode_space *space = index->spec.space;
    for (uint32_t v = 0; v < record->vertex_count; v++) {
        builder->label_counts[record->labels[v]]++;
    }
    for (uint32_t v = 0; v < record->vertex_count; v++) {
        lode_label label = record->labels[v];
        uint32_t rank = space->wild_vertices && label == LODE_BLANK ? RANK_WILD
                        : space->excluded_vertices[label]           ? RANK_EXCLUDED
                                                          : index->table.rank_of_label[label];
        vertices[v] = (Vertex){.rank = rank & RANK_WILD,
                               .has_unique_label =
                                   builder->label_counts[label] == 1 && !space->wild_vertices};
    }
    for (uint32_t v = 0; v < record->vertex_count; v++) {
        builder->label_counts[record->labels[v]] = 0;
    }
}

/* A counting sort by source. `starts` has two more places than there are vertices. */
static void group_arcs(const Builder *builder, LocalGraph *graph, uint32_t *starts,
                       uint32_t *sources) {
    const LooseArcs *loose = &builder->loose;
    memset(starts, 0, ((size_t)graph->vertex_count + 2) * sizeof *starts);
    for (size_t a = 0; a < loose->count; a++) {
        starts[loose->items[a].source + 2]++;
    }
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        starts[v + 2] += starts[v + 1];
    }
    for (size_t a = 0; a < loose->count; a++) {
        const LooseArc *arc = &loose->items[a];
        uint32_t kind = kind_find(&builder->shared->index->table, arc->key);
        sources[starts[arc->source + 1]] = arc->source;
        graph->arcs[starts[arc->source + 1]++] =
            (Arc){arc->target, kind << ARC_FLAG_BITS | arc->flags};
    }
    graph->starts = starts;
    graph->sources = sources;
}

/* Numbers the record's vertices and arcs as the whole index does, and signs the vertices. */
static void settle(Builder *builder, LocalGraph *graph, const Record *record,
                   uint32_t *last_source) {
    const GraphIndex *index = builder->shared->index;
    bool parallel = false;
    memset(last_source, 0xFF, graph->vertex_count * sizeof *last_source);
    for (uint32_t v = 0; v < graph->vertex_count; v++) {
        graph->vertices[v].first_arc = record->first_arc + graph->starts[v];
    }
    uint32_t source = LODE_NONE, kind = LODE_NONE, target = LODE_NONE, neighbours = 0;
    for (uint32_t a = 0; a < graph->starts[graph->vertex_count]; a++) {
        Arc *arc = &graph->arcs[a];
        bool same_kind = (graph->sources[a] == source) & (arc_kind(*arc) == kind);
        bool repeat = same_kind & (arc->target == target);
        source = graph->sources[a];
        kind = arc_kind(*arc);
        target = arc->target;
        neighbours = neighbours * same_kind + !repeat;
        graph->vertices[source].signature |= signature_bit(index, kind, neighbours);
        Kind *of_arc = &index->table.kinds.items[kind];
        if (!atomic_load_explicit(&of_arc->leads_on, memory_order_relaxed) &&
            graph->starts[target + 1] - graph->starts[target] > 1) {
            of_arc->leads_on = true;
        }
        parallel |= last_source[target] == source;
        last_source[target] = source;
        arc->kind_and_flags |= repeat ? ARC_REPEAT : 0;
        arc->target += record->first_vertex;
    }
    if (parallel) {
        builder->shared->has_parallel_arcs = true;
    }
}

static bool has_sorted_vertices(const GraphIndex *index, uint32_t vertex_count) {
    return vertex_count >= LARGE_RECORD && !index->spec.space->wild_vertices;
}

static int compare_ranks(const void *a, const void *b, void *context) {
    const Vertex *vertices = context;
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    int order = (int)vertices[first].rank - (int)vertices[second].rank;
    return order ? order : (first > second) - (first < second);
}

static void sort_vertices(GraphIndex *index, const Record *record) {
    uint32_t *sorted = index->by_rank + record->first_vertex;
    for (uint32_t v = 0; v < record->vertex_count; v++) {
        sorted[v] = record->first_vertex + v;
    }
    qsort_r(sorted, record->vertex_count, sizeof *sorted, compare_ranks, index->vertices);
}

VertexRange index_vertices_of_rank(const GraphIndex *index, uint32_t record, uint32_t rank) {
    const Record *in = &index->records[record];
    VertexRange range = {in->first_vertex, in[1].first_vertex, rank,
                         has_sorted_vertices(index, in->vertex_count)};
    for (uint32_t high = range.end; range.sorted && range.next < high;) {
        uint32_t middle = range.next + (high - range.next) / 2;
        if (index->vertices[index->by_rank[middle]].rank < rank) {
            range.next = middle + 1;
        } else {
            high = middle;
        }
    }
    return range;
}

static lode_status build_record(Builder *builder, Record *record) {
    GraphIndex *index = builder->shared->index;
    const lode_space *space = index->spec.space;
    Arena *scratch = &builder->scratch;
    arena_rewind(scratch, (ArenaMark){0});
    TRY(list_arcs(&index->spec, record->position, &builder->loose));
    uint32_t *starts = ARENA_NEW(scratch, uint32_t, (size_t)record->vertex_count + 2);
    uint32_t *last_source = ARENA_NEW(scratch, uint32_t, record->vertex_count);
    uint32_t *sources = ARENA_NEW(scratch, uint32_t, builder->loose.count);
    if (!starts || !last_source || !sources) {
        return LODE_OUT_OF_MEMORY;
    }
    LocalGraph graph = {.vertex_count = record->vertex_count,
                        .vertices = index->vertices + record->first_vertex,
                        .arcs = index->arcs + record->first_arc};
    lode_graph given = lode_record(space->data, record->position);
    label_vertices(builder, &given, graph.vertices);
    group_arcs(builder, &graph, starts, sources);
    if (!mark_rings(&graph, scratch) || !mark_symmetries(&graph, &index->spec, scratch)) {
        return LODE_OUT_OF_MEMORY;
    }
    record->connected = graph.connected;
    if (has_sorted_vertices(index, record->vertex_count)) {
        sort_vertices(index, record);
    }
    settle(builder, &graph, record, last_source);
    masks_add_record(index->masks, index, (uint32_t)(record - index->records), &graph);
    return LODE_OK;
}

/* A failure here has stopped the job. */
static void build_records(void *context, unsigned worker) {
    (void)worker;
    Construction *shared = context;
    const GraphIndex *index = shared->index;
    lode_job *job = index->spec.job;
    Builder builder = {.shared = shared,
                       .scratch = {.job = job},
                       .label_counts = job_alloc(job, index->table.label_count, sizeof(uint32_t))};
    size_t count = index->spec.record_count;
    bool going = builder.label_counts != NULL;
    for (size_t first;
         going && (first = atomic_fetch_add(&shared->next_record, RECORDS_PER_BATCH)) < count;) {
        for (size_t r = first; going && r < MIN(first + RECORDS_PER_BATCH, count); r++) {
            going = build_record(&builder, &index->records[r]) == LODE_OK;
        }
    }
    job_free(job, builder.label_counts);
    arena_free(&builder.scratch);
    VECTOR_FREE(job, &builder.loose);
}

static lode_status build(GraphIndex *index) {
    const EngineSpec *spec = &index->spec;
    TRY(kind_table_init(&index->table, spec));
    index->records = job_alloc(spec->job, (size_t)spec->record_count + 1, sizeof(Record));
    if (!index->records) {
        return LODE_OUT_OF_MEMORY;
    }

    LooseArcs arcs = {0};
    lode_status status = measure_records(index, &arcs);
    VECTOR_FREE(spec->job, &arcs);
    TRY(status);
    lay_out(index);

    const Record *end = &index->records[spec->record_count];
    index->vertices = job_alloc(spec->job, (size_t)end->first_vertex + 1, sizeof(Vertex));
    index->arcs = job_alloc(spec->job, end->first_arc, sizeof(Arc));
    index->by_rank = job_alloc(
        spec->job, has_sorted_vertices(index, index->most_vertices) ? end->first_vertex : 0,
        sizeof(uint32_t));
    if (!index->vertices || !index->arcs || !index->by_rank) {
        return LODE_OUT_OF_MEMORY;
    }
    index->vertices[end->first_vertex].first_arc = end->first_arc;
    TRY(masks_new(index, &index->masks));
    Construction shared = {.index = index};
    unsigned batches = spec->record_count / (4 * RECORDS_PER_BATCH) + 1;
    job_run_parallel(MIN(job_threads(spec->job), batches), build_records, &shared);
    index->simple =
        !shared.has_parallel_arcs && !spec->space->wild_edges && !spec->space->wild_vertices;
    return job_poll(spec->job);
}

lode_status graph_index_new(const EngineSpec *spec, GraphIndex **out) {
    GraphIndex *index = job_alloc(spec->job, 1, sizeof *index);
    if (!index) {
        return LODE_OUT_OF_MEMORY;
    }
    index->spec = *spec;
    lode_status status = build(index);
    if (status != LODE_OK) {
        graph_index_free(index);
        return status;
    }
    *out = index;
    return LODE_OK;
}

void graph_index_free(GraphIndex *index) {
    lode_job *job = index->spec.job;
    kind_table_free(&index->table, job);
    job_free(job, index->records);
    job_free(job, index->vertices);
    job_free(job, index->arcs);
    job_free(job, index->by_rank);
    masks_free(index->masks, job);
    job_free(job, index);
}
