#include "lode/mine.h"

#include "mine/packed.h"
#include "mine/search.h"

typedef struct {
    lode_visitor visit;
    void *context;
    uint32_t class_count;
    lode_job *job;
} Caller;

static lode_status pack(void *context, unsigned worker, const lode_found *found, Bytes *out) {
    (void)worker;
    Caller *caller = context;
    return found_pack(found, caller->class_count, caller->job, out) ? LODE_OK : LODE_OUT_OF_MEMORY;
}

static lode_status unpack_and_visit(void *context, const char *bytes, size_t size) {
    Caller *caller = context;
    for (const char *end = bytes + size; bytes < end;) {
        lode_found found;
        bytes = found_unpack(bytes, &found);
        TRY(caller->visit(caller->context, &found));
    }
    return LODE_OK;
}

lode_status lode_mine(const lode_plan *plan, bool with_records, lode_visitor visit, void *context,
                      lode_job *job) {
    Caller caller = {visit, context, plan->space.data->class_names.count, job};
    Sink sink = {&caller, with_records, true, pack, unpack_and_visit};
    return search_run(plan, &sink, NULL, job);
}
