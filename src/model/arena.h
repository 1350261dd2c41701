/* Stack-like memory for one thread, counted against a job's budget. Blocks never move. */
#ifndef LODE_MODEL_ARENA_H
#define LODE_MODEL_ARENA_H

#include "model/job.h"

typedef struct ArenaChunk ArenaChunk;

/* Also a position: save it to mark, and pass it to arena_rewind to release all that came after. */
typedef struct {
    ArenaChunk *chunk;
    char *next, *end;
} ArenaMark;

/* Start from (Arena){.job = job}. */
typedef struct {
    lode_job *job;
    ArenaMark top;
    ArenaChunk *first;
} Arena;

void *arena_take_from_next_chunk(Arena *arena, size_t bytes);

/* Uninitialised, and aligned to 8 bytes. NULL if the job refuses. */
static inline void *arena_take(Arena *arena, size_t bytes) {
    bytes = (bytes + 7) & ~(size_t)7;
    if (bytes >= (uintptr_t)arena->top.end - (uintptr_t)arena->top.next) {
        return arena_take_from_next_chunk(arena, bytes);
    }
    void *block = arena->top.next;
    arena->top.next += bytes;
    return block;
}

#define ARENA_NEW(arena, Type, count) ((Type *)arena_take(arena, sizeof(Type) * (size_t)(count)))

/* Cuts the newest block down to its first `bytes`. */
static inline void arena_trim(Arena *arena, void *newest, size_t bytes) {
    arena->top.next = (char *)newest + ((bytes + 7) & ~(size_t)7);
}

/* The chunks are kept for reuse. A zeroed mark is the start. */
static inline void arena_rewind(Arena *arena, ArenaMark mark) {
    arena->top = mark;
}

void arena_free(Arena *arena);

#endif
