/* Bracketed trees: (S (NP (DT the) (NN cat)) (VP (VBD slept))), or without words, (A (B) (C)). */
#include "read/formats.h"

typedef struct {
    Loader *loader;
    bool treebank;
    bool has_loose_words, has_hidden_words; /* that became leaves, and that did not */
    Bytes tree;                             /* the text of the one being gathered */
    size_t depth, first_line;
} PennReader;

static bool is_bracket(char c) {
    return c == '(' || c == ')';
}

static bool is_comment(Slice line) {
    return line.length > 0 && strchr("#%;*", line.start[0]);
}

static Slice after_comments(Slice text) {
    for (text = slice_trim(text); is_comment(text); text = slice_trim(text)) {
        slice_until(&text, '\n');
    }
    return text;
}

bool penn_recognise(const Loader *loader, Slice head) {
    (void)loader;
    return slice_starts(after_comments(head), "(");
}

/* What stands before the next bracket. */
static Slice take_text(Slice *rest) {
    size_t length = 0;
    while (length < rest->length && !is_bracket(rest->start[length])) {
        length++;
    }
    Slice text = {rest->start, length};
    *rest = slice_after(*rest, length);
    return text;
}

/* Whether any leaf has a word after its label. */
static bool has_words(Slice text) {
    for (text = after_comments(text); text.length > 0;) {
        slice_until(&text, '(');
        Slice inside = take_text(&text);
        slice_word(&inside);
        if (slice_word(&inside).length > 0) {
            return true;
        }
    }
    return false;
}

/* NP-SBJ-1 and NP=2 are NP, but -NONE- and -LRB- stay whole. */
static Slice without_function_tags(Slice label) {
    for (size_t i = 1; i + 1 < label.length && label.start[0] != '-'; i++) {
        if (label.start[i] == '-' || label.start[i] == '=') {
            return (Slice){label.start, i};
        }
    }
    return label;
}

/* Strips the unlabelled brackets that the Penn Treebank puts round each tree. */
static Slice unwrapped(Slice tree) {
    Slice inner = slice_trim((Slice){tree.start + 1, tree.length - 2});
    if (!slice_starts(inner, "(")) {
        return tree;
    }
    size_t depth = 0;
    for (size_t i = 0; i + 1 < inner.length; i++) {
        depth += inner.start[i] == '(';
        if (inner.start[i] == ')' && --depth == 0) {
            return tree;
        }
    }
    return inner;
}

/* Alone in their brackets the words belong to the node. Among other nodes, or under --words, each
 * is a leaf. */
static lode_status add_words(PennReader *reader, uint32_t current, Slice words, bool alone,
                             uint32_t *position) {
    Loader *loader = reader->loader;
    Builder *builder = &loader->builder;
    words = slice_trim(words);
    if (words.length > 0 && alone && !loader->options->words) {
        reader->has_hidden_words = true;
        return builder_set_word(builder, current, words, (*position)++);
    }
    for (Slice word; (word = slice_word(&words)).length > 0;) {
        uint32_t leaf = current;
        reader->has_loose_words = true;
        TRY(builder_descend(builder, &leaf, word));
        TRY(builder_set_word(builder, leaf, word, (*position)++));
    }
    return LODE_OK;
}

/* `tree` is balanced, and starts with the bracket that its last one closes. */
static lode_status add_tree(PennReader *reader, Slice tree) {
    Loader *loader = reader->loader;
    TRY(loader_begin_record(loader));
    TRY(loader_name_record(loader, NO_TEXT));
    bool strip_tags = reader->treebank && !loader->options->function_tags;
    uint32_t current = LODE_NONE, position = 0;
    for (Slice rest = unwrapped(tree); rest.length > 0;) {
        bool opens = rest.start[0] == '(';
        rest = slice_after(rest, 1);
        Slice text = take_text(&rest);
        if (opens) {
            Slice label = slice_word(&text);
            TRY(builder_descend(&loader->builder, &current,
                                strip_tags ? without_function_tags(label) : label));
        } else {
            builder_ascend(&loader->builder, &current);
        }
        TRY(add_words(reader, current, text, opens && slice_starts(rest, ")"), &position));
    }
    return LODE_OK;
}

/* Takes the start of `line` into the tree being gathered, up to that tree's end. */
static lode_status gather(PennReader *reader, Slice *line) {
    Input *input = reader->loader->input;
    size_t length = 0;
    do {
        char c = line->start[length++];
        reader->depth += c == '(';
        reader->depth -= c == ')';
    } while (reader->depth > 0 && length < line->length);
    if (!bytes_append(input->job, &reader->tree, line->start, length) ||
        !VECTOR_PUSH(input->job, &reader->tree, ' ')) {
        return LODE_OUT_OF_MEMORY;
    }
    *line = slice_trim(slice_after(*line, length));
    if (reader->depth == 0) {
        TRY(add_tree(reader, slice_trim(slice_of_bytes(&reader->tree))));
        reader->tree.count = 0;
        uint32_t support; /* which miners write after a pattern */
        *line = slice_number(*line, &support) ? NO_TEXT : *line;
    }
    return LODE_OK;
}

static lode_status read_trees(PennReader *reader, Input *input) {
    Slice line;
    while (reader->tree.count <= LONGEST_LINE && input_line(input, &line)) {
        line = slice_trim(line);
        while (line.length > 0 && (reader->depth > 0 || !is_comment(line))) {
            if (reader->depth == 0 && line.start[0] != '(') {
                return input_fail(input,
                                  "'%.*s' stands outside any tree; remove it, or look for a "
                                  "bracket that closes too early",
                                  SHOWN(line));
            }
            reader->first_line = reader->depth == 0 ? input->line : reader->first_line;
            TRY(gather(reader, &line));
        }
    }
    TRY(input->status);
    if (reader->depth > 0) {
        return input_fail_at(input, reader->first_line,
                             "the tree that starts here is not closed; add the missing )");
    }
    return LODE_OK;
}

lode_status penn_read(Loader *loader, Input *input) {
    PennReader reader = {.loader = loader, .treebank = has_words(input_head(input))};
    if (reader.treebank) {
        loader_assume_treebank(loader);
        loader_assume(loader, "Words are %s, and function tags such as -SBJ are %s.",
                      loader->options->words ? "leaves" : "not labels (see --words)",
                      loader->options->function_tags ? "kept" : "dropped (see --function-tags)");
    }
    lode_status status = read_trees(&reader, input);
    /* No treebank has words beside phrases, so these may be plain S-expressions. */
    if (status == LODE_OK && reader.has_loose_words && reader.has_hidden_words) {
        job_note(loader->job,
                 "%s: in a tree such as (A B (C D)), D is read as the word of C, and "
                 "is no node; --words makes it one",
                 input->name);
    }
    VECTOR_FREE(loader->job, &reader.tree);
    return status;
}
