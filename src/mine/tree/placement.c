#include "mine/tree/placement.h"

uint32_t place_leftmost(const Placer *placer, const SiblingGroup *group, uint32_t position) {
    uint32_t at = node_list_rank(group->spots, position);
    return at < group->spots.count ? placer->nodes[group->spots.items[at]].after : LODE_NONE;
}

/* How many spots end by `position`. */
static uint32_t spots_before(const Placer *placer, NodeList spots, uint32_t position) {
    uint32_t count = node_list_rank(spots, position);
    return count - (count > 0 && placer->nodes[spots.items[count - 1]].after > position);
}

uint32_t place_rightmost(const Placer *placer, const SiblingGroup *group, uint32_t position) {
    return group->spots.items[spots_before(placer, group->spots, position) - 1];
}

bool place_in_order(const Placer *placer, const SiblingGroup *groups, uint32_t count, Range range) {
    uint32_t position = range.first;
    for (uint32_t i = 0; i < count && position <= range.end; i++) {
        position = place_leftmost(placer, &groups[i], position);
    }
    return position <= range.end;
}

/* The group's first free spot at or after `position`; LODE_NONE if fewer are left than it needs. */
static uint32_t next_spot(const SiblingGroup *group, uint32_t position) {
    uint32_t at = node_list_rank(group->spots, position), lost = 0;
    if (at < group->blocked.first) {
        lost = group->blocked.end - group->blocked.first;
    } else {
        at = MAX(at, group->blocked.end);
    }
    return at + lost + group->needed <= group->usable ? group->spots.items[at] : LODE_NONE;
}

/* Notes that the search has come to this state, and says whether that is the first time. */
static bool is_new_state(Placer *placer, const SiblingGroup *groups, uint32_t count,
                         uint32_t position) {
    if (!VECTOR_RESERVE(placer->pace.job, &placer->key, (size_t)count + 1)) {
        placer->stopped = true;
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        placer->key.items[i] = groups[i].needed;
    }
    placer->key.items[count] = position;
    size_t known = placer->dead_ends.sequences.count;
    uint32_t state = sequences_add(&placer->dead_ends, placer->key.items, count + 1);
    placer->stopped |= state == LODE_NONE;
    return state == known;
}

/* Fills the range from the left. Of the groups' next spots, only those that overlap the one that
 * ends first are worth trying: any other leaves room for that one before it. The recursion is as
 * deep as the pattern node has children. */
static bool place_from(Placer *placer, SiblingGroup *groups, uint32_t count, uint32_t position) {
    uint32_t waiting = 0, first_end = LODE_NONE;
    for (uint32_t i = 0; i < count; i++) {
        if (groups[i].needed > 0) {
            uint32_t spot = next_spot(&groups[i], position);
            if (spot == LODE_NONE) {
                return false;
            }
            first_end = MIN(first_end, placer->nodes[spot].after);
            waiting++;
        }
    }
    if (waiting <= 1) {
        return true;
    }
    placer->stopped |= !pace_on(&placer->pace, count);
    uint32_t tried = 0;
    for (uint32_t i = 0; i < count && !placer->stopped; i++) {
        uint32_t spot = groups[i].needed > 0 ? next_spot(&groups[i], position) : LODE_NONE;
        if (spot >= first_end) {
            continue;
        }
        groups[i].needed--;
        uint32_t next = placer->nodes[spot].after;
        /* States can repeat only once the search has had to go back. */
        bool remembers = tried++ > 0 || placer->dead_ends.sequences.count > 0;
        bool placed = (!remembers || is_new_state(placer, groups, count, next)) &&
                      place_from(placer, groups, count, next);
        groups[i].needed++;
        if (placed) {
            return true;
        }
    }
    return false;
}

static bool place_rivals(Placer *placer, SiblingGroup *groups, uint32_t count, Range range) {
    for (uint32_t i = 0; i < count; i++) {
        groups[i].usable = node_list_rank(groups[i].spots, range.end);
    }
    sequences_clear(&placer->dead_ends);
    return place_from(placer, groups, count, range.first);
}

/* Where the groups that compete with the one at `first` end. Induced ones compete by label. */
static uint32_t end_of_rivals(const Placer *placer, const SiblingGroup *groups, uint32_t count,
                              uint32_t first) {
    uint32_t end = placer->embedded ? count : first + 1;
    while (end < count && groups[end].label == groups[first].label) {
        end++;
    }
    return end;
}

bool place_in_any_order(Placer *placer, SiblingGroup *groups, uint32_t count, Range range) {
    for (uint32_t i = 0; i < count; i++) {
        groups[i].blocked = (Range){0, 0};
    }
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        end = end_of_rivals(placer, groups, count, first);
        if (!place_rivals(placer, groups + first, end - first, range)) {
            return false;
        }
    }
    return true;
}

bool place_around(Placer *placer, SiblingGroup *groups, uint32_t count, Range range, Range hole,
                  uint32_t label) {
    uint32_t first = 0;
    while (!placer->embedded && first < count && groups[first].label != label) {
        first++;
    }
    uint32_t end = first < count ? end_of_rivals(placer, groups, count, first) : count;
    bool is_in_the_way = false;
    for (SiblingGroup *group = groups + first; group < groups + end; group++) {
        group->blocked = (Range){spots_before(placer, group->spots, hole.first),
                                 node_list_rank(group->spots, hole.end)};
        uint32_t lost = group->blocked.end - group->blocked.first;
        if (group->needed + lost > group->spots.count) {
            return false;
        }
        is_in_the_way |= lost > 0 && group->needed > 0;
    }
    return !is_in_the_way || place_rivals(placer, groups + first, end - first, range);
}

void placer_free(Placer *placer) {
    sequences_free(&placer->dead_ends);
    VECTOR_FREE(placer->pace.job, &placer->key);
}
