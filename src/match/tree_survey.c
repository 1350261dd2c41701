#include "match/tree_search.h"

#include <string.h>

enum {
    MOST_SUBSETS = 1 << 14
};

/* Where the record is free again after the group's next member has taken the first place that it
 * can, from `from` on. Beyond `end` if there is none. */
static uint32_t after_first_fit(const TreeSearch *search, const SiblingGroup *group, uint32_t from,
                                uint32_t end) {
    const Prospects *prospects = &search->prospects[group->members[0]];
    if (from >= end) {
        return LODE_NONE;
    }
    if (search->matcher->space.embedded) {
        return prospects->earliest[from];
    }
    while (from < end && !prospects->fits[from]) {
        from = search->host->ends.items[from];
    }
    return from < end ? search->host->ends.items[from] : LODE_NONE;
}

static bool fit_in_order(const TreeSearch *search, const PatternNode *node, uint32_t from,
                         uint32_t end) {
    for (uint32_t g = node->placed; g < node->group_count && from <= end; g++) {
        from = after_first_fit(search, &node->groups[g], from, end);
    }
    return from <= end;
}

static bool fit_onto_children(TreeSearch *search, const PatternNode *node, uint32_t from,
                              uint32_t end) {
    Assignment *assignment = &search->matcher->assignment;
    assignment_begin(assignment, node->child_count, search->host->graph.vertex_count);
    for (const SiblingGroup *group = node->groups; group < node->groups + node->group_count;
         group++) {
        const bool *fits = search->prospects[group->members[0]].fits;
        for (uint32_t member = group->placed; member < group->count; member++) {
            for (uint32_t child = from; child < end; child = search->host->ends.items[child]) {
                if (fits[child] && !assignment_offer(assignment, child)) {
                    break;
                }
            }
            if (!assignment_next(assignment)) {
                return false;
            }
        }
    }
    return assignment_exists(assignment);
}

/* For each subset of the children, the least position by which some order of them is through. A
 * subset is a number with one digit for each group. */
static bool fit_in_some_order(TreeSearch *search, const PatternNode *node, size_t subsets,
                              uint32_t from, uint32_t end) {
    uint32_t *through = search->orders;
    memset(through, 0xFF, subsets * sizeof *through);
    through[0] = from;
    for (size_t subset = 0; subset < subsets; subset++) {
        size_t unit = 1;
        for (uint32_t g = 0; g < node->group_count && through[subset] < end; g++) {
            size_t base = node->groups[g].count - node->groups[g].placed + 1;
            if (subset / unit % base + 1 < base) {
                uint32_t after = after_first_fit(search, &node->groups[g], through[subset], end);
                through[subset + unit] = MIN(through[subset + unit], after);
            }
            unit *= base;
        }
    }
    return through[subsets - 1] <= end;
}

static bool each_group_fits(const TreeSearch *search, const PatternNode *node, uint32_t from,
                            uint32_t end) {
    for (const SiblingGroup *group = node->groups; group < node->groups + node->group_count;
         group++) {
        uint32_t at = from;
        for (uint32_t member = group->placed; member < group->count && at <= end; member++) {
            at = after_first_fit(search, group, at, end);
        }
        if (at > end) {
            return false;
        }
    }
    return true;
}

bool tree_rest_fits(TreeSearch *search, uint32_t node, uint32_t from, uint32_t end) {
    const PatternNode *parent = &search->nodes[node];
    const lode_space *space = &search->matcher->space;
    if (space->ordered) {
        return fit_in_order(search, parent, from, end);
    }
    if (!each_group_fits(search, parent, from, end)) {
        return false;
    }
    size_t subsets = 1, open_groups = 0;
    for (uint32_t g = 0; g < parent->group_count && subsets <= MOST_SUBSETS; g++) {
        subsets *= parent->groups[g].count - parent->groups[g].placed + 1;
        open_groups += parent->groups[g].placed < parent->groups[g].count;
    }
    if (open_groups <= 1 && subsets <= MOST_SUBSETS) {
        return true;
    }
    if (!space->embedded) {
        return parent->group_count == 1 || fit_onto_children(search, parent, from, end);
    }
    return subsets > MOST_SUBSETS || fit_in_some_order(search, parent, subsets, from, end);
}

/* Returns whether the node fits anywhere. */
static bool survey_node(TreeSearch *search, uint32_t node, const Prospects *out) {
    const Host *host = search->host;
    lode_label label = search->matcher->pattern.graph.labels[node];
    uint32_t count = host->graph.vertex_count, earliest = LODE_NONE;
    for (uint32_t image = count; image-- > 0;) {
        uint32_t end = host->ends.items[image];
        /* Embedded children that fit below a descendant fit here too. */
        bool inherits = out->earliest && earliest <= end;
        out->fits[image] = host->graph.labels[image] == label &&
                           (inherits || tree_rest_fits(search, node, image + 1, end));
        earliest = out->fits[image] ? MIN(earliest, end) : earliest;
        if (out->earliest) {
            out->earliest[image] = earliest;
        }
        if (image % 64 == 63 && job_poll(search->matcher->job) != LODE_OK) {
            return false;
        }
    }
    return earliest != LODE_NONE;
}

bool tree_survey(TreeSearch *search) {
    lode_matcher *matcher = search->matcher;
    Arena *scratch = &matcher->scratch;
    uint32_t count = matcher->pattern.graph.vertex_count, size = search->host->graph.vertex_count;
    bool embedded = matcher->space.embedded;
    size_t subsets = count < 15 ? (size_t)1 << (count - 1) : MOST_SUBSETS;
    search->prospects = ARENA_NEW(scratch, Prospects, count);
    search->orders =
        ARENA_NEW(scratch, uint32_t, embedded && !matcher->space.ordered ? subsets : 0);
    if (!search->prospects || !search->orders) {
        return false;
    }
    for (uint32_t node = count; node-- > 0;) {
        if (search->nodes[node].like != node) {
            continue;
        }
        Prospects *prospects = &search->prospects[node];
        prospects->fits = ARENA_NEW(scratch, bool, size);
        prospects->earliest = embedded ? ARENA_NEW(scratch, uint32_t, size) : NULL;
        if (!prospects->fits || (embedded && !prospects->earliest) ||
            !survey_node(search, node, prospects)) {
            return false;
        }
    }
    return true;
}
