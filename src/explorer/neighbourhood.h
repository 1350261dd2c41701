/* A pattern between its smaller and its larger neighbours, which are found in the background. */
#ifndef LODE_EXPLORER_NEIGHBOURHOOD_H
#define LODE_EXPLORER_NEIGHBOURHOOD_H

#include "explorer/subject.h"
#include "match/neighbours.h"

/* All zeros is empty. */
typedef struct {
    Specimen *centre;
    Task *task;
    bool ready;
    char *problem; /* why it never will be, or NULL */
    Census census; /* of the centre */
    Neighbours smaller, larger;
} Neighbourhood;

/* Replaces what it holds. */
void neighbourhood_find(Neighbourhood *neighbourhood, Tasks *tasks, Specimen *centre);
void neighbourhood_clear(Neighbourhood *neighbourhood);

/* The rows are the smaller neighbours, the centre and the larger ones; none until it is ready. */
size_t neighbourhood_size(const Neighbourhood *neighbourhood);
lode_found neighbourhood_row(const Neighbourhood *neighbourhood, size_t row, const char **text);

#endif
