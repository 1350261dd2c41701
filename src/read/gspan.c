/* gSpan text: `t` starts a graph, `v ID LABEL` is a vertex and `e ID ID LABEL` an edge. */
#include "read/formats.h"
#include "read/scan.h"
#include "read/vertex_ids.h"

typedef struct {
    size_t line;
    uint32_t stated, counted;
} Degree;

typedef struct {
    Loader *loader;
    VertexIds ids;
    bool in_graph, ended, has_classes;
    bool lists_degrees;
    VECTOR(Degree) degrees; /* of the newest graph's vertices */
} GspanReader;

/* GraMi starts a graph with "# t 1". */
static bool is_commented_header(Slice line, Slice *id) {
    uint32_t number;
    if (!slice_is(slice_word(&line), "#") || !slice_is(slice_word(&line), "t")) {
        return false;
    }
    *id = slice_trim(line);
    return slice_number(*id, &number);
}

static bool is_ignored(Slice first_word) {
    return first_word.length == 0 || first_word.start[0] == '#' || first_word.start[0] == '%' ||
           slice_is(first_word, "x") || slice_starts(first_word, "x:");
}

bool gspan_recognise(const Loader *loader, Slice head) {
    (void)loader;
    unsigned fitting = 0, others = 0;
    for (Slice rest = head; rest.length > 0 && fitting + others < 50;) {
        Slice line = slice_until(&rest, '\n'), first = slice_word(&line);
        if (slice_starts(first, "t#") ||
            (slice_is(first, "t") && slice_starts(slice_trim(line), "#"))) {
            return others < 5;
        }
        if (!is_ignored(first)) {
            bool item = first.length == 1 && strchr("veud", first.start[0]) && line.length > 0;
            fitting += item || slice_is(first, "t");
            others += !item && !slice_is(first, "t");
        }
    }
    /* A tree's string encoding may start with such a letter too. */
    return fitting > others && !zaki_is_likely(head);
}

/* Whether `rest` is so many words, and the last `numbers` of them are numbers. */
static bool has_fields(Slice rest, unsigned count, unsigned numbers) {
    for (uint32_t number; count > 0; count--) {
        Slice word = slice_word(&rest);
        if (word.length == 0 || (count <= numbers && !slice_number(word, &number))) {
            return false;
        }
    }
    return slice_trim(rest).length == 0;
}

/* The dialect of subgraph matchers: `t VERTICES EDGES`, then `v ID LABEL DEGREE`. */
static bool lists_degrees(Slice head) {
    bool headed = false, listed = false;
    while (head.length > 0) {
        Slice line = take_line(&head), first = slice_word(&line);
        if (slice_is(first, "t") ? !has_fields(line, 2, 2)
                                 : slice_is(first, "v") && !has_fields(line, 3, 1)) {
            return false;
        }
        headed |= slice_is(first, "t");
        listed |= slice_is(first, "v");
    }
    return headed && listed;
}

static lode_status fail_degree(const GspanReader *reader, size_t line) {
    return input_fail_at(
        reader->loader->input, line,
        "under `t N M` a vertex is `v ID LABEL DEGREE`, and this line does not end "
        "with its degree; correct it, or for labels of two words start each graph "
        "with `t # ID`");
}

static lode_status check_degrees(GspanReader *reader) {
    const Builder *builder = &reader->loader->builder;
    lode_graph graph = builder_record(builder, builder_record_count(builder) - 1);
    Degree *degrees = reader->degrees.items;
    for (uint32_t i = 0; i < graph.edge_count; i++) {
        degrees[graph.edges[i].from].counted++;
        degrees[graph.edges[i].to].counted++;
    }
    reader->degrees.count = 0;
    for (uint32_t vertex = 0; vertex < graph.vertex_count; vertex++) {
        if (degrees[vertex].stated != degrees[vertex].counted) {
            return fail_degree(reader, degrees[vertex].line);
        }
    }
    return LODE_OK;
}

static lode_status end_graph(GspanReader *reader) {
    TRY(vertex_ids_end_record(&reader->ids));
    return reader->degrees.count > 0 ? check_degrees(reader) : LODE_OK;
}

