#include "mine/tree/forest.h"

#include "mine/tree/outline.h"
#include "mine/tree/pace.h"
#include "mine/tree/sequences.h"
#include "model/arena.h"

#include <string.h>

enum {
    TREES_AHEAD = 8 /* to prefetch */
};

typedef struct {
    Forest *forest;
    const EngineSpec *spec;
    bool reduces;
    Pace pace;
    Arena scratch;
    SequenceTable outlines;
    uint32_t *outline_of; /* by position in the spec's records */
    uint32_t largest;     /* the most nodes in an outline */
} Builder;

static uint32_t *zeroed_numbers(Builder *builder, size_t count) {
    uint32_t *numbers = ARENA_NEW(&builder->scratch, uint32_t, count);
    return numbers ? memset(numbers, 0, count * sizeof *numbers) : NULL;
}

/* Turns the sizes of buckets into their starts. */
static void accumulate(uint32_t *counts, size_t count, uint32_t start) {
    for (size_t i = 0; i < count; i++) {
        uint32_t size = counts[i];
        counts[i] = start;
        start += size;
    }
}

static bool count_labels(Builder *builder, uint32_t *supports) {
    const EngineSpec *spec = builder->spec;
    uint32_t *seen_in = zeroed_numbers(builder, spec->space->data->vertex_labels.count);
    if (!seen_in) {
        return false;
    }
    for (uint32_t i = 0; i < spec->record_count; i++) {
        lode_graph record = lode_record(spec->space->data, spec->records[i]);
        for (uint32_t node = 0; node < record.vertex_count; node++) {
            supports[record.labels[node]] += seen_in[record.labels[node]] != i + 1;
            seen_in[record.labels[node]] = i + 1;
        }
        builder->forest->largest_record = MAX(builder->forest->largest_record, record.vertex_count);
        if (!pace_on(&builder->pace, record.vertex_count)) {
            return false;
        }
    }
    return true;
}

static bool number_labels(Builder *builder) {
    Forest *forest = builder->forest;
    const EngineSpec *spec = builder->spec;
    uint32_t count = spec->space->data->vertex_labels.count;
    uint32_t *supports = zeroed_numbers(builder, count), *by_rank = zeroed_numbers(builder, count);
    forest->own_labels = job_alloc(spec->job, count, sizeof *forest->own_labels);
    forest->data_labels = job_alloc(spec->job, count, sizeof *forest->data_labels);
    forest->label_supports = job_alloc(spec->job, count, sizeof *forest->label_supports);
    if (!supports || !by_rank || !forest->own_labels || !forest->data_labels ||
        !forest->label_supports || !count_labels(builder, supports)) {
        return false;
    }
    const uint32_t *ranks = spec->textbook ? spec->textbook->vertex_ranks : NULL;
    for (lode_label label = 0; label < count; label++) {
        by_rank[ranks ? ranks[label] : label] = label;
    }
    uint32_t floor = spec->only_follows || spec->textbook ? 1 : MAX(spec->floor, 1);
    for (uint32_t rank = 0; rank < count; rank++) {
        lode_label label = by_rank[rank];
        if (builder->reduces &&
            (supports[label] < floor || spec->space->excluded_vertices[label])) {
            forest->own_labels[label] = LODE_NONE;
            continue;
        }
        forest->data_labels[forest->label_count] = label;
        forest->label_supports[forest->label_count] = supports[label];
        forest->own_labels[label] = forest->label_count++;
    }
    return true;
}

static uint32_t outline_size(const Builder *builder, uint32_t outline) {
    return builder->outlines.sequences.items[outline].length / 2;
}

