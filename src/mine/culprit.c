#include "mine/culprit.h"

#include "mine/advice.h"

lode_status culprit_replace(Culprit *culprit, Visitor *visitor, uint32_t support) {
    const Setup *setup = visitor->pass->setup;
    const lode_dataset *data = setup->space.data;
    const lode_graph *pattern = &visitor->path.graph;
    uint32_t *records =
        job_alloc(setup->job, (size_t)support + data->vertex_labels.count, sizeof *records);
    if (!records) {
        return LODE_OUT_OF_MEMORY;
    }
    *culprit = (Culprit){pattern->edge_count, pattern->vertex_count, support, 0, LODE_BLANK, 0};
    visitor->engine->holders(visitor->cursor, records);
    uint32_t most_edges = 0;
    for (uint32_t i = 0; i < support; i++) {
        uint32_t edges = lode_record(data, records[i]).edge_count;
        if (edges > most_edges) {
            most_edges = edges;
            culprit->record = records[i];
        }
    }
    uint32_t *label_counts = records + support;
    for (uint32_t v = 0; v < pattern->vertex_count; v++) {
        if (++label_counts[pattern->labels[v]] > culprit->label_count) {
            culprit->label = pattern->labels[v];
            culprit->label_count++;
        }
    }
    job_free(setup->job, records);
    return LODE_OK;
}

void culprit_explain(const Culprit *culprits, unsigned count, const Setup *setup) {
    const Culprit *largest = culprits;
    for (unsigned i = 1; i < count; i++) {
        largest = culprits[i].edges > largest->edges ? &culprits[i] : largest;
    }
    if (largest->edges == 0) {
        explosion_advise(setup->plan, largest, setup->job);
        return;
    }
    const lode_dataset *data = setup->space.data;
    lode_name_buffer buffer;
    job_explain(
        setup->job,
        "; the search had reached patterns of %u edges with support %u, as in record \"%s\"",
        largest->edges, largest->support, lode_record_name(data, largest->record, &buffer));
    if (largest->label != LODE_BLANK && largest->label_count > 1) {
        job_explain(setup->job, ", where %u of the %u vertices are \"%s\"", largest->label_count,
                    largest->vertices, data->vertex_labels.texts[largest->label]);
    }
    explosion_advise(setup->plan, largest, setup->job);
}
