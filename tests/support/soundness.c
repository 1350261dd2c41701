#include "support/soundness.h"

#include "model/names.h"

#include <stdio.h>
#include <unistd.h>

static bool names_are_sound(const lode_names *names) {
    for (uint32_t i = 0; i < names->count; i++) {
        if (!g_utf8_validate(names->texts[i], -1, NULL) ||
            lode_names_find(names, names->texts[i]) != i) {
            return false;
        }
    }
    return true;
}

static bool is_in_preorder(lode_graph tree) {
    for (uint32_t node = 1; node < tree.vertex_count; node++) {
        uint32_t above = node - 1;
        while (above > tree.edges[node - 1].from) {
            above = tree.edges[above - 1].from;
        }
        if (above != tree.edges[node - 1].from || tree.edges[node - 1].to != node) {
            return false;
        }
    }
    return true;
}

static const char *fault_in_record(const lode_dataset *data, uint32_t index) {
    lode_graph record = lode_record(data, index);
    lode_name_buffer buffer;
    bool text = g_utf8_validate(lode_record_name(data, index, &buffer), -1, NULL);
    for (uint32_t i = 0; i < record.vertex_count; i++) {
        text &= g_utf8_validate(lode_vertex_name(data, index, i, &buffer), -1, NULL);
        if (record.labels[i] >= data->vertex_labels.count) {
            return "a vertex label is out of range";
        }
    }
    for (uint32_t i = 0; i < record.edge_count; i++) {
        lode_edge edge = record.edges[i];
        if (MAX(edge.from, edge.to) >= record.vertex_count ||
            edge.label >= data->edge_labels.count) {
            return "an edge is out of range";
        }
    }
    if (data->trees && (record.edge_count + 1 != record.vertex_count || !is_in_preorder(record))) {
        return "a record is not a tree in preorder";
    }
    if (data->classes && data->classes[index] != LODE_NONE &&
        data->classes[index] >= data->class_names.count) {
        return "a class is out of range";
    }
    return text ? NULL : "a name is not UTF-8";
}

static const char *fault_in_dataset(const lode_dataset *data) {
    if (!names_are_sound(&data->vertex_labels) || !names_are_sound(&data->edge_labels) ||
        !names_are_sound(&data->class_names)) {
        return "labels or classes are out of order, or not UTF-8";
    }
    const char *fault = data->record_count == 0 ? "there are no records" : NULL;
    for (uint32_t i = 0; !fault && i < data->record_count; i++) {
        fault = fault_in_record(data, i);
    }
    return fault;
}

static lode_read_options varied_options(const char *from, size_t variety) {
    const lode_read_options choices[] = {
        {.split_components = true},
        {.label = "id"},
        {.class_column = "kind", .skip_bad = true},
        {.class_column = "2", .class_cutoff = "1"},
        {.encoding = "windows-1252"},
        {.words = true},
        {.label_names = "0=C,1=C"},
        {.hydrogens = true, .charges = true, .aromatic_atoms = true},
    };
    size_t choice = variety % (2 * G_N_ELEMENTS(choices));
    lode_read_options options =
        choice < G_N_ELEMENTS(choices) ? choices[choice] : (lode_read_options){0};
    options.from = (char *)from;
    return options;
}

/* Returns the paths. */
static GPtrArray *write_files(const char *folder, Slice text, bool in_parts) {
    static const char *const names[] = {"SET_A.txt", "SET_graph_indicator.txt",
                                        "SET_node_labels.txt", "SET_edge_labels.txt",
                                        "SET_graph_labels.txt"};
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 0; i == 0 || (in_parts && text.length > 0 && i < G_N_ELEMENTS(names)); i++) {
        Slice part = in_parts ? slice_until(&text, '\f') : text;
        char *path = g_build_filename(folder, in_parts ? names[i] : "input", NULL);
        g_file_set_contents_full(path, part.start, (gssize)part.length, G_FILE_SET_CONTENTS_NONE,
                                 0600, NULL);
        g_ptr_array_add(paths, path);
    }
    g_ptr_array_add(paths, NULL);
    return paths;
}

const char *fault_in_loading(const void *bytes, size_t size, const char *from, size_t variety) {
    g_autofree char *folder = g_dir_make_tmp("lode-load-XXXXXX", NULL);
    if (!folder) {
        return "there is no temporary folder";
    }
    g_autoptr(GPtrArray) paths =
        write_files(folder, (Slice){bytes, size}, g_strcmp0(from, "tudataset") == 0);
    lode_read_options options = varied_options(from, variety);
    lode_job *job = lode_job_new(&(lode_job_options){.threads = 1, .memory = 256 << 20});
    lode_dataset *data = NULL;
    lode_status status = lode_load((const char *const *)paths->pdata, &options, job, &data);
    const char *fault = status == LODE_OK             ? fault_in_dataset(data)
                        : *lode_job_message(job) == 0 ? "a failure has no message"
                                                      : NULL;
    lode_dataset_free(data);
    lode_job_free(job);
    for (guint i = 0; i + 1 < paths->len; i++) {
        unlink(paths->pdata[i]);
    }
    rmdir(folder);
    return fault;
}
