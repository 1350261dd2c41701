#include "mine/tree/pattern.h"

CandidateFate pattern_judge(const TreePattern *pattern, const Forest *forest, uint32_t parent,
                            uint32_t label) {
    const lode_space *space = forest->space;
    lode_label data_label = forest->data_labels[label];
    bool fits = parent == LODE_NONE ? !space->rooted || data_label == space->root
                                    : pattern_may_branch(pattern, space, parent);
    if (!fits || !pattern_may_grow(pattern, space) || space->excluded_vertices[data_label]) {
        return CANDIDATE_OUTSIDE_LIMITS;
    }
    if (!space->ordered && parent != LODE_NONE && label < pattern_least_label(pattern, parent)) {
        return CANDIDATE_NOT_MINIMAL;
    }
    return CANDIDATE_KEPT;
}
