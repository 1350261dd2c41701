#include "mine/search.h"

#include "mine/top.h"
#include "mine/walk.h"

static lode_status search_once(const Setup *setup, const Sink *sink, const SearchGuide *guide) {
    /* Below the filter's least support nothing is wanted, at any threshold. */
    uint32_t least = setup->bounds.min_support;
    Pass pass = {setup, sink, guide, MAX(setup->plan->threshold, least), setup->mined.spec.floor};
    if (setup->plan->keep != LODE_KEEP_MAXIMAL && !(guide && guide->wants_best_extension)) {
        pass.floor = MAX(pass.floor, least);
    }
    return walk_search_tree(&pass);
}

lode_status search_run(const lode_plan *plan, const Sink *sink, const SearchGuide *guide,
                       lode_job *job) {
    Setup setup;
    lode_status status = setup_init(&setup, plan, sink, guide, job);
    if (status == LODE_OK) {
        status = plan->top == LODE_NONE || guide ? search_once(&setup, sink, guide)
                                                 : search_top(&setup, sink);
    }
    setup_free(&setup);
    return status;
}
