/* Runs expat over an input. Names come without their namespace prefix, the input's `line` follows
 * the parse, and a handler's failure stops it. */
#ifndef LODE_READ_XML_H
#define LODE_READ_XML_H

#include "read/input.h"

typedef struct {
    lode_status (*start)(void *context, const char *name, const char **attributes);
    lode_status (*end)(void *context, const char *name);
    lode_status (*text)(void *context, Slice text); /* may be NULL */
} XmlHandlers;

lode_status xml_parse(Input *input, XmlHandlers handlers, void *context);

/* NULL if there is no such attribute. */
const char *xml_attribute(const char **attributes, const char *name);

#endif
