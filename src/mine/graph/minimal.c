#include "mine/graph/minimal.h"

enum {
    STEPS_PER_POLL = 1 << 14
};

/* A depth-first traversal of the last component, whose code so far equals the pattern's. */
typedef struct {
    const CodeVertex *vertices;
    const CodeEdge *edges;
    const Link *links;
    uint32_t root, vertex_count, edge_count;
    uint32_t *image;     /* by the code's numbering: the pattern vertex that has this number */
    uint32_t *number;    /* its inverse; LODE_NONE until a vertex is reached */
    uint32_t *traversed; /* by edge */
    uint32_t *taken;     /* by position in the code: the link traversed there */
    uint32_t *ties;      /* a stack of the positions where another link may be as good */
    uint32_t *finished;  /* by number: some way has matched the whole branch that starts there */
    uint32_t rightmost;
    uint64_t watched;
    lode_job *job;
} Traversal;

bool minimal_scratch_reserve(MinimalScratch *scratch, DfsCode *code) {
    size_t numbers = 3 * ((size_t)code->vertex_count + code->edge_count + 2);
    return code_reserve(code) && VECTOR_RESERVE(code->index->spec.job, &scratch->numbers, numbers);
}

static uint64_t vertex_bit(uint32_t vertex) {
    return UINT64_C(1) << vertex % 64;
}

/* Orders the edges that leave one vertex: backward ones by their end, then forward ones. */
static uint64_t tuple_key(uint32_t to_number, uint32_t kind) {
    return (uint64_t)to_number << 32 | kind;
}

static uint64_t edge_key(CodeEdge edge) {
    return tuple_key(edge.from < edge.to ? LODE_NONE : edge.to, edge.kind);
}

static uint64_t link_key(const Traversal *t, uint32_t link) {
    uint64_t key = tuple_key(t->number[t->links[link].to], t->links[link].kind);
    return key | -(uint64_t)t->traversed[link / 2];
}

/* What the edges at one vertex offer, against the key of the code's own edge. */
typedef struct {
    bool smaller;
    uint32_t equal_count, first_equal;
    uint32_t left_behind; /* the first vertex of the branch that ends here, or LODE_NONE */
} Offer;

static Offer offer_at(Traversal *t, uint32_t vertex, uint64_t own) {
    Offer offer = {false, 0, LODE_NONE, LODE_NONE};
    t->watched |= vertex_bit(vertex);
    for (uint32_t l = t->vertices[vertex].first_link; l != LODE_NONE; l = t->links[l].next) {
        uint64_t key = link_key(t, l);
        offer.smaller |= key < own;
        offer.first_equal = offer.equal_count == 0 ? l : offer.first_equal;
        offer.equal_count += key == own;
    }
    return offer;
}

/* Any edge at a deeper vertex of the rightmost path comes before those at `edge.from`. */
static Offer next_offer(Traversal *t, CodeEdge edge) {
    uint32_t left_behind = LODE_NONE;
    for (uint32_t deeper = t->rightmost; deeper != edge.from; deeper = t->vertices[deeper].parent) {
        if (offer_at(t, t->image[deeper], UINT64_MAX).smaller) {
            return (Offer){.smaller = true};
        }
        left_behind = deeper;
    }
    Offer offer = offer_at(t, t->image[edge.from], edge_key(edge));
    offer.left_behind = left_behind;
    return offer;
}

static void traverse(Traversal *t, uint32_t position, uint32_t link) {
    CodeEdge edge = t->edges[position];
    t->taken[position] = link;
    t->traversed[link / 2] = true;
    if (edge.from < edge.to) {
        t->image[edge.to] = t->links[link].to;
        t->number[t->links[link].to] = t->rightmost = edge.to;
    }
}

static void retreat(Traversal *t, uint32_t position) {
    uint32_t link = t->taken[position];
    t->traversed[link / 2] = false;
    if (t->edges[position].from < t->edges[position].to) {
        t->number[t->links[link].to] = LODE_NONE;
        t->rightmost--;
    }
}

static uint32_t links_like(const Traversal *t, uint32_t vertex, uint32_t to, uint32_t kind) {
    uint32_t count = 0;
    for (uint32_t l = t->vertices[vertex].first_link; l != LODE_NONE; l = t->links[l].next) {
        count += t->links[l].to == to && t->links[l].kind == kind;
    }
    return count;
}

/* Whether swapping two vertices of one label is a symmetry of the pattern. */
static bool are_twins(Traversal *t, uint32_t a, uint32_t b) {
    if (t->vertices[a].degree != t->vertices[b].degree) {
        return false;
    }
    for (uint32_t l = t->vertices[a].first_link; l != LODE_NONE; l = t->links[l].next) {
        Link link = t->links[l];
        uint32_t swapped = link.to == a ? b : link.to == b ? a : link.to;
        if (links_like(t, b, swapped, link.kind) != links_like(t, a, link.to, link.kind)) {
            return false;
        }
    }
    t->watched |= vertex_bit(a) | vertex_bit(b);
    return true;
}

