/* The default tree engine, for all four kinds of subtree. */
#include "mine/tree/classes.h"
#include "mine/tree/memo.h"
#include "mine/tree/skips.h"
#include "mine/tree/table.h"

/* Where the surveys of early termination seldom cut, they run only now and then. A branch that they
 * miss is soon noticed, as every pattern in it can be cut. */
enum {
    CREDIT_FOR_A_CUT = 8,
    MOST_CREDIT = 256,
    PATTERNS_BETWEEN_TESTS = 7
};

enum {
    OCCURRENCES_PER_SAMPLE = 64,
    FEWEST_SAMPLES = 4
};

typedef struct {
    EngineSpec spec;
    Forest forest;
    Arena arena;
    Projection singles;
} Index;

/* A pattern on the cursor's path. */
typedef struct {
    uint32_t column; /* in its parent's projection; LODE_NONE if no tree holds it */
    ArenaMark mark;
    /* Once it is expanded: the floor, and the best support of a column, canonical or not. */
    uint32_t floor, best_column;
    bool is_closed; /* as a sample has shown */
} Frame;

typedef struct {
    const Index *index;
    TreePattern pattern;
    /* One for the empty pattern, and one for each node. A projection is NULL until it is made. */
    VECTOR(Frame) frames;
    VECTOR(Projection *) projections;
    Projection dead_end; /* of every pattern that has no frequent extension */
    Arena arena;
    Draft draft;
    Table table;
    Memo memo;
    Closure closure;
    Skips skips; /* has levels only as far as they were needed */
    uint32_t *holders;
    int credit; /* early termination's: tests to come if positive, else patterns to pass over */
} Cursor;

static void index_free(void *index) {
    Index *self = index;
    if (self) {
        forest_free(&self->forest, self->spec.job);
        arena_free(&self->arena);
        job_free(self->spec.job, self);
    }
}

static lode_status index_new(const EngineSpec *spec, void **index) {
    Index *made = job_alloc(spec->job, 1, sizeof *made);
    *index = NULL;
    if (!made) {
        return LODE_OUT_OF_MEMORY;
    }
    *made = (Index){.spec = *spec, .arena.job = spec->job};
    if (!forest_build(&made->forest, spec, FOREST_REDUCED) ||
        !projection_of_forest(&made->singles, &made->forest, &made->arena)) {
        index_free(made);
        return status_of(spec->job, false);
    }
    *index = made;
    return LODE_OK;
}

static void cursor_free(void *cursor) {
    Cursor *self = cursor;
    if (self) {
        lode_job *job = self->arena.job;
        VECTOR_FREE(job, &self->pattern);
        VECTOR_FREE(job, &self->frames);
        VECTOR_FREE(job, &self->projections);
        arena_free(&self->arena);
        draft_free(&self->draft);
        table_free(&self->table, job);
        memo_free(&self->memo);
        closure_free(&self->closure);
        skips_free(&self->skips);
        job_free(job, self->holders);
        job_free(job, self);
    }
}

static lode_status cursor_new(const void *index, void **cursor) {
    const Index *shared = index;
    lode_job *job = shared->spec.job;
    Cursor *made = job_alloc(job, 1, sizeof *made);
    *cursor = NULL;
    if (!made) {
        return LODE_OUT_OF_MEMORY;
    }
    made->index = shared;
    made->credit = MOST_CREDIT;
    made->arena.job = job;
    table_init(&made->table, job);
    draft_init(&made->draft, &shared->forest, &shared->spec);
    memo_init(&made->memo, job);
    closure_init(&made->closure, &shared->forest, job);
    skips_init(&made->skips, &shared->forest, job);
    made->holders = job_alloc(job, (size_t)shared->forest.tree_count + 1, sizeof *made->holders);
    /* The shared projection is in no memo, so nothing is written to it. */
    if (!made->holders || !VECTOR_PUSH(job, &made->frames, (Frame){0}) ||
        !VECTOR_PUSH(job, &made->projections, (Projection *)&shared->singles)) {
        cursor_free(made);
        return LODE_OUT_OF_MEMORY;
    }
    *cursor = made;
    return LODE_OK;
}

static Frame *current_frame(const Cursor *cursor) {
    return &cursor->frames.items[cursor->pattern.count];
}

