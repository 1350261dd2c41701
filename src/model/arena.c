#include "model/arena.h"

enum {
    SMALLEST_CHUNK = 1 << 10,
    LARGEST_CHUNK = 1 << 20
};

struct ArenaChunk {
    ArenaChunk *following;
    size_t size;
    char bytes[];
};

void *arena_take_from_next_chunk(Arena *arena, size_t bytes) {
    ArenaChunk *current = arena->top.chunk;
    ArenaChunk **link = current ? &current->following : &arena->first;
    ArenaChunk *chunk = *link;
    if (!chunk || chunk->size < bytes) {
        /* A spare chunk that is too small is replaced, so that spares do not pile up. */
        if (chunk) {
            *link = chunk->following;
            job_free(arena->job, chunk);
        }
        size_t usual = current ? MIN(current->size * 2, LARGEST_CHUNK) : SMALLEST_CHUNK;
        size_t size = MAX(usual, bytes + bytes / 8);
        chunk = job_realloc(arena->job, NULL, 1, sizeof *chunk + size);
        if (!chunk) {
            return NULL;
        }
        chunk->following = *link;
        chunk->size = size;
        *link = chunk;
    }
    arena->top = (ArenaMark){chunk, chunk->bytes + bytes, chunk->bytes + chunk->size};
    return chunk->bytes;
}

void arena_free(Arena *arena) {
    while (arena->first) {
        ArenaChunk *chunk = arena->first;
        arena->first = chunk->following;
        job_free(arena->job, chunk);
    }
    arena->top = (ArenaMark){0};
}
