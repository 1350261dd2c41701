#include "model/interner.h"

enum {
    LONGEST_IN_KEY = 7,
    FEWEST_SLOTS = 64
};

static const uint64_t spreader = 0x9E3779B97F4A7C15U;

/* Most labels fit in the key, so that looking one up reads no text. */
static inline uint64_t key_of(Slice text) {
    uint64_t key = 1;
    if (text.length <= LONGEST_IN_KEY) {
        for (size_t i = 0; i < text.length; i++) {
            key = key << 8 | (unsigned char)text.start[i];
        }
        return key;
    }
    for (size_t i = 0; i < text.length; i++) {
        key = ((key << 5 | key >> 59) ^ (unsigned char)text.start[i]) * spreader;
    }
    return key | UINT64_C(1) << 63;
}

static inline size_t first_slot(uint64_t key, size_t slot_count) {
    return (size_t)((key ^ key >> 29) * spreader >> 32) & (slot_count - 1);
}

Slice interner_text(const Interner *interner, uint32_t index) {
    size_t start = index == 0 ? 0 : interner->ends.items[index - 1] + 1;
    return (Slice){interner->texts.items + start, interner->ends.items[index] - start};
}

/* The slot that holds `text`, or the free one where it belongs. */
static inline InternerSlot *slot_of(const Interner *interner, Slice text, uint64_t key) {
    size_t last = interner->slot_count - 1;
    for (size_t at = first_slot(key, interner->slot_count);; at = (at + 1) & last) {
        InternerSlot *slot = &interner->slots[at];
        if (slot->key == key && text.length > LONGEST_IN_KEY) {
            Slice held = interner_text(interner, slot->index);
            if (held.length == text.length && memcmp(held.start, text.start, text.length) == 0) {
                return slot;
            }
        } else if (slot->key == key || slot->key == 0) {
            return slot;
        }
    }
}

uint32_t interner_find(const Interner *interner, Slice text) {
    const InternerSlot *slot = interner->slots ? slot_of(interner, text, key_of(text)) : NULL;
    return slot && slot->key ? slot->index : LODE_NONE;
}

static bool grow(Interner *interner) {
    size_t count = MAX(interner->slot_count * 2, FEWEST_SLOTS);
    InternerSlot *slots = job_alloc(interner->job, count, sizeof *slots);
    if (!slots) {
        return false;
    }
    for (size_t i = 0; i < interner->slot_count; i++) {
        if (interner->slots[i].key) {
            size_t at = first_slot(interner->slots[i].key, count);
            while (slots[at].key) {
                at = (at + 1) & (count - 1);
            }
            slots[at] = interner->slots[i];
        }
    }
    job_free(interner->job, interner->slots);
    interner->slots = slots;
    interner->slot_count = count;
    return true;
}

lode_status interner_add(Interner *interner, Slice text, uint32_t *index) {
    if (interner->ends.count * 2 >= interner->slot_count && !grow(interner)) {
        return LODE_OUT_OF_MEMORY;
    }
    uint64_t key = key_of(text);
    InternerSlot *slot = slot_of(interner, text, key);
    if (!slot->key) {
        lode_job *job = interner->job;
        if (!bytes_append(job, &interner->texts, text.start, text.length) ||
            !VECTOR_PUSH(job, &interner->texts, '\0') ||
            !VECTOR_PUSH(job, &interner->ends, interner->texts.count - 1)) {
            return LODE_OUT_OF_MEMORY;
        }
        *slot = (InternerSlot){key, interner_count(interner) - 1};
    }
    *index = slot->index;
    return LODE_OK;
}

void interner_clear(Interner *interner) {
    if (interner->slot_count > 8 * interner->ends.count + FEWEST_SLOTS) {
        interner_free(interner);
    } else if (interner->ends.count > 0) {
        memset(interner->slots, 0, interner->slot_count * sizeof *interner->slots);
        interner->texts.count = interner->ends.count = 0;
    }
}

void interner_free(Interner *interner) {
    job_free(interner->job, interner->slots);
    VECTOR_FREE(interner->job, &interner->texts);
    VECTOR_FREE(interner->job, &interner->ends);
    *interner = (Interner){.job = interner->job};
}
