#include "match/census.h"

#include "lode/match.h"

#include <stdlib.h>
#include <string.h>

static lode_status collect(const lode_dataset *data, lode_matcher *matcher, const Numbers *among,
                           lode_job *job, Numbers *records) {
    size_t count = among ? among->count : data->record_count;
    for (size_t i = 0; i < count; i++) {
        uint32_t number = among ? among->items[i] : (uint32_t)i;
        lode_graph record = lode_record(data, number);
        if (lode_matcher_holds(matcher, &record) && !VECTOR_PUSH(job, records, number)) {
            return LODE_OUT_OF_MEMORY;
        }
        TRY(job_poll(job));
    }
    return LODE_OK;
}

static lode_status count_classes(const lode_plan *plan, lode_job *job, Census *census) {
    const lode_dataset *data = plan->space.data;
    if (!VECTOR_RESERVE(job, &census->class_supports, (size_t)data->class_names.count + 1)) {
        return LODE_OUT_OF_MEMORY;
    }
    uint32_t *supports = census->class_supports.items;
    memset(supports, 0, data->class_names.count * sizeof *supports);
    for (size_t i = 0; i < census->records.count; i++) {
        uint32_t class_index = data->classes[census->records.items[i]];
        if (class_index != LODE_NONE) {
            supports[class_index]++;
        }
    }
    census->found.class_supports = supports;
    if (plan->focus != LODE_NONE) {
        census->found.support = supports[plan->focus];
    }
    return LODE_OK;
}

lode_status census_take(const lode_plan *plan, const lode_graph *pattern, const Numbers *among,
                        lode_job *job, Census *census) {
    census->records.count = 0;
    /* Even with no holder, `records` is not NULL, which would mean that nobody has looked. */
    lode_matcher *matcher = VECTOR_RESERVE(job, &census->records, 1)
                                ? lode_matcher_new(&plan->space, pattern, job)
                                : NULL;
    if (!matcher) {
        return LODE_OUT_OF_MEMORY;
    }
    lode_status status = collect(plan->space.data, matcher, among, job, &census->records);
    lode_matcher_free(matcher);
    TRY(status);
    uint32_t count = (uint32_t)census->records.count;
    census->found = (lode_found){*pattern, count, NULL, census->records.items, count};
    return plan->space.data->classes ? count_classes(plan, job, census) : LODE_OK;
}

void census_free(Census *census) {
    free(census->records.items);
    free(census->class_supports.items);
    *census = (Census){0};
}
