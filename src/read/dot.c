/* DOT, through libcgraph. Outside src/draw, this is the only code that calls Graphviz. */
#include "draw/graphviz_lock.h"
#include "read/formats.h"

#include <cgraph.h>
#include <stdlib.h>

enum {
    /* cgraph's graphs take about this many times the room of their text. */
    GRAPH_OVERHEAD = 30,
    LONGEST_COMPLAINT = 120
};

/* What cgraph's scanner reads: the input if there is one, then `text`, then `closers` times '>'. */
typedef struct {
    Input *input;
    const char *text;
    size_t closers;
    size_t bytes, charged;
    char last; /* of the input's bytes so far */
    bool past_input;
    char *complaint; /* the first that cgraph made, for free() */
} Channel;

/* A handler set with agseterrf is no way to get these: version 2.42 crashes on a long one. */
static bool has_complaint(Channel *channel) {
    if (!channel->complaint) {
        channel->complaint = aglasterr();
    }
    if (channel->complaint && !*channel->complaint) {
        free(g_steal_pointer(&channel->complaint));
    }
    return channel->complaint != NULL;
}

/* cgraph keeps its last message until there is another. */
static void forget_complaints(void) {
    Channel earlier = {0};
    if (has_complaint(&earlier)) {
        agerr(AGWARN, "%s", "");
    }
    free(earlier.complaint);
    agreseterrors();
}

static bool is_keyword(Slice text, const char *keyword) {
    size_t length = strlen(keyword);
    return text.length > length && slice_spells((Slice){text.start, length}, keyword) &&
           (is_space(text.start[length]) || strchr("{\"", text.start[length]));
}

bool dot_recognise(const Loader *loader, Slice head) {
    (void)loader;
    for (head = slice_trim(head); head.length > 0; head = slice_trim(head)) {
        const char *end = memmem(head.start, head.length, "*/", 2);
        if (slice_starts(head, "/*") && end) {
            head = slice_after(head, (size_t)(end - head.start) + 2);
        } else if (slice_starts(head, "//") || slice_starts(head, "#")) {
            slice_until(&head, '\n');
        } else {
            break;
        }
    }
    return slice_contains(head, "{") &&
           (is_keyword(head, "graph") || is_keyword(head, "digraph") || is_keyword(head, "strict"));
}

static int supply_from_text(Channel *channel, char *buffer) {
    channel->past_input = true;
    if (!*channel->text && channel->closers == 0) {
        return 0;
    }
    channel->closers -= !*channel->text;
    *buffer = (char)(*channel->text ? *channel->text++ : '>');
    return 1;
}

/* Some versions drop whatever they have read past the end of a graph, so a piece ends at a brace,
 * and the next is one byte. Single bytes throughout would take quadratic time on a long string. */
static size_t piece_length(const char *line, size_t most) {
    size_t length = 1;
    while (length < most && line[length - 1] != '\n' && line[length - 1] != '}') {
        length++;
    }
    return length;
}

static int supply_piece(void *context, char *buffer, int size) {
    Channel *channel = context;
    Input *input = channel->input;
    /* Stopping at the first complaint leaves the input on its line. */
    if (input && (has_complaint(channel) || input->status != LODE_OK)) {
        return 0;
    }
    if (!input || !input_more_lines(input)) {
        return supply_from_text(channel, buffer);
    }
    size_t length = piece_length(input->next, channel->last == '}' ? 1 : (size_t)size);
    channel->charged +=
        job_charge(input->job, length * GRAPH_OVERHEAD) ? length * GRAPH_OVERHEAD : 0;
    input->status = job_poll(input->job);
    memcpy(buffer, input->next, length);
    input->next += length;
    input->line += channel->last == '\n';
    channel->bytes += length;
    channel->last = buffer[length - 1];
    return (int)length;
}

/* A label as Graphviz would show it, on one line. \N, its default, counts as no label. */
static char *shown_text(const char *label) {
    GString *text = g_string_new("");
    for (const char *at = strcmp(label, "\\N") == 0 ? "" : label; *at; at++) {
        if (at[0] == '\\' && at[1] && strchr("\\nlr", at[1])) {
            g_string_append_c(text, *++at == '\\' ? '\\' : ' ');
        } else {
            g_string_append_c(text, *at);
            at += g_str_has_prefix(at, "&amp;") ? 4 : 0;
        }
    }
    return g_strstrip(g_string_free(text, FALSE));
}

/* The wanted attribute of a graph, node or edge, for g_free; NULL if it has none. */
static char *pick(Attribute *attribute, Agraph_t *graph, int kind, void *object) {
    const char *picked = NULL;
    for (Agsym_t *symbol = NULL; (symbol = agnxtattr(graph, kind, symbol));) {
        const char *value = agxget(object, symbol);
        if (*value && strcmp(value, "\\N") != 0 &&
            attribute_offer(attribute, slice_of(symbol->name))) {
            picked = value;
        }
    }
    return picked ? shown_text(picked) : NULL;
}