static lode_status begin_graph(GspanReader *reader, Slice name) {
    TRY(end_graph(reader));
    TRY(loader_begin_record(reader->loader));
    reader->in_graph = true;
    lode_name_buffer digits;
    if (name.length == 0) {
        name = slice_of(spell_number(reader->loader->file_records - 1, &digits));
    }
    return loader_name_record(reader->loader, name);
}

/* A word, or what stands between double quotes. */
static Slice take_name(Slice *rest) {
    *rest = slice_trim(*rest);
    if (rest->length > 1 && rest->start[0] == '"' &&
        memchr(rest->start + 1, '"', rest->length - 1)) {
        *rest = slice_after(*rest, 1);
        return slice_until(rest, '"');
    }
    return slice_word(rest);
}

/* `rest` follows the t: "# ID", then "* SUPPORT" or a class. */
static lode_status read_header(GspanReader *reader, Slice rest) {
    Loader *loader = reader->loader;
    rest = slice_trim(rest);
    bool marked = slice_starts(rest, "#");
    Slice all = slice_trim(slice_after(rest, marked ? 1 : 0));
    rest = all;
    Slice id = take_name(&rest);
    rest = slice_trim(rest);
    if (slice_is(all, "-1")) {
        reader->ended = true;
        return LODE_OK;
    }
    if (rest.length == 0 || rest.start[0] == '*' || !marked) {
        return begin_graph(reader, reader->lists_degrees ? NO_TEXT : id);
    }
    uint32_t number;
    Slice after = rest;
    take_name(&after);
    if (after.length > 0 && !slice_number(id, &number) && all.start[0] != '"') {
        return begin_graph(reader, all); /* a name of several words */
    }
    TRY(begin_graph(reader, id));
    if (!reader->has_classes && !loader->options->class_file) {
        loader_assume(loader, "What follows a graph's id is its class.");
        reader->has_classes = true;
    }
    return loader_set_class(loader, slice_unquoted(rest), loader->input->line);
}

/* The rest of the line, less a comment. A label may itself be or hold a #, as in C#N, so a
 * comment's follows the label and stands alone. */
static Slice label_of(Slice rest) {
    rest = slice_trim(rest);
    Slice tail = rest;
    take_name(&tail);
    for (Slice word = slice_word(&tail); word.length > 0; word = slice_word(&tail)) {
        if (slice_is(word, "#")) {
            return slice_unquoted(slice_between(rest.start, word.start));
        }
    }
    return slice_unquoted(rest);
}

static lode_status read_vertex(GspanReader *reader, Slice id, Slice rest) {
    Input *input = reader->loader->input;
    if (id.length == 0) {
        return input_fail(input, "the vertex has no id; write `v ID LABEL`");
    }
    if (!reader->lists_degrees) {
        return vertex_ids_add_vertex(&reader->ids, id, label_of(rest));
    }
    Degree degree = {.line = input->line};
    Slice label = slice_word(&rest);
    if (!slice_number(slice_trim(rest), &degree.stated)) {
        return fail_degree(reader, input->line);
    }
    TRY(vertex_ids_add_vertex(&reader->ids, id, slice_unquoted(label)));
    return VECTOR_PUSH(input->job, &reader->degrees, degree) ? LODE_OK : LODE_OUT_OF_MEMORY;
}

static lode_status read_item(GspanReader *reader, char kind, Slice rest) {
    Loader *loader = reader->loader;
    if (!reader->in_graph) {
        TRY(begin_graph(reader, NO_TEXT));
    }
    Slice id = slice_word(&rest);
    if (kind == 'v') {
        return read_vertex(reader, id, rest);
    }
    Slice other = slice_word(&rest);
    if (other.length == 0) {
        return input_fail(loader->input, "the edge needs two ends; write `%c FROM TO LABEL`", kind);
    }
    if (kind != 'e') {
        TRY(loader_state_direction(loader, kind == 'd'));
    }
    return vertex_ids_add_edge(&reader->ids, id, other, label_of(rest));
}

