#include "read/formats.h"

/* They are tried in this order, so those that are surest of themselves come first. */
static const InputFormat formats[] = {
    {"gspan", MAY_LIST_REVERSE_EDGES, gspan_recognise, gspan_read},
    {"zaki", HOLDS_TREES, zaki_recognise, zaki_read},
};

const char *lode_input_format(size_t index) {
    return index < G_N_ELEMENTS(formats) ? formats[index].name : NULL;
}

char *format_names(void) {
    GString *names = g_string_new(formats[0].name);
    for (size_t i = 1; i < G_N_ELEMENTS(formats); i++) {
        g_string_append_printf(names, ", %s", formats[i].name);
    }
    return g_string_free(names, FALSE);
}

lode_status format_named(const char *name, lode_job *job, const InputFormat **format) {
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (g_ascii_strcasecmp(name, formats[i].name) == 0) {
            *format = &formats[i];
            return LODE_OK;
        }
    }
    g_autofree char *names = format_names();
    return job_fail(job, LODE_BAD_QUERY, "--from knows no format '%s'; choose from %s", name,
                    names);
}

const InputFormat *format_of_content(const Loader *loader) {
    Slice head = input_peek_lines(loader->input, INPUT_BLOCK / 2);
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (formats[i].recognise(loader, head)) {
            return &formats[i];
        }
    }
    return NULL;
}
