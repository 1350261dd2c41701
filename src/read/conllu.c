/* CoNLL-U: a dependency tree for each sentence, with a word on each line. */
#include "read/formats.h"

enum {
    ID,
    FORM,
    LEMMA,
    UPOS,
    XPOS,
    FEATS,
    HEAD,
    DEPREL,
    FIELDS
};

/* Words count from 1, and word 0 stands above the root. */
typedef struct {
    size_t line, form;
    lode_label label;
    uint32_t head;
    uint32_t first_child, next_sibling; /* 0: none */
} Word;

typedef struct {
    Loader *loader;
    unsigned label_fields[FIELDS], label_field_count;
    VECTOR(Word) words;
    Bytes forms, label, name, class_value;
    size_t class_line;
} ConlluReader;

static bool split_fields(Slice line, Slice fields[FIELDS]) {
    bool tabs = memchr(line.start, '\t', line.length) != NULL;
    for (unsigned i = 0; i < FIELDS; i++) {
        fields[i] = tabs ? slice_trim(slice_until(&line, '\t')) : slice_word(&line);
    }
    return fields[DEPREL].length > 0;
}

/* A range such as 1-2, or an empty node such as 8.1. */
static bool is_extra(Slice id) {
    return id.length > 0 && is_digit(id.start[0]) &&
           (slice_contains(id, "-") || slice_contains(id, "."));
}

bool conllu_recognise(const Loader *loader, Slice head) {
    (void)loader;
    while (head.length > 0) {
        Slice line = slice_trim(slice_until(&head, '\n')), fields[FIELDS];
        bool whole = split_fields(line, fields);
        uint32_t number;
        if (line.length > 0 && line.start[0] != '#' && !is_extra(fields[ID])) {
            return whole && slice_is(fields[ID], "1") &&
                   (slice_number(fields[HEAD], &number) || slice_is(fields[HEAD], "_")) &&
                   (g_ascii_isalpha(fields[DEPREL].start[0]) || slice_is(fields[DEPREL], "_")) &&
                   !slice_contains(line, " -1 ");
        }
    }
    return false;
}

static lode_status choose_label_fields(ConlluReader *reader) {
    static const char *const names[FIELDS] = {
        [FORM] = "form", [LEMMA] = "lemma", [UPOS] = "upos",
        [XPOS] = "xpos", [FEATS] = "feats", [DEPREL] = "deprel"};
    Loader *loader = reader->loader;
    const char *asked = loader->options->label ? loader->options->label : "upos";
    for (Slice rest = slice_of(asked); rest.length > 0;) {
        Slice name = slice_until(&rest, '+');
        unsigned field = 0;
        while (field < FIELDS && !(names[field] && slice_spells(name, names[field]))) {
            field++;
        }
        if (field == FIELDS || reader->label_field_count == FIELDS) {
            return job_fail(loader->job, LODE_BAD_QUERY,
                            "CoNLL-U has no field '%.*s' for --label; choose upos, xpos, deprel, "
                            "lemma, form or feats, or join them as in deprel+upos",
                            SHOWN(name));
        }
        reader->label_fields[reader->label_field_count++] = field;
    }
    loader->vertex_label.found = true;
    loader_assume(loader, "Each word is labelled with its %s (see --label).", asked);
    return LODE_OK;
}

static bool set_bytes(lode_job *job, Bytes *bytes, Slice text) {
    bytes->count = 0;
    return bytes_append(job, bytes, text.start, text.length);
}

static lode_status read_comment(ConlluReader *reader, Slice line) {
    Loader *loader = reader->loader;
    if (!slice_contains(line, "=")) {
        return LODE_OK;
    }
    Slice value = slice_after(line, 1), key = slice_trim(slice_until(&value, '='));
    value = slice_trim(value);
    if (slice_is(key, "sent_id") && !set_bytes(loader->job, &reader->name, value)) {
        return LODE_OUT_OF_MEMORY;
    }
    bool own = slice_is(key, "sent_id") || slice_is(key, "text"); /* to each sentence */
    if (!own && attribute_offer(&loader->record_class, key)) {
        reader->class_line = loader->input->line;
        return set_bytes(loader->job, &reader->class_value, value) ? LODE_OK : LODE_OUT_OF_MEMORY;
    }
    return LODE_OK;
}

static lode_status make_label(ConlluReader *reader, const Slice *fields, lode_label *label) {
    lode_job *job = reader->loader->job;
    reader->label.count = 0;
    for (unsigned i = 0; i < reader->label_field_count; i++) {
        Slice part = fields[reader->label_fields[i]];
        if ((i > 0 && !VECTOR_PUSH(job, &reader->label, '+')) ||
            !bytes_append(job, &reader->label, part.start, part.length)) {
            return LODE_OUT_OF_MEMORY;
        }
    }
    Slice text = slice_of_bytes(&reader->label);
    bool missing = slice_is(text, "_") && reader->label_fields[0] != FORM;
    return interner_add(&reader->loader->builder.vertex_labels, missing ? NO_TEXT : text, label);
}