static bool outline_records(Builder *builder) {
    const EngineSpec *spec = builder->spec;
    Outliner outliner = {.job = spec->job,
                         .own_labels = builder->forest->own_labels,
                         .splices = spec->space->embedded,
                         .sorts = builder->reduces && !spec->space->ordered};
    builder->outline_of = zeroed_numbers(builder, spec->record_count);
    bool done = builder->outline_of != NULL;
    for (uint32_t i = 0; done && i < spec->record_count; i++) {
        lode_graph record = lode_record(spec->space->data, spec->records[i]);
        done =
            outline_record(&outliner, &record) && pace_on(&builder->pace, record.vertex_count + 1);
        if (done) {
            uint32_t length = (uint32_t)outliner.words.count;
            builder->outline_of[i] =
                sequences_add(&builder->outlines, outliner.words.items, length);
            builder->largest = MAX(builder->largest, length / 2);
            done = builder->outline_of[i] != LODE_NONE;
        }
    }
    outliner_free(&outliner);
    return done;
}

/* By outline, its place among the outlines when the small ones come first. */
static uint32_t *rank_by_size(Builder *builder) {
    uint32_t count = (uint32_t)builder->outlines.sequences.count;
    uint32_t *ranks = zeroed_numbers(builder, count);
    uint32_t *starts = zeroed_numbers(builder, (size_t)builder->largest + 1);
    if (!ranks || !starts) {
        return NULL;
    }
    for (uint32_t outline = 0; outline < count; outline++) {
        starts[outline_size(builder, outline)]++;
    }
    accumulate(starts, (size_t)builder->largest + 1, 0);
    for (uint32_t outline = 0; outline < count; outline++) {
        ranks[outline] = starts[outline_size(builder, outline)]++;
    }
    return ranks;
}

/* Gives each tree its records and its range of nodes, and returns the outline of each. */
static uint32_t *make_trees(Builder *builder) {
    Forest *forest = builder->forest;
    const EngineSpec *spec = builder->spec;
    forest->tree_count =
        builder->reduces ? (uint32_t)builder->outlines.sequences.count : spec->record_count;
    forest->trees = job_alloc(spec->job, forest->tree_count, sizeof *forest->trees);
    forest->records = job_alloc(spec->job, spec->record_count, sizeof *forest->records);
    uint32_t *outlines = zeroed_numbers(builder, forest->tree_count),
             *ranks = rank_by_size(builder);
    if (!forest->trees || !forest->records || !outlines || !ranks) {
        return NULL;
    }
    for (uint32_t i = 0; i < spec->record_count; i++) {
        uint32_t tree = builder->reduces ? ranks[builder->outline_of[i]] : i;
        outlines[tree] = builder->outline_of[i];
        forest->trees[tree].weight++;
    }
    uint32_t records = 0;
    for (uint32_t tree = 0; tree < forest->tree_count; tree++) {
        forest->trees[tree].nodes.first = forest->node_count;
        forest->node_count += outline_size(builder, outlines[tree]);
        forest->trees[tree].nodes.end = forest->node_count;
        records += forest->trees[tree].weight;
        forest->trees[tree].first_record = records;
    }
    for (uint32_t i = spec->record_count; i-- > 0;) {
        uint32_t tree = builder->reduces ? ranks[builder->outline_of[i]] : i;
        forest->records[--forest->trees[tree].first_record] = spec->records[i];
    }
    return outlines;
}

static void lay_out_in_preorder(Forest *forest, Range range, const uint32_t *words,
                                uint32_t *path) {
    Node *nodes = forest->nodes;
    for (uint32_t node = range.first; node < range.end; node++, words += 2) {
        uint32_t depth = words[1];
        forest->labels[node] = words[0];
        nodes[node] = (Node){node + 1, {node + 1, node + 1}};
        forest->parents[node] = depth ? path[depth - 1] : LODE_NONE;
        path[depth] = node;
    }
    for (uint32_t node = range.end; node-- > range.first;) {
        uint32_t parent = forest->parents[node];
        if (parent != LODE_NONE && nodes[parent].after < nodes[node].after) {
            nodes[parent].after = nodes[parent].room.end = nodes[node].after;
        }
    }
}

