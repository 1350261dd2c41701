/* A graph is peeled from its leaves inwards, sorting siblings on the way. That settles a pattern
 * without rings; with them, only the ring core that remains needs a canonical labelling. */
#include "notation/outline.h"

#include "notation/ring_core.h"

#include <string.h>

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static inline int compare_heads(const OutlineNode *a, const OutlineNode *b) {
    if (a->height != b->height) {
        return ORDER(a->height, b->height);
    }
    if (a->points_down != b->points_down) {
        return ORDER(a->points_down, b->points_down);
    }
    if (a->size != b->size) {
        return ORDER(a->size, b->size);
    }
    return a->label != b->label ? ORDER(a->label, b->label) : ORDER(a->edge_label, b->edge_label);
}

int outline_compare(const OutlineNode *a, const OutlineNode *b) {
    const OutlineNode *top = a;
    for (;;) {
        int order = compare_heads(a, b);
        if (order != 0) {
            return order;
        }
        const OutlineNode *next_a = a->child, *next_b = b->child;
        for (; !next_a && !next_b; a = a->parent, b = b->parent) {
            if (a == top) {
                return 0;
            }
            next_a = a->sibling;
            next_b = b->sibling;
        }
        if (!next_a || !next_b) {
            return next_a ? 1 : -1;
        }
        a = next_a;
        b = next_b;
    }
}

/* Merge sort of two or more siblings. */
static OutlineNode *sorted(OutlineNode *list) {
    OutlineNode *middle = list;
    for (const OutlineNode *ahead = list->sibling; ahead && ahead->sibling;) {
        middle = middle->sibling;
        ahead = ahead->sibling->sibling;
    }
    OutlineNode *right = middle->sibling;
    middle->sibling = NULL;
    OutlineNode *left = list->sibling ? sorted(list) : list;
    right = right && right->sibling ? sorted(right) : right;

    OutlineNode *first = NULL, **link = &first;
    while (left && right) {
        OutlineNode **least = outline_compare(left, right) <= 0 ? &left : &right;
        *link = *least;
        link = &(*least)->sibling;
        *least = *link;
    }
    *link = left ? left : right;
    return first;
}

static inline void sort_children(OutlineNode *node) {
    if (node->child && node->child->sibling) {
        node->child = sorted(node->child);
    }
}

static inline void adopt(OutlineNode *parent, OutlineNode *child) {
    child->parent = parent;
    child->sibling = parent->child;
    parent->child = child;
}

static OutlineNode *new_nodes(const lode_graph *pattern, Arena *arena) {
    OutlineNode *nodes = ARENA_NEW(arena, OutlineNode, pattern->vertex_count);
    for (uint32_t v = 0; nodes && v < pattern->vertex_count; v++) {
        nodes[v] = (OutlineNode){.label = pattern->labels[v]};
    }
    return nodes;
}

OutlineNode *outline_of_tree(const lode_graph *pattern, bool ordered, Arena *arena) {
    OutlineNode *nodes = new_nodes(pattern, arena);
    for (uint32_t v = pattern->vertex_count; nodes && v-- > 0;) {
        if (!ordered) {
            sort_children(&nodes[v]);
        }
        if (v > 0) {
            adopt(&nodes[pattern->edges[v - 1].from], &nodes[v]);
        }
    }
    return nodes;
}

/* A vertex during peeling. The exclusive or of its edges' numbers is a leaf's last edge. */
typedef struct {
    uint32_t degree, edges;
} Remainder;

typedef struct {
    const lode_graph *pattern;
    bool directed;
    OutlineNode *nodes;
    Remainder *remainders;
    uint32_t *peeled; /* lowest first */
    uint32_t peeled_count;
} Peeling;

static inline void hang(OutlineNode *parent, OutlineNode *child, lode_label label, bool down) {
    adopt(parent, child);
    child->edge_label = label;
    child->points_down = down;
    parent->height = MAX(parent->height, child->height + 1);
    parent->size += child->size + 1;
}

/* Returns the centre of a pattern without rings, and otherwise NULL. */
static OutlineNode *peel(Peeling *peeling) {
    const lode_graph *pattern = peeling->pattern;
    Remainder *remainders = peeling->remainders;
    uint32_t count = 0;
    for (uint32_t v = 0; v < pattern->vertex_count; v++) {
        peeling->peeled[count] = v;
        count += remainders[v].degree == 1;
    }
    for (uint32_t next = 0; next < count; next++) {
        uint32_t v = peeling->peeled[next];
        const lode_edge *edge = &pattern->edges[remainders[v].edges];
        uint32_t u = edge->from ^ edge->to ^ v;
        OutlineNode *leaf = &peeling->nodes[v], *inner = &peeling->nodes[u];
        bool down = peeling->directed && edge->to == v;
        sort_children(leaf);
        if (remainders[u].degree == 1) {
            /* The last edge. If both its ends are central, the one to be written first hangs. */
            sort_children(inner);
            if (leaf->height == inner->height &&
                (peeling->directed ? down : outline_compare(leaf, inner) > 0)) {
                hang(leaf, inner, edge->label, false);
                return leaf;
            }
            hang(inner, leaf, edge->label, down);
            sort_children(inner);
            return inner;
        }
        hang(inner, leaf, edge->label, down);
        remainders[u].edges ^= remainders[v].edges;
        peeling->peeled[count] = u;
        count += --remainders[u].degree == 1;
    }
    peeling->peeled_count = count;
    return NULL;
}

static OutlineNode **tallest_child(OutlineNode *node) {
    OutlineNode **tallest = &node->child;
    for (OutlineNode **link = tallest; *link; link = &(*link)->sibling) {
        tallest = (*link)->height > (*tallest)->height ? link : tallest;
    }
    return tallest;
}

