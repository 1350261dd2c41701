/* GraphML. Each outermost <graph> is a record, and the graphs nested in it are part of it. */
#include "read/formats.h"
#include "read/vertex_ids.h"
#include "read/xml.h"

typedef enum {
    OF_GRAPH,
    OF_NODE,
    OF_EDGE,
    OF_OTHER
} Owner;

/* An open element. */
typedef struct {
    Owner owner;
    size_t index;                   /* of its vertex in the record, or of its edge in the builder */
    bool direction_known, directed; /* what edges inside it default to */
} Element;

typedef struct {
    Loader *loader;
    VertexIds ids;
    VECTOR(Element) open;
    unsigned graph_depth;

    Interner key_ids;
    TextColumn key_names;         /* by key; empty for yEd's drawing data */
    bool key_is_wanted[OF_OTHER]; /* the key being declared */
    TextColumn defaults;          /* by Owner */

    /* The <data> or <default> being read: how many elements are open outside it, or 0. */
    size_t value_depth;
    bool value_is_wanted, in_drawn_label;
    Bytes value;
} GraphmlReader;

bool graphml_recognise(const Loader *loader, Slice head) {
    return xml_tree_recognise(loader, head) &&
           (slice_contains(head, "<graphml") || slice_contains(head, ":graphml "));
}

static Attribute *attribute_of(Loader *loader, Owner owner) {
    return owner == OF_NODE   ? &loader->vertex_label
           : owner == OF_EDGE ? &loader->edge_label
                              : &loader->record_class;
}

static Slice default_of(const GraphmlReader *reader, Owner owner) {
    return slice_of(text_column_get(&reader->defaults, owner));
}

static lode_status start_key(GraphmlReader *reader, const char **attributes) {
    static const char *const owners[] = {"graph", "node", "edge"};
    const char *id = xml_attribute(attributes, "id"), *domain = xml_attribute(attributes, "for");
    const char *given = xml_attribute(attributes, "attr.name");
    Slice name = slice_of(given ? given : xml_attribute(attributes, "yfiles.type") ? "" : id);
    uint32_t key;
    TRY(interner_add(&reader->key_ids, slice_of(id), &key));
    for (Owner owner = OF_GRAPH; owner < OF_OTHER; owner++) {
        bool applies = !domain || strcmp(domain, "all") == 0 || strcmp(domain, owners[owner]) == 0;
        reader->key_is_wanted[owner] =
            applies && attribute_offer(attribute_of(reader->loader, owner), name);
    }
    return text_column_set(reader->loader->job, &reader->key_names, key, name);
}

static lode_status start_graph(GraphmlReader *reader, const char **attributes, Element *element) {
    Loader *loader = reader->loader;
    const char *direction = xml_attribute(attributes, "edgedefault");
    if (direction) {
        element->direction_known = true;
        element->directed = strcmp(direction, "directed") == 0;
    }
    if (reader->graph_depth++ > 0) {
        loader_assume(loader, "A nested graph's nodes and edges are part of the outer graph.");
        return LODE_OK;
    }
    element->owner = OF_GRAPH;
    TRY(loader_begin_record(loader));
    TRY(loader_name_record(loader, slice_of(xml_attribute(attributes, "id"))));
    return loader_set_class(loader, default_of(reader, OF_GRAPH), loader->input->line);
}

static lode_status start_node(GraphmlReader *reader, const char **attributes, Element *element) {
    Loader *loader = reader->loader;
    const char *id = xml_attribute(attributes, "id");
    if (!id) {
        return input_fail(loader->input, "the node has no id; give it one");
    }
    element->owner = OF_NODE;
    element->index = builder_vertex_count(&loader->builder);
    Slice label = default_of(reader, OF_NODE);
    return vertex_ids_add_vertex(
        &reader->ids, slice_of(id),
        label.length > 0 ? label : attribute_fallback(&loader->vertex_label, slice_of(id)));
}

static lode_status start_edge(GraphmlReader *reader, const char **attributes, Element *element) {
    Loader *loader = reader->loader;
    const char *source = xml_attribute(attributes, "source");
    const char *target = xml_attribute(attributes, "target");
    const char *directed = xml_attribute(attributes, "directed");
    if (!source || !target) {
        return input_fail(loader->input, "the edge lacks a source or a target; give it both");
    }
    if (directed) {
        TRY(loader_state_direction(loader, strchr("tT1", directed[0]) != NULL));
    } else if (element->direction_known) {
        TRY(loader_state_direction(loader, element->directed));
    }
    element->owner = OF_EDGE;
    element->index = loader->builder.edges.count;
    return vertex_ids_add_edge(&reader->ids, slice_of(source), slice_of(target),
                               default_of(reader, OF_EDGE));
}

static void start_value(GraphmlReader *reader, bool wanted) {
    reader->value_depth = reader->open.count;
    reader->value_is_wanted = wanted;
    reader->value.count = 0;
}