static void lay_out_by_level(Forest *forest, Range range, const uint32_t *words, uint32_t *next) {
    size_t size = range.end - range.first;
    memset(next, 0, (size + 1) * sizeof *next);
    for (size_t i = 0; i < size; i++) {
        next[words[2 * i + 1]]++;
    }
    accumulate(next, size + 1, range.first);
    for (size_t i = 0; i < size; i++) {
        uint32_t depth = words[2 * i + 1], node = next[depth]++;
        forest->labels[node] = words[2 * i];
        forest->nodes[node] = (Node){node + 1, {next[depth + 1], next[depth + 1]}};
        forest->parents[node] = depth ? next[depth - 1] - 1 : LODE_NONE;
        if (depth) {
            forest->nodes[forest->parents[node]].room.end = node + 1;
        }
    }
}

static bool lay_out(Builder *builder, const uint32_t *outlines) {
    Forest *forest = builder->forest;
    lode_job *job = builder->spec->job;
    forest->nodes = job_alloc(job, forest->node_count, sizeof *forest->nodes);
    forest->labels = job_alloc(job, (size_t)forest->node_count + OVERREAD, sizeof *forest->labels);
    forest->parents = job_alloc(job, forest->node_count, sizeof *forest->parents);
    uint32_t *by_depth = zeroed_numbers(builder, (size_t)builder->largest + 1);
    if (!forest->nodes || !forest->labels || !forest->parents || !by_depth) {
        return false;
    }
    for (uint32_t tree = 0; tree < forest->tree_count; tree++) {
        Range range = forest->trees[tree].nodes;
        const uint32_t *words = sequences_words(&builder->outlines, outlines[tree]);
        uint32_t later = outlines[MIN(tree + TREES_AHEAD, forest->tree_count - 1)];
        __builtin_prefetch(sequences_words(&builder->outlines, later));
        if (forest->space->embedded) {
            lay_out_in_preorder(forest, range, words, by_depth);
        } else {
            lay_out_by_level(forest, range, words, by_depth);
        }
        if (!pace_on(&builder->pace, range.end - range.first)) {
            return false;
        }
    }
    return true;
}

static bool rank_nodes(Builder *builder) {
    Forest *forest = builder->forest;
    uint32_t *counts = zeroed_numbers(builder, forest->label_count);
    forest->ranks = job_alloc(builder->spec->job, forest->node_count, sizeof *forest->ranks);
    for (uint32_t node = 0; counts && forest->ranks && node < forest->node_count; node++) {
        forest->ranks[node] = counts[forest->labels[node]]++;
    }
    return counts && forest->ranks;
}

bool forest_build(Forest *forest, const EngineSpec *spec, ForestForm form) {
    *forest = (Forest){.space = spec->space};
    Builder builder = {.forest = forest,
                       .spec = spec,
                       .reduces = form == FOREST_REDUCED,
                       .pace.job = spec->job,
                       .scratch.job = spec->job,
                       .outlines.job = spec->job};
    const uint32_t *outlines =
        number_labels(&builder) && outline_records(&builder) ? make_trees(&builder) : NULL;
    bool done = outlines && lay_out(&builder, outlines) &&
                (spec->space->embedded || spec->only_counts || rank_nodes(&builder));
    sequences_free(&builder.outlines);
    arena_free(&builder.scratch);
    return done;
}

void forest_free(Forest *forest, lode_job *job) {
    job_free(job, forest->trees);
    job_free(job, forest->records);
    job_free(job, forest->nodes);
    job_free(job, forest->labels);
    job_free(job, forest->parents);
    job_free(job, forest->ranks);
    job_free(job, forest->data_labels);
    job_free(job, forest->own_labels);
    job_free(job, forest->label_supports);
}

uint32_t forest_list_records(const Forest *forest, TreeList trees, uint32_t *records) {
    uint32_t count = 0;
    for (size_t i = 0; i < trees.count; i++) {
        const Tree *tree = &forest->trees[trees.items[i]];
        for (uint32_t copy = 0; copy < tree->weight; copy++) {
            records[count++] = forest->records[tree->first_record + copy];
        }
    }
    return count;
}
