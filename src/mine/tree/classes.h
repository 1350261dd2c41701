/* Prefix classes, which TreeMiner and PatternMatcher share. They differ only in how they count a
 * class's elements, so the rest of the Engine interface is here. */
#ifndef LODE_MINE_TREE_CLASSES_H
#define LODE_MINE_TREE_CLASSES_H

#include "mine/tree/closure.h"
#include "mine/tree/observer.h"

#include <pthread.h>

typedef struct Member Member;

typedef struct {
    Member *members; /* the infrequent ones too, in a textbook search */
    uint32_t count;
} PrefixClass;

struct Member {
    ClassElement element;
    const uint32_t *trees; /* its holders in the forest, ascending; as many as its support */
    PrefixClass extension; /* the class that it is the prefix of, in PatternMatcher */
};

typedef VECTOR(Member) Members;

typedef struct {
    EngineSpec spec;
    TreeObserver observer; /* all NULL if there is none */
    Forest forest;         /* verbatim and embedded: a node's number is its place in preorder */
    Arena arena;
    PrefixClass singles; /* the class of the empty prefix */
    /* PatternMatcher's levels, which the first cursor to need them makes under the lock. */
    pthread_mutex_t lock;
    PrefixClass levels;
    uint32_t levels_floor; /* 0 until then */
} ClassIndex;

typedef struct {
    const Member *member; /* NULL for the empty pattern */
    PrefixClass extension;
    ArenaMark mark;
} ClassFrame;

typedef struct {
    const ClassIndex *index;
    VECTOR(ClassFrame) frames;
    TreePattern pattern;
    StepPath path;
    Arena arena;
    Members members; /* of the class being made */
    Closure closure;
} ClassCursor;

ExtensionRule extension_rule(const ClassElement *x, const ClassElement *y);

static inline bool rule_adds_child(ExtensionRule rule) {
    return rule == RULE_EMPTY_PREFIX || rule == RULE_SAME_PLACE;
}

static inline bool rule_adds_cousin(ExtensionRule rule) {
    return rule == RULE_SAME_PLACE || rule == RULE_HIGHER_PLACE;
}

/* Whether a class keeps an element with this support. */
bool class_keeps(const ClassIndex *index, uint32_t support, uint32_t floor);

/* Moves `members` into the arena in search order: deepest first, then by label. */
bool class_seal(const ClassIndex *index, Members *members, Arena *arena, PrefixClass *out);

/* Makes the forest, and the single nodes with their scope lists. */
lode_status classes_index_new(const EngineSpec *spec, void **index);
void classes_index_free(void *index);
lode_status classes_cursor_new(const void *index, void **cursor);
void classes_cursor_free(void *cursor);
/* Takes `extension` as the current pattern's class, and lists its elements as children. */
lode_status classes_offer(ClassCursor *cursor, PrefixClass extension, uint32_t floor,
                          CandidateList *children);
lode_status classes_push(void *cursor, const Candidate *child);
void classes_pop(void *cursor);
void classes_holders(void *cursor, uint32_t *records);
lode_status classes_best_extension(void *cursor, uint32_t enough, uint32_t *best);

extern const Engine treeminer_engine, patternmatcher_engine;

#endif
