/* Zaki's text: a tree on each line, as its string encoding, with or without numbers in front. */
#include "read/formats.h"
#include "read/scan.h"

enum {
    SAMPLED_BYTES = 2048
};

/* In order of preference. */
typedef enum {
    LAYOUT_IDS,
    LAYOUT_CLASS,
    LAYOUT_BARE,
    LAYOUT_COUNT
} Layout;

static const struct {
    unsigned leading; /* words before the encoding, of which the last is its length */
    const char *words;
} layouts[LAYOUT_COUNT] = {
    {3, "two ids, a length and a string encoding"},
    {4, "a class, two ids, a length and a string encoding"},
    {0, "a bare string encoding, in which -1 steps back up"},
};

/* A label may start with # too, but then the line ends as a tree does. */
static bool is_ignored(Slice line) {
    line = slice_trim(line);
    if (!slice_starts(line, "#") && !slice_starts(line, "%")) {
        return line.length == 0;
    }
    return line.length < 4 || is_space(line.start[1]) ||
           !slice_is(slice_after(line, line.length - 3), " -1");
}

Slice zaki_without_support(Slice line) {
    size_t digits = line.length;
    while (digits > 0 && is_digit(line.start[digits - 1])) {
        digits--;
    }
    bool has = digits > 3 && digits < line.length && memcmp(line.start + digits - 3, " - ", 3) == 0;
    return has ? (Slice){line.start, digits - 3} : line;
}

/* 2 if the line reads well in this layout, 1 if it seems to with a mistake, otherwise 0. */
static unsigned fit(Slice line, Layout layout) {
    uint32_t stated = 0, words = 0;
    Slice word = NO_TEXT;
    for (unsigned i = 0; i < layouts[layout].leading; i++) {
        word = slice_word(&line);
    }
    if (layout != LAYOUT_BARE && !slice_number(word, &stated)) {
        return 0;
    }
    line = layout == LAYOUT_BARE ? zaki_without_support(slice_trim(line)) : line;
    int64_t depth = 0;
    bool one_tree = true;
    while ((word = slice_word(&line)).length > 0) {
        bool up = slice_is(word, "-1");
        one_tree &= depth > 0 || (words == 0 && !up);
        depth += up ? -1 : 1;
        words++;
    }
    one_tree &= words > 0;
    bool closed = one_tree && depth <= 1;
    if (layout == LAYOUT_BARE) {
        return closed ? 2 : depth < words;
    }
    return words == stated ? 1 + one_tree : closed;
}

/* Scores the layouts on the lines of `text`, and returns how many lines that is. */
static size_t score_layouts(Slice text, size_t scores[LAYOUT_COUNT]) {
    size_t lines = 0;
    while (text.length > 0) {
        Slice line = slice_until(&text, '\n');
        if (!is_ignored(line)) {
            lines++;
            for (Layout layout = 0; layout < LAYOUT_COUNT; layout++) {
                scores[layout] += fit(line, layout);
            }
        }
    }
    return lines;
}

/* The whole lines within about `size` bytes of the start of `text`. */
static Slice first_lines(Slice text, size_t size) {
    const char *end =
        size < text.length ? memchr(text.start + size, '\n', text.length - size) : NULL;
    return end ? slice_between(text.start, end) : text;
}

/* The best layout's mean fit on the first lines, in tenths. */
static size_t mean_fit(Slice head) {
    size_t scores[LAYOUT_COUNT] = {0};
    size_t lines = score_layouts(first_lines(head, SAMPLED_BYTES), scores);
    /* Any list of words would pass for bare trees of one node. */
    if (!slice_contains(head, " -1") && !slice_contains(head, "\t-1")) {
        scores[LAYOUT_BARE] = 0;
    }
    size_t best = MAX(scores[LAYOUT_BARE], MAX(scores[LAYOUT_IDS], scores[LAYOUT_CLASS]));
    return lines > 0 ? 10 * best / lines : 0;
}

bool zaki_is_likely(Slice head) {
    return mean_fit(head) > 10;
}

bool zaki_recognise(const Loader *loader, Slice head) {
    /* A deep tree may not step up within the head. */
    bool cut_short = input_head_is_cut(loader->input, head);
    return mean_fit(head) >= 10 || (cut_short && slice_contains(head, " "));
}

