/* Early termination by survey. A branch is barren if some node can be inserted into every embedding
 * of the pattern, at a place that no descendant can use or disturb: then it can be inserted into
 * every descendant too, at no loss of support. */
#include "mine/tree/closure.h"

#include <string.h>

/* Looking further costs more than it finds. */
enum {
    MOST_ANCESTORS = 32,
    MOST_NESTING = 32
};

typedef struct {
    Closure *closure;
    /* No limit can stop a pattern in these trees from growing. Otherwise only finished subtrees
     * are tried, whose shape no descendant changes. */
    bool unbounded;
} Proof;

/* An insertion must occur in each visit to its site: under a pattern node, or above one. */
static uint32_t *visits_to(const Closure *closure, uint32_t node, bool above) {
    return &closure->visits.items[2 * node + above];
}

static void begin_visit(Closure *closure, uint32_t node, bool above) {
    closure->visit++;
    closure->admits = ++*visits_to(closure, node, above) == 1;
}

static bool is_inside(const Survey *survey, uint32_t node, uint32_t outer) {
    return node < survey->forest->nodes[outer].after;
}

/* Its children can be placed afresh within its image, whatever grows elsewhere. */
static void visit_finished_node(Closure *closure, uint32_t node, uint32_t image) {
    Survey *survey = &closure->survey;
    begin_visit(closure, node, false);
    if (survey->nodes[node].is_sought) {
        survey_insertions_in(survey, node, survey->nodes[node].group_count,
                             survey->forest->nodes[image].room);
    }
}

/* Unordered: what fits in an inner image fits in an outer one. */
static void visit_innermost_images(Closure *closure, uint32_t node) {
    NodeList images = closure->survey.nodes[node].images;
    for (uint32_t i = 0; i < images.count; i++) {
        if (i + 1 == images.count ||
            !is_inside(&closure->survey, images.items[i + 1], images.items[i])) {
            visit_finished_node(closure, node, images.items[i]);
        }
    }
}

/* Ordered: any embedding can have the finished subtrees under a path node moved as far left as they
 * go, so only those images count. Descendants leave alone all that is left of the earliest image of
 * the last child. */
static void visit_left_of_path(const Proof *proof, uint32_t node, uint32_t image) {
    Survey *survey = &proof->closure->survey;
    const Node *nodes = survey->forest->nodes;
    const PatternNode *pattern = survey->pattern->items;
    uint32_t *images = proof->closure->images.items, last = pattern[node].last_child;
    images[node] = image;
    for (uint32_t next = node + 1; next <= last; next++) {
        uint32_t sibling = pattern[next].left_sibling;
        uint32_t position = sibling == LODE_NONE ? nodes[images[pattern[next].parent]].room.first
                                                 : nodes[images[sibling]].after;
        NodeList matches = survey->nodes[next].matches;
        uint32_t at = node_list_rank(matches, position);
        while (next < last && at + 1 < matches.count &&
               is_inside(survey, matches.items[at + 1], matches.items[at])) {
            at++;
        }
        images[next] = matches.items[at];
        if (next < last) {
            visit_finished_node(proof->closure, next, images[next]);
        }
    }
    if (proof->unbounded && survey->nodes[node].is_sought) {
        begin_visit(proof->closure, node, false);
        survey_insertions_in(survey, node, survey->nodes[node].group_count - 1,
                             (Range){nodes[image].room.first, images[last]});
    }
}

/* Unordered: descendants add no child with a smaller label than the last child's, so a spare child
 * in the tree with such a label stays spare. If embedded it must be a leaf, or it could be in the
 * way. Both the tree's children and the pattern's ascend by label. */