/* The first link from `link` on that ties with the code's forward edge at `position`, and leads
 * neither to a twin of the vertex just tried nor to one of an earlier link's. */
static uint32_t next_tie(Traversal *t, uint32_t position, uint32_t link) {
    CodeEdge edge = t->edges[position];
    uint32_t tried = t->links[t->taken[position]].to,
             first = t->vertices[t->image[edge.from]].first_link;
    uint64_t key = edge_key(edge);
    for (; link != LODE_NONE && edge.from < edge.to; link = t->links[link].next) {
        uint32_t to = t->links[link].to;
        bool seen = link_key(t, link) != key || to == tried || are_twins(t, tried, to);
        for (uint32_t earlier = first; !seen && earlier != link; earlier = t->links[earlier].next) {
            seen = link_key(t, earlier) == key && are_twins(t, t->links[earlier].to, to);
        }
        if (!seen) {
            return link;
        }
    }
    return LODE_NONE;
}

/* A branch that has matched to its end is a copy of the code's own, which is minimal. So the ties
 * inside it can do no better, and a second way to match it is a mirror image of the first. Returns
 * whether this is the first. */
static bool finish_branch(Traversal *t, uint32_t branch, uint32_t *tie_count) {
    while (*tie_count > 0 && t->edges[t->ties[*tie_count - 1]].from >= branch) {
        --*tie_count;
    }
    return t->finished[branch]++ == 0;
}

/* Tries every way on from `first`. Returns the position at which one beats the code, or LODE_NONE.
 * One that gives the whole code is the image of the code's own traversal under a symmetry, and so
 * is every other way on from here: the other rivals stand for those. */
static uint32_t find_smaller_code(Traversal *t, uint32_t first) {
    uint32_t tie_count = 0;
    for (uint32_t position = first, steps = 1; position < t->edge_count; position++) {
        Offer offer = next_offer(t, t->edges[position]);
        if (offer.smaller) {
            return position;
        }
        if (offer.left_behind != LODE_NONE && !finish_branch(t, offer.left_behind, &tie_count)) {
            offer.equal_count = 0;
        }
        t->finished[t->rightmost + 1] = 0;
        t->ties[tie_count] = position;
        tie_count += offer.equal_count > 1;
        uint32_t link = offer.equal_count > 0 ? offer.first_equal : LODE_NONE;
        while (link == LODE_NONE) {
            if (tie_count == 0 || (++steps % STEPS_PER_POLL == 0 && job_poll(t->job) != LODE_OK)) {
                return LODE_NONE;
            }
            while (position > t->ties[tie_count - 1]) {
                retreat(t, --position);
            }
            link = next_tie(t, position, t->links[t->taken[position]].next);
            tie_count -= link == LODE_NONE;
        }
        traverse(t, position, link);
    }
    t->watched = UINT64_MAX;
    return LODE_NONE;
}

/* Sets the traversal to the code's own, as far as `vertex_count` vertices and `position`. */
static void follow_code(Traversal *t, uint32_t vertex_count, uint32_t position) {
    for (uint32_t v = t->root; v < t->vertex_count; v++) {
        t->image[v] = v;
        t->finished[v] = 1;
        t->number[v] = v < vertex_count ? v : LODE_NONE;
    }
    for (uint32_t e = t->vertices[t->root].first_edge; e < t->edge_count; e++) {
        t->traversed[e] = e < position;
    }
    t->rightmost = vertex_count - 1;
}

/* The position at which the rival beats the code, or LODE_NONE. */
static uint32_t run_rival(Traversal *t, Rival *rival) {
    uint32_t beaten = LODE_NONE;
    if (rival->start != LODE_NONE) {
        follow_code(t, t->root, 0);
        t->image[t->root] = rival->start;
        t->number[rival->start] = t->rightmost = t->root;
        t->watched = 0;
        beaten = find_smaller_code(t, t->vertices[t->root].first_edge);
    } else {
        CodeEdge edge = t->edges[rival->tie];
        follow_code(t, edge.to, rival->tie);
        t->watched = vertex_bit(edge.from);
        t->taken[rival->tie] = 2 * rival->tie;
        for (uint32_t link = t->vertices[edge.from].first_link;
             beaten == LODE_NONE && (link = next_tie(t, rival->tie, link)) != LODE_NONE;
             link = t->links[link].next) {
            if (t->links[link].to != edge.to) {
                traverse(t, rival->tie, link);
                beaten = find_smaller_code(t, rival->tie + 1);
                follow_code(t, edge.to, rival->tie);
            }
        }
    }
    rival->watched = t->watched;
    return beaten;
}

