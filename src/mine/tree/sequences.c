#include "mine/tree/sequences.h"

#include "lode/graph.h"

#include <string.h>

enum {
    FEWEST_SLOTS = 128
};

static uint32_t hash_words(const uint32_t *words, uint32_t length) {
    uint64_t hash = length;
    for (uint32_t i = 0; i < length; i++) {
        hash = ((hash << 23 | hash >> 41) ^ words[i]) * 0x9E3779B97F4A7C15U;
    }
    return (uint32_t)(hash >> 32);
}

static bool same_words(const uint32_t *a, const uint32_t *b, uint32_t length) {
    uint32_t difference = 0;
    for (uint32_t i = 0; i < length; i++) {
        difference |= a[i] ^ b[i];
    }
    return difference == 0;
}

/* The slot that holds the sequence, or the empty one where it belongs. */
static inline uint32_t *probe(const SequenceTable *table, const uint32_t *words, uint32_t length,
                              uint32_t hash) {
    for (size_t at = hash;; at++) {
        uint32_t *slot = &table->slots.items[at & (table->slots.count - 1)];
        if (*slot == LODE_NONE) {
            return slot;
        }
        const Sequence *held = &table->sequences.items[*slot];
        if (held->hash == hash && held->length == length &&
            same_words(sequences_words(table, *slot), words, length)) {
            return slot;
        }
    }
}

static bool grow_slots(SequenceTable *table) {
    size_t count = MAX(table->slots.count * 2, FEWEST_SLOTS);
    if (!VECTOR_RESERVE(table->job, &table->slots, count)) {
        return false;
    }
    table->slots.count = count;
    memset(table->slots.items, 0xFF, count * sizeof *table->slots.items);
    for (uint32_t number = 0; number < table->sequences.count; number++) {
        size_t at = table->sequences.items[number].hash;
        while (table->slots.items[at & (count - 1)] != LODE_NONE) {
            at++;
        }
        table->slots.items[at & (count - 1)] = number;
    }
    return true;
}

uint32_t sequences_find(const SequenceTable *table, const uint32_t *words, uint32_t length) {
    return table->slots.count ? *probe(table, words, length, hash_words(words, length)) : LODE_NONE;
}

uint32_t sequences_add(SequenceTable *table, const uint32_t *words, uint32_t length) {
    if (table->sequences.count * 2 >= table->slots.count && !grow_slots(table)) {
        return LODE_NONE;
    }
    uint32_t hash = hash_words(words, length);
    uint32_t *slot = probe(table, words, length, hash);
    if (*slot == LODE_NONE) {
        size_t start = table->words.count;
        if (!VECTOR_RESERVE(table->job, &table->words, start + length + 1) ||
            !VECTOR_PUSH(table->job, &table->sequences, (Sequence){start, length, hash})) {
            return LODE_NONE;
        }
        for (uint32_t i = 0; i < length; i++) {
            table->words.items[table->words.count++] = words[i];
        }
        *slot = (uint32_t)table->sequences.count - 1;
    }
    return *slot;
}

void sequences_free(SequenceTable *table) {
    VECTOR_FREE(table->job, &table->sequences);
    VECTOR_FREE(table->job, &table->words);
    VECTOR_FREE(table->job, &table->slots);
}
