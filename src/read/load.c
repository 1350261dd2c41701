#include "read/formats.h"
#include "read/reshape.h"
#include "read/scan.h"
#include "read/sources.h"

typedef struct {
    Loader loader;
    const InputFormat *format;
} Load;

static lode_status read_file(void *context, Input *input, bool found) {
    Load *load = context;
    Loader *loader = &load->loader;
    loader->input = input;
    loader->file_records = 0;
    loader->among_files |= found;
    if (!loader->options->from) {
        load->format = format_of_content(loader);
    }
    if (!load->format) {
        return input_fail_at(input, 1, "the format is not recognised; name it with --from");
    }
    loader->builder.trees = load->format->traits & HOLDS_TREES;
    return load->format->read(loader, input);
}

static lode_status load_all(Load *load, const char *const *paths, lode_dataset **out) {
    Loader *loader = &load->loader;
    TRY(builder_init(&loader->builder, loader->job));
    if (loader->options->from) {
        TRY(format_named(loader->options->from, loader->job, &load->format));
    }
    for (; *paths; paths++) {
        TRY(sources_visit(*paths, loader->options->encoding, read_file, load, loader->job));
    }
    if (!loader->builder.trees && !loader->builder.directed &&
        !loader->options->keep_reverse_edges) {
        TRY(merge_reverse_edges(&loader->builder));
    }
    return builder_finish(&loader->builder, out);
}

lode_status lode_load(const char *const *paths, const lode_read_options *options, lode_job *job,
                      lode_dataset **out) {
    static const lode_read_options defaults;
    Load load = {.loader = {.job = job,
                            .options = options ? options : &defaults,
                            .assumptions = g_ptr_array_new_with_free_func(g_free),
                            .number_caches = g_new0(NumberCache, 2)}};
    *out = NULL;
    lode_status status = load_all(&load, paths, out);
    builder_free(&load.loader.builder);
    g_ptr_array_unref(load.loader.assumptions);
    g_free(load.loader.number_caches);
    return status;
}
