#include "lode/dataset.h"

#include "model/captions.h"

#include <stdlib.h>

void lode_dataset_free(lode_dataset *data) {
    if (!data) {
        return;
    }
    free(data->vertex_starts);
    free(data->edge_starts);
    free(data->labels);
    free(data->edges);
    free(data->vertex_labels.texts);
    free(data->edge_labels.texts);
    free(data->class_names.texts);
    free(data->classes);
    free(data->class_sizes);
    g_strfreev(data->class_choices);
    g_free(data->format);
    g_strfreev(data->assumptions);
    captions_free(data->captions);
    g_free(data->captions);
    g_free(data);
}
