/* lode_load: reads each file in its format, checks that the options made sense for them, and
 * finishes the data set. */
#include "read/formats.h"
#include "read/reshape.h"
#include "read/scan.h"
#include "read/side_files.h"
#include "read/sources.h"
#include "read/spelling.h"
#include "read/verdict.h"

typedef struct {
    char *name;
    uint32_t first_record;
} FileRead;

typedef struct {
    Loader loader;
    Input *opened; /* read in place of the paths, or NULL */
    const InputFormat *asked_format;
    GPtrArray *formats; /* those that were read */
    unsigned traits;    /* that any of them has */
    GArray *files;      /* of FileRead */
    GPtrArray *strays;  /* files in folders and archives that are in no known format */
} Load;

static const char *ending_of(const char *name) {
    const char *dot = strrchr(source_base_name(name), '.');
    return dot ? dot : "";
}

static bool is_documentation(const char *name) {
    g_autofree char *lower = g_ascii_strdown(source_base_name(name), -1);
    static const char *const endings[] = {".md", ".html", ".svg", ".pdf", ".png", NULL};
    return strstr(lower, "readme") || g_str_has_prefix(lower, "licen") ||
           g_str_has_suffix(lower, "~") || g_strv_contains(endings, ending_of(lower));
}

/* These are zips of XML, which would pass for trees. */
static bool is_office_part(const char *name) {
    return strstr(name, ".xlsx/") || strstr(name, ".ods/") ||
           g_str_has_suffix(name, "/[Content_Types].xml");
}

static bool is_side_file(const lode_read_options *options, const char *name) {
    const char *paths[] = {options->class_file, options->label_names, options->edge_label_names};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        if (paths[i] && strcmp(source_base_name(paths[i]), source_base_name(name)) == 0) {
            return true;
        }
    }
    return false;
}

static lode_status admit_format(Load *load, const InputFormat *format) {
    Loader *loader = &load->loader;
    bool trees = format->traits & HOLDS_TREES;
    if (load->formats->len > 0 && trees != loader->builder.trees) {
        return input_fail_at(loader->input, 0,
                             "it holds %s, but earlier files hold %s; open them separately",
                             trees ? "trees" : "graphs", trees ? "graphs" : "trees");
    }
    loader->builder.trees = trees;
    load->traits |= format->traits;
    if (!g_ptr_array_find(load->formats, format, NULL)) {
        g_ptr_array_add(load->formats, (void *)format);
    }
    return format->read == tudataset_read ? LODE_OK : tudataset_finish(loader);
}

static lode_status read_file(void *context, Input *input, bool found) {
    Load *load = context;
    Loader *loader = &load->loader;
    loader->input = input;
    if (found && (is_documentation(input->name) || is_side_file(loader->options, input->name))) {
        return LODE_OK;
    }
    if (found && is_office_part(input->name)) {
        return input_fail_at(input, 0,
                             "this is part of a spreadsheet or a document, which lode does not "
                             "read; save the table as CSV");
    }
    const InputFormat *format = load->asked_format ? load->asked_format : format_of_content(loader);
    TRY(input->status);
    TRY(job_poll(loader->job));
    if (!format && slice_trim(input_head(input)).length == 0 && input->ended) {
        return LODE_OK;
    }
    if (!format && found) {
        g_ptr_array_add(load->strays, g_strdup(input->name));
        return LODE_OK;
    }
    if (!format) {
        return reject_unknown_format(input);
    }
    if (!load->asked_format && format->read == xml_tree_read) {
        TRY(reject_foreign_format(input));
    }
    TRY(admit_format(load, format));
    FileRead file = {g_utf8_make_valid(input->name, -1), builder_record_count(&loader->builder)};
    g_array_append_val(load->files, file);
    loader->file_records = 0;
    return format->read(loader, input);
}

