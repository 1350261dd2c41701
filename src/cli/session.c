#include "cli/session.h"

#include "cli/commands.h"
#include "cli/exit_status.h"
#include "cli/signals.h"
#include "model/job.h"
#include "model/machine.h"
#include "model/text.h"

#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void show_note(void *context, const char *text) {
    Session *session = context;
    if (!session->arguments->quiet) {
        console_say(&session->console, "note: ", text);
    }
}

void session_detail(Session *session, const char *format, ...) {
    if (!session->arguments->verbose) {
        return;
    }
    va_list values;
    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    console_say(&session->console, "", text);
}

/* Output to a terminal, or through a pipe that may end at one, would run into the progress line. */
static void make_way_for_output(void *context) {
    Session *session = context;
    struct stat output;
    if (isatty(STDOUT_FILENO) || (fstat(STDOUT_FILENO, &output) == 0 && S_ISFIFO(output.st_mode))) {
        console_stop_progress(&session->console);
    }
}

static GPtrArray *list_inputs(const Arguments *arguments) {
    const lode_read_options *read = &arguments->read;
    char *side_files[] = {read->class_file, read->label_names, read->edge_label_names};
    GPtrArray *inputs = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(side_files); i++) {
        if (side_files[i]) {
            g_ptr_array_add(inputs, side_files[i]);
        }
    }
    g_ptr_array_extend(inputs, arguments->operand_list, NULL, NULL);
    return inputs;
}

static void session_init(Session *session, Arguments *arguments) {
    *session = (Session){.arguments = arguments, .inputs = list_inputs(arguments)};
    console_init(&session->console);
    lode_job_options options = arguments->job;
    /* --memory is for the whole process, part of which the program itself has taken. */
    options.memory -= MIN(machine_resident_bytes(), options.memory / 2);
    options.note = show_note;
    options.context = session;
    session->job = lode_job_new(&options);
    session->write = (lode_write_options){.format = arguments->to,
                                          .path = arguments->output,
                                          .records = arguments->records,
                                          .embeddings = arguments->embeddings,
                                          .sort = arguments->sort,
                                          .inputs = (const char *const *)session->inputs->pdata,
                                          .number_labels = arguments->number_labels,
                                          .on_start = make_way_for_output,
                                          .context = session};
}

static void report_end(Session *session, lode_status status) {
    /* A reader that has had enough, such as head, is no news. */
    if (status == LODE_OK || (status == LODE_WRITE_FAILED && signals_saw_closed_pipe())) {
        return;
    }
    bool starts_with_place = status == LODE_BAD_INPUT || status == LODE_WRITE_FAILED;
    console_say(&session->console,
                starts_with_place ? "" : "lode: ", lode_job_message(session->job));
    if (starts_with_place || status == LODE_BAD_QUERY) {
        return;
    }
    if (!session->data) {
        console_say(&session->console, "lode: ",
                    status == LODE_OUT_OF_MEMORY
                        ? "the data did not fit, so nothing was written; raise --memory"
                        : "the data was still being read, so nothing was written");
    } else {
        console_say(&session->console,
                    "lode: ", session->ending[0] ? session->ending : "any output is partial");
    }
}

int session_run(Arguments *arguments) {
    Session session;
    session_init(&session, arguments);
    signals_install();
    if (!arguments->quiet) {
        console_start_progress(&session.console, session.job);
    }
    lode_status status = arguments->command->run(&session);
    signals_protect(NULL);
    console_stop_progress(&session.console);
    report_end(&session, status);
    lode_plan_free(session.plan);
    lode_dataset_free(session.data);
    lode_job_free(session.job);
    console_free(&session.console);
    g_ptr_array_unref(session.inputs);
    int signal_shift =
        status == LODE_CANCELLED && signals_received() ? signals_received() - SIGINT : 0;
    return exit_status(status) + signal_shift;
}

lode_status session_check_destination(const Session *session, const char *format) {
    const char *path = session->write.path;
    if (g_ascii_strcasecmp(format, "png") == 0 && (!path || strcmp(path, "-") == 0) &&
        isatty(STDOUT_FILENO)) {
        return job_fail(session->job, LODE_BAD_QUERY,
                        "a PNG would garble the terminal; give -o FILE.png");
    }
    return LODE_OK;
}

lode_status session_load(Session *session, const char *const *paths) {
    console_set_activity(&session->console, "reading");
    TRY(lode_load(paths, &session->arguments->read, session->job, &session->data));
    signals_protect(session->job);
    console_set_activity(&session->console, "working");
    const lode_dataset *data = session->data;
    session_detail(session, "read %s as %s in %.2f s",
                   text_count(data->record_count, "record").text, data->format,
                   lode_job_progress(session->job).seconds);
    for (char **assumption = data->assumptions; assumption && *assumption; assumption++) {
        session_detail(session, "  %s", *assumption);
    }
    return LODE_OK;
}

lode_status session_plan(Session *session) {
    const Arguments *arguments = session->arguments;
    const lode_query *query = &arguments->query;
    const lode_dataset *data = session->data;
    /* The plan cannot tell an option that was given its default value from one left out. */
    const QueryOption *misplaced = data->trees ? arguments->graph_option : arguments->tree_option;
    if (misplaced) {
        return query_option_check_scope(misplaced, query, data->trees, session->job);
    }
    TRY(lode_plan_new(data, query, session->job, &session->plan));
    const lode_space *space = &session->plan->space;
    if (data->trees && !space->embedded && query->subtrees == LODE_SUBTREES_OF_DATA) {
        job_note(session->job, "subtrees are induced, as is usual for treebanks; "
                               "--subtrees embedded lets an edge skip levels");
    }
    if (data->trees && !space->ordered && query->sibling_order == LODE_ORDER_OF_DATA) {
        job_note(session->job, "siblings are unordered, as is usual for this format; "
                               "--ordered keeps their order");
    }
    return LODE_OK;
}
