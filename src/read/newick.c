/* Newick: ((a:0.1,b:0.2)c,d)root; A node's label follows its children. */
#include "read/formats.h"
#include "read/reshape.h"

/* What the current node has had so far. */
typedef enum {
    NOTHING,
    CHILDREN,
    LABEL,
    COLON,
    LENGTH
} Progress;

typedef struct {
    Loader *loader;
    uint32_t current; /* LODE_NONE between trees */
    Progress progress;
    size_t comment_depth, first_line;
    Bytes label;
} NewickReader;

/* Penn brackets open after a label, which Newick's never do. */
bool newick_recognise(const Loader *loader, Slice head) {
    (void)loader;
    char previous = '\0';
    size_t depth = 0;
    bool commas = false;
    while (head.length > 0) {
        char c = head.start[0];
        head = slice_after(head, 1);
        if (c == '[' || c == '\'') {
            slice_until(&head, c == '[' ? ']' : '\'');
        }
        if (c == '[' || is_space(c)) {
            continue;
        }
        if (c == ';' && depth == 0) {
            return previous != '\0';
        }
        if (previous == '\0' ? c != '(' : c == '(' && previous != '(' && previous != ',') {
            return commas && depth == 0;
        }
        depth += c == '(';
        depth -= c == ')' && depth > 0;
        commas |= c == ',';
        previous = c;
    }
    return commas || depth > 2;
}

static lode_status take_label(NewickReader *reader, Slice *rest) {
    Input *input = reader->loader->input;
    bool quoted = rest->start[0] == '\'';
    size_t at = quoted;
    for (reader->label.count = 0; at < rest->length; at++) {
        char c = rest->start[at];
        if (quoted ? c == '\'' && !slice_starts(slice_after(*rest, ++at), "'")
                   : strchr("(),:;[", c) != NULL) {
            quoted = false;
            break;
        }
        if (!VECTOR_PUSH(input->job, &reader->label, c)) {
            return LODE_OUT_OF_MEMORY;
        }
    }
    *rest = slice_after(*rest, at);
    if (quoted) {
        return input_fail(input, "a quoted label is not closed on its line; end it with '");
    }
    return VECTOR_PUSH(input->job, &reader->label, '\0') ? LODE_OK : LODE_OUT_OF_MEMORY;
}

/* A number, or several as in 100/0.98. A NUL follows `label`. */
static bool is_support_value(Slice label) {
    bool numbers = label.length > 0;
    while (numbers && label.length > 0) {
        Slice part = slice_until(&label, '/');
        char *end = NULL;
        (void)g_ascii_strtod(part.start, &end);
        numbers = is_digit(part.start[0]) && end == part.start + part.length;
    }
    return numbers;
}

static lode_status read_label(NewickReader *reader, Slice *rest) {
    Loader *loader = reader->loader;
    TRY(take_label(reader, rest));
    Slice label = slice_trim(slice_of(reader->label.items));
    char *end = NULL;
    if (reader->progress == COLON) {
        (void)g_ascii_strtod(label.start, &end);
    }
    if (end == label.start + label.length) {
        reader->progress = LENGTH;
        return LODE_OK;
    }
    if (reader->progress > CHILDREN) {
        return input_fail(loader->input,
                          "'%.*s' is out of place; put a comma between nodes, a number after a "
                          "colon and ; after each tree",
                          SHOWN(label));
    }
    reader->progress = LABEL;
    return builder_set_label(&loader->builder, reader->current, label);
}

static lode_status read_mark(NewickReader *reader, char mark) {
    Builder *builder = &reader->loader->builder;
    Input *input = reader->loader->input;
    bool at_root = reader->current == 0;
    if (mark == ':' && reader->progress < COLON) {
        reader->progress = COLON;
        return LODE_OK;
    }
    if (mark == ':' || (mark == '(' && reader->progress != NOTHING)) {
        return input_fail(input,
                          "a '%c' is out of place; put a comma between nodes and ; after "
                          "each tree",
                          mark);
    }
    if (mark != '(' && at_root != (mark == ';')) {
        return input_fail(input,
                          at_root ? "a '%c' is outside the tree's brackets; balance them"
                                  : "the tree ends at '%c' with a bracket open; close it",
                          mark);
    }
    if (mark != '(') {
        builder_ascend(builder, &reader->current);
    }
    reader->progress = mark == ')' ? CHILDREN : NOTHING;
    return mark == '(' || mark == ',' ? builder_descend(builder, &reader->current, NO_TEXT)
                                      : LODE_OK;
}

static lode_status read_line(NewickReader *reader, Slice rest) {
    Loader *loader = reader->loader;
    while (rest.length > 0) {
        char c = rest.start[0];
        if (c == '[' || reader->comment_depth > 0 || is_space(c)) {
            reader->comment_depth += c == '[';
            reader->comment_depth -= c == ']';
            rest = slice_after(rest, 1);
        } else if (reader->current == LODE_NONE) {
            reader->first_line = loader->input->line;
            TRY(loader_begin_record(loader));
            TRY(loader_name_record(loader, NO_TEXT));
            TRY(builder_descend(&loader->builder, &reader->current, NO_TEXT));
        } else if (strchr("(),:;", c)) {
            TRY(read_mark(reader, c));
            rest = slice_after(rest, 1);
        } else {
            TRY(read_label(reader, &rest));
        }
    }
    return LODE_OK;
}

static Slice blank_support_value(void *context, Slice label) {
    (void)context;
    return is_support_value(label) ? NO_TEXT : label;
}

static lode_status read_trees(NewickReader *reader, Input *input) {
    Slice line;
    while (input_line(input, &line)) {
        TRY(read_line(reader, line));
    }
    TRY(input->status);
    if (reader->comment_depth > 0) {
        return input_fail(input, "the file ends inside a comment; close it with ]");
    }
    /* The last semicolon may be left out. */
    if (reader->current != LODE_NONE && reader->current != 0) {
        return input_fail_at(input, reader->first_line,
                             "the tree that starts here is not closed; add the missing ) and ;");
    }
    return LODE_OK;
}

lode_status newick_read(Loader *loader, Input *input) {
    loader->builder.prefers_unordered = true;
    loader_assume(loader,
                  "In Newick the order of siblings means nothing, so subtrees are unordered "
                  "unless asked otherwise. Branch lengths are not used.");
    NewickReader reader = {.loader = loader, .current = LODE_NONE};
    lode_status status = read_trees(&reader, input);
    VECTOR_FREE(loader->job, &reader.label);
    return status;
}

/* Whether the labelled inner nodes all have numbers, and no leaf does. */
static bool has_support_values(const Builder *builder) {
    bool any = false;
    for (uint32_t record = 0; record < builder_record_count(builder); record++) {
        lode_graph tree = builder_record(builder, record);
        for (uint32_t node = 0; node < tree.vertex_count; node++) {
            bool inner = node < tree.edge_count && tree.edges[node].from == node;
            Slice label = interner_text(&builder->vertex_labels, tree.labels[node]);
            if (label.length > 0 && inner != is_support_value(label)) {
                return false;
            }
            any |= inner && label.length > 0;
        }
    }
    return any;
}

lode_status newick_finish(Loader *loader) {
    if (!has_support_values(&loader->builder)) {
        return LODE_OK;
    }
    loader_assume(loader, "The numbers on inner nodes are support values, and not labels.");
    return rename_labels(&loader->builder, false, blank_support_value, NULL);
}
