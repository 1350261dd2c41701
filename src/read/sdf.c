/* SDF: molfiles, each with its data fields, and each ended by $$$$. */
#include "read/formats.h"
#include "read/molecules.h"

enum {
    HEADER_LINES = 3
};

typedef struct {
    Loader *loader;
    MoleculeBatch batch;
    Attribute name_field;
    size_t first_line; /* of the record */
    Bytes molfile, name, class_value;
    bool in_fields, in_value, value_is_name, value_is_class;
} SdfReader;

bool sdf_recognise(const Loader *loader, Slice head) {
    (void)loader;
    for (unsigned line = 0; line < 2 * HEADER_LINES; line++) {
        Slice text = slice_until(&head, '\n');
        if (slice_contains(text, " V2000") || slice_contains(text, " V3000")) {
            return true;
        }
    }
    return slice_contains(head, "\nM  END");
}

/* Drops blank lines left before the header, by finding the counts line that follows it. */
static Slice from_header(Slice molfile, size_t *first_line) {
    Slice ahead = molfile, start = molfile;
    for (size_t line = 0; ahead.length > 0; line++) {
        Slice text = slice_until(&ahead, '\n');
        if (line > HEADER_LINES && slice_trim(slice_until(&start, '\n')).length > 0) {
            break;
        }
        if (line >= HEADER_LINES &&
            (slice_contains(text, "V2000") || slice_contains(text, "V3000"))) {
            *first_line += line - HEADER_LINES;
            return start;
        }
    }
    return molfile;
}

static lode_status end_record(SdfReader *reader) {
    Slice molfile = from_header(slice_of_bytes(&reader->molfile), &reader->first_line);
    if (slice_trim(molfile).length > 0) {
        Slice rest = molfile, title = slice_trim(slice_until(&rest, '\n'));
        TRY(molecules_add(&reader->batch, molfile,
                          reader->name_field.wanted ? slice_of_bytes(&reader->name) : title,
                          slice_of_bytes(&reader->class_value), reader->first_line));
    }
    reader->molfile.count = reader->name.count = reader->class_value.count = 0;
    reader->in_fields = reader->in_value = false;
    reader->first_line = reader->loader->input->line + 1;
    return LODE_OK;
}

static bool keep_first_line(lode_job *job, Bytes *value, Slice line) {
    return value->count > 0 || bytes_append(job, value, line.start, line.length);
}

static lode_status read_field_line(SdfReader *reader, Slice line) {
    Loader *loader = reader->loader;
    line = slice_trim(line);
    if (slice_is(line, "M  END")) {
        return input_fail(loader->input, "a second molecule ends here with no $$$$ before it; put "
                                         "a line of $$$$ after each molecule");
    }
    if (line.length == 0) {
        reader->in_value = false;
    } else if (reader->in_value) {
        if ((reader->value_is_name && !keep_first_line(loader->job, &reader->name, line)) ||
            (reader->value_is_class && !keep_first_line(loader->job, &reader->class_value, line))) {
            return LODE_OUT_OF_MEMORY;
        }
    } else if (line.start[0] == '>') {
        slice_until(&line, '<');
        Slice field = slice_until(&line, '>');
        reader->in_value = true;
        reader->value_is_name = attribute_offer(&reader->name_field, field);
        reader->value_is_class = attribute_offer(&loader->record_class, field);
    }
    return LODE_OK;
}

static lode_status read_records(SdfReader *reader, Input *input) {
    TRY(molecules_open(&reader->batch, reader->loader, true));
    Slice line;
    while (input_line(input, &line)) {
        if (slice_starts(line, "$$$$")) {
            TRY(end_record(reader));
        } else if (reader->in_fields) {
            TRY(read_field_line(reader, line));
        } else if (reader->molfile.count > LONGEST_LINE) {
            return input_fail_at(input, reader->first_line,
                                 "the molecule goes on for over %d MiB; end it with `M  END`",
                                 LONGEST_LINE >> 20);
        } else if (bytes_append(input->job, &reader->molfile, line.start, line.length) &&
                   VECTOR_PUSH(input->job, &reader->molfile, '\n')) {
            reader->in_fields = slice_starts(line, "M  END");
        } else {
            return LODE_OUT_OF_MEMORY;
        }
    }
    TRY(input->status);
    TRY(end_record(reader));
    return attribute_require(&reader->name_field, input->name, NULL);
}

lode_status sdf_read(Loader *loader, Input *input) {
    lode_job *job = loader->job;
    SdfReader reader = {.loader = loader,
                        .name_field =
                            attribute_new(job, "--name-column", loader->options->name_column, NULL),
                        .first_line = 1};
    lode_status status = molecules_close(&reader.batch, read_records(&reader, input));
    interner_free(&reader.name_field.offered);
    VECTOR_FREE(job, &reader.molfile);
    VECTOR_FREE(job, &reader.name);
    VECTOR_FREE(job, &reader.class_value);
    return status;
}
