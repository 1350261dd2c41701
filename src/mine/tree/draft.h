/* The first half of making a pattern's projection from its parent's: write the rows, and count.
 * Most patterns turn out to have no frequent extension, and end here. */
#ifndef LODE_MINE_TREE_DRAFT_H
#define LODE_MINE_TREE_DRAFT_H

#include "mine/tree/rows.h"
#include "mine/tree/survey.h"

typedef struct {
    uint32_t support;
    uint32_t mark; /* the last tree that was counted, plus one */
} Tally;

/* One thread's, used again for each pattern. */
typedef struct {
    DraftRows written;
    VECTOR(Tally) tallies; /* by slot; zero between uses */
    Numbers slots;         /* the ones in use */
    bool is_frequent;      /* some slot reaches the floor; otherwise the rest is unfinished */
    bool has_deferred;

    Pace pace;
    bool defers_all;
    Survey survey;
    Numbers surveyed;         /* the slots that a deferred tree has */
    VECTOR(bool) is_surveyed; /* by slot */
} Draft;

void draft_init(Draft *draft, const Forest *forest, const EngineSpec *spec);
void draft_free(Draft *draft);

bool draft_write(Draft *draft, const Descent *descent);

/* Ends a use. */
static inline void draft_reset(Draft *draft) {
    for (size_t i = 0; i < draft->slots.count; i++) {
        draft->tallies.items[draft->slots.items[i]] = (Tally){0, 0};
    }
    draft->slots.count = 0;
}

#endif