/* One line can fit two layouts, so this looks on until one of them is ahead. */
static Layout choose_layout(Input *input) {
    for (size_t size = SAMPLED_BYTES;; size *= 4) {
        Slice ahead = input_peek_lines(input, size), text = first_lines(ahead, size);
        bool whole = input->ended || (ahead.length > 0 && ahead.start[ahead.length - 1] == '\n');
        size_t scores[LAYOUT_COUNT] = {0};
        score_layouts(text, scores);
        Layout best = LAYOUT_IDS;
        bool tied = false;
        for (Layout layout = LAYOUT_CLASS; layout < LAYOUT_COUNT; layout++) {
            tied = scores[layout] == scores[best] || (tied && scores[layout] < scores[best]);
            best = scores[layout] > scores[best] ? layout : best;
        }
        if ((whole && !tied) || (input->ended && text.length == ahead.length) ||
            input->status != LODE_OK || size >= LONGEST_LINE) {
            return scores[best] > 0 ? best : LAYOUT_BARE;
        }
    }
}

/* White space follows `text`. Counts its words. */
static lode_status read_encoding(Loader *loader, Slice text, uint32_t *words) {
    const char *at = text.start, *end = at + text.length;
    Builder *builder = &loader->builder;
    uint32_t current = LODE_NONE, nodes = 0, ups = 0;
    for (;;) {
        while (at < end && is_space(*at)) {
            at++;
        }
        if (at == end) {
            *words = nodes + ups;
            return LODE_OK;
        }
        bool up = at[0] == '-' && at[1] == '1' && is_space(at[2]);
        if (current == LODE_NONE && (up || nodes > 0)) {
            return input_fail(loader->input,
                              "the tree climbs above its root at item %u of its encoding; remove "
                              "the extra -1, and give each tree its own line",
                              nodes + ups + up);
        }
        if (up) {
            builder_ascend(builder, &current);
            ups++;
            at += 2;
            continue;
        }
        lode_label label;
        TRY(scan_label(&at, &loader->number_caches[0], &builder->vertex_labels, &label));
        TRY(builder_push_vertex(builder, label));
        if (nodes > 0) {
            TRY(builder_push_edge(builder, (lode_edge){current, nodes, LODE_BLANK}));
        }
        current = nodes++;
    }
}

static lode_status read_tree(Loader *loader, Slice line, Layout layout) {
    Input *input = loader->input;
    uint32_t stated = 0, words = 0;
    Slice id = NO_TEXT;
    TRY(loader_begin_record(loader));
    if (layout == LAYOUT_CLASS) {
        TRY(loader_set_class(loader, slice_word(&line), input->line));
    }
    if (layout != LAYOUT_BARE) {
        id = slice_word(&line);
        slice_word(&line);
        if (!slice_number(slice_word(&line), &stated)) {
            return input_fail(input, "the line has no length; write %s", layouts[layout].words);
        }
    }
    TRY(loader_name_record(loader, id));
    Slice encoding = layout == LAYOUT_BARE ? zaki_without_support(line) : line;
    TRY(read_encoding(loader, encoding, &words));
    /* With no length or support to vouch for it, such a line is likely a title, or cut short. */
    if (layout == LAYOUT_BARE && encoding.length == line.length &&
        words + 1 < 2 * builder_vertex_count(&loader->builder)) {
        return input_fail(input, "the tree does not come back up to its root; add the missing -1, "
                                 "or if this is no tree, put # in front");
    }
    if (layout != LAYOUT_BARE && words != stated) {
        return input_fail(input,
                          "the length is given as %u, but the encoding has %u item%s; correct the "
                          "length or the tree",
                          stated, words, words == 1 ? "" : "s");
    }
    return words > 0 ? LODE_OK : input_fail(input, "the tree has no nodes; remove the line");
}

lode_status zaki_read(Loader *loader, Input *input) {
    Layout layout = choose_layout(input);
    loader_assume(loader, "Each line is %s.", layouts[layout].words);
    Slice line;
    while (input_line(input, &line)) {
        if ((line.length > 0 && is_digit(line.start[0])) || !is_ignored(line)) {
            TRY(read_tree(loader, line, layout));
        }
    }
    return input->status;
}
