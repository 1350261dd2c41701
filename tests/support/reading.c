#include "support/reading.h"

#include <string.h>

static const char *shown_label(const lode_dataset *data, lode_label label) {
    return label == LODE_BLANK ? "_" : data->vertex_labels.texts[label];
}

static void outline_tree(GString *out, const lode_dataset *data, lode_graph tree) {
    for (uint32_t node = 0; node < tree.vertex_count; node++) {
        bool first_child = node > 0 && tree.edges[node - 1].from == node - 1;
        g_string_append_printf(out, "%s%s", first_child ? "(" : " ",
                               shown_label(data, tree.labels[node]));
        uint32_t next_parent = node < tree.edge_count ? tree.edges[node].from : LODE_NONE;
        for (uint32_t at = node; at != 0 && at != next_parent; at = tree.edges[at - 1].from) {
            g_string_append(out, tree.edges[at - 1].from != next_parent ? ")" : "");
        }
    }
}

static void outline_graph(GString *out, const lode_dataset *data, lode_graph graph) {
    for (uint32_t vertex = 0; vertex < graph.vertex_count; vertex++) {
        g_string_append_printf(out, " %s", shown_label(data, graph.labels[vertex]));
    }
    for (uint32_t i = 0; i < graph.edge_count; i++) {
        lode_edge edge = graph.edges[i];
        g_string_append_printf(out, "%s%u%c%u%s%s", i == 0 ? " | " : ", ", edge.from,
                               data->directed ? '>' : '-', edge.to, edge.label ? " " : "",
                               data->edge_labels.texts[edge.label]);
    }
}

char *outline_of(const lode_dataset *data) {
    GString *out = g_string_new("");
    for (uint32_t i = 0; i < data->record_count; i++) {
        lode_name_buffer buffer;
        bool has_class = data->classes && data->classes[i] != LODE_NONE;
        g_string_append_printf(out, "%s%s%s%s:", i > 0 ? "; " : "",
                               lode_record_name(data, i, &buffer), has_class ? "/" : "",
                               has_class ? data->class_names.texts[data->classes[i]] : "");
        (data->trees ? outline_tree : outline_graph)(out, data, lode_record(data, i));
    }
    return g_string_free(out, FALSE);
}

static void keep_note(void *notes, const char *text) {
    g_string_append_printf(notes, "\n%s", text);
}

char *outcome_of_paths(const char *const *paths, const lode_read_options *options) {
    GString *out = g_string_new("");
    lode_job *job =
        lode_job_new(&(lode_job_options){.threads = 2, .note = keep_note, .context = out});
    lode_dataset *data = NULL;
    lode_status status = lode_load(paths, options, job, &data);
    g_autofree char *result = status == LODE_OK
                                  ? outline_of(data)
                                  : g_strconcat(status == LODE_BAD_INPUT   ? "input"
                                                : status == LODE_BAD_QUERY ? "usage"
                                                                           : "stopped",
                                                "! ", lode_job_message(job), NULL);
    g_string_prepend(out, result);
    g_autofree char *folder = scratch_path("/");
    g_string_replace(out, folder, "", 0);
    lode_dataset_free(data);
    lode_job_free(job);
    return g_string_free(out, FALSE);
}

char *outcome_of_text(const char *text, const lode_read_options *options) {
    g_autofree char *path = scratch_file("in", text);
    return outcome_of_paths((const char *const[]){path, NULL}, options);
}

bool outcome_is(char *outcome, const char *expected) {
    bool may_go_on = strpbrk(expected, "!\n") != NULL;
    bool same = g_str_has_prefix(outcome, expected) &&
                (may_go_on || strchr("\n", outcome[strlen(expected)]));
    if (!same) {
        print_error("expected: %s\n     got: %s\n", expected, outcome);
    }
    g_free(outcome);
    return same;
}
