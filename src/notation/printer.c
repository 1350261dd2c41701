#include "notation/printer.h"

#include "lode/notation.h"
#include "model/components.h"
#include "notation/outline_text.h"

#include <stdlib.h>
#include <string.h>

struct Printer {
    const lode_space *space;
    Spellings spellings;
    Arena scratch;
};

Printer *printer_new(const lode_space *space, Notation notation, lode_job *job) {
    Printer *printer = job_alloc(job, 1, sizeof *printer);
    if (!printer) {
        return NULL;
    }
    printer->space = space;
    printer->scratch.job = job;
    if (!spellings_init(&printer->spellings, space->data, dialect_of(space, notation), job)) {
        printer_free(printer);
        return NULL;
    }
    return printer;
}

void printer_free(Printer *printer) {
    if (printer) {
        spellings_free(&printer->spellings);
        arena_free(&printer->scratch);
        job_free(printer->scratch.job, printer);
    }
}

static void mark_aromatic_atoms(const Spellings *spellings, const lode_graph *pattern,
                                OutlineNode *nodes) {
    for (uint32_t e = 0; e < pattern->edge_count; e++) {
        const lode_edge *edge = &pattern->edges[e];
        bool aromatic = edge_spelling(spellings, edge->label)->text[0] == ':';
        nodes[edge->from].aromatic |= aromatic;
        nodes[edge->to].aromatic |= aromatic;
    }
    for (uint32_t v = 0; v < pattern->vertex_count; v++) {
        const Spelling *atom = vertex_spelling(spellings, pattern->labels[v]);
        nodes[v].aromatic = (nodes[v].aromatic & atom->can_be_lower) | atom->lower_case;
    }
}

/* This and the next return the end of the text, or NULL if the job stops. */
static char *write_connected(Printer *printer, const lode_graph *pattern, char *at) {
    const Spellings *spellings = &printer->spellings;
    bool paths = spellings->dialect == DIALECT_PATHS, directed = paths && printer->space->directed;
    OutlineNode *nodes = NULL;
    OutlineNode *root = outline_of_graph(pattern, directed, spellings, &printer->scratch, &nodes);
    if (!root || paths) {
        return root ? write_path_outline(at, spellings, root, directed) : NULL;
    }
    size_t numbers = (size_t)pattern->edge_count + 3 - pattern->vertex_count;
    bool *numbers_in_use = ARENA_NEW(&printer->scratch, bool, numbers);
    if (!numbers_in_use) {
        return NULL;
    }
    memset(numbers_in_use, 0, numbers);
    mark_aromatic_atoms(spellings, pattern, nodes);
    return write_molecule_outline(at, spellings, root, numbers_in_use);
}

typedef struct {
    lode_graph graph;
    lode_label *labels;
    lode_edge *edges;
    const char *text;
    size_t length;
} Part;

static Part *split(const lode_graph *pattern, Arena *arena, uint32_t *count) {
    uint32_t *part_of = ARENA_NEW(arena, uint32_t, pattern->vertex_count);
    uint32_t *places = ARENA_NEW(arena, uint32_t, pattern->vertex_count);
    lode_label *labels = ARENA_NEW(arena, lode_label, pattern->vertex_count);
    lode_edge *edges = ARENA_NEW(arena, lode_edge, pattern->edge_count);
    Part *parts = ARENA_NEW(arena, Part, pattern->vertex_count);
    if (!part_of || !places || !labels || !edges || !parts) {
        return NULL;
    }
    *count = graph_components(pattern, part_of);
    memset(parts, 0, *count * sizeof *parts);
    for (uint32_t v = 0; v < pattern->vertex_count; v++) {
        places[v] = parts[part_of[v]].graph.vertex_count++;
    }
    for (uint32_t e = 0; e < pattern->edge_count; e++) {
        parts[part_of[pattern->edges[e].from]].graph.edge_count++;
    }
    for (Part *part = parts; part < parts + *count; part++) {
        part->graph.labels = part->labels = labels;
        part->graph.edges = part->edges = edges;
        labels += part->graph.vertex_count;
        edges += part->graph.edge_count;
    }
    for (uint32_t v = 0; v < pattern->vertex_count; v++) {
        *parts[part_of[v]].labels++ = pattern->labels[v];
    }
    for (uint32_t e = 0; e < pattern->edge_count; e++) {
        const lode_edge *edge = &pattern->edges[e];
        *parts[part_of[edge->from]].edges++ =
            (lode_edge){places[edge->from], places[edge->to], edge->label};
    }
    return parts;
}

static int longest_first(const void *left, const void *right) {
    const Part *a = left, *b = right;
    if (a->length != b->length) {
        return a->length > b->length ? -1 : 1;
    }
    return memcmp(a->text, b->text, a->length);
}

static char *write_components(Printer *printer, const lode_graph *pattern, char *at, size_t room) {
    uint32_t count = 0;
    Part *parts = split(pattern, &printer->scratch, &count);
    char *draft = ARENA_NEW(&printer->scratch, char, room);
    if (!parts || !draft) {
        return NULL;
    }
    for (Part *part = parts; part < parts + count; part++) {
        part->text = draft;
        draft = write_connected(printer, &part->graph, draft);
        if (!draft) {
            return NULL;
        }
        part->length = (size_t)(draft - part->text);
    }
    qsort(parts, count, sizeof *parts, longest_first);
    const char *separator = printer->spellings.dialect == DIALECT_PATHS ? " + " : ".";
    for (uint32_t i = 0; i < count; i++) {
        at = mempcpy(stpcpy(at, i > 0 ? separator : ""), parts[i].text, parts[i].length);
    }
    return at;
}

static char *write_pattern(Printer *printer, const lode_graph *pattern, char *at, size_t room) {
    const lode_space *space = printer->space;
    if (pattern->vertex_count == 0) {
        return at;
    }
    if (space->data->trees) {
        const OutlineNode *root = outline_of_tree(pattern, space->ordered, &printer->scratch);
        return root ? write_tree_outline(at, &printer->spellings, root) : NULL;
    }
    return graph_is_plainly_connected(pattern) ? write_connected(printer, pattern, at)
                                               : write_components(printer, pattern, at, room);
}

lode_status printer_append(Printer *printer, const lode_graph *pattern, Bytes *out) {
    lode_job *job = printer->scratch.job;
    size_t room = 0;
    if (!spellings_prepare(&printer->spellings, pattern, &room)) {
        return LODE_OUT_OF_MEMORY;
    }
    room += ((size_t)pattern->vertex_count + pattern->edge_count + 1) * MOST_PUNCTUATION;
    if (!VECTOR_RESERVE(job, out, out->count + room) || !out->items) {
        return LODE_OUT_OF_MEMORY;
    }
    arena_rewind(&printer->scratch, (ArenaMark){0});
    char *end = write_pattern(printer, pattern, out->items + out->count, room);
    if (!end) {
        return job_poll(job);
    }
    *end = '\0';
    out->count = (size_t)(end - out->items);
    return LODE_OK;
}

char *lode_pattern_text(const lode_space *space, const lode_graph *pattern) {
    lode_job *job = job_new_unlimited();
    Printer *printer = printer_new(space, NOTATION_LINE, job);
    Bytes text = {0};
    bool written = printer && printer_append(printer, pattern, &text) == LODE_OK;
    char *result = written ? strdup(text.items) : NULL;
    VECTOR_FREE(job, &text);
    printer_free(printer);
    lode_job_free(job);
    return result;
}
