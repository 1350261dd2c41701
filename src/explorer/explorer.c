#include "explorer/asking.h"

#include "explorer/export.h"
#include "lode/notation.h"
#include "model/graph.h"
#include "model/query_options.h"

#include <stdlib.h>
#include <string.h>

Explorer *explorer_new(const ExplorerRequest *request, bool ascii) {
    Tasks *tasks = tasks_new(&request->job);
    Miner *miner = tasks ? miner_new(&request->job, !request->no_mining_ahead, tasks) : NULL;
    if (!miner) {
        g_clear_pointer(&tasks, tasks_free);
        return NULL;
    }
    Explorer *explorer = g_new(Explorer, 1);
    *explorer = (Explorer){request,
                           ascii,
                           tasks,
                           miner,
                           .opening_query = lode_query_default(),
                           .undo = undo_list_new(),
                           .marks = specimen_list_new()};
    rows_init(&explorer->rows);
    if (request->paths && request->paths[0]) {
        explorer_open(explorer, request->paths, &request->read, &request->query);
    }
    return explorer;
}

void explorer_free(Explorer *explorer) {
    subject_free(explorer->selected);
    task_cancel(&explorer->exporting);
    export_remove_views(explorer);
    miner_free(explorer->miner);
    tasks_free(explorer->tasks);
    rows_free(&explorer->rows);
    g_ptr_array_unref(explorer->marks);
    g_array_unref(explorer->undo);
    binding_release(explorer->binding);
    source_release(explorer->opening);
    query_clear(&explorer->opening_query);
    g_free(explorer->status.message);
    g_free(explorer->load_error);
    g_free(explorer->load_notes);
    g_free(explorer->message);
    g_free(explorer);
}

void explorer_update(Explorer *explorer) {
    tasks_collect(explorer->tasks);
    Result *result = miner_collect(explorer->miner, &explorer->status);
    if (result) {
        rows_show(&explorer->rows, result);
    }
    const Result *shown = explorer->rows.result;
    if (result && explorer->status.state == SEARCH_COMPLETE) {
        settle_threshold(explorer);
    } else if (shown && explorer->status.state == SEARCH_STOPPED &&
               shown->question.binding != explorer->binding) {
        /* There was no memory to list anything, and the last query's rows are no part of this. */
        rows_show(&explorer->rows, NULL);
    }
}

void explorer_clear_message(Explorer *explorer) {
    g_free(g_steal_pointer(&explorer->message));
}

G_GNUC_PRINTF(3, 0)
static void set_message(Explorer *explorer, bool is_error, const char *format, va_list arguments) {
    char *message = g_strdup_vprintf(format, arguments);
    g_free(explorer->message);
    explorer->message = message;
    explorer->message_is_error = is_error;
}

void explorer_tell(Explorer *explorer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_message(explorer, false, format, arguments);
    va_end(arguments);
}

bool explorer_complain(Explorer *explorer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    set_message(explorer, true, format, arguments);
    va_end(arguments);
    return false;
}

static lode_status load(void *source, lode_job *job) {
    return source_load(source, job);
}

static void finish_load(void *owner, void *source, const TaskEnd *end) {
    Explorer *explorer = owner;
    if (end->status != LODE_OK) {
        explorer->load_error = g_strdup(end->message);
        if (explorer->binding) {
            explorer_complain(explorer, "%s", end->message);
        }
        return;
    }
    g_free(explorer->load_notes);
    explorer->load_notes = g_strdup(end->notes);
    if (*end->notes) {
        explorer_tell(explorer, "%s", end->notes);
    }
    ask_of_new_source(explorer, source, &explorer->opening_query);
    source_release(g_steal_pointer(&explorer->opening));
}

static void release_source(void *source) {
    source_release(source);
}

void explorer_open(Explorer *explorer, const char *const *paths, const lode_read_options *read,
                   const lode_query *query) {
    static const TaskType loading = {load, finish_load, release_source};
    /* The arguments may belong to the last attempt. */
    Source *source = source_new(paths, read);
    lode_query copy = query_copy(query);
    source_release(explorer->opening);
    query_clear(&explorer->opening_query);
    explorer->opening = source;
    explorer->opening_query = copy;
    g_free(g_steal_pointer(&explorer->load_error));
    task_start(explorer->tasks, &explorer->loading, &loading, explorer, source_hold(source));
}

