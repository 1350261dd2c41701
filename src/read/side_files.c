#include "read/side_files.h"

#include "model/names.h"
#include "read/reshape.h"
#include "read/sources.h"

#include <unistd.h>

typedef struct {
    Loader *loader;
    size_t lines, last_filled; /* so far, and up to the last that is not empty */
    size_t skips_passed;
} ClassFile;

static lode_status read_classes(void *context, Input *input, bool found) {
    (void)found;
    ClassFile *file = context;
    Loader *loader = file->loader;
    const Numbers *skipped = &loader->skipped;
    loader->input = input;
    Slice line;
    while (input_line(input, &line)) {
        size_t record = file->lines++ - file->skips_passed;
        line = slice_unquoted(line);
        file->last_filled = line.length > 0 ? file->lines : file->last_filled;
        if (file->skips_passed < skipped->count && skipped->items[file->skips_passed] == record) {
            file->skips_passed++;
        } else if (record < builder_record_count(&loader->builder)) {
            TRY(loader_set_class_of(loader, (uint32_t)record, line, input->line));
        }
    }
    return input->status;
}

lode_status apply_class_file(Loader *loader) {
    const char *path = loader->options->class_file;
    if (!path) {
        return LODE_OK;
    }
    ClassFile file = {.loader = loader};
    TRY(sources_visit(path, loader->options->encoding, read_classes, &file, loader->job));
    size_t records = builder_record_count(&loader->builder) + loader->skipped.count;
    if (file.lines < records || file.last_filled > records) {
        return job_fail(loader->job, LODE_BAD_INPUT,
                        "%s:%zu: there are %zu lines of classes for %zu records; give each record "
                        "one line, empty for no class, with no header",
                        path, MIN(file.lines, records) + 1,
                        file.lines < records ? file.lines : file.last_filled, records);
    }
    return LODE_OK;
}

typedef struct {
    Interner numbers;
    TextColumn names;
    uint32_t renamed, unnamed;
} LabelNames;

/* Splits "6 C", "6,C", "6: C" or "6=C". */
static bool split_pair(Slice line, Slice *number, Slice *name) {
    size_t length = 0;
    while (length < line.length && !strchr(" \t,;:=", line.start[length])) {
        length++;
    }
    *number = slice_unquoted((Slice){line.start, length});
    *name = slice_trim(slice_after(line, length));
    if (name->length > 0 && strchr(",;:=", name->start[0])) {
        *name = slice_after(*name, 1);
    }
    *name = slice_unquoted(*name);
    g_autofree char *text = g_strndup(number->start, number->length);
    return name_is_number(text) && name->length > 0;
}

static lode_status add_name(LabelNames *names, Slice number, Slice name, const Input *input) {
    uint32_t index;
    TRY(interner_add(&names->numbers, number, &index));
    const char *known = text_column_get(&names->names, index);
    if (known && !slice_is(name, known)) {
        return input_fail(input, "label %.*s is given a second name; keep one", SHOWN(number));
    }
    return text_column_set(input->job, &names->names, index, name);
}

static lode_status read_names(void *context, Input *input, bool found) {
    (void)found;
    LabelNames *names = context;
    Slice line, number, name;
    while (input_line(input, &line)) {
        line = slice_trim(line);
        if (split_pair(line, &number, &name)) {
            TRY(add_name(names, number, name, input));
        } else if (line.length > 0 && line.start[0] != '#' && interner_count(&names->numbers) > 0) {
            return input_fail(input, "this names no label; write a number and its name, as `6 C`");
        }
    }
    return input->status;
}

static lode_status gather_names(const Loader *loader, const char *source, LabelNames *names) {
    if (!strchr(source, '=') || access(source, F_OK) == 0) {
        return sources_visit(source, loader->options->encoding, read_names, names, loader->job);
    }
    Input list = {.job = loader->job, .name = source};
    for (Slice rest = slice_of(source), number, name; rest.length > 0;) {
        if (!g_utf8_validate(source, -1, NULL) ||
            !split_pair(slice_trim(slice_until(&rest, ',')), &number, &name)) {
            return job_fail(loader->job, LODE_BAD_QUERY,
                            "'%s' is neither a file nor a list of names such as 0=C,1=N", source);
        }
        TRY(add_name(names, number, name, &list));
    }
    return LODE_OK;
}

static Slice name_of(void *context, Slice label) {
    LabelNames *names = context;
    uint32_t index = interner_find(&names->numbers, label);
    names->renamed += index != LODE_NONE;
    names->unnamed += index == LODE_NONE;
    return index == LODE_NONE ? label : slice_of(text_column_get(&names->names, index));
}

lode_status apply_label_names(Loader *loader, bool of_edges) {
    const char *source =
        of_edges ? loader->options->edge_label_names : loader->options->label_names;
    if (!source) {
        return LODE_OK;
    }
    LabelNames names = {.numbers.job = loader->job};
    lode_status status = gather_names(loader, source, &names);
    if (status == LODE_OK) {
        status = rename_labels(&loader->builder, of_edges, name_of, &names);
    }
    if (status == LODE_OK && names.renamed == 0) {
        status = job_fail(loader->job, LODE_BAD_INPUT,
                          "%s: it names none of the data's %s labels; write a label's number and "
                          "its name on each line, as `6 C`",
                          source, of_edges ? "edge" : "vertex");
    } else if (status == LODE_OK && names.unnamed > 0) {
        job_note(loader->job, "%s has no name for %u of the %u labels; they stay as they are",
                 source, names.unnamed, names.unnamed + names.renamed);
    }
    interner_free(&names.numbers);
    text_column_free(loader->job, &names.names);
    return status;
}