static Projection **current_projection(const Cursor *cursor) {
    return &cursor->projections.items[cursor->pattern.count];
}

/* Where the current pattern is in its parent's projection. */
static Column *current_column(const Cursor *cursor) {
    size_t size = cursor->pattern.count;
    return &cursor->projections.items[size - 1]->columns[cursor->frames.items[size].column];
}

static bool list_children(Cursor *cursor, const Projection *projection, uint32_t floor,
                          CandidateList *children) {
    const Forest *forest = &cursor->index->forest;
    const TreePattern *pattern = &cursor->pattern;
    Candidate *listed = ARENA_NEW(&cursor->arena, Candidate, projection->column_count);
    uint32_t count = 0, parent = (uint32_t)pattern->count - 1, climb = 0, best = 0;
    for (uint32_t i = 0; listed && i < projection->column_count; i++) {
        const Column *column = &projection->columns[i];
        for (; climb < column->climb; climb++) {
            parent = pattern->items[parent].parent;
        }
        best = MAX(best, column->support);
        CandidateFate fate = pattern_judge(pattern, forest, parent, column->label);
        if (fate == CANDIDATE_KEPT && column->support < floor) {
            fate = CANDIDATE_INFREQUENT;
        }
        if (fate == CANDIDATE_KEPT || cursor->index->spec.textbook) {
            Candidate *child = &listed[count++];
            child->step = pattern_step(pattern, forest, parent, column->label);
            child->support = column->support;
            child->fate = fate;
            child->handle = i;
            child->node = 0;
        }
    }
    current_frame(cursor)->best_column = best;
    *children = (CandidateList){listed, count};
    return listed != NULL;
}

/* Makes the projection out of the draft, whose columns are chosen. NULL if the job has stopped. */
static Projection *finish_projection(Cursor *cursor, const Descent *descent) {
    bool merges = descent->forest->space->embedded && cursor->index->spec.only_counts;
    if (!table_choose_rows(&cursor->table, &cursor->draft, descent, merges)) {
        return NULL;
    }
    /* What becomes of a deferred tree depends on the whole pattern. */
    bool remembers = !cursor->draft.has_deferred &&
                     memo_wants(&cursor->memo, projection_bytes(&cursor->table.shape));
    Projection *made = table_finish(&cursor->table, &cursor->draft,
                                    remembers ? &cursor->memo.arena : &cursor->arena);
    Projection *kept = made && remembers ? memo_keep(&cursor->memo, made) : made;
    if (made && kept == made) {
        table_index(&cursor->table, &cursor->draft, made);
    }
    return kept;
}

static Descent descent_to_current(const Cursor *cursor, uint32_t floor) {
    const Forest *forest = &cursor->index->forest;
    const Projection *parent = current_projection(cursor)[-1];
    bool by_column = forest->space->embedded && parent->rows;
    const Column *column = current_column(cursor);
    /* The steps that are followed may come from a search that orders labels in another way. */
    uint32_t least = cursor->index->spec.only_follows ? column->level.first
                                                      : (uint32_t)(column - parent->columns);
    return (Descent){.forest = forest,
                     .parent = parent,
                     .column = column,
                     .least_column = least,
                     .pattern = &cursor->pattern,
                     .floor = cursor->index->spec.textbook ? 1 : floor,
                     .nested_slots = by_column ? parent->column_count : forest->label_count,
                     .nests_by_column = by_column};
}

/* Gives the current pattern its projection. With `children`, lists those too, and spares the rows
 * if there are none. */
static bool project(Cursor *cursor, uint32_t floor, CandidateList *children) {
    if (memo_is_stale(&cursor->memo, floor) &&
        !memo_renew(&cursor->memo, floor, cursor->projections.items, cursor->pattern.count)) {
        return false;
    }
    Descent descent = descent_to_current(cursor, floor);
    Projection *made = &cursor->dead_end;
    if (!draft_write(&cursor->draft, &descent)) {
        return false;
    }
    bool reusable = !cursor->draft.has_deferred;
    if (cursor->draft.is_frequent) {
        if (!table_choose_columns(&cursor->table, &cursor->draft, &descent) ||
            (children && !list_children(cursor, &cursor->table.shape, floor, children))) {
            return false;
        }
        made = !children || children->count > 0 ? finish_projection(cursor, &descent) : made;
        reusable = made && made->remembered;
    }
    draft_reset(&cursor->draft);
    if (reusable && descent.parent->remembered) {
        current_column(cursor)->child = made;
    }
    *current_projection(cursor) = made;
    return made != NULL;
}