static void insert_smaller_child(Survey *survey, uint32_t node, Range room) {
    const Node *nodes = survey->forest->nodes;
    const uint32_t *labels = survey->forest->labels;
    const PatternNode *pattern = survey->pattern->items;
    const SiblingGroup *group = survey->nodes[node].groups;
    uint32_t limit = pattern[pattern[node].last_child].label;
    for (uint32_t child = room.first; child < room.end && labels[child] < limit;) {
        uint32_t label = labels[child], offered = 0, needed = 0;
        for (; child < room.end && labels[child] == label; child = nodes[child].after) {
            offered += nodes[child].after == child + 1;
        }
        for (; pattern[group->node].label <= label; group++) {
            needed += pattern[group->node].label == label ? group->needed : 0;
        }
        if (offered > needed) {
            survey_report(survey, node, 0, label);
        }
    }
}

/* False if it has too many images inside one another to visit. */
static bool visit_path_node(const Proof *proof, uint32_t node) {
    Survey *survey = &proof->closure->survey;
    const lode_space *space = survey->forest->space;
    NodeList images = survey->nodes[node].images;
    for (uint32_t i = 0, outer = 0; i < images.count; i++) {
        outer = is_inside(survey, images.items[i], images.items[outer]) ? outer : i;
        /* Any embedding can have its root moved to the outermost image. */
        if (node == 0 && outer != i) {
            continue;
        }
        if (i - outer > MOST_NESTING) {
            return false;
        }
        if (space->ordered) {
            visit_left_of_path(proof, node, images.items[i]);
            continue;
        }
        begin_visit(proof->closure, node, false);
        if (proof->unbounded) {
            insert_smaller_child(survey, node, survey->forest->nodes[images.items[i]].room);
        }
    }
    return true;
}

static void visit_above_root(Closure *closure) {
    Survey *survey = &closure->survey;
    const Forest *forest = survey->forest;
    NodeList images = survey->nodes[0].images;
    for (uint32_t i = 0; i < images.count; i = survey_next_outermost(survey, images, i)) {
        begin_visit(closure, 0, true);
        uint32_t above = forest->parents[images.items[i]];
        for (int left = forest->space->embedded ? MOST_ANCESTORS : 1;
             left > 0 && above != LODE_NONE; left--, above = forest->parents[above]) {
            survey_report(survey, 0, PLACE_ABOVE, forest->labels[above]);
        }
    }
}

/* Embedded: an image's unused parent, where it can hold no sibling of the node. */
static void visit_above_node(const Proof *proof, uint32_t node) {
    Survey *survey = &proof->closure->survey;
    const Forest *forest = survey->forest;
    const PatternNode *pattern = survey->pattern->items;
    bool is_first = forest->space->ordered && pattern[node].left_sibling == LODE_NONE;
    NodeList images = survey->nodes[node].images;
    for (uint32_t i = 0; i < images.count; i++) {
        begin_visit(proof->closure, node, true);
        uint32_t parent = forest->parents[images.items[i]];
        const Node *above = &forest->nodes[parent];
        if (forest->labels[parent] == pattern[pattern[node].parent].label ||
            above->after != forest->nodes[images.items[i]].after ||
            (!is_first && above->room.first != images.items[i])) {
            return;
        }
        survey_report(survey, node, PLACE_ABOVE, forest->labels[parent]);
    }
}

/* False if it gives up. */
static bool visit_tree(const Proof *proof) {
    Survey *survey = &proof->closure->survey;
    const lode_space *space = survey->forest->space;
    for (uint32_t node = 0; node < survey->pattern->count; node++) {
        const SurveyedNode *about = &survey->nodes[node];
        if (!about->is_needed) {
            continue;
        }
        if (!about->on_path && !space->ordered) {
            visit_innermost_images(proof->closure, node);
        }
        if (about->on_path && about->group_count > 0 && !visit_path_node(proof, node)) {
            return false;
        }
        if (proof->unbounded && node == 0 && !space->rooted) {
            visit_above_root(proof->closure);
        } else if (proof->unbounded && node > 0 && about->on_path && space->embedded) {
            visit_above_node(proof, node);
        }
    }
    return true;
}

