/* One thread's place in the search tree: the pattern, and a frame for each of its prefixes.
 *
 * Support needs one embedding a record, so embeddings are listed only on demand. Each frame keeps,
 * for each record that holds its pattern, those listed so far and how far through the parent's it
 * has got. An extension that occurs is usually found in the first few; one that cannot reach the
 * threshold is given up after a few records, and the rest are never listed at all. */
#ifndef LODE_MINE_GRAPH_CURSOR_H
#define LODE_MINE_GRAPH_CURSOR_H

#include "mine/graph/masks.h"
#include "mine/graph/minimal.h"
#include "model/arena.h"

typedef struct Embedding {
    struct Embedding *next; /* in the same record */
    uint64_t used;          /* bit v % 64 for each data vertex v */
    uint32_t image[];       /* by pattern vertex */
} Embedding;

/* A record that holds a frame's pattern. */
typedef struct Holder {
    Embedding *first, *last;
    struct Holder *parent;
    const Embedding *last_grown; /* of the parent's embeddings */
    const char *rows;            /* in its batch, if it has any there; see batch.h */
    uint32_t record;             /* in the index */
    uint32_t listed;             /* embeddings from `first` to `last` */
    uint16_t row_count;
    bool complete;  /* no more will be listed */
    bool cut_short; /* though there may be more; see direct.h */
    bool small;     /* at most 64 vertices, so `used` is exact */
} Holder;

/* Consecutive holders within one word, and the embeddings of those that have rows. */
typedef struct Batch {
    struct Batch *next;
    uint32_t first, end;
    const char *rows_end;
    uint64_t unlisted; /* the holders without rows */
} Batch;

/* A set of a frame's holders: the nonzero words of a bitmap, in order. */
typedef struct HolderWord {
    struct HolderWord *next;
    uint64_t bits;
    uint32_t word;
} HolderWord;

typedef struct {
    Growth growth;
    uint32_t support;
    const HolderWord *holders; /* NULL if it was not counted */
    CandidateFate fate;
    Rivals rivals;
} Extension;

/* What growing by `growth` asks of an embedding, worked out once for all of them. */
typedef struct {
    Growth growth;
    uint64_t signature; /* the data vertex at `from` must have this bit; 0 until it is known */
    bool parallel;      /* the pattern already has an edge there */
    bool repeated;      /* and one of the same kind */
} Probe;

typedef struct {
    Probe probe; /* makes this pattern from its parent */
    uint32_t vertex_count, edge_count, support;
    size_t embedding_size;
    const HolderWord *origin; /* the holders, among the parent's */
    Holder *holders;
    uint32_t holders_ready; /* they too are set up on demand */
    const HolderWord *next_origin;
    uint64_t origin_left; /* the bits of that word that are not set up */
    Batch *batches, *last_batch;

    Rivals rivals;
    Growth cover; /* the best extension found here or in an ancestor; a vertex if there is none */
    uint32_t floor;
    /* The frequent extensions that this pattern or one below it may take, in order. */
    Extension *extensions;
    uint32_t extension_count;
    Arena arena;
} Frame;

/* An extension while it is being counted. */
typedef struct {
    Probe probe;
    uint32_t support;
    uint32_t misses_allowed;
    HolderWord *first, *last;
    const HolderWord *among; /* if `bounded`, the parent's holders that can have it */
    uint32_t counted_to;     /* the holders before this one have been looked at */
    uint32_t next_in_bucket;
    bool bounded, tested;
    Minimality minimality; /* if `tested` */
    Rivals rivals;
} Tally;

typedef struct {
    const GraphIndex *index;
    lode_job *job;
    lode_status status; /* of a failure met while listing embeddings */
    uint32_t work;      /* since the job was polled */
    DfsCode code;
    MinimalScratch minimal;
    VECTOR(Frame) frames; /* those past `depth` are kept for their arenas */
    uint32_t depth;
    uint32_t absent_steps; /* followed, though no record holds the result */
    VECTOR(Holder *) chain;
    VECTOR(uint64_t) batch_scratch;
    /* For batch_survey; all zeros between uses. */
    uint64_t open_sets[64 * MASKED_RELATIONS], holder_sets[64 * MASKED_RELATIONS];
    uint16_t filled_sets[64 * MASKED_RELATIONS + 1];
    uint32_t least_rank, survey_floor; /* of the survey under way */
    VECTOR(Tally) tallies;
    Numbers unfinished; /* those that are being counted */
    Numbers buckets;    /* a hash table of tallies; all LODE_NONE between uses */
    VECTOR(Candidate) candidates;
    Numbers flood, flood_marks;
    uint32_t flood_stamp;
    uint32_t compared[2]; /* the records last tested for isomorphism */
    bool compared_alike;
} Cursor;

static inline Frame *current_frame(Cursor *cursor) {
    return &cursor->frames.items[cursor->depth];
}

static inline void frame_add_batch(Frame *frame, Batch *batch) {
    *(frame->batches ? &frame->last_batch->next : &frame->batches) = batch;
    frame->last_batch = batch;
}

lode_status cursor_new(const GraphIndex *index, Cursor **out);
void cursor_free(Cursor *cursor);

/* `extension` has been counted in the current frame. */
lode_status cursor_push(Cursor *cursor, const Extension *extension);
void cursor_pop(Cursor *cursor);

/* Sets up the current frame's first `count` holders, with their batches. */
lode_status cursor_reach_holders(Cursor *cursor, uint32_t count);

/* False once the job has stopped, with the reason in `status`. */
static inline bool cursor_keep_going(Cursor *cursor) {
    if (++cursor->work > 4096 && cursor->status == LODE_OK) {
        cursor->work = 0;
        cursor->status = job_poll(cursor->job);
    }
    return cursor->status == LODE_OK;
}

#endif
