/* Makes a pattern's projection from its parent's, in two passes. The first drafts the rows and
 * counts; most patterns end there. The second keeps what is frequent. */
#ifndef LODE_MINE_TREE_PROJECTOR_H
#define LODE_MINE_TREE_PROJECTOR_H

#include "mine/tree/projection.h"

/* A draft's columns are slots: one for each label under the new node, and after those one for each
 * of the parent's columns. */
typedef struct {
    uint32_t support;
    uint32_t tree; /* the last one counted, plus one; once counted, the slot's column plus one */
} Tally;

/* Scratch space for one thread. */
typedef struct {
    const Forest *forest;
    Pace pace;
    bool defers_all;
    bool follows; /* the steps may come from a search that orders labels in another way */
    Survey survey;
    VECTOR(Tally) tallies; /* by slot; zero between uses */
    Numbers touched;       /* the slots in use */
    VECTOR(Item) items;
    VECTOR(Row) rows;
    Numbers surveyed;
} Projector;

/* One step down: `pattern` is that of `parent`, with `column` added. */
typedef struct {
    const Projection *parent;
    const Column *column;
    const TreePattern *pattern;
    uint32_t floor;
} Descent;

void projector_init(Projector *projector, const Forest *forest, lode_job *job);
void projector_free(Projector *projector);

/* The first pass. Leaves no rows if no slot reaches the floor. */
bool projector_draft(Projector *projector, const Descent *descent);

/* The second pass, in two steps: the columns, and then, unless they are of no use, the rows. */
bool projector_choose_columns(Projector *projector, const Descent *descent, Arena *arena,
                              Projection *out);
bool projector_fill(Projector *projector, Arena *arena, Projection *out);

/* Ends a use. */
void projector_reset(Projector *projector);

#endif