static void start_data(GraphmlReader *reader, const char **attributes, Owner owner) {
    Slice id = slice_of(xml_attribute(attributes, "key"));
    uint32_t key = interner_find(&reader->key_ids, id);
    Slice name = key == LODE_NONE ? id : slice_of(text_column_get(&reader->key_names, key));
    start_value(reader,
                owner != OF_OTHER && attribute_offer(attribute_of(reader->loader, owner), name));
}

/* yEd keeps a label inside its drawing data. The first one counts. */
static void start_in_value(GraphmlReader *reader, const char *name) {
    static const char *const labels[] = {"NodeLabel", "EdgeLabel", "Label.Text", NULL};
    Owner owner = reader->open.items[reader->value_depth - 1].owner;
    reader->in_drawn_label =
        (owner == OF_NODE || owner == OF_EDGE) && !reader->value_is_wanted &&
        reader->value.count == 0 && g_strv_contains(labels, name) &&
        attribute_offer(attribute_of(reader->loader, owner), slice_of("label"));
}

static lode_status start_element(void *context, const char *name, const char **attributes) {
    GraphmlReader *reader = context;
    Loader *loader = reader->loader;
    Element parent = reader->open.items[reader->open.count - 1];
    Element element = {OF_OTHER, 0, parent.direction_known, parent.directed};
    if (reader->value_depth > 0) {
        start_in_value(reader, name);
    } else if (strcmp(name, "data") == 0) {
        start_data(reader, attributes, parent.owner);
    } else if (strcmp(name, "node") == 0 && reader->graph_depth > 0) {
        TRY(start_node(reader, attributes, &element));
    } else if (strcmp(name, "edge") == 0 && reader->graph_depth > 0) {
        TRY(start_edge(reader, attributes, &element));
    } else if (strcmp(name, "graph") == 0) {
        TRY(start_graph(reader, attributes, &element));
    } else if (strcmp(name, "key") == 0) {
        TRY(start_key(reader, attributes));
    } else if (strcmp(name, "default") == 0) {
        start_value(reader, true);
    } else if (strcmp(name, "hyperedge") == 0) {
        return input_fail(loader->input,
                          "lode has no hyperedges; write it as a node with an edge to each end");
    }
    return VECTOR_PUSH(loader->job, &reader->open, element) ? LODE_OK : LODE_OUT_OF_MEMORY;
}

static lode_status take_text(void *context, Slice text) {
    GraphmlReader *reader = context;
    bool wanted = reader->in_drawn_label || (reader->value_depth > 0 && reader->value_is_wanted);
    return !wanted || bytes_append(reader->loader->job, &reader->value, text.start, text.length)
               ? LODE_OK
               : LODE_OUT_OF_MEMORY;
}

static lode_status end_value(GraphmlReader *reader, const char *name) {
    Loader *loader = reader->loader;
    Builder *builder = &loader->builder;
    Element owner = reader->open.items[reader->open.count - 1];
    Slice value = slice_trim(slice_of_bytes(&reader->value));
    reader->value_depth = 0;
    if (strcmp(name, "default") == 0) {
        for (Owner kind = OF_GRAPH; kind < OF_OTHER; kind++) {
            if (reader->key_is_wanted[kind]) {
                TRY(text_column_set(loader->job, &reader->defaults, kind, value));
            }
        }
        return LODE_OK;
    }
    if (!reader->value_is_wanted && value.length == 0) {
        return LODE_OK;
    }
    if (owner.owner == OF_GRAPH) {
        return loader_set_class(loader, value, loader->input->line);
    }
    return owner.owner == OF_NODE ? builder_set_label(builder, (uint32_t)owner.index, value)
                                  : interner_add(&builder->edge_labels, value,
                                                 &builder->edges.items[owner.index].label);
}

static lode_status end_element(void *context, const char *name) {
    GraphmlReader *reader = context;
    reader->open.count--;
    reader->in_drawn_label = false;
    if (reader->value_depth > 0) {
        return reader->open.count == reader->value_depth ? end_value(reader, name) : LODE_OK;
    }
    if (strcmp(name, "graph") == 0 && --reader->graph_depth == 0) {
        return vertex_ids_end_record(&reader->ids);
    }
    return LODE_OK;
}

lode_status graphml_read(Loader *loader, Input *input) {
    lode_job *job = loader->job;
    GraphmlReader reader = {.loader = loader, .ids = vertex_ids_new(loader), .key_ids.job = job};
    lode_status status =
        VECTOR_PUSH(job, &reader.open, (Element){.owner = OF_OTHER})
            ? xml_parse(input, (XmlHandlers){start_element, end_element, take_text}, &reader)
            : LODE_OUT_OF_MEMORY;
    vertex_ids_free(&reader.ids);
    VECTOR_FREE(job, &reader.open);
    interner_free(&reader.key_ids);
    text_column_free(job, &reader.key_names);
    text_column_free(job, &reader.defaults);
    VECTOR_FREE(job, &reader.value);
    return status;
}
