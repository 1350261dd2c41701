#include "read/loader.h"

#include <math.h>

enum {
    RECORDS_A_REPORT = 256,
    MOST_ASSUMPTIONS = 40
};

lode_status loader_begin_record(Loader *loader) {
    loader->file_records++;
    if (++loader->unreported_records == RECORDS_A_REPORT) {
        loader->unreported_records = 0;
        job_count_records(loader->job, RECORDS_A_REPORT);
        TRY(job_poll(loader->job));
    }
    return builder_begin_record(&loader->builder);
}

lode_status loader_name_record(Loader *loader, Slice name) {
    lode_name_buffer digits;
    if (name.length == 0) {
        name = slice_of(spell_number(loader->file_records, &digits));
    }
    return builder_name_record(&loader->builder, name);
}

lode_status loader_skip_record(Loader *loader, size_t line, const char *problem) {
    if (!loader->options->skip_bad) {
        return input_fail_at(loader->input, line,
                             "%s; correct it, or leave such records out with --skip-bad", problem);
    }
    job_note(loader->job, "%s:%zu: skipped: %s", loader->input->name, line, problem);
    loader->file_records++;
    return VECTOR_PUSH(loader->job, &loader->skipped, builder_record_count(&loader->builder))
               ? LODE_OK
               : LODE_OUT_OF_MEMORY;
}

/* Takes a decimal comma too, but for the "1,234" that could be either. */
static bool parse_measurement(Slice value, double *number) {
    g_autofree char *text = g_strndup(value.start, value.length);
    char *comma = strchr(text, ','), *end = NULL;
    const char *whole = text + (*text == '-');
    if (comma && (strlen(comma + 1) != 3 || *whole == '0' || comma - whole > 3)) {
        *comma = '.';
    }
    *number = g_ascii_strtod(text, &end);
    return end != text && *end == '\0' && !isnan(*number);
}

static bool is_missing_value(Slice value) {
    return value.length == 0 || slice_spells(value, "NA") || slice_spells(value, "N/A") ||
           slice_spells(value, "NaN");
}

lode_status loader_set_class_of(Loader *loader, uint32_t record, Slice value, size_t line) {
    const char *cutoff_text = loader->options->class_cutoff;
    value = slice_trim(value);
    if (cutoff_text) {
        double cutoff, number;
        if (!parse_measurement(slice_of(cutoff_text), &cutoff)) {
            return job_fail(loader->job, LODE_BAD_QUERY,
                            "--class-cutoff needs a number such as 6.5, not '%s'", cutoff_text);
        }
        if (is_missing_value(value)) {
            value = NO_TEXT;
        } else if (parse_measurement(value, &number)) {
            value = slice_of(number >= cutoff ? "high" : "low");
        } else {
            return input_fail_at(loader->input, line,
                                 "--class-cutoff needs plain numbers, and '%.*s' is not one; write "
                                 "it as 1234.5 is written, or leave it empty",
                                 SHOWN(value));
        }
    }
    return builder_set_class(&loader->builder, record, value);
}

lode_status loader_set_class(Loader *loader, Slice value, size_t line) {
    if (loader->options->class_file) {
        return LODE_OK; /* its classes replace the data's own */
    }
    return loader_set_class_of(loader, builder_record_count(&loader->builder) - 1, value, line);
}

lode_status loader_state_direction(Loader *loader, bool directed) {
    loader->builder.directed |= directed;
    loader->stated_undirected |= !directed;
    if (loader->builder.directed && loader->stated_undirected) {
        return input_fail(loader->input,
                          "the data mixes directed and undirected edges; make them all one kind, "
                          "such as by writing each undirected edge in both directions");
    }
    return LODE_OK;
}

void loader_assume(Loader *loader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *sentence = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (loader->assumptions->len < MOST_ASSUMPTIONS &&
        !g_ptr_array_find_with_equal_func(loader->assumptions, sentence, g_str_equal, NULL)) {
        g_ptr_array_add(loader->assumptions, g_utf8_make_valid(sentence, -1));
    }
}

void loader_assume_treebank(Loader *loader) {
    loader->builder.prefers_induced = true;
    loader_assume(loader,
                  "This is a treebank, so subtrees are induced unless --subtrees says otherwise.");
}