/* A stray that is named like the data is more likely damaged data than something else. */
static lode_status judge_strays(Load *load) {
    Loader *loader = &load->loader;
    if (load->strays->len == 0) {
        return LODE_OK;
    }
    g_autoptr(GHashTable) endings = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < load->files->len; i++) {
        g_hash_table_add(endings, (char *)ending_of(g_array_index(load->files, FileRead, i).name));
    }
    for (guint i = 0; i < load->strays->len; i++) {
        const char *name = load->strays->pdata[i];
        if (load->files->len == 0 || g_hash_table_contains(endings, ending_of(name))) {
            return job_fail(loader->job, LODE_BAD_INPUT,
                            "%s:1: the format is not recognised; give --from or --encoding, or if "
                            "this is not data, name just the files that are",
                            name);
        }
    }
    g_autofree char *sentence =
        g_strdup_printf("Files in no known format were left out: %s%s",
                        (char *)load->strays->pdata[0], load->strays->len > 1 ? " and others" : "");
    job_note(loader->job, "%s", sentence);
    loader_assume(loader, "%s.", sentence);
    return LODE_OK;
}

/* Among several files a bare number tells little, so it gets its file's name. */
static lode_status name_records_by_file(Load *load) {
    Builder *builder = &load->loader.builder;
    Captions *captions = &builder->captions;
    for (guint i = 0; i < load->files->len; i++) {
        const FileRead *file = &g_array_index(load->files, FileRead, i);
        uint32_t end =
            i + 1 < load->files->len ? file[1].first_record : builder_record_count(builder);
        for (uint32_t record = file->first_record; record < end; record++) {
            lode_name_buffer digits;
            const char *own = captions_record_name(captions, record, &digits);
            bool alone = end - file->first_record == 1;
            uint32_t number;
            if (slice_number(slice_of(own), &number) || (alone && strcmp(own, "G") == 0)) {
                g_autofree char *name =
                    g_strconcat(source_base_name(file->name), alone ? NULL : ":", own, NULL);
                TRY(text_column_set(builder->job, &captions->record_names, record, slice_of(name)));
            }
        }
    }
    return LODE_OK;
}

static lode_status read_paths(Load *load, const char *const *paths) {
    Loader *loader = &load->loader;
    if (loader->options->from) {
        TRY(format_named(loader->options->from, loader->job, &load->asked_format));
    }
    for (; *paths; paths++) {
        TRY(load->opened
                ? read_file(load, load->opened, false)
                : sources_visit(*paths, loader->options->encoding, read_file, load, loader->job));
    }
    loader->input = NULL;
    for (guint i = 0; i < load->formats->len; i++) {
        const InputFormat *format = load->formats->pdata[i];
        if (format->finish) {
            TRY(format->finish(loader));
        }
    }
    TRY(judge_strays(load));
    bool several = load->files->len > 1 && !(load->traits & SPANS_FILES);
    return several ? name_records_by_file(load) : LODE_OK;
}

static lode_status settle_reverse_edges(Load *load) {
    Loader *loader = &load->loader;
    bool possible = !loader->builder.directed && !loader->options->keep_reverse_edges;
    for (guint i = 0; i < load->formats->len; i++) {
        const InputFormat *format = load->formats->pdata[i];
        possible &= (format->traits & MAY_LIST_REVERSE_EDGES) != 0;
    }
    if (possible) {
        TRY(merge_reverse_edges(&loader->builder));
    }
    if (loader->builder.mirrored) {
        loader_assume(loader, "Every edge is also listed in reverse, so each pair is one edge, "
                              "unless --directed or --keep-reverse-edges is given.");
    }
    return LODE_OK;
}

static char *join_format_names(const GPtrArray *formats) {
    GString *names = g_string_new("");
    for (guint i = 0; i < formats->len; i++) {
        const InputFormat *format = formats->pdata[i];
        g_string_append_printf(names, "%s%s", i > 0 ? ", " : "", format->name);
    }
    return g_string_free(names, FALSE);
}

