/* Fuzzes the pattern notation, or with PARSER=where the --where language, on each kind of data. */
#include "lode/lode.h"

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

static bool has_unknown_label(const lode_graph *pattern) {
    bool unknown = false;
    for (uint32_t i = 0; i < pattern->vertex_count; i++) {
        unknown |= pattern->labels[i] == LODE_NONE;
    }
    for (uint32_t i = 0; i < pattern->edge_count; i++) {
        unknown |= pattern->edges[i].label == LODE_NONE;
    }
    return unknown;
}

/* What is read must print in a form that reads back as the same pattern. */
static lode_status read_pattern(const lode_space *space, const char *text, lode_job *job) {
    lode_graph *pattern = NULL, *again = NULL;
    lode_status status = lode_pattern_parse(space, text, job, &pattern);
    if (status == LODE_OK && !has_unknown_label(pattern)) {
        char *printed = lode_pattern_text(space, pattern);
        if (lode_pattern_parse(space, printed, job, &again) != LODE_OK) {
            g_error("%s does not read back: %s", printed, lode_job_message(job));
        }
        char *reprinted = lode_pattern_text(space, again);
        if (strcmp(printed, reprinted) != 0) {
            g_error("%s reads back as %s", printed, reprinted);
        }
        free(printed);
        free(reprinted);
    }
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
            g_error("a failure has no message");
        }
        lode_plan_free(plan);
        lode_job_free(job);
    }
    return 0;
}
