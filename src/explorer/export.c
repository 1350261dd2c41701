#include "explorer/export.h"

#include "lode/write.h"
#include "model/text.h"
#include "write/format.h"
#include "write/output.h"

#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Binding *binding;
    lode_plan plan;
    Result *result;       /* the rows to write, or NULL */
    GPtrArray *specimens; /* or else these */
    lode_pattern_list list;
    char *path, *command;
    bool records, opens_viewer;
    lode_job *job;
    Listing rows; /* those of `result`, in just the order that `lode mine` has */
    StepPath steps;
    Census census;
} Export;

static lode_status get_row(void *context, size_t index, lode_found *found) {
    Export *export = context;
    const Store *store = export->result->stock->store;
    PatternId id = export->rows.rows.items[index];
    if (!store_pattern(store, id, &export->steps, export->job)) {
        return LODE_OUT_OF_MEMORY;
    }
    *found = store_summary(store, id);
    found->pattern = export->steps.graph;
    return LODE_OK;
}

/* It is counted afresh, since the query may have changed since it was marked. */
static lode_status get_specimen(void *context, size_t index, lode_found *found) {
    Export *export = context;
    const Specimen *specimen = export->specimens->pdata[index];
    TRY(census_take(&export->plan, specimen->pattern, NULL, export->job, &export->census));
    *found = export->census.found;
    return LODE_OK;
}

static lode_status open_viewer(char *path, lode_job *job) {
    char program[] = "xdg-open";
    GSpawnFlags flags =
        G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
    g_autoptr(GError) error = NULL;
    if (!g_spawn_async(NULL, (char *[]){program, path, NULL}, NULL, flags, NULL, NULL, NULL,
                       &error)) {
        return job_fail(job, LODE_WRITE_FAILED, "%s; e saves the picture instead", error->message);
    }
    return LODE_OK;
}

static lode_write_options options_for(const char *path, bool records, const Source *source) {
    return (lode_write_options){.format = path_is_folder(path) ? "svg" : NULL,
                                .path = path,
                                .records = records,
                                .inputs = (const char *const *)source->paths};
}

static lode_status write_patterns(void *work, lode_job *job) {
    Export *export = work;
    lode_write_options options =
        options_for(export->path, export->records, export->binding->source);
    options.command = export->command;
    export->job = job;
    const Result *result = export->result;
    if (result) {
        ListingSpec spec = {&result->plan, .sort = result->question.sort};
        TRY(listing_settle_ties(result->stock->store, &spec, &result->listing, job, &export->rows));
    }
    lode_status status = lode_write(&export->plan, &export->list, &options, job);
    step_path_free(job, &export->steps);
    census_free(&export->census);
    return status == LODE_OK && export->opens_viewer ? open_viewer(export->path, job) : status;
}

static void report(void *owner, void *work, const TaskEnd *end) {
    const Export *export = work;
    if (end->status != LODE_OK) {
        explorer_complain(owner, "%s", end->message);
    } else if (export->opens_viewer) {
        explorer_tell(owner, "Sent to the desktop's viewer");
    } else {
        explorer_tell(owner, "Wrote %s to %s%s%s%s", text_count(export->list.count, "pattern").text,
                      export->path, export->list.partial ? "; the search was not finished" : "",
                      *end->notes ? "\n" : "", end->notes);
    }
}

static void free_export(void *work) {
    Export *export = work;
    g_ptr_array_unref(export->specimens);
    listing_free(&export->rows);
    result_release(export->result);
    binding_release(export->binding);
    g_free(export->path);
    g_free(export->command);
    g_free(export);
}

size_t export_count(const Explorer *explorer, const ExportOrder *order) {
    if (order->scope == EXPORT_CURRENT) {
        return order->current != NULL;
    }
    return order->scope == EXPORT_MARKED ? explorer->marks->len : rows_count(&explorer->rows);
}

/* Opens a file and gives it up again, which changes nothing. A pipe might keep the keys waiting. */
static lode_status try_path(const lode_write_options *options, lode_job *job) {
    if (path_is_folder(options->path) || (g_file_test(options->path, G_FILE_TEST_EXISTS) &&
                                          !g_file_test(options->path, G_FILE_TEST_IS_REGULAR))) {
        return LODE_OK;
    }
    Output *output;
    TRY(output_open(options->path, options->inputs, job, &output));
    output_close(output, LODE_CANCELLED);
    return LODE_OK;
}

