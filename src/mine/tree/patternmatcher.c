/* PatternMatcher, as it is taught: one size at a time, it makes TreeMiner's candidates, prunes
 * those with an infrequent subtree, and matches the rest against the trees. All levels are made
 * when the empty pattern is expanded, and the cursors then only walk them. */
#include "mine/tree/classes.h"

/* A frequent pattern. */
typedef struct {
    Member *member;
    PrefixClass siblings;
} LevelEntry;

typedef struct {
    SequenceTable encodings; /* each node's label and depth, in preorder */
    VECTOR(LevelEntry) entries;
} Level;

typedef struct {
    ClassIndex *index;
    lode_job *job;
    uint32_t floor;
    Level level, next;
    TreePattern pattern;
    Numbers words; /* an encoding in hand */
    Members members;
    Survey survey;
    StepPath shown, shown_part;
} Matcher;

/* Encodes the pattern without the node `dropped`, whose children go to its parent. */
static bool encode(Matcher *matcher, uint32_t dropped) {
    const PatternNode *nodes = matcher->pattern.items;
    if (!VECTOR_RESERVE(matcher->job, &matcher->words, 2 * matcher->pattern.count)) {
        return false;
    }
    matcher->words.count = 0;
    bool below = false;
    for (uint32_t node = 0; node < matcher->pattern.count; node++) {
        below = node == dropped || (below && nodes[node].depth > nodes[dropped].depth);
        if (node != dropped) {
            matcher->words.items[matcher->words.count++] = nodes[node].label;
            matcher->words.items[matcher->words.count++] = nodes[node].depth - below;
        }
    }
    return true;
}

static bool decode(lode_job *job, const uint32_t *words, size_t length, TreePattern *pattern) {
    pattern->count = 0;
    for (size_t i = 0; i < length; i += 2) {
        uint32_t parent = i ? (uint32_t)pattern->count - 1 : LODE_NONE;
        while (i && pattern->items[parent].depth >= words[i + 1]) {
            parent = pattern->items[parent].parent;
        }
        if (!pattern_push(job, pattern, parent, words[i])) {
            return false;
        }
    }
    return true;
}

/* Makes the encoding in hand a graph, for the observer. */
static bool draw_words(Matcher *matcher, StepPath *path) {
    TreePattern pattern = {0};
    bool done = decode(matcher->job, matcher->words.items, matcher->words.count, &pattern);
    while (path->steps.count > 0) {
        step_path_pop(path);
    }
    for (uint32_t node = 0; done && node < pattern.count; node++) {
        TreePattern prefix = {pattern.items, node, node};
        const PatternNode *last = &pattern.items[node];
        Step step = pattern_step(&prefix, &matcher->index->forest, last->parent, last->label);
        done = step_path_push(matcher->job, path, &step);
    }
    VECTOR_FREE(matcher->job, &pattern);
    return done;
}

/* If the candidate was pruned, the encoding in hand is the part that shows why. */
static bool show_candidate(Matcher *matcher, LevelCandidate candidate, bool pruned) {
    const TreeObserver *observer = &matcher->index->observer;
    if (!observer->candidate) {
        return true;
    }
    if ((pruned && !draw_words(matcher, &matcher->shown_part)) || !encode(matcher, LODE_NONE) ||
        !draw_words(matcher, &matcher->shown)) {
        return false;
    }
    candidate.pattern = &matcher->shown.graph;
    candidate.infrequent_part = pruned ? &matcher->shown_part.graph : NULL;
    candidate.frequent = candidate.support >= matcher->floor;
    observer->candidate(observer->context, &candidate);
    return true;
}

/* The last two nodes need no test: without either, the candidate is one that it was made from. A
 * root with several children cannot be dropped. */