static void add_tie(Rival *rivals, uint32_t *count, uint32_t position) {
    for (uint32_t r = 0; r < *count; r++) {
        if (rivals[r].tie == position) {
            return;
        }
    }
    rivals[(*count)++] = (Rival){LODE_NONE, position, UINT64_MAX};
}

/* Sets the new edge, by `link`, against the edges by which the code left the same vertex. Returns
 * true if the code should have taken it sooner. */
static bool outranks_earlier_edge(const Traversal *t, uint32_t link, Rival *rivals,
                                  uint32_t *count) {
    const Link *new = &t->links[link];
    for (uint32_t l = new->next; l != LODE_NONE; l = t->links[l].next) {
        if (l % 2 == 1) {
            continue;
        }
        CodeEdge edge = t->edges[l / 2];
        bool forward = edge.from < edge.to,
             reached = new->to <= (forward ? edge.to - 1 : edge.from);
        uint64_t key = tuple_key(reached ? new->to : LODE_NONE, new->kind);
        if (key < edge_key(edge)) {
            return true;
        }
        if (key == edge_key(edge) && forward) {
            add_tie(rivals, count, l / 2);
        }
    }
    return false;
}

/* `rivals` has room for those that the last edge brings. */
static Minimality test_last_edge(const DfsCode *code, Rival *rivals, uint32_t *count,
                                 MinimalScratch *scratch) {
    size_t vertices = code->vertex_count, edges = code->edge_count;
    uint32_t *numbers = scratch->numbers.items, last = code->edge_count - 1;
    CodeEdge edge = code->edges.items[last];
    Traversal t = {.vertices = code->vertices.items,
                   .edges = code->edges.items,
                   .links = code->links.items,
                   .root = code_vertex(code, edge.from)->root,
                   .vertex_count = code->vertex_count,
                   .edge_count = code->edge_count,
                   .image = numbers,
                   .number = numbers + vertices,
                   .traversed = numbers + 2 * vertices,
                   .taken = numbers + 2 * vertices + edges,
                   .ties = numbers + 2 * vertices + 2 * edges,
                   .finished = numbers + 2 * vertices + 3 * edges,
                   .job = code->index->spec.job};
    if (outranks_earlier_edge(&t, 2 * last, rivals, count) ||
        (edge.to < edge.from && outranks_earlier_edge(&t, 2 * last + 1, rivals, count))) {
        return NEVER_MINIMAL;
    }
    if (edge.from < edge.to && t.vertices[edge.to].rank == t.vertices[t.root].rank) {
        rivals[(*count)++] = (Rival){edge.to, LODE_NONE, UINT64_MAX};
    }
    uint64_t ends = vertex_bit(edge.from) | vertex_bit(edge.to);
    for (uint32_t r = 0; r < *count; r++) {
        uint32_t beaten = rivals[r].watched & ends ? run_rival(&t, &rivals[r]) : LODE_NONE;
        if (beaten != LODE_NONE) {
            return beaten < last ? NEVER_MINIMAL : NOT_MINIMAL_HERE;
        }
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
    /* The traversal could have taken the new edge before the last one that left its vertex. */
    uint32_t latest = code_vertex(code, growth.from)->first_link;
    CodeEdge sibling = code->edges.items[latest / 2];
    if (sibling.from == growth.from && sibling.from < sibling.to && growth.kind < sibling.kind) {
        return true;
    }
    /* Or started with it. */
    CodeEdge first = code->edges.items[root->first_edge];
    return first.from < first.to &&
           ((code_vertex(code, growth.from)->rank == root->rank && growth.kind < first.kind) ||
            (rank == root->rank && code_reverse_kind(code, growth) < first.kind));
}

Minimality dfs_code_is_minimal(DfsCode *code, Growth growth, Rivals *rivals,
                               MinimalScratch *scratch, Arena *arena) {
    if (growth_is_vertex(growth)) {
        *rivals = (Rivals){0};
        return MINIMAL;
    }
    uint32_t count = rivals->count;
    size_t room = (size_t)count + 1 + code_vertex(code, growth.from)->degree +
                  (growth_is_backward(growth) ? code_vertex(code, growth.to)->degree : 0);
    Rival *new_rivals = ARENA_NEW(arena, Rival, room);
    if (!new_rivals) {
        return NEVER_MINIMAL;
    }
    for (uint32_t r = 0; r < count; r++) {
        new_rivals[r] = rivals->items[r];
    }
    code_push(code, growth);
    Minimality verdict = test_last_edge(code, new_rivals, &count, scratch);
    if (verdict == MINIMAL && !last_component_is_in_order(code)) {
        verdict = NOT_MINIMAL_HERE;
    }
    code_pop(code, growth);
    *rivals = (Rivals){new_rivals, verdict == MINIMAL ? count : 0};
    arena_trim(arena, new_rivals, rivals->count * sizeof(Rival));
    return verdict;
}
