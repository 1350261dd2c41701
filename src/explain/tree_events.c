/* Keeps what TreeMiner and PatternMatcher tell their observer. */
#include "explain/recorder.h"

enum {
    MOST_TRIPLES = 12,
    MOST_ELEMENTS = 40,
    MOST_PAIRS = 20000000 /* of triples, in one join */
};

static uint32_t match_length(const ScopeTriple *triple) {
    uint32_t length = 0;
    for (triple = triple->match; triple; triple = triple->match) {
        length++;
    }
    return length;
}

/* The prefix's nodes in the record, and then the element's own. */
static uint32_t *nodes_of(const ScopeTriple *triple) {
    uint32_t count = match_length(triple) + 1, *nodes = g_new0(uint32_t, count);
    for (; triple; triple = triple->match) {
        nodes[--count] = triple->scope.first;
    }
    return nodes;
}

static char *triple_text(const lode_dataset *data, const ScopeTriple *triple) {
    GString *text = g_string_new("(");
    write_record_name(text, data, triple->record);
    uint32_t *nodes = nodes_of(triple);
    for (uint32_t i = 0, length = match_length(triple); i < length; i++) {
        g_string_append_printf(text, "%s%u", i == 0 ? ", " : " ", nodes[i]);
    }
    g_free(nodes);
    g_string_append_printf(text, ", [%u,%u])", triple->scope.first, triple->scope.last);
    return g_string_free(text, FALSE);
}

static TracedElement trace_element(const Recorder *recorder, const ClassElement *element) {
    size_t shown = MIN(element->scopes.count, MOST_TRIPLES);
    TracedElement traced = {{.from = element->position, .to_label = element->label},
                            element->support,
                            element->scopes.count,
                            g_new0(char *, shown + 1)};
    for (size_t i = 0; i < shown; i++) {
        traced.triples[i] =
            triple_text(recorder->trace->teacher->plan.space.data, &element->scopes.items[i]);
    }
    return traced;
}

static void element_clear(void *element) {
    g_strfreev(((TracedElement *)element)->triples);
}

void moment_clear(void *cleared) {
    Moment *moment = cleared;
    if (moment->kind == MOMENT_JOIN || moment->kind == MOMENT_NO_JOIN) {
        element_clear(&moment->join->x);
        element_clear(&moment->join->y);
        element_clear(&moment->join->result);
        g_free(moment->join->example);
        g_free(moment->join);
    } else if (moment->kind == MOMENT_CLASS) {
        g_array_unref(moment->elements);
    } else if (moment->kind == MOMENT_MATCHING) {
        lode_graph_free((lode_graph *)moment->matching->pattern);
        lode_graph_free((lode_graph *)moment->matching->infrequent_part);
        g_free(moment->matching);
    }
}

/* NULL if this class has had more joins than the whole trace has room for. */
static TracedJoin *add_join(Recorder *recorder, MomentKind kind, const ClassElement *x,
                            const ClassElement *y) {
    if (recorder->events->len >= recorder->options.moments) {
        return NULL;
    }
    TracedJoin join = {
        .rule = recorder->rule, .x = trace_element(recorder, x), .y = trace_element(recorder, y)};
    Moment moment = {kind, .join = g_memdup2(&join, sizeof join)};
    g_array_append_val(recorder->events, moment);
    return moment.join;
}

/* Scope lists hold every embedding, so where labels repeat one join can fill the memory. */
static void guard_join(void *context, const ClassElement *x, const ClassElement *y,
                       G_GNUC_UNUSED ExtensionRule rule) {
    Recorder *recorder = context;
    const ScopeTriple *ys = y->scopes.items;
    size_t run = 0, longest = 1;
    for (size_t i = 0; i < y->scopes.count; i++) {
        run = i > 0 && ys[i].record == ys[i - 1].record && ys[i].match == ys[i - 1].match ? run + 1
                                                                                          : 1;
        longest = MAX(longest, run);
    }
    if (x->scopes.count > MOST_PAIRS / longest) {
        recorder->trace->exploded = true;
        recorder_stop(recorder);
    }
}

static void on_rule(void *context, const ClassElement *x, const ClassElement *y,
                    ExtensionRule rule) {
    Recorder *recorder = context;
    recorder->rule = rule;
    guard_join(recorder, x, y, rule);
    if (rule == RULE_LOWER_PLACE) {
        add_join(recorder, MOMENT_NO_JOIN, x, y);
    }
}

