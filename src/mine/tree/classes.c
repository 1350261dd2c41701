#include "mine/tree/classes.h"

#include <stdlib.h>
#include <string.h>

ExtensionRule extension_rule(const ClassElement *x, const ClassElement *y) {
    if (x->position == LODE_NONE) {
        return RULE_EMPTY_PREFIX;
    }
    if (x->position == y->position) {
        return RULE_SAME_PLACE;
    }
    return x->position > y->position ? RULE_HIGHER_PLACE : RULE_LOWER_PLACE;
}

bool class_keeps(const ClassIndex *index, uint32_t support, uint32_t floor) {
    return support > 0 && (support >= floor || index->spec.textbook);
}

static int compare_members(const void *left, const void *right, void *context) {
    const ClassElement *a = &((const Member *)left)->element;
    const ClassElement *b = &((const Member *)right)->element;
    const uint32_t *ranks = context;
    if (a->position != b->position) {
        return a->position > b->position ? -1 : 1;
    }
    return (ranks[a->label] > ranks[b->label]) - (ranks[a->label] < ranks[b->label]);
}

bool class_seal(const ClassIndex *index, Members *members, Arena *arena, PrefixClass *out) {
    *out = (PrefixClass){ARENA_NEW(arena, Member, members->count), (uint32_t)members->count};
    if (out->members && out->count > 0) {
        memcpy(out->members, members->items, out->count * sizeof(Member));
        qsort_r(out->members, out->count, sizeof(Member), compare_members,
                index->forest.own_labels);
    }
    members->count = 0;
    return out->members != NULL;
}

/* Gives each label a member, with room for its holders and its scope list. */
static Member *make_singles(ClassIndex *index) {
    const Forest *forest = &index->forest;
    Member *singles = ARENA_NEW(&index->arena, Member, forest->label_count);
    ScopeTriple *triples = ARENA_NEW(&index->arena, ScopeTriple, forest->node_count);
    uint32_t *trees = ARENA_NEW(&index->arena, uint32_t, forest->node_count);
    if (!singles || !triples || !trees) {
        return NULL;
    }
    for (uint32_t label = 0; label < forest->label_count; label++) {
        singles[label] = (Member){.element = {forest->data_labels[label], LODE_NONE, 0, {0}}};
    }
    for (uint32_t node = 0; node < forest->node_count; node++) {
        singles[forest->labels[node]].element.scopes.count++;
    }
    size_t used = 0;
    for (Member *single = singles; single < singles + forest->label_count; single++) {
        size_t count = single->element.scopes.count;
        single->element.scopes = (ScopeList){triples + used, 0};
        single->trees = trees + used;
        used += count;
    }
    return singles;
}

static void add_occurrence(Member *single, const Forest *forest, uint32_t tree, uint32_t node) {
    ClassElement *element = &single->element;
    uint32_t first = forest->trees[tree].nodes.first;
    Scope scope = {node - first, forest->nodes[node].after - 1 - first};
    ((ScopeTriple *)element->scopes.items)[element->scopes.count++] =
        (ScopeTriple){NULL, forest->records[tree], scope};
    if (element->support == 0 || single->trees[element->support - 1] != tree) {
        ((uint32_t *)single->trees)[element->support++] = tree;
    }
}

static bool find_singles(ClassIndex *index) {
    const Forest *forest = &index->forest;
    Member *singles = make_singles(index);
    if (!singles) {
        return false;
    }
    for (uint32_t tree = 0; tree < forest->tree_count; tree++) {
        Range nodes = forest->trees[tree].nodes;
        for (uint32_t node = nodes.first; node < nodes.end; node++) {
            add_occurrence(&singles[forest->labels[node]], forest, tree, node);
        }
    }
    index->singles.members = singles;
    for (uint32_t label = 0; label < forest->label_count; label++) {
        if (class_keeps(index, singles[label].element.support, index->spec.floor) &&
            !forest->space->excluded_vertices[singles[label].element.label]) {
            singles[index->singles.count++] = singles[label];
        }
    }
    return true;
}