static bool find_infrequent_part(Matcher *matcher, bool *found) {
    *found = false;
    uint32_t dropped = matcher->pattern.items[0].degree > 1;
    for (; !*found && dropped + 2 < matcher->pattern.count; dropped++) {
        if (!encode(matcher, dropped)) {
            return false;
        }
        *found = sequences_find(&matcher->level.encodings, matcher->words.items,
                                (uint32_t)matcher->words.count) == LODE_NONE;
    }
    return true;
}

/* Matches the candidate against each tree that holds both of the patterns that it was made from. */
static bool count_candidate(Matcher *matcher, const Member *x, const Member *y, uint32_t *holders,
                            LevelCandidate *counted) {
    const uint32_t *other = y->trees, *end = y->trees + y->element.support;
    for (const uint32_t *tree = x->trees; tree < x->trees + x->element.support; tree++) {
        while (other < end && *other < *tree) {
            other++;
        }
        if (other == end || *other != *tree) {
            continue;
        }
        if (!survey_matches(&matcher->survey, *tree)) {
            return false;
        }
        if (matcher->survey.nodes[0].matches.count > 0) {
            holders[counted->support++] = *tree;
        }
        Range nodes = matcher->index->forest.trees[*tree].nodes;
        counted->trees_matched++;
        counted->comparisons += (nodes.end - nodes.first) * matcher->pattern.count;
    }
    return pace_on(&matcher->survey.placer.pace, x->element.support + y->element.support);
}

static bool count_and_keep(Matcher *matcher, const Member *x, const Member *y, uint32_t position) {
    ClassIndex *index = matcher->index;
    LevelCandidate counted = {0};
    uint32_t *holders = ARENA_NEW(&index->arena, uint32_t, x->element.support);
    if (!holders || !survey_prepare(&matcher->survey, &matcher->pattern, SURVEY_RIGHTMOST) ||
        !count_candidate(matcher, x, y, holders, &counted)) {
        return false;
    }
    bool kept = class_keeps(index, counted.support, matcher->floor);
    arena_trim(&index->arena, holders, kept ? counted.support * sizeof *holders : 0);
    Member member = {{y->element.label, position, counted.support, {0}}, holders, {0}};
    return show_candidate(matcher, counted, false) &&
           (!kept || VECTOR_PUSH(matcher->job, &matcher->members, member));
}

/* The pattern in hand ends in x. Tries it with y under its node `position`. */
static bool try_candidate(Matcher *matcher, const Member *x, const Member *y, uint32_t position) {
    const Forest *forest = &matcher->index->forest;
    /* The limits on the degree and the root wait for the walk: a subtree may break them. */
    if (matcher->pattern.items[position].depth >= forest->space->max_depth) {
        return true;
    }
    bool pruned = false;
    if (!pattern_push(matcher->job, &matcher->pattern, position,
                      forest->own_labels[y->element.label]) ||
        !find_infrequent_part(matcher, &pruned) ||
        !(pruned ? show_candidate(matcher, (LevelCandidate){0}, true)
                 : count_and_keep(matcher, x, y, position))) {
        return false;
    }
    pattern_pop(&matcher->pattern);
    return pace_on(&matcher->survey.placer.pace, matcher->words.count);
}

/* Adds the frequent members of the class of the pattern in hand to the next level. */
static bool enter_class(Matcher *matcher, PrefixClass entered) {
    for (Member *member = entered.members; member < entered.members + entered.count; member++) {
        const ClassElement *element = &member->element;
        if (!pattern_push(matcher->job, &matcher->pattern, element->position,
                          matcher->index->forest.own_labels[element->label]) ||
            (element->position == LODE_NONE &&
             !show_candidate(matcher, (LevelCandidate){.support = element->support}, false))) {
            return false;
        }
        if (element->support >= matcher->floor &&
            (!encode(matcher, LODE_NONE) ||
             sequences_add(&matcher->next.encodings, matcher->words.items,
                           (uint32_t)matcher->words.count) == LODE_NONE ||
             !VECTOR_PUSH(matcher->job, &matcher->next.entries, (LevelEntry){member, entered}))) {
            return false;
        }
        pattern_pop(&matcher->pattern);
    }
    return true;
}

