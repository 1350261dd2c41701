#include "model/sort_key.h"

#include "model/job.h"
#include "model/statistics.h"
#include "model/suggest.h"

#include <string.h>

static const char *const key_names[] = {
    [SORT_SUPPORT] = "support", [SORT_EDGES] = "edges",           [SORT_VERTICES] = "vertices",
    [SORT_PATTERN] = "pattern", [SORT_ENRICHMENT] = "enrichment", [SORT_P] = "p",
    [SORT_OTHERS] = "others",   [SORT_CLASS] = "support:CLASS",
};

/* The class in support:c, support(c) or support("c"), or NULL. The caller frees it. */
static char *class_named_by(const char *name) {
    if (g_str_has_prefix(name, "support:")) {
        return g_strdup(name + strlen("support:"));
    }
    if (g_str_has_prefix(name, "support(") && g_str_has_suffix(name, ")")) {
        const char *inside = name + strlen("support(");
        size_t length = strlen(inside) - 1;
        bool quoted = length >= 2 && strchr("\"'", inside[0]) && inside[length - 1] == inside[0];
        return quoted ? g_strndup(inside + 1, length - 2) : g_strndup(inside, length);
    }
    return NULL;
}

static lode_status parse_name(const lode_plan *plan, const char *name, lode_job *job,
                              SortKey *key) {
    const lode_names *classes = &plan->space.data->class_names;
    g_autofree char *class_name = class_named_by(name);
    key->kind = class_name ? SORT_CLASS : SORT_SUPPORT;
    while (key->kind < SORT_CLASS && g_ascii_strcasecmp(name, key_names[key->kind]) != 0) {
        key->kind++;
    }
    if (key->kind == SORT_CLASS) {
        key->class_index = lode_names_find(classes, class_name ? class_name : name);
    }
    if (key->class_index == LODE_NONE && !class_name) {
        g_autofree char *hint = suggest_hint(name, key_names, G_N_ELEMENTS(key_names));
        return job_fail(job, LODE_BAD_QUERY, "cannot sort by \"%s\"%s", name, hint);
    }
    if (sort_key_needs_classes(*key) && classes->count == 0) {
        return job_fail(job, LODE_BAD_QUERY,
                        "sorting by %s needs classes; give --class or --class-file", name);
    }
    if (key->class_index == LODE_NONE) {
        g_autofree char *hint = suggest_hint_from(class_name, classes);
        return job_fail(job, LODE_BAD_QUERY, "there is no class \"%s\" to sort by%s", class_name,
                        hint);
    }
    return LODE_OK;
}

lode_status sort_key_parse(const lode_plan *plan, const char *text, lode_job *job, SortKey *out) {
    bool minus = text[0] == '-';
    bool ascending = g_str_has_suffix(text, ":asc"), descending = g_str_has_suffix(text, ":desc");
    g_autofree char *name = g_strdup(text + minus);
    if (ascending || descending) {
        name[strlen(name) - strlen(ascending ? ":asc" : ":desc")] = '\0';
    }
    *out = (SortKey){0};
    TRY(parse_name(plan, name, job, out));
    out->reversed = ascending || descending ? descending != sort_key_descends(*out) : minus;
    return LODE_OK;
}

char *sort_key_text(const lode_plan *plan, SortKey key) {
    const char *order = sort_key_descends(key) ? ":desc" : ":asc";
    if (key.kind != SORT_CLASS) {
        return g_strconcat(key_names[key.kind], key.reversed ? order : "", NULL);
    }
    const char *name = plan->space.data->class_names.texts[key.class_index];
    return g_strconcat("support:", name, key.reversed || strchr(name, ':') ? order : "", NULL);
}

bool sort_key_descends(SortKey key) {
    bool rises = key.kind == SORT_PATTERN || key.kind == SORT_P || key.kind == SORT_OTHERS;
    return rises == key.reversed;
}

static double quantity(const lode_plan *plan, SortKey key, const lode_found *found) {
    switch (key.kind) {
    case SORT_SUPPORT:
        return found->support;
    case SORT_EDGES:
        return found->pattern.edge_count;
    case SORT_VERTICES:
        return found->pattern.vertex_count;
    case SORT_PATTERN:
        return 0;
    case SORT_CLASS:
        return found->class_supports[key.class_index];
    default:
        break;
    }
    Contrast contrast = contrast_of(plan, found->class_supports);
    if (key.kind == SORT_OTHERS) {
        return share_of(contrast.other_support, contrast.other_size);
    }
    return key.kind == SORT_P ? contrast_log10_p(&contrast) : contrast_enrichment(&contrast);
}

double sort_key_value(const lode_plan *plan, SortKey key, const lode_found *found) {
    double value = quantity(plan, key, found);
    return sort_key_descends(key) ? -value : value;
}