/* Narrows the survey to the insertions that have been in every visit to their sites so far, and
 * returns one of them, or NULL. */
static const Insertion *seek_survivors(Closure *closure) {
    const Insertion *survivor = NULL;
    survey_seek_nothing(&closure->survey);
    for (uint32_t i = 0; i < closure->tallies.count; i++) {
        const Insertion *insertion = closure_insertion(closure, i);
        if (closure->tallies.items[i].count ==
            *visits_to(closure, insertion->parent, insertion->place == PLACE_ABOVE)) {
            survey_seek(&closure->survey, insertion);
            survivor = survivor ? survivor : insertion;
        }
    }
    return survivor;
}

/* Whether the pattern is how the subtree at `top` starts, in preorder. */
static bool is_prefix_at(const Forest *forest, const TreePattern *pattern, uint32_t top,
                         uint32_t *images) {
    const Node *nodes = forest->nodes;
    images[0] = top;
    for (uint32_t node = 1; node < pattern->count; node++) {
        const PatternNode *next = &pattern->items[node];
        uint32_t image = nodes[images[node - 1]].room.first;
        for (uint32_t ended = node - 1; ended != next->parent;
             ended = pattern->items[ended].parent) {
            if (image != nodes[images[ended]].room.end) {
                return false;
            }
            image = nodes[images[ended]].after;
        }
        if (image == nodes[images[next->parent]].room.end || forest->labels[image] != next->label) {
            return false;
        }
        images[node] = image;
    }
    return true;
}

/* With one holder, only a whole tree is closed, or under --root a whole subtree. */
static bool leads_to_whole(const Forest *forest, const TreePattern *pattern, Range tree,
                           uint32_t *images) {
    for (uint32_t top = tree.first; top < tree.end; top++) {
        if (forest->labels[top] == pattern->items[0].label &&
            (forest->space->rooted || forest->parents[top] == LODE_NONE) &&
            is_prefix_at(forest, pattern, top, images)) {
            return true;
        }
    }
    return false;
}

static Step step_of_insertion(const Survey *survey, const Insertion *insertion) {
    Step step = pattern_step(survey->pattern, survey->forest, insertion->parent, insertion->label);
    step.reversed = insertion->place == PLACE_ABOVE;
    return step;
}

bool closure_is_barren(Closure *closure, const TreePattern *pattern, TreeList holders,
                       const EngineSpec *spec, bool *barren, Step *cause) {
    Survey *survey = &closure->survey;
    const Forest *forest = survey->forest;
    uint32_t last = 0;
    for (uint32_t i = 0; i < holders.count; i++) {
        last = MAX(last, holders.items[i]);
    }
    Range largest = forest->trees[last].nodes;
    Proof proof = {closure, closure_fits_shape(forest, last)};
    *barren = false;
    if (!closure_fits_size(forest, last)) {
        return true;
    }
    if (!VECTOR_RESERVE(spec->job, &closure->visits, 2 * pattern->count) ||
        !VECTOR_RESERVE(spec->job, &closure->images, pattern->count)) {
        return false;
    }
    if (holders.count == 1 && proof.unbounded && !spec->textbook) {
        *barren = !leads_to_whole(forest, pattern, largest, closure->images.items);
        return pace_on(&survey->placer.pace, largest.end - largest.first);
    }
    memset(closure->visits.items, 0, 2 * pattern->count * sizeof *closure->visits.items);
    if (!closure_begin_tally(closure, pattern)) {
        return false;
    }
    closure->weight = 1;
    const Insertion *survivor = NULL;
    for (uint32_t i = 0; i < holders.count && (survivor || i == 0); i++) {
        if (!survey_tree(survey, holders.items[i])) {
            return false;
        }
        survivor = visit_tree(&proof) ? seek_survivors(closure) : NULL;
    }
    if (survivor && !survey->placer.stopped) {
        *barren = true;
        *cause = step_of_insertion(survey, survivor);
    }
    return !survey->placer.stopped;
}
