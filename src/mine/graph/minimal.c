#include "mine/graph/minimal.h"

#include <string.h>

enum {
    STEPS_PER_POLL = 1 << 14
};

/* Another depth-first traversal of the last component, whose code so far equals the pattern's. */
typedef struct {
    const CodeVertex *vertices;
    const CodeEdge *edges;
    const Link *links;
    uint32_t *image;       /* by the code's numbering: the pattern vertex that has this number */
    uint32_t *number;      /* its inverse; LODE_NONE until a vertex is reached */
    uint32_t *untraversed; /* by pattern vertex: its degree less the edges traversed */
    uint32_t *traversed;   /* by edge */
    uint32_t *taken;       /* by position in the code: the link traversed there */
    uint32_t rightmost;
} Traversal;

bool minimal_scratch_reserve(MinimalScratch *scratch, DfsCode *code) {
    size_t numbers = 3 * ((size_t)code->vertex_count + 1) + 2 * ((size_t)code->edge_count + 1);
    return code_reserve(code) && VECTOR_RESERVE(code->index->spec.job, &scratch->numbers, numbers);
}

/* Whether the traversal could go on with a smaller tuple than the code's `edge`. */
static bool has_smaller_edge(const Traversal *t, CodeEdge edge) {
    bool forward = edge.from < edge.to;
    for (uint32_t deeper = t->rightmost; deeper != edge.from; deeper = t->vertices[deeper].parent) {
        if (t->untraversed[t->image[deeper]] > 0) {
            return true;
        }
    }
    uint64_t own = (uint64_t)(forward ? LODE_NONE : edge.to) << 32 | edge.kind;
    for (uint32_t l = t->vertices[t->image[edge.from]].first_link; l != LODE_NONE;
         l = t->links[l].next) {
        const Link *link = &t->links[l];
        if (!t->traversed[l / 2] && ((uint64_t)t->number[link->to] << 32 | link->kind) < own) {
            return true;
        }
    }
    return false;
}

/* The first link from `link` on that gives the same tuple as `edge`. */
static uint32_t find_equal_edge(const Traversal *t, CodeEdge edge, uint32_t link) {
    uint32_t number = edge.from < edge.to ? LODE_NONE : edge.to;
    while (link != LODE_NONE && (t->links[link].kind != edge.kind || t->traversed[link / 2] ||
                                 t->number[t->links[link].to] != number)) {
        link = t->links[link].next;
    }
    return link;
}

static void traverse(Traversal *t, uint32_t position, uint32_t link) {
    CodeEdge edge = t->edges[position];
    uint32_t to = t->links[link].to;
    t->taken[position] = link;
    t->traversed[link / 2] = true;
    t->untraversed[t->image[edge.from]]--;
    t->untraversed[to]--;
    if (edge.from < edge.to) {
        t->image[edge.to] = to;
        t->number[to] = t->rightmost = edge.to;
    }
}

/* Undoes the step at `position`, and returns the next link worth trying there. Parallel edges are
 * interchangeable, and so are leaves. */
static uint32_t retreat(Traversal *t, uint32_t position) {
    CodeEdge edge = t->edges[position];
    uint32_t link = t->taken[position], to = t->links[link].to;
    t->traversed[link / 2] = false;
    t->untraversed[t->image[edge.from]]++;
    t->untraversed[to]++;
    if (edge.from >= edge.to) {
        return LODE_NONE;
    }
    t->number[to] = LODE_NONE;
    t->rightmost--;
    bool leaf = t->vertices[to].degree == 1;
    do {
        link = find_equal_edge(t, edge, t->links[link].next);
    } while (link != LODE_NONE &&
             (t->links[link].to == to || (leaf && t->vertices[t->links[link].to].degree == 1)));
    return link;
}

/* The position at which a traversal from image[root] beats the code, or LODE_NONE.
 *
 * Two traversals that give the whole code differ by a symmetry of the pattern. So on finishing a
 * second one, all that lies past the point where it left the first has been seen already. */
static uint32_t find_smaller_code(Traversal *t, uint32_t first, uint32_t end, bool *finished_one,
                                  lode_job *job) {
    uint32_t position = first, shared = first, steps = 0;
    bool finished_here = false;
    for (;;) {
        uint32_t link = LODE_NONE;
        if (position < end) {
            CodeEdge edge = t->edges[position];
            if (has_smaller_edge(t, edge)) {
                return position;
            }
            link = find_equal_edge(t, edge, t->vertices[t->image[edge.from]].first_link);
        } else if (!*finished_one) {
            *finished_one = finished_here = true;
            shared = end;
        } else {
            while (position > shared + finished_here) {
                retreat(t, --position);
            }
        }
        while (link == LODE_NONE) {
            if (position == first) {
                return LODE_NONE;
            }
            link = retreat(t, --position);
            shared = MIN(shared, position);
        }
        traverse(t, position++, link);
        if (++steps % STEPS_PER_POLL == 0 && job_poll(job) != LODE_OK) {
            return first;
        }
    }
}