static lode_status add_edges(Loader *loader, Agraph_t *graph, const Numbers *places) {
    for (Agnode_t *node = agfstnode(graph); node; node = agnxtnode(graph, node)) {
        for (Agedge_t *edge = agfstout(graph, node); edge; edge = agnxtout(graph, edge)) {
            g_autofree char *label = pick(&loader->edge_label, graph, AGEDGE, edge);
            TRY(builder_add_edge(&loader->builder, places->items[AGSEQ(node)],
                                 places->items[AGSEQ(aghead(edge))], slice_of(label)));
        }
    }
    return LODE_OK;
}

/* `places` receives each node's vertex, by its sequence number. */
static lode_status add_graph(Loader *loader, Agraph_t *graph, Numbers *places) {
    Builder *builder = &loader->builder;
    const char *name = agnameof(graph);
    TRY(loader_begin_record(loader));
    TRY(loader_name_record(loader, slice_of(name && name[0] == '%' ? NULL : name)));
    TRY(loader_state_direction(loader, agisdirected(graph)));
    g_autofree char *value = pick(&loader->record_class, graph, AGRAPH, graph);
    TRY(loader_set_class(loader, slice_of(value), loader->input->line));
    for (Agnode_t *node = agfstnode(graph); node; node = agnxtnode(graph, node)) {
        uint32_t vertex = builder_vertex_count(builder);
        g_autofree char *label = pick(&loader->vertex_label, graph, AGNODE, node);
        Slice id = slice_of(agnameof(node));
        TRY(numbers_set(loader->job, places, AGSEQ(node), vertex, 0));
        Slice fallback = label ? NO_TEXT : attribute_fallback(&loader->vertex_label, id);
        if (slice_starts(fallback, "%")) {
            return input_fail(loader->input, "Graphviz forgets a name that starts with %%, so it "
                                             "cannot be the label; give the node a label");
        }
        TRY(builder_add_vertex(builder, label ? slice_of(label) : fallback));
        TRY(builder_name_vertex(builder, vertex, id));
    }
    return places->items ? add_edges(loader, graph, places) : LODE_OK;
}

/* Warnings count too: they are about text that cgraph guessed at, such as the name 2a. */
static lode_status report_complaints(Channel *channel, bool got_graph) {
    const Input *input = channel->input;
    TRY(input->status);
    if (!got_graph && channel->past_input) {
        return input_fail(input, "the file ends inside a graph, a comment or a string; close it");
    }
    if (!has_complaint(channel)) {
        return got_graph ? LODE_OK
                         : input_fail(input, "Graphviz stops reading here, as it does at an @; "
                                             "correct the DOT");
    }
    /* cgraph's own count of lines runs on from earlier files. */
    g_autoptr(GRegex) noise =
        g_regex_new(" in line \\d+( of input)?|\\n.*", G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autofree char *cause = g_regex_replace_literal(noise, channel->complaint, -1, 0, "", 0, NULL);
    return input_fail(input, "Graphviz reports: %.*s; correct the DOT", LONGEST_COMPLAINT, cause);
}

static lode_status read_graphs(Loader *loader, Channel *channel, Agdisc_t *discipline) {
    Numbers places = {0};
    lode_status status = LODE_OK;
    for (bool more = true; more && status == LODE_OK;) {
        Agraph_t *graph = agread(channel, discipline);
        status = report_complaints(channel, graph != NULL);
        more = graph && *channel->text;
        if (status == LODE_OK && more) {
            status = add_graph(loader, graph, &places);
        }
        if (graph) {
            agclose(graph);
        }
        job_refund(loader->job, channel->charged);
        channel->charged = 0;
    }
    VECTOR_FREE(loader->job, &places);
    return status;
}

/* Whether the scanner finds a graph in the channel. */
static bool probe(Channel channel, Agdisc_t *discipline) {
    bool found = false;
    for (Agraph_t *graph; (graph = agread(&channel, discipline)); found = true) {
        agclose(graph);
    }
    return found;
}

/* In older versions, a scanner that ended inside a comment or a string stays there. */
static void reset_scanner(Agdisc_t *discipline, size_t bytes_read) {
    const Channel endings[] = {{.text = "*/"}, {.text = "\""}, {.text = "", .closers = bytes_read}};
    size_t tried = 0;
    while (tried < G_N_ELEMENTS(endings) && !probe((Channel){.text = "graph{}"}, discipline)) {
        probe(endings[tried++], discipline);
    }
}

lode_status dot_read(Loader *loader, Input *input) {
    /* A comment or a string left open between graphs is no error to cgraph, and hides the graphs
     * after it. A last, empty graph shows whether the scanner came through. */
    Channel channel = {.input = input, .text = "graph{}", .last = '\n'};
    graphviz_lock();
    Agiodisc_t io = AgIoDisc;
    io.afread = supply_piece;
    Agdisc_t discipline = AgDefaultDisc;
    discipline.io = &io;
    agerrlevel_t usual_level = agseterr(AGMAX); /* keeps messages, and prints none */
    forget_complaints();

    lode_status status = read_graphs(loader, &channel, &discipline);
    reset_scanner(&discipline, channel.bytes);

    free(channel.complaint);
    agseterr(usual_level);
    graphviz_unlock();
    return status;
}
