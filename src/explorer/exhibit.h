/* One record, drawn with one match of a pattern highlighted. */
#ifndef LODE_EXPLORER_EXHIBIT_H
#define LODE_EXPLORER_EXHIBIT_H

#include "explorer/subject.h"

/* All zeros shows nothing. */
typedef struct {
    Drawing *drawing;   /* NULL until it is ready */
    uint32_t *vertices; /* the record's vertex for each of the pattern's; ready with the drawing */
    char *problem;      /* why it never will be, or NULL */
    Task *task;
} Exhibit;

/* Starts on the match with this number, from 0. What was on show goes at once. */
void exhibit_show(Exhibit *exhibit, Tasks *tasks, Specimen *specimen, uint32_t record,
                  uint32_t match_number, bool ascii);
void exhibit_clear(Exhibit *exhibit);

typedef struct {
    uint32_t position, vertex;
    const char *text; /* lasts as long as the data */
    bool matched;
} Word;

/* A treebank record's Words in the order of the sentence; none for other data. Those at the
 * `count` vertices of `match` are marked. */
GArray *sentence_words(const lode_dataset *data, uint32_t record, const uint32_t *match,
                       uint32_t count);

#endif
