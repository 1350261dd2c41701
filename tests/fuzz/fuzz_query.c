/* Fuzzes the pattern notation, or with PARSER=where the --where language, on each kind of data. */
#include "lode/lode.h"
#include "model/graph.h"
#include "notation/pattern_reader.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

static const char *const samples[] = {"drugs.txt", "tiny.txt", "machines.txt", "sessions.txt"};

static const lode_dataset *sample(size_t index) {
    static lode_dataset *loaded[G_N_ELEMENTS(samples)];
    if (!loaded[index]) {
        g_autofree char *path = g_build_filename(LODE_SOURCE_DIR, "samples", samples[index], NULL);
        lode_job *job = lode_job_new(NULL);
        if (lode_load((const char *const[]){path, NULL}, NULL, job, &loaded[index]) != LODE_OK) {
            g_error("%s", lode_job_message(job));
        }
        lode_job_free(job);
    }
    return loaded[index];
}

/* What is read must print in a form that reads back as the same pattern. That second reading is
 * literal, as of a file that lode wrote: a typed Kekule ring may be made aromatic. */
static lode_status read_pattern(const lode_space *space, const char *text, lode_job *job) {
    lode_graph *pattern = NULL, *again = NULL;
    PatternReader *reader = pattern_reader_new(space, job);
    lode_status status = pattern_reader_read(reader, text, "", &pattern);
    if (status == LODE_OK && !graph_has_unknown_label(pattern)) {
        char *printed = lode_pattern_text(space, pattern);
        pattern_reader_take_literally(reader, true);
        if (pattern_reader_read(reader, printed, "", &again) != LODE_OK) {
            g_printerr("%s does not read back: %s\n", printed, lode_job_message(job));
            abort();
        }
        char *reprinted = lode_pattern_text(space, again);
        if (strcmp(printed, reprinted) != 0) {
            g_printerr("%s reads back as %s\n", printed, reprinted);
            abort();
        }
        free(printed);
        free(reprinted);
    }
    pattern_reader_free(reader);
    lode_graph_free(pattern);
    lode_graph_free(again);
    return status;
}

static void ignore_note(void *context, const char *text) {
    (void)context;
    (void)text;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    g_autofree char *text = g_strndup((const char *)bytes, size);
    for (size_t i = 0; i < G_N_ELEMENTS(samples); i++) {
        lode_query query = lode_query_default();
        query.support = "2";
        query.where = g_strcmp0(g_getenv("PARSER"), "where") == 0 ? text : NULL;
        lode_job *job = lode_job_new(
            &(lode_job_options){.threads = 1, .memory = 256 << 20, .note = ignore_note});
        lode_plan *plan = NULL;
        lode_status status = lode_plan_new(sample(i), &query, job, &plan);
        if (status == LODE_OK && !query.where) {
            status = read_pattern(&plan->space, text, job);
        }
        if (status != LODE_OK && *lode_job_message(job) == '\0') {
            g_printerr("a failure has no message\n");
            abort();
        }
        lode_plan_free(plan);
        lode_job_free(job);
    }
    return 0;
}
