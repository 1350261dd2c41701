/* What explorer.c needs of asking.c, which has the actions that change the query. */
#ifndef LODE_EXPLORER_ASKING_H
#define LODE_EXPLORER_ASKING_H

#include "explorer/explorer.h"

GArray *undo_list_new(void);

/* Makes newly loaded data the open data, with as much of `query` as suits it. */
void ask_of_new_source(Explorer *explorer, Source *source, const lode_query *query);

/* Once the search is complete: keeps the threshold that the miner picked, or picks again if the
 * last pick gives too little under a new filter. */
void settle_threshold(Explorer *explorer);

#endif
