#include "match/tree_search.h"

#include "notation/outline.h"

TreePattern *tree_pattern_new(lode_matcher *matcher) {
    Arena *memory = &matcher->pattern_memory;
    uint32_t count = matcher->pattern.graph.vertex_count;
    bool ordered = matcher->space.ordered;
    const OutlineNode *outline = outline_of_tree(&matcher->pattern.graph, ordered, memory);
    TreePattern *tree = ARENA_NEW(memory, TreePattern, 1);
    PatternNode *nodes = ARENA_NEW(memory, PatternNode, count);
    SiblingGroup *groups = ARENA_NEW(memory, SiblingGroup, count);
    uint32_t *members = ARENA_NEW(memory, uint32_t, count);
    if (!outline || !tree || !nodes || !groups || !members) {
        return NULL;
    }
    nodes[0].like = 0;
    for (uint32_t v = 0; v < count; v++) {
        PatternNode *node = &nodes[v];
        *node = (PatternNode){.groups = groups, .like = node->like};
        const OutlineNode *before = NULL;
        for (const OutlineNode *child = outline[v].child; child; child = child->sibling) {
            if (ordered || !before || outline_compare(before, child) != 0) {
                groups[node->group_count++] = (SiblingGroup){.members = members};
            }
            SiblingGroup *group = &groups[node->group_count - 1];
            *members++ = (uint32_t)(child - outline);
            nodes[child - outline].like = group->members[0];
            group->count++;
            node->child_count++;
            before = child;
        }
        groups += node->group_count;
    }
    tree->nodes = nodes;
    return tree;
}

/* The choice of one more child for `parent`: the next member of a group, at a node of the record.
 */
typedef struct {
    uint32_t parent;
    uint32_t image, group;
    uint32_t node; /* LODE_NONE while nothing is chosen */
} Choice;

typedef struct {
    TreeSearch search;
    Choice *choices; /* the first stands for the root */
    uint32_t *images;
    uint64_t steps; /* since the last match */
} Backtracking;

static inline bool may_root(const Backtracking *state, uint32_t node, uint32_t image) {
    const TreeSearch *search = &state->search;
    if (search->prospects) {
        return search->prospects[search->nodes[node].like].fits[image];
    }
    const Host *pattern = &search->matcher->pattern, *host = search->host;
    return host->graph.labels[image] == pattern->graph.labels[node] &&
           host->ends.items[image] - image >= pattern->ends.items[node] - node;
}

static inline void release(const Backtracking *state, Choice *choice) {
    PatternNode *parent = &state->search.nodes[choice->parent];
    parent->placed--;
    parent->groups[choice->group++].placed--;
    choice->node = LODE_NONE;
}

static bool choose_next(Backtracking *state, Choice *choice) {
    TreeSearch *search = &state->search;
    const lode_space *space = &search->matcher->space;
    PatternNode *parent = &search->nodes[choice->parent];
    const uint32_t *ends = search->host->ends.items;
    if (choice->node != LODE_NONE) {
        release(state, choice);
    }
    uint32_t end = ends[state->images[choice->parent]];
    uint32_t first_group = space->ordered ? parent->placed : 0;
    uint32_t group_end = space->ordered ? first_group + 1 : parent->group_count;
    for (; choice->image < end; choice->group = 0) {
        state->steps++;
        for (choice->group = MAX(choice->group, first_group); choice->group < group_end;) {
            SiblingGroup *group = &parent->groups[choice->group];
            if (group->placed == group->count ||
                !may_root(state, group->members[group->placed], choice->image)) {
                choice->group++;
                continue;
            }
            choice->node = group->members[group->placed++];
            parent->placed++;
            if (!search->prospects ||
                tree_rest_fits(search, choice->parent, ends[choice->image], end)) {
                state->images[choice->node] = choice->image;
                return true;
            }
            release(state, choice);
        }
        choice->image = space->embedded ? choice->image + 1 : ends[choice->image];
    }
    return false;
}

/* The choice that follows the placing of `node`. Some node must be left to place. */
static Choice choice_after(const Backtracking *state, uint32_t node) {
    const TreeSearch *search = &state->search;
    uint32_t from = state->images[node] + 1;
    while (search->nodes[node].placed == search->nodes[node].child_count) {
        from = search->host->ends.items[state->images[node]];
        node = search->matcher->pattern.graph.edges[node - 1].from;
    }
    return (Choice){.parent = node, .image = from, .node = LODE_NONE};
}

/* Returns whether it got through all the matches with this root. */
static bool backtrack(Backtracking *state, uint32_t root, uint64_t patience, MatchSink *sink) {
    lode_matcher *matcher = state->search.matcher;
    uint32_t count = matcher->pattern.graph.vertex_count, depth = 1;
    lode_match match = {.vertices = state->images};
    state->images[0] = root;
    if (count == 1) {
        return sink_take(sink, &match);
    }
    state->choices[1] = choice_after(state, 0);
    bool going = true;
    for (uint32_t turn = 1; depth > 0 && going; turn++) {
        if (!choose_next(state, &state->choices[depth])) {
            depth--;
        } else if (depth + 1 == count) {
            going = sink_take(sink, &match);
            state->steps = 0;
        } else {
            state->choices[depth + 1] = choice_after(state, state->choices[depth].node);
            depth++;
        }
        going = going && state->steps <= patience &&
                (turn % 64 != 0 || job_poll(matcher->job) == LODE_OK);
    }
    for (; depth > 0; depth--) {
        if (state->choices[depth].node != LODE_NONE) {
            release(state, &state->choices[depth]);
        }
    }
    return going;
}

static void try_roots(Backtracking *state, uint64_t patience, MatchSink *sink) {
    for (uint32_t root = 0; root < state->search.host->graph.vertex_count; root++) {
        if (may_root(state, 0, root) &&
            (!backtrack(state, root, patience, sink) ||
             (root % 64 == 63 && job_poll(state->search.matcher->job) != LODE_OK))) {
            return;
        }
    }
}

void tree_find_matches(lode_matcher *matcher, const Host *host, MatchSink *sink) {
    uint32_t count = matcher->pattern.graph.vertex_count;
    Backtracking state = {
        .search = {.matcher = matcher, .host = host, .nodes = matcher->tree->nodes},
        .choices = ARENA_NEW(&matcher->scratch, Choice, count),
        .images = ARENA_NEW(&matcher->scratch, uint32_t, count),
    };
    if (!state.choices || !state.images) {
        return;
    }
    /* The survey only prunes, so after it the matches that were already seen come first again. */
    uint64_t patience = patience_for(matcher, host);
    try_roots(&state, patience, sink);
    if (state.steps > patience && !sink->satisfied && tree_survey(&state.search)) {
        sink->repeats = sink->count;
        try_roots(&state, UINT64_MAX, sink);
    }
}