/* Whether all that is awaited is the rows on show, in another order. */
static bool is_sorting(const Explorer *explorer) {
    const Result *result = explorer->rows.result;
    return result && explorer->status.state == SEARCH_MINING &&
           result->complete_to <= result->plan.threshold &&
           query_equal(&result->question.binding->query, &explorer->binding->query) &&
           (result->question.sort.kind != explorer->sort.kind ||
            result->question.sort.class_index != explorer->sort.class_index ||
            result->question.sort.reversed != explorer->sort.reversed);
}

bool explorer_cancel(Explorer *explorer) {
    SearchState state = explorer->status.state;
    if (explorer->exporting) {
        task_cancel(&explorer->exporting);
        explorer_tell(explorer, "The export is cancelled");
    } else if (explorer->loading) {
        task_cancel(&explorer->loading);
        source_release(g_steal_pointer(&explorer->opening));
        explorer_tell(explorer, "Loading is cancelled");
    } else if (is_sorting(explorer)) {
        explorer_sort(explorer, explorer->rows.result->question.sort);
        explorer_tell(explorer, "Sorting is cancelled");
    } else if (explorer->binding && (state == SEARCH_MINING || state == SEARCH_PAUSED)) {
        miner_steer(explorer->miner, SEARCH_STOPPED);
    } else {
        return false;
    }
    return true;
}

Subject *explorer_selected(Explorer *explorer) {
    Rows *rows = &explorer->rows;
    if (rows_count(rows) == 0) {
        g_clear_pointer(&explorer->selected, subject_free);
        return NULL;
    }
    Binding *binding = rows->result->question.binding;
    const char *text = rows_text(rows, rows->cursor);
    const Specimen *last = explorer->selected ? explorer->selected->specimen : NULL;
    if (!last || strcmp(last->text, text) != 0 || !binding_same_space(last->binding, binding)) {
        g_clear_pointer(&explorer->selected, subject_free);
        const lode_graph *pattern = rows_pattern(rows, rows->cursor);
        if (pattern) {
            explorer->selected =
                subject_new(explorer->tasks, specimen_new(binding, pattern, text), explorer->ascii);
        }
    }
    return explorer->selected;
}

Specimen *explorer_read_pattern(Explorer *explorer, const char *text) {
    const lode_space *space = &explorer->binding->plan->space;
    g_autoptr(GString) notes = g_string_new("");
    lode_job *job = lode_job_new(&(lode_job_options){.note = gather_note, .context = notes});
    lode_graph *pattern = NULL;
    Specimen *specimen = NULL;
    if (lode_pattern_parse(space, text, job, &pattern) != LODE_OK) {
        explorer_complain(explorer, "%s", lode_job_message(job));
    } else if (graph_has_unknown_label(pattern)) {
        explorer_complain(explorer, "Its support is 0: %s", notes->str);
    } else {
        char *standard = lode_pattern_text(space, pattern);
        specimen = specimen_new(explorer->binding, pattern, standard ? standard : text);
        free(standard);
    }
    lode_graph_free(pattern);
    lode_job_free(job);
    return specimen;
}

static gboolean has_text(gconstpointer specimen, gconstpointer text) {
    return strcmp(((const Specimen *)specimen)->text, text) == 0;
}

bool explorer_is_marked(const Explorer *explorer, const char *text) {
    return g_ptr_array_find_with_equal_func(explorer->marks, text, has_text, NULL);
}

void explorer_toggle_mark(Explorer *explorer, Specimen *specimen) {
    unsigned place;
    if (g_ptr_array_find_with_equal_func(explorer->marks, specimen->text, has_text, &place)) {
        g_ptr_array_remove_index(explorer->marks, place);
    } else {
        g_ptr_array_add(explorer->marks, specimen_hold(specimen));
    }
}

char *explorer_command(const Explorer *explorer) {
    return question_command(&(Question){explorer->binding, explorer->sort},
                            explorer_threshold(explorer));
}
