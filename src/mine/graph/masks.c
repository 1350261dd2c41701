#include "mine/graph/masks.h"

/* Takes labels and relations in the order of the kinds that have them, commonest first. */
static void choose(Masks *masks, const GraphIndex *index) {
    const lode_space *space = index->spec.space;
    bool wild = space->wild_vertices || space->wild_edges;
    KindKey relations[MASKED_RELATIONS] = {0};
    memset(masks->label_of_rank, NOT_MASKED, index->table.label_count);
    for (uint32_t k = (uint32_t)index->table.kinds.count; k-- > 0;) {
        const Kind *kind = index_kind(index, k);
        uint32_t relation = 0;
        while (relation < masks->relation_count &&
               (relations[relation].edge_label != kind->key.edge_label ||
                relations[relation].reversed != kind->key.reversed)) {
            relation++;
        }
        uint8_t *label = &masks->label_of_rank[kind->to_rank];
        if (wild || relation == MASKED_RELATIONS ||
            (*label == NOT_MASKED && masks->label_count == MASKED_LABELS)) {
            masks->of_kind[k] = (MaskedKind){NOT_MASKED, NOT_MASKED};
            continue;
        }
        relations[relation] = kind->key;
        masks->relation_count += relation == masks->relation_count;
        *label = *label == NOT_MASKED ? (uint8_t)masks->label_count++ : *label;
        masks->of_kind[k] = (MaskedKind){(uint8_t)relation, *label};
        masks->kinds[relation][*label] = k;
    }
}

static bool make_room(Masks *masks, const GraphIndex *index) {
    lode_job *job = index->spec.job;
    masks->places = job_alloc(job, index->spec.record_count, sizeof *masks->places);
    if (!masks->places) {
        return false;
    }
    size_t size = MASK_MARGIN_BEFORE,
           words = (WORD_OF_LABELS - 1 + (size_t)masks->label_count) * sizeof(uint64_t);
    for (uint32_t r = 0; masks->label_count > 0 && r < index->spec.record_count; r++) {
        uint32_t count = index->records[r].vertex_count;
        if (count > MASKED_VERTICES || size + words > UINT32_MAX) {
            break;
        }
        masks->places[r] = (uint32_t)(size + words);
        size += words + (size_t)count * mask_entry_size(masks->relation_count, mask_width(count));
    }
    masks->size = size + MASK_MARGIN_AFTER;
    masks->bytes = job_alloc(job, masks->size, 1);
    return masks->bytes != NULL;
}

lode_status masks_new(const GraphIndex *index, Masks **out) {
    lode_job *job = index->spec.job;
    Masks *masks = *out = job_alloc(job, 1, sizeof *masks);
    if (!masks) {
        return LODE_OUT_OF_MEMORY;
    }
    masks->of_kind = job_alloc(job, index->table.kinds.count, sizeof *masks->of_kind);
    masks->label_of_rank = job_alloc(job, index->table.label_count, sizeof *masks->label_of_rank);
    if (!masks->of_kind || !masks->label_of_rank) {
        return LODE_OUT_OF_MEMORY;
    }
    choose(masks, index);
    return make_room(masks, index) ? LODE_OK : LODE_OUT_OF_MEMORY;
}

void masks_free(Masks *masks, lode_job *job) {
    if (masks) {
        job_free(job, masks->of_kind);
        job_free(job, masks->label_of_rank);
        job_free(job, masks->bytes);
        job_free(job, masks->places);
        job_free(job, masks);
    }
}

static bool can_be_masked(const Masks *masks, const LocalGraph *graph) {
    bool can = true;
    for (uint32_t v = 0; can && v < graph->vertex_count; v++) {
        uint32_t rank = graph->vertices[v].rank;
        can = rank == RANK_EXCLUDED ||
              (rank != RANK_WILD && masks->label_of_rank[rank] != NOT_MASKED);
    }
    for (uint32_t a = 0; can && a < graph->starts[graph->vertex_count]; a++) {
        can = masks->of_kind[arc_kind(graph->arcs[a])].relation != NOT_MASKED &&
              !(graph->arcs[a].kind_and_flags & ARC_REPEAT);
    }
    return can;
}

/* The first run of twins of each kind. */
static uint64_t twins_among(const Arc *arcs, const Arc *end, uint32_t first_vertex) {
    uint64_t twins = 0;
    uint32_t kind_taken = LODE_NONE;
    for (const Arc *arc = arcs; arc < end; arc++) {
        if (arc->kind_and_flags & ARC_TWIN) {
            uint64_t before = UINT64_C(1) << (arc[-1].target - first_vertex);
            if (arc_kind(*arc) != kind_taken || (twins & before)) {
                twins |= before | UINT64_C(1) << (arc->target - first_vertex);
                kind_taken = arc_kind(*arc);
            }
        }
    }
    return twins;
}

static void add_to_set(unsigned char *set, uint32_t vertex) {
    set[vertex / 8] |= (unsigned char)(1U << vertex % 8);
}

static void add_to_word(unsigned char *place, size_t word, uint32_t vertex) {
    add_to_set(place - word * sizeof(uint64_t), vertex);
}

void masks_add_record(Masks *masks, const GraphIndex *index, uint32_t record,
                      const LocalGraph *graph) {
    if (masks->places[record] == 0 || !can_be_masked(masks, graph)) {
        masks->places[record] = 0;
        return;
    }
    unsigned char *place = masks->bytes + masks->places[record], *entry = place;
    uint32_t first = index->records[record].first_vertex, width = mask_width(graph->vertex_count);
    uint32_t entry_size = mask_entry_size(masks->relation_count, width);
    for (uint32_t v = 0; v < graph->vertex_count; v++, entry += entry_size) {
        const Vertex *vertex = &graph->vertices[v];
        if (vertex->rank == RANK_EXCLUDED) {
            continue;
        }
        uint8_t label = entry[entry_size - 1] = masks->label_of_rank[vertex->rank];
        add_to_word(place, WORD_OF_ALL, v);
        add_to_word(place, (size_t)WORD_OF_LABELS + label, v);
        if (!vertex->mirrors_earlier) {
            add_to_word(place, WORD_OF_ORBITS, v);
        }
    }
    for (uint32_t a = 0; a < graph->starts[graph->vertex_count]; a++) {
        Arc arc = graph->arcs[a];
        uint32_t v = graph->sources[a];
        entry = place + (size_t)v * entry_size;
        add_to_set(entry + (size_t)masks->of_kind[arc_kind(arc)].relation * width,
                   arc.target - first);
        if (arc.kind_and_flags & ARC_TWIN) {
            for (uint64_t twins =
                     twins_among(graph->arcs + graph->starts[v], graph->arcs + a + 1, first);
                 twins; twins &= twins - 1) {
                add_to_set(entry + (size_t)masks->relation_count * width,
                           (uint32_t)__builtin_ctzll(twins));
            }
        }
    }
}
