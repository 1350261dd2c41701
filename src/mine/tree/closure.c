#include "mine/tree/closure.h"

void closure_init(Closure *closure, const Forest *forest, lode_job *job) {
    *closure = (Closure){.insertions.job = job};
    survey_init(&closure->survey, forest, job);
}

void closure_free(Closure *closure) {
    VECTOR_FREE(closure->insertions.job, &closure->tallies);
    VECTOR_FREE(closure->insertions.job, &closure->visits);
    VECTOR_FREE(closure->insertions.job, &closure->images);
    sequences_free(&closure->insertions);
    survey_free(&closure->survey);
}

/* Whether the pattern stays within the limits, those on size aside. */
static bool is_allowed(const Survey *survey, const Insertion *insertion, uint32_t adopted_count) {
    const lode_space *space = survey->forest->space;
    if (space->excluded_vertices[survey->forest->data_labels[insertion->label]]) {
        return false;
    }
    if (insertion->place == PLACE_ABOVE) {
        return true;
    }
    if (insertion->parent == LODE_NONE) {
        return !space->rooted && survey->nodes[0].height < space->max_depth &&
               survey->pattern->items[0].degree < space->max_degree;
    }
    if (adopted_count == 0) {
        return pattern_may_branch(survey->pattern, space, insertion->parent);
    }
    const SiblingGroup *groups = survey->nodes[insertion->parent].groups + insertion->place;
    uint32_t children = 0, height = 0;
    for (uint32_t i = 0; i < adopted_count; i++) {
        if (insertion->adopted[i] > 0) {
            children += insertion->adopted[i];
            height = MAX(height, survey->nodes[groups[i].node].height + 1);
        }
    }
    return children < space->max_degree &&
           survey->pattern->items[insertion->parent].depth + height < space->max_depth;
}

static void tally(void *context, const Insertion *insertion, uint32_t adopted_count) {
    Closure *closure = context;
    const uint32_t *words = (const uint32_t *)insertion;
    uint32_t length = INSERTION_WORDS + adopted_count;
    uint32_t number = closure->admits ? sequences_add(&closure->insertions, words, length)
                                      : sequences_find(&closure->insertions, words, length);
    if (number == closure->tallies.count) {
        InsertionTally fresh = {.allowed = is_allowed(&closure->survey, insertion, adopted_count)};
        number =
            VECTOR_PUSH(closure->insertions.job, &closure->tallies, fresh) ? number : LODE_NONE;
    }
    if (number >= closure->tallies.count) {
        closure->survey.placer.stopped |= closure->admits;
        return;
    }
    InsertionTally *found = &closure->tallies.items[number];
    if (found->allowed && found->visit != closure->visit) {
        found->visit = closure->visit;
        found->count += closure->weight;
        closure->leader = MAX(closure->leader, found->count);
    }
}

bool closure_begin_tally(Closure *closure, const TreePattern *pattern) {
    sequences_clear(&closure->insertions);
    closure->tallies.count = 0;
    closure->visit = closure->leader = 0;
    closure->survey.report = tally;
    closure->survey.context = closure;
    return survey_prepare(&closure->survey, pattern, SURVEY_ANYWHERE);
}

/* Narrows the survey to the insertions that have been counted more than `least` times. */
static void seek_contenders(Closure *closure, uint32_t least) {
    survey_seek_nothing(&closure->survey);
    for (uint32_t i = 0; i < closure->tallies.count; i++) {
        if (closure->tallies.items[i].count > least) {
            survey_seek(&closure->survey, closure_insertion(closure, i));
        }
    }
}

/* One node at a time is enough, even under limits: between a pattern and any larger one in the
 * space lies one in the space with a single node more. Take the deepest new node that is above an
 * old one or, failing that, any new child of an old node. */
bool closure_best_extension(Closure *closure, const TreePattern *pattern, InsertionSite site,
                            TreeList holders, uint32_t enough, uint32_t *best) {
    Survey *survey = &closure->survey;
    const Tree *trees = survey->forest->trees;
    if (!pattern_may_grow(pattern, survey->forest->space)) {
        return true;
    }
    if (!closure_begin_tally(closure, pattern)) {
        return false;
    }
    if (site.label != LODE_NONE) {
        /* An equal subtree stands for one that repeats, and has the same site. */
        if (site.parent != LODE_NONE && survey->nodes[site.parent].repeats) {
            return true;
        }
        survey_seek_nothing(survey);
        survey_seek(survey, &(Insertion){.label = site.label, .parent = site.parent});
    }
    uint32_t unseen = 0;
    for (size_t i = 0; i < holders.count; i++) {
        unseen += trees[holders.items[i]].weight;
    }
    for (size_t i = 0; i < holders.count && *best < enough && closure->leader + unseen > *best;
         i++) {
        closure->visit++;
        closure->weight = trees[holders.items[i]].weight;
        closure->admits = unseen > *best;
        if (!closure->admits) {
            seek_contenders(closure, *best - unseen);
        }
        if (!survey_tree(survey, holders.items[i]) || !survey_insertions(survey)) {
            return false;
        }
        unseen -= closure->weight;
        *best = MAX(*best, closure->leader);
    }
    return true;
}