lode_status classes_index_new(const EngineSpec *spec, void **index) {
    ClassIndex *made = job_alloc(spec->job, 1, sizeof *made);
    *index = NULL;
    if (!made) {
        return LODE_OUT_OF_MEMORY;
    }
    *made = (ClassIndex){.spec = *spec, .arena.job = spec->job};
    pthread_mutex_init(&made->lock, NULL);
    if (spec->textbook && spec->textbook->tree_observer) {
        made->observer = *spec->textbook->tree_observer;
    }
    if (!forest_build(&made->forest, spec, FOREST_VERBATIM) || !find_singles(made)) {
        classes_index_free(made);
        return status_of(spec->job, false);
    }
    *index = made;
    return LODE_OK;
}

void classes_index_free(void *index) {
    ClassIndex *self = index;
    if (self) {
        pthread_mutex_destroy(&self->lock);
        forest_free(&self->forest, self->spec.job);
        arena_free(&self->arena);
        job_free(self->spec.job, self);
    }
}

lode_status classes_cursor_new(const void *index, void **cursor) {
    const ClassIndex *shared = index;
    lode_job *job = shared->spec.job;
    ClassCursor *made = job_alloc(job, 1, sizeof *made);
    *cursor = NULL;
    if (!made || !VECTOR_PUSH(job, &made->frames, (ClassFrame){0})) {
        job_free(job, made);
        return LODE_OUT_OF_MEMORY;
    }
    made->index = shared;
    made->arena.job = job;
    closure_init(&made->closure, &shared->forest, job);
    *cursor = made;
    return LODE_OK;
}

void classes_cursor_free(void *cursor) {
    ClassCursor *self = cursor;
    if (self) {
        lode_job *job = self->arena.job;
        VECTOR_FREE(job, &self->frames);
        VECTOR_FREE(job, &self->pattern);
        VECTOR_FREE(job, &self->members);
        step_path_free(job, &self->path);
        arena_free(&self->arena);
        closure_free(&self->closure);
        job_free(job, self);
    }
}

static ClassFrame *top_frame(ClassCursor *cursor) {
    return &cursor->frames.items[cursor->frames.count - 1];
}

lode_status classes_offer(ClassCursor *cursor, PrefixClass extension, uint32_t floor,
                          CandidateList *children) {
    const Forest *forest = &cursor->index->forest;
    top_frame(cursor)->extension = extension;
    *children = (CandidateList){ARENA_NEW(&cursor->arena, Candidate, extension.count), 0};
    if (!children->items) {
        return LODE_OUT_OF_MEMORY;
    }
    for (uint32_t i = 0; i < extension.count; i++) {
        const ClassElement *element = &extension.members[i].element;
        uint32_t label = forest->own_labels[element->label];
        CandidateFate fate = pattern_judge(&cursor->pattern, forest, element->position, label);
        if (fate == CANDIDATE_KEPT && element->support < floor) {
            fate = CANDIDATE_INFREQUENT;
        }
        if (fate == CANDIDATE_KEPT || cursor->index->spec.textbook) {
            Step step = pattern_step(&cursor->pattern, forest, element->position, label);
            children->items[children->count++] = (Candidate){step, element->support, fate, i, 0};
        }
    }
    return job_poll(cursor->arena.job);
}

lode_status classes_push(void *cursor, const Candidate *child) {
    ClassCursor *self = cursor;
    lode_job *job = self->arena.job;
    ClassFrame frame = {.member = &top_frame(self)->extension.members[child->handle],
                        .mark = self->arena.top};
    uint32_t label = self->index->forest.own_labels[child->step.to_label];
    return status_of(job, VECTOR_PUSH(job, &self->frames, frame) &&
                              pattern_push(job, &self->pattern, child->step.from, label) &&
                              step_path_push(job, &self->path, &child->step));
}

void classes_pop(void *cursor) {
    ClassCursor *self = cursor;
    arena_rewind(&self->arena, top_frame(self)->mark);
    self->frames.count--;
    pattern_pop(&self->pattern);
    step_path_pop(&self->path);
}

void classes_holders(void *cursor, uint32_t *records) {
    ClassCursor *self = cursor;
    const Member *member = top_frame(self)->member;
    forest_list_records(&self->index->forest, (TreeList){member->trees, member->element.support},
                        records);
}

lode_status classes_best_extension(void *cursor, uint32_t enough, uint32_t *best) {
    ClassCursor *self = cursor;
    const Member *member = top_frame(self)->member;
    TreeList holders = {member->trees, member->element.support};
    return status_of(self->arena.job, closure_best_extension(&self->closure, &self->pattern,
                                                             ANY_SITE, holders, enough, best));
}
