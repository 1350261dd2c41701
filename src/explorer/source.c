#include "explorer/source.h"

#include "model/job.h"
#include "model/query_options.h"

Source *source_new(const char *const *paths, const lode_read_options *read) {
    Source *source = g_new0(Source, 1);
    source->paths = g_strdupv((char **)paths);
    source->read = read_options_copy(read);
    g_autofree char *first = g_path_get_basename(paths[0]);
    unsigned more = g_strv_length(source->paths) - 1;
    source->title = more ? g_strdup_printf("%s and %u more", first, more) : g_strdup(first);
    return source;
}

lode_status source_load(Source *source, lode_job *job) {
    TRY(lode_load((const char *const *)source->paths, &source->read, job, &source->data));
    source->bytes = lode_job_progress(job).memory;
    return LODE_OK;
}

Source *source_hold(Source *source) {
    references_add(&source->references);
    return source;
}

void source_release(Source *source) {
    if (source && references_drop(&source->references)) {
        lode_dataset_free(source->data);
        g_strfreev(source->paths);
        read_options_clear(&source->read);
        g_free(source->title);
        g_free(source);
    }
}

const char *source_noun(const Source *source) {
    if (source->data->molecules) {
        return "molecule";
    }
    return source->data->trees ? "tree" : "graph";
}

lode_status binding_new(Source *source, const lode_query *query, lode_job *job, Binding **out) {
    lode_query planned = *query;
    char lowest[] = "1";
    if (query_leaves_threshold_open(query)) {
        planned.support = lowest;
    }
    lode_plan *plan;
    TRY(lode_plan_new(source->data, &planned, job, &plan));
    *out = g_new0(Binding, 1);
    (*out)->source = source_hold(source);
    (*out)->query = query_copy(query);
    (*out)->plan = plan;
    return LODE_OK;
}

Binding *binding_hold(Binding *binding) {
    references_add(&binding->references);
    return binding;
}

void binding_release(Binding *binding) {
    if (binding && references_drop(&binding->references)) {
        lode_plan_free(binding->plan);
        query_clear(&binding->query);
        source_release(binding->source);
        g_free(binding);
    }
}

bool binding_same_space(const Binding *a, const Binding *b) {
    lode_query other = b->query;
    other.support = a->query.support;
    other.top = a->query.top;
    other.keep = a->query.keep;
    other.min_edges = a->query.min_edges;
    other.where = a->query.where;
    return a->source == b->source && query_equal(&a->query, &other);
}
