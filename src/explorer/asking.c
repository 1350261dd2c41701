#include "explorer/asking.h"

#include "model/query_options.h"
#include "model/text.h"
#include "model/threshold.h"

#include <string.h>

enum {
    TOO_FEW_ROWS = 10
};

typedef struct {
    lode_query query;
    bool picked;
    SortKey sort;
} UndoEntry;

static void clear_undo_entry(gpointer entry) {
    query_clear(&((UndoEntry *)entry)->query);
}

GArray *undo_list_new(void) {
    GArray *list = g_array_new(FALSE, FALSE, sizeof(UndoEntry));
    g_array_set_clear_func(list, clear_undo_entry);
    return list;
}

/* NULL after a message. Notes become the message too. */
static Binding *bind_query(Explorer *explorer, Source *source, const lode_query *query) {
    g_autoptr(GString) notes = g_string_new("");
    lode_job *job = lode_job_new(&(lode_job_options){
        .memory = explorer->request->job.memory, .note = gather_note, .context = notes});
    Binding *binding = NULL;
    if (binding_new(source, query, job, &binding) != LODE_OK) {
        explorer_complain(explorer, "%s", lode_job_message(job));
    } else if (notes->len > 0) {
        explorer_tell(explorer, "%s", notes->str);
    }
    lode_job_free(job);
    return binding;
}

static void put_question(Explorer *explorer) {
    miner_ask(explorer->miner, &(Question){explorer->binding, explorer->sort});
    explorer->status.state = SEARCH_MINING;
}

/* Whether a pattern of the one is the same pattern to the other. */
static bool same_labels(const Binding *a, const Binding *b) {
    return a->source == b->source && a->query.ignore_labels == b->query.ignore_labels &&
           a->plan->space.directed == b->plan->space.directed;
}

static void adopt(Explorer *explorer, Binding *binding, bool picked) {
    if (explorer->marks->len > 0 && !same_labels(explorer->binding, binding)) {
        g_ptr_array_set_size(explorer->marks, 0);
        explorer_tell(explorer, "The marks are gone, since patterns now mean something else");
    }
    binding_release(explorer->binding);
    explorer->binding = binding;
    explorer->picked = picked;
    explorer->narrowed = false;
    put_question(explorer);
}

/* Whether all that `binding` can give at a threshold is among what `old` gives there. */
static bool narrows(const Binding *binding, const Binding *old) {
    return binding_same_space(binding, old) && binding->query.min_edges >= old->query.min_edges &&
           (g_strcmp0(binding->query.where, old->query.where) == 0 ||
            filter_implies(binding->plan->filter, old->plan->filter));
}

/* As against a percentage or a fraction. */
static bool is_count(const char *support) {
    return support && !strpbrk(support, "%.");
}

/* A threshold is carried over to a query that it was not chosen for. One that the explorer picked
 * is picked again, and a count keeps its share of the records when the focus changes. Returns the
 * binding to use in place of `binding`. */
static Binding *carry_threshold(Explorer *explorer, Binding *binding) {
    const Binding *old = explorer->binding;
    lode_query query = binding->query;
    uint32_t population = binding->plan->population, old_population = old->plan->population;
    g_autofree char *support = NULL;
    if (explorer->picked) {
        bool needed = query.top != LODE_NONE && query.keep == LODE_KEEP_MAXIMAL;
        if (needed || (query.top == LODE_NONE && narrows(binding, old))) {
            return binding;
        }
    } else if (population != old_population && is_count(query.support)) {
        uint64_t scaled = (uint64_t)old->plan->threshold * population + old_population - 1;
        support = g_strdup_printf("%u", (uint32_t)MAX(scaled / MAX(old_population, 1), 2));
    } else {
        return binding;
    }
    query.support = support;
    Binding *carried = bind_query(explorer, binding->source, &query);
    binding_release(binding);
    return carried;
}

/* `stated` says that the user gave the threshold just now, even if it is the same. */
static bool ask(Explorer *explorer, const lode_query *query, bool stated) {
    Binding *old = explorer->binding, *binding = bind_query(explorer, old->source, query);
    bool carried = !stated && query->support && g_strcmp0(query->support, old->query.support) == 0;
    if (binding && carried) {
        binding = carry_threshold(explorer, binding);
    }
    if (!binding) {
        return false;
    }
    if (!query_equal(&binding->query, &old->query)) {
        UndoEntry entry = {query_copy(&old->query), explorer->picked, explorer->sort};
        g_array_append_val(explorer->undo, entry);
    }
    bool same_filter = g_strcmp0(binding->query.where, old->query.where) == 0 &&
                       binding->query.min_edges == old->query.min_edges;
    bool stays_picked = carried && explorer->picked && binding->query.support;
    adopt(explorer, binding, stays_picked || query_leaves_threshold_open(&binding->query));
    explorer->narrowed = stays_picked && !same_filter;
    return true;
}

