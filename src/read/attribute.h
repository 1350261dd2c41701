/* Picking a label or a class from the attributes or fields that the input offers. */
#ifndef LODE_READ_ATTRIBUTE_H
#define LODE_READ_ATTRIBUTE_H

#include "model/interner.h"

typedef struct {
    const char *option; /* such as "--label" */
    const char *wanted; /* NULL: none */
    bool asked;         /* by the user, and not by default */
    bool found;
    bool listed; /* `offered` is filled even when no message will need it */
    Interner offered;
} Attribute;

/* `asked` is the option's value or NULL; "none" wants nothing. */
Attribute attribute_new(lode_job *job, const char *option, const char *asked, const char *usual);

/* Whether two names are the same but for letter case, and for spaces or hyphens in place of
 * underscores. */
bool same_name(Slice name, const char *wanted);

/* Notes that the input has an attribute of this name, and says whether it is the wanted one. */
bool attribute_offer(Attribute *attribute, Slice name);

/* The label of a vertex that has no wanted attribute: its id under `--label id`, or else blank. */
Slice attribute_fallback(Attribute *attribute, Slice id);

/* The offered names, for g_strfreev; NULL if there are none. */
char **attribute_choices(const Attribute *attribute);

/* The end of a sentence that lists the choices or suggests one, for g_free. `extras` are further
 * choices, and end with NULL. */
char *attribute_hint(const Attribute *attribute, const char *const *extras);

/* A usage error if the user asked for an attribute that the input `name` lacks. */
lode_status attribute_require(const Attribute *attribute, const char *name,
                              const char *const *extras);

#endif
