/* Node-link JSON: one graph, an array of them, or one after another. jansson is given one graph
 * at a time, so that memory does not grow with the file. */
#include "read/formats.h"
#include "read/vertex_ids.h"

#include <jansson.h>

enum {
    /* jansson's values take about this many times the room of their text. */
    TREE_OVERHEAD = 20,
    LARGEST_GRAPH = 1 << 30
};

/* Numbers that Python writes and jansson refuses, to be read as text. Strings are passed over. */
static const char UNUSUAL_NUMBER[] = "\"(?:[^\"\\\\]++|\\\\.)*+\"?(*SKIP)(*FAIL)"
                                     "|NaN|-?Infinity|(?<![\\w.+-])-?[1-9]\\d{18,}+(?![.eE])";

bool json_recognise(const Loader *loader, Slice head) {
    (void)loader;
    head = slice_trim(head);
    if (slice_starts(head, "[")) {
        head = slice_trim(slice_after(head, 1));
    }
    return slice_starts(head, "{") || slice_is(head, "]");
}

/* A value as text. `owned` receives what the caller must g_free. */
static Slice text_of(const json_t *value, char **owned) {
    if (!value || json_is_null(value) || json_is_string(value)) {
        return slice_of(json_string_value(value));
    }
    size_t flags = JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(15);
    if (json_is_integer(value)) {
        *owned = g_strdup_printf("%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else {
        size_t size = json_dumpb(value, NULL, 0, flags);
        *owned = g_malloc0(size + 1);
        json_dumpb(value, *owned, size, flags);
    }
    return slice_of(*owned);
}

/* The wanted member of `object`. `structural` names those that are no attributes. */
static json_t *pick(Attribute *attribute, json_t *object, const char *const *structural) {
    json_t *picked = attribute->wanted ? json_object_get(object, attribute->wanted) : NULL;
    attribute->found |= picked != NULL;
    if (picked && !attribute->listed) {
        return picked;
    }
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        if (!g_strv_contains(structural, key) && attribute_offer(attribute, slice_of(key))) {
            picked = picked ? picked : value;
        }
    }
    return picked;
}

static json_t *either(const json_t *object, const char *first, const char *second) {
    json_t *value = json_object_get(object, first);
    return value ? value : json_object_get(object, second);
}

/* Without an id, a node is known by its index. */
static lode_status read_node(VertexIds *ids, json_t *node, size_t index) {
    Attribute *labels = &ids->loader->vertex_label;
    g_autofree char *id_text = NULL;
    g_autofree char *label_text = NULL;
    lode_name_buffer digits;
    const json_t *given = json_is_object(node) ? json_object_get(node, "id") : node;
    Slice id = given ? text_of(given, &id_text) : slice_of(spell_number((uint32_t)index, &digits));
    const json_t *label = pick(labels, node, (const char *const[]){"id", NULL});
    return vertex_ids_add_vertex(
        ids, id, label ? slice_trim(text_of(label, &label_text)) : attribute_fallback(labels, id));
}

static lode_status read_link(VertexIds *ids, json_t *link, size_t index) {
    static const char *const structural[] = {"source", "target", "from", "to", "key", NULL};
    const json_t *source = either(link, "source", "from"), *target = either(link, "target", "to");
    const json_t *label = pick(&ids->loader->edge_label, link, structural);
    if (json_is_array(link) && json_array_size(link) <= 3) {
        source = json_array_get(link, 0);
        target = json_array_get(link, 1);
        label = ids->loader->edge_label.wanted ? json_array_get(link, 2) : NULL;
    }
    if (!source || !target) {
        return input_fail(ids->loader->input,
                          "edge %zu of this graph lacks \"source\" or \"target\"; give it both",
                          index + 1);
    }
    g_autofree char *from = NULL;
    g_autofree char *to = NULL;
    g_autofree char *label_text = NULL;
    return vertex_ids_add_edge(ids, text_of(source, &from), text_of(target, &to),
                               slice_trim(text_of(label, &label_text)));
}

/* A graph's own attributes are under "graph", as NetworkX has them, or beside its nodes. */
static lode_status describe_graph(Loader *loader, json_t *graph) {
    static const char *const structural[] = {"nodes",    "links",      "edges", "graph",
                                             "directed", "multigraph", NULL};
    json_t *about = json_object_get(graph, "graph");
    const json_t *name = either(about, "name", "id");
    const json_t *value = pick(&loader->record_class, about, structural);
    name = name ? name : either(graph, "name", "id");
    value = value ? value : pick(&loader->record_class, graph, structural);
    g_autofree char *name_text = NULL;
    g_autofree char *class_text = NULL;
    TRY(loader_name_record(loader, text_of(name, &name_text)));
    TRY(loader_set_class(loader, text_of(value, &class_text), loader->input->line));
    const json_t *directed = json_object_get(graph, "directed");
    if (directed && !json_is_boolean(directed)) {
        return input_fail(loader->input, "\"directed\" is neither true nor false; write one of "
                                         "those, without quotes");
    }
    return directed ? loader_state_direction(loader, json_is_true(directed)) : LODE_OK;
}

