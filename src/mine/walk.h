/* The depth-first walk that each thread makes through its tasks. */
#ifndef LODE_MINE_WALK_H
#define LODE_MINE_WALK_H

#include "mine/visit.h"

lode_status walk_search_tree(const Pass *pass);

#endif