bool explorer_ask(Explorer *explorer, const lode_query *query) {
    return ask(explorer, query, false);
}

bool explorer_set(Explorer *explorer, const char *option, const char *text) {
    lode_query query = query_copy(&explorer->binding->query);
    g_autofree char *problem = query_option_set(query_option_find(option), &query, NULL, text);
    bool asked =
        problem ? explorer_complain(explorer, "%s", problem) : ask(explorer, &query, false);
    query_clear(&query);
    return asked;
}

bool explorer_undo(Explorer *explorer) {
    if (explorer->undo->len == 0) {
        return explorer_complain(explorer, "There is nothing to undo");
    }
    const UndoEntry *entry = &g_array_index(explorer->undo, UndoEntry, explorer->undo->len - 1);
    Binding *binding = bind_query(explorer, explorer->binding->source, &entry->query);
    if (binding) {
        /* Choosing a focus changes the order too. */
        if (binding->plan->focus != explorer->binding->plan->focus) {
            explorer->sort = entry->sort;
        }
        adopt(explorer, binding, entry->picked);
        g_array_set_size(explorer->undo, explorer->undo->len - 1);
    }
    return binding != NULL;
}

void explorer_merge_undo(Explorer *explorer, unsigned count) {
    g_array_set_size(explorer->undo, MIN(explorer->undo->len, count));
}

lode_query explorer_plain_query(void) {
    lode_query query = lode_query_default();
    query.keep = LODE_KEEP_CLOSED;
    return query;
}

/* Drops as little as it can from a query that does not suit the data. */
static Binding *bind_what_suits(Explorer *explorer, Source *source, const lode_query *query) {
    Binding *binding = bind_query(explorer, source, query);
    if (binding) {
        return binding;
    }
    g_autofree char *problem = g_strdup(explorer->message);
    static const char *const dropped[] = {"filter", "focus", "filter and focus", "query"};
    lode_query rests[] = {*query, *query, *query, explorer_plain_query()};
    rests[0].where = rests[1].focus = rests[2].where = rests[2].focus = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(rests) && !binding; i++) {
        binding = bind_query(explorer, source, &rests[i]);
        if (binding) {
            explorer_complain(explorer, "%s\nThe data is open without that %s.", problem,
                              dropped[i]);
        }
    }
    return binding;
}

static void take_requested_sort(Explorer *explorer, const Binding *binding) {
    lode_job *job = lode_job_new(NULL);
    if (sort_key_parse(binding->plan, explorer->request->sort, job, &explorer->sort) != LODE_OK) {
        explorer->sort = (SortKey){0};
        explorer_complain(explorer, "%s", lode_job_message(job));
    }
    lode_job_free(job);
}

void ask_of_new_source(Explorer *explorer, Source *source, const lode_query *query) {
    Binding *binding = bind_what_suits(explorer, source, query);
    if (!binding) {
        return;
    }
    explorer->sort = (SortKey){0};
    if (!explorer->binding && explorer->request->sort) {
        take_requested_sort(explorer, binding);
    }
    rows_forget_choice(&explorer->rows);
    rows_show(&explorer->rows, NULL);
    g_array_set_size(explorer->undo, 0);
    g_ptr_array_set_size(explorer->marks, 0);
    adopt(explorer, binding, query_leaves_threshold_open(&binding->query));
}

bool explorer_reread(Explorer *explorer, const lode_read_options *read, const lode_query *query) {
    const Source *source = explorer->binding->source;
    if (g_strv_contains((const char *const *)source->paths, "-")) {
        return explorer_complain(explorer, "Standard input cannot be read a second time; give "
                                           "this option on the command line");
    }
    lode_query asked = *query;
    const lode_query *now = &explorer->binding->query;
    /* A number of one class's records says nothing of a class that is yet to be counted. */
    bool of_other_class = g_strcmp0(asked.focus, now->focus) != 0 && is_count(now->support);
    if ((explorer->picked || of_other_class) && g_strcmp0(asked.support, now->support) == 0) {
        asked.support = NULL;
    }
    explorer_open(explorer, (const char *const *)source->paths, read, &asked);
    return true;
}

uint32_t explorer_threshold(const Explorer *explorer) {
    const Result *result = explorer->rows.result;
    const Binding *binding = explorer->binding;
    if (binding->query.support) {
        return binding->plan->threshold;
    }
    bool under_way = result && binding_same_space(result->question.binding, binding);
    return under_way ? result->plan.threshold : MAX(binding->plan->population, 1);
}

