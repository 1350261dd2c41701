/* A growing array that counts against a job's budget. GLib's arrays abort when memory runs out,
 * so whatever grows with the input or the search uses this. All zeros is an empty one. */
#ifndef LODE_MODEL_VECTOR_H
#define LODE_MODEL_VECTOR_H

#include "model/job.h"

#define VECTOR(Type)                                                                               \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count, capacity;                                                                    \
    }

typedef VECTOR(char) Bytes;
typedef VECTOR(uint32_t) Numbers;

/* Makes room for `total` items in all. False if the job refuses. */
#define VECTOR_RESERVE(job, vector, total)                                                         \
    ((total) <= (vector)->capacity ||                                                              \
     ((vector)->items =                                                                            \
          vector_grow(job, (vector)->items, &(vector)->capacity, total, sizeof *(vector)->items),  \
      (total) <= (vector)->capacity))

#define VECTOR_PUSH(job, vector, ...)                                                              \
    (VECTOR_RESERVE(job, vector, (vector)->count + 1) &&                                           \
     ((vector)->items[(vector)->count++] = (__VA_ARGS__), true))

#define VECTOR_FREE(job, vector)                                                                   \
    (job_free(job, (vector)->items), (vector)->items = NULL,                                       \
     (vector)->count = (vector)->capacity = 0)

/* Returns the items, moved or not, and raises `capacity` only on success. */
void *vector_grow(lode_job *job, void *items, size_t *capacity, size_t total, size_t size);

bool bytes_append(lode_job *job, Bytes *bytes, const void *more, size_t size);

/* Of two uint32_t, for qsort and bsearch. */
int numbers_compare(const void *left, const void *right);

#endif
