#include "mine/tree/survey.h"

void survey_init(Survey *survey, const Forest *forest, lode_job *job) {
    *survey = (Survey){.forest = forest,
                       .placer = {.nodes = forest->nodes,
                                  .embedded = forest->space->embedded,
                                  .pace.job = job,
                                  .dead_ends.job = job},
                       .arena.job = job};
}

void survey_free(Survey *survey) {
    job_free(survey->arena.job, survey->labels);
    placer_free(&survey->placer);
    arena_free(&survey->arena);
}

static bool equal_subtrees(const Survey *survey, uint32_t a, uint32_t b) {
    const PatternNode *nodes = survey->pattern->items;
    uint32_t size = survey->nodes[a].size, same = 0;
    while (size == survey->nodes[b].size && same < size &&
           nodes[a + same].label == nodes[b + same].label &&
           nodes[a + same].depth == nodes[b + same].depth) {
        same++;
    }
    return same == size;
}

static void group_children(Survey *survey, uint32_t parent, SiblingGroup *groups) {
    SurveyedNode *node = &survey->nodes[parent];
    node->groups = groups;
    uint32_t end = parent + node->size;
    for (uint32_t child = parent + 1; child < end; child += survey->nodes[child].size) {
        survey->nodes[child].repeats = node->repeats;
        survey->nodes[child].on_path = node->on_path && child + survey->nodes[child].size == end;
        uint32_t sibling = survey->pattern->items[child].left_sibling;
        if (sibling != LODE_NONE && !survey->forest->space->ordered &&
            equal_subtrees(survey, sibling, child)) {
            survey->nodes[sibling].repeats = true;
            groups[node->group_count - 1].node = child;
            groups[node->group_count - 1].needed++;
        } else {
            groups[node->group_count++] = (SiblingGroup){
                .node = child, .label = survey->pattern->items[child].label, .needed = 1};
        }
    }
}

bool survey_prepare(Survey *survey, const TreePattern *pattern, SurveyReach reach) {
    Arena *arena = &survey->arena;
    uint32_t size = (uint32_t)pattern->count;
    if (!survey->labels) {
        survey->labels = job_alloc(arena->job, survey->forest->label_count, sizeof(SurveyedLabel));
    }
    arena_rewind(arena, (ArenaMark){0});
    survey->pattern = pattern;
    survey->reach = reach;
    survey->is_narrowed = false;
    survey->seeks_roots = reach != SURVEY_RIGHTMOST;
    survey->nodes = ARENA_NEW(arena, SurveyedNode, size);
    survey->left = ARENA_NEW(arena, uint32_t, size);
    survey->right = ARENA_NEW(arena, uint32_t, size);
    survey->adopted = ARENA_NEW(arena, SiblingGroup, size);
    survey->insertion = arena_take(arena, sizeof(Insertion) + size * sizeof(uint32_t));
    SiblingGroup *groups = ARENA_NEW(arena, SiblingGroup, size);
    if (!survey->labels || !survey->nodes || !survey->left || !survey->right || !survey->adopted ||
        !survey->insertion || !groups) {
        return false;
    }
    survey->prepared = arena->top;
    for (uint32_t node = 0; node < size; node++) {
        survey->nodes[node] = (SurveyedNode){.size = 1, .on_path = node == 0};
    }
    for (uint32_t node = size; node-- > 1;) {
        SurveyedNode *parent = &survey->nodes[pattern->items[node].parent];
        parent->size += survey->nodes[node].size;
        parent->height = MAX(parent->height, survey->nodes[node].height + 1);
    }
    for (uint32_t node = 0; node < size; node++) {
        group_children(survey, node, groups);
        SurveyedNode *about = &survey->nodes[node];
        groups += about->group_count;
        about->is_needed = about->is_sought =
            reach == SURVEY_RIGHTMOST ? about->on_path : !about->repeats;
    }
    return survey_goes_on(survey, size);
}

void survey_seek_nothing(Survey *survey) {
    survey->is_narrowed = true;
    survey->seeks_roots = false;
    survey->narrowing++;
    for (size_t node = 0; node < survey->pattern->count; node++) {
        survey->nodes[node].is_needed = survey->nodes[node].is_sought = false;
    }
}

void survey_seek(Survey *survey, const Insertion *insertion) {
    survey->labels[insertion->label].sought_in = survey->narrowing;
    uint32_t node = insertion->parent;
    if (node == LODE_NONE) {
        survey->seeks_roots = true;
    } else {
        survey->nodes[node].is_sought = true;
    }
    for (; node != LODE_NONE && !survey->nodes[node].is_needed;
         node = survey->pattern->items[node].parent) {
        survey->nodes[node].is_needed = true;
    }
}

/* Of nested matches the innermost serves best, as it is least in its siblings' way. */
static bool keep_innermost(Survey *survey, NodeList matches, NodeList *spots) {
    *spots = matches;
    if (!survey->forest->space->embedded || matches.count < 2) {
        return true;
    }
    uint32_t *kept = ARENA_NEW(&survey->arena, uint32_t, matches.count);
    if (!kept) {
        return false;
    }
    *spots = (NodeList){kept, 0};
    for (uint32_t i = 0; i < matches.count; i++) {
        uint32_t match = matches.items[i];
        if (i + 1 == matches.count || matches.items[i + 1] >= survey->forest->nodes[match].after) {
            kept[spots->count++] = match;
        }
    }
    return true;
}

