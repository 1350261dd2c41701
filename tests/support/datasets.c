#include "support/datasets.h"

#include "support/testing.h"

lode_dataset *dataset_of_path(const char *path, const lode_read_options *options) {
    lode_job *job = lode_job_new(NULL);
    lode_dataset *data = NULL;
    if (lode_load((const char *const[]){path, NULL}, options, job, &data) != LODE_OK) {
        fail_msg("%s", lode_job_message(job));
    }
    lode_job_free(job);
    return data;
}

lode_dataset *dataset_of_text_with(const char *text, const lode_read_options *options) {
    g_autofree char *path = scratch_file("dataset", text);
    return dataset_of_path(path, options);
}

lode_dataset *dataset_of_text(const char *text) {
    return dataset_of_text_with(text, NULL);
}

lode_dataset *dataset_of_sample(const char *name) {
    g_autofree char *path = g_build_filename(LODE_SOURCE_DIR, "samples", name, NULL);
    return dataset_of_path(path, NULL);
}
