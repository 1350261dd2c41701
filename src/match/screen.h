/* A quick test that a record cannot hold a pattern: it has fewer of some short walk. Walks are
 * counted by hash, and walks that share a bucket only let more records through. */
#ifndef LODE_MATCH_SCREEN_H
#define LODE_MATCH_SCREEN_H

#include "match/host.h"

enum {
    SCREEN_BUCKETS = 2048
};

/* Counts stop at 255. Returns false if there were too many walks to count them all; otherwise it
 * fills the host's `walks` too. */
bool screen_count_walks(Host *host, const lode_space *space, uint8_t counts[SCREEN_BUCKETS]);

#endif