static bool extend_entry(Matcher *matcher, uint32_t number, uint32_t nodes) {
    LevelEntry entry = matcher->level.entries.items[number];
    Member *x = entry.member;
    if (!decode(matcher->job, sequences_words(&matcher->level.encodings, number), 2 * (size_t)nodes,
                &matcher->pattern)) {
        return false;
    }
    for (uint32_t i = 0; i < entry.siblings.count; i++) {
        const Member *y = &entry.siblings.members[i];
        ExtensionRule rule = extension_rule(&x->element, &y->element);
        if (y->element.support >= matcher->floor &&
            ((rule_adds_child(rule) && !try_candidate(matcher, x, y, nodes - 1)) ||
             (rule_adds_cousin(rule) && !try_candidate(matcher, x, y, y->element.position)))) {
            return false;
        }
    }
    return class_seal(matcher->index, &matcher->members, &matcher->index->arena, &x->extension) &&
           enter_class(matcher, x->extension);
}

static void start_level(Matcher *matcher, uint32_t nodes) {
    const TreeObserver *observer = &matcher->index->observer;
    Level spare = matcher->level;
    matcher->level = matcher->next;
    matcher->next = spare;
    sequences_clear(&matcher->next.encodings);
    matcher->next.entries.count = 0;
    if (observer->level) {
        observer->level(observer->context, nodes);
    }
}

static bool mine_levels(Matcher *matcher, PrefixClass singles) {
    const lode_space *space = matcher->index->spec.space;
    start_level(matcher, 1);
    bool done = enter_class(matcher, singles);
    for (uint32_t nodes = 1; done && matcher->next.entries.count > 0 &&
                             pattern_may_grow(&(TreePattern){.count = nodes}, space);
         nodes++) {
        start_level(matcher, nodes + 1);
        for (uint32_t i = 0; done && i < matcher->level.entries.count; i++) {
            done = extend_entry(matcher, i, nodes);
        }
    }
    return done;
}

static void level_free(lode_job *job, Level *level) {
    sequences_free(&level->encodings);
    VECTOR_FREE(job, &level->entries);
}

/* Earlier levels, made for a higher floor, stay in the arena for the cursors that walk them. */
static bool make_levels(ClassIndex *index, uint32_t floor) {
    lode_job *job = index->spec.job;
    Matcher matcher = {.index = index,
                       .job = job,
                       .floor = floor,
                       .level.encodings.job = job,
                       .next.encodings.job = job};
    survey_init(&matcher.survey, &index->forest, job);
    Members singles = {index->singles.members, index->singles.count, 0};
    bool done = class_seal(index, &singles, &index->arena, &index->levels) &&
                mine_levels(&matcher, index->levels);
    index->levels_floor = done ? floor : 0;
    level_free(job, &matcher.level);
    level_free(job, &matcher.next);
    VECTOR_FREE(job, &matcher.pattern);
    VECTOR_FREE(job, &matcher.words);
    VECTOR_FREE(job, &matcher.members);
    survey_free(&matcher.survey);
    step_path_free(job, &matcher.shown);
    step_path_free(job, &matcher.shown_part);
    return done;
}

static lode_status expand(void *cursor, uint32_t floor, CandidateList *children) {
    ClassCursor *self = cursor;
    const Member *member = self->frames.items[self->frames.count - 1].member;
    if (member) {
        return classes_offer(self, member->extension, floor, children);
    }
    ClassIndex *index = (ClassIndex *)self->index;
    pthread_mutex_lock(&index->lock);
    bool done =
        (index->levels_floor > 0 && index->levels_floor <= floor) || make_levels(index, floor);
    PrefixClass singles = index->levels;
    pthread_mutex_unlock(&index->lock);
    TRY(status_of(index->spec.job, done));
    return classes_offer(self, singles, floor, children);
}

const Engine patternmatcher_engine = {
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
