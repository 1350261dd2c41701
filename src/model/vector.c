#include "model/vector.h"

#include <string.h>

void *vector_grow(lode_job *job, void *items, size_t *capacity, size_t total, size_t size) {
    size_t wanted = MAX(total, *capacity + *capacity / 2 + 8);
    void *grown = job_realloc(job, items, wanted, size);
    if (!grown) {
        return items;
    }
    *capacity = wanted;
    return grown;
}

bool bytes_append(lode_job *job, Bytes *bytes, const void *more, size_t size) {
    if (size == 0) {
        return true;
    }
    if (!VECTOR_RESERVE(job, bytes, bytes->count + size)) {
        return false;
    }
    memcpy(bytes->items + bytes->count, more, size);
    bytes->count += size;
    return true;
}

int numbers_compare(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}
