/* All the patterns of a batch against a few hundred records, whose index stays in cache. */
#ifndef LODE_MINE_GIVEN_BLOCK_H
#define LODE_MINE_GIVEN_BLOCK_H

#include "mine/given/prefix_tree.h"

enum {
    LARGEST_BLOCK = 256
};

/* One thread's. It keeps its memory from one block to the next. */
typedef struct Block Block;

/* NULL if the job refuses the memory. */
Block *block_new(const MatchBatch *batch, const PrefixTree *tree, lode_job *job);
void block_free(Block *block);

/* Matches `count` records from `first` on. */
lode_status block_match(Block *block, uint32_t first, uint32_t count);

/* Takes the batch's visitor through the records last matched. */
lode_status block_deliver(const Block *block);

#endif