/* The current pattern's projection, if it needs no work. */
static Projection *recall(Cursor *cursor, uint32_t floor) {
    Projection **projection = current_projection(cursor);
    if (!*projection && cursor->memo.floor == floor) {
        *projection = current_column(cursor)->child;
    }
    return *projection;
}

static lode_status expand(void *cursor, uint32_t floor, CandidateList *children) {
    Cursor *self = cursor;
    *children = (CandidateList){0};
    floor = current_frame(self)->floor = MAX(floor, 1);
    const Projection *known = recall(self, floor);
    if (known) {
        return status_of(self->arena.job,
                         known == &self->dead_end || list_children(self, known, floor, children));
    }
    return status_of(self->arena.job, !pattern_may_grow(&self->pattern, self->index->spec.space) ||
                                          project(self, floor, children));
}

static lode_status descend(Cursor *cursor, uint32_t column, uint32_t parent, uint32_t label) {
    lode_job *job = cursor->arena.job;
    Projection *projection = column == LODE_NONE ? &cursor->dead_end : NULL;
    Frame frame = {.column = column, .mark = cursor->arena.top};
    return status_of(job, VECTOR_PUSH(job, &cursor->frames, frame) &&
                              VECTOR_PUSH(job, &cursor->projections, projection) &&
                              pattern_push(job, &cursor->pattern, parent, label));
}

static lode_status push(void *cursor, const Candidate *child) {
    uint32_t label = (*current_projection(cursor))->columns[child->handle].label;
    return descend(cursor, child->handle, child->step.from, label);
}

static lode_status follow(void *cursor, const Step *step, uint32_t *support) {
    Cursor *self = cursor;
    TRY(status_of(self->arena.job, recall(self, 1) || project(self, 1, NULL)));
    const Projection *projection = *current_projection(self);
    const PatternNode *nodes = self->pattern.items;
    uint32_t label = self->index->forest.own_labels[step->to_label];
    uint32_t climb =
        step->from == LODE_NONE ? 0 : nodes[step->to - 1].depth - nodes[step->from].depth;
    uint32_t column = projection_find(projection, climb, label);
    *support = column == LODE_NONE ? 0 : projection->columns[column].support;
    return descend(self, column, step->from, label);
}

static void pop(void *cursor) {
    Cursor *self = cursor;
    arena_rewind(&self->arena, self->frames.items[--self->frames.count].mark);
    self->projections.count--;
    if (self->skips.levels.count == self->pattern.count) {
        skips_pop(&self->skips);
    }
    pattern_pop(&self->pattern);
}

static TreeList holding_trees(Cursor *cursor) {
    size_t size = cursor->pattern.count;
    if (cursor->frames.items[size].column == LODE_NONE) {
        return (TreeList){0};
    }
    return projection_holders(current_projection(cursor)[-1], current_column(cursor),
                              cursor->holders);
}

static void holders(void *cursor, uint32_t *records) {
    Cursor *self = cursor;
    uint32_t count = forest_list_records(&self->index->forest, holding_trees(self), records);
    for (uint32_t i = count; count > 0 && i < current_column(self)->support; i++) {
        records[i] = records[0]; /* in place of those that were merged away */
    }
}

/* Brings the skips up to the current pattern. */
static bool trace_skips(Cursor *cursor) {
    const Frame *frames = cursor->frames.items;
    for (size_t size = cursor->skips.levels.count; size < cursor->pattern.count; size++) {
        const Projection *parent = cursor->projections.items[size];
        if (!skips_push(&cursor->skips, &cursor->pattern, parent,
                        &parent->columns[frames[size + 1].column], frames[size].floor)) {
            return false;
        }
    }
    return true;
}

static uint32_t largest_holder(const Cursor *cursor) {
    const Projection *parent = current_projection(cursor)[-1];
    return projection_tree(parent,
                           &parent->occurrences[current_column(cursor)->occurrences.end - 1]);
}

