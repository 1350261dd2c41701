#include "mine/tree/survey.h"

static const Range no_hole = {0, 0};

void survey_init(Survey *survey, const Forest *forest, lode_job *job) {
    *survey = (Survey){.forest = forest,
                       .placer = {.nodes = forest->nodes, .pace.job = job, .dead_ends.job = job},
                       .arena.job = job};
}

void survey_free(Survey *survey) {
    job_free(survey->arena.job, survey->chains);
    placer_free(&survey->placer);
    arena_free(&survey->arena);
}

static bool goes_on(Survey *survey, size_t work) {
    survey->placer.stopped |= !pace_on(&survey->placer.pace, work);
    return !survey->placer.stopped;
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
        SiblingGroup *last = node->group_count ? &groups[node->group_count - 1] : NULL;
        if (last && !survey->forest->space->ordered && equal_subtrees(survey, last->node, child)) {
            survey->nodes[last->node].repeats = true;
            last->node = child;
            last->needed++;
        } else {
            groups[node->group_count++] = (SiblingGroup){.node = child, .needed = 1};
        }
    }
}

bool survey_prepare(Survey *survey, const TreePattern *pattern) {
    Arena *arena = &survey->arena;
    uint32_t size = (uint32_t)pattern->count;
    if (!survey->chains) {
        survey->chains = job_alloc(arena->job, survey->forest->label_count, sizeof(LabelChain));
    }
    arena_rewind(arena, (ArenaMark){0});
    survey->pattern = pattern;
    survey->nodes = ARENA_NEW(arena, SurveyedNode, size);
    survey->left = ARENA_NEW(arena, uint32_t, size);
    survey->right = ARENA_NEW(arena, uint32_t, size);
    survey->adopted = ARENA_NEW(arena, SiblingGroup, size);
    survey->insertion = arena_take(arena, sizeof(Insertion) + size * sizeof(uint32_t));
    SiblingGroup *groups = ARENA_NEW(arena, SiblingGroup, size);
    if (!survey->chains || !survey->nodes || !survey->left || !survey->right || !survey->adopted ||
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
        groups += survey->nodes[node].group_count;
    }
    return goes_on(survey, size);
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
    LabelChain chain = survey->chains[survey->pattern->items[parent].label];
    uint32_t *matches = ARENA_NEW(&survey->arena, uint32_t, chain.count);
    if (!matches) {
        return false;
    }
    uint32_t count = 0;
    for (uint32_t i = 0, at = chain.first; i < chain.count; i++, at = next[at - first]) {
        Range room = survey->forest->nodes[at].room;
        matches[count] = at;
        count += node->group_count == 0 ||
                 (room.end - room.first >= node->group_count &&
                  (survey->forest->space->ordered
                       ? place_in_order(&survey->placer, node->groups, node->group_count, room)
                       : place_in_any_order(&survey->placer, node->groups, node->group_count, room,
                                            no_hole)));
    }
    node->matches = (NodeList){matches, count};
    arena_trim(&survey->arena, matches, count * sizeof *matches);
    return goes_on(survey, (size_t)chain.count * (node->group_count + 1));
}

/* Ordered: left[i] is the earliest that the first i groups can end, and right[i] the latest that
 * the others can start. */
static void find_frontiers(Survey *survey, const SiblingGroup *groups, uint32_t count,
                           Range range) {
    survey->left[0] = range.first;
    survey->right[count] = range.end;
    for (uint32_t i = 0, j = count; i < count; i++, j--) {
        survey->left[i + 1] = place_leftmost(&survey->placer, &groups[i], survey->left[i]);
        survey->right[j - 1] = place_rightmost(&survey->placer, &groups[j - 1], survey->right[j]);
    }
}

static Range extent_of(const Survey *survey, uint32_t node) {
    return (Range){node, survey->forest->nodes[node].after};
}

