#include "read/attribute.h"

#include "model/suggest.h"

enum {
    MOST_OFFERED = 200
};

Attribute attribute_new(lode_job *job, const char *option, const char *asked, const char *usual) {
    const char *wanted = asked ? asked : usual;
    return (Attribute){.option = option,
                       .wanted = g_strcmp0(wanted, "none") == 0 ? NULL : wanted,
                       .asked = asked != NULL,
                       .offered.job = job};
}

static char folded(char c) {
    return (char)(c == ' ' || c == '-' ? '_' : g_ascii_tolower(c));
}

bool same_name(Slice name, const char *wanted) {
    size_t i = 0;
    while (i < name.length && wanted[i] && folded(name.start[i]) == folded(wanted[i])) {
        i++;
    }
    return i == name.length && wanted[i] == '\0';
}

bool attribute_offer(Attribute *attribute, Slice name) {
    bool needed = attribute->listed || (attribute->wanted && !attribute->found);
    uint32_t index;
    if (needed && name.length > 0 && interner_count(&attribute->offered) < MOST_OFFERED) {
        /* A refusal stops the job, which the reader soon notices. */
        (void)interner_add(&attribute->offered, name, &index);
    }
    bool wanted = attribute->wanted && same_name(name, attribute->wanted);
    attribute->found |= wanted;
    return wanted;
}

Slice attribute_fallback(Attribute *attribute, Slice id) {
    bool by_id = attribute->wanted && strcmp(attribute->wanted, "id") == 0;
    attribute->found |= by_id;
    return by_id ? id : NO_TEXT;
}

char **attribute_choices(const Attribute *attribute) {
    uint32_t count = interner_count(&attribute->offered);
    char **choices = count > 0 ? g_new0(char *, count + 1) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        choices[i] = g_strdup(interner_text(&attribute->offered, i).start);
    }
    return choices;
}

char *attribute_hint(const Attribute *attribute, const char *const *extras) {
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (uint32_t i = 0; i < interner_count(&attribute->offered); i++) {
        g_ptr_array_add(names, (char *)interner_text(&attribute->offered, i).start);
    }
    for (; extras && *extras; extras++) {
        g_ptr_array_add(names, (char *)*extras);
    }
    return suggest_hint(attribute->asked ? attribute->wanted : "",
                        (const char *const *)names->pdata, names->len);
}

lode_status attribute_require(const Attribute *attribute, const char *name,
                              const char *const *extras) {
    if (!attribute->asked || !attribute->wanted || attribute->found) {
        return LODE_OK;
    }
    g_autofree char *hint = attribute_hint(attribute, extras);
    return job_fail(attribute->offered.job, LODE_BAD_QUERY, "%s: there is no '%s' for %s%s", name,
                    attribute->wanted, attribute->option, hint);
}
