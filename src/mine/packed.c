#include "mine/packed.h"

typedef struct {
    uint32_t support, vertices, edges, classes, records;
} Sizes;

bool found_pack(const lode_found *found, uint32_t class_count, lode_job *job, Bytes *out) {
    const lode_graph *pattern = &found->pattern;
    Sizes sizes = {found->support, pattern->vertex_count, pattern->edge_count,
                   found->class_supports ? class_count : 0, found->record_count};
    return bytes_append(job, out, &sizes, sizeof sizes) &&
           bytes_append(job, out, pattern->labels, sizes.vertices * sizeof(lode_label)) &&
           bytes_append(job, out, pattern->edges, sizes.edges * sizeof(lode_edge)) &&
           bytes_append(job, out, found->class_supports, sizes.classes * sizeof(uint32_t)) &&
           bytes_append(job, out, found->records, sizes.records * sizeof(uint32_t));
}

const char *found_unpack(const char *bytes, lode_found *found) {
    const Sizes *sizes = (const Sizes *)bytes;
    const lode_label *labels = (const lode_label *)(sizes + 1);
    const lode_edge *edges = (const lode_edge *)(labels + sizes->vertices);
    const uint32_t *class_supports = (const uint32_t *)(edges + sizes->edges);
    const uint32_t *records = class_supports + sizes->classes;
    *found = (lode_found){{sizes->vertices, sizes->edges, labels, edges},
                          sizes->support,
                          sizes->classes > 0 ? class_supports : NULL,
                          sizes->records > 0 ? records : NULL,
                          sizes->records};
    return (const char *)(records + sizes->records);
}