static void on_join(void *context, const ScopeJoin *join) {
    TracedJoin *traced = add_join(context, MOMENT_JOIN, join->x, join->y);
    if (!traced) {
        return;
    }
    const ScopeTriple *first = join->result->scopes.count > 0 ? join->result->scopes.items : NULL;
    traced->kind = join->kind;
    traced->result = trace_element(context, join->result);
    traced->record = (first ? first : join->x->scopes.items)->record;
    traced->example = first ? nodes_of(first) : NULL;
}

static void on_class(void *context, G_GNUC_UNUSED const lode_graph *prefix,
                     const ClassElement *elements, size_t count) {
    Recorder *recorder = context;
    Moment moment = {MOMENT_CLASS, .elements = g_array_new(FALSE, FALSE, sizeof(TracedElement))};
    g_array_set_clear_func(moment.elements, element_clear);
    for (size_t i = 0; i < count; i++) {
        TracedElement element =
            i < MOST_ELEMENTS ? trace_element(recorder, &elements[i]) : (TracedElement){0};
        g_array_append_val(moment.elements, element);
    }
    g_array_append_val(recorder->events, moment);
}

static void on_level(void *context, uint32_t nodes) {
    Recorder *recorder = context;
    if (recorder->stopped) {
        return;
    }
    if (nodes > 1) {
        g_array_append_val(recorder->trace->levels, recorder->level);
    }
    recorder->level = (Level){0};
    Moment moment = {MOMENT_LEVEL, .level = nodes};
    g_array_append_val(recorder->trace->moments, moment);
}

static void on_candidate(void *context, const LevelCandidate *candidate) {
    Recorder *recorder = context;
    if (recorder->trace->moments->len >= recorder->options.moments) {
        recorder_stop(recorder);
        return;
    }
    Moment moment = {MOMENT_MATCHING, 1, .matching = g_memdup2(candidate, sizeof *candidate)};
    moment.matching->pattern = lode_graph_copy(candidate->pattern);
    moment.matching->infrequent_part =
        candidate->infrequent_part ? lode_graph_copy(candidate->infrequent_part) : NULL;
    g_array_append_val(recorder->trace->moments, moment);
    recorder->level.candidates++;
    recorder->level.pruned += candidate->infrequent_part != NULL;
    recorder->level.frequent += candidate->frequent;
    recorder->level.trees_matched += candidate->trees_matched;
    recorder->level.comparisons += candidate->comparisons;
}

TreeObserver tree_events_observer(Recorder *recorder) {
    if (recorder->trace->teacher->method == METHOD_PATTERNMATCHER) {
        return (TreeObserver){.context = recorder, .level = on_level, .candidate = on_candidate};
    }
    return (TreeObserver){
        .context = recorder, .rule = on_rule, .join = on_join, .prefix_class = on_class};
}

static void count_join(void *context, const ScopeJoin *join) {
    Recorder *recorder = context;
    recorder->level.joins++;
    recorder->level.join_comparisons += join->comparisons;
}

/* The joins before a visit made the patterns that are one node larger than the visited one. */
static lode_status book_joins(void *context, G_GNUC_UNUSED unsigned worker, Visit *visit) {
    Recorder *recorder = context;
    uint32_t nodes = visit->path->graph.vertex_count;
    if (nodes < recorder->trace->levels->len) {
        Level *level = &g_array_index(recorder->trace->levels, Level, nodes);
        level->joins += recorder->level.joins;
        level->join_comparisons += recorder->level.join_comparisons;
    }
    recorder->level = (Level){0};
    return LODE_OK;
}

lode_status tree_events_finish_levels(Recorder *recorder) {
    Trace *trace = recorder->trace;
    if (trace->complete) {
        g_array_append_val(trace->levels, recorder->level);
    }
    recorder->level = (Level){0};
    Moment moment = {.kind = MOMENT_WORK};
    g_array_append_val(trace->moments, moment);

    lode_plan plan = trace->teacher->plan;
    plan.algorithm = LODE_TREEMINER;
    plan.keep = LODE_KEEP_ALL;
    plan.filter = NULL;
    plan.space.max_vertices = MIN(plan.space.max_vertices, MAX(trace->levels->len, 1));
    TreeObserver observer = {.context = recorder, .rule = guard_join, .join = count_join};
    Textbook textbook = {trace->teacher->vertex_ranks, NULL, &observer};
    SearchGuide guide = {.context = recorder, .visit = book_joins, .textbook = &textbook};
    return recorder_search(recorder, &plan, &guide);
}