/* `next` links the tree's nodes of one label, and counts from `first`. */
static bool find_matches(Survey *survey, uint32_t parent, const uint32_t *next, uint32_t first) {
    SurveyedNode *node = &survey->nodes[parent];
    for (uint32_t i = 0; i < node->group_count; i++) {
        SiblingGroup *group = &node->groups[i];
        if (!keep_innermost(survey, survey->nodes[group->node].matches, &group->spots)) {
            return false;
        }
    }
    SurveyedLabel chain = survey->labels[survey->pattern->items[parent].label];
    uint32_t *matches = ARENA_NEW(&survey->arena, uint32_t, chain.count);
    if (!matches) {
        return false;
    }
    uint32_t count = 0;
    for (uint32_t i = 0, at = chain.first; i < chain.count; i++, at = next[at - first]) {
        Range room = survey->forest->nodes[at].room;
        matches[count] = at;
        count +=
            node->group_count == 0 ||
            (room.end - room.first >= node->group_count &&
             (survey->forest->space->ordered
                  ? place_in_order(&survey->placer, node->groups, node->group_count, room)
                  : place_in_any_order(&survey->placer, node->groups, node->group_count, room)));
    }
    node->matches = (NodeList){matches, count};
    arena_trim(&survey->arena, matches, count * sizeof *matches);
    return survey_goes_on(survey, (size_t)chain.count * (node->group_count + 1));
}

void survey_frontiers(Survey *survey, const SiblingGroup *groups, uint32_t count, Range range) {
    survey->left[0] = range.first;
    survey->right[count] = range.end;
    for (uint32_t i = 0, j = count; i < count; i++, j--) {
        survey->left[i + 1] = place_leftmost(&survey->placer, &groups[i], survey->left[i]);
        survey->right[j - 1] = place_rightmost(&survey->placer, &groups[j - 1], survey->right[j]);
    }
}

/* Adds the matches of one child in `room` that leave space for its siblings. */
static void add_images(Survey *survey, SurveyedNode *parent, uint32_t group, Range room) {
    bool ordered = survey->forest->space->ordered;
    SurveyedNode *child = &survey->nodes[parent->groups[group].node];
    Range range = ordered ? (Range){survey->left[group], survey->right[group + 1]} : room;
    uint32_t *images = (uint32_t *)child->images.items;
    uint32_t first = node_list_rank(child->matches, range.first);
    uint32_t end = node_list_rank(child->matches, range.end);
    bool needs_all = end - first == parent->groups[group].needed--;
    for (uint32_t i = first; i < end; i++) {
        Range extent = {child->matches.items[i],
                        survey->forest->nodes[child->matches.items[i]].after};
        if (needs_all ||
            (ordered ? extent.end <= range.end
                     : place_around(&survey->placer, parent->groups, parent->group_count, room,
                                    extent, parent->groups[group].label))) {
            images[child->images.count++] = extent.first;
        }
    }
    parent->groups[group].needed++;
}

uint32_t survey_next_outermost(const Survey *survey, NodeList images, uint32_t at) {
    uint32_t after = survey->forest->nodes[images.items[at]].after;
    while (at < images.count && images.items[at] < after) {
        at++;
    }
    return at;
}

static bool find_images_of_children(Survey *survey, SurveyedNode *parent) {
    bool wanted = false;
    for (uint32_t group = 0; group < parent->group_count; group++) {
        SurveyedNode *child = &survey->nodes[parent->groups[group].node];
        if (child->is_needed) {
            child->images =
                (NodeList){ARENA_NEW(&survey->arena, uint32_t, child->matches.count), 0};
            wanted = true;
            if (!child->images.items) {
                return false;
            }
        }
    }
    for (uint32_t i = 0; wanted && i < parent->images.count;
         i = survey_next_outermost(survey, parent->images, i)) {
        Range room = survey->forest->nodes[parent->images.items[i]].room;
        if (survey->forest->space->ordered) {
            survey_frontiers(survey, parent->groups, parent->group_count, room);
        }
        for (uint32_t group = 0; group < parent->group_count; group++) {
            if (survey->nodes[parent->groups[group].node].is_needed) {
                add_images(survey, parent, group, room);
            }
        }
    }
    return survey_goes_on(survey, (size_t)parent->images.count * parent->group_count);
}

bool survey_matches(Survey *survey, uint32_t tree) {
    Range range = survey->forest->trees[tree].nodes;
    uint32_t size = (uint32_t)survey->pattern->count;
    arena_rewind(&survey->arena, survey->prepared);
    uint32_t *next = ARENA_NEW(&survey->arena, uint32_t, range.end - range.first);
    if (!next || !survey_goes_on(survey, range.end - range.first)) {
        return false;
    }
    /* The chains of other labels are never read, so they need no reset. */
    for (uint32_t node = 0; node < size; node++) {
        survey->labels[survey->pattern->items[node].label].count = 0;
    }
    for (uint32_t node = range.end; node-- > range.first;) {
        SurveyedLabel *chain = &survey->labels[survey->forest->labels[node]];
        next[node - range.first] = chain->first;
        chain->first = node;
        chain->count++;
    }
    for (uint32_t node = size; node-- > 0;) {
        if (!survey->nodes[node].repeats && !find_matches(survey, node, next, range.first)) {
            return false;
        }
    }
    return true;
}

bool survey_tree(Survey *survey, uint32_t tree) {
    if (!survey_matches(survey, tree)) {
        return false;
    }
    survey->nodes[0].images = survey->nodes[0].matches;
    for (size_t i = 0; i < survey->pattern->count; i++) {
        SurveyedNode *node = &survey->nodes[i];
        if (node->group_count > 0 && node->is_needed && !find_images_of_children(survey, node)) {
            return false;
        }
    }
    return true;
}