static lode_status read_graph(VertexIds *ids, json_t *graph) {
    Loader *loader = ids->loader;
    const json_t *nodes = json_object_get(graph, "nodes"), *links = either(graph, "links", "edges");
    if (!json_is_array(nodes) || (!json_is_array(links) && json_array_size(nodes) > 1)) {
        return input_fail(loader->input, "this is not a node-link graph; give it the arrays "
                                         "\"nodes\" and either \"links\" or \"edges\"");
    }
    TRY(loader_begin_record(loader));
    TRY(describe_graph(loader, graph));
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        TRY(read_node(ids, json_array_get(nodes, i), i));
    }
    for (size_t i = 0; i < json_array_size(links); i++) {
        TRY(read_link(ids, json_array_get(links, i), i));
    }
    return vertex_ids_end_record(ids);
}

/* A graph, or {"graphs": [...]}. */
static lode_status read_object(VertexIds *ids, json_t *object) {
    const json_t *graphs = json_object_get(object, "graphs");
    if (!json_is_array(graphs)) {
        return read_graph(ids, object);
    }
    for (size_t i = 0; i < json_array_size(graphs); i++) {
        TRY(read_graph(ids, json_array_get(graphs, i)));
    }
    return LODE_OK;
}

/* The text up to the brace that closes the one at hand, or to the end if none does. */
static Slice peek_object(Input *input) {
    size_t depth = 0, at = 0;
    bool in_string = false;
    for (size_t size = 1;; size = 2 * at + 2) {
        Slice text = input_peek(input, size);
        if (at >= text.length || at > LARGEST_GRAPH) {
            return text;
        }
        for (; at < text.length; at++) {
            char c = text.start[at];
            if (in_string) {
                in_string = c != '"';
                at += c == '\\';
            } else if (c == '"') {
                in_string = true;
            } else if (c == '{') {
                depth++;
            } else if (c == '}' && --depth == 0) {
                return (Slice){text.start, at + 1};
            }
        }
    }
}

static lode_status parse_object(VertexIds *ids, Input *input, Slice text, const GRegex *unusual) {
    g_autofree char *plain =
        g_regex_replace(unusual, text.start, (gssize)text.length, 0, "\"\\0\"", 0, NULL);
    json_error_t error;
    json_t *object = json_loads(plain, JSON_REJECT_DUPLICATES, &error);
    if (object) {
        lode_status status = read_object(ids, object);
        json_decref(object);
        return status;
    }
    size_t line = input->line + MAX(error.line, 1) - 1;
    if (json_error_code(&error) == json_error_out_of_memory || error.text[0] == '\0') {
        return LODE_OUT_OF_MEMORY;
    }
    return json_error_code(&error) == json_error_invalid_utf8
               ? input_fail_encoding(input, line)
               : input_fail_at(input, line, "the JSON is broken: %s; correct it", error.text);
}

static lode_status take_object(VertexIds *ids, Input *input, const GRegex *unusual) {
    Slice text = peek_object(input);
    TRY(input->status);
    if (text.length > LARGEST_GRAPH) {
        return input_fail(input, "one JSON object is larger than the limit of 1 GiB; split it");
    }
    if (!job_charge(input->job, text.length * TREE_OVERHEAD)) {
        return LODE_OUT_OF_MEMORY;
    }
    lode_status status = parse_object(ids, input, text, unusual);
    job_refund(input->job, text.length * TREE_OVERHEAD);
    input_skip(input, text.length);
    return status;
}

static lode_status read_objects(VertexIds *ids, Input *input) {
    g_autoptr(GRegex) unusual =
        g_regex_new(UNUSUAL_NUMBER, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    bool in_array = false;
    input->line = 1;
    for (Slice ahead; (ahead = input_peek(input, 1)).length > 0;) {
        char c = ahead.start[0];
        if (c == '{') {
            TRY(take_object(ids, input, unusual));
        } else if (is_space(c) || c == ',' || c == (in_array ? ']' : '[')) {
            in_array = c == '[' || (in_array && c != ']');
            input_skip(input, 1);
        } else {
            return input_fail(input, "a graph should start here, with {; correct the JSON");
        }
    }
    TRY(input->status);
    return in_array ? input_fail(input, "the array of graphs is not closed; it may be cut short")
                    : LODE_OK;
}

lode_status json_read(Loader *loader, Input *input) {
    VertexIds ids = vertex_ids_new(loader);
    lode_status status = read_objects(&ids, input);
    vertex_ids_free(&ids);
    return status;
}