void settle_threshold(Explorer *explorer) {
    const Result *result = explorer->rows.result;
    if (!explorer->picked || !result || result->question.binding != explorer->binding) {
        return;
    }
    lode_query query = explorer->binding->query;
    bool was_open = query_leaves_threshold_open(&query);
    bool too_few = explorer->narrowed && result_count(result) < TOO_FEW_ROWS &&
                   result->listing.hidden == 0 && result->plan.threshold > 2;
    explorer->narrowed = false;
    if (!was_open && !too_few) {
        return;
    }
    g_autofree char *support = was_open ? g_strdup_printf("%u", result->plan.threshold) : NULL;
    query.support = support;
    Binding *binding = bind_query(explorer, explorer->binding->source, &query);
    if (binding && was_open) {
        /* The miner has the answer to this already, and may be mining ahead. */
        binding_release(explorer->binding);
        explorer->binding = binding;
    } else if (binding) {
        explorer_tell(explorer, "Few passed at %s; support lowered",
                      text_thousands(result->plan.threshold).text);
        adopt(explorer, binding, true);
    }
}

/* `support` may be NULL. The top K gives way to a threshold, which would otherwise do nothing. */
static bool ask_at(Explorer *explorer, const char *support) {
    g_autofree char *text = g_strdup(support);
    lode_query query = explorer->binding->query;
    query.support = text;
    query.top = LODE_NONE;
    return ask(explorer, &query, true);
}

bool explorer_set_threshold(Explorer *explorer, const char *text) {
    uint32_t records, population = explorer->binding->plan->population;
    const char *problem = threshold_parse(text, population, &records);
    if (problem) {
        return explorer_complain(explorer, "%s: %s", text, problem);
    }
    if (records > population) {
        return explorer_complain(explorer, "No support is above %s, the number of records",
                                 text_thousands(population).text);
    }
    return ask_at(explorer, text);
}

bool explorer_move_threshold(Explorer *explorer, uint32_t threshold) {
    g_autofree char *text = g_strdup_printf("%u", threshold);
    return ask_at(explorer, text);
}

bool explorer_step_threshold(Explorer *explorer, bool up) {
    uint32_t now = explorer_threshold(explorer), population = explorer->binding->plan->population;
    uint32_t next = up ? now + threshold_step(now) : threshold_below(now);
    next = MAX(MIN(next, population), 1);
    if (up ? next <= now : next == now) {
        return explorer_complain(explorer, "The support is as %s as it goes", up ? "high" : "low");
    }
    return explorer_move_threshold(explorer, next);
}

bool explorer_pick_threshold(Explorer *explorer) {
    return ask_at(explorer, NULL);
}

bool explorer_set_keep(Explorer *explorer, lode_keep keep) {
    lode_query query = explorer->binding->query;
    g_autofree char *support = g_strdup_printf("%u", explorer_threshold(explorer));
    query.keep = keep;
    if (keep == LODE_KEEP_MAXIMAL && query.top != LODE_NONE && !query.support) {
        query.support = support;
    }
    return ask(explorer, &query, false);
}

bool explorer_switch_variant(Explorer *explorer) {
    const lode_space *space = &explorer->binding->plan->space;
    if (space->data->trees) {
        return explorer_set(explorer, "subtrees", space->embedded ? "induced" : "embedded");
    }
    return explorer_set(explorer, "direction", space->directed ? "undirected" : "directed");
}

bool explorer_filter_to_limits(Explorer *explorer) {
    const Filter *filter = explorer->binding->plan->filter;
    if (!filter || filter_move_to_limits(filter, NULL) == 0) {
        return explorer_complain(explorer, "No part of the filter can be a limit");
    }
    lode_query query = query_copy(&explorer->binding->query);
    filter_move_to_limits(filter, &query);
    bool asked = ask(explorer, &query, false);
    query_clear(&query);
    return asked;
}

void explorer_sort(Explorer *explorer, SortKey sort) {
    explorer->sort = sort;
    rows_forget_choice(&explorer->rows);
    miner_reorder(explorer->miner, &(Question){explorer->binding, sort});
    if (explorer->status.state != SEARCH_PAUSED) {
        explorer->status.state = SEARCH_MINING;
    }
}

void explorer_toggle_pause(Explorer *explorer) {
    switch (explorer->status.state) {
    case SEARCH_MINING:
        miner_steer(explorer->miner, SEARCH_PAUSED);
        break;
    case SEARCH_PAUSED:
        miner_steer(explorer->miner, SEARCH_MINING);
        break;
    case SEARCH_STOPPED:
        put_question(explorer);
        break;
    case SEARCH_COMPLETE:
        explorer_tell(explorer, "There is no search to pause");
        break;
    }
    explorer_update(explorer);
}