static lode_status read_word(ConlluReader *reader, Slice line) {
    Input *input = reader->loader->input;
    Slice fields[FIELDS];
    if (!split_fields(line, fields)) {
        return input_fail(input, "the line has too few fields; give a word ten, with tabs between");
    }
    if (is_extra(fields[ID])) {
        return LODE_OK;
    }
    Word word = {.line = input->line, .form = reader->forms.count};
    uint32_t id;
    if (!slice_number(fields[ID], &id) || id != reader->words.count) {
        return input_fail(input,
                          "word %zu should come here, not '%.*s'; number the words from 1, and "
                          "leave an empty line between sentences",
                          reader->words.count, SHOWN(fields[ID]));
    }
    if (!slice_number(fields[HEAD], &word.head)) {
        return input_fail(input,
                          "the word's head is '%.*s'; give a word's number, or 0 for the root",
                          SHOWN(fields[HEAD]));
    }
    TRY(make_label(reader, fields, &word.label));
    return bytes_append(input->job, &reader->forms, fields[FORM].start, fields[FORM].length) &&
                   VECTOR_PUSH(input->job, &reader->forms, '\0') &&
                   VECTOR_PUSH(input->job, &reader->words, word)
               ? LODE_OK
               : LODE_OUT_OF_MEMORY;
}

static lode_status link_words(ConlluReader *reader) {
    Word *words = reader->words.items;
    for (uint32_t id = (uint32_t)reader->words.count - 1; id > 0; id--) {
        uint32_t head = words[id].head;
        if (head >= reader->words.count) {
            return input_fail_at(reader->loader->input, words[id].line,
                                 "the head is word %u, which the sentence lacks; correct it", head);
        }
        if (head == 0 && words[0].first_child != 0) {
            return input_fail_at(reader->loader->input, words[words[0].first_child].line,
                                 "the sentence has a second root; give just one word the head 0");
        }
        words[id].next_sibling = words[head].first_child;
        words[head].first_child = id;
    }
    return LODE_OK;
}

/* Adds the words in preorder, with each one's dependents in the order of the sentence. */
static lode_status add_words(ConlluReader *reader) {
    Builder *builder = &reader->loader->builder;
    const Word *words = reader->words.items;
    uint32_t current = LODE_NONE;
    for (uint32_t id = words[0].first_child; id != 0;) {
        TRY(builder_descend_to(builder, &current, words[id].label));
        TRY(builder_number_vertex(builder, current, id));
        TRY(builder_set_word(builder, current, slice_of(reader->forms.items + words[id].form),
                             id - 1));
        uint32_t next = words[id].first_child;
        for (; next == 0 && id != 0; id = words[id].head) {
            builder_ascend(builder, &current);
            next = words[id].next_sibling;
        }
        id = next;
    }
    if (builder_vertex_count(builder) + 1 != reader->words.count) {
        return input_fail_at(reader->loader->input, words[1].line,
                             "the heads in this sentence run in a circle; make each word lead to "
                             "one with the head 0");
    }
    return LODE_OK;
}

static lode_status end_sentence(ConlluReader *reader) {
    Loader *loader = reader->loader;
    if (reader->words.count > 1) {
        TRY(link_words(reader));
        TRY(loader_begin_record(loader));
        TRY(loader_name_record(loader, slice_of_bytes(&reader->name)));
        TRY(loader_set_class(loader, slice_of_bytes(&reader->class_value), reader->class_line));
        TRY(add_words(reader));
        reader->name.count = reader->class_value.count = 0;
    }
    reader->words.count = reader->forms.count = 0;
    return VECTOR_PUSH(loader->job, &reader->words, (Word){0}) ? LODE_OK : LODE_OUT_OF_MEMORY;
}

static lode_status read_sentences(ConlluReader *reader, Input *input) {
    TRY(choose_label_fields(reader));
    TRY(end_sentence(reader));
    Slice line;
    while (input_line(input, &line)) {
        line = slice_trim(line);
        TRY(line.length == 0       ? end_sentence(reader)
            : line.start[0] == '#' ? read_comment(reader, line)
                                   : read_word(reader, line));
    }
    TRY(input->status);
    return end_sentence(reader);
}

lode_status conllu_read(Loader *loader, Input *input) {
    loader_assume_treebank(loader);
    ConlluReader reader = {.loader = loader};
    lode_status status = read_sentences(&reader, input);
    VECTOR_FREE(loader->job, &reader.words);
    VECTOR_FREE(loader->job, &reader.forms);
    VECTOR_FREE(loader->job, &reader.label);
    VECTOR_FREE(loader->job, &reader.name);
    VECTOR_FREE(loader->job, &reader.class_value);
    return status;
}
