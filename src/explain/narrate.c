#include "explain/narrate.h"

const char *fate_word(const Trace *trace, Fate fate) {
    static const char *const words[] = {
        [FATE_REPORTED] = "in the result",   [FATE_FILTERED] = "filtered out",
        [FATE_COVERED] = "not closed",       [FATE_CUT] = "condition cut",
        [FATE_BARREN] = "terminated",        [FATE_UNVISITED] = "kept",
        [FATE_INFREQUENT] = "infrequent",    [FATE_NOT_MINIMAL] = "not minimal",
        [FATE_OUTSIDE_LIMITS] = "off limits"};
    const Teacher *teacher = trace->teacher;
    if (fate == FATE_COVERED && teacher->plan.keep == LODE_KEEP_MAXIMAL) {
        return "not maximal";
    }
    return fate == FATE_NOT_MINIMAL && teacher->method != METHOD_GSPAN ? "not canonical"
                                                                       : words[fate];
}

const char *node_verdict(const Trace *trace, const TraceNode *node) {
    /* A single vertex is no pattern of the usual result, but no filter is to blame for that. */
    bool seed = node->depth == 1 && node->fate == FATE_FILTERED;
    return fate_word(trace, seed ? FATE_UNVISITED : node->fate);
}

const char *trace_ending(const Trace *trace) {
    if (trace->complete) {
        return "The search is over.";
    }
    return trace->exploded && trace->teacher->method == METHOD_TREEMINER
               ? "Labels repeat so much here that TreeMiner's next scope list could fill the "
                 "memory."
               : "The search goes on.";
}

static Headline candidate_headline(const Trace *trace, uint32_t number, GString *title) {
    const TraceNode *node = &trace->nodes.items[number];
    if (number == 0) {
        g_string_append(title, "start");
        return (Headline){.support = LODE_NONE, .verdict = ""};
    }
    write_step(title, &trace->teacher->plan.space, &node->step);
    return (Headline){.support = node->support,
                      .verdict = node_verdict(trace, node),
                      .tone = node->fate == FATE_REPORTED ? TONE_STRONG
                              : fate_is_kept(node->fate)  ? TONE_PLAIN
                                                          : TONE_FAINT};
}

static Headline join_headline(const Trace *trace, const Moment *moment, GString *title) {
    const lode_plan *plan = &trace->teacher->plan;
    const TracedJoin *join = moment->join;
    bool joined = moment->kind == MOMENT_JOIN;
    g_string_append(title, !joined                       ? "no join "
                           : join->kind == JOIN_IN_SCOPE ? "in scope "
                                                         : "out scope ");
    write_step(title, &plan->space, &join->y.step);
    return (Headline){.support = joined ? join->result.support : LODE_NONE,
                      .verdict = !joined                                   ? ""
                                 : join->result.support >= plan->threshold ? "frequent"
                                                                           : "infrequent",
                      .tone = TONE_FAINT};
}

static Headline matching_headline(const Trace *trace, const LevelCandidate *candidate,
                                  GString *title) {
    write_encoding(title, trace->teacher->plan.space.data, candidate->pattern);
    if (candidate->infrequent_part) {
        return (Headline){.support = LODE_NONE, .verdict = "pruned", .tone = TONE_FAINT};
    }
    return (Headline){.support = candidate->support,
                      .verdict = candidate->frequent ? "frequent" : "infrequent",
                      .tone = candidate->frequent ? TONE_STRONG : TONE_FAINT};
}

Headline moment_headline(const Trace *trace, size_t index) {
    const Moment *moment = trace_moment(trace, index);
    GString *title = g_string_new("");
    Headline headline = {.support = LODE_NONE, .verdict = ""};
    switch (moment->kind) {
    case MOMENT_RECORD:
        write_record_name(
            g_string_append(title, trace->teacher->method == METHOD_GSPAN ? "graph " : "tree "),
            trace->teacher->plan.space.data, moment->record);
        break;
    case MOMENT_CANDIDATE:
        headline = candidate_headline(trace, moment->node, title);
        break;
    case MOMENT_NO_JOIN:
    case MOMENT_JOIN:
        headline = join_headline(trace, moment, title);
        break;
    case MOMENT_CLASS:
        g_string_printf(title, "prefix class of %u", moment->elements->len);
        break;
    case MOMENT_LEVEL:
        g_string_printf(title, "level %u", moment->level);
        break;
    case MOMENT_MATCHING:
        headline = matching_headline(trace, moment->matching, title);
        break;
    case MOMENT_WORK:
        g_string_append(title, "the work done");
        break;
    }
    headline.title = g_string_free(title, FALSE);
    return headline;
}

lode_status moment_narrate(const Trace *trace, size_t index, lode_job *job, Lesson *lesson) {
    const Moment *moment = trace_moment(trace, index);
    StepPath path = {0};
    lode_status status = trace_path(trace, moment->node, job, &path);
    if (status == LODE_OK) {
        status = moment->kind == MOMENT_CANDIDATE
                     ? narrate_candidate(trace, moment->node, &path, job, lesson)
                     : narrate_tree_moment(trace, moment, &path, job, lesson);
    }
    step_path_free(job, &path);
    return status;
}
