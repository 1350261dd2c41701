#include "cli/commands.h"
#include "model/statistics.h"
#include "model/text.h"
#include "write/output.h"

#include <stdlib.h>

enum {
    MOST_LISTED = 12, /* labels or classes, without --verbose */
    NAME_COLUMNS = 24,
};

typedef struct {
    uint32_t label, count, records, last_record;
} LabelUse;

typedef struct {
    const lode_dataset *data;
    Output *output;
    lode_job *job;
    uint32_t most_listed;
} Info;

static void write_sizes(const Info *info, const char *title, const uint32_t *starts) {
    uint32_t records = info->data->record_count, least = UINT32_MAX, most = 0;
    for (uint32_t r = 0; r < records; r++) {
        least = MIN(least, starts[r + 1] - starts[r]);
        most = MAX(most, starts[r + 1] - starts[r]);
    }
    output_printf(info->output, "%-14s%s (%s to %s a record, mean %.1f)\n", title,
                  text_thousands(starts[records]).text, text_thousands(MIN(least, most)).text,
                  text_thousands(most).text, share_of(starts[records], records));
}

static void write_name(const Info *info, const char *name) {
    g_autofree char *safe = text_safe(*name ? name : "(blank)");
    int padding = NAME_COLUMNS - (int)MIN(text_width(safe), NAME_COLUMNS);
    output_printf(info->output, "  %s%*s", safe, padding, "");
}

static void write_rest(const Info *info, uint32_t count) {
    if (count > info->most_listed) {
        output_printf(info->output, "  and %s more, which --verbose lists\n",
                      text_thousands(count - info->most_listed).text);
    }
}

static int commonest_first(const void *left, const void *right) {
    const LabelUse *a = left, *b = right;
    if (a->count != b->count) {
        return a->count > b->count ? -1 : 1;
    }
    return a->label < b->label ? -1 : 1;
}

static void count_uses(const lode_dataset *data, bool edges, LabelUse *uses) {
    const uint32_t *starts = edges ? data->edge_starts : data->vertex_starts;
    for (uint32_t r = 0; r < data->record_count; r++) {
        for (uint32_t i = starts[r]; i < starts[r + 1]; i++) {
            lode_label label = edges ? data->edges[i].label : data->labels[i];
            LabelUse *use = &uses[label];
            use->records += use->count == 0 || use->last_record != r;
            use->count++;
            use->label = label;
            use->last_record = r;
        }
    }
}

static lode_status write_labels(const Info *info, const char *noun, bool edges) {
    const lode_names *names = edges ? &info->data->edge_labels : &info->data->vertex_labels;
    LabelUse *uses = job_alloc(info->job, names->count, sizeof *uses);
    if (!uses) {
        return LODE_OUT_OF_MEMORY;
    }
    count_uses(info->data, edges, uses);
    qsort(uses, names->count, sizeof *uses, commonest_first);
    uint32_t used = 0;
    while (used < names->count && uses[used].count > 0) {
        used++;
    }
    output_printf(info->output, "\n%-*s%12s%12s\n", NAME_COLUMNS + 2, text_count(used, noun).text,
                  "uses", "records");
    for (uint32_t i = 0; i < MIN(used, info->most_listed); i++) {
        write_name(info, names->texts[uses[i].label]);
        output_printf(info->output, "%12s%12s\n", text_thousands(uses[i].count).text,
                      text_thousands(uses[i].records).text);
    }
    write_rest(info, used);
    job_free(info->job, uses);
    return LODE_OK;
}

static void write_class(const Info *info, const char *name, uint32_t size) {
    write_name(info, name);
    output_printf(info->output, "%12s%11.1f%%\n", text_thousands(size).text,
                  100 * share_of(size, info->data->record_count));
}

static void write_classes(const Info *info) {
    const lode_dataset *data = info->data;
    uint32_t count = data->class_names.count, unclassed = data->record_count;
    g_autofree char *title =
        g_strconcat(text_thousands(count).text, count == 1 ? " class" : " classes", NULL);
    output_printf(info->output, "\n%-*s%12s\n", NAME_COLUMNS + 2, title, "records");
    for (uint32_t c = 0; c < count; c++) {
        unclassed -= data->class_sizes[c];
        if (c < info->most_listed) {
            write_class(info, data->class_names.texts[c], data->class_sizes[c]);
        }
    }
    write_rest(info, count);
    if (unclassed > 0) {
        write_class(info, "(no class)", unclassed);
    }
}

static lode_status write_info(const Info *info) {
    const lode_dataset *data = info->data;
    const char *kind = data->trees       ? "rooted tree"
                       : data->molecules ? "molecule"
                       : data->directed  ? "directed graph"
                                         : "graph";
    output_printf(info->output, "%-14s%s\n%-14s%s\n", "format", data->format, "records",
                  text_count(data->record_count, kind).text);
    write_sizes(info, data->trees ? "nodes" : "vertices", data->vertex_starts);
    if (!data->trees) {
        write_sizes(info, "edges", data->edge_starts);
    }
    for (size_t i = 0; data->assumptions && data->assumptions[i]; i++) {
        g_autofree char *safe = text_safe(data->assumptions[i]);
        output_printf(info->output, "%-14s%s\n", i == 0 ? "assumed" : "", safe);
    }
    TRY(write_labels(info, data->trees ? "label" : "vertex label", false));
    if (!data->trees) {
        TRY(write_labels(info, "edge label", true));
    }
    if (data->classes) {
        write_classes(info);
    }
    return LODE_OK;
}

lode_status command_info(Session *session) {
    TRY(session_load(session, session->arguments->operands));
    Info info = {.data = session->data,
                 .job = session->job,
                 .most_listed = session->arguments->verbose ? UINT32_MAX : MOST_LISTED};
    TRY(output_open_for(&session->write, session->job, &info.output));
    return output_close(info.output, write_info(&info));
}
