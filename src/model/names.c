#include "model/names.h"

#include <stdlib.h>

typedef struct {
    enum {
        NAME_BLANK,
        NAME_NUMBER,
        NAME_WORD
    } kind;
    uint32_t index;
    double value;
    const char *text;
} SortKey;

bool name_is_number(const char *text) {
    static const char digits[] = "0123456789";
    text += *text == '-';
    size_t whole = strspn(text, digits);
    size_t fraction = text[whole] == '.' ? strspn(text + whole + 1, digits) : 0;
    return whole > 0 && text[whole + (fraction > 0 ? fraction + 1 : 0)] == '\0';
}

static SortKey sort_key_of(const char *text, uint32_t index) {
    if (name_is_number(text)) {
        return (SortKey){NAME_NUMBER, index, g_ascii_strtod(text, NULL), text};
    }
    return (SortKey){*text ? NAME_WORD : NAME_BLANK, index, 0, text};
}

static int compare_keys(const void *first, const void *second) {
    const SortKey *left = first, *right = second;
    if (left->kind != right->kind) {
        return left->kind < right->kind ? -1 : 1;
    }
    if (left->value != right->value) {
        return left->value < right->value ? -1 : 1;
    }
    return strcmp(left->text, right->text);
}

static int names_compare(const char *left, const char *right) {
    SortKey first = sort_key_of(left, 0), second = sort_key_of(right, 0);
    return compare_keys(&first, &second);
}

uint32_t lode_names_find(const lode_names *names, const char *text) {
    uint32_t low = 0, high = names->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        int order = names_compare(text, names->texts[middle]);
        if (order == 0) {
            return middle;
        }
        if (order < 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return LODE_NONE;
}

lode_status names_sort(const Interner *interner, lode_names *names, uint32_t **ranks) {
    lode_job *job = interner->job;
    uint32_t count = interner_count(interner);
    SortKey *keys = job_alloc(job, count, sizeof *keys);
    *ranks = job_alloc(job, count, sizeof **ranks);
    names->texts = job_alloc(job, 1, count * sizeof *names->texts + interner->texts.count);
    bool made = keys && *ranks && names->texts;
    if (made) {
        for (uint32_t i = 0; i < count; i++) {
            keys[i] = sort_key_of(interner_text(interner, i).start, i);
        }
        qsort(keys, count, sizeof *keys, compare_keys);
        char *room = (char *)(names->texts + count);
        for (uint32_t i = 0; i < count; i++) {
            (*ranks)[keys[i].index] = i;
            names->texts[i] = room;
            room = g_stpcpy(room, keys[i].text) + 1;
        }
        names->count = count;
    }
    job_free(job, keys);
    return made ? LODE_OK : LODE_OUT_OF_MEMORY;
}