/* Takes out the child that the text should start in, if there is one that suits. */
static OutlineNode *detach_lead(OutlineNode *node) {
    OutlineNode **link = tallest_child(node), *lead = *link;
    if (lead) {
        *link = lead->sibling;
    }
    return lead;
}

/* People start at the end of a long chain, not in its middle. Turns the path from `node` down to a
 * deepest leaf upside down, with `root` as the last child at its other end. */
static OutlineNode *start_from_leaf(OutlineNode *root, OutlineNode *node) {
    while (node) {
        OutlineNode *next = detach_lead(node), **last = &node->child;
        while (*last) {
            last = &(*last)->sibling;
        }
        *last = root;
        root->parent = node;
        root->sibling = NULL;
        root->edge_label = node->edge_label;
        root->points_down = !node->points_down;
        root = node;
        node = next;
    }
    root->parent = root->sibling = NULL;
    return root;
}

/* Gives each core vertex a hash of all that hangs from it. */
static bool gather_core(const Peeling *peeling, const Spellings *spellings, Arena *arena,
                        RingCore *core) {
    const lode_graph *pattern = peeling->pattern;
    OutlineNode *nodes = peeling->nodes;
    uint64_t *hashes = ARENA_NEW(arena, uint64_t, pattern->vertex_count);
    core->nodes = ARENA_NEW(arena, OutlineNode *, pattern->vertex_count);
    core->edges = ARENA_NEW(arena, CoreEdge, pattern->edge_count);
    if (!hashes || !core->nodes || !core->edges) {
        return false;
    }
    for (uint32_t v = 0; v < pattern->vertex_count; v++) {
        hashes[v] = vertex_spelling(spellings, nodes[v].label)->hash;
    }
    for (uint32_t i = 0; i < peeling->peeled_count; i++) {
        const OutlineNode *node = &nodes[peeling->peeled[i]];
        uint64_t edge = edge_spelling(spellings, node->edge_label)->hash + node->points_down;
        hashes[node->parent - nodes] += scramble(hashes[node - nodes] + 3 * edge);
    }
    for (uint32_t v = 0; v < pattern->vertex_count; v++) {
        if (!nodes[v].parent) {
            sort_children(&nodes[v]);
            nodes[v].number = core->count;
            hashes[core->count] = scramble(hashes[v]);
            core->nodes[core->count++] = &nodes[v];
        }
    }
    for (uint32_t e = 0; e < pattern->edge_count; e++) {
        const lode_edge *edge = &pattern->edges[e];
        const OutlineNode *from = &nodes[edge->from], *to = &nodes[edge->to];
        core->edges[core->edge_count] = (CoreEdge){from->number, to->number, edge->label,
                                                   edge_spelling(spellings, edge->label)->hash};
        core->edge_count += !from->parent & !to->parent;
    }
    core->colours = hashes;
    return true;
}

/* The tallest branch leads into the rings. Failing one, the text starts beside a fork, so that it
 * goes round a whole ring before it comes to that. */
static uint32_t core_entry(const Peeling *peeling, const RingCore *core) {
    uint32_t *merits = peeling->peeled, entry = 0; /* the order of peeling has done its work */
    for (uint32_t v = 0; v < core->count; v++) {
        bool forks = peeling->remainders[core->nodes[v] - peeling->nodes].degree > 2;
        merits[v] = core->nodes[v]->height * 4 + (forks ? 0 : 2);
    }
    for (uint32_t e = 0; e < core->edge_count && peeling->peeled_count == 0; e++) {
        merits[core->edges[e].from] |= merits[core->edges[e].to] < 2;
        merits[core->edges[e].to] |= merits[core->edges[e].from] < 2;
    }
    for (uint32_t v = 1; v < core->count; v++) {
        if (merits[v] > merits[entry] ||
            (merits[v] == merits[entry] && core->colours[v] < core->colours[entry])) {
            entry = v;
        }
    }
    return entry;
}

OutlineNode *outline_of_graph(const lode_graph *pattern, bool directed, const Spellings *spellings,
                              Arena *arena, OutlineNode **nodes) {
    Peeling peeling = {.pattern = pattern, .directed = directed};
    *nodes = peeling.nodes = new_nodes(pattern, arena);
    peeling.remainders = ARENA_NEW(arena, Remainder, pattern->vertex_count);
    peeling.peeled = ARENA_NEW(arena, uint32_t, pattern->vertex_count + 1);
    if (!peeling.nodes || !peeling.remainders || !peeling.peeled) {
        return NULL;
    }
    if (pattern->edge_count == 0) {
        return peeling.nodes;
    }
    memset(peeling.remainders, 0, pattern->vertex_count * sizeof(Remainder));
    for (uint32_t e = 0; e < pattern->edge_count; e++) {
        Remainder *from = &peeling.remainders[pattern->edges[e].from];
        Remainder *to = &peeling.remainders[pattern->edges[e].to];
        *from = (Remainder){from->degree + 1, from->edges ^ e};
        *to = (Remainder){to->degree + 1, to->edges ^ e};
    }
    OutlineNode *centre = peel(&peeling);
    if (centre) {
        return start_from_leaf(centre, detach_lead(centre));
    }
    RingCore core = {.directed = directed};
    if (!gather_core(&peeling, spellings, arena, &core) || !ring_core_colour(&core, arena)) {
        return NULL;
    }
    uint32_t entry = core_entry(&peeling, &core);
    OutlineNode *lead = detach_lead(core.nodes[entry]);
    return ring_core_span(&core, entry, arena) ? start_from_leaf(core.nodes[entry], lead) : NULL;
}