static Minimality test_last_component(const DfsCode *code, MinimalScratch *scratch) {
    size_t vertices = code->vertex_count, edges = code->edge_count;
    uint32_t *numbers = scratch->numbers.items;
    Traversal t = {.vertices = code->vertices.items,
                   .edges = code->edges.items,
                   .links = code->links.items,
                   .image = numbers,
                   .number = numbers + vertices,
                   .untraversed = numbers + 2 * vertices,
                   .traversed = numbers + 3 * vertices,
                   .taken = numbers + 3 * vertices + edges};
    uint32_t root = t.vertices[rightmost_vertex(code)].root;
    memset(t.traversed, 0, edges * sizeof *t.traversed);
    for (uint32_t v = root; v < vertices; v++) {
        t.number[v] = LODE_NONE;
        t.untraversed[v] = t.vertices[v].degree;
    }
    bool finished_one = false;
    for (uint32_t start = root; start < vertices; start++) {
        if (t.vertices[start].rank != t.vertices[root].rank) {
            continue;
        }
        t.image[root] = start;
        t.number[start] = t.rightmost = root;
        uint32_t position = find_smaller_code(&t, t.vertices[root].first_edge, code->edge_count,
                                              &finished_one, code->index->spec.job);
        if (position != LODE_NONE) {
            return position + 1 < edges ? NEVER_MINIMAL : NOT_MINIMAL_HERE;
        }
        t.number[start] = LODE_NONE;
    }
    return MINIMAL;
}

static Growth edge_within_component(CodeEdge edge, uint32_t root) {
    return (Growth){edge.from - root, edge.from < edge.to ? LODE_NONE : edge.to - root, edge.kind};
}

/* Components stand in the order of their codes, where a code comes before its own prefixes. So a
 * component that is in order was in order before its last edge too. */
static bool last_component_is_in_order(const DfsCode *code) {
    uint32_t root = code_vertex(code, rightmost_vertex(code))->root;
    if (root == 0) {
        return true;
    }
    uint32_t earlier_root = code_vertex(code, root - 1)->root;
    if (code_vertex(code, root)->rank != code_vertex(code, earlier_root)->rank) {
        return true;
    }
    uint32_t first = code_vertex(code, root)->first_edge;
    uint32_t earlier = code_vertex(code, earlier_root)->first_edge;
    for (uint32_t e = first; e < code->edge_count; e++, earlier++) {
        int order =
            earlier == first
                ? -1
                : growth_compare(edge_within_component(code->edges.items[e], root),
                                 edge_within_component(code->edges.items[earlier], earlier_root));
        if (order != 0) {
            return order > 0;
        }
    }
    return true;
}

bool dfs_code_is_plainly_not_minimal(const DfsCode *code, Growth growth) {
    if (code->vertex_count == 0) {
        return false;
    }
    const CodeVertex *root = code_root(code);
    uint32_t rank =
        growth_is_vertex(growth) ? growth.kind : index_kind(code->index, growth.kind)->to_rank;
    if (rank < root->rank) {
        return true;
    }
    if (growth_is_vertex(growth) || growth_is_backward(growth) ||
        root->first_edge == code->edge_count) {
        return false;
    }
    /* The traversal could have started with the new edge. */
    CodeEdge first = code->edges.items[root->first_edge];
    if (first.from < first.to &&
        ((code_vertex(code, growth.from)->rank == root->rank && growth.kind < first.kind) ||
         (rank == root->rank && code_reverse_kind(code, growth) < first.kind))) {
        return true;
    }
    /* Or taken it before the edge by which the rightmost path leaves its vertex. */
    uint32_t child = rightmost_vertex(code);
    while (child > growth.from && code_vertex(code, child)->parent != growth.from) {
        child = code_vertex(code, child)->parent;
    }
    return child > growth.from &&
           growth.kind < code->edges.items[code_vertex(code, child)->first_edge].kind;
}

Minimality dfs_code_is_minimal(DfsCode *code, Growth growth, MinimalScratch *scratch) {
    if (dfs_code_is_plainly_not_minimal(code, growth)) {
        return NEVER_MINIMAL;
    }
    if (growth_is_vertex(growth)) {
        return MINIMAL;
    }
    code_push(code, growth);
    Minimality verdict = test_last_component(code, scratch);
    if (verdict == MINIMAL && !last_component_is_in_order(code)) {
        verdict = NOT_MINIMAL_HERE;
    }
    code_pop(code, growth);
    return verdict;
}