static lode_status load_all(Load *load, const char *const *paths, lode_dataset **out) {
    Loader *loader = &load->loader;
    const char *name = !paths[0]                    ? "no file"
                       : strcmp(paths[0], "-") == 0 ? STANDARD_INPUT
                                                    : paths[0];
    TRY(builder_init(&loader->builder, loader->job));
    TRY(read_paths(load, paths));
    TRY(check_records(loader, name));
    g_autofree char *format = join_format_names(load->formats);
    TRY(check_options(loader, load->traits, format));
    TRY(check_attributes(loader, load->traits, name));
    TRY(apply_class_file(loader));
    TRY(check_classes(loader));
    for (int of_edges = 0; of_edges <= 1; of_edges++) {
        TRY(apply_label_names(loader, of_edges));
        TRY(settle_spellings(loader, of_edges));
    }
    TRY(settle_reverse_edges(load));
    if (loader->options->split_components) {
        TRY(split_records(loader));
        TRY(check_records(loader, name));
    }
    remark_on_records(loader);
    TRY(job_poll(loader->job));
    TRY(builder_finish(&loader->builder, out));

    lode_dataset *data = *out;
    job_count_records(loader->job, loader->unreported_records);
    data->marks_aromatic_atoms = loader->options->aromatic_atoms;
    data->marks_charges = loader->options->charges;
    g_free(data->format);
    data->format = g_steal_pointer(&format);
    data->class_choices = attribute_choices(&loader->record_class);
    g_strfreev(data->assumptions);
    g_ptr_array_add(loader->assumptions, NULL);
    data->assumptions = (char **)g_ptr_array_steal(loader->assumptions, NULL);
    return LODE_OK;
}

static void clear_file(void *file) {
    g_free(((FileRead *)file)->name);
}

static lode_status load_from(const char *const *paths, Input *opened,
                             const lode_read_options *options, lode_job *job, lode_dataset **out) {
    static const lode_read_options defaults;
    options = options ? options : &defaults;
    Load load = {
        .loader = {.job = job,
                   .options = options,
                   .assumptions = g_ptr_array_new_with_free_func(g_free),
                   .vertex_label = attribute_new(job, "--label", options->label, "label"),
                   .edge_label = attribute_new(job, "--edge-label", options->edge_label, "label"),
                   .record_class = attribute_new(job, "--class", options->class_column, NULL),
                   .number_caches = g_new0(NumberCache, 2)},
        .opened = opened,
        .formats = g_ptr_array_new(),
        .files = g_array_new(FALSE, FALSE, sizeof(FileRead)),
        .strays = g_ptr_array_new_with_free_func(g_free)};
    g_array_set_clear_func(load.files, clear_file);
    load.loader.record_class.listed = true;
    *out = NULL;
    lode_status status = load_all(&load, paths, out);
    if (status == LODE_OUT_OF_MEMORY) {
        job_stop(job, status); /* for when a library ran out, and not the job */
    }

    Loader *loader = &load.loader;
    tudataset_discard(loader);
    builder_free(&loader->builder);
    g_ptr_array_unref(loader->assumptions);
    interner_free(&loader->vertex_label.offered);
    interner_free(&loader->edge_label.offered);
    interner_free(&loader->record_class.offered);
    VECTOR_FREE(job, &loader->skipped);
    g_free(loader->number_caches);
    g_ptr_array_unref(load.formats);
    g_array_unref(load.files);
    g_ptr_array_unref(load.strays);
    return status;
}

lode_status lode_load(const char *const *paths, const lode_read_options *options, lode_job *job,
                      lode_dataset **out) {
    return load_from(paths, NULL, options, job, out);
}

lode_status load_input(Input *input, const lode_read_options *options, lode_dataset **out) {
    return load_from((const char *[]){input->name, NULL}, input, options, input->job, out);
}
