/* Any XML document, as one tree of its elements. */
#include "read/formats.h"
#include "read/xml.h"

typedef struct {
    Loader *loader;
    uint32_t current;
} XmlTreeReader;

bool xml_tree_recognise(const Loader *loader, Slice head) {
    (void)loader;
    return slice_starts(slice_trim(head), "<");
}

static lode_status start_element(void *context, const char *name, const char **attributes) {
    XmlTreeReader *reader = context;
    Loader *loader = reader->loader;
    if (reader->current == LODE_NONE) {
        TRY(loader_begin_record(loader));
        TRY(loader_name_record(loader, NO_TEXT));
    }
    Slice label = slice_of(name);
    for (; *attributes; attributes += 2) {
        Slice key = slice_of(attributes[0]), value = slice_of(attributes[1]);
        if (loader->vertex_label.asked && attribute_offer(&loader->vertex_label, key)) {
            label = slice_trim(value);
        }
        if (reader->current == LODE_NONE && attribute_offer(&loader->record_class, key)) {
            TRY(loader_set_class(loader, value, loader->input->line));
        }
    }
    return builder_descend(&loader->builder, &reader->current,
                           loader->vertex_label.wanted ? label : NO_TEXT);
}

static lode_status end_element(void *context, const char *name) {
    (void)name;
    XmlTreeReader *reader = context;
    builder_ascend(&reader->loader->builder, &reader->current);
    return LODE_OK;
}

lode_status xml_tree_read(Loader *loader, Input *input) {
    if (!loader->vertex_label.asked) {
        loader->vertex_label.found = true;
        loader_assume(loader, "Each element is a node, labelled with its name.");
    }
    XmlTreeReader reader = {loader, LODE_NONE};
    return xml_parse(input, (XmlHandlers){start_element, end_element, NULL}, &reader);
}
