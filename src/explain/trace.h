/* A record of what the real miner did, with its shortcuts off, as a row of moments. */
#ifndef LODE_EXPLAIN_TRACE_H
#define LODE_EXPLAIN_TRACE_H

#include "explain/teacher.h"
#include "mine/search.h"
#include "mine/tree/observer.h"

/* What became of a candidate. The first five are for those that the search went to. */
typedef enum {
    FATE_REPORTED = VISIT_REPORTED,
    FATE_FILTERED = VISIT_FILTERED,
    FATE_COVERED = VISIT_COVERED,
    FATE_CUT = VISIT_CUT,
    FATE_BARREN = VISIT_BARREN,
    FATE_UNVISITED, /* kept, but outside what was traced */
    FATE_INFREQUENT,
    FATE_NOT_MINIMAL,
    FATE_OUTSIDE_LIMITS,
} Fate;

static inline bool fate_is_kept(Fate fate) {
    return fate <= FATE_UNVISITED;
}

/* A candidate in the search tree. Node 0 is the empty pattern. */
typedef struct {
    uint32_t parent, depth;
    uint32_t first_child, child_count;
    Step step;
    uint32_t support;
    Fate fate;
    Step cause; /* of FATE_BARREN */
} TraceNode;

/* An element of a prefix class, with the start of its scope list as text. */
typedef struct {
    Step step;
    uint32_t support;
    size_t triple_count;
    char **triples;
} TracedElement;

/* TreeMiner extends the pattern of the moment's node, prefix + x, with y. */
typedef struct {
    ExtensionRule rule;
    JoinKind kind;
    TracedElement x, y, result;
    /* A tree to look at, and the result's nodes in it; NULL if the join gave nothing. */
    uint32_t record, *example;
} TracedJoin;

/* PatternMatcher's work on one size, and TreeMiner's for the same patterns. */
typedef struct {
    uint64_t candidates, pruned, frequent, trees_matched, comparisons;
    uint64_t joins, join_comparisons;
} Level;

typedef enum {
    MOMENT_RECORD,    /* `record`: one of the data; a tree has its scopes */
    MOMENT_CANDIDATE, /* `node` */
    MOMENT_NO_JOIN,   /* `node` and `join`, which has no result */
    MOMENT_JOIN,      /* `node` and `join` */
    MOMENT_CLASS,     /* `node` and `elements` */
    MOMENT_LEVEL,     /* `level` */
    MOMENT_MATCHING,  /* `matching` */
    MOMENT_WORK,
} MomentKind;

typedef struct {
    MomentKind kind;
    uint32_t depth; /* what follows at a greater depth is this moment's branch */
    uint32_t node;
    union {
        uint32_t record, level;
        TracedJoin *join;
        GArray *elements; /* of TracedElement */
        LevelCandidate *matching;
    };
} Moment;

/* It may outlive the job that made it, but not the teacher. */
typedef struct {
    const Teacher *teacher;
    VECTOR(TraceNode) nodes;
    GArray *moments;
    GArray *levels; /* of Level, for PatternMatcher: the sizes from 1 node that it finished */
    bool complete;  /* the search came to its end */
    bool exploded;  /* TreeMiner was stopped before a join that would have been huge */
    /* The moment that came nearest to the pattern that was to be started from. */
    uint32_t arrival;
    /* The candidate that would have come next, or LODE_NONE. */
    uint32_t next_node;
} Trace;

typedef struct {
    /* It stops at the first pattern after this many moments, or seconds. Zero seconds: no limit. */
    size_t moments;
    double seconds;
    /* The steps to a pattern, or none. All that comes before it is left out, but for its ancestors.
     * PatternMatcher always starts at the beginning. */
    const Step *start;
    size_t start_length;
} TraceOptions;

/* If the job stops, `out` still receives what was recorded. */
lode_status trace_run(const Teacher *teacher, TraceOptions options, lode_job *job, Trace **out);
void trace_free(Trace *trace);

static inline const Moment *trace_moment(const Trace *trace, size_t index) {
    return &g_array_index(trace->moments, Moment, index);
}

/* The steps to a node. The caller frees the array of Step. */
GArray *trace_steps(const Trace *trace, uint32_t node);
/* The same, into an empty path. */
lode_status trace_path(const Trace *trace, uint32_t node, lode_job *job, StepPath *path);

/* The next node in preorder, or LODE_NONE. */
uint32_t trace_next_node(const Trace *trace, uint32_t node);
/* The node that comes after this one's whole branch, or LODE_NONE. */
uint32_t trace_after_branch(const Trace *trace, uint32_t node);

#endif
