#include "mine/graph/code.h"

bool code_reserve(DfsCode *code) {
    lode_job *job = code->index->spec.job;
    size_t edges = (size_t)code->edge_count + 1;
    return VECTOR_RESERVE(job, &code->vertices, (size_t)code->vertex_count + 1) &&
           VECTOR_RESERVE(job, &code->edges, edges) && VECTOR_RESERVE(job, &code->links, 2 * edges);
}

uint32_t code_reverse_kind(const DfsCode *code, Growth growth) {
    const GraphIndex *index = code->index;
    KindKey key = index_kind(index, growth.kind)->key;
    key.to_label = index->table.label_of_rank[code_vertex(code, growth.from)->rank];
    key.reversed ^= index->spec.space->directed;
    return kind_find(&index->table, key);
}

static void link_up(DfsCode *code, uint32_t link, uint32_t from, uint32_t to, uint32_t kind) {
    CodeVertex *vertex = &code->vertices.items[from];
    code->links.items[link] = (Link){to, kind, vertex->first_link};
    vertex->first_link = link;
    vertex->degree += 1 + (from == to);
}

static void unlink_last(DfsCode *code, uint32_t from) {
    CodeVertex *vertex = &code->vertices.items[from];
    const Link *link = &code->links.items[vertex->first_link];
    vertex->first_link = link->next;
    vertex->degree -= 1 + (from == link->to);
}

void code_push(DfsCode *code, Growth growth) {
    uint32_t to = growth.to, edge = code->edge_count;
    if (!growth_is_backward(growth)) {
        bool root = growth_is_vertex(growth);
        to = code->vertex_count++;
        code->vertices.items[to] =
            (CodeVertex){.rank = root ? growth.kind : index_kind(code->index, growth.kind)->to_rank,
                         .parent = growth.from,
                         .root = root ? to : code_vertex(code, growth.from)->root,
                         .first_edge = edge,
                         .first_link = LODE_NONE};
        if (root) {
            code->component_count++;
            return;
        }
    }
    code->edges.items[code->edge_count++] = (CodeEdge){growth.from, to, growth.kind};
    link_up(code, 2 * edge, growth.from, to, growth.kind);
    if (to != growth.from) {
        link_up(code, 2 * edge + 1, to, growth.from, code_reverse_kind(code, growth));
    }
}

void code_pop(DfsCode *code, Growth growth) {
    if (growth_is_vertex(growth)) {
        code->component_count--;
    } else {
        CodeEdge edge = code->edges.items[--code->edge_count];
        unlink_last(code, edge.from);
        if (edge.to != edge.from) {
            unlink_last(code, edge.to);
        }
    }
    code->vertex_count -= !growth_is_backward(growth);
}

void code_free(DfsCode *code) {
    lode_job *job = code->index->spec.job;
    VECTOR_FREE(job, &code->vertices);
    VECTOR_FREE(job, &code->edges);
    VECTOR_FREE(job, &code->links);
}

uint32_t code_edges_between(const DfsCode *code, uint32_t from, uint32_t to, uint32_t kind) {
    uint32_t count = 0;
    for (uint32_t l = code_vertex(code, from)->first_link; l != LODE_NONE;
         l = code->links.items[l].next) {
        const Link *link = &code->links.items[l];
        count += link->to == to && (kind == LODE_NONE || link->kind == kind);
    }
    return count;
}

bool code_within_limits(const DfsCode *code, Growth growth) {
    const lode_space *space = code->index->spec.space;
    bool first_vertex = code->vertex_count == 0;
    if (!first_vertex && code->edge_count >= space->max_edges) {
        return false;
    }
    if (!growth_is_backward(growth) && code->vertex_count >= space->max_vertices) {
        return false;
    }
    if (growth_is_vertex(growth)) {
        return first_vertex || (code->component_count < space->components && space->max_degree > 0);
    }
    const CodeVertex *from = code_vertex(code, growth.from);
    if (from->degree + (growth.from == growth.to) >= space->max_degree) {
        return false;
    }
    if (!growth_is_backward(growth)) {
        return true;
    }
    const CodeVertex *to = code_vertex(code, growth.to);
    return to->degree < space->max_degree && !(space->acyclic && from->root == to->root);
}

static int compare_numbers(uint32_t a, uint32_t b) {
    return (a > b) - (a < b);
}

/* Backward edges and loops come first, by the vertex that they return to; then forward edges, from
 * the deepest vertex up; then new components. */
int growth_compare(Growth a, Growth b) {
    if (a.to != b.to) {
        return compare_numbers(a.to, b.to);
    }
    return a.from != b.from ? compare_numbers(b.from + 1, a.from + 1)
                            : compare_numbers(a.kind, b.kind);
}

Step growth_as_step(const DfsCode *code, Growth growth) {
    const lode_label *label_of_rank = code->index->table.label_of_rank;
    if (growth_is_vertex(growth)) {
        return step_of_vertex(label_of_rank[growth.kind]);
    }
    KindKey key = index_kind(code->index, growth.kind)->key;
    return (Step){.from = growth.from,
                  .to = growth_is_backward(growth) ? growth.to : code->vertex_count,
                  .from_label = label_of_rank[code_vertex(code, growth.from)->rank],
                  .edge_label = key.edge_label,
                  .to_label = key.to_label,
                  .reversed = key.reversed};
}
