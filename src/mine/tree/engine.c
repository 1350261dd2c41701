/* The default tree engine, for all four kinds of subtree. */
#include "mine/tree/classes.h"
#include "mine/tree/projector.h"

typedef struct {
    EngineSpec spec;
    Forest forest;
    Arena arena;
    Projection singles;
} Index;

/* A pattern on the cursor's path. */
typedef struct {
    const Column *column; /* in the frame before; NULL if no tree holds the pattern */
    Projection projection;
    bool projected;
    ArenaMark mark;
} Frame;

typedef struct {
    const Index *index;
    VECTOR(Frame) frames;
    TreePattern pattern;
    Arena arena;
    Projector projector;
    Closure closure;
    Numbers holders;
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
        VECTOR_FREE(job, &self->frames);
        VECTOR_FREE(job, &self->pattern);
        VECTOR_FREE(job, &self->holders);
        arena_free(&self->arena);
        projector_free(&self->projector);
        closure_free(&self->closure);
        job_free(job, self);
    }
}

static lode_status cursor_new(const void *index, void **cursor) {
    const Index *shared = index;
    lode_job *job = shared->spec.job;
    Cursor *made = job_alloc(job, 1, sizeof *made);
    Frame empty = {.projection = shared->singles, .projected = true};
    *cursor = NULL;
    if (!made) {
        return LODE_OUT_OF_MEMORY;
    }
    made->index = shared;
    made->arena.job = job;
    projector_init(&made->projector, &shared->forest, job);
    made->projector.defers_all = shared->spec.textbook != NULL;
    made->projector.follows = shared->spec.only_follows;
    closure_init(&made->closure, &shared->forest, job);
    if (!VECTOR_PUSH(job, &made->frames, empty) ||
        !VECTOR_RESERVE(job, &made->holders, (size_t)shared->forest.tree_count + 1)) {
        cursor_free(made);
        return LODE_OUT_OF_MEMORY;
    }
    *cursor = made;
    return LODE_OK;
}

static Frame *top_frame(const Cursor *cursor) {
    return &cursor->frames.items[cursor->frames.count - 1];
}

static bool list_children(Cursor *cursor, uint32_t floor, CandidateList *children) {
    const Projection *projection = &top_frame(cursor)->projection;
    const Forest *forest = &cursor->index->forest;
    *children = (CandidateList){ARENA_NEW(&cursor->arena, Candidate, projection->column_count), 0};
    for (uint32_t i = 0; children->items && i < projection->column_count; i++) {
        const Column *column = &projection->columns[i];
        CandidateFate fate = pattern_judge(&cursor->pattern, forest, column->parent, column->label);
        if (fate == CANDIDATE_KEPT && column->support < floor) {
            fate = CANDIDATE_INFREQUENT;
        }
        if (fate == CANDIDATE_KEPT || cursor->index->spec.textbook) {
            Step step = pattern_step(&cursor->pattern, forest, column->parent, column->label);
            children->items[children->count++] = (Candidate){step, column->support, fate, i, 0};
        }
    }
    return children->items != NULL;
}

/* Gives the current pattern its projection. With `children`, lists those too, and spares the rows
 * if there are none. */
static bool project(Cursor *cursor, uint32_t floor, CandidateList *children) {
    Frame *frame = top_frame(cursor);
    Projector *projector = &cursor->projector;
    Descent descent = {&frame[-1].projection, frame->column, &cursor->pattern,
                       cursor->index->spec.textbook ? 1 : floor};
    frame->projected = true;
    bool done = projector_draft(projector, &descent);
    if (done && projector->rows.count > 0) {
        done = projector_choose_columns(projector, &descent, &cursor->arena, &frame->projection) &&
               (!children || list_children(cursor, floor, children)) &&
               ((children && children->count == 0) ||
                projector_fill(projector, &cursor->arena, &frame->projection));
    }
    projector_reset(projector);
    return done;
}

static lode_status expand(void *cursor, uint32_t floor, CandidateList *children) {
    Cursor *self = cursor;
    *children = (CandidateList){0};
    floor = MAX(floor, 1);
    if (top_frame(self)->projected) {
        return status_of(self->arena.job, list_children(self, floor, children));
    }
    return status_of(self->arena.job, !pattern_may_grow(&self->pattern, self->index->spec.space) ||
                                          project(self, floor, children));
}

static lode_status descend(Cursor *cursor, const Column *column, uint32_t parent, uint32_t label) {
    lode_job *job = cursor->arena.job;
    Frame frame = {.column = column, .projected = !column, .mark = cursor->arena.top};
    return status_of(job, VECTOR_PUSH(job, &cursor->frames, frame) &&
                              pattern_push(job, &cursor->pattern, parent, label));
}

static lode_status push(void *cursor, const Candidate *child) {
    const Column *column = &top_frame(cursor)->projection.columns[child->handle];
    return descend(cursor, column, column->parent, column->label);
}

static lode_status follow(void *cursor, const Step *step, uint32_t *support) {
    Cursor *self = cursor;
    const Frame *frame = top_frame(self);
    TRY(status_of(self->arena.job, frame->projected || project(self, 1, NULL)));
    uint32_t label = self->index->forest.own_labels[step->to_label];
    uint32_t found = projection_find(&frame->projection, step->from, label);
    const Column *column = found == LODE_NONE ? NULL : &frame->projection.columns[found];
    *support = column ? column->support : 0;
    return descend(self, column, step->from, label);
}

static void pop(void *cursor) {
    Cursor *self = cursor;
    arena_rewind(&self->arena, top_frame(self)->mark);
    self->frames.count--;
    pattern_pop(&self->pattern);
}

static TreeList holding_trees(Cursor *cursor) {
    const Frame *frame = top_frame(cursor);
    cursor->holders.count = 0;
    if (frame->column) {
        projection_holders(&frame[-1].projection, frame->column, cursor->arena.job,
                           &cursor->holders);
    }
    return (TreeList){cursor->holders.items, (uint32_t)cursor->holders.count};
}

static void holders(void *cursor, uint32_t *records) {
    Cursor *self = cursor;
    forest_list_records(&self->index->forest, holding_trees(self), records);
}

static lode_status terminates_early(void *cursor, bool *barren, Step *cause) {
    Cursor *self = cursor;
    return status_of(self->arena.job,
                     closure_is_barren(&self->closure, &self->pattern, holding_trees(self),
                                       &self->index->spec, barren, cause));
}

static lode_status best_extension(void *cursor, uint32_t enough, uint32_t *best) {
    Cursor *self = cursor;
    return status_of(self->arena.job, closure_best_extension(&self->closure, &self->pattern,
                                                             holding_trees(self), enough, best));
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
    .best_extension = best_extension,
};

const Engine *tree_engine(const lode_space *space, lode_algorithm algorithm) {
    if (algorithm == LODE_AUTO || !space->embedded || !space->ordered) {
        return &default_engine;
    }
    return algorithm == LODE_TREEMINER ? &treeminer_engine : &patternmatcher_engine;
}