/* With many holders, a few that share no insertion are the quickest proof that it is closed. */
static bool sample_holders(Cursor *cursor, bool *closed) {
    const Projection *parent = current_projection(cursor)[-1];
    Range occurrences = current_column(cursor)->occurrences;
    uint32_t count = 0, weight = 0, *trees = cursor->holders;
    *closed = false;
    if (occurrences.end - occurrences.first < FEWEST_SAMPLES * OCCURRENCES_PER_SAMPLE) {
        return true;
    }
    for (uint32_t i = occurrences.first; i < occurrences.end; i += OCCURRENCES_PER_SAMPLE) {
        trees[count] = projection_tree(parent, &parent->occurrences[i]);
        if (count == 0 || trees[count] != trees[count - 1]) {
            weight += cursor->index->forest.trees[trees[count++]].weight;
        }
    }
    uint32_t best = weight - 1;
    bool done = closure_best_extension(&cursor->closure, &cursor->pattern, ANY_SITE,
                                       (TreeList){trees, count}, weight, &best);
    *closed = best < weight;
    return done;
}

static bool survey_for_a_cut(Cursor *cursor, bool *barren, Step *cause) {
    if (cursor->credit < 0 && !cursor->index->spec.textbook) {
        cursor->credit++;
        return true;
    }
    TreeList holders =
        cursor->index->spec.textbook
            ? holding_trees(cursor)
            : skips_list_holders(&cursor->skips, skips_top(&cursor->skips)->in_all.possible);
    bool done = closure_is_barren(&cursor->closure, &cursor->pattern, holders, &cursor->index->spec,
                                  barren, cause);
    if (*barren) {
        cursor->credit = MIN(cursor->credit + CREDIT_FOR_A_CUT, MOST_CREDIT);
    } else {
        cursor->credit = cursor->credit > 0 ? cursor->credit - 1 : -PATTERNS_BETWEEN_TESTS;
    }
    return done;
}

static lode_status terminates_early(void *cursor, bool *barren, Step *cause) {
    Cursor *self = cursor;
    const Forest *forest = &self->index->forest;
    *barren = false;
    TRY(status_of(self->arena.job, sample_holders(self, &current_frame(self)->is_closed)));
    if (current_frame(self)->is_closed || !closure_fits_size(forest, largest_holder(self))) {
        return LODE_OK;
    }
    if (!self->index->spec.textbook) {
        TRY(status_of(self->arena.job, trace_skips(self)));
        SkipSet in_all = skips_top(&self->skips)->in_all;
        *barren = in_all.certain && closure_fits_shape(forest, largest_holder(self));
        if (*barren || !in_all.possible) {
            return LODE_OK;
        }
    }
    return status_of(self->arena.job, survey_for_a_cut(self, barren, cause));
}

static lode_status best_extension(void *cursor, uint32_t enough, uint32_t *best) {
    Cursor *self = cursor;
    const Frame *frame = current_frame(self);
    if (!pattern_may_grow(&self->pattern, self->index->spec.space) ||
        (frame->is_closed && *best + 1 >= current_column(self)->support)) {
        return LODE_OK;
    }
    bool knows_extensions = frame->floor > 0 && !self->index->spec.textbook &&
                            (frame->best_column <= *best ||
                             closure_fits_shape(&self->index->forest, largest_holder(self)));
    if (!knows_extensions) {
        return status_of(self->arena.job,
                         closure_best_extension(&self->closure, &self->pattern, ANY_SITE,
                                                holding_trees(self), enough, best));
    }
    *best = MAX(*best, frame->best_column);
    return status_of(self->arena.job,
                     trace_skips(self) && skips_best_insertion(&self->skips, &self->closure,
                                                               &self->pattern, enough, best));
}

static const Engine default_engine = {
    .index_new = index_new,
    .index_free = index_free,
    .cursor_new = cursor_new,
    .cursor_free = cursor_free,
    .expand = expand,
    .push = push,
    .follow = follow,
    .pop = pop,
    .holders = holders,
    .terminates_early = terminates_early,
    .terminates_above_floor = true,
    .best_extension = best_extension,
};

const Engine *tree_engine(const lode_space *space, lode_algorithm algorithm) {
    if (algorithm == LODE_AUTO || !space->embedded || !space->ordered) {
        return &default_engine;
    }
    return algorithm == LODE_TREEMINER ? &treeminer_engine : &patternmatcher_engine;
}