bool export_check(Explorer *explorer, const ExportOrder *order) {
    if (explorer->exporting) {
        return explorer_complain(explorer, "The last export is still being written");
    }
    if (export_count(explorer, order) == 0) {
        return explorer_complain(explorer, "There is no pattern to export");
    }
    /* This also keeps results off the screen, which is where "-" and /dev/stdout lead. */
    if (!path_is_folder(order->path) && !format_of_path(order->path)) {
        return explorer_complain(explorer, "End the name in a format, such as .svg or .csv, or in "
                                           "/ for a folder of pictures");
    }
    lode_write_options options =
        options_for(order->path, order->records, explorer->binding->source);
    lode_job *job = lode_job_new(NULL);
    const Format *format;
    const lode_dataset *data = explorer->binding->plan->space.data;
    bool suits = (format_choose(&options, data, job, &format) == LODE_OK &&
                  try_path(&options, job) == LODE_OK) ||
                 explorer_complain(explorer, "%s", lode_job_message(job));
    lode_job_free(job);
    return suits;
}

/* The rows on show may still be those of the last query. */
static void choose_rows(const Explorer *explorer, Export *export) {
    Result *result = export->result = result_hold(explorer->rows.result);
    export->list = (lode_pattern_list){result_count(result), get_row, export,
                                       explorer->status.state != SEARCH_COMPLETE};
    export->binding = binding_hold(result->question.binding);
    export->plan = *export->binding->plan;
    if (query_leaves_threshold_open(&export->binding->query)) {
        export->plan.threshold = result->plan.threshold;
    }
    export->command = question_command(&result->question, result->plan.threshold);
}

static void choose_specimens(const Explorer *explorer, const ExportOrder *order, Export *export) {
    bool marked = order->scope == EXPORT_MARKED;
    export->list = (lode_pattern_list){export_count(explorer, order), get_specimen, export, false};
    for (size_t i = 0; i < export->list.count; i++) {
        g_ptr_array_add(export->specimens,
                        specimen_hold(marked ? explorer->marks->pdata[i] : order->current));
    }
    export->binding = binding_hold(marked ? explorer->binding : order->current->binding);
    export->plan = *export->binding->plan;
    export->plan.threshold = explorer_threshold(explorer);
    export->command = explorer_command(explorer);
}

static bool start(Explorer *explorer, const ExportOrder *order, bool opens_viewer) {
    static const TaskType type = {write_patterns, report, free_export};
    if (!export_check(explorer, order)) {
        return false;
    }
    Export *export = g_new0(Export, 1);
    export->specimens = specimen_list_new();
    if (order->scope == EXPORT_SHOWN) {
        choose_rows(explorer, export);
    } else {
        choose_specimens(explorer, order, export);
    }
    export->path = g_strdup(order->path);
    export->records = order->records;
    export->opens_viewer = opens_viewer;
    task_start(explorer->tasks, &explorer->exporting, &type, explorer, export);
    return true;
}

bool export_start(Explorer *explorer, const ExportOrder *order) {
    return start(explorer, order, false);
}

bool export_view(Explorer *explorer, Specimen *current) {
    /* Without a desktop, xdg-open starts a text browser on top of the explorer. */
    if (!g_getenv("DISPLAY") && !g_getenv("WAYLAND_DISPLAY")) {
        return explorer_complain(explorer, "There is no desktop here; e saves the picture");
    }
    g_autoptr(GError) error = NULL;
    if (!explorer->view_folder) {
        explorer->view_folder = g_dir_make_tmp("lode-XXXXXX", &error);
    }
    if (error) {
        return explorer_complain(explorer, "%s", error->message);
    }
    g_autofree char *path = g_strdup_printf("%s/pattern-%" G_GINT64_FORMAT ".svg",
                                            explorer->view_folder, g_get_monotonic_time());
    ExportOrder order = {explorer->marks->len ? EXPORT_MARKED : EXPORT_CURRENT, current, path,
                         false};
    return start(explorer, &order, true);
}

void export_remove_views(Explorer *explorer) {
    g_autofree char *folder = g_steal_pointer(&explorer->view_folder);
    g_autoptr(GDir) entries = folder ? g_dir_open(folder, 0, NULL) : NULL;
    if (entries) {
        for (const char *name; (name = g_dir_read_name(entries));) {
            g_autofree char *path = g_build_filename(folder, name, NULL);
            g_unlink(path);
        }
        g_rmdir(folder);
    }
}
