/* Zaki's TreeMiner, as it is taught: depth first over prefix classes, counting by joining scope
 * lists. The lists hold every embedding, so they grow fast where labels repeat. */
#include "mine/tree/classes.h"

typedef struct {
    ClassCursor *cursor;
    const Member *x;
    uint32_t floor;
    Pace pace;
    VECTOR(ScopeTriple) triples; /* of the join in hand */
    Numbers trees;
} Extender;

static bool has_earlier_match(const ScopeTriple *a, const ScopeTriple *b) {
    return a->record != b->record ? a->record < b->record : a->match && a->match < b->match;
}

static bool scopes_join(JoinKind kind, Scope x, Scope y) {
    return kind == JOIN_IN_SCOPE ? x.first < y.first && y.last <= x.last : x.last < y.first;
}

static bool add_triple(Extender *extender, uint32_t tree, ScopeTriple triple) {
    Numbers *trees = &extender->trees;
    bool counted = trees->count > 0 && trees->items[trees->count - 1] == tree;
    return (counted || VECTOR_PUSH(extender->pace.job, trees, tree)) &&
           VECTOR_PUSH(extender->pace.job, &extender->triples, triple);
}

/* Pairs each triple of x with those of y that have the same record and match. */
static bool scope_list_join(Extender *extender, ScopeJoin *join) {
    ScopeList xs = join->x->scopes, ys = join->y->scopes;
    const ScopeTriple *first = ys.items, *end = ys.items + ys.count;
    const uint32_t *tree = extender->x->trees;
    extender->triples.count = extender->trees.count = 0;
    for (const ScopeTriple *x = xs.items; x < xs.items + xs.count; x++) {
        tree += x > xs.items && x->record != x[-1].record;
        while (first < end && has_earlier_match(first, x)) {
            first++;
        }
        const ScopeTriple *y = first;
        for (; y < end && !has_earlier_match(x, y); y++) {
            join->comparisons++;
            if (scopes_join(join->kind, x->scope, y->scope) &&
                !add_triple(extender, *tree, (ScopeTriple){x, x->record, y->scope})) {
                return false;
            }
        }
        if (!pace_on(&extender->pace, (size_t)(y - first) + 1)) {
            return false;
        }
    }
    return pace_on(&extender->pace, ys.count);
}

static bool keep_element(Extender *extender, ClassElement element) {
    Arena *arena = &extender->cursor->arena;
    ScopeTriple *triples = ARENA_NEW(arena, ScopeTriple, element.scopes.count);
    uint32_t *trees = ARENA_NEW(arena, uint32_t, element.support);
    if (!triples || !trees) {
        return false;
    }
    for (size_t i = 0; i < extender->triples.count; i++) {
        triples[i] = extender->triples.items[i];
    }
    for (size_t i = 0; i < extender->trees.count; i++) {
        trees[i] = extender->trees.items[i];
    }
    element.scopes.items = triples;
    return VECTOR_PUSH(arena->job, &extender->cursor->members, (Member){element, trees, {0}});
}

/* Counts the element (y, position) of the new class. */
static bool join_element(Extender *extender, const ClassElement *y, JoinKind kind,
                         uint32_t position) {
    const ClassIndex *index = extender->cursor->index;
    ClassElement result = {.label = y->label, .position = position};
    ScopeJoin join = {.kind = kind, .x = &extender->x->element, .y = y, .result = &result};
    if (!scope_list_join(extender, &join)) {
        return false;
    }
    result.support = (uint32_t)extender->trees.count;
    result.scopes = (ScopeList){extender->triples.items, extender->triples.count};
    join.frequent = result.support >= extender->floor;
    if (index->observer.join) {
        index->observer.join(index->observer.context, &join);
    }
    return !class_keeps(index, result.support, extender->floor) || keep_element(extender, result);
}

/* Fills the class of the current pattern, prefix + x, from the class of its prefix. */
static bool extend_class(ClassCursor *cursor, uint32_t floor, PrefixClass *extension) {
    const TreeObserver *observer = &cursor->index->observer;
    const ClassFrame *frame = &cursor->frames.items[cursor->frames.count - 1];
    PrefixClass siblings = frame[-1].extension;
    Extender extender = {
        .cursor = cursor, .x = frame->member, .floor = floor, .pace.job = cursor->arena.job};
    const ClassElement *x = &extender.x->element;
    uint32_t x_position = (uint32_t)cursor->pattern.count - 1;
    bool done = true;
    for (uint32_t i = 0; done && i < siblings.count; i++) {
        const ClassElement *y = &siblings.members[i].element;
        if (y->support < floor) {
            continue;
        }
        ExtensionRule rule = extension_rule(x, y);
        if (observer->rule) {
            observer->rule(observer->context, x, y, rule);
        }
        done = (!rule_adds_child(rule) || join_element(&extender, y, JOIN_IN_SCOPE, x_position)) &&
               (!rule_adds_cousin(rule) || join_element(&extender, y, JOIN_OUT_SCOPE, y->position));
    }
    VECTOR_FREE(cursor->arena.job, &extender.triples);
    VECTOR_FREE(cursor->arena.job, &extender.trees);
    return done && class_seal(cursor->index, &cursor->members, &cursor->arena, extension);
}

static bool show_class(ClassCursor *cursor, PrefixClass shown, uint32_t floor) {
    const TreeObserver *observer = &cursor->index->observer;
    ClassElement *elements = ARENA_NEW(&cursor->arena, ClassElement, shown.count);
    if (!elements) {
        return false;
    }
    size_t count = 0;
    for (uint32_t i = 0; i < shown.count; i++) {
        if (shown.members[i].element.support >= floor) {
            elements[count++] = shown.members[i].element;
        }
    }
    observer->prefix_class(observer->context, &cursor->path.graph, elements, count);
    return true;
}

static lode_status expand(void *cursor, uint32_t floor, CandidateList *children) {
    ClassCursor *self = cursor;
    PrefixClass extension = {0};
    bool done = true;
    if (self->pattern.count == 0) {
        extension = self->index->singles;
    } else if (pattern_may_grow(&self->pattern, self->index->spec.space)) {
        done = extend_class(self, floor, &extension);
    }
    done = done && (!self->index->observer.prefix_class || show_class(self, extension, floor));
    TRY(status_of(self->arena.job, done));
    return classes_offer(self, extension, floor, children);
}

const Engine treeminer_engine = {
    .index_new = classes_index_new,
    .index_free = classes_index_free,
    .cursor_new = classes_cursor_new,
    .cursor_free = classes_cursor_free,
    .expand = expand,
    .push = classes_push,
    .pop = classes_pop,
    .holders = classes_holders,
    .best_extension = classes_best_extension,
};