/* Adds the matches of one child in `room` that leave space for its siblings. */
static void add_images(Survey *survey, SurveyedNode *parent, uint32_t group, Range room) {
    bool ordered = survey->forest->space->ordered;
    SurveyedNode *child = &survey->nodes[parent->groups[group].node];
    Range range = ordered ? (Range){survey->left[group], survey->right[group + 1]} : room;
    uint32_t *images = (uint32_t *)child->images.items;
    parent->groups[group].needed--;
    for (uint32_t i = node_list_rank(child->matches, range.first);
         i < child->matches.count && child->matches.items[i] < range.end; i++) {
        Range extent = extent_of(survey, child->matches.items[i]);
        if (ordered ? extent.end <= range.end
                    : place_in_any_order(&survey->placer, parent->groups, parent->group_count, room,
                                         extent)) {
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

static bool find_images_of_children(Survey *survey, SurveyedNode *parent, SurveyReach reach) {
    uint32_t first_group = reach == SURVEY_RIGHTMOST ? parent->group_count - 1 : 0;
    for (uint32_t group = first_group; group < parent->group_count; group++) {
        SurveyedNode *child = &survey->nodes[parent->groups[group].node];
        child->images = (NodeList){ARENA_NEW(&survey->arena, uint32_t, child->matches.count), 0};
        if (!child->images.items) {
            return false;
        }
    }
    for (uint32_t i = 0; i < parent->images.count;
         i = survey_next_outermost(survey, parent->images, i)) {
        Range room = survey->forest->nodes[parent->images.items[i]].room;
        if (survey->forest->space->ordered) {
            find_frontiers(survey, parent->groups, parent->group_count, room);
        }
        for (uint32_t group = first_group; group < parent->group_count; group++) {
            add_images(survey, parent, group, room);
        }
    }
    return goes_on(survey, (size_t)parent->images.count * parent->group_count);
}

static bool is_within(const SurveyedNode *node, SurveyReach reach) {
    return reach == SURVEY_RIGHTMOST ? node->on_path : !node->repeats;
}

bool survey_matches(Survey *survey, uint32_t tree) {
    Range range = survey->forest->trees[tree].nodes;
    uint32_t size = (uint32_t)survey->pattern->count;
    arena_rewind(&survey->arena, survey->prepared);
    uint32_t *next = ARENA_NEW(&survey->arena, uint32_t, range.end - range.first);
    if (!next || !goes_on(survey, range.end - range.first)) {
        return false;
    }
    /* The chains of other labels are never read, so they need no reset. */
    for (uint32_t node = 0; node < size; node++) {
        survey->chains[survey->pattern->items[node].label].count = 0;
    }
    for (uint32_t node = range.end; node-- > range.first;) {
        LabelChain *chain = &survey->chains[survey->forest->labels[node]];
        next[node - range.first] = chain->first;
        *chain = (LabelChain){node, chain->count + 1};
    }
    for (uint32_t node = size; node-- > 0;) {
        if (!survey->nodes[node].repeats && !find_matches(survey, node, next, range.first)) {
            return false;
        }
    }
    return true;
}

bool survey_tree(Survey *survey, uint32_t tree, SurveyReach reach) {
    if (!survey_matches(survey, tree)) {
        return false;
    }
    survey->nodes[0].images = survey->nodes[0].matches;
    for (size_t i = 0; i < survey->pattern->count; i++) {
        SurveyedNode *node = &survey->nodes[i];
        if (node->group_count > 0 && is_within(node, reach) &&
            !find_images_of_children(survey, node, reach)) {
            return false;
        }
    }
    return true;
}

static void report_adoption(Survey *survey, uint32_t parent, uint32_t place, uint32_t label,
                            uint32_t adopted_count) {
    survey->insertion->label = label;
    survey->insertion->parent = parent;
    survey->insertion->place = place;
    survey->report(survey->context, survey->insertion, adopted_count);
}

void survey_report(Survey *survey, uint32_t parent, uint32_t place, uint32_t label) {
    report_adoption(survey, parent, place, label, 0);
}

/* `inner` as the parent of each run of children that starts at `place`. */
static void adopt_in_order(Survey *survey, uint32_t parent, uint32_t group_count, uint32_t place,
                           uint32_t node) {
    const Node *inner = &survey->forest->nodes[node];
    uint32_t position = inner->room.first;
    for (uint32_t last = place; last < group_count; last++) {
        position = place_leftmost(&survey->placer, &survey->nodes[parent].groups[last], position);
        if (position > inner->room.end) {
            return;
        }
        survey->insertion->adopted[last - place] = 1;
        if (inner->after <= survey->right[last + 1]) {
            report_adoption(survey, parent, place, survey->forest->labels[node], last - place + 1);
        }
    }
}

static void insert_in_order(Survey *survey, uint32_t parent, uint32_t group_count, Range range,
                            SurveyReach reach) {
    const Node *nodes = survey->forest->nodes;
    bool adopts = survey->forest->space->embedded && reach == SURVEY_ANYWHERE;
    find_frontiers(survey, survey->nodes[parent].groups, group_count, range);
    for (uint32_t place = reach == SURVEY_RIGHTMOST ? group_count : 0;
         place <= group_count && goes_on(survey, range.end - range.first); place++) {
        for (uint32_t node = survey->left[place]; node < survey->right[place]; node++) {
            if (nodes[node].after <= survey->right[place]) {
                survey_report(survey, parent, place, survey->forest->labels[node]);
            }
            if (adopts && nodes[node].room.first < nodes[node].room.end) {
                adopt_in_order(survey, parent, group_count, place, node);
            }
        }
    }
}

/* Tries `inner` as the parent of each share of the groups from `group` on. The earlier groups are
 * already split between the parent's own and `survey->adopted`, which has `taken` children. */
static void adopt_in_any_order(Survey *survey, uint32_t parent, uint32_t inner, Range range,
                               uint32_t group, uint32_t taken) {
    SiblingGroup *outside = survey->nodes[parent].groups, *inside = survey->adopted;
    const Node *node = &survey->forest->nodes[inner];
    if (group == survey->nodes[parent].group_count) {
        if (taken > 0 && place_in_any_order(&survey->placer, inside, group, node->room, no_hole) &&
            place_in_any_order(&survey->placer, outside, group, range, extent_of(survey, inner))) {
            report_adoption(survey, parent, 0, survey->forest->labels[inner], group);
        }
        return;
    }
    NodeList spots = outside[group].spots;
    uint32_t needed = outside[group].needed;
    uint32_t within =
        node_list_rank(spots, node->room.end) - node_list_rank(spots, node->room.first);
    uint32_t without =
        node_list_rank(spots, range.end) - node_list_rank(spots, range.first) - within;
    inside[group] = outside[group];
    for (uint32_t share = needed - MIN(needed, without);
         share <= MIN(needed, within) && goes_on(survey, 4); share++) {
        survey->insertion->adopted[group] = inside[group].needed = share;
        outside[group].needed = needed - share;
        adopt_in_any_order(survey, parent, inner, range, group + 1, taken + share);
    }
    outside[group].needed = needed;
}

static void insert_in_any_order(Survey *survey, uint32_t parent, uint32_t group_count, Range range,
                                SurveyReach reach) {
    const Node *nodes = survey->forest->nodes;
    bool adopts = survey->forest->space->embedded && reach == SURVEY_ANYWHERE && group_count > 0;
    for (uint32_t node = range.first; node < range.end && goes_on(survey, group_count + 1);
         node++) {
        if (place_in_any_order(&survey->placer, survey->nodes[parent].groups, group_count, range,
                               extent_of(survey, node))) {
            survey_report(survey, parent, 0, survey->forest->labels[node]);
        }
        if (adopts && nodes[node].room.first < nodes[node].room.end) {
            adopt_in_any_order(survey, parent, node, range, 0, 0);
        }
    }
}

void survey_insertions_in(Survey *survey, uint32_t parent, uint32_t group_count, Range range,
                          SurveyReach reach) {
    if (survey->forest->space->ordered) {
        insert_in_order(survey, parent, group_count, range, reach);
    } else {
        insert_in_any_order(survey, parent, group_count, range, reach);
    }
}

static void insert_roots(Survey *survey) {
    const Forest *forest = survey->forest;
    NodeList images = survey->nodes[0].images;
    for (uint32_t i = 0; i < images.count; i++) {
        /* An ancestor that comes before the previous image is that one's too, and is done. */
        uint32_t done = i > 0 && forest->space->embedded ? images.items[i - 1] : 0;
        for (uint32_t above = forest->parents[images.items[i]]; above != LODE_NONE && above >= done;
             above = forest->space->embedded ? forest->parents[above] : LODE_NONE) {
            survey_report(survey, LODE_NONE, 0, forest->labels[above]);
        }
    }
}

bool survey_insertions(Survey *survey, SurveyReach reach) {
    if (reach == SURVEY_ANYWHERE) {
        insert_roots(survey);
    }
    for (uint32_t parent = 0; parent < survey->pattern->count; parent++) {
        const SurveyedNode *node = &survey->nodes[parent];
        for (uint32_t i = 0; is_within(node, reach) && i < node->images.count;
             i = survey_next_outermost(survey, node->images, i)) {
            Range room = survey->forest->nodes[node->images.items[i]].room;
            if (room.end - room.first > node->group_count) {
                survey_insertions_in(survey, parent, node->group_count, room, reach);
            }
        }
    }
    return !survey->placer.stopped;
}
