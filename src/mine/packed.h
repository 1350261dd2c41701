/* A found pattern as bytes, to carry it from a worker to the thread that delivers it. */
#ifndef LODE_MINE_PACKED_H
#define LODE_MINE_PACKED_H

#include "lode/mine.h"
#include "model/vector.h"

/* Appends a multiple of four bytes. */
bool found_pack(const lode_found *found, uint32_t class_count, lode_job *job, Bytes *out);

/* Points `found` into `bytes`, and returns the end of its part. */
const char *found_unpack(const char *bytes, lode_found *found);

#endif