static lode_status read_line(GspanReader *reader, Slice line) {
    Slice rest = slice_trim(line), first = slice_word(&rest), id;
    if (slice_is(first, "t") || slice_starts(first, "t#")) {
        return read_header(reader, slice_between(first.start + 1, rest.start + rest.length));
    }
    if (first.length == 1 && strchr("veud", first.start[0])) {
        return read_item(reader, first.start[0], rest);
    }
    if (is_commented_header(line, &id)) {
        return begin_graph(reader, id);
    }
    if (is_ignored(first)) {
        return LODE_OK;
    }
    return input_fail(reader->loader->input,
                      "a line of gSpan text starts with t, v or e, not '%.*s'; correct it, or put "
                      "# in front to make it a comment",
                      SHOWN(first));
}

/* Where the next line starts, if just one plain word lies between `at` and it; otherwise NULL. */
static inline const char *after_last_word(const char *at) {
    if (*at == '"') {
        return NULL;
    }
    while ((signed char)*at > ' ') {
        at++;
    }
    at += *at == '\r';
    return *at == '\n' ? at + 1 : NULL;
}

static inline bool scan_id(const char **cursor, uint32_t first, uint32_t *vertex) {
    bool found = scan_number(cursor, vertex) && (**cursor == ' ' || **cursor == '\t');
    *vertex -= first;
    ++*cursor;
    return found;
}

/* Takes lines for as long as they are of the commonest sort: consecutive ids, single spaces and a
 * one-word label. It is only a short cut, and stops at any line that needs read_line. */
static lode_status read_plain_lines(GspanReader *reader, Input *input) {
    Loader *loader = reader->loader;
    Builder *builder = &loader->builder;
    uint32_t first = reader->ids.first, count = builder_vertex_count(builder);
    const char *line = input->next, *end = input->lines_end;
    size_t taken = 0;
    for (; line < end; taken++) {
        lode_edge edge = {0};
        const char *at = line + 2, *following = NULL;
        if ((line[0] != 'v' && line[0] != 'e') || (line[1] != ' ' && line[1] != '\t') ||
            !scan_id(&at, first, &edge.from)) {
            break;
        }
        if (line[0] == 'v') {
            if (edge.from != count || !(following = after_last_word(at))) {
                break;
            }
            TRY(scan_label(&at, &loader->number_caches[0], &builder->vertex_labels, &edge.label));
            TRY(builder_push_vertex(builder, edge.label));
            count++;
        } else {
            if (!scan_id(&at, first, &edge.to) || edge.from >= count || edge.to >= count ||
                !(following = after_last_word(at))) {
                break;
            }
            TRY(scan_label(&at, &loader->number_caches[1], &builder->edge_labels, &edge.label));
            TRY(builder_push_edge(builder, edge));
        }
        line = following;
    }
    input->next = line;
    input->line += taken;
    return LODE_OK;
}

static lode_status read_lines(GspanReader *reader, Input *input) {
    Slice line;
    while (!reader->ended && input_line(input, &line)) {
        TRY(read_line(reader, line));
        if (reader->in_graph && !reader->ended && reader->ids.consecutive &&
            !reader->lists_degrees) {
            TRY(read_plain_lines(reader, input));
        }
    }
    TRY(input->status);
    size_t last = input->line;
    while (input_line(input, &line)) {
        if (!is_ignored(slice_word(&line))) {
            job_note(input->job, "%s:%zu: `t # -1` ends the file; what follows it was not read",
                     input->name, last);
            break;
        }
    }
    return end_graph(reader);
}

lode_status gspan_read(Loader *loader, Input *input) {
    GspanReader reader = {.loader = loader,
                          .ids = vertex_ids_new(loader),
                          .lists_degrees = lists_degrees(input_head(input))};
    if (reader.lists_degrees) {
        loader_assume(loader,
                      "The last number of a vertex is its degree, and not part of its label.");
    }
    lode_status status = read_lines(&reader, input);
    vertex_ids_free(&reader.ids);
    VECTOR_FREE(loader->job, &reader.degrees);
    return status;
}
