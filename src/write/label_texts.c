#include "write/label_texts.h"

#include <string.h>

static bool reads_back(const char *spelt, const char *text) {
    g_autofree char *quoted = *spelt == '"' ? g_strconcat("\"", text, "\"", NULL) : NULL;
    return strcmp(spelt, text) == 0 || g_strcmp0(spelt, quoted) == 0;
}

/* Two labels that are written alike would be read back as one. */
static void keep_apart(GString *spelt, const lode_names *names, GHashTable *taken) {
    size_t length = spelt->len;
    unsigned repeats = GPOINTER_TO_UINT(g_hash_table_lookup(taken, spelt->str));
    char *plain = g_strdup(spelt->str);
    while (lode_names_find(names, spelt->str) != LODE_NONE ||
           g_hash_table_contains(taken, spelt->str)) {
        g_string_append_printf(g_string_truncate(spelt, length), "_%u", ++repeats + 1);
    }
    g_hash_table_add(taken, g_strdup(spelt->str));
    g_hash_table_insert(taken, plain, GUINT_TO_POINTER(repeats)); /* NOLINT(performance-*) */
}

lode_status label_texts_init(LabelTexts *labels, const lode_names *names, Escape escape,
                             bool is_reversible, lode_job *job) {
    *labels = (LabelTexts){0};
    g_autoptr(GString) spelt = g_string_new("");
    g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool stored = VECTOR_PUSH(job, &labels->starts, 0) && VECTOR_RESERVE(job, &labels->text, 1);
    for (uint32_t label = 0; stored && label < names->count; label++) {
        const char *text = names->texts[label];
        if (!escape) {
            g_string_printf(spelt, "%u", label);
        } else {
            escape(g_string_truncate(spelt, 0), text);
        }
        if (escape && !is_reversible && !reads_back(spelt->str, text)) {
            bool is_first = g_hash_table_size(taken) == 0;
            keep_apart(spelt, names, taken);
            if (is_first && *text) {
                job_note(job, "this format cannot hold a label such as \"%s\", so it is written %s",
                         text, spelt->str);
            }
        }
        stored = bytes_append(job, &labels->text, spelt->str, spelt->len) &&
                 VECTOR_PUSH(job, &labels->starts, labels->text.count);
    }
    return stored ? LODE_OK : LODE_OUT_OF_MEMORY;
}

void label_texts_free(LabelTexts *labels, lode_job *job) {
    VECTOR_FREE(job, &labels->text);
    VECTOR_FREE(job, &labels->starts);
}
