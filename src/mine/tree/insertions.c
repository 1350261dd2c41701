/* The second half of a survey: the nodes that a pattern could take, given its images. */
#include "mine/tree/survey.h"

static bool is_sought(const Survey *survey, uint32_t label) {
    return !survey->is_narrowed || survey->labels[label].sought_in == survey->narrowing;
}

/* Whether a leaf with this label would be news in the place in hand. */
static bool is_new_leaf(const Survey *survey, uint32_t label) {
    return survey->labels[label].reported_in != survey->places && is_sought(survey, label);
}

static void report_adoption(Survey *survey, uint32_t parent, uint32_t place, uint32_t label,
                            uint32_t adopted_count) {
    survey->insertion->label = label;
    survey->insertion->parent = parent;
    survey->insertion->place = place;
    survey->report(survey->context, survey->insertion, adopted_count);
}

void survey_report(Survey *survey, uint32_t parent, uint32_t place, uint32_t label) {
    survey->labels[label].reported_in = survey->places;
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
                            bool adopts) {
    const Node *nodes = survey->forest->nodes;
    survey_frontiers(survey, survey->nodes[parent].groups, group_count, range);
    for (uint32_t place = survey->reach == SURVEY_RIGHTMOST ? group_count : 0;
         place <= group_count && survey_goes_on(survey, range.end - range.first); place++) {
        survey->places++;
        for (uint32_t node = survey->left[place]; node < survey->right[place]; node++) {
            uint32_t label = survey->forest->labels[node];
            if (is_new_leaf(survey, label) && nodes[node].after <= survey->right[place]) {
                survey_report(survey, parent, place, label);
            }
            if (adopts && is_sought(survey, label) && nodes[node].after > node + 1) {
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
        if (taken > 0 && place_in_any_order(&survey->placer, inside, group, node->room) &&
            place_around(&survey->placer, outside, group, range, (Range){inner, node->after}, 0)) {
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
         share <= MIN(needed, within) && survey_goes_on(survey, 4); share++) {
        survey->insertion->adopted[group] = inside[group].needed = share;
        outside[group].needed = needed - share;
        adopt_in_any_order(survey, parent, inner, range, group + 1, taken + share);
    }
    outside[group].needed = needed;
}

static void insert_in_any_order(Survey *survey, uint32_t parent, uint32_t group_count, Range range,
                                bool adopts) {
    const Node *nodes = survey->forest->nodes;
    survey->places++;
    for (uint32_t node = range.first; node < range.end && survey_goes_on(survey, group_count + 1);
         node++) {
        uint32_t label = survey->forest->labels[node];
        if (is_new_leaf(survey, label) &&
            place_around(&survey->placer, survey->nodes[parent].groups, group_count, range,
                         (Range){node, nodes[node].after}, label)) {
            survey_report(survey, parent, 0, label);
        }
        if (adopts && is_sought(survey, label) && nodes[node].after > node + 1) {
            adopt_in_any_order(survey, parent, node, range, 0, 0);
        }
    }
}

void survey_insertions_in(Survey *survey, uint32_t parent, uint32_t group_count, Range range) {
    const lode_space *space = survey->forest->space;
    bool adopts = space->embedded && survey->reach != SURVEY_RIGHTMOST && group_count > 0;
    if (range.end - range.first <= group_count) {
        return;
    }
    if (space->ordered) {
        insert_in_order(survey, parent, group_count, range, adopts);
    } else {
        insert_in_any_order(survey, parent, group_count, range, adopts);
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
            if (is_sought(survey, forest->labels[above])) {
                survey_report(survey, LODE_NONE, 0, forest->labels[above]);
            }
        }
    }
}

bool survey_insertions(Survey *survey) {
    if (survey->seeks_roots) {
        insert_roots(survey);
    }
    for (uint32_t parent = 0; parent < survey->pattern->count; parent++) {
        const SurveyedNode *node = &survey->nodes[parent];
        for (uint32_t i = 0; node->is_sought && i < node->images.count;
             i = survey_next_outermost(survey, node->images, i)) {
            survey_insertions_in(survey, parent, node->group_count,
                                 survey->forest->nodes[node->images.items[i]].room);
        }
    }
    return !survey->placer.stopped;
}
